"""What a keyed screen other than the fight asks at its foot: a line of text, or one of a few choices."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nova_tui.core.questions import Choice, Pick
from nova_tui.ui.canvas.editor import Editor
from nova_tui.ui.canvas.frames import Scrolls
from nova_tui.ui.canvas.line import Line, Span, cells, line, spread
from nova_tui.ui.canvas.parts import hint
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.chooser import Chooser, Signal
from nova_tui.ui.play.views.choices import choice_lines, listing_of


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
    detail: str = ""


class MenuPrompt:
    """A short list at a screen's foot. It is chosen from, and drawn, as the lists of a fight are."""

    def __init__(self, label: str, options: Sequence[MenuOption], rows: int) -> None:
        """The options are set in columns of this many rows."""
        question = Pick("option", label, tuple(Choice(one.key, one.label, one.detail, key=one.key) for one in options))
        self._chooser = Chooser(question, ChoiceKeys().of(question))
        self._options, self._rows = options, rows

    def press(self, key: str) -> Callable[[], None] | None:
        """What to do, once an option is chosen. A character that is no option's key is left to the screen."""
        if len(key) == 1 and not self._chooser.reader.knows(key):
            return None
        is_chosen = self._chooser.press(key) in (Signal.CHOOSE, Signal.ACCEPT, Signal.COMMIT)
        return self._options[self._chooser.highlight].act if is_chosen else None

    def insert(self, text: str) -> None:
        """A menu has nowhere to put pasted text."""

    def lines(self, width: int) -> list[Line]:
        self._chooser.stride = self._rows
        listing = listing_of(self._chooser)._replace(click=lambda index: Press(self._options[index].key))
        title = spread(line(f" {self._chooser.question.prompt}", "bold"), (*_CANCEL, Span(" ")), width)
        return [title, *choice_lines(listing, width, self._rows, Scrolls())[0]]


_CANCEL = hint("escape", "cancel", Press("escape"))
