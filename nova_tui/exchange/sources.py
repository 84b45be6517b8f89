"""What is to be imported, read as far as it can be before the GM has chosen anything."""

import re
from functools import cached_property
from itertools import islice
from pathlib import Path

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.limits import CONTENT_BYTES
from nova_tui.core.text import quoted
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid
from nova_tui.exchange.formats.reading import COLOURS, read_text
from nova_tui.exchange.formats.workbooks import read_workbook
from nova_tui.exchange.headers import Headers
from nova_tui.storage.content.files import ContentFile, read_content_file
from nova_tui.storage.decoding import decode_as, likely_encoding, read_bytes

PACK_HEADING = "# A nova-tui pack. To add it to your content: nova-tui import FILE\n"
PACK_REMARK = "# Note: "
#: The file by which an archive is told from a workbook.
ARCHIVE_INDEX = "nova-tui-archive.json"
#: The first bytes of a zip file.
ZIP = b"PK\x03\x04"
_TOML_HEADING = re.compile(r"^[ \t]{0,20}\[\[[\w. -]{1,60}\]\][ \t]*+(?:#.*)?$", re.MULTILINE)
_TOML_NAME = re.compile(r"""^[ \t]{0,20}name[ \t]*+=[ \t]*+["'“‘]""", re.MULTILINE | re.IGNORECASE)
#: Each format that is not read: its suffixes, how such a file begins, and what to call it.
_NOT_READ = (
    (".pdf", b"%PDF-", "a PDF; copy its text and paste that"),
    (".doc .docx .odt .pages .epub .rtf", b"{\\rtf", "a word processor's document; copy its text and paste that"),
    (".numbers .xlsb .fods", b"\xd0\xcf\x11\xe0", "an old .xls or other workbook, or has a password; save it again"),
    (".xml", b"<?xml", "XML"),
    (".db .sqlite .sqlite3", b"SQLite format", "a database"),
    (".jsonl .ndjson", None, "JSON Lines, as a save is; `play` opens a save"),
    (".json5 .jsonc .ini .tex .sql .js .ts .py .lua .cs .gd .java .c .cpp .h .rs", None, "source code or settings"),
    (".png .jpg .jpeg .gif .webp .svg", b"\x89PNG", "a picture"),
    (".7z .rar .gz .tar", None, "compressed; unpack it first"),
)


@frozen
class Source:
    #: What messages call the source, and what the new file is named after.
    name: str
    stem: str
    data: bytes
    suffix: str = ""
    #: The encoding that the GM has named; "" to detect it.
    encoding: str = ""

    @property
    def is_workbook(self) -> bool:
        return self.data.startswith(ZIP) and not self.is_archive

    @property
    def is_archive(self) -> bool:
        """Whether the source is an archive. A zip file's list of names is not compressed, so the index's name shows."""
        return self.data.startswith(ZIP) and ARCHIVE_INDEX.encode() in self.data

    @property
    def remarks(self) -> list[str]:
        """What the GM should know of the source: a code page that was guessed, or what a pack leaves out."""
        if self.data.startswith(PACK_HEADING.encode()):
            return re.findall(f"(?m)^{PACK_REMARK}(.*)", self.data.decode(errors="replace"))
        if self.encoding or self.data.startswith(ZIP) or self.suffix == ".toml":
            return []
        if self._encoding.startswith(("utf", "ascii")):
            return []
        doubt = f"if {odd_words(self.text)} is wrong, choose the encoding"
        return [f"it is not UTF-8, and is read as {self._encoding}; {doubt}"]

    @cached_property
    def _encoding(self) -> str:
        encoding = self.encoding or likely_encoding(re.sub(COLOURS.encode(), b"", self.data))
        if not encoding:
            raise Refusal(f"{self.name}: it is not text, a spreadsheet or a workbook")
        return encoding

    @cached_property
    def text(self) -> str:
        return decode_as(self.data, self._encoding, self.name)

    @cached_property
    def pack(self) -> ContentFile | None:
        if self.data.startswith(ZIP) or self.suffix in (".json", ".yaml", ".yml"):
            return None
        # A pack that is pasted, piped or renamed would otherwise pass for stat blocks.
        if self.suffix != ".toml" and not (_TOML_HEADING.search(self.text) and _TOML_NAME.search(self.text)):
            return None
        if len(self.data) > CONTENT_BYTES:
            raise Refusal(f"{self.name}: it is over a pack's limit of {CONTENT_BYTES // 1_000_000} MB")
        as_saved = self.suffix == ".toml" and not self.encoding
        return read_content_file(Path(self.name), self.data if as_saved else self.text.encode())

    def grids(self, headers: Headers, worksheet: str) -> list[Grid]:
        if self.is_workbook:
            return read_workbook(self.data, worksheet)
        if worksheet:
            raise Refusal("it is not a workbook, so it has no sheets")
        return read_text(self.text, self.suffix, headers)


def odd_words(text: str) -> str:
    """The first few words that are not plain ASCII, by which to judge an encoding."""
    words = (word[0] for word in re.finditer(r"[^\s,;\"]+", text) if not word[0].isascii())
    return ", ".join(map(quoted, dict.fromkeys(islice(words, 3))))


def from_file(path: Path, encoding: str = "") -> Source:
    limit = limits.ZIP_BYTES if path.suffix.lower() in (".zip", ".xlsx", ".xlsm", ".ods") else limits.BYTES
    return from_bytes(read_bytes(path, limit), str(path), path.stem, path.suffix.lower(), encoding)


def from_bytes(data: bytes, name: str, stem: str, suffix: str = "", encoding: str = "") -> Source:
    source = Source(name, stem, data, suffix, encoding)
    if len(data) > (limit := limits.ZIP_BYTES if data.startswith(ZIP) else limits.BYTES):
        raise Refusal(f"{name}: it is over the limit of {limit // 1_000_000} MB")
    if suffix == ".zip" and not source.is_archive and b"xl/workbook" not in data and b"content.xml" not in data:
        raise Refusal(f"{name}: it is not an archive that `nova-tui pack` made; unpack it, and import its files")
    for suffixes, beginning, what in _NOT_READ:
        if (known := suffix in suffixes.split()) or (beginning and data.startswith(beginning) and "htm" not in suffix):
            raise Refusal(
                f"{name}: {f'{suffix} files are not read: ' if known else ''}it is {what}."
                " These are read: CSV, TSV, xlsx, ods, Markdown, HTML, text, JSON, YAML, packs and archives"
            )
    if encoding and data.startswith(ZIP):
        raise Refusal(f"{name}: a workbook or an archive says its own encoding, so there is none to choose")
    return source


def from_paste(text: str) -> Source:
    return from_bytes(text.encode(errors="replace"), "the pasted text", "pasted", encoding="utf-8")
