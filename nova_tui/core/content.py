"""How rules reach what people wrote in content files."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import immutable
from nova_tui.core.text import slug, unknown

T = TypeVar("T")

Table = Mapping[str, Any]
#: Turns one entry's fields into a typed value, or raises Refusal.
Reader = Callable[[Fields], T]


@immutable
class Entry:
    """One `[[kind]]` table. It is read only when used, so that a bad one does not keep the others from loading."""

    kind: str
    name: str
    table: Table
    #: Where it came from, for messages: usually a file's path.
    source: str

    def read(self, reader: Reader[T]) -> T:
        try:
            return Fields(self.table, ignoring=("system",)).read(reader)
        except Refusal as refusal:
            raise refusal.at(f"{self.source}: {self.kind} '{self.name}'") from None


class Content(Protocol):
    """The entries of one rule system."""

    def find(self, kind: str, name: str) -> Entry | None: ...

    def entries(self, kind: str) -> Sequence[Entry]:
        """Every entry of a kind, the GM's own before the built-in ones."""
        ...

    def unreadable(self) -> Sequence[str]:
        """A message for each file that failed to load, where a missing entry may be hiding."""
        ...


def missing(content: Content, kind: str, name: str) -> Refusal:
    refusal = unknown(kind, name, (slug(entry.name) for entry in content.entries(kind)))
    files = "".join(f" (it may be in a file that did not load: {fault})" for fault in content.unreadable()[:1])
    return Unknown(f"{refusal}{files}")


class ContentFoundBy:
    """Content whose entries are found by another function, such as one that notes what was asked for."""

    def __init__(self, content: Content, find: Callable[[str, str], Entry | None]) -> None:
        self._content, self._find = content, find

    def find(self, kind: str, name: str) -> Entry | None:
        return self._find(kind, name)

    def entries(self, kind: str) -> Sequence[Entry]:
        return self._content.entries(kind)

    def unreadable(self) -> Sequence[str]:
        return self._content.unreadable()


class Lookup(Protocol):
    """How one entry reaches those that it names. A `Run` is one; outside a combat, use `ContentLookup`."""

    @property
    def content(self) -> Content: ...

    def find(self, kind: str, name: str) -> Entry | None: ...

    def entry(self, kind: str, name: str) -> Entry: ...


class ContentLookup:
    def __init__(self, content: Content) -> None:
        self.content = content

    def find(self, kind: str, name: str) -> Entry | None:
        return self.content.find(kind, name)

    def entry(self, kind: str, name: str) -> Entry:
        entry = self.find(kind, name)
        if entry is None:
            raise missing(self.content, kind, name)
        return entry


def plain_keys(table: Table) -> dict[str, Any]:
    """A table as the GM typed it, with its keys turned into the slugs that the readers know."""
    return {slug(key): value for key, value in table.items()}
