"""Styled text for the preparation screens. A `Content` is never read as markup, so users' text stays text."""

from collections.abc import Iterable
from functools import lru_cache

from textual.content import Content

from nova_tui.core.text import clean, paragraphs
from nova_tui.ui.canvas.line import Line

Words = str | Content

#: The theme's variable for each colour that a `Line` names. A style's other words, such as `bold`, are Textual's too.
_COLOURS = {
    "muted": "$foreground 75%",
    "faint": "$foreground 40%",
    "accent": "$primary",
    "harm": "$error",
    "heal": "$success",
    "info": "$accent",
    "badge": "$secondary",
    "warning": "$warning",
}


def plain(text: Words) -> Content:
    return text if isinstance(text, Content) else Content(clean(text))


def joined(*parts: Words, between: str = "") -> Content:
    return Content(between).join(plain(part) for part in parts if part)


def lines(rows: Iterable[Words]) -> Content:
    return Content("\n").join(map(plain, rows))


def of_lines(rows: Iterable[Line]) -> Content:
    """Lines as the combat screen draws them, turned into a form's `Content`. Clicks on them do nothing."""
    return lines(map(_of_line, rows))


@lru_cache(maxsize=512)
def _of_line(row: Line) -> Content:
    content = Content()
    for span in row:
        words = plain(span.text)
        for word in span.style.split():
            words = words.stylize(_COLOURS.get(word, word))
        content += words
    return content


def after_gap(rows: list[Content]) -> list[Content]:
    """The rows with a blank line above them, if there are any."""
    return [Content(), *rows] if rows else []


def padded(text: Words, width: int) -> Content:
    return plain(text).pad_right(max(1, width - plain(text).cell_length))


def title(text: str) -> Content:
    return plain(text).stylize("bold $primary")


def strong(text: str) -> Content:
    return plain(text).stylize("bold")


def muted(text: str) -> Content:
    return plain(text).stylize("$foreground 75%")


def prose(text: str) -> Content:
    """Text that keeps its line breaks."""
    return Content(paragraphs(text))


def notes(text: str) -> Content:
    return prose(text).stylize("$foreground 75%").stylize("italic")


def cursor(row: Content) -> Content:
    return title(row.plain).stylize("reverse")


def good(text: str) -> Content:
    return plain(text).stylize("$success")


def warning(text: str) -> Content:
    return plain(f"! {text}").stylize("$warning")


def fault(text: str) -> Content:
    return plain(f"✗ {text}").stylize("$error")
