"""The end of the players' log, and what an undo, a redo or an amendment has done to it."""

from collections.abc import Sequence
from typing import NamedTuple

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.display import LogLine

#: About how many lines of the log a phone is sent.
LOG_LINES = 40


class ToldStep(NamedTuple):
    """A step that is in the players' log. Its node number is never shown, as gaps would reveal secret steps."""

    node: int
    #: The seat that proposed the step.
    by: str
    lines: tuple[LogLine, ...]

    def concerns(self, seat: str, handle: str) -> bool:
        return self.by == seat or any(handle in line.units for line in self.lines)


class Rewrite(NamedTuple):
    """An undo, a redo or a revision that changes the players' log. One of secret steps alone does not count."""

    #: Such as `took back`.
    verb: str
    #: The latest first.
    steps: Sequence[ToldStep]

    def notice(self, about: ToldStep) -> str:
        more = ", and more" if len(self.steps) > 1 else ""
        return f"The GM {self.verb}: {about.lines[0].text.rstrip('.')}{more}."


class RecentSteps:
    def __init__(self, past: CombatHistory) -> None:
        self._past = past
        #: Whether the last change only added new steps.
        self.went_onward = True
        self._read()

    def follow(self) -> Rewrite | None:
        history, before, nodes = self._past.history, self.steps, self._nodes
        shared = history.fork(self._cursor)
        self.went_onward = history.cursor >= nodes and shared == history.nodes[self._cursor].depth
        self._read()
        old, new = (
            [step for step in steps if history.nodes[step.node].depth > shared] for steps in (before, self.steps)
        )
        lost, gained = _without(old, new), _without(new, old)
        if lost:
            return Rewrite("corrected" if gained else "took back", lost)
        restored = [step for step in gained if step.node < nodes]
        if restored:
            return Rewrite("put back", restored)
        # An inserted step lies under those that were played again, where no player would notice it.
        return Rewrite("added an earlier step", gained) if old and gained else None

    def _read(self) -> None:
        history = self._past.history
        self._cursor, self._nodes = history.cursor, len(history.nodes)
        #: The last steps of the players' log, the latest first. A huge cascade is cut short.
        self.steps: list[ToldStep] = []
        number, room = len(self._past), LOG_LINES
        while number and room > 0:
            if lines := self._past.log(number, players=True):
                self.steps.append(ToldStep(history.node_of(number), history.step(number).by, lines[:LOG_LINES]))
                room -= len(lines)
            number -= 1


def _without(steps: Sequence[ToldStep], others: Sequence[ToldStep]) -> list[ToldStep]:
    """The steps that are not among the others. They are matched by their lines, since a revision gives new nodes."""
    unmatched, left = [other.lines for other in others], []
    for step in steps:
        if step.lines in unmatched:
            unmatched.remove(step.lines)
        else:
            left.append(step)
    return left
