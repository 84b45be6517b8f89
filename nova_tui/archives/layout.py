"""What an archive holds, as bytes and back. Nothing in it is trusted until it has been read here."""

import io
import json
import time
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

from attrs import define, field, frozen

from nova_tui.core import limits as content_limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import quoted, slug
from nova_tui.exchange import limits
from nova_tui.exchange.formats.zips import opened, read_parts
from nova_tui.exchange.sources import ARCHIVE_INDEX
from nova_tui.storage.folders import SUFFIX

FORMAT, VERSION = "nova-tui-archive", 1
#: What is taken from a content folder: entries and scripts.
CONTENT_SUFFIXES = (".toml", ".nova")
_EARLIEST, _LATEST = (1980, 1, 2, 0, 0, 0), (2100, 1, 1, 0, 0, 0)


@frozen
class Packed:
    data: bytes
    #: When the file was last changed. Saves are listed in that order.
    changed: float


@define
class Archive:
    #: The content files, by their paths in the content folder.
    content: dict[str, Packed] = field(factory=dict)
    #: The saves, by their names with no suffix.
    saves: dict[str, Packed] = field(factory=dict)
    #: The name among `saves` of each save that a campaign gives as a path.
    moved: dict[str, str] = field(factory=dict)
    #: The names of any other files that someone has added to the archive.
    others: list[str] = field(factory=list)


def saves_named(value: Any) -> Iterator[str]:
    """The saves that a campaign's table names, as it writes them."""
    for key, item in value.items() if isinstance(value, Mapping) else ():
        if slug(key) == "save" and isinstance(item, str | int):
            yield str(item).strip()
        for inner in item if isinstance(item, list) else [item]:
            yield from saves_named(inner)


def zipped(archive: Archive) -> bytes:
    files = {f"content/{name}": packed for name, packed in archive.content.items()}
    files |= {f"saves/{name}{SUFFIX}": packed for name, packed in archive.saves.items()}
    index = json.dumps({"format": FORMAT, "version": VERSION, "moved": archive.moved})
    files[ARCHIVE_INDEX] = Packed(index.encode(), time.time())
    _check_size(len(files), sum(len(packed.data) for packed in files.values()))
    with zipfile.ZipFile(result := io.BytesIO(), "w") as file:
        for name, packed in files.items():
            _checked(name)
            changed = min(max(time.localtime(packed.changed)[:6], _EARLIEST), _LATEST)
            file.writestr(zipfile.ZipInfo(name, changed), packed.data, zipfile.ZIP_DEFLATED)
    return result.getvalue()


def unzipped(data: bytes) -> Archive:
    with opened(data, "the archive is damaged") as file:
        parts = [part for part in file.infolist() if not part.is_dir()]
        _check_size(len(parts), sum(part.file_size for part in parts))
        archive = Archive(moved=_read_index(read_parts(file, [ARCHIVE_INDEX])[ARCHIVE_INDEX]))
        for part in parts:
            _add(archive, file, part)
        return archive


def _add(archive: Archive, file: zipfile.ZipFile, part: zipfile.ZipInfo) -> None:
    path = _checked(part.filename)
    is_content = path.parts[0] == "content" and path.suffix.lower() in CONTENT_SUFFIXES
    is_save = path.parts[:-1] == ("saves",) and path.suffix == SUFFIX
    if any(name.startswith(".") for name in path.parts) or not (is_content or is_save):
        archive.others += [part.filename] if part.filename != ARCHIVE_INDEX else []
        return
    if path.suffix.lower() == ".toml" and part.file_size > content_limits.CONTENT_BYTES:
        raise Refusal(f"{quoted(part.filename)} is over the limit for a content file")
    (data,) = read_parts(file, [part.filename], limits.ZIP_BYTES).values()
    packed = Packed(data, time.mktime((*part.date_time, 0, 0, -1)))
    if is_save:
        archive.saves[path.stem] = packed
    else:
        archive.content[str(path.relative_to("content"))] = packed


def _checked(name: str) -> PurePosixPath:
    """A name in the archive as a safe path. Backslashes and drives, which escape a folder on Windows, are refused."""
    path = PurePosixPath(name)
    has_drive = any(part[1:2] == ":" for part in path.parts)
    if not path.parts or path.is_absolute() or ".." in path.parts or "\\" in name or has_drive:
        raise Refusal(f"the name {quoted(name)} could lead outside your folders")
    return path


def _read_index(data: bytes) -> dict[str, str]:
    index = json.loads(data)
    if index["format"] != FORMAT or index["version"] > VERSION:
        raise Refusal("it was made by a newer nova-tui; upgrade to import it")
    return {str(path): str(name) for path, name in index.get("moved", {}).items()}


def _check_size(files: int, size: int) -> None:
    if files > limits.ARCHIVE_FILES or size > limits.ZIP_BYTES:
        most = f"{limits.ARCHIVE_FILES:,} files and {limits.ZIP_BYTES // 1_000_000} MB"
        raise Refusal(f"it is over an archive's limit of {most}; pack one campaign at a time")
