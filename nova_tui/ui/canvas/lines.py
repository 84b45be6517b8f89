"""The widget that our screens draw with. It repaints only the rows that changed."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from rich.segment import Segment
from rich.text import Text
from textual import events
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from nova_tui.core.text import clean
from nova_tui.ui.canvas.frames import Scroll
from nova_tui.ui.canvas.line import Line, cells, fit, line
from nova_tui.ui.canvas.themes import Look

Row = Line | Text | str
#: Gives the rows for a width and a height. It is called again whenever the size changes.
Painter = Callable[[int, int], Sequence[Row]]
_WHEEL = 2


class Lines(Widget):
    """Shows rows that are each a `Line`, a Rich `Text` or a plain string. Only those in sight are read."""

    DEFAULT_CSS = "Lines { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    class Clicked(Message):
        def __init__(self, lines: "Lines", row: int, column: int, action: Hashable) -> None:
            super().__init__()
            self.lines, self.row, self.column, self.action = lines, row, column, action

        @property
        def control(self) -> "Lines":
            return self.lines

    def __init__(self, rows: Sequence[Row] | Painter = (), **widget: Any) -> None:
        super().__init__(**widget)
        #: The index of the first row in sight.
        self.top = 0
        self.rows: Sequence[Row] = ()
        self._source = rows
        self._follow: int | None = None
        self._shown: list[Row] = []
        self._painted_size = (0, 0)

    def show(self, rows: Sequence[Row] | Painter, follow: int | None = None) -> None:
        """`follow` is a row to bring into sight; -1 is the last."""
        self._source, self._follow = rows, follow
        self.repaint()

    def repaint(self) -> None:
        """Calls the painter again."""
        width, height = size = self.size
        if width and height:
            self.rows = self._source(width, height) if callable(self._source) else self._source
            self._painted_size = size
            self._bring_into_sight()
            self.scroll_rows(0)

    def scroll_rows(self, by: int) -> None:
        width, height = self.size
        self.top = max(0, min(self.top + by, len(self.rows) - height))
        before, count = self._shown, len(self.rows)
        self._shown = [self.rows[index] if index < count else () for index in range(self.top, self.top + height)]
        changed = [y for y, row in enumerate(self._shown) if y >= len(before) or not _same(row, before[y])]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._painted_size != self.size:
            self.repaint()
        return self._framed(crop)

    def _framed(self, crop: Region) -> list[Strip]:
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        look: Look = getattr(self.app, "look", _DEFAULT_LOOK)
        row, width = self._shown[y] if y < len(self._shown) else (), self._painted_size[0]
        if isinstance(row, Text):
            segments = Segment.apply_style(row.render(self.app.console), look.style())
            safe = [Segment(clean(text), style) for text, style, _ in segments]
            return Strip(safe).adjust_cell_length(width, look.style())
        return _strip(line(row) if isinstance(row, str) else row, width, look)

    def activate(self, action: Hashable, row: int, column: int) -> None:
        """A click, or the wheel over a pane. A subclass may act on it instead of reporting it."""
        self.post_message(self.Clicked(self, row, column, action))

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self)) is not None and self.top + offset.y < len(self.rows):
            actions = self._actions_up_to(*offset)
            self.activate(actions[-1] if actions else None, self.top + offset.y, offset.x)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        event.stop()
        x, y = event.get_content_offset_capture(self)
        panes = [action for action in self._actions_up_to(x, y) if isinstance(action, Scroll)]
        if panes:
            self.activate(Scroll(panes[-1].pane, by), self.top + y, x)
        else:
            self.scroll_rows(by)

    def _actions_up_to(self, x: int, y: int) -> list[Hashable]:
        """The action of each span of a row, as far as the one under the pointer."""
        row = self._shown[y] if 0 <= y < len(self._shown) else ()
        actions = []
        for span in fit(row, self.size.width) if isinstance(row, tuple) else ():
            if x >= 0:
                actions.append(span.action)
            x -= cells(span.text)
        return actions

    def _bring_into_sight(self) -> None:
        if self._follow is not None and self.rows:
            row = self._follow + len(self.rows) * (self._follow < 0)
            self.top = min(max(self.top, row - self.size.height + 1), row)
        self._follow = None


_DEFAULT_LOOK = Look()


def _same(row: Row, other: Row) -> bool:
    # Rich leaves a Text's own style out of the comparison.
    return row == other and getattr(row, "style", None) == getattr(other, "style", None)


@lru_cache(maxsize=512)
def _strip(row: Line, width: int, look: Look) -> Strip:
    segments = [_segment(text, style, look) for text, style, _ in fit(row, width) if text]
    return Strip(segments, sum([cells(segment[0]) for segment in segments])).adjust_cell_length(width, look.style())


@lru_cache(maxsize=4096)
def _segment(text: str, style: str, look: Look) -> Segment:
    """The last guard between users' text and the terminal."""
    return Segment(clean(text), look.style(style))
