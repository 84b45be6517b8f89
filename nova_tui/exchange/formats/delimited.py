"""CSV and its kin: commas, semicolons, tabs or bars between the cells."""

import csv
import io
import re
from collections import Counter
from typing import Literal

from nova_tui.core.errors import Refusal
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, filled_rows
from nova_tui.exchange.headers import Headers

DELIMITERS = "\t,;|"
#: How far down the header is looked for.
_FIRST_LINES, _FIRST_CHARACTERS = 200, 100_000
_DECLARED = re.compile(r'^"?sep=(.)"?\n')


def find_delimiter(text: str, headers: Headers) -> str:
    """The delimiter that makes the best header of some line, or "". `csv.Sniffer` is often wrong on short files."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = [line[:10_000] for line in text.split("\n", _FIRST_LINES)[:_FIRST_LINES]]

    def best_header(delimiter: str) -> int:
        rows = (line.split(delimiter)[: limits.COLUMNS] for line in lines if delimiter in line)
        return max((headers.score([cell.strip(' "') for cell in row]) for row in rows), default=0)

    best = max(DELIMITERS, key=best_header)
    return best if best_header(best) else ""


def commonest_delimiter(text: str) -> str:
    """The delimiter that gives most rows the same number of cells, or "". It is for a table with an unknown header."""

    def evenness(delimiter: str) -> tuple[int, int]:
        reader = csv.reader(io.StringIO(text[:_FIRST_CHARACTERS]), delimiter=delimiter)
        widths = [len(row) for row in reader if row]
        parted = Counter(width for width in widths if width > 1)
        return max((rows, width) for width, rows in parted.items()) if 2 * parted.total() > len(widths) else (0, 0)

    best = max(DELIMITERS, key=evenness)
    return best if any(evenness(best)) else ""


def read_delimited(text: str, delimiter: str, quoted: bool = True) -> Grid:
    # A marker line is added. If it does not come back as a row of its own, a quotation mark was left open.
    end = "\0end"
    lines = io.StringIO(f"{_DECLARED.sub('', text)}\n{end}")
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", quoting=quoting)
    rows: list[tuple[int, list[str]]] = []
    number = cells = 0
    try:
        for number, row in enumerate(reader, 1):
            if any(row):
                rows.append((number, row))
                cells += len(row)
                limits.check_size(len(rows) - 1, len(row) if any(row[limits.COLUMNS :]) else 0, cells)
        fault = "" if rows.pop()[1] == [end] else f"row {number}: a quotation mark is not closed"
    except csv.Error:
        fault = f"row {number + 1}: a cell is far too long; a quotation mark may not be closed"
    if fault and quoted and delimiter == "\t":
        # Text copied from a web page is never quoted, so a quotation mark in it is only that.
        return read_delimited(text, delimiter, quoted=False)
    if fault:
        raise Refusal(fault)
    return Grid(filled_rows(rows))
