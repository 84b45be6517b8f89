"""What these screens ask at their foot: a line of text, or one of a few choices."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nova_tui.ui.canvas.editor import Editor
from nova_tui.ui.canvas.line import Line, Span, cells, flow, line
from nova_tui.ui.canvas.parts import hint


class Press(NamedTuple):
    """A click that stands for a key."""

    key: str


class TextPrompt:
    def __init__(self, label: str, accept: Callable[[str], None], text: str = "") -> None:
        self._label, self._accept, self._editor = label, accept, Editor(text)

    def press(self, key: str) -> Callable[[], None] | None:
        """What to do, once the prompt has its answer."""
        self._editor.press(key)
        return (lambda: self._accept(self._editor.text.strip())) if key == "enter" else None

    def insert(self, text: str) -> None:
        self._editor.insert(text)

    def lines(self, width: int) -> list[Line]:
        typed = (Span(f" {self._label} ", "key"), *self._editor.line(width - cells(self._label) - 2))
        return [typed, (Span(" "), *hint("enter", "go", Press("enter")), Span("  "), *_CANCEL)]


class MenuOption(NamedTuple):
    key: str
    label: str
    act: Callable[[], None]


class MenuPrompt:
    """Enter takes the first option."""

    def __init__(self, label: str, options: Sequence[MenuOption], stacked: bool = False) -> None:
        self._label, self._options, self._stacked = label, options, stacked

    def press(self, key: str) -> Callable[[], None] | None:
        return next((option.act for option in self._options if key in (option.key, "enter")), None)

    def insert(self, text: str) -> None:
        """A menu has nowhere to put pasted text."""

    def lines(self, width: int) -> list[Line]:
        parts = [*(hint(option.key, option.label, Press(option.key)) for option in self._options), _CANCEL]
        rows = parts if self._stacked else flow(parts, width - 1)
        return [line(f" {self._label}", "bold"), *((Span(" "), *row) for row in rows)]


_CANCEL = hint("escape", "cancel", Press("escape"))
