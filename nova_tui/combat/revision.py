"""Strike and amend: the later steps are played again, with their own answers, dice, handles and stat blocks.

Skipping the struck step's events would not do: it would leave enemies dead of blows that no longer kill.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from attrs import evolve

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.draft import Draft
from nova_tui.combat.history_commands import step_number
from nova_tui.core import syntax
from nova_tui.core.answers import Queues, split
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Revised, Step
from nova_tui.core.questions import NONE, Question, Toggle
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command
from nova_tui.core.text import is_number, plural, quoted, slug

#: The answers under which `Run.coin` records new names.
COINED = ("id", "spot")

_AMEND_USAGE = 'amend takes the number of a step and a command in quotes, as in: amend 12 "use dash h2"'

Drafter = Callable[[Any, Command, RunContext], Draft]


class Revision:
    """An answer `key=` serves the first later step that lacks one; `12.key=` is for step 12 alone."""

    def __init__(self, past: CombatHistory, command: Command, context: RunContext, drafter: Drafter) -> None:
        self._past, self._command, self._drafter = past, command, drafter
        self._number, self._replacement = _read(past, command)
        self._old = [past.history.step(number) for number in range(self._number, len(past) + 1)]
        self._addressed = [pair for pair in command.options if "." in pair[0]]
        self._refuse_strays()
        self._spare = Queues(pair for pair in command.options if "." not in pair[0])
        coined = (value for step in self._old[1:] for key, value in step.answers if key in COINED)
        reserved = {name for value in coined for name in split(value)}
        self._context = evolve(context, spare=self._spare, reserved=reserved)
        self._state = self._old_state = past.history.state_after(self._number - 1)
        self._steps: list[Step] = []
        self._lines: list[LogLine] = []
        self._warnings: list[str] = []
        self._pinned: list[tuple[str, str]] = []
        self._toggles: tuple[Toggle, ...] = ()
        self._unchanged = 0

    def draft(self) -> Draft:
        for number, old in enumerate(self._old, self._number):
            question = self._replace(old) if number == self._number else self._replay(number, old)
            if question:
                return self._result(question=question)
            for event in old.events:
                self._old_state = self._past.system.apply(self._old_state, event)
        for key, value in self._spare.left():
            if value != NONE:
                raise Refusal(f"nothing asked for {quoted(f'{key}={value}')}")
        if self._unchanged:
            self._lines.append(LogLine(f"{plural(self._unchanged, 'later step')} unchanged"))
        return self._result(record=Revised(self._title(), self._number - 1, tuple(self._steps)))

    def _refuse_strays(self) -> None:
        first = self._number if self._replacement else self._number + 1
        numbers = set(map(str, range(first, len(self._past) + 1)))
        for key, value in self._addressed:
            if key.partition(".")[0] not in numbers:
                raise Refusal(f"{quoted(f'{key}={value}')} is for a step that is not played again")

    def _replace(self, old: Step) -> Question | None:
        verb = "Strike" if self._replacement is None else "Amend"
        self._lines.append(LogLine(f"{verb} step {self._number}, which was: {old.command}", "note"))
        was = self._past.step_log(self._old_state, old)
        if self._replacement is None:
            self._lines += _differences(was, ())
            return None
        same_verb = old.command.split()[0] == self._replacement.verb
        same = same_verb and self._replacement.words == syntax.command(old.command).words
        kept = tuple(pair for pair in old.answers if same_verb and self._keeps(old, *pair, same))
        command = self._replacement.forced(self._replacement.force or (same and bool(old.overruled)))
        draft = self._run(self._number, command, evolve(self._context, recorded=kept, blocks=old.blocks))
        self._toggles = draft.toggles
        if not {toggle.flag for toggle in draft.toggles}.issuperset(self._command.words[2:]):
            raise Refusal(_AMEND_USAGE)
        if not self._replacement.force:
            self._warnings += (warning for warning in draft.warnings if warning not in old.overruled)
        if isinstance(draft.record, Step):
            self._lines += _differences(was, self._past.step_log(self._state, draft.record))
        return self._keep(self._number, draft)

    def _keeps(self, old: Step, key: str, value: str, same: bool) -> bool:
        """Whether an amended step keeps an old answer. Dice and names are kept; on screen the rest is asked again."""
        if key == "id":
            # Another kind of enemy gets handles of its own, unless later steps go by the old ones.
            assert self._replacement is not None
            return _subject(self._replacement) in ("", _subject(syntax.command(old.command))) or self._named_later(
                value
            )
        return key in COINED or key.endswith("dice") or (same and not self._context.on_screen)

    def _named_later(self, handles: str) -> bool:
        said = " ".join(f"{step.command} {' '.join(value for _, value in step.answers)}" for step in self._old[1:])
        return not set(split(handles)).isdisjoint(re.split(r"[\s,:=]", said))

    def _replay(self, number: int, old: Step) -> Question | None:
        context = evolve(self._context, recorded=old.answers, blocks=old.blocks, again=True)
        command = syntax.command(old.command).forced(bool(old.overruled))
        try:
            draft = self._run(number, command, context)
            if draft.warnings and not command.force:
                raise Refusal("; ".join(draft.warnings))
        except Refusal as refusal:
            # No similar names are suggested, since the name was recorded and not mistyped.
            cause = re.sub("; (expected|did you mean) .*", "", str(refusal))
            self._warnings.append(f"step {number} ({old.command}) is now impossible and is dropped: {cause}")
            # The dropped step's answers stay in the command, or confirming it would ask for them again.
            self._pinned += (pair for pair in self._addressed if pair[0].startswith(f"{number}."))
            return None
        if isinstance(draft.record, Step):
            self._compare(number, old, draft.record)
            draft = evolve(draft, record=evolve(draft.record, by=old.by))
        return self._keep(number, draft)

    def _run(self, number: int, command: Command, context: RunContext) -> Draft:
        prefix = f"{number}."
        answers = [(key.removeprefix(prefix), value) for key, value in self._addressed if key.startswith(prefix)]
        keys = {key for key, _ in answers}
        own = [pair for pair in command.options if pair[0] not in keys]
        return self._drafter(self._state, evolve(command, options=(*own, *answers)), context)

    def _keep(self, number: int, draft: Draft) -> Question | None:
        self._pinned += ((f"{number}.{key}", value) for key, value in draft.command.options)
        if draft.question:
            prompt = f"Step {number} ({draft.command.verb}): {draft.question.prompt}"
            return evolve(draft.question, key=f"{number}.{draft.question.key}", prompt=prompt)
        assert isinstance(draft.record, Step)
        self._steps.append(draft.record)
        self._state = draft.state
        return None

    def _compare(self, number: int, old: Step, new: Step) -> None:
        if (new.events, new.overruled) == (old.events, old.overruled):
            self._unchanged += 1
            return
        was, now = self._past.step_log(self._old_state, old), self._past.step_log(self._state, new)
        if was == now:
            self._unchanged += 1
            return
        self._lines.append(LogLine(f"Step {number} changes: {old.command}", "note"))
        self._lines += _differences(was, now)

    def _title(self) -> str:
        replacement = f" to: {self._steps[0].command}" if self._replacement else f": {self._old[0].command}"
        return f"{self._command.verb} step {self._number}{replacement}"

    def _result(self, question: Question | None = None, record: Revised | None = None) -> Draft:
        command = evolve(self._command, options=(*self._pinned, *self._spare.left()))
        lines, warnings = tuple(self._lines), tuple(self._warnings)
        return Draft(command, self._state, (), question, warnings, self._toggles, record, lines)


def _read(past: CombatHistory, command: Command) -> tuple[int, Command | None]:
    """The step's number, and the command that replaces it. Words after that command toggle its flags."""
    words = command.words
    if command.verb == "strike" and len(words) != 1:
        raise Refusal("strike takes the number of one step, as in: strike 12")
    if command.verb == "amend" and len(words) < 2:
        raise Refusal(_AMEND_USAGE)
    number = step_number(past, words[0])
    past.history.step(number)
    if command.verb == "strike":
        return number, None
    return number, reduce(Command.toggled, words[2:], syntax.command(words[1]))


def _subject(command: Command) -> str:
    """The name after `add 3`."""
    return next((slug(word) for word in command.words if not is_number(word)), "")


def _differences(was: Sequence[LogLine], now: Sequence[LogLine]) -> Iterator[LogLine]:
    yield from (LogLine(f"was: {line.text}", units=line.units) for line in was if line not in now)
    yield from (evolve(line, text=f"now: {line.text}") for line in now if line not in was)
