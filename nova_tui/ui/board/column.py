"""One column of the board, in the fullest form that shows every unit.

Room is given up in this order: blank lines, second lines of keywords and conditions, the headings of places. Then
the units run on in lanes, side by side, and only when those are full does the column scroll.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from nova_tui.ui.board.cards import Card, heading
from nova_tui.ui.board.field import Column, Place
from nova_tui.ui.canvas.frames import FRAME, Scrolls, beside, out_of_sight
from nova_tui.ui.canvas.line import Line, Span, fit, line

#: Room for a key, a short name and Health.
NARROWEST_LANE = 16
#: The gap between lanes: a bracket's cell and a space.
LANE_GAP = 2
#: A scrolling column keeps its headings if it has this many rows.
_TALL = 10
#: A column's forms, fullest first: the extra lines that a unit may have, and whether a blank line parts the spots.
_FORMS = ((6, True), (3, True), (2, False), (1, False))
_BRACKETS = {"first": Span("┌", "muted"), "middle": Span("│", "muted"), "last": Span("└", "muted"), "": Span(" ")}


class ColumnItem(NamedTuple):
    """A heading or a unit."""

    entry: Place | str
    #: The unit's place among those in its spot: `first`, `middle` or `last`; "" if it needs no bracket.
    bracket: str
    begins_spot: bool


class Body(NamedTuple):
    #: Each row begins with the cell for a bracket, which takes the place of the pane's padding.
    rows: list[Line]
    #: Says what is out of sight.
    foot: Line = ()


class ColumnLayout:
    def __init__(
        self,
        column: Column,
        width: int,
        room: int,
        card: Callable[[str], Card],
        draw: Callable[[str, int, int], tuple[Line, ...]],
    ) -> None:
        """`draw` gives a unit's lines, for a width and a number of extra lines."""
        self._column, self._width, self._room = column, width - FRAME, room
        self._card, self._draw = card, draw
        self._most_lanes = max(1, (self._width + LANE_GAP) // (NARROWEST_LANE + LANE_GAP))

    def body(self, scrolls: Scrolls, follow: str) -> Body:
        """`follow` is a unit to bring into sight, if the column scrolls."""
        headed = items_of(self._column.entries, headings=True)
        bare = items_of(self._column.entries, headings=False)
        headings_cost_a_lane = lanes_for(len(headed), self._room) > lanes_for(len(bare), self._room)
        if not headings_cost_a_lane and (rows := self._fitted(headed)) is not None:
            return Body(rows)
        if (rows := self._fitted(bare)) is not None:
            places = (item.entry for item in headed if isinstance(item.entry, Place))
            return Body(rows, line(" · ".join(place.text for place in places), "muted italic"))
        return self._scrolled(headed if self._room >= _TALL else bare, scrolls, follow)

    def _fitted(self, items: Sequence[ColumnItem]) -> list[Line] | None:
        if len(items) > self._room * self._most_lanes:
            return None
        lanes = lanes_for(len(items), self._room)
        for extra, spaced in _FORMS if lanes == 1 else _FORMS[-1:]:
            blocks = [self._block(item, lanes, extra) for item in items]
            for item, block in zip(items[1:], blocks[1:], strict=True):
                if spaced and item.begins_spot:
                    block.insert(0, ())
            if (rows := self._in_lanes(_by_spot(items, blocks), lanes)) is not None:
                return rows
        return self._compact(items, lanes)

    def _compact(self, items: Sequence[ColumnItem], lanes: int) -> list[Line]:
        """Gives each unit one line. Any spare lines show conditions first, and then keywords."""
        blocks = [self._block(item, lanes, 0) for item in items]
        # A spot runs on into the next lane only if there is no other way.
        whole_spots = self._split(_by_spot(items, blocks), lanes) is not None
        rows = {index: self._card(item.entry).row for index, item in enumerate(items) if isinstance(item.entry, str)}
        wanting = [index for index, row in rows.items() if row.badges]
        wanting += (index for index, row in rows.items() if row.subtitle and not row.badges)
        for index in wanting[: self._room * lanes - len(items)]:
            short, blocks[index] = blocks[index], self._block(items[index], lanes, 1)
            if self._split(_by_spot(items, blocks) if whole_spots else blocks, lanes) is None:
                blocks[index] = short
        return self._in_lanes(_by_spot(items, blocks) if whole_spots else blocks, lanes) or []

    def _scrolled(self, items: Sequence[ColumnItem], scrolls: Scrolls, follow: str) -> Body:
        entries, page = [item.entry for item in items], self._room * self._most_lanes
        pane = self._column.title
        first = scrolls.first(pane, len(items), page, entries.index(follow) if follow in entries else None)
        blocks = [self._block(item, self._most_lanes, 0) for item in items[first : first + page]]
        above, below = (list(map(type, part)).count(str) for part in (entries[:first], entries[first + page :]))
        return Body(self._in_lanes(blocks, self._most_lanes) or [], out_of_sight(pane, above, below, page))

    def _lane_width(self, lanes: int) -> int:
        return (self._width + LANE_GAP) // lanes - LANE_GAP

    def _block(self, item: ColumnItem, lanes: int, extra: int) -> list[Line]:
        entry, width = item.entry, self._lane_width(lanes)
        lines = heading(entry, width, extra) if isinstance(entry, Place) else self._draw(entry, width, extra)
        brackets = [_BRACKETS["middle" if item.bracket else ""]] * len(lines)
        if item.bracket in ("first", "last"):
            brackets[0 if item.bracket == "first" else -1] = _BRACKETS[item.bracket]
        return [(bracket, *row) for bracket, row in zip(brackets, lines, strict=True)]

    def _split(self, blocks: Sequence[list[Line]], lanes: int) -> list[list[Line]] | None:
        """The rows of each lane, with no unit split between two; None if they do not fit."""
        filled: list[list[Line]] = [[]]
        for block in blocks:
            if len(filled[-1]) + len(block) > self._room:
                filled.append([])
            filled[-1] += block
        return filled if len(filled) <= lanes and all(len(lane) <= self._room for lane in filled) else None

    def _in_lanes(self, blocks: Sequence[list[Line]], lanes: int) -> list[Line] | None:
        filled = self._split(blocks, lanes)
        if filled is None:
            return None
        width = self._lane_width(lanes) + LANE_GAP
        padded = [[*lane, *[()] * (self._room - len(lane))] for lane in filled]
        return beside(*([fit(row, width) for row in lane] for lane in padded[:-1]), padded[-1])


def _by_spot(items: Sequence[ColumnItem], blocks: Sequence[list[Line]]) -> list[list[Line]]:
    """The items' lines, joined into one block for each spot."""
    spots: list[list[Line]] = []
    for item, block in zip(items, blocks, strict=True):
        if item.begins_spot:
            spots.append([])
        spots[-1] += block
    return spots


def lanes_for(lines: int, room: int) -> int:
    return max(1, ceil(lines / room))


def items_of(entries: Sequence[Place | str], headings: bool) -> Sequence[ColumnItem]:
    return _items_of(tuple(entries), headings)


@lru_cache(maxsize=64)
def _items_of(entries: tuple[Place | str, ...], headings: bool) -> Sequence[ColumnItem]:
    """A column's headings and units. A spot with no name gets no heading, since a bracket shows who stands together."""
    spots: list[list[Place | str]] = [[]]
    for entry in entries:
        if isinstance(entry, Place):
            spots.append([entry] if headings and entry.text else [])
        else:
            spots[-1].append(entry)
    several = sum(map(bool, spots)) > 1
    items: list[ColumnItem] = []
    for spot in spots:
        bracketed = several and len(spot) > 1
        brackets = ["first", *["middle"] * (len(spot) - 2), "last"] if bracketed else [""] * len(spot)
        items += (ColumnItem(entry, brackets[index], index == 0) for index, entry in enumerate(spot))
    return items
