"""A field for a list that is typed, and completed as it is."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from textual.content import Content

from nova_tui.core.content_kinds import FieldSpec
from nova_tui.ui.forms import text
from nova_tui.ui.forms.fields import typed
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.forms.screen import Key

#: Given what is typed, returns each way to go on, as the whole text, the best first.
Completer = Callable[[str], Sequence[str]]

MOST_OFFERS = 5


class ListField(ParagraphsField):
    """A list, typed as `a; b` or on several lines. → takes the first completion."""

    def __init__(self, spec: FieldSpec, placeholder: str, complete: Completer) -> None:
        super().__init__(spec.key, spec.label, spec.hint, placeholder)
        self.spec, self._complete = spec, complete
        self._offers: Sequence[str] = ()
        self.editor.find_completion = self._first_offer

    @property
    def value(self) -> Any:
        return self.value_of(self.editor.text)

    @property
    def values_so_far(self) -> list[Any]:
        """What to preview while it is half typed: with the completion that it shows, or else up to its last comma."""
        shortened = re.sub(r"[^;,\n]*\Z", "", self.editor.text).rstrip(", ")
        return [self.value_of(written) for written in (*self._offers[:1], shortened)]

    @property
    def is_half_typed(self) -> bool:
        return self.editor.has_focus and bool(self._offers)

    @property
    def items_after_cursor(self) -> int:
        row, column = self.editor.cursor_location
        rest = "\n".join(self.editor.document.lines[row:])[column:]
        return len(self.spec.items_of("".join(re.split(f"[{self.spec.separators}\n]", rest, maxsplit=1)[1:])))

    def put(self, value: Any) -> None:
        if isinstance(value, list) and len(value) == 1 and "," in str(value[0]):
            # A trailing semicolon marks the commas as part of the one item.
            value = f"{value[0]};"
        super().put(typed(value.splitlines() if isinstance(value, str) else value))

    def keys(self) -> Sequence[Key]:
        return [("→", "complete", ""), *super().keys()]

    def help(self) -> Content:
        """The words that could come next, or else the field's hint."""
        if not self._offers:
            return text.muted(self.hint)
        start = len(re.sub(r"\w*\Z", "", self.editor.text))
        first, *others = (offer[start:] for offer in self._offers[:MOST_OFFERS])
        more = ["…"] if self._offers[MOST_OFFERS:] else []
        return text.joined(text.title(f"→ {first}"), *map(text.muted, (*others, *more)), between=" · ")

    def on_descendant_blur(self) -> None:
        if self._offers:
            self.editor.update_suggestion()
            # A fault that was held back while its word was half typed is shown now.
            self.changed()

    def _first_offer(self, so_far: str) -> str:
        self._offers = self._complete(so_far) if so_far else ()
        return next(iter(self._offers), "")

    def value_of(self, written: str) -> Any:
        items = self.spec.items_of(written)
        # Only the reader knows whether these commas part items, as in `Howl, Bite`, or lie within one.
        undecided = len(items) == 1 and "," in items[0] and ";" not in written
        return items[0] if undecided else items
