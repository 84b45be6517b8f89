"""The board of any system: the squad across the top, if it has one, and columns of units."""

from collections.abc import Sequence

from nova_tui.ui.board.cards import Card, entry, heading, squad_card
from nova_tui.ui.board.field import Column, Field, Marks, Place
from nova_tui.ui.canvas.frames import FRAME, Scroll, Scrolls, beside, box, out_of_sight, shares
from nova_tui.ui.canvas.line import Line, Span, line

_NARROWEST_CARD = 16
_MORE = 10


class BoardPainter:
    """Draws a field at any size, and remembers how far its columns are scrolled."""

    def __init__(self, scrolls: Scrolls) -> None:
        self._scrolls = scrolls
        self._field = Field(None, (), lambda _: None)
        self._marks = Marks()
        self._followed: object = None
        self._follow = ""
        #: Each unit as last drawn. Comparing cards is far quicker than hashing them.
        self._drawn: dict[tuple[str, int, int], tuple[Card, tuple[Line, ...]]] = {}

    def paint(self, field: Field, marks: Marks, width: int, height: int) -> list[Line]:
        self._field, self._marks = field, marks
        # A column follows a unit only when the focus moves, or it could never be scrolled by hand.
        focus = next((handle for handle in marks.lit if handle not in (field.squad or ())), marks.selected)
        followed = (focus, field.active, width, height)
        self._follow = (focus or field.active) if followed != self._followed else ""
        self._followed = followed
        top = [] if field.squad is None else self._squad(field.squad, width, 6 if height >= 18 else 5)
        widths = _widths(field.columns, width)
        columns = (self._column(*pair, height - len(top)) for pair in zip(field.columns, widths, strict=True))
        return [*top, *beside(*columns)]

    def _squad(self, handles: Sequence[str], width: int, height: int) -> list[Line]:
        if not handles:
            return box(line("Squad", "bold"), [line("Nobody here yet.", "muted")], width, height)
        crowded = len(handles) * _NARROWEST_CARD > width
        room = max(1, (width - _MORE) // _NARROWEST_CARD) if crowded else len(handles)
        wanted = self._marks.selected if self._marks.selected in handles else self._field.active
        follow = handles.index(wanted) if self._follow and wanted in handles else None
        first = self._scrolls.first("squad", len(handles), room, follow)
        widths = shares(width - _MORE * crowded, room)
        cards = [squad_card(self._card(h), w, height) for h, w in zip(handles[first:], widths, strict=False)]
        before = line(f"◀ {first}", "accent", Scroll("squad", -room))
        after = line(f"{len(handles) - first - room} ▶", "accent", Scroll("squad", room))
        more = box(line("more", "muted"), [before, after], _MORE, height, pane="squad")
        return beside(*cards, *([more] if crowded else []))

    def _column(self, column: Column, width: int, height: int) -> list[Line]:
        entries, room, handles = column.entries, height - 2, column.handles
        body = self._roomy(entries, width - FRAME, room)
        foot: Line = ()
        if body is None:
            follow = entries.index(self._follow) if self._follow in handles else None
            first = self._scrolls.first(column.title, len(entries), room, follow)
            body = [self._lines(item, width - FRAME, 0)[0] for item in self._items(entries[first : first + room])]
            above, below = (list(map(type, part)).count(str) for part in (entries[:first], entries[first + room :]))
            foot = out_of_sight(column.title, above, below, room)
        note = Span(f" {column.note}".rstrip(), "badge bold" if self._marks.selected else "")
        count = line(str(len(handles)), "muted") if len(handles) > 1 else ()
        title = (Span(column.title, "bold" if entries else "muted"), note)
        return box(title, body, width, height, note=count, foot=foot, pane=column.title)

    def _roomy(self, entries: Sequence[Place | str], width: int, room: int) -> list[Line] | None:
        """The fullest form in which a whole column fits, if any does."""
        if len(entries) > room:
            return None
        items = self._items(entries)
        for extra, gap in ((3, 1), (2, 0), (1, 0)):
            parts = [
                ((),) * (gap if n and isinstance(item, Place) else 0) + self._lines(item, width, extra)
                for n, item in enumerate(items)
            ]
            if sum(map(len, parts)) <= room:
                return [part for whole in parts for part in whole]
        body: list[Line] = []
        spare = room - len(items)
        for item in items:
            # The lines that are left go to conditions.
            lines = self._lines(item, width, int(spare > 0 and isinstance(item, Card) and bool(item.row.badges)))
            body += lines
            spare -= len(lines) - 1
        return body

    def _lines(self, item: Place | Card, width: int, extra: int) -> tuple[Line, ...]:
        if isinstance(item, Place):
            return heading(item, width, extra)
        key = (item.row.handle, width, extra)
        if key not in self._drawn or self._drawn[key][0] != item:
            self._drawn[key] = (item, entry(item, width, extra))
        return self._drawn[key][1]

    def _items(self, entries: Sequence[Place | str]) -> list[Place | Card]:
        return [item if isinstance(item, Place) else self._card(item) for item in entries]

    def _card(self, handle: str) -> Card:
        row, marks = self._field.row(handle), self._marks
        assert row is not None
        lit = handle in marks.lit
        after = marks.after(handle) if lit and marks.after else None
        return Card(row, after or row, lit, handle == marks.selected, marks.letters.get(handle, ""))


def _widths(columns: Sequence[Column], width: int) -> list[int]:
    """Where room is short, the columns with no units give theirs to the others."""
    full = [bool(column.handles) for column in columns]
    if width >= 30 * len(columns) or all(full) or not any(full):
        return shares(width, len(columns))
    even = width // len(columns)
    slim = [min(even, 20 if column.entries else 11) for column in columns]
    spare = width - sum(narrow for narrow, used in zip(slim, full, strict=True) if not used)
    wide = iter(shares(spare, sum(full)))
    return [next(wide) if used else narrow for narrow, used in zip(slim, full, strict=True)]
