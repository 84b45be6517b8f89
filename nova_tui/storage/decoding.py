"""Bytes to text, for files as editors and Windows really save them."""

import codecs
import os
import re
from pathlib import Path
from typing import BinaryIO

from nova_tui.core.errors import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_PIECE_BYTES = 65_536
_UNDECODED = re.compile("[\udc80-\udcff]")


def detect_encoding(data: bytes) -> tuple[str, int]:
    """The encoding, and the length of its byte order mark."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding, len(mark)
    if len(data) > 1 and data[:2].count(0) == 1:
        return ("utf-16-le" if data[0] else "utf-16-be"), 0
    return "utf-8", 0


def decode(data: bytes, source: object, first_line: int = 1) -> str:
    """Text with plain newlines. A legacy code page is refused, since which one it is would be a guess."""
    text = decode_around_faults(data, source, first_line)
    refuse_undecoded(text, source, first_line)
    return text


def decode_around_faults(data: bytes, source: object, first_line: int = 1) -> str:
    """Bytes that are not UTF-8 stay as lone surrogates, so that the lines round them can still be read."""
    encoding, mark = detect_encoding(data)
    try:
        text = data[mark:].decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError as error:
        line = data[mark : mark + error.start].decode(encoding, "replace").count("\n") + first_line
        raise _not_text(source, line, error.object[error.start], encoding) from None
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def refuse_undecoded(text: str, source: object, first_line: int = 1) -> None:
    if fault := _UNDECODED.search(text):
        raise _not_text(source, text.count("\n", 0, fault.start()) + first_line, ord(fault[0]) & 0xFF, "utf-8")


def _not_text(source: object, line: int, byte: int, encoding: str) -> Refusal:
    return Refusal(
        f"{source}, line {line}: byte 0x{byte:02X} is not {encoding.upper()} text;"
        " save the file again with the encoding UTF-8"
    )


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > limit else read_up_to(file, limit + 1, size)
    except (OSError, ValueError) as error:
        raise Refusal(f"{path}: {cause(error)}") from None
    if max(size, len(data)) > limit:
        raise Refusal(f"{path}: the file is over the limit of {limit // 1_000_000} MB")
    return data


def read_up_to(file: BinaryIO, most: int, expected: int = 0) -> bytes:
    """On Windows a read takes as long as its buffer is big, so it asks for little more than is expected."""
    pieces = []
    while most > 0 and (piece := file.read(min(most, max(expected, _PIECE_BYTES)))):
        pieces.append(piece)
        most, expected = most - len(piece), 0
    return b"".join(pieces)


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
