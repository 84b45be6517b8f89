"""The board of any system: the squad across the top, if it has one, and columns of units."""

from collections.abc import Sequence

from nova_tui.core.field_map import FieldMap
from nova_tui.ui.board.cards import Card, entry, least_card_height, squad_card
from nova_tui.ui.board.column import LANE_GAP, NARROWEST_LANE, ColumnLayout, items_of, lanes_for
from nova_tui.ui.board.field import Battlefield, Column, Marks
from nova_tui.ui.board.map import MapLayout, map_title
from nova_tui.ui.canvas.frames import FRAME, Scroll, Scrolls, beside, box, shares
from nova_tui.ui.canvas.line import Line, Span, cells, line

_NARROWEST_CARD = 16
_MORE = 10
#: From this width a column has room for whole names and their pips.
_COMFORTABLE = 30
#: A column that fills no more than this share of its rows has the rest for keywords and conditions.
_ROOMY = 2 / 3
#: The width of a column that has no units, but has a place or a character to name.
_HEADINGS_ONLY = 14


class BoardPainter:
    """Draws a field at any size, and remembers how far its columns are scrolled."""

    def __init__(self, scrolls: Scrolls) -> None:
        self._scrolls = scrolls
        self._field = Battlefield(None, (), lambda _: None)
        self._marks = Marks()
        self._followed: object = None
        self._follow = ""
        #: Each unit as last drawn. Comparing cards is far quicker than hashing them.
        self._drawn: dict[tuple[str, int, int], tuple[Card, tuple[Line, ...]]] = {}

    def paint(
        self, field: Battlefield, marks: Marks, width: int, height: int, field_map: FieldMap | None = None
    ) -> list[Line]:
        """Draws the board. If a `field_map` is given, it is drawn in place of the columns."""
        self._field, self._marks = field, marks
        # A column follows a unit only when the focus moves, or it could never be scrolled by hand.
        focus = next((handle for handle in marks.lit if handle not in (field.squad or ())), marks.selected)
        followed = (focus, field.active, width, height)
        self._follow = (focus or field.active) if followed != self._followed else ""
        self._followed = followed
        top = (
            []
            if field.squad is None
            else self._squad(field.squad, width, self._squad_height(width, height, bool(field_map)))
        )
        if field_map:
            layout = MapLayout(field_map, lambda row: self._card(row.handle), field.range_to)
            return [*top, *layout.paint(map_title(field.viewer), width, height - len(top), self._scrolls)]
        widths = _widths(field.columns, width, max(1, height - len(top) - 2))
        columns = (self._column(*pair, height - len(top)) for pair in zip(field.columns, widths, strict=True))
        return [*top, *beside(*columns)]

    def _squad_height(self, width: int, height: int, above_map: bool) -> int:
        """The height of the squad's cards.

        They lose an empty row of conditions to a full column, or grow to name all.
        """
        usual, cards = 6 if height >= 18 else 5, list(map(self._card, self._field.squad or ()))
        spare = height - 2 - max(len(column.handles) for column in self._field.columns)
        if not any(card.row.badges or card.after.badges for card in cards):
            return usual if usual <= spare and not (above_map and usual < 6) else usual - 1
        needed = max(least_card_height(card, max(_NARROWEST_CARD, width // len(cards))) for card in cards)
        return max(usual, min(needed, max(usual + 1, spare), height // 2 + 1))

    def _squad(self, handles: Sequence[str], width: int, height: int) -> list[Line]:
        if not handles:
            return box(line("Squad", "bold"), [line("Nobody here yet.", "muted")], width, height)
        crowded = len(handles) * _NARROWEST_CARD > width
        room = max(1, (width - _MORE) // _NARROWEST_CARD) if crowded else len(handles)
        wanted = self._marks.selected if self._marks.selected in handles else self._field.active
        follow = handles.index(wanted) if self._follow and wanted in handles else None
        first = self._scrolls.first("squad", len(handles), room, follow)
        widths = shares(width - _MORE if crowded else width, room)
        cards = [squad_card(self._card(h), w, height) for h, w in zip(handles[first:], widths, strict=False)]
        before = line(f"◀ {first}", "accent", Scroll("squad", -room))
        after = line(f"{len(handles) - first - room} ▶", "accent", Scroll("squad", room))
        more = box(line("more", "muted"), [before, after], _MORE, height, pane="squad")
        return beside(*cards, *([more] if crowded else []))

    def _column(self, column: Column, width: int, height: int) -> list[Line]:
        layout = ColumnLayout(column, width, max(1, height - 2), self._card, self._entry)
        rows, foot = layout.body(self._scrolls, self._follow)
        units = len(column.handles)
        note = Span(f" {column.note}".rstrip(), "badge bold" if self._marks.selected else "")
        count = line(str(units), "muted") if units > 1 else ()
        title = (Span(column.title, "bold" if column.entries else "muted"), note)
        return box(title, rows, width, height, note=count, foot=foot, pane=column.title, padding="")

    def _entry(self, handle: str, width: int, extra: int) -> tuple[Line, ...]:
        card, key = self._card(handle), (handle, width, extra)
        if key not in self._drawn or self._drawn[key][0] != card:
            self._drawn[key] = (card, entry(card, width, extra))
        return self._drawn[key][1]

    def _card(self, handle: str) -> Card:
        row, marks = self._field.row(handle), self._marks
        assert row is not None
        lit = handle in marks.lit
        after = marks.after(handle) if lit and marks.after else None
        return Card(row, after or row, lit, handle == marks.selected, handle in marks.offered)


def _widths(columns: Sequence[Column], width: int, room: int) -> list[int]:
    """Each column's width: equal if there is room, or else the columns with no units give theirs to the fullest."""
    even = width // len(columns)
    counts = [len(items_of(column.entries, headings=True)) if column.handles else 0 for column in columns]
    if not any(counts) or (even >= _COMFORTABLE and max(counts) <= room * _ROOMY):
        return shares(width, len(columns))
    widths = [min(even, _least_width(column)) for column in columns]
    for index in sorted(range(len(columns)), key=lambda index: -counts[index]):
        for _ in range(1, lanes_for(counts[index], room)):
            if sum(widths) + NARROWEST_LANE + LANE_GAP <= width:
                widths[index] += NARROWEST_LANE + LANE_GAP
    for index, column in enumerate(columns):
        if column.entries and not column.handles:
            widths[index] = max(widths[index], min(_HEADINGS_ONLY, widths[index] + width - sum(widths)))
    # A column with no rows for keywords can show them beside the names.
    crowded = [index for index, count in enumerate(counts) if count >= room]
    widened = crowded or [index for index, count in enumerate(counts) if count]
    for index, share in zip(widened, shares(width - sum(widths), len(widened)), strict=True):
        widths[index] += share
    return widths


def _least_width(column: Column) -> int:
    if column.handles:
        return NARROWEST_LANE + FRAME
    return cells(f"{column.title} {column.note}".rstrip()) + FRAME
