"""Writes files so that a crash leaves the old or the new one, and saves entries in the GM's content folder."""

import errno
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from nova_tui.core import limits
from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import quoted, slug
from nova_tui.storage.content.files import DEFAULT_SYSTEM, read_content_file, read_toml
from nova_tui.storage.content.library import Library
from nova_tui.storage.decoding import cause, decode, detect_encoding, read_bytes
from nova_tui.storage.disk import replace_file, sync_file
from nova_tui.storage.file_names import check_path
from nova_tui.storage.folders import BUILT_IN_CONTENT
from nova_tui.storage.toml.mending import mended

_FOLDERS = {"enemy": "enemies", "class": "classes"}
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def write_atomically(path: Path, data: str | bytes) -> None:
    """Text is written as UTF-8. A link is followed, and the file keeps its permissions."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:60]}.{os.getpid()}.tmp")
    try:
        check_path(path)
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            sync_file(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        replace_file(temporary, target)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            temporary.unlink()
        raise Refusal(f"cannot write {path}: {cause(error)}") from None


def is_built_in(entry: Entry) -> bool:
    return Path(entry.source).is_relative_to(BUILT_IN_CONTENT)


def save_entry(library: Library, kind: str, table: Table, replacing: Entry | None = None) -> Entry:
    """Saves a new entry, or changes or renames `replacing`. Returns it as the reloaded library has it."""
    name = Fields(table).name()
    library.reload()
    if library.find(kind, slug(name)) and not (replacing and slug(replacing.name) == slug(name)):
        raise Refusal(f"the {kind} {quoted(name)} exists already; choose another name, or edit that one")
    if replacing is None or is_built_in(replacing) or not _is_on_disk(replacing, library.system):
        _create(library, kind, name, table)
    else:
        _edit(replacing, library.system, lambda current: _merged(replacing.table, table, current))
    library.reload()
    return library.find(kind, slug(name)) or Entry(kind, name, table, "")


def delete_entry(library: Library, entry: Entry) -> None:
    """Deleting an override brings the built-in entry back. The file goes too if nothing is left in it."""
    if is_built_in(entry):
        raise Refusal(f"{quoted(entry.name)} is built in, and cannot be deleted")
    if _is_on_disk(entry, library.system):
        _edit(entry, library.system, lambda current: None)
    library.reload()


def _create(library: Library, kind: str, name: str, table: Table) -> None:
    if library.own is None or library.own.resolve().is_relative_to(BUILT_IN_CONTENT):
        raise Refusal("built-in content is never written; give a folder of your own with --content")
    folder = library.own / _FOLDERS.get(kind, f"{kind}s")
    stem = slug(name)[:50]
    stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    paths = (folder / f"{stem}.toml" for stem in stems if not _WINDOWS_DEVICES.fullmatch(stem))
    path = next(path for path in paths if not os.path.lexists(path))
    system = {} if library.system == DEFAULT_SYSTEM else {"system": library.system}
    _write_document(path, b"", {**system, kind: [table]})


def _is_on_disk(entry: Entry, system: str) -> bool:
    """Refuses if its file has been broken since it was read."""
    path = Path(entry.source)
    if not os.path.exists(path):
        return False
    try:
        read_toml(path)
    except Refusal as refusal:
        raise Refusal(f"{refusal}; the file was left as it is, so mend it and try again") from None
    return _current(entry, system) is not None


def _current(entry: Entry, system: str) -> Table | None:
    """Of two with one name, the library uses the last."""
    wanted = (system, entry.kind, slug(entry.name))
    entries = reversed(read_content_file(Path(entry.source)).entries)
    return next((other.table for owner, other in entries if (owner, other.kind, slug(other.name)) == wanted), None)


def _merged(before: Table, after: Table, current: Table) -> Table:
    """A key that was changed in an editor meanwhile stays so, unless it was changed here too."""
    from nova_tui.storage.toml.editing import same

    old, new, merged = ({slug(key): value for key, value in table.items()} for table in (before, after, current))
    merged |= {key: value for key, value in new.items() if key not in old or not same(old[key], value)}
    return {key: value for key, value in merged.items() if key in new or key not in old or key == "system"}


def _edit(entry: Entry, system: str, change: Callable[[Table], Table | None]) -> None:
    path, current = Path(entry.source), _current(entry, system) or {}
    data, document = read_bytes(path, limits.CONTENT_BYTES), read_toml(path)
    lists = {key: value if isinstance(value, list) else [value] for key, value in document.items()}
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
    from nova_tui.storage.toml.editing import rewritten

    try:
        text = rewritten(mended(decode(old, path)), document)
    except ValueError as error:
        raise Refusal(f"{path} was left as it is: {error}") from None
    data = _encoded_like(old, text)
    limits.within(data, limits.CONTENT_BYTES, str(path), "bytes")
    if text.strip() or path.is_symlink():
        write_atomically(path, data)
        return
    try:
        path.unlink()
    except OSError as error:
        raise Refusal(f"cannot delete {path}: {cause(error)}") from None


def _encoded_like(old: bytes, text: str) -> bytes:
    encoding, mark = detect_encoding(old)
    ending = re.search("\r\n|\n|\r(?!\r)", old[mark:].decode(encoding))
    return old[:mark] + text.replace("\n", ending[0] if ending else "\n").encode(encoding)
