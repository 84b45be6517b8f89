"""The ASCII mode. Screens draw in Unicode, and one filter swaps each sign for a character of the same width."""

import unicodedata

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_ASCII_FOR = {
    "#": "■█▉▊▋▌▇▆▅▐",
    ".": "□○░…▁▂",
    "o": "●•",
    "x": "×✗",
    "+": "✓±",
    "*": "★◆☀♦",
    "t": "†",
    "&": "♥",
    "%": "▣▓",
    ">": "▶→»›►▸",
    "<": "◀←«‹◄",
    "^": "▲↑",
    "v": "▼↓",
    "-": "─━╌┄·–—−▔▀▄▃╸╺",
    "=": "═▒",
    "|": "│┃║▏▎▍▕┊╎",
    "'": "‘’",
    '"': "“”„",
}


class _Translation(dict[int, str]):
    def __missing__(self, code: int) -> str:
        """The ASCII form of a character. Letters and digits of any script are kept, so that names stay readable."""
        character = chr(code)
        kept = character.isascii() or unicodedata.category(character)[0] in "LMN"
        self[code] = character if kept else ("+" if 0x2500 <= code < 0x2580 else "*") * cell_len(character)
        return self[code]


_TABLE = _Translation({ord(glyph): plain for plain, glyphs in _ASCII_FOR.items() for glyph in glyphs})


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(_TABLE), style, control) for text, style, control in segments]
