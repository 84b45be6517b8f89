"""The replay's timeline: a bar of the whole combat, marked with rounds, kills and climaxes."""

from typing import NamedTuple

from nova_tui.combat.log_index import MARKS, LogIndex
from nova_tui.ui.canvas.line import Line, Span
from nova_tui.ui.canvas.parts import TONES


class Seek(NamedTuple):
    """What a click on a step reports."""

    step: int


class Timeline:
    def __init__(self, log_index: LogIndex) -> None:
        self._log_index, self._cells, self._read = log_index, 0, 0
        self._lay_out(2)

    def _lay_out(self, cells: int) -> None:
        log_index = self._log_index
        self._cells, self._read = cells, log_index.read
        #: The most notable marked step of each cell that has one, and its tone.
        self._marks = {
            self._cell(step): (step, tone) for tone in reversed(MARKS) for step in log_index.marks[tone][::-1]
        }
        self._above = (Span(" "), *self._signs())
        self._seeks = [Seek(self.step_at(cell + 1)) for cell in range(cells)]

    def step_at(self, x: int) -> int:
        cell = min(max(0, x - 1), self._cells - 1)
        if cell in self._marks and 0 < cell < self._cells - 1:
            return self._marks[cell][0]
        return round(cell * self._log_index.last / (self._cells - 1))

    def lines(self, at: int, width: int) -> list[Line]:
        if (self._cells, self._read) != (cells := max(2, width - 2), self._log_index.read):
            self._lay_out(cells)
        here = self._cell(at)
        bar = (
            Span("●" if cell == here else "━" if cell < here else "─", "accent" if cell <= here else "faint", seek)
            for cell, seek in enumerate(self._seeks)
        )
        return [self._above, (Span(" "), *bar)]

    def _signs(self) -> list[Span]:
        signs = [Span(" ")] * self._cells
        for cell, (step, tone) in self._marks.items():
            signs[cell] = Span(TONES[tone][1], "info" if tone == "round" else TONES[tone][0], Seek(step))
        for number, step in enumerate(self._log_index.marks["round"], 1):
            cell, label = self._cell(step), str(number)
            beside = signs[cell + 1 : cell + 1 + len(label)]
            if signs[cell].action == Seek(step) and beside == [Span(" ")] * len(label):
                signs[cell + 1 : cell + 1 + len(label)] = (Span(digit, "info", Seek(step)) for digit in label)
        return signs

    def _cell(self, step: int) -> int:
        return round(step * (self._cells - 1) / max(1, self._log_index.last))
