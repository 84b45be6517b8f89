"""The chart of Health by round, as SVG. The page's stylesheet colours it."""

from collections.abc import Iterator
from html import escape
from itertools import count

from nova_tui.combat.reports.summary import Chart

_WIDTH, _HEIGHT = 760, 320
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 730, 44, 270
#: With more rounds than this, only some are labelled and the points lose their figures.
_LABELS = 16


def svg_chart(chart: Chart) -> str:
    plot = _Plot(chart)
    parts = (*plot.axes(), *(part for index, side in enumerate(chart.sides) for part in plot.side(index, side)))
    opening = f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="Each side\'s total Health by round">'
    return "\n".join((opening, *parts, "</svg>"))


class _Plot:
    def __init__(self, chart: Chart) -> None:
        self._chart = chart
        highest, ticks = chart.highest, (digit * 10**power for power in count() for digit in (1, 2, 5))
        self._tick: int = next(tick for tick in ticks if tick * 6 >= highest)
        self._top: int = -(-highest // self._tick) * self._tick
        self._every = -(-len(chart.labels) // _LABELS)

    def axes(self) -> Iterator[str]:
        for health in range(0, self._top + 1, self._tick):
            y = self._y(health)
            yield f'<line class="grid" x1="{_LEFT}" x2="{_RIGHT + 20}" y1="{y}" y2="{y}"/>'
            yield _text(_LEFT - 8, y + 4, health, "end")
        for point in range(0, len(self._chart.labels), self._every):
            yield _text(self._x(point), _BOTTOM + 22, self._chart.labels[point])
        yield _text((_LEFT + _RIGHT) // 2, _HEIGHT - 6, "End of round")

    def side(self, index: int, name: str) -> Iterator[str]:
        healths, key = self._chart.sides[name], _LEFT + 170 * index
        points = " ".join(f"{self._x(point)},{self._y(health)}" for point, health in enumerate(healths))
        yield f'<g class="side side-{index % 2}"><polyline points="{points}"/>'
        yield f'<polyline points="{key},12 {key + 34},12"/>{_text(key + 42, 16, name, "start")}'
        if self._every == 1:
            for point, health in enumerate(healths):
                yield from self._marker(index, point, health)
        yield "</g>"

    def _marker(self, index: int, point: int, health: int) -> Iterator[str]:
        """The higher side's figure goes above its point, and the other's below or beside, so that they never meet."""
        x, y = self._x(point), self._y(health)
        above = (health, index) == max((side[point], at) for at, side in enumerate(self._chart.sides.values()))
        yield f'<circle cx="{x}" cy="{y}" r="4"/>'
        if above or y + 18 < _BOTTOM:
            yield _text(x, y - 9 if above else y + 18, health)
        else:
            yield _text(x + 8, y - 3, health, "start")

    def _x(self, point: int) -> int:
        return _LEFT + 24 + (_RIGHT - _LEFT - 24) * point // max(1, len(self._chart.labels) - 1)

    def _y(self, health: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * health // self._top


def _text(x: int, y: int, text: object, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(str(text))}</text>'
