"""Markdown and HTML, as plain lines that know where they stand, and as tables. Plain text passes for Markdown."""

import html
import re
from contextlib import suppress
from html.parser import HTMLParser
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import GridRow

#: Indented text is no code here, and `[Eel]: big` is no link.
_MARKDOWN = MarkdownIt("commonmark").enable("table").disable(["code", "reference"]).use(front_matter_plugin)
#: Obsidian's links, and the word that begins one of its callouts.
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|(?<=> )\[![\w-]+\][-+]? ?")
#: The dashes below a table's header.
TABLE_RULE = re.compile(r"(?m)^(?=.*\|)(?=.*-)([ \t]*+)[-|:+= \t]*$")
#: Bullets that Markdown does not know, as in text copied from a PDF.
_BULLET = re.compile(r"(?:[-*+·–—]|\d{1,3}[.)]|\[[ xX]\])\s+|[•‣◦◈◆◇▪■●○►▶➤»]\s*")
_DECORATION = "=-_*~#─━═> \t"
#: What a page does not show, and a wiki's footnote marks and links beside a heading.
_UNSEEN = re.compile(r"<(script|style|title|sup)\b|<(span|a)\b.*(display: ?none|editsection|headerlink)", re.IGNORECASE)
#: Any other word in angle brackets is text.
_INLINE_TAGS = re.compile("[abipqsu]|em|strong|span|small|big|su[bp]|img|code|font|mark|abbr|del|ins|cite|meta|input")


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


def read_markup(text: str, first_line: int = 1) -> list[Part]:
    source: list[tuple[int, str]] = []
    for number, line in enumerate(_WIKI_LINK.sub(r"\1", text).split("\n"), first_line):
        limits.check(len(line), limits.LINE_LENGTH, f"characters in line {number}")
        if source and "|" in source[-1][1] and (rule := TABLE_RULE.match(line)):
            # Markdown sees no table if its rule has the wrong number of cells, or if it follows a list item directly.
            header = source.pop()[1]
            header += "" if header.lstrip().startswith("|") else " |"
            source += [(number - 1, ""), (number - 1, header)]
            line = rule[1] + "|---" * len(re.split(r"(?<!\\)\|", header.strip().removeprefix("|").removesuffix("|")))
        source.append((number, line))
    reader, tokens = _Reader(source), list[Token]()
    _MARKDOWN.block.parse("\n".join(line for _, line in source), _MARKDOWN, {}, tokens)
    for token in tokens:
        # Python's parser asserts on some malformed declarations.
        with suppress(AssertionError):
            reader.read(token)
        reader.reset()
    return reader.parts


