"""A field for text of several lines, such as notes."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import TextArea

from nova_tui.core.text import clean, paragraphs
from nova_tui.ui.forms.fields import Field
from nova_tui.ui.forms.key_order import in_turn, in_turn_all
from nova_tui.ui.forms.screen import Key


class _Lines(TextArea):
    """A text area in which Enter goes on to the next field, as it does everywhere, so other keys break a line."""

    DEFAULT_CSS = """
    _Lines {
        height: auto; max-height: 8; padding: 0; scrollbar-size-vertical: 1;
        &:focus { background-tint: $foreground 5%; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        *in_turn_all(TextArea.BINDINGS),
        in_turn("ctrl+n,ctrl+j,shift+enter", "break_line"),
    ]

    #: Given the text, returns it with the last word finished, or "".
    find_completion: Callable[[str], str] | None = None

    def __init__(self, placeholder: str) -> None:
        super().__init__(compact=True, highlight_cursor_line=False, placeholder=Content(clean(placeholder)))
        self.cursor_blink = self.match_cursor_bracket = False

    def update_suggestion(self) -> None:
        so_far = self.text if self.has_focus and self.cursor_at_end_of_text else ""
        self._completed = self.find_completion(so_far) if self.find_completion else ""
        self.suggestion = self._completed[len(so_far) :]

    def watch_selection(self) -> None:
        if self.suggestion and not self.cursor_at_end_of_text:
            self.update_suggestion()

    def action_cursor_right(self, select: bool = False) -> None:
        """Takes the completion if there is one.

        It replaces the whole text, as it may correct the case of what was typed.
        """
        if self.suggestion:
            self.replace(self._completed, (0, 0), self.document.end, maintain_selection_offset=False)
        else:
            super().action_cursor_right(select)

    def action_delete_to_start_of_line(self) -> None:
        """Textual's own stops where the line wraps."""
        row, column = self.cursor_location
        if column:
            self.delete((row, 0), (row, column), maintain_selection_offset=False)
        else:
            super().action_delete_to_start_of_line()

    def action_break_line(self) -> None:
        self.replace("\n", *self.selection, maintain_selection_offset=False)

    async def _on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        lines = (clean(line.expandtabs(4)) for line in event.text.splitlines())
        self.replace("\n".join(lines), *self.selection, maintain_selection_offset=False)


class ParagraphsField(Field):
    """Text that is one line high until it has more. ↑ and ↓ leave the field at its first and last line."""

    def __init__(self, key: str, label: str, hint: str = "", placeholder: str = "") -> None:
        self.editor = _Lines(placeholder)
        super().__init__(key, label, self.editor, hint)

    @property
    def value(self) -> Any:
        return paragraphs(self.editor.text)

    def put(self, value: Any) -> None:
        items = value if isinstance(value, list) else [value]
        self.editor.load_text(paragraphs("\n".join(str(item) for item in items if item is not None)))
        self.editor.cursor_location = self.editor.document.end

    def keys(self) -> Sequence[Key]:
        return [("Ctrl+N", "new line", "")]

    def move_cursor(self, by: int) -> bool:
        """Moves up or down, and returns whether there was a line to go to."""
        row, _ = self.editor.cursor_location
        if not 0 <= row + by < self.editor.document.line_count:
            return False
        self.editor.move_cursor_relative(rows=by)
        return True

    def on_text_area_changed(self, event: TextArea.Changed) -> None:
        event.stop()
        self.changed()
