"""An entry on its way in, and what importing will do with it."""

from collections.abc import Mapping
from typing import Any, Literal

from attrs import define, field

from nova_tui.core.content import Content, ContentFoundBy, Entry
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
    def id(self) -> tuple[str, str]:
        return self.kind, slug(self.name)

    @property
    def entry(self) -> Entry:
        return Entry(self.kind, self.name, self.table, "the import")


def with_incoming(content: Content, added: Mapping[tuple[str, str], Incoming]) -> Content:
    """The content as it would be with some more entries, which `added` has by their `id`."""

    def find(kind: str, name: str) -> Entry | None:
        # The entry is sought by its id, since the library would take a name that ends in .toml for a path to open.
        return incoming.entry if (incoming := added.get((kind, slug(name)))) else content.find(kind, slug(name))

    return ContentFoundBy(content, find)