class _Reader(HTMLParser):
    """Reads HTML. Markdown's tokens are taken as the tags that they stand for, so both give the same parts."""

    def __init__(self, source: list[tuple[int, str]]) -> None:
        super().__init__()
        self.parts: list[Part] = []
        self._source, self._text, self._table = source, "", list[GridRow]()
        self._index = self._last_number = self._heading = self._depth = self._cells = 0
        self._bullet = self._after_bold = self._in_cell = False
        #: The open tags whose text is not read, and the table's cells that a cell above or to the left spans.
        self._unseen, self._spanned = list[str](), dict[tuple[int, int], bool]()

    def read(self, token: Token) -> None:
        self._index = token.map[0] if token.map else self._index
        number, line = self._source[self._index]
        if token.type in ("inline", "html_block"):
            # A rule of dashes below a stat block makes no heading of the block.
            self._heading *= "\n" not in token.content
            for index, text in enumerate(token.content.removesuffix("\n").split("\n"), self._index):
                self._index = index
                self.feed(f"{_as_html(text) if token.type == 'inline' or '**' in text else text}\n")
                self._end_line()
        elif token.type == "front_matter" or token.info.strip().lower() in ("yaml", "yml", "json", "statblock"):
            self.parts.append(DataBlock(number + 1, token.content))
        elif token.type == "fence":
            self.parts += read_markup(re.sub("(?m)^[ >]*(```|~~~).*", "", token.content), number + 1)
        elif token.nesting < 0:
            self.handle_endtag(token.tag)
        # Markdown takes a remark just below a table for one more row.
        elif token.tag not in ("tr", "td") or "|" in line:
            self.handle_starttag(token.tag, [])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        written = self.get_starttag_text() or ""
        if _UNSEEN.match(written) or tag in self._unseen:
            self._unseen.append(tag)
        if tag not in (*block_names, "br", "pre"):
            self.handle_data("" if _INLINE_TAGS.fullmatch(tag) or attrs else written)
            return
        self._end_line()
        if re.fullmatch("h[1-6]", tag):
            self._heading = int(tag[1])
        elif tag == "li":
            self._bullet, self._depth = True, self._depth + 1
        elif tag == "table":
            self._table, self._spanned, self._in_cell = [], {}, False
            self.parts.append(self._table)
        elif tag == "tr":
            self._table.append(GridRow(self._source[self._index][0], []))
            self._in_cell = False
        elif tag in ("td", "th") and self._table:
            self._begin_cell(dict(attrs))

    def _begin_cell(self, attributes: dict[str, str | None]) -> None:
        row, column = len(self._table), self._fill_spanned()
        spans = (attributes.get(name) or "" for name in ("rowspan", "colspan"))
        height, width = (int(span) if re.fullmatch("[1-9][0-9]{0,2}", span) else 1 for span in spans)
        self._table[-1].cells.append("")
        self._in_cell, self._cells = True, self._cells + height * width
        limits.check_size(row, column + 1, self._cells)
        self._spanned |= {(row + down, column + n): not n for down in range(height) for n in range(width) if down or n}

    def _fill_spanned(self) -> int:
        """A cell that spans several rows counts in each of them. Returns the next free column."""
        cells = self._table[-1].cells
        while (repeats := self._spanned.get((len(self._table), len(cells)))) is not None:
            cells.append(self._table[-2].cell(len(cells)) if repeats else "")
        return len(cells)

    def handle_endtag(self, tag: str) -> None:
        self._after_bold = tag in ("strong", "b")
        if tag in self._unseen:
            self._unseen.pop()
        if tag in block_names:
            self._unseen.clear()
            self._end_line()
            self._heading, self._in_cell = 0, self._in_cell and tag not in ("table", "tr", "td", "th")
        if tag == "tr" and self._table:
            self._fill_spanned()
        if tag == "li":
            self._bullet, self._depth = False, max(0, self._depth - 1)

    def handle_data(self, data: str) -> None:
        if data and not self._unseen:
            # A label or a name in bold needs no colon after it, so it is set off by a tab.
            set_off = self._after_bold and self._text[-1:] not in ":.,-–—" and re.match(r" +\w", data)
            self._text, self._after_bold = self._text + (f"\t{data.lstrip()}" if set_off else data), False

    def _end_line(self) -> None:
        text, self._text = re.sub("[\n\xa0]", " ", self._text).strip(), ""
        if self._in_cell:
            self._table[-1].cells[-1] = f"{self._table[-1].cells[-1]}\n{text}".strip().replace("\t", " ")
        elif text.strip(_DECORATION):
            number, source = self._source[self._index]
            heading = self._heading or len(text) - len(text.lstrip("#"))
            bullet = _BULLET.match(text := text.strip("#=*_ ") if heading else text)
            # Markdown keeps a line that is not indented in the item above it.
            depth = self._depth if self._bullet or source.lstrip(">")[:1].isspace() else 0
            above = re.sub("<[^<>]*>", "", self._source[self._index - 1][1]) if self._index else ""
            opens = bool(heading) or not (above.strip(_DECORATION) or self._last_number == number)
            self._last_number = number
            is_item, quoted = not heading and (self._bullet or bool(bullet)), source.lstrip().startswith(">")
            text, self._bullet = text[bullet.end() if bullet else 0 :].strip("#=*_ "), False
            self.parts.append(TextLine(number, text, heading, is_item, max(depth, bool(bullet)), quoted, opens))


def _as_html(line: str) -> str:
    # An asterisk between two digits multiplies, and a backslash at the end only breaks the line.
    line = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", line.removesuffix("\\"))
    # The parser is slow on a line with hundreds of markup signs, which no real line has.
    return _MARKDOWN.renderInline(line) if 0 < len(re.findall(r"[*_`\[<&\\]", line)) < 400 else html.escape(line)
