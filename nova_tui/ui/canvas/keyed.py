"""Screens that take their keys straight from the app, in order, so that none typed ahead is lost."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from nova_tui.ui.canvas.canvas import Canvas
from nova_tui.ui.canvas.line import Line
from nova_tui.ui.navigation import Navigator, navigator

_SAME_KEYS = {"ctrl+j": "enter", "shift+enter": "enter", "ctrl+h": "backspace", "shift+space": "space"}


def key_of(event: events.Key) -> str:
    """The name by which keyed screens know a key. A printable key's name is its character."""
    if event.is_printable and event.character and event.character != " " and "ctrl+" not in event.key:
        return event.character
    return _SAME_KEYS.get(event.key, event.key)


class KeyedScreen(Screen[None]):
    """One canvas and no focus. `press` is synchronous, and works even before the screen is mounted."""

    AUTO_FOCUS = ""

    def __init__(self) -> None:
        super().__init__()
        self._canvas = Canvas(self.paint, self._clicked)

    @property
    def tracker(self) -> Navigator:
        return navigator(self)

    @property
    def typing(self) -> bool:
        """Whether letters are text just now, and not hotkeys."""
        return False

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
        """Takes pasted text. By default it is ignored."""

    def _clicked(self, action: Hashable) -> None:
        if self.is_active:
            self.click(action)
            self.redraw()
