"""The content of one rule system: the GM's own files, laid over the built-in ones."""

import os
from collections import deque
from collections.abc import Container, Iterable, Sequence
from functools import cache
from pathlib import Path

from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import listed, quoted, slug, unknown
from nova_tui.storage.content.files import ContentFile, read_content_file
from nova_tui.storage.disk import Stamp, stamp_of
from nova_tui.storage.folders import BUILT_IN_CONTENT

#: Built-in entries in `on-demand/KIND/` are read only when one of that kind is sought, to keep launching quick.
_ON_DEMAND = "on-demand"


def content_paths(folder: Path) -> list[Path]:
    return visible_files(folder, (".toml",))


def visible_files(folder: Path, suffixes: Container[str]) -> list[Path]:
    """Every file with one of these suffixes below a folder. Hidden files, as editors and macOS leave, are skipped."""
    top = Path(os.path.realpath(folder))
    found, seen, waiting = [], set(), deque([folder])
    while waiting:
        current = waiting.popleft()
        real = Path(os.path.realpath(current))
        # A link may lead to a folder that was read already, or to one that holds the whole tree.
        if real in seen or real in top.parents:
            continue
        seen.add(real)
        for entry in _visible_entries(current):
            path = current / entry.name
            if not _is_folder(entry):
                if path.suffix.lower() in suffixes:
                    found.append(path)
            elif entry.is_symlink():
                # Links come last, so that a folder is known by its own name where it has one.
                waiting.append(path)
            else:
                waiting.appendleft(path)
    return sorted(found)


def _visible_entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return sorted((entry for entry in entries if not entry.name.startswith(".")), key=lambda entry: entry.name)
    except (OSError, ValueError):
        return []


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


@cache
def _built_in(system: str) -> tuple[ContentFile, ...]:
    folder = BUILT_IN_CONTENT / system
    paths = (path for path in content_paths(folder) if _ON_DEMAND not in path.parts[len(folder.parts) :])
    return tuple(map(read_content_file, paths))


@cache
def _on_demand(system: str, kind: str) -> dict[tuple[str, str], Entry]:
    files = map(read_content_file, content_paths(BUILT_IN_CONTENT / system / _ON_DEMAND / slug(kind)))
    return {(kind, slug(entry.name)): entry for file in files for _, entry in file.entries}


@cache
def _systems() -> list[str]:
    """The systems' ids, from their folders of built-in content, since storage may not import the systems."""
    return [path.name for path in BUILT_IN_CONTENT.iterdir() if path.is_dir()]


