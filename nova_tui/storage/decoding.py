"""Bytes to text, for files as editors and Windows really save them."""

import json
import os
import re
from pathlib import Path
from typing import BinaryIO

from nova_tui.core.errors import Refusal
from nova_tui.core.text import unknown

#: The encodings that spreadsheets use. Offered every encoding, the detector often picks a rare one for a short file.
CODE_PAGES = {
    "cp1252": "Western",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp866": "Cyrillic, DOS",
    "koi8-r": "Cyrillic, Unix",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp1258": "Vietnamese",
    "cp874": "Thai",
    "cp932": "Japanese",
    "euc-jp": "Japanese, Unix",
    "cp949": "Korean",
    "gb18030": "Chinese",
    "big5": "Chinese, Taiwan",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_PIECE_BYTES = 65_536
_UNDECODED = re.compile("[\udc80-\udcff]")


def detect_encoding(data: bytes) -> tuple[str, int]:
    """The data's form of Unicode with its byte order, and the length of its byte order mark."""
    encoding = json.detect_encoding(data)
    if not (mark := len("".encode(encoding))):
        return encoding, 0
    # A file is written back in its own byte order.
    return "utf-8" if encoding == "utf-8-sig" else f"{encoding}-{'le' if data[0] == 0xFF else 'be'}", mark


def likely_encoding(data: bytes) -> str:
    """The encoding of a file from another program, which may be a code page. Empty if the file is not text."""
    import chardet

    among = (*_UNICODE, *CODE_PAGES)
    return chardet.detect(data, max_bytes=len(data) or 1, include_encodings=among, compat_names=False)["encoding"] or ""


def decode_as(data: bytes, encoding: str, source: object) -> str:
    """Text with plain newlines, in an encoding that the GM may have named."""
    try:
        return _with_plain_newlines(data.decode(encoding).removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        byte = error.object[error.start]
        raise Refusal(f"{source}, line {line}: byte 0x{byte:02X} is not {encoding}; choose another encoding") from None
    except (LookupError, ValueError):
        raise unknown("encoding", encoding, ("utf-8", "utf-16", *CODE_PAGES)) from None


def decode(data: bytes, source: object, first_line: int = 1) -> str:
    """Text with plain newlines. A legacy code page is refused, since which one it is would be a guess."""
    text = decode_around_faults(data, source, first_line)
    refuse_undecoded(text, source, first_line)
    return text


def decode_around_faults(data: bytes, source: object, first_line: int = 1) -> str:
    """Decodes text. Bytes that are not UTF-8 become lone surrogates, so that the other lines can still be read."""
    encoding, mark = detect_encoding(data)
    try:
        text = data[mark:].decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError as error:
        line = data[mark : mark + error.start].decode(encoding, "replace").count("\n") + first_line
        raise _not_text(source, line, error.object[error.start], encoding) from None
    return _with_plain_newlines(text)


def _with_plain_newlines(text: str) -> str:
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
    """Reads at most `most` bytes, in pieces near the `expected` size, since a big buffer is slow on Windows."""
    pieces = []
    while most > 0 and (piece := file.read(min(most, max(expected, _PIECE_BYTES)))):
        pieces.append(piece)
        most, expected = most - len(piece), 0
    return b"".join(pieces)


def read_text(path: Path, limit: int) -> str:
    return decode(read_bytes(path, limit), path)


def cause(error: Exception) -> str:
    return (getattr(error, "strerror", None) or str(error)).lower()
