"""Tells the formats apart by what is in them, since a paste has no file name and a file's may mislead."""

import codecs
import re
from collections.abc import Callable, Sequence

from nova_tui.core.errors import Refusal
from nova_tui.exchange import limits
from nova_tui.exchange.formats.delimited import commonest_delimiter, find_delimiter, read_delimited
from nova_tui.exchange.formats.grid import Grid
from nova_tui.exchange.formats.markdown import is_rule, read_markdown
from nova_tui.exchange.formats.stat_blocks import Labels, read_stat_blocks
from nova_tui.storage.decoding import decode, detect_encoding

#: The encoding is guessed from this much of the text that is not ASCII.
_SAMPLE_BYTES = 20_000
#: A code fence, a terminal's colours and a NUL, which come along when text is copied.
_NOT_CONTENT = re.compile(r"^```\w*$|\x1b\[[0-9;]*m|\x00", re.MULTILINE)
_WESTERN = "cp1252"
#: Those that spreadsheets save in. Among all that there are, a short file often fits an outlandish one best.
_CODE_PAGES = (
    *(f"cp{number}" for number in (*range(1250, 1259), 850, 866, 874, 932, 949)),
    *("mac-roman", "gb18030", "big5", "euc-jp", "koi8-r"),
)


def decoded(data: bytes, source: str) -> tuple[str, str]:
    """The text, and the encoding if it had to be guessed. Excel saves CSV in the code page of its country."""
    try:
        return decode(data, source), ""
    except Refusal:
        if detect_encoding(data)[0] != "utf-8":
            raise
    encoding = _guess_encoding(data)
    return decode(data.decode(encoding, "replace").encode(), source), encoding


def _guess_encoding(data: bytes) -> str:
    import chardet

    if b"\0" in data[:_SAMPLE_BYTES]:
        raise Refusal("it is not text, a spreadsheet or a workbook")
    sample = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    confidences = {
        codecs.lookup(guess["encoding"]).name: guess["confidence"]
        for guess in chardet.detect_all(sample, ignore_threshold=True, include_encodings=_CODE_PAGES)
        if guess["encoding"]
    }
    best = max(confidences, key=lambda name: confidences[name], default=_WESTERN)
    # A few accents fit many code pages about equally well, and the Western one is by far the commonest.
    return _WESTERN if confidences.get(_WESTERN, 0) >= 0.7 * confidences.get(best, 0) else best


def read_text_grid(text: str, score: Callable[[Sequence[str]], int], labels: Labels) -> Grid:
    """`score` says how good a header some cells make; 0 for none."""
    if text.count("\n") > limits.LINES:
        raise Refusal(f"it has more than {limits.LINES:,} lines, which is the limit; import it in parts")
    text = _NOT_CONTENT.sub("", text).replace("\xa0", " ")
    lines = text.split("\n")
    table = read_markdown(lines) if any(map(is_rule, lines)) else None
    if table and any(score(row.cells) for row in table.rows):
        return table
    if delimiter := find_delimiter(text, score):
        return read_delimited(text, delimiter)
    if (blocks := read_stat_blocks(lines, labels)).rows:
        return blocks
    if table:
        return table
    return read_delimited(text, delimiter) if (delimiter := commonest_delimiter(text)) else Grid([])
