"""Markdown and HTML, as plain lines that know where they stand, and as tables. Plain text passes for Markdown."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from html.parser import HTMLParser
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import GridRow

#: Obsidian's links, and the word that begins one of its callouts.
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|(?<=> )\[![\w-]+\][-+]? ?")
_MARKUP = re.compile(r"[*_`\[<&\\]")
#: Bullets that Markdown does not know, as in text copied from a PDF.
_BULLET = re.compile(r"(?:[-*+·–—]|\d{1,3}[.)])\s+|[•‣◦◈◆◇▪■●○►▶➤»]\s*")
_DECORATION = "=-_*~#─━═> \t"
_UNSEEN = ("script", "style", "title")
#: Any other word in angle brackets is text.
_INLINE_TAGS = re.compile("[abipqsu]|em|strong|span|small|big|su[bp]|img|code|font|mark|abbr|del|ins|cite|meta|input")
_DATA_FENCES = ("yaml", "yml", "json", "statblock")


class TextLine(NamedTuple):
    number: int
    text: str
    #: The heading's level from 1 to 6, or 0 if the line is no heading.
    heading: int = 0
    bullet: bool = False
    #: How many list items the line is inside.
    depth: int = 0
    quoted: bool = False
    #: Whether the line is a heading, or the first after an empty one.
    opens: bool = False


class DataBlock(NamedTuple):
    """Front matter, or a fenced block of YAML or JSON."""

    number: int
    text: str


Part = TextLine | DataBlock | list[GridRow]


@cache
def _markdown() -> MarkdownIt:
    # Indented text is no code here, and `[Eel]: big` is no link.
    return MarkdownIt("commonmark").enable("table").disable(["code", "reference"]).use(front_matter_plugin)


def is_rule(line: str) -> bool:
    """Whether a line is the dashes below a table's header."""
    return "|" in line and "-" in line and not line.strip("|-:+= \t")


def read_markup(text: str, is_label: Callable[[str], object], first_line: int = 1) -> list[Part]:
    lines: list[str] = []
    numbers: list[int] = []
    for number, line in enumerate(_WIKI_LINK.sub(r"\1", text).split("\n"), first_line):
        limits.check_line(number, line)
        if lines and "|" in lines[-1] and is_rule(line):
            # Markdown sees no table if its rule has the wrong number of cells, or if it follows a list item directly.
            width = len(re.split(r"(?<!\\)\|", lines[-1].strip().removeprefix("|").removesuffix("|")))
            line = line[: -len(line.lstrip())] + "|---" * width + "|"
            lines.insert(-1, "")
            numbers.append(numbers[-1])
        lines.append(line)
        numbers.append(number)
    reader, tokens = _Reader(lines, numbers, is_label), list[Token]()
    _markdown().block.parse("\n".join(lines), _markdown(), {}, tokens)
    for token in tokens:
        reader.read(token)
    return reader.parts


