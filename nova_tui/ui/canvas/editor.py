"""One line of text being typed."""

import re

from nova_tui.core import limits
from nova_tui.core.text import clean
from nova_tui.ui.canvas.line import Line, Span, cells

_FIRST_WORD = re.compile(r"\A *[^ ]*")


def without_last_word(text: str) -> str:
    return text[: text.rstrip().rfind(" ") + 1]


class Editor:
    def __init__(self, text: str = "") -> None:
        self.set(text)

    def set(self, text: str) -> None:
        self.text, self.cursor = text, len(text)

    def insert(self, text: str) -> None:
        # One over the limit is kept, so that the line is refused and never silently cut.
        text = clean(text)[: limits.LINE_LENGTH + 1 - len(self.text)]
        self.text = self.text[: self.cursor] + text + self.text[self.cursor :]
        self.cursor += len(text)

    def press(self, key: str) -> None:
        at, end = self.cursor, len(self.text)
        word_start = len(without_last_word(self.text[:at]))
        word_end = end - len(_FIRST_WORD.sub("", self.text[at:]))
        moves = {
            "left": at - 1,
            "right": at + 1,
            "home": 0,
            "ctrl+a": 0,
            "end": end,
            "ctrl+e": end,
            "ctrl+left": word_start,
            "ctrl+right": word_end,
        }
        cuts = {
            "backspace": (at - 1, at),
            "delete": (at, at + 1),
            "ctrl+w": (word_start, at),
            "ctrl+delete": (at, word_end),
            "ctrl+u": (0, at),
            "ctrl+k": (at, end),
        }
        if len(key) == 1 or key == "space":
            self.insert(" " if key == "space" else key)
        elif key in moves:
            self.cursor = max(0, min(end, moves[key]))
        elif key in cuts:
            self.cursor = max(0, cuts[key][0])
            self.text = self.text[: self.cursor] + self.text[cuts[key][1] :]

    def line(self, width: int) -> Line:
        """As much of the text as fits, with the cursor in sight. The cursor does not blink, so idling costs nothing."""
        before = self.text[max(0, self.cursor - width) : self.cursor]
        while before and cells(before) > width - 2:
            before = before[1:]
        under, after = self.text[self.cursor : self.cursor + 1], self.text[self.cursor + 1 : self.cursor + width]
        return (Span(before, "bold"), Span(under or " ", "chip"), Span(after, "bold"))
