"""A kind of content entry, described once. Its files, forms and spreadsheet columns all go by this."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Generic, Literal, TypeVar

from nova_tui.core import limits
from nova_tui.core.content import Content, ContentLookup, Entry, Lookup, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields, read_each
from nova_tui.core.immutable import EMPTY, immutable
from nova_tui.core.questions import NONE
from nova_tui.core.run_sheet import Printout
from nova_tui.core.text import checked_name, one_of, slug

V = TypeVar("V")

#: A `reference` is the name of another entry, and `references` a list of such names. `tables` are nested tables.
FieldType = Literal[
    "name", "text", "paragraphs", "number", "flag", "choice", "list", "reference", "references", "tables"
]

#: What other games and people's spreadsheets call the fields that every system's enemy has.
ENEMY_NAME_NAMES = ("Monster Name", "Monster", "Enemy", "Enemy Name", "Creature", "Creature Name", "NPC")
HEALTH_NAMES = ("Health", "HP", "Hit Points", "Hitpoints", "Max HP", "Hits", "Life")
HARM_NAMES = ("Harm", "Damage", "Dmg", "Dam", "Attack Damage")
NOTES_NAMES = ("Notes", "Note", "About", "Description", "Comment", "Comments")


@immutable
class Shorthand:
    """How a nested table may be written as one string, such as `3 Silt Crawler`."""

    expand: Callable[[str], Table]
    #: None if the table says more than a string can.
    abbreviate: Callable[[Table], str | None]


@immutable
class FieldSpec:
    """One key of an entry."""

    key: str
    type: FieldType
    label: str
    hint: str = ""
    #: What a missing value reads as. None is the empty value of the type.
    default: Any = None
    #: Other names that people use for the field. They can head its column, and in a file get a "did you mean".
    other_names: tuple[str, ...] = ()
    required: bool = False
    #: A number's bounds, and whether `none` takes it away.
    low: int = 0
    high: int = limits.LARGEST
    allows_none: bool = False
    #: The ids that a field of type `choice` allows.
    options: tuple[str, ...] = ()
    #: The characters that separate a list's items, and the reader of one item. An item is written back with `str`.
    separators: str = ";"
    read_item: Callable[[str], Any] | None = None
    #: The kind of entry that the field can name. Renaming such an entry changes the name here too.
    refers_to: str = ""
    #: The fields of a nested table. With `inherits`, a blank one keeps the outer table's value.
    fields: tuple["FieldSpec", ...] = ()
    inherits: bool = False
    shorthand: Shorthand | None = None
    #: What one nested table or one option is called.
    noun: str = ""
    #: A heading that forms put above the field.
    section: str = ""
    #: Forms show a rare field only when it has a value, or on request.
    rare: bool = False
    #: The words that forms offer to complete.
    suggest: Callable[[Content], Iterable[str]] | None = None

    @property
    def names(self) -> list[str]:
        """The slugs of every name that the field goes by, its key first."""
        return list(dict.fromkeys(map(slug, (self.key, self.label, *self.other_names))))

    @property
    def usual(self) -> Any:
        """The value when the key is missing."""
        return _EMPTY_VALUES.get(self.type, "") if self.default is None else self.default

    def read(self, fields: Fields, otherwise: Any) -> Any:
        """The typed value, or `otherwise` if the key is missing. For nested tables see `read_tables`."""
        if self.required:
            fields.require(self.key)
        if self.type == "flag":
            return fields.flag(self.key, otherwise)
        if self.type in ("list", "references"):
            return self._items(fields) if fields.has(self.key) else otherwise
        if self.type == "paragraphs":
            return fields.paragraphs(self.key, otherwise)
        word = fields.text(self.key)
        if self.type in ("name", "reference") and (word or self.required):
            return checked_name(word, self.key)
        if self.type == "number":
            if self.allows_none and slug(word) == NONE:
                return None
            return fields.number(self.key, otherwise, self.low, self.high)
        if self.type == "choice" and word:
            return one_of(word, self.options, self.noun or self.key)
        return word or otherwise

    def read_tables(self, fields: Fields, read: Callable[[Fields], V]) -> tuple[V, ...]:
        """Each nested table as `read` reads it, whether it is written out or in shorthand."""
        if self.required:
            fields.require(self.key)
        if (shorthand := self.shorthand) is None:
            return fields.tables(self.key, read)
        return fields.tables(self.key, read, lambda text: read(Fields(shorthand.expand(text))))

    def items_of(self, text: str) -> list[str]:
        """The items of a list that was typed on one line."""
        return [item.strip() for item in re.split(f"[{self.separators}\n]", text) if item.strip()]

    def written(self, value: Any) -> Any:
        """A typed value as TOML holds it."""
        if self.type in ("list", "references"):
            return [str(item) for item in value] or NONE
        return NONE if value is None else value

    def _items(self, fields: Fields) -> tuple[Any, ...]:
        try:
            texts = [text for text in fields.texts(self.key, self.separators) if slug(text) != NONE]
            return read_each(texts, self.read_item or str)
        except Refusal as refusal:
            raise refusal.at(self.key) if self.read_item else refusal from None


_EMPTY_VALUES: Mapping[str, Any] = {"number": None, "flag": False, "list": (), "references": (), "tables": ()}


def _no_notices(lookup: Lookup, value: Any) -> Iterable[str]:
    return ()


@immutable
class ContentKind(Generic[V]):
    #: The kind's heading in a file, as in `[[enemy]]`.
    id: str
    #: What the screens call one entry, and the list of them.
    noun: str
    title: str
    #: Reads an entry. Raises Refusal if it is bad, or names something that is missing.
    read: Callable[[Lookup, Fields], V]
    #: The fields, in the order of the form. A kind with no fields has no form, and is written in a file.
    fields: tuple[FieldSpec, ...] = ()
    #: A line about the kind, for a menu.
    about: str = ""
    #: The verb that brings an entry into a combat by name, if there is one.
    verb: str = ""
    #: The table that a new entry starts as.
    blank: Table = EMPTY
    #: Notices of what is accepted but worth mentioning, such as a move that is only a reminder.
    notices: Callable[[Lookup, V], Iterable[str]] = _no_notices
    #: Lays an entry out for printing, if that takes more than the board and the sheets of a combat.
    printout: Callable[[Lookup, V], Printout] | None = None
    #: Follows renames that `refers_to` cannot, such as those of an entry's nested tables. It is given the edited table
    #: before and after the edit, and then any entry's table, which it returns with the new names.
    follow_edit: Callable[[Lookup, Table, Table, Table], Table] | None = None

    def field(self, name: str) -> FieldSpec | None:
        """The field that goes by this key, label or other name."""
        key = key_names(self.fields).get(slug(name))
        return next((spec for spec in self.fields if spec.key == key), None)

    def check(self, entry: Entry, content: Content) -> V:
        """Reads an entry. Raises Refusal with every fault, each naming the file and the entry."""
        return entry.read(partial(self.read, ContentLookup(content)))

    def read_table(self, table: Table, content: Content) -> V:
        """Reads a table that is in no file yet."""
        return Fields(table, ignoring=("system",)).read(partial(self.read, ContentLookup(content)))


def by_id(*kinds: ContentKind[Any]) -> dict[str, ContentKind[Any]]:
    return {kind.id: kind for kind in kinds}


def key_names(specs: Sequence[FieldSpec]) -> dict[str, str]:
    """From each name to its field's key. A key wins over another field's label or other name."""
    others = {name: spec.key for spec in reversed(specs) for name in spec.names}
    return others | {spec.key: spec.key for spec in specs}


def read_values(specs: Sequence[FieldSpec], fields: Fields, base: Table = EMPTY) -> dict[str, Any]:
    """Each field's typed value by key, apart from nested tables. A missing value is `base`'s, or else the default."""
    fields.suggest_from(partial(key_names, specs))
    return {spec.key: spec.read(fields, base.get(spec.key, spec.usual)) for spec in specs if spec.type != "tables"}


def write_values(specs: Sequence[FieldSpec], values: Table, base: Table = EMPTY) -> dict[str, Any]:
    """The table that `read_values` reads back as these values. Defaults and blanks are left out."""
    differing = (spec for spec in specs if spec.key in values and values[spec.key] != base.get(spec.key, spec.usual))
    return {spec.key: spec.written(values[spec.key]) for spec in differing if values[spec.key] != ""}


def all_fields(specs: Iterable[FieldSpec]) -> Iterator[FieldSpec]:
    """These fields, and those of their nested tables."""
    for spec in specs:
        yield spec
        yield from all_fields(spec.fields)
