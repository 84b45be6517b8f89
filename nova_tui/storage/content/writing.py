"""Saves and deletes entries in the GM's content folder, changing only what was asked in the file as it is now."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from nova_tui.core import limits
from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import listed, quoted, slug
from nova_tui.storage.content.files import DEFAULT_SYSTEM, read_content_file, read_toml
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.lock import locked
from nova_tui.storage.content.merging import merged
from nova_tui.storage.decoding import cause, decode, detect_encoding, read_bytes
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.folders import BUILT_IN_CONTENT
from nova_tui.storage.toml.editing import rewritten
from nova_tui.storage.toml.mending import mended
from nova_tui.storage.toml.parsing import check_pieces
from nova_tui.storage.writing import write_atomically

#: Given an entry's table as it is now, the table to write; None deletes it.
Change = Callable[[Table], Table | None]

_PART_BYTES = 30_000
_FOLDERS = {"enemy": "enemies", "class": "classes"}


def is_built_in(entry: Entry) -> bool:
    return Path(entry.source).is_relative_to(BUILT_IN_CONTENT)


def latest_first(entry: Entry) -> float:
    """A sort key: the GM's own entries first, the most recently saved at the top."""
    with suppress(OSError):
        return 0 if is_built_in(entry) else -os.path.getmtime(entry.source)
    return 0


def save_entry(library: Library, kind: str, table: Table, replacing: Entry | None = None, force: bool = False) -> Entry:
    """Saves a new entry, or changes or renames `replacing`. Returns the entry as the reloaded library has it.

    Changes made to the file since `replacing` was read are kept. If they clash with this edit it raises Objection, and
    with `force` this edit wins.
    """
    name = Fields(table).name()
    with locked(library.own):
        library.reload()
        renaming = replacing is None or slug(replacing.name) != slug(name)
        if renaming and library.find(kind, slug(name)):
            raise Refusal(f"the {kind} {quoted(name)} exists already; choose another name, or edit that one")
        stored = replacing and _stored(library, replacing, renaming)
        if replacing and stored:
            _edit(library.system, [(stored, lambda current: merged(replacing.table, table, current, force))])
        else:
            _create(library, kind, name, [table])
        library.reload()
        return library.find(kind, slug(name)) or Entry(kind, name, table, "")


def save_entries(library: Library, entries: Sequence[tuple[str, Table]], file_name: str) -> list[Path]:
    """Saves many entries, given as kind and table, and returns the files written.

    An entry with the name of one of the GM's replaces it whole. The others go into new files.
    """
    with locked(library.own):
        library.reload()
        new: dict[str, list[Table]] = {}
        replaced: dict[str, list[tuple[Entry, Change]]] = {}
        for kind, table in entries:
            old = library.find(kind, slug(Fields(table).name()))
            if old is None or is_built_in(old):
                new.setdefault(kind, []).append(table)
            else:
                replaced.setdefault(old.source, []).append((old, partial(_replacement, table)))
        written: list[Path] = []
        try:
            for source, changes in replaced.items():
                _edit(library.system, changes)
                written.append(Path(source))
            for kind, tables in new.items():
                for part in _in_parts(tables):
                    written.append(_create(library, kind, file_name, part))
        except Refusal as refusal:
            before = f"; {listed(map(str, written), 'and')} had been written by then" if written else ""
            raise Refusal(f"{refusal}{before}") from None
        finally:
            library.reload()
        return written


def _replacement(table: Table, current: Table) -> Table:
    return {**table, **{key: value for key, value in current.items() if slug(key) == "system"}}


def _in_parts(tables: list[Table]) -> Iterator[list[Table]]:
    """Splits the tables among files small enough to open in an editor and to change quickly, with room to grow."""
    part: list[Table] = []
    size = 0
    for table in tables:
        part.append(table)
        size += len(str(table).encode())
        if size > _PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part


def delete_entry(library: Library, entry: Entry) -> None:
    """Deletes an entry, and its file if that is left empty. Deleting an override brings the built-in entry back."""
    if is_built_in(entry):
        raise Refusal(f"{quoted(entry.name)} is built in, and cannot be deleted")
    with locked(library.own):
        library.reload()
        if stored := _stored(library, entry):
            _edit(library.system, [(stored, lambda current: None)])
        library.reload()


