"""How one content entry reaches the others that it names."""

from typing import Protocol

from nova_tui.core.content import Content, Entry, missing


class Lookup(Protocol):
    """A `Run` is one, and keeps what it finds in its step. Outside a combat, use `ContentLookup`."""

    def find(self, kind: str, name: str) -> Entry | None: ...

    def entry(self, kind: str, name: str) -> Entry: ...


class ContentLookup:
    def __init__(self, content: Content) -> None:
        self._content = content

    def find(self, kind: str, name: str) -> Entry | None:
        return self._content.find(kind, name)

    def entry(self, kind: str, name: str) -> Entry:
        entry = self.find(kind, name)
        if entry is None:
            raise missing(self._content, kind, name)
        return entry
