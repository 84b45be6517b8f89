"""Reads a save's lines. It never writes."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from nova_tui.core import limits
from nova_tui.core.errors import Damaged, Refusal, SaveError
from nova_tui.core.text import clean
from nova_tui.storage.decoding import detect_encoding, read_bytes
from nova_tui.storage.folders import SUFFIX
from nova_tui.storage.saves.records import FORMAT, VERSION


class SaveFile:
    """A save as it was when read. A last line that was cut short in writing is left out: it was never shown."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path = path
        try:
            refuse_special(path)
            data = read_bytes(path, limits.SAVE_BYTES) if data is None else data
        except Refusal as refusal:
            raise SaveError(str(refusal)) from None
        (*self.lines, tail), self.encoding, whole = split_lines(data)
        self.torn = _is_torn(tail, first=not any(map(str.strip, self.lines)))
        self.needs_newline = bool(tail) and not self.torn
        #: The length in bytes of all but a torn line.
        self.length = whole if self.torn else len(data)
        if self.needs_newline:
            self.lines.append(tail)
        self._header = next((number for number, line in enumerate(self.lines, 1) if line.strip()), 0)
        #: The id of the save's system; None if not even the header was written.
        self.system = self._read_header() if self._header else None

    def records(self, after: int = 1) -> Iterator[tuple[int, str]]:
        """The text of each record past a given line, with its line number."""
        after = max(after, self._header)
        for number, line in enumerate(self.lines[after:], after + 1):
            if line and not line.isspace():
                yield number, line

    def damage(self, line: int, cause: str) -> Damaged:
        path = f'"{self.path}"' if " " in str(self.path) else self.path
        return Damaged(
            f"{self.path}, line {line}: the save is damaged: {clean(cause)[:200]}. It has not been changed;"
            f" `nova-tui recover {path}` copies the good part into a new save",
            line,
        )

    def _read_header(self) -> str:
        line = self.lines[self._header - 1]
        header = json.loads(line) if _is_json(line) else None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            if any(FORMAT in line or line.startswith('{"n":') for line in self.lines[:5]):
                raise self.damage(self._header, "its header is missing or cannot be read")
            raise SaveError(f"{self.path}, line {self._header}: this is not a nova-tui save")
        version, system = header.get("version"), header.get("system")
        if type(version) is int and version > VERSION:
            raise SaveError(
                f"{self.path} was saved by a newer nova-tui (format {version}; this one reads up to {VERSION})."
                " It has not been changed; upgrade nova-tui to open it"
            )
        if type(version) is not int or type(system) is not str or version < 1 or not clean(system):
            raise self.damage(self._header, "its header needs a version and a system")
        return clean(system)


def split_lines(data: bytes) -> tuple[list[str], str, int]:
    """Returns the lines, the encoding, and the number of bytes up to the last line end.

    The last line is whatever follows that line end, and is usually empty.
    """
    encoding, mark = detect_encoding(data)
    # Bad bytes survive as lone surrogates, to be reported with their line.
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    text = data[mark:].decode(encoding, errors)
    # `splitlines` would also split at U+2028.
    lines = re.split("\r{0,2}\n|\r", text) if "\r" in text else text.split("\n")
    whole = mark + len(text.removesuffix(lines[-1]).encode(encoding, errors)) if lines[-1] else len(data)
    return lines, encoding, whole


def is_save(path: Path) -> bool:
    """Whether a file is a save, even a damaged or a newer one."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            first = "".join(split_lines(file.read(400))[0]).lstrip()
    except (OSError, ValueError):
        first = ""
    return path.suffix.lower() == SUFFIX or (first.startswith("{") and FORMAT in first) or first.startswith('{"n":')


def refuse_special(path: Path) -> None:
    """Refuses a folder, a pipe or a device. Opening a pipe or a device could wait for ever."""
    if os.path.exists(path) and not os.path.isfile(path):
        raise SaveError(f"{path} is a {'folder' if os.path.isdir(path) else 'pipe or a device'}, not a save")


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _is_torn(tail: str, first: bool) -> bool:
    """Whether the last line was cut short in writing.

    A torn first line must be part of a header. Any other file is not a save, and must not be cut.
    """
    if not tail.strip() or _is_json(tail):
        return False
    start = f'{{"format":"{FORMAT}"'
    return not first or start.startswith(tail) or (tail.startswith(start) and "}" not in tail)
