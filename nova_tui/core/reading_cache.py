"""Keeps what entries were read as, since a form asks for the same class or enemy many times at every key."""

from collections.abc import Callable
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from nova_tui.core.content import Content, Entry, Lookup
from nova_tui.core.fields import Fields

V = TypeVar("V")

_MOST_KEPT = 500


class _Found(NamedTuple):
    kind: str
    name: str
    entry: Entry | None


class _NotingLookup:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self.found: list[_Found] = []

    @property
    def content(self) -> Content:
        return self._lookup.content

    def find(self, kind: str, name: str) -> Entry | None:
        self.found.append(_Found(kind, name, self._lookup.find(kind, name)))
        return self.found[-1].entry

    def entry(self, kind: str, name: str) -> Entry:
        return self.find(kind, name) or self._lookup.entry(kind, name)


class ReadingCache(Generic[V]):
    """A reader's results by entry. It suits only a reader that reaches other entries by name, and never lists them."""

    def __init__(self, reader: Callable[[Lookup, Fields], V]) -> None:
        self._reader = reader
        #: By the entry's id. The entry is kept too, so that its id cannot be reused.
        self._kept: dict[int, tuple[Entry, list[_Found], V]] = {}

    def read(self, lookup: Lookup, entry: Entry) -> V:
        """Reads an entry.

        The entries that it names are still looked up: one may have changed, and a step notes each.
        """
        if kept := self._kept.get(id(entry)):
            _, named, value = kept
            if all(lookup.find(found.kind, found.name) is found.entry for found in named):
                return value
        noting = _NotingLookup(lookup)
        value = entry.read(partial(self._reader, noting))
        if len(self._kept) >= _MOST_KEPT:
            self._kept.clear()
        self._kept[id(entry)] = (entry, noting.found, value)
        return value