class _Reader(HTMLParser):
    """Reads HTML.

    Markdown's tokens are taken as the tags that they stand for, so both languages give the same parts.
    """

    def __init__(self, source: list[str], numbers: list[int], is_label: Callable[[str], object]) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._source, self._numbers, self._is_label = source, numbers, is_label
        self._index = self._heading = self._depth = self._cells = 0
        self._text = ""
        self._bullet = self._unseen = self._after_bold = self._in_cell = False
        self._table: list[GridRow] | None = None

    @property
    def _number(self) -> int:
        return self._numbers[min(self._index, len(self._numbers) - 1)]

    def read(self, token: Token) -> None:
        self._index = token.map[0] if token.map else self._index
        if token.type == "inline":
            # A rule of dashes below a stat block makes no heading of the block.
            self._heading *= "\n" not in token.content
            self._add_marked_up(token.content, with_tags=True)
        elif token.type == "html_block":
            self._add_html(token.content)
            self._end_line()
        elif token.type == "front_matter" or (token.type == "fence" and token.info.strip().lower() in _DATA_FENCES):
            self.parts.append(DataBlock(self._number + 1, token.content))
        elif token.type == "fence":
            inside = re.sub("(?m)^[ >]*(```|~~~).*", "", token.content)
            self.parts += read_markup(inside, self._is_label, self._number + 1)
        elif token.nesting < 0:
            self.handle_endtag(token.tag)
        # Markdown takes a remark just below a table for one more row.
        elif token.tag not in ("tr", "td") or "|" in self._source[self._index]:
            self.handle_starttag(token.tag, [])

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen = tag in _UNSEEN
        if tag not in (*block_names, *_UNSEEN, "br", "pre"):
            self._add("" if _INLINE_TAGS.fullmatch(tag) or attrs else self.get_starttag_text() or "")
            return
        self._end_line()
        if re.fullmatch("h[1-6]", tag):
            self._heading = int(tag[1])
        elif tag == "li":
            self._bullet, self._depth = True, self._depth + 1
        elif tag == "table":
            self.parts.append(table := list[GridRow]())
            self._table, self._in_cell = table, False
        elif tag == "tr" and self._table is not None:
            self._table.append(GridRow(self._number, []))
            self._in_cell = False
        elif tag in ("td", "th") and self._table:
            self._table[-1].cells.append("")
            self._in_cell, self._cells = True, self._cells + 1
            limits.check_size(len(self._table), len(self._table[-1].cells), self._cells)

    def handle_endtag(self, tag: str) -> None:
        self._unseen = False
        self._after_bold = tag in ("strong", "b")
        if tag in block_names:
            self._end_line()
            self._heading = 0
        if tag == "li":
            self._bullet, self._depth = False, max(0, self._depth - 1)
        elif tag in ("table", "td", "th"):
            self._table, self._in_cell = None if tag == "table" else self._table, False

    def handle_data(self, data: str) -> None:
        self._add_marked_up(data, with_tags=False)

    def _add_html(self, html: str) -> None:
        # The parser asserts on some malformed declarations.
        with suppress(AssertionError):
            self.feed(html)
        self.reset()

    def _add_marked_up(self, text: str, with_tags: bool) -> None:
        for count, line in enumerate(text.split("\n")):
            if count:
                self._end_line()
                self._index += 1
            # The parser is slow on a line with hundreds of markup signs, which no real line has.
            if not 0 < len(_MARKUP.findall(line)) < 400:
                self._add(line)
                continue
            for token in _markdown().parseInline(line)[0].children or ():
                if token.type == "html_inline" and with_tags:
                    self._add_html(token.content)
                elif token.type == "strong_close":
                    self.handle_endtag(token.tag)
                elif token.type != "image":
                    self._add(token.content)

    def _add(self, text: str) -> None:
        if text and not self._unseen:
            # A label in bold needs no colon, and nor does a name in bold before a label.
            word = self._after_bold and self._text[-1:] not in ":.,-–—" and re.match(r" +(?:\d+ ?)?(\w+)", text)
            self._text += f":{text}" if word and (self._is_label(self._text) or self._is_label(word[1])) else text
            self._after_bold = False

    def _end_line(self) -> None:
        text, self._text = self._text.replace("\xa0", " ").strip(), ""
        if not text.strip(_DECORATION) and not self._in_cell:
            return
        index = min(self._index, len(self._source) - 1)
        if self._table and self._in_cell:
            self._table[-1].cells[-1] = f"{self._table[-1].cells[-1]}\n{text}".strip()
            return
        heading = self._heading or len(text) - len(text.lstrip("#"))
        bullet = _BULLET.match(text := text.strip("#=*_ ") if heading else text)
        line = TextLine(
            self._number,
            text[bullet.end() if bullet else 0 :].strip("#=*_ "),
            heading,
            not heading and (self._bullet or bool(bullet)),
            # Markdown keeps a line that is not indented in the item above it.
            max(self._depth * (self._bullet or self._source[index].lstrip(">")[:1].isspace()), bool(bullet)),
            self._source[index].lstrip().startswith(">"),
            bool(heading) or not index or not self._source[index - 1].strip(_DECORATION),
        )
        self.parts.append(line)
        self._bullet = False
