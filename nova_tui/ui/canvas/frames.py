"""Panes with borders, and the scrolling of what is in them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nova_tui.ui.canvas.line import Line, Span, cut, fit, width_of

#: The cells that a pane's borders and padding take from its width.
FRAME = 4


class Scroll(NamedTuple):
    """An action that scrolls a pane. The pane's left border carries one too, by which the mouse wheel finds it."""

    pane: str
    by: int = 0


class Scrolls(dict[str, int]):
    """How far each pane is scrolled. Drawing a pane clamps its offset to its content."""

    def move(self, pane: str, by: int) -> None:
        self[pane] = max(0, self.get(pane, 0) + by)

    def first(self, pane: str, count: int, room: int, follow: int | None = None) -> int:
        first = self.get(pane, 0)
        if follow is not None:
            first = min(max(first, follow - room + 1), follow)
        self[pane] = first = max(0, min(first, count - room))
        return first


def box(
    title: Line,
    body: Sequence[Line],
    width: int,
    height: int,
    border: str = "faint",
    note: Line = (),
    foot: Line = (),
    pane: str = "",
    padding: str = " ",
) -> list[Line]:
    """A bordered pane of exactly `width` by `height`. `note` goes at the top right and `foot` at the bottom right.

    `padding` follows the left border; with none, the rows are one cell wider.
    """
    rows = [*body[: height - 2], *[()] * (height - 2 - len(body))]
    sides = [_sides(row, width, border, pane, padding) for row in rows]
    return [_edge("╭╮", title, note, width, border), *sides, _edge("╰╯", (), foot, width, border)][:height]


def scrolling_box(
    title: Line,
    body: Sequence[Line],
    width: int,
    height: int,
    scrolls: Scrolls,
    pane: str,
    border: str = "faint",
    note: Line = (),
    pinned: Sequence[Line] = (),
) -> list[Line]:
    """A `box` whose body scrolls. The `pinned` lines stay at the bottom."""
    room = height - 2 - len(pinned)
    first = scrolls.first(pane, len(body), room)
    shown = [*body[first : first + room], *[()] * (room - len(body)), *pinned]
    foot = out_of_sight(pane, first, len(body) - first - room, room)
    return box(title, shown, width, height, border, note, foot, pane)


def out_of_sight(pane: str, above: int, below: int, page: int) -> Line:
    up = (Span(f"▲ {above} ", "accent", Scroll(pane, -page)),) if above > 0 else ()
    down = (Span(f"▼ {below} ", "accent", Scroll(pane, page)),) if below > 0 else ()
    arrows: Line = (*up, *down)
    return (*arrows, Span("more", "muted", arrows[-1].action)) if arrows else ()


def beside(*blocks: Sequence[Line]) -> list[Line]:
    """Blocks of one height, side by side."""
    return [sum(rows, ()) for rows in zip(*blocks, strict=True)]


def shares(total: int, count: int) -> list[int]:
    return [total * (index + 1) // count - total * index // count for index in range(count)]


@lru_cache(maxsize=1024)
def _sides(row: Line, width: int, border: str, pane: str, padding: str) -> Line:
    room = max(0, width - FRAME + 1 - len(padding))
    return (Span(f"│{padding}", border, Scroll(pane)), *fit(row, room), Span(" │", border))


@lru_cache(maxsize=256)
def _edge(corners: str, left: Line, right: Line, width: int, border: str) -> Line:
    left = _spaced(cut(left, width - 4))
    room = width - 4 - width_of(left)
    right = _spaced(cut(right, room)) if room >= min(6, width_of(right)) else ()
    rule = "─" * (width - 2 - width_of(left) - width_of(right))
    return (Span(corners[0], border), *left, Span(rule, border), *right, Span(corners[1], border))


def _spaced(spans: Line) -> Line:
    return (Span(" "), *spans, Span(" ")) if spans else ()