def _stored(library: Library, entry: Entry, renaming: bool = False) -> Entry | None:
    """Where the GM's own version of an entry is now: it may have been moved, or first written, since it was read."""
    if is_built_in(entry) and renaming:
        return None
    if fault := library.defined_twice(entry.kind, entry.name):
        raise Refusal(fault)
    candidates = (entry, *library.own_definitions(entry.kind, entry.name))
    return next((each for each in candidates if not is_built_in(each) and _is_on_disk(each, library.system)), None)


def _create(library: Library, kind: str, name: str, tables: list[Table]) -> Path:
    if library.own is None or library.own.resolve().is_relative_to(BUILT_IN_CONTENT):
        raise Refusal("built-in content is never written; give a folder of your own with --content")
    folder = library.own / _FOLDERS.get(kind, f"{kind}s")
    paths = (folder / f"{stem}.toml" for stem in numbered_names(slug(name)[:50] or kind))
    path = next(path for path in paths if not os.path.lexists(path))
    system = {} if library.system == DEFAULT_SYSTEM else {"system": library.system}
    _write_document(path, b"", {**system, kind: tables})
    return path


def _is_on_disk(entry: Entry, system: str) -> bool:
    """Whether an entry is still in its file. Raises Refusal if the file has been broken since it was read."""
    path = Path(entry.source)
    if not os.path.exists(path):
        return False
    try:
        read_toml(path)
    except Refusal as refusal:
        raise Refusal(f"{refusal}; the file was left as it is, so mend it and try again") from None
    return (entry.kind, slug(entry.name)) in _tables_in(path, system)


def _tables_in(path: Path, system: str) -> dict[tuple[str, str], Table]:
    """A file's tables by kind and id. Of two with one name the last is kept, as in the library."""
    entries = read_content_file(path).entries
    return {(entry.kind, slug(entry.name)): entry.table for owner, entry in entries if owner == system}


def _edit(system: str, changes: Sequence[tuple[Entry, Change]]) -> None:
    """Changes entries that are all in one file."""
    path = Path(changes[0][0].source)
    data = read_bytes(path, limits.CONTENT_BYTES)
    stored, document = _tables_in(path, system), read_toml(path)
    _refuse_if_changed(path, data)
    lists = {key: value if isinstance(value, list) else [value] for key, value in document.items()}
    for entry, change in changes:
        current = stored.get((entry.kind, slug(entry.name)))
        if current is None:
            raise Refusal(f"{path} no longer holds {quoted(entry.name)}")
        key = [key for key, tables in lists.items() if slug(key) == entry.kind and current in tables][-1]
        tables, changed = lists[key], change(current)
        index = len(tables) - 1 - tables[::-1].index(current)
        tables[index : index + 1] = [] if changed is None else [changed]
        if not tables:
            del document[key]
        elif not isinstance(document[key], list):
            document[key] = changed
    _write_document(path, data, document)


def _write_document(path: Path, old: bytes, document: dict[str, Any]) -> None:
    try:
        text = rewritten(mended(decode(old, path)), document)
    except ValueError as error:
        raise Refusal(f"{path} was left as it is: {error}") from None
    data = _encoded_like(old, text)
    limits.within(data, limits.CONTENT_BYTES, str(path), "bytes")
    check_pieces(text, f"{path} was left as it is: with this change it")
    if old:
        _refuse_if_changed(path, old)
    if text.strip() or path.is_symlink():
        write_atomically(path, data)
        return
    try:
        path.unlink()
    except OSError as error:
        raise Refusal(f"cannot delete {path}: {cause(error)}") from None


def _refuse_if_changed(path: Path, data: bytes) -> None:
    """Refuses if the file no longer holds `data`. An editor or a sync tool does not wait for our lock."""
    if read_bytes(path, limits.CONTENT_BYTES) != data:
        raise Refusal(f"another program has just changed {path}, so it was left as it is; try again")


def _encoded_like(old: bytes, text: str) -> bytes:
    encoding, mark = detect_encoding(old)
    ending = re.search("\r\n|\n|\r(?!\r)", old[mark:].decode(encoding))
    return old[:mark] + text.replace("\n", ending[0] if ending else "\n").encode(encoding)
