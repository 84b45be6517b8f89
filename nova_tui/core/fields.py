"""Reads a table of typed-in values, from a file or a command. It forgives spelling and spacing, but never guesses."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Any, TypeVar

from nova_tui.core import limits
from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.text import checked_name, clean, nearest, one_of, paragraphs, quoted, slug, unknown, whole_number

T = TypeVar("T")
Item = TypeVar("Item")

#: Reading stops after this many faults in one list or table, to stay quick.
_MOST_FAULTS = 50
_YES, _NO = ("true", "yes", "on", "y", "1"), ("false", "no", "off", "n", "0")


class Fields:
    """Keys match in any case and spacing. A blank value counts as missing, and an unread key is an error."""

    def __init__(self, table: Mapping[str, Any], ignoring: Iterable[str] = ()) -> None:
        self._values: dict[str, Any] = {}
        self._known = list(ignoring)
        self._name_tables: list[Callable[[], Mapping[str, str]]] = []
        #: What `read` has found wrong so far, and the keys that it now passes over.
        self._faults: list[str] | None = None
        self._bad: set[str] = set()
        for key, value in table.items():
            if slug(key) in self._values:
                raise Malformed(f"{quoted(key)} is given twice")
            self._values[slug(key)] = value

    def read(self, reader: Callable[["Fields"], T]) -> T:
        """Runs a reader.

        If it refuses, it is run again without each bad field, so that the refusal lists every fault.
        """
        self._faults = []
        while True:
            try:
                value = reader(self)
                break
            except Refusal as refusal:
                if not self._set_aside(refusal, self._faults):
                    raise Malformed(*dict.fromkeys(self._faults)) from None
        strays = [key for key in self._values if key not in self._known]
        self._faults += (str(self._unknown_key(key)) for key in strays[:_MOST_FAULTS])
        if self._faults:
            raise Malformed(*dict.fromkeys(self._faults))
        return value

    def suggest_from(self, names: Callable[[], Mapping[str, str]]) -> None:
        """`names` gives the key meant by each other name, such as `hp`. It is called only to word a fault."""
        self._name_tables.append(names)

    def check(self, check: Callable[[], T]) -> T | None:
        """Runs a check whose result is optional. Under `read`, a refusal is collected and reported with the others."""
        try:
            return check()
        except Refusal as refusal:
            if self._faults is None:
                raise
            self._faults += refusal.args
            return None

    @property
    def sound(self) -> bool:
        """Whether no field has been passed over as bad, so that a value worked out from several can be trusted."""
        return not self._bad

    def keys(self) -> list[str]:
        return list(self._values)

    def raw(self, key: str) -> Any:
        self._known.append(key)
        value = None if key in self._bad else self._values.get(key)
        return None if isinstance(value, str) and not value.strip() else value

    def has(self, key: str) -> bool:
        return self.raw(key) is not None or key in self._bad

    def require(self, key: str) -> None:
        if not self.has(key):
            unread = [other for other in self._values if other not in self._known]
            misspelt = [other for other in unread if self._meant_by(other) == key] or nearest(key, unread, 0.7)
            raise _did_you_mean(misspelt[0], key) if misspelt else Malformed(f"'{key}' is missing")

    def text(self, key: str, default: str = "") -> str:
        value = self.raw(key)
        return default if value is None else _text(value, key)

    def paragraphs(self, key: str, default: str = "") -> str:
        """Text that keeps its line breaks."""
        if not self.text(key):
            return default
        # Stray spaces within a line, and no-break ones, are forgiven as they are in any other value.
        lines = paragraphs(str(self.raw(key))).split("\n")
        return "\n".join(" " * (len(line) - len(line.lstrip())) + " ".join(line.split()) for line in lines)

    def name(self, key: str = "name") -> str:
        self.require(key)
        return checked_name(self.text(key), key)

    def number(self, key: str, default: T, low: int = 0, high: int = limits.LARGEST) -> int | T:
        value = self.raw(key)
        return default if value is None else whole_number(_text(value, key), key, low, high)

    def flag(self, key: str, default: bool = False) -> bool:
        word = slug(self.text(key))
        if word and word not in _YES + _NO:
            raise Malformed(f"{key} must be true or false, not {quoted(word)}")
        return word in _YES if word else default

    def choice(self, key: str, known: Iterable[str], default: str = "") -> str:
        word = self.text(key)
        return one_of(word, known, key) if word else default

    def texts(self, key: str, separators: str = ";") -> tuple[str, ...]:
        """A list, or one string with separators in it."""
        pieces = (
            piece
            for item in self._list(key)
            for piece in re.split(f"[{separators}\n]", item if isinstance(item, str) else _text(item, key))
        )
        found = tuple(text for piece in pieces if (text := _text(piece, key)))
        limits.within(found, limits.LIST_LENGTH, key, "items")
        return found

    def table(self, key: str, reader: Callable[["Fields"], T]) -> T:
        return _inner(key, {} if self.raw(key) is None else self.raw(key), reader)

    def tables(
        self, key: str, reader: Callable[["Fields"], T], shorthand: Callable[[str], T] | None = None
    ) -> tuple[T, ...]:
        """A list of tables. With `shorthand`, an item may be a string instead."""

        def read(numbered: tuple[int, Any]) -> tuple[T, ...]:
            number, item = numbered
            if shorthand and isinstance(item, str):
                return read_each(Fields({key: item}).texts(key), shorthand)
            return (_inner(item_label(key, item, number), item, reader),)

        return tuple(chain.from_iterable(read_each(enumerate(self._list(key), 1), read)))

    def _meant_by(self, stray: str) -> str:
        return meant_by(stray, {name: key for table in self._name_tables for name, key in table().items()})

    def _unknown_key(self, stray: str) -> Refusal:
        meant = self._meant_by(stray)
        return _did_you_mean(stray, meant) if meant else unknown("key", stray, self._known)

    def _set_aside(self, refusal: Refusal, faults: list[str]) -> bool:
        """Marks the key last read as bad, and says whether reading again without it could find more faults."""
        key = self._known[-1] if self._known else ""
        if key in self._bad:
            # This refusal is only a consequence of a fault already noted.
            return False
        faults += refusal.args
        self._bad.add(key)
        return key in self._values

    def _list(self, key: str) -> list[Any]:
        value = self.raw(key)
        items = [] if value is None else list(value) if isinstance(value, list | tuple) else [value]
        limits.within(items, limits.LIST_LENGTH, key, "items")
        return items


def read_each(items: Iterable[Item], read: Callable[[Item], T]) -> tuple[T, ...]:
    """Reads every item, and then refuses with the faults of all the bad ones."""
    found: list[T] = []
    faults: list[str] = []
    for item in items:
        try:
            found.append(read(item))
        except Refusal as refusal:
            faults += refusal.args
            if len(faults) >= _MOST_FAULTS:
                break
    if faults:
        raise Malformed(*faults)
    return tuple(found)


def meant_by(stray: str, names: Mapping[str, str]) -> str:
    """The key for which `stray` is another name, perhaps misspelt; or "". `names` maps each name to its key."""
    if stray in names:
        return names[stray]
    # `nearest` also offers names that merely contain the word, which prove nothing here.
    close = [name for name in nearest(stray, names, 0.85) if len(name) <= len(stray) + 1]
    return names[close[0]] if close else ""


def _did_you_mean(stray: str, key: str) -> Refusal:
    return Malformed(f"unknown key {quoted(stray)}; did you mean {key}?")


def _text(value: Any, key: str) -> str:
    if isinstance(value, list | tuple | Mapping):
        raise Malformed(f"{key} must be one value, not a list or a table")
    if isinstance(value, int) and abs(value) > 10**30:
        raise Malformed(f"{key} has too many digits; the limit is {limits.DIGITS}")
    text = " ".join(clean(str(value)).split())
    limits.within(text, limits.TEXT_LENGTH, key)
    return text


def item_label(key: str, item: Any, number: int) -> str:
    """What a fault calls one table of a list: by its name, or else by its number."""
    names = [v for k, v in item.items() if slug(k) == "name"] if isinstance(item, Mapping) else []
    return f"{key} {quoted(names[0].strip()) if names and isinstance(names[0], str) else number}"


def _inner(label: str, table: Any, reader: Callable[[Fields], T]) -> T:
    if not isinstance(table, Mapping):
        raise Malformed(f"{label} must be a table of keys and values")
    try:
        return Fields(table).read(reader)
    except Refusal as refusal:
        raise refusal.at(label) from None
