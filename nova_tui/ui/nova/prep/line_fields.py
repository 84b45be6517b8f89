"""The fields in which lines of effects, and numbers by name, are typed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from textual.content import Content

from nova_tui.core.content import plain_keys
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.effects import completion
from nova_tui.systems.nova.effects.words import EFFECTS, effect_name
from nova_tui.systems.nova.enemy_keywords import KEYWORDS
from nova_tui.systems.nova.prep.ability_fields import NumbersField
from nova_tui.ui.forms import text
from nova_tui.ui.forms.fields import completions, typed
from nova_tui.ui.forms.list_field import MOST_OFFERS, ListField

#: The keys of a table that hold lines, or tables that do.
_LINES, _NESTED = ("effects", "keywords", "moves"), ("ability", "mod", "variant")
_KEYWORDS = [kind.title() for kind, form in KEYWORDS.items() if form.takes != "effects"]


class LinesField(ListField):
    """An ability's or a mod's effects, or an enemy's keywords or moves."""

    def __init__(self, spec: FieldSpec, library: Library, owner: Callable[[], Any], placeholder: str = "") -> None:
        """`owner` gives the table of the whole class or enemy, whose counters, tags and Variants are offered."""
        super().__init__(spec, placeholder, self._completions)
        self._owner, self._enemies = owner, [entry.name for entry in library.entries("enemy")]

    def help(self) -> Content:
        """The field's help, with what the effect that is being typed does."""
        piece = re.split("[;,:\n]", self.editor.text)[-1].lstrip().lower()
        words = (word for kind, word in EFFECTS.items() if f"{piece} ".startswith(f"{effect_name(kind).lower()} "))
        if not (self.is_half_typed and (word := next(words, None))):
            return super().help()
        return text.joined(super().help(), text.notes(f"({word.example}: {word.does})"), between="  ")

    def _completions(self, so_far: str) -> Sequence[str]:
        item, owner = re.split("[;\n]", so_far)[-1], plain_keys(self._owner())
        if not item.strip() or (self.key == "moves" and ":" not in item):
            return ()
        variants = [typed(plain_keys(table).get("name")) for table in tables_in(owner.get("variant"))]
        # The field's own text is left out, or a half-typed name would be offered as its own completion.
        others = [line for line in _lines_of(owner) if line.strip() not in so_far]
        # A line's first word costs nothing to find. For later words, one offer more than is shown tells that there are
        # more.
        most = MOST_OFFERS + 1 if " " in item.strip() or item.endswith(" ") else None
        found = completion.completions(so_far, self.key == "effects", others, self._enemies, variants, most)
        if self.key != "keywords":
            return found
        if ":" in item:
            return found or completions(self._enemies, so_far)
        # An effect alone would be a move, so keywords and triggers come first.
        return [*completions(_KEYWORDS, so_far), *sorted(found, key=lambda offer: not offer.endswith(":"))]


class PlayedLinesField(LinesField):
    """Lines whose form previews the one that the cursor is in, and so follows the cursor."""

    _item = 0

    def on_descendant_focus(self) -> None:
        self._follow_cursor()

    def on_descendant_blur(self) -> None:
        self._follow_cursor()

    def on_text_area_selection_changed(self) -> None:
        if self._item != self.items_after_cursor:
            self._follow_cursor()

    def _follow_cursor(self) -> None:
        self._item = self.items_after_cursor
        if self.editor.text or self.editor.placeholder:
            self.changed()


class NamedNumbersField(ListField):
    """Numbers by name, typed as `harm = 1; range = 1`, and saved as a table."""

    def __init__(self, spec: NumbersField, names: Callable[[], Iterable[str]]) -> None:
        super().__init__(spec, "", lambda so_far: completions((f"{name} = " for name in names()), so_far))
        self._table_of = spec.table_of

    def put(self, value: Any) -> None:
        super().put([f"{name} = {number}" for name, number in value.items()] if isinstance(value, Mapping) else value)

    def value_of(self, written: str) -> Any:
        items = [item.strip() for item in re.split("[;,\n]", written) if item.strip()]
        # Text that makes no table is handed on as it is, for the reader to say why.
        with suppress(Refusal):
            return self._table_of(tuple(items)) or []
        return items


def tables_in(value: Any) -> list[Mapping[str, Any]]:
    """The tables of a nested list, however badly it was typed."""
    return [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, Mapping)]


def _lines_of(table: Mapping[str, Any]) -> list[str]:
    values = plain_keys(table)
    own = [line for key in _LINES for line in typed(values.get(key)).split(";") if line]
    return own + [line for key in _NESTED for inner in tables_in(values.get(key)) for line in _lines_of(inner)]