class Library:
    """One system's entries. No file is read until an entry is asked for, so opening a save never waits for content."""

    def __init__(self, system: str, own: Path | None = None) -> None:
        self.system = system
        self.own = own
        self._defined: dict[tuple[str, str], Entry | None] = {}
        #: The GM's files as they were last read.
        self._read: dict[Path, tuple[Stamp, ContentFile]] = {}
        self._by_name: dict[tuple[str, str], Entry] | None = None
        #: The `_index` that this cache was made from, and the GM's own entries by kind and name.
        self._own_by_name: tuple[object, dict[tuple[str, str], list[Entry]]] = (None, {})
        self._may_have_changed = True

    def find(self, kind: str, name: str) -> Entry | None:
        """An entry by name, or the only one of its kind in the file at a path."""
        key = (kind, slug(name))
        if key in self._defined:
            return self._defined[key]
        if name.lower().endswith(".toml"):
            return self._from_file(kind, Path(os.path.expanduser(name)))
        return self._index.get(key) or _on_demand(self.system, kind).get(key)

    def entries(self, kind: str) -> Sequence[Entry]:
        """Every entry of a kind, the GM's own first."""
        later = {key: entry for key, entry in _on_demand(self.system, kind).items() if key not in self._index}
        found = [entry for key, entry in (self._index | later | self._defined).items() if entry and key[0] == kind]
        built_in = {str(file.path) for file in _built_in(self.system)} | {entry.source for entry in later.values()}
        return sorted(found, key=lambda entry: entry.source in built_in)

    def own_definitions(self, kind: str, name: str) -> list[Entry]:
        """Each entry of this name in the GM's folder; the last is the one in use.

        Empty if `define` has replaced them.
        """
        key = (kind, slug(name))
        if key in self._defined:
            return []
        if self._own_by_name[0] is not self._index:
            self._own_by_name = (self._index, {})
            for entry in self.own_entries():
                self._own_by_name[1].setdefault((entry.kind, slug(entry.name)), []).append(entry)
        return list(self._own_by_name[1].get(key, ()))

    def defined_twice(self, kind: str, name: str, briefly: bool = False) -> str:
        """What to tell the GM if their folder has several entries of this name, as it does beside a backup copy."""
        entries = self.own_definitions(kind, name)
        if len(entries) < 2 or self.own is None:
            return ""
        files = dict.fromkeys(os.path.relpath(entry.source, self.own) if briefly else entry.source for entry in entries)
        advice = ", and none is changed until you rename the copy's entry or move it out of the content folder"
        return (
            f"the {kind} {quoted(entries[-1].name)} is defined {'twice' if len(entries) == 2 else 'several times'},"
            f" in {listed(files, 'and')}; the last is read{'' if briefly else advice}"
        )

    def own_entries(self) -> list[Entry]:
        """Every entry that the GM's files hold for this system, even two of one name."""
        own = self._files[len(_built_in(self.system)) :]
        return self._entries_of({os.path.realpath(file.path): file for file in own}.values())

    def unreadable(self) -> Sequence[str]:
        return [fault for file in self._files for fault in self._faults(file)]

    def define(self, entry: Entry) -> None:
        """Lays an entry over all files, for as long as this library lasts."""
        self._defined[entry.kind, slug(entry.name)] = entry

    def with_entry(self, entry: Entry) -> "Library":
        """A copy that has this entry too, without reading the files again."""
        other = Library(self.system, self.own)
        other._by_name, other._read, other._defined = self._index, self._read, dict(self._defined)
        other._may_have_changed = False
        other.define(entry)
        return other

    def forget(self, kind: str, name: str) -> None:
        """Hides an entry of any file, for as long as this library lasts."""
        self._defined[kind, slug(name)] = None

    def reload(self) -> None:
        """Reads every file again when next asked."""
        self._read, self._by_name = {}, None
        self.refresh()

    def refresh(self) -> None:
        """Has the next look-up check for files that were edited, added or removed. Until then this costs nothing."""
        self._may_have_changed = True

    @property
    def _files(self) -> list[ContentFile]:
        self._read_changes()
        return [*_built_in(self.system), *(file for _, file in self._read.values())]

    @property
    def _index(self) -> dict[tuple[str, str], Entry]:
        self._read_changes()
        if self._by_name is None:
            self._by_name = {(entry.kind, slug(entry.name)): entry for entry in self._entries_of(self._files)}
        return self._by_name

    def _read_changes(self) -> None:
        if not self._may_have_changed:
            return
        read = {}
        for path in content_paths(self.own) if self.own else ():
            stamp, known = stamp_of(path), self._read.get(path)
            read[path] = known if known and known[0] == stamp else (stamp, read_content_file(path))
        if read != self._read:
            self._read, self._by_name = read, None
        self._may_have_changed = False

    def _entries_of(self, files: Iterable[ContentFile]) -> list[Entry]:
        return [entry for file in files for system, entry in file.entries if system == self.system]

    def _faults(self, file: ContentFile) -> list[str]:
        """A file's faults, including entries of an unknown system, which no library would otherwise report."""
        known = sorted({self.system, *_systems()})
        strays = dict.fromkeys(system for system, _ in file.entries if system not in known)
        return [*file.faults, *(f"{file.path}: {unknown('system', system, known)}" for system in strays)]

    def _from_file(self, kind: str, path: Path) -> Entry:
        file = read_content_file(path)
        entries = self._entries_of([file])
        found = [entry for entry in entries if entry.kind == kind]
        if not found:
            raise Refusal(next(iter(self._faults(file)), f"{path} holds no [[{kind}]]"))
        if len(found) > 1:
            names = listed((entry.name for entry in found), "and")
            raise Refusal(f"{path} holds {names}; put it in the content folder and name one")
        # An encounter's file may bring its own enemies.
        for entry in entries:
            self.define(entry)
        return found[0]
