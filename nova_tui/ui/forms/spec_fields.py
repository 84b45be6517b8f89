"""The form field for each type of `FieldSpec`."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from textual.content import Content

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug, titled
from nova_tui.storage.content.library import Library
from nova_tui.ui.forms import cards, text
from nova_tui.ui.forms.choices import ChoiceField, FlagField, OptionField
from nova_tui.ui.forms.dialog import Item, choose
from nova_tui.ui.forms.fields import Field, NumberField, TextField, completions, typed
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.list_field import ListField
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.forms.rows import ItemsField
from nova_tui.ui.forms.screen import PrepScreen

#: More options than this do not fit side by side.
_MOST_OPTIONS = 5


class EntryPicker:
    """Offers the entries of a kind, and opens their form."""

    def __init__(self, host: Form[Any], form_for: Callable[[str, Entry | None], PrepScreen[Table]]) -> None:
        self.host, self._form_for = host, form_for

    def find(self, kind: str, name: Any) -> Entry | None:
        return self.host.library.find(kind, slug(str(name)))

    def about(self, entry: Entry) -> str:
        return cards.about(self.host.kinds[entry.kind], entry)

    def entries(self, kind: str) -> list[Entry]:
        return list(self.host.library.entries(kind))

    def items(self, kind: str) -> list[Item[str]]:
        return [Item(entry.name, entry.name, self.about(entry)) for entry in self.entries(kind)]

    def maker(self, kind: str, then: Callable[[str], None]) -> list[Item[Callable[[], None]]]:
        """The item that makes a new entry, if the kind has a form."""
        described = self.host.kinds[kind]
        return [Item(lambda: self.edit(kind, None, then), f"A new {described.noun}…")] if described.fields else []

    def edit(self, kind: str, entry: Entry | None, then: Callable[[str], None]) -> None:
        """Opens an entry's form. `then` is given the name that the entry was saved under."""

        def saved(table: Table) -> None:
            name = str(table["name"])
            if entry and not self.find(kind, entry.name):
                self.host.renamed(entry, name)
            then(name)

        self.host.open(self._form_for(kind, entry), saved)

    def pick(self, kind: str, items: list[Item[str]], then: Callable[[str], None], new_first: bool = False) -> None:
        noun = self.host.kinds[kind].noun
        new = Item("", f"A new {noun}…")
        offers = [new, *items] if new_first else [*items, new]
        choose(self.host, f"Which {noun}?", offers, lambda name: then(name) if name else self.edit(kind, None, then))


def plain_field(spec: FieldSpec, library: Library, inherited: Table | None = None) -> Field:
    """The field for a plain spec. With `inherited`, a blank field keeps that table's value, and shows it faintly."""
    faint = typed(spec.default if inherited is None else inherited.get(spec.key))
    if spec.type == "number":
        return NumberField(spec.key, spec.label, spec.hint, faint, spec.low)
    if spec.type == "flag":
        return FlagField(spec.key, spec.label, spec.hint, usual=_usual_flag(spec, inherited or {}))
    if spec.type == "choice":
        return _choice_field(spec, inherits=inherited is not None)
    if spec.type == "paragraphs" or spec.separators == "\n":
        return ParagraphsField(spec.key, spec.label, spec.hint, faint)
    words = list(spec.suggest(library)) if spec.suggest else []
    if spec.refers_to:
        words += (entry.name for entry in library.entries(spec.refers_to))
    if spec.type == "list":
        return ListField(spec, faint, partial(completions, words))
    hint = spec.hint or ("Enter goes on to the next field." if spec.key == "name" else "")
    return TextField(spec.key, spec.label, hint, faint, words)


def _usual_flag(spec: FieldSpec, inherited: Table) -> bool:
    with suppress(Refusal):
        return Fields(inherited).flag(spec.key, spec.usual)
    return bool(spec.usual)


def _choice_field(spec: FieldSpec, inherits: bool) -> OptionField:
    items = [Item(option, titled(option)) for option in spec.options]
    if inherits or spec.default is None:
        items.insert(0, Item("", "Same" if inherits else "-"))
    field = ChoiceField if len(items) > _MOST_OPTIONS else OptionField
    return field(spec.key, spec.label, items, spec.hint, usual=None if inherits else spec.default)


