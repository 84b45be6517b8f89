"""Several commands that are committed together, so that one undo takes them all back.

They are saved as a revision that replaces nothing. Each stays a step of its own, to be struck, amended or exported.
"""

from collections.abc import Iterable
from typing import NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import draft_step
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Revised, Step
from nova_tui.core.immutable import evolve
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command, Pairs


class BatchItem(NamedTuple):
    command: Command
    #: Answers to use where they still fit.
    answers: Pairs = ()


class ItemResult(NamedTuple):
    """What came of one item. Without a step, `fault` says why it is impossible; with one, which rules it breaks."""

    step: Step | None
    fault: str = ""
    lines: tuple[LogLine, ...] = ()


class Batch:
    def __init__(self, combat: Combat, title: str, items: Iterable[BatchItem], context: RunContext) -> None:
        """Works out each item after those before it, and changes nothing."""
        self._combat, self._title, self._records = combat, title, combat.records
        self.state = combat.state
        self.results = [self._try(item, context) for item in items]

    @property
    def stale(self) -> bool:
        """Whether another step has been committed since the batch was worked out."""
        return self._records != self._combat.records

    def commit(self, force: bool = False) -> None:
        """Commits every item. Raises Refusal if one is impossible, or breaks a rule without `force`."""
        if self.stale:
            raise Refusal("the fight has moved on since this was previewed")
        for result in self.results:
            if result.fault and not (force and result.step):
                raise Refusal(result.fault)
        steps = tuple(result.step for result in self.results if result.step)
        if not steps:
            raise Refusal("there is nothing to play")
        record = Revised(self._title, len(self._combat), steps)
        self._combat.append(record, self.state)

    def _try(self, item: BatchItem, context: RunContext) -> ItemResult:
        system = self._combat.system
        verb = system.rules().verbs[item.command.verb]
        try:
            draft = draft_step(system, verb, self.state, item.command, evolve(context, recorded=item.answers))
        except Refusal as refusal:
            return ItemResult(None, str(refusal))
        if not isinstance(draft.record, Step):
            return ItemResult(None, f"it needs an answer: {draft.question.prompt if draft.question else ''}")
        lines = self._combat.narrate(self.state, draft.events)
        self.state = draft.state
        return ItemResult(draft.record, "; ".join(draft.warnings), lines)
