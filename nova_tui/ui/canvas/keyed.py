"""Screens that take their keys straight from the app, in order, so that none typed ahead is lost."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, cast

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip

from nova_tui.ui.canvas.line import Line
from nova_tui.ui.canvas.lines import Lines

if TYPE_CHECKING:
    from nova_tui.ui.app import TrackerApp


def keys_of(event: events.Key) -> list[str]:
    """A printable key is its character. Esc and a quick key after it can arrive as one, with Alt."""
    if event.key.startswith("alt+"):
        key = event.key.removeprefix("alt+")
        shifted = key.removeprefix("shift+")
        return ["escape", shifted.upper() if len(shifted) == 1 and shifted != key else key]
    if event.is_printable and event.character and event.character != " " and "ctrl+" not in event.key:
        return [event.character]
    return [{"ctrl+j": "enter", "ctrl+h": "backspace", "shift+space": "space"}.get(event.key, event.key)]


class _Canvas(Lines):
    def _framed(self, crop: Region) -> list[Strip]:
        """It has no border or padding, so Textual's pass that adds them can be left out."""
        strips = [self.render_line(y).crop(crop.x, crop.right) for y in crop.line_range]
        for line_filter in self.app.get_line_filters():
            strips = [strip.apply_filter(line_filter, self.background_colors[1]) for strip in strips]
        return strips

    def activate(self, action: Hashable, row: int, column: int) -> None:
        screen = cast(KeyedScreen, self.screen)
        if action is not None and screen.is_active:
            screen.click(action)
            screen.redraw()


class KeyedScreen(Screen[None]):
    """One canvas and no focus. `press` is synchronous, and works even before the screen is mounted."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._canvas = _Canvas(self.paint)

    @property
    def tracker(self) -> "TrackerApp":
        return cast("TrackerApp", self.app)

    def compose(self) -> ComposeResult:
        yield self._canvas

    def redraw(self) -> None:
        if self._canvas.is_mounted and self.is_active:
            self._canvas.repaint()

    def paint(self, width: int, height: int) -> Sequence[Line]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def click(self, action: Hashable) -> None:
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Ignored, unless a screen has somewhere to put it."""
