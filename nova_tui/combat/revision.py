"""Strike, amend and insert: the later steps are played again, with their own answers, dice, handles and stat blocks.

Skipping the struck step's events would not do: it would leave enemies dead of blows that no longer kill.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.draft import Draft
from nova_tui.combat.revision_plan import INSERTED, USAGE, plan_revision
from nova_tui.core import syntax
from nova_tui.core.answers import Queues, split
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.history import Revised, Step
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Question, Toggle
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command
from nova_tui.core.text import is_number, plural, quoted, slug

#: The answers under which `Run.coin` records new names.
COINED = ("id", "spot")

Drafter = Callable[[Any, Command, RunContext], Draft]


class Revision:
    """Plays a revision. An answer `key=` serves the first later step that lacks one; `12.key=` is for step 12 alone."""

    def __init__(self, past: CombatHistory, command: Command, context: RunContext, drafter: Drafter) -> None:
        self._past, self._command, self._drafter = past, command, drafter
        self._plan = plan_revision(past, command)
        self._addressed = [pair for pair in command.options if "." in pair[0]]
        self._refuse_strays()
        self._spare = Queues(pair for pair in command.options if "." not in pair[0])
        self._context = evolve(context, spare=self._spare, reserved=coined_names(self._plan.later.values()))
        self._state, self._old_state = past.history.state_after(self._plan.kept), self._plan.old_state
        #: The new name of each unit or spot whose recorded one has since been given to another.
        self._renamed: dict[str, str] = {}
        self._steps: list[Step] = []
        self._lines = [LogLine(self._plan.heading, "note")]
        self._warnings: list[str] = []
        self._pinned: list[tuple[str, str]] = []
        self._toggles: tuple[Toggle, ...] = ()
        self._unchanged = 0

    def draft(self) -> Draft:
        if question := self._begin():
            return self._result(question=question)
        for number, old in self._plan.later.items():
            if question := self._replay(number, old):
                return self._result(question=question)
        for key, value in self._spare.left():
            if value != NONE:
                raise Refusal(f"nothing asked for {quoted(f'{key}={value}')}")
        if not (self._steps or self._plan.removed):
            raise Refusal(f"none of them can be played now: {self._warnings[0]}")
        if self._unchanged:
            self._lines.append(LogLine(f"{plural(self._unchanged, 'later step')} unchanged"))
        return self._result(record=Revised(self._title(), self._plan.kept, tuple(self._steps)))

    def _refuse_strays(self) -> None:
        numbers = {self._plan.address, *self._plan.later}
        for key, value in self._addressed:
            if key.partition(".")[0] not in numbers:
                raise Refusal(f"{quoted(f'{key}={value}')} is for a step that is not played again")

    def _pass(self, old: Step) -> None:
        for event in old.events:
            self._old_state = self._past.system.apply(self._old_state, event)

    def _old_keys(self) -> tuple[Mapping[str, str], ...]:
        """The units' keys after the old step, and at the end of the old line, so that nobody is re-lettered."""
        return self._past.system.unit_keys(self._old_state), self._past.system.unit_keys(self._past.state)

    def _begin(self) -> Question | None:
        """Takes out the struck or amended step, and plays the new command."""
        old, new = self._plan.removed, self._plan.command
        was = self._past.step_log(self._old_state, old) if old else ()
        if old:
            self._pass(old)
        if new is None:
            self._lines += _differences(was, ())
            return None
        context = evolve(self._context, keys=self._old_keys()[0 if old else 1 :])
        draft = self._run_amended(old, new, context) if old else self._run(self._plan.address, new, context)
        self._toggles = draft.toggles
        if not {toggle.flag for toggle in draft.toggles}.issuperset(self._command.words[2:]):
            raise Refusal(USAGE[self._command.verb])
        if not new.force:
            self._warnings += (warning for warning in draft.warnings if not (old and warning in old.overruled))
        if isinstance(draft.record, Step):
            now = self._past.step_log(self._state, draft.record)
            self._lines += _differences(was, now) if old else now
        return self._keep(self._plan.address, draft)

    def _run_amended(self, old: Step, new: Command, context: RunContext) -> Draft:
        same_verb = old.command.split()[0] == new.verb
        same = same_verb and new.words == syntax.command(old.command).words
        kept = tuple(pair for pair in old.answers if same_verb and self._keeps(old, new, *pair, same))
        command = new.forced(new.force or (same and bool(old.overruled)))
        return self._run(self._plan.address, command, evolve(context, recorded=kept, blocks=old.blocks))

    def _keeps(self, old: Step, new: Command, key: str, value: str, same: bool) -> bool:
        """Whether an amended step keeps an old answer. Dice and names are kept; on screen the rest is asked again."""
        if key == "id":
            # Another kind of enemy gets handles of its own, unless later steps go by the old ones.
            return _subject(new) in ("", _subject(syntax.command(old.command))) or self._named_later(value)
        return key in COINED or key.endswith("dice") or (same and not self._context.on_screen)

    def _named_later(self, handles: str) -> bool:
        later = self._plan.later.values()
        said = " ".join(f"{step.command} {' '.join(value for _, value in step.answers)}" for step in later)
        return not set(split(handles)).isdisjoint(re.split(r"[\s,:=]", said))

    def _replay(self, number: str, old: Step) -> Question | None:
        old_before = self._old_state
        self._pass(old)
        answers = tuple((key, self._follow_renames(value)) for key, value in old.answers)
        context = evolve(self._context, recorded=answers, blocks=old.blocks, again=True, keys=self._old_keys())
        command = syntax.command(self._follow_renames(old.command)).forced(bool(old.overruled))
        try:
            draft = self._run(number, command, context)
            if draft.warnings and not command.force:
                raise Refusal("; ".join(draft.warnings))
        except Refusal as refusal:
            # No similar names are suggested, since the name was recorded and not mistyped.
            cause = (isinstance(refusal, Unknown) and refusal.without_suggestions) or str(refusal)
            self._warnings.append(
                f"step {number} ({self._told(old_before, old)}) is now impossible and is dropped: {cause}"
            )
            # The dropped step's answers stay in the command, or confirming it would ask for them again.
            self._pinned += (pair for pair in self._addressed if pair[0].startswith(f"{number}."))
            return None
        if isinstance(draft.record, Step):
            self._compare(number, old_before, old, draft.record)
            self._note_renames(old, draft.record)
            draft = evolve(draft, record=evolve(draft.record, by=old.by))
        return self._keep(number, draft)

    def _note_renames(self, old: Step, new: Step) -> None:
        """Notes the names that a replayed step had to change, as when a newer step took a handle that it coined."""
        for key in COINED:
            was, now = _coined(old, key), _coined(new, key)
            if len(was) == len(now):
                self._renamed |= {before: after for before, after in zip(was, now, strict=True) if before != after}

    def _follow_renames(self, text: str) -> str:
        return re.sub(r"[\w-]+", lambda word: self._renamed.get(word[0], word[0]), text) if self._renamed else text

    def _run(self, number: str, command: Command, context: RunContext) -> Draft:
        prefix = f"{number}."
        answers = [(key.removeprefix(prefix), value) for key, value in self._addressed if key.startswith(prefix)]
        keys = {key for key, _ in answers}
        own = [pair for pair in command.options if pair[0] not in keys]
        return self._drafter(self._state, evolve(command, options=(*own, *answers)), context)

    def _keep(self, number: str, draft: Draft) -> Question | None:
        self._pinned += ((f"{number}.{key}", value) for key, value in draft.command.options)
        if draft.question:
            step = "The new step" if number == INSERTED else f"Step {number}"
            prompt = f"{step} ({draft.command.verb}): {draft.question.prompt}"
            return evolve(draft.question, key=f"{number}.{draft.question.key}", prompt=prompt)
        assert isinstance(draft.record, Step)
        self._steps.append(draft.record)
        self._state = draft.state
        return None

    def _compare(self, number: str, old_before: Any, old: Step, new: Step) -> None:
        if self._plan.stranded:
            # Stranded steps are not in the log now, so the preview gives all of their lines.
            self._lines += self._past.step_log(self._state, new)
            return
        if (new.events, new.overruled) == (old.events, old.overruled):
            self._unchanged += 1
            return
        was, now = self._past.step_log(old_before, old), self._past.step_log(self._state, new)
        if was == now:
            self._unchanged += 1
            return
        self._lines.append(LogLine(f"Step {number} changes" + (f": {was[0].text}" if was[0] in now else ""), "note"))
        self._lines += _differences(was, now)

    def _told(self, before: Any, step: Step) -> str:
        """A step as the log begins it, since its command has handles that nobody at the table knows."""
        return self._past.step_log(before, step)[0].text

    def _title(self) -> str:
        number, removed = self._plan.kept + 1, self._plan.removed
        before = self._past.history.state_after(self._plan.kept)
        if removed and self._plan.command:
            return f"amend step {number} to: {self._told(before, self._steps[0])}"
        if removed:
            return f"strike step {number}: {self._told(before, removed)}"
        if self._plan.command:
            return f"insert before step {number}: {self._told(before, self._steps[0])}"
        return f"play {plural(len(self._steps), 'undone step')} again"

    def _result(self, question: Question | None = None, record: Revised | None = None) -> Draft:
        command = evolve(self._command, options=(*self._pinned, *self._spare.left()))
        lines, warnings = tuple(self._lines), tuple(self._warnings)
        return Draft(command, self._state, (), question, warnings, self._toggles, record, lines)


def coined_names(steps: Iterable[Step]) -> set[str]:
    """The names that these steps gave, which a step before them must leave free."""
    return {name for step in steps for key in COINED for name in _coined(step, key)}


def _coined(step: Step, key: str) -> list[str]:
    return [name for asked, value in step.answers if asked == key for name in split(value)]


def _subject(command: Command) -> str:
    """The first word of a command that is not a number: `hound` in `add 3 Hound`."""
    return next((slug(word) for word in command.words if not is_number(word)), "")


def _differences(was: Sequence[LogLine], now: Sequence[LogLine]) -> Iterator[LogLine]:
    yield from (LogLine(f"was: {line.text}", units=line.units) for line in was if line not in now)
    yield from (evolve(line, text=f"now: {line.text}") for line in now if line not in was)
