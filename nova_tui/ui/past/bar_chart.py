"""The chart of Health by round, in characters. The sides differ in texture as well as in colour."""

from nova_tui.handouts.reports.summary import Chart
from nova_tui.ui.canvas.line import Line, Span, joined

_TEXTURES = (("█", "accent"), ("▒", "harm"))
_WIDEST_BAR = 8


def legend(chart: Chart) -> Line:
    keys = (_TEXTURES[index % 2] for index in range(len(chart.sides)))
    return joined(
        ((Span(fill * 2, style), Span(f" {side}")) for (fill, style), side in zip(keys, chart.sides, strict=True)), "  "
    )


def bar_chart(chart: Chart, width: int, height: int) -> list[Line]:
    """A group of bars for each round, each with its figure on top. A long fight shows every so many rounds."""
    sides, highest = list(chart.sides.values()), chart.highest
    count, narrowest = max(1, len(sides)), len(str(highest)) + 1
    points = _sample(len(chart.labels), width // max(6, count * narrowest + 1))
    slot = width // len(points)
    bar = max(narrowest, min(_WIDEST_BAR, (slot - 2) // count))
    margin = (Span(" " * ((slot - count * bar + 1) // 2)),)
    tall = max(1, height - 2)
    rows = []
    for level in range(tall + 1, 0, -1):
        spans: list[Span] = []
        for point in points:
            spans += (
                _cell(side[point], -(-side[point] * tall // highest), level, bar, n) for n, side in enumerate(sides)
            )
            spans.append(Span(" " * (slot - count * bar)))
        rows.append((*margin, *spans[:-1]))
    labels = (chart.labels[point] if not point else f"R{chart.labels[point]}" for point in points)
    return [*rows, tuple(Span(label.center(slot), "muted") for label in labels)]


def _cell(health: int, top: int, level: int, width: int, side: int) -> Span:
    fill, style = _TEXTURES[side % 2]
    text = fill * (width - 1) if level <= top else str(health) if level == top + 1 else ""
    return Span(text.center(width - 1) + " ", style)


def _sample(count: int, most: int) -> list[int]:
    """At most `most` of `count` indexes, evenly spread, with the first and the last among them."""
    most = max(2, most)
    return list(range(count)) if count <= most else [index * (count - 1) // (most - 1) for index in range(most)]
