"""Tables in Markdown, among whatever other text."""

import html
import re

from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, filled_rows

_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")
_LINK = re.compile(r"\[\[(?:[^\[\]|]{1,200}\|)?([^\[\]]{1,200})\]\]|\[([^\[\]]{1,200})\]\([^()\s]*[./#][^()\s]*\)")
_EMPHASIS = re.compile(r"(?<![\w\\])(\*{1,3}|_{1,3}|`)(?=\S)(.{1,500}?)(?<=\S)\1(?!\w)")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)


def is_rule(line: str) -> bool:
    """The line of dashes below a table's header."""
    return "|" in line and "-" in line and not line.strip("|-:+= \t")


def read_markdown(lines: list[str]) -> Grid:
    rows: list[tuple[int, list[str]]] = []
    in_table = False
    for number, line in enumerate(lines, 1):
        is_header = number < len(lines) and is_rule(lines[number])
        in_table = (in_table or is_header) and "|" in line
        if in_table and not is_rule(line):
            limits.check_line(number, line)
            cells = _BETWEEN_CELLS.split(line.strip().removeprefix("|"))
            limits.check_size(len(rows) + 1, len(cells) - 1)
            rows.append((number, cells))
    limits.check_size(len(rows), cells=sum(len(cells) for _, cells in rows))
    return Grid(filled_rows([(number, list(map(plain_text, cells))) for number, cells in rows]), unit="line")


def plain_text(marked_up: str) -> str:
    text = _LINK.sub(lambda link: link[1] or link[2], _BREAK.sub("\n", marked_up))
    return html.unescape(_ESCAPED.sub(r"\1", _EMPHASIS.sub(r"\2", text)))
