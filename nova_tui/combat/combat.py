"""A combat being played. `commit` is the one path by which it changes."""

from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self

from nova_tui import systems
from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory, system_of
from nova_tui.combat.draft import Draft, draft_step
from nova_tui.combat.history_commands import draft_move
from nova_tui.core import syntax
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Record, Step
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Pick, Question
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command
from nova_tui.core.system import StateT_co, System
from nova_tui.core.text import listed, unknown
from nova_tui.storage.folders import EXAMPLE_SAVE
from nova_tui.storage.saves.journal import Journal
from nova_tui.storage.saves.records import header_line, record_line

if TYPE_CHECKING:
    from nova_tui.storage.content.library import Library

#: The usage and help of the history commands, which every system has.
HISTORY_VERBS = {
    "undo": ("[N]", "Takes back the last step, or the last N."),
    "redo": ("[N | again]", "Plays again what was undone, with the same dice; with again, even after other steps."),
    "jump": ("STEP", "Goes back to just after a step. Redo leads forward again."),
    "branch": ("N", "Goes to the end of a branch that was left after an undo."),
    "strike": ("STEP", "Removes an earlier step and plays the later ones again."),
    "amend": ('STEP "COMMAND"', "Replaces an earlier step and plays the later ones again."),
    "insert": ('STEP "COMMAND"', "Plays a forgotten step just before an earlier one, and the later ones again."),
}
#: The command that plays again the undone steps which a new step left behind.
REDO_AGAIN = Command("redo", ("again",))


class Combat(CombatHistory[StateT_co]):
    def __init__(self, system: System[StateT_co], content: Path | None = None, seed: int | None = None) -> None:
        """A combat that is written nowhere. `content` is the GM's own content folder."""
        super().__init__(system)
        self._content = content
        self.rng = Random(seed)
        self._journal: Journal | None = None

    @classmethod
    def open(
        cls, path: Path, content: Path | None = None, system: str = systems.DEFAULT, seed: int | None = None
    ) -> Self:
        """Opens a save as its one writer, or creates it for `system`."""
        systems.load(system)
        if path.resolve() == EXAMPLE_SAVE:
            raise Refusal("the example is read-only; replay it and choose 'play on from here' for a copy")
        journal = Journal(path)
        try:
            save = journal.read()
            combat = cls(system_of(save, system), content, seed)
            combat.path = path
            combat.catch_up(save)
            # A save that cannot be shown is refused here, by its line, and not by a crash on screen.
            with drawing(combat):
                combat.system.board(combat.state, "")
            if save.system is None:
                journal.append(header_line(combat.system.id))
        except BaseException:
            journal.close()
            raise
        combat._journal = journal
        return combat

    @cached_property
    def library(self) -> "Library":
        # Imported only now, so that the board does not wait for the TOML readers.
        from nova_tui.storage.content.library import Library

        return Library(self.system.id, self._content)

    def preview(self, command: Command) -> Draft[StateT_co]:
        """What a command would do on screen. It rolls no dice and changes nothing. Raises Refusal."""
        self.library.refresh()
        return self._draft(command, RunContext(self.library, on_screen=True))

    def commit(self, command: Command, on_screen: bool = True, sync: bool = True, by: str = "") -> Draft[StateT_co]:
        """Rolls, saves and applies a command, unless it stops at a question or an unforced warning.

        `by` is the character whose player asked for it.
        """
        # A script commits without syncing, and is over before anyone could edit a file, so it skips this check.
        if sync:
            self.library.refresh()
        draft = self._draft(command, RunContext(self.library, on_screen, self.rng))
        if draft.record is None or (draft.warnings and not command.force):
            return draft
        record = evolve(draft.record, by=by) if by and isinstance(draft.record, Step) else draft.record
        self.append(record, draft.state, sync)
        return evolve(draft, record=record, committed=True)

    def append(self, record: Record, state: Any, sync: bool = True) -> None:
        """Saves a finished draft's record and moves to its state. Only `commit` and `Batch` may call this."""
        if self._journal:
            self._journal.append(record_line(self.records + 1, record, self.codec), sync)
        self.records += 1
        self.history.record(record, state)

    def play(self, command: Command | str, sync: bool = True) -> Draft[StateT_co]:
        """Commits a command as a script does: a question or an unforced warning refuses it."""
        command = syntax.command(command) if isinstance(command, str) else command
        draft = self.commit(command, on_screen=False, sync=sync)
        if draft.question:
            raise Refusal(_unanswered(command, draft.question))
        if not draft.committed:
            raise Refusal(f"{'; '.join(draft.warnings)} (end the line with ! to overrule)")
        return draft

    def lines(self, draft: Draft) -> tuple[LogLine, ...]:
        """The log lines of a draft just made or just committed."""
        if draft.committed and isinstance(draft.record, Step):
            return self.log(len(self))
        return draft.lines or self.narrate(self.state, draft.events)

    def content_notices(self, draft: Draft) -> list[str]:
        """Notices about the entries that a step read. They describe the content folder now, so they are not logged."""
        read = draft.record.blocks if isinstance(draft.record, Step) else ()
        names = (key.partition("/") for key in read)
        return [notice for kind, _, name in names if (notice := self.library.defined_twice(kind, name, briefly=True))]

    def verbs(self) -> dict[str, tuple[str, str]]:
        """The usage and help of every command."""
        return {name: (verb.usage, verb.help) for name, verb in self.system.rules().verbs.items()} | HISTORY_VERBS

    def sync(self) -> None:
        """Puts on disk the steps committed with `sync=False`. Call it before showing them."""
        if self._journal:
            self._journal.sync()

    def close(self) -> None:
        if self._journal:
            self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _draft(self, command: Command, context: RunContext) -> Draft[Any]:
        words = tuple(word.lower() for word in command.words)
        if command.verb in ("strike", "amend", "insert") or Command(command.verb, words) == REDO_AGAIN:
            from nova_tui.combat.revision import Revision

            return Revision(self, command, context, self._draft_step).draft()
        if command.verb in HISTORY_VERBS:
            return draft_move(self, command)
        return self._draft_step(self.state, command, context)

    def _draft_step(self, state: Any, command: Command, context: RunContext) -> Draft[Any]:
        verb = self.system.rules().verbs.get(command.verb)
        if verb is None:
            if command.verb in HISTORY_VERBS:
                raise Refusal(f"{command.verb} is not a step, so it cannot take the place of one")
            raise unknown("command", command.verb, self.verbs())
        return draft_step(self.system, verb, state, command, context)


def _unanswered(command: Command, question: Question) -> str:
    message = f"{command.verb} needs an answer, as {question.key.split('.')[-1]}=…: {question.prompt}"
    if not isinstance(question, Pick):
        return message
    legal = [choice.value for choice in question.choices if not choice.warning]
    if not legal:
        return f"{message} ({question.choices[0].warning})"
    shown = legal if len(legal) <= 8 else [*legal[:8], "…"]
    return f"{message} ({listed(shown)})"
