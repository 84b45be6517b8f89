"""Reads a save's lines. It never writes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nova_tui.core import limits
from nova_tui.core.errors import Damaged, Refusal, SaveError
from nova_tui.core.text import clean
from nova_tui.storage.decoding import read_bytes, sniff
from nova_tui.storage.records import FORMAT, VERSION


class SaveFile:
    """A save as it was when read. A last line that was cut short in writing is left out: it was never shown."""

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        self.path = path
        try:
            data = read_bytes(path, limits.SAVE_BYTES) if data is None else data
        except Refusal as refusal:
            raise SaveError(str(refusal)) from None
        self.encoding, mark = sniff(data)
        # Bad bytes survive as lone surrogates, to be reported with their line. `splitlines` would also
        # split at U+2028.
        errors = "surrogateescape" if self.encoding == "utf-8" else "replace"
        *self.lines, tail = data[mark:].decode(self.encoding, errors).split("\n")
        self.torn = bool(tail.strip()) and not _is_json(tail) and (bool(self.lines) or _begins_header(tail))
        self.needs_newline = bool(tail) and not self.torn
        #: The length in bytes of all but a torn line.
        self.length = len(data)
        if self.torn:
            self.length = mark + len("".join(line + "\n" for line in self.lines).encode(self.encoding, errors))
        elif tail:
            self.lines.append(tail)
        #: None if not even the header was written.
        self.system = self._read_header()

    def records(self, after: int = 1) -> Iterator[tuple[int, Any]]:
        """The JSON of each line past a given one, with its line number."""
        for number, line in enumerate(self.lines[after:], after + 1):
            if line and not line.isspace():
                try:
                    line.encode()
                    yield number, json.loads(line)
                except (ValueError, RecursionError):
                    raise self.damage(number, "it is not a line of JSON text") from None

    def damage(self, line: int, cause: str) -> Damaged:
        return Damaged(
            f"{self.path}, line {line}: the save is damaged: {clean(cause)}. It has not been changed;"
            f" `nova-tui recover {self.path}` copies the part before that line into a new save",
            line,
        )

    def _read_header(self) -> str | None:
        if not any(line.strip() for line in self.lines):
            return None
        header = json.loads(self.lines[0]) if _is_json(self.lines[0]) else None
        if not isinstance(header, dict) or header.get("format") != FORMAT:
            raise SaveError(f"{self.path}, line 1: this is not a nova-tui save, or its first line is damaged")
        version, system = header.get("version"), header.get("system")
        if type(version) is not int or type(system) is not str or version < 1:
            raise SaveError(f"{self.path}, line 1: the save's header is damaged; it needs a version and a system")
        if version > VERSION:
            raise SaveError(
                f"{self.path} was saved by a newer nova-tui (format {version}; this one reads up to {VERSION})."
                " It has not been changed; upgrade nova-tui to open it"
            )
        return clean(system)


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def _begins_header(text: str) -> bool:
    """Any other one-line file is someone else's, and must not be taken for a torn save and cut."""
    start = f'{{"format":"{FORMAT}"'
    return text.startswith(start) or start.startswith(text)