class ReferenceField(ChoiceField):
    """The name of one entry."""

    def __init__(self, spec: FieldSpec, picker: EntryPicker) -> None:
        self._spec, self._picker = spec, picker
        super().__init__(spec.key, spec.label, self._offers(), spec.hint)
        self.extras = picker.maker(spec.refers_to, self._made)

    def _offers(self) -> list[Item[str]]:
        items = self._picker.items(self._spec.refers_to)
        return items if self._spec.required else [Item("", "None"), *items]

    def _made(self, name: str) -> None:
        self.offer(self._offers(), name)
        self.changed()


class ReferencesField(ItemsField):
    """A list of entries' names, such as a squad's Sparks."""

    def __init__(self, spec: FieldSpec, picker: EntryPicker) -> None:
        super().__init__(spec.key, spec.label, spec.hint, _adding(spec), self._described, self._edit_entry)
        self._spec, self._picker = spec, picker

    def start_again(self, spec: FieldSpec) -> None:
        """Empties the field, to list another kind."""
        self._spec, self.hint, self._adding = spec, spec.hint, _adding(spec)
        self.relabel(spec.label)
        self.put(None)

    def load(self, table: Table) -> None:
        try:
            super().load({self.key: list(Fields(table).texts(self.key, self._spec.separators))})
        except Refusal:
            super().load(table)

    def _described(self, name: Any) -> Content:
        if entry := self._picker.find(self._spec.refers_to, name):
            return text.joined(text.strong(entry.name), text.muted(self._picker.about(entry)), between="  ")
        return text.fault(str(name))

    def _edit_entry(self, name: Any, keep: Callable[[str], None]) -> None:
        kind = self._spec.refers_to
        if entry := name and self._picker.find(kind, name):
            self._picker.edit(kind, entry, keep)
            return
        taken = {slug(str(listed)) for listed in self.value}
        free = [item for item in self._picker.items(kind) if slug(item.value) not in taken]
        self._picker.pick(kind, free, keep, new_first=True)


class TablesField(ItemsField):
    """Nested tables, each edited in its own form.

    A new one starts by picking an entry, if its first field names one.
    """

    def __init__(
        self,
        spec: FieldSpec,
        picker: EntryPicker,
        describe: Callable[[Any], Content],
        edit: Callable[[Table, int, Callable[[Table], None]], None],
    ) -> None:
        """`edit` is given a table, its place in the list, and a function to call with the result."""
        super().__init__(spec.key, spec.label, spec.hint, _adding(spec), describe, self._edit_item)
        self._spec, self._picker, self._edit_table = spec, picker, edit

    def load(self, table: Table) -> None:
        """Shows a table's list. One string of shorthand may stand for several tables, which get a row each."""
        value = table.get(self.key)
        if self._spec.shorthand and value:
            items, value = value if isinstance(value, list) else [value], []
            for item in items:
                value += self._spec.items_of(item) if isinstance(item, str) else [item]
        super().load({self.key: value})

    def _edit_item(self, item: Any, keep: Callable[[Any], None]) -> None:
        first, *others = self._spec.fields
        index = len(self.value) if item is None else self.rows.cursor
        # A table that has only a name to fill in, such as a squad's member, needs no form.
        only_a_name = first.type == "reference" and all(spec.rare for spec in others)

        def keep_table(table: Table) -> None:
            short = self._spec.shorthand and self._spec.shorthand.abbreviate(table)
            keep(short or table)

        def named(name: str) -> None:
            if only_a_name:
                keep_table({first.key: name})
            else:
                self._edit_table({first.key: name}, index, keep_table)

        table = self._as_table(item)
        if first.type == "reference" and not table:
            self._picker.pick(first.refers_to, self._offers(first, only_a_name), named, new_first=only_a_name)
        elif only_a_name and len(table) == 1 and (entry := self._picker.find(first.refers_to, table.get(first.key))):
            self._picker.edit(first.refers_to, entry, named)
        else:
            self._edit_table(table, index, keep_table)

    def _offers(self, first: FieldSpec, once_each: bool) -> list[Item[str]]:
        taken = {slug(typed(self._as_table(item).get(first.key))) for item in self.value}
        return [item for item in self._picker.items(first.refers_to) if not (once_each and slug(item.value) in taken)]

    def _as_table(self, item: Any) -> Table:
        if isinstance(item, Mapping):
            return plain_keys(item)
        if isinstance(item, str) and self._spec.shorthand:
            with suppress(Refusal):
                return self._spec.shorthand.expand(item)
        return {}


def _adding(spec: FieldSpec) -> str:
    noun = spec.noun or spec.key
    return f"Add {'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"
