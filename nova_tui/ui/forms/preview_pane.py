"""The pane beside a form or a list. It changes at every key, so it wraps and paints only the rows that are new."""

import re
from functools import lru_cache

from textual.content import Content
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip
from textual.visual import Visual

from nova_tui.ui.forms import text

#: A row's own indent, with any sign or bullet. When the row wraps, the rest hangs below its first word.
_MARGIN = re.compile(r" *(?:[^\w\s] )?")


class PreviewPane(ScrollView, can_focus=False):
    """A pane that scrolls with the wheel or PgUp and PgDn, and says so when there is more."""

    DEFAULT_CSS = "PreviewPane { overflow-x: hidden; scrollbar-gutter: stable; }"

    def __init__(self) -> None:
        super().__init__(classes="panel")
        self._card = Content()
        self._rows: list[Content] = []

    def show(self, card: Content) -> None:
        self._card = card
        width, height = self.scrollable_content_region.size
        if not width:
            return
        before = self._rows
        self._rows = [
            row for whole in card.split(allow_blank=True) for row in _wrapped(whole, tuple(whole.spans), width)
        ]
        # A new virtual size lays the whole screen out again, so every card that fits has the same one.
        size = Size(0, len(self._rows) if len(self._rows) > height else 0)
        if size != self.virtual_size:
            self.virtual_size = size
            self._scroll_update(size)
        for number in range(self.scroll_offset.y, self.scroll_offset.y + height):
            if not _row(before, number).is_same(_row(self._rows, number)):
                self.refresh_line(number)

    def render_line(self, y: int) -> Strip:
        number, width = y + self.scroll_offset.y, self.size.width
        row = _row(self._rows, number)
        if self.text_selection and (span := self.text_selection.get_span(number)):
            style = self.screen.get_visual_style("screen--selection")
            row = row.stylize(style, span[0], len(row) if span[1] == -1 else span[1])
        [strip] = Visual.to_strips(self, row or Content(" "), width, 1, self.visual_style, apply_selection=False)
        return strip.adjust_cell_length(width, self.rich_style).apply_offsets(0, number)

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        return selection.extract("\n".join(row.plain for row in self._rows)), "\n"

    def on_mount(self) -> None:
        self.watch(self, "show_vertical_scrollbar", self._say_if_more)

    def on_resize(self) -> None:
        self.show(self._card)

    def _say_if_more(self, more: bool) -> None:
        self.border_subtitle = text.muted("PgUp PgDn" if more else "")


def _row(rows: list[Content], number: int) -> Content:
    return rows[number] if number < len(rows) else Content()


@lru_cache(maxsize=1024)
def _wrapped(row: Content, spans: object, width: int) -> list[Content]:
    """A row wrapped to a width. `spans` is part of the cache's key, since a `Content` compares by its text alone."""
    if row.cell_length <= width:
        return [row]
    margin = _MARGIN.match(row.plain)
    indent = margin.end() if margin and margin.end() < width // 2 else 0
    first, *rest = (part.rstrip() for part in row[indent:].wrap(width - indent))
    return [row[:indent] + first, *(part.pad_left(indent) for part in rest)]
