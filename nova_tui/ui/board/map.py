"""The map: a column for each step of the field, each in the fullest form that shows everyone in it."""

from collections.abc import Callable, Sequence
from itertools import groupby

from nova_tui.core.display import Row
from nova_tui.core.field_map import FieldMap, MapColumn, MapPlace
from nova_tui.core.immutable import evolve
from nova_tui.core.text import plural
from nova_tui.ui.board.cards import Card, entry, namesakes
from nova_tui.ui.board.column import NARROWEST_LANE
from nova_tui.ui.canvas.frames import FRAME, Scrolls, beside, box, out_of_sight, shares
from nova_tui.ui.canvas.line import Line, Span, cells, centred, cut, fit, flow, joined, line, wrap

PANE = "map"
_RULE = " ┊ "
_WIDEST = 32
#: Narrower than this, a column has room for keys alone.
_NAMES_FIT = 7


class MapLayout:
    def __init__(self, field_map: FieldMap, card: Callable[[Row], Card], range_to: Callable[[str], str]) -> None:
        """`range_to` gives the viewpoint's range to a unit, by its handle, or to a place, by its name."""
        self._map, self._card, self._range_to = field_map, card, range_to

    def paint(self, title: Line, width: int, height: int, scrolls: Scrolls) -> list[Line]:
        room, columns = max(1, height - 2), self._map.columns
        if not columns:
            return box(title, [line("Nobody here yet.", "muted")], width, height)
        widths = _widths(columns, width - FRAME)
        bodies = [self._column(column, size, room) for column, size in zip(columns, widths, strict=True)]
        count = max(room, *map(len, bodies))
        blocks: list[Sequence[Line]] = []
        for body, size in zip(bodies, widths, strict=True):
            blocks += [[line(_RULE, "faint")] * count] if blocks else []
            blocks.append([fit(row, size) for row in (*body, *[()] * (count - len(body)))])
        first = scrolls.first(PANE, count, room)
        legend = flow((line(phrase, "muted") for phrase in self._map.legend), width - FRAME, " · ")[:1]
        foot = out_of_sight(PANE, first, count - first - room, room) or sum(legend, ())
        return box(title, beside(*blocks)[first:], width, height, foot=foot, pane=PANE)

    def _column(self, column: MapColumn, width: int, room: int) -> list[Line]:
        if not column.places:
            return [centred(line(_open_ground(column), "muted"), width)]
        forms = [self._keys_alone]
        if width >= _NAMES_FIT:
            forms.insert(0, self._by_name)
        if width >= NARROWEST_LANE:
            forms[:0] = self._in_full, self._one_line_each
        for form in forms:
            blocks = [[*self._heading(place, width), *form(place.rows, width)] for place in column.places]
            gap: list[Line] = [()] if sum(map(len, blocks)) + len(blocks) - 1 <= room else []
            lines = [row for block in blocks for row in (*gap, *block)][len(gap) :]
            if len(lines) <= room:
                return lines
        return [row for place in column.places for row in self._run_on(place, width)]

    def _run_on(self, place: MapPlace, width: int) -> list[Line]:
        """The tightest form: the keys follow the place's name, or its range if it has none."""
        heading = line(place.name, "italic") if place.name else self._heading(place, width)[0]
        return flow((cut(heading, width), *(namesakes([self._card(row)], 0) for row in place.rows)), width, " ")

    def _heading(self, place: MapPlace, width: int) -> Sequence[Line]:
        band = self._range_to(place.rows[0].handle if place.rows else place.name)
        name = line(place.name, "italic") if place.name else ()
        if place.name and cells(f"{place.name} · {band}") > width:
            return [*wrap(name, width), line(band, "info")]
        return [joined((name, line(band, "info")))]

    def _in_full(self, rows: Sequence[Row], width: int) -> list[Line]:
        return [part for row in rows for part in entry(self._plain(row), width, 2)]

    def _one_line_each(self, rows: Sequence[Row], width: int) -> list[Line]:
        squad = self._by_name([row for row in rows if row.side == "squad"], width)
        return [*squad, *(entry(self._card(row), width, 0)[0] for row in rows if row.side != "squad")]

    def _by_name(self, rows: Sequence[Row], width: int) -> list[Line]:
        groups = groupby(map(self._card, rows), lambda card: (card.row.name, card.row.side))
        return [
            part
            for whole in flow((namesakes(list(cards), width) for _, cards in groups), width, " ")
            for part in wrap(whole, width)
        ]

    def _keys_alone(self, rows: Sequence[Row], width: int) -> list[Line]:
        return flow((namesakes([self._card(row)], 0) for row in rows), width, " ")

    def _plain(self, row: Row) -> Card:
        """A unit's card for the map. A squad member's is bare, since its figures and conditions are shown above."""
        card = self._card(row)
        if row.side != "squad":
            return card
        bare = evolve(card.row, meters=card.row.meters[:1], badges=(), subtitle="")
        return card._replace(row=bare, after=evolve(card.after, badges=()))


def map_title(viewer: str) -> Line:
    return (Span("Map", "bold"), Span(f" · ranges from {viewer}" if viewer else "", "muted"))


def _open_ground(column: MapColumn) -> str:
    return "·" if column.steps == 1 else plural(column.steps, "step")


def _widths(columns: Sequence[MapColumn], width: int) -> list[int]:
    """Each column's width. Open ground is narrow, and the others share the rest equally, so that the map stays put."""
    open_ground = sum(cells(_open_ground(column)) for column in columns if not column.places)
    held = sum(bool(column.places) for column in columns)
    sizes = iter(shares(min(width - open_ground - len(_RULE) * (len(columns) - 1), held * _WIDEST), held))
    return [max(2, next(sizes)) if column.places else cells(_open_ground(column)) for column in columns]
