"""The widget that a keyed screen draws with. It repaints only the rows that changed."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache

from rich.segment import Segment
from textual import events
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from nova_tui.core.text import clean
from nova_tui.ui.canvas.frames import Scroll
from nova_tui.ui.canvas.line import Line, cells, fit
from nova_tui.ui.canvas.themes import Look
from nova_tui.ui.navigation import navigator

#: The rows that one notch of the mouse wheel scrolls.
_WHEEL = 2


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(self, paint: Callable[[int, int], Sequence[Line]], activate: Callable[[Hashable], None]) -> None:
        """`paint` gives the rows for a width and a height. `activate` is given the action of a click or a scroll."""
        super().__init__()
        self._paint, self._activate = paint, activate
        self._shown: list[Line] = []
        self._painted_size = (0, 0)

    def repaint(self) -> None:
        width, height = size = self.size
        if not width or not height:
            return
        before, rows = self._shown, self._paint(width, height)
        self._painted_size = size
        self._shown = [rows[y] if y < len(rows) else () for y in range(height)]
        changed = [y for y, row in enumerate(self._shown) if y >= len(before) or row != before[y]]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Draws without Textual's pass for borders and padding, since the canvas has neither."""
        if self._painted_size != self.size:
            self.repaint()
        strips = [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
        for line_filter in self.app.get_line_filters():
            strips = [strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips]
        return strips

    def render_line(self, y: int) -> Strip:
        return _strip(self._row(y), self._painted_size[0], navigator(self).look)

    def on_click(self, event: events.Click) -> None:
        """Reports a click, unless keys typed ahead have changed what was under the pointer since it was drawn."""
        offset = event.get_content_offset(self)
        if offset is None:
            return
        action, seen = self._under(*offset)
        self.repaint()
        if action is not None and self._under(*offset) == (action, seen):
            self._activate(action)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event, _WHEEL)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event, -_WHEEL)

    def _wheel(self, event: events.MouseEvent, by: int) -> None:
        event.stop()
        actions = self._actions_up_to(*event.get_content_offset_capture(self))
        panes = [action.pane for action in actions if isinstance(action, Scroll)]
        if panes:
            self._activate(Scroll(panes[-1], by))

    def _row(self, y: int) -> Line:
        return self._shown[y] if 0 <= y < len(self._shown) else ()

    def _under(self, x: int, y: int) -> tuple[Hashable, str]:
        """The action under the pointer, and all the text in that row which has the same action."""
        actions = self._actions_up_to(x, y)
        action = actions[-1] if actions else None
        return action, "".join(span.text for span in self._row(y) if span.action == action)

    def _actions_up_to(self, x: int, y: int) -> list[Hashable]:
        """The action of each span of a row, as far as the one under the pointer."""
        actions = []
        for span in fit(self._row(y), self.size.width):
            if x >= 0:
                actions.append(span.action)
            x -= cells(span.text)
        return actions


@lru_cache(maxsize=512)
def _strip(row: Line, width: int, look: Look) -> Strip:
    segments = [_segment(text, style, look) for text, style, _ in fit(row, width) if text]
    return Strip(segments, sum([cells(segment[0]) for segment in segments])).adjust_cell_length(width, look.style())


@lru_cache(maxsize=4096)
def _segment(text: str, style: str, look: Look) -> Segment:
    """A span for Rich. Its text is cleaned here, so that no user's text can send a control code to the terminal."""
    return Segment(clean(text), look.style(style))
