"""Where each part of the chart of Health by round goes. `templates/report.html` draws it as SVG."""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from nova_tui.handouts.reports.summary import Chart

_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 730, 44, 270
#: With more rounds than this, only some are labelled and the points lose their figures.
_LABELS = 16

Point = tuple[int, int]


class Caption(NamedTuple):
    x: int
    y: int
    text: object
    anchor: str = "middle"


class SideLine(NamedTuple):
    points: list[Point]
    #: The short piece of the line that stands before the side's name in the legend.
    sample: tuple[Point, Point]
    name: Caption
    markers: list[tuple[Point, Caption]]


class LineChart:
    width, height = 760, 320

    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        highest, ticks = chart.highest, (digit * 10**power for power in count() for digit in (1, 2, 5))
        self._tick: int = next(tick for tick in ticks if tick * 6 >= highest)
        self._top: int = -(-highest // self._tick) * self._tick
        self._every = -(-len(chart.labels) // _LABELS)

    def grid(self) -> Iterator[tuple[Point, Point, Caption]]:
        """The two ends of each level line, and the Health that it stands for."""
        for health in range(0, self._top + 1, self._tick):
            y = self._y(health)
            yield (_LEFT, y), (_RIGHT + 20, y), Caption(_LEFT - 8, y + 4, health, "end")

    def rounds(self) -> Iterator[Caption]:
        for point in range(0, len(self._chart.labels), self._every):
            yield Caption(self._x(point), _BOTTOM + 22, self._chart.labels[point])
        yield Caption((_LEFT + _RIGHT) // 2, self.height - 6, "End of round")

    def sides(self) -> Iterator[SideLine]:
        for index, (name, healths) in enumerate(self._chart.sides.items()):
            left = _LEFT + 170 * index
            points = [(self._x(point), self._y(health)) for point, health in enumerate(healths)]
            figures = [self._figure(index, point, health) for point, health in enumerate(healths)]
            markers = list(zip(points, figures, strict=True)) if self._every == 1 else []
            yield SideLine(points, ((left, 12), (left + 34, 12)), Caption(left + 42, 16, name, "start"), markers)

    def _figure(self, index: int, point: int, health: int) -> Caption:
        """The higher side's figure goes above its point, and the other's below or beside, so that they never meet."""
        x, y = self._x(point), self._y(health)
        if (health, index) == max((side[point], at) for at, side in enumerate(self._chart.sides.values())):
            return Caption(x, y - 9, health)
        return Caption(x, y + 18, health) if y + 18 < _BOTTOM else Caption(x + 8, y - 3, health, "start")

    def _x(self, point: int) -> int:
        return _LEFT + 24 + (_RIGHT - _LEFT - 24) * point // max(1, len(self._chart.labels) - 1)

    def _y(self, health: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * health // self._top
