"""The log, read from its end, so that its length costs nothing."""

from collections.abc import Callable

from nova_tui.combat.combat import Combat
from nova_tui.ui.canvas.frames import FRAME, Scroll, Scrolls, box
from nova_tui.ui.canvas.line import Line, Span, line
from nova_tui.ui.canvas.parts import log_step
from nova_tui.ui.play.keys import Click

PANE = "log"
#: The log's scroll offset at rest. The log keeps its own place, so the offset only measures new movement.
_AT_REST = 10**5


class LogView:
    def __init__(self, combat: Combat, scrolls: Scrolls, note: Callable[[], Line]) -> None:
        self._combat, self._scrolls, self._note = combat, scrolls, note
        self._drawn_for: object = None
        self._width = 0
        #: The number of the step at the bottom of the pane, and how many of its lines are out of sight below.
        self._number = self._below = 0

    def paint(self, width: int, height: int, whole: bool = False) -> list[Line]:
        """Draws the log. Unless it is the `whole` page, a long last step keeps its start and its outcome in sight."""
        room, last = height - 2, len(self._combat)
        moved = self._scrolls.get(PANE, _AT_REST) - _AT_REST
        self._scrolls[PANE], self._width = _AT_REST, width - FRAME
        if self._drawn_for != (self._combat.records, whole) or moved >= _AT_REST:
            self._drawn_for, self._number, self._below = (self._combat.records, whole), last, 0
        elif moved <= -_AT_REST:
            self._number, self._below = min(1, last), 0
        else:
            self._scroll(moved)
        self._scroll(max(0, room - len(self._lines(room))))
        body, at_end = self._lines(room), (self._number, self._below) == (last, 0)
        if at_end and not whole and len(step := self._step(last)) > room > 3:
            body[:2] = step[0], line(f"    … {len(step) - room + 1} more lines", "accent", Click("id", "log"))
        foot = () if at_end else (Span("▼ to the end", "accent", Scroll(PANE, _AT_REST)),)
        body = body or [line("Nothing has happened yet.", "muted")]
        return box(
            line("Log", "bold", Click("id", "log")), body, width, height, note=self._note(), foot=foot, pane=PANE
        )

    def _scroll(self, by: int) -> None:
        self._below -= by
        while self._below < 0 and self._number < len(self._combat):
            self._number += 1
            self._below += len(self._step(self._number))
        while self._number > 1 and self._below >= len(self._step(self._number)):
            self._below -= len(self._step(self._number))
            self._number -= 1
        self._below = max(0, min(self._below, len(self._step(self._number)) - 1))

    def _lines(self, room: int) -> list[Line]:
        step = self._step(self._number)
        lines, number = list(step[: len(step) - self._below]), self._number - 1
        while number > 0 and len(lines) < room:
            lines[:0] = self._step(number)
            number -= 1
        return lines[-room:]

    def _step(self, number: int) -> tuple[Line, ...]:
        digits = max(2, len(str(len(self._combat))))
        return log_step(number, self._combat.log(number), self._width, digits) if number else ()
