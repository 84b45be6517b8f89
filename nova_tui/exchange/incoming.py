"""An entry on its way in, and what importing will do with it."""

from collections.abc import Sequence
from typing import Any, Literal

from attrs import define, field

from nova_tui.core.content import Content, Entry
from nova_tui.core.text import slug

#: A `taken` entry has the name of a different one, and waits until the GM allows it to replace that.
Outcome = Literal["added", "replaced", "unchanged", "taken", "refused"]


@define
class Incoming:
    kind: str
    name: str
    table: dict[str, Any]
    #: Where the entry stands in the file.
    place: str
    #: Remarks on whatever was not taken just as it stood.
    remarks: list[str] = field(factory=list)
    #: Why the entry is refused, with its place.
    fault: str = ""
    outcome: Outcome = "added"

    @property
    def entry(self) -> Entry:
        return Entry(self.kind, self.name, self.table, "the import")


class WithIncoming:
    """The content as it would be with some more entries in it."""

    def __init__(self, content: Content) -> None:
        self._content = content
        self._added: dict[tuple[str, str], Entry] = {}

    def add(self, entry: Entry) -> None:
        self._added[entry.kind, slug(entry.name)] = entry

    def remove(self, kind: str, name: str) -> None:
        self._added.pop((kind, slug(name)), None)

    def find(self, kind: str, name: str) -> Entry | None:
        # The entry is sought by its id, since the library would take a name that ends in .toml for a path to open.
        return self._added.get((kind, slug(name))) or self._content.find(kind, slug(name))

    def entries(self, kind: str) -> Sequence[Entry]:
        """The entries already there. They only feed suggestions, and searching thousands of incoming names is slow."""
        return self._content.entries(kind)

    def unreadable(self) -> Sequence[str]:
        return ()
