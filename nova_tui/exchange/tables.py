"""Finds the tables in a grid, and matches their columns to a content kind's fields."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from nova_tui.core.text import is_number, quoted, slug
from nova_tui.exchange.attacks import ATTACK_WORD
from nova_tui.exchange.cells import after_label, is_total, is_unticked
from nova_tui.exchange.formats.grid import Grid, GridRow, column_letter
from nova_tui.exchange.headers import FIGURE_WORDS, HEALTH, NAME, NAME_WORDS, Headers, header_id
from nova_tui.exchange.names import OTHER_HEADERS, are_names, could_be_name, suggests_names, words_of

#: How far down a worksheet to look for a header that names no known field.
_FIRST_ROWS = 30


class ImportColumn(NamedTuple):
    place: int
    header: str
    #: The field that the column fills. "" sends the column to the notes, and `none` leaves it out.
    key: str = ""

    @property
    def letter(self) -> str:
        return column_letter(self.place)

    @property
    def title(self) -> str:
        return self.header or f"Column {self.letter}"

    @property
    def attack(self) -> str:
        """Which attack the column is of: the 2 of `Damage 2` and `Range 2`, or the `melee` of `Melee Damage`."""
        return "".join((*re.findall("[0-9]+", self.header), *ATTACK_WORD.findall(self.header.lower())))

    def chosen(self, headers: Headers) -> str | None:
        """The field that the GM has matched it to, by its header or its letter."""
        return headers.mapping.get(header_id(self.header), headers.mapping.get(self.letter.lower()))


class SourceTable(NamedTuple):
    grid: Grid
    columns: list[ImportColumn]
    rows: list[GridRow]
    #: The titles and remarks above and below the table.
    passed_over: Sequence[GridRow]

    def column(self, key: str) -> ImportColumn | None:
        return next((column for column in self.columns if column.key == key), None)

    def place(self, row: GridRow, column: ImportColumn | None = None) -> str:
        parts = [f"sheet {quoted(self.grid.name)}"] if self.grid.name else []
        parts.append(f"{self.grid.unit} {row.number}")
        if column and self.grid.unit == "row":
            parts.append(f"column {column.letter} ({column.header})" if column.header else f"column {column.letter}")
        elif column:
            parts.append(column.title)
        return ", ".join(parts)


def find_tables(grid: Grid, headers: Headers) -> list[SourceTable]:
    """A worksheet may hold several tables, one below another, each with its own order of columns."""
    if grid.labelled:
        header, *rows = grid.rows
        return [SourceTable(grid, _columns(header, rows, headers), rows, grid.outside)] if rows else []
    rows = []
    for row in grid.rows:
        if rows and rows[-1].number + 1 == row.number and (joined := _joined(rows[-1].cells, row.cells, headers)):
            rows[-1] = GridRow(row.number, joined)
        # A spreadsheet fills a column of tick boxes to the very bottom, which makes rows that say nothing.
        elif not all(map(is_unticked, filter(None, row.cells))):
            rows.append(row)
    heads = [
        index
        for index, row in enumerate(rows)
        if not _has_number(row.cells) and {NAME, HEALTH} <= set(map(headers.field, row.cells))
    ]
    if not heads and (wide := [index for index, row in enumerate(rows[:_FIRST_ROWS]) if row.filled > 1]):
        heads = [max(wide, key=lambda index: _merit(rows[index].cells, headers))]
        if _is_data(rows[heads[0]].cells, headers):
            # Rows that were copied without their header get an empty one, and their columns go by letter.
            heads = wide[:1]
            rows.insert(wide[0], GridRow(0, []))
    tables: list[SourceTable] = []
    for head, end in zip(heads, [*heads[1:], len(rows)], strict=False):
        body, above = rows[head + 1 : end], [] if tables else rows[:head]
        if kept := _without_remarks(body, before_header=end < len(rows)):
            tables.append(SourceTable(grid, _columns(rows[head], kept, headers), kept, above + body[len(kept) :]))
    return tables


def _has_number(cells: Sequence[str]) -> bool:
    return any(cell[:1].isdigit() and is_number(cell) for cell in cells)


def _joined(upper: list[str], lower: list[str], headers: Headers) -> list[str]:
    """Two rows as one header, if they are one: as with `Name` above, and `Damage` and `Range` below an `Attack`."""
    if _has_number(lower) or _has_number(upper) or not any(map(headers.field, lower)):
        return []
    pairs = list(zip_longest(upper, lower, fillvalue=""))
    if not any(below in ("", above) and headers.field(above) == NAME for above, below in pairs):
        return []
    return [below if below and (headers.field(below) or not headers.field(above)) else above for above, below in pairs]


def _merit(cells: list[str], headers: Headers) -> tuple[int, int]:
    words = sum(0 < len(cell) < 40 and not cell[0].isdigit() for cell in cells)
    return headers.score(cells), words - sum(map(is_number, cells))


def _is_data(cells: list[str], headers: Headers) -> bool:
    mapped = any(header_id(cell) in headers.mapping for cell in cells if len(cell) > 1)
    return _has_number(cells) and not mapped and not headers.score(cells) and headers.field(cells[0]) != NAME


def _without_remarks(rows: list[GridRow], before_header: bool) -> list[GridRow]:
    """A table without its last rows if they are a sum, or single cells that stand apart as a remark or a title."""
    while len(rows) > 1 and is_total(next(filter(None, rows[-1].cells))):
        rows = rows[:-1]
    end = len(rows)
    while end and rows[end - 1].filled == 1:
        end -= 1
    for index in range(max(end, 1), len(rows)):
        if before_header or rows[index].number > rows[index - 1].number + 1:
            return rows[:index]
    return rows


def _columns(header: GridRow, rows: list[GridRow], headers: Headers) -> list[ImportColumn]:
    used = sorted({place for row in (header, *rows) for place, cell in enumerate(row.cells) if cell})
    columns = [ImportColumn(place, " ".join(header.cell(place).split())) for place in used]
    keys, taken = dict.fromkeys(columns, ""), set()
    for column in sorted(columns, key=lambda column: _claim(column, headers), reverse=True):
        key = headers.field(column.header) if (chosen := column.chosen(headers)) is None else chosen
        value = (key, column.attack if key in ("harm", "range") and "attacks" in headers.specs else "")
        takes_several = key not in headers.specs or headers.specs[key].type in ("list", "references")
        if value not in taken or takes_several or key == headers.notes:
            keys[column] = key
        taken.add(value)
    unmatched = {
        column: [cell for row in rows if (cell := row.cell(column.place))]
        for column in columns
        if not keys[column] and column.chosen(headers) is None
    }
    for key in (HEALTH, "harm", NAME):
        if key in headers.specs and key not in keys.values():
            for column in (_of_names(unmatched) if key == NAME else _labelled(unmatched, key, headers))[:1]:
                keys[column] = key
                del unmatched[column]
    return [column._replace(key=key) for column, key in keys.items()]


def _claim(column: ImportColumn, headers: Headers) -> tuple[bool, bool, bool]:
    """Of rivals for a single value, the GM's choice wins, and then the plainest header."""
    name = slug(column.header)
    padded = name not in headers.names and (FIGURE_WORDS | NAME_WORDS) & {*words_of(column.header)}
    return column.chosen(headers) is not None, name in headers.specs, not padded


def _labelled(unmatched: Mapping[ImportColumn, list[str]], key: str, headers: Headers) -> list[ImportColumn]:
    """The columns in which every cell carries the label that the header lacks."""
    first_lines = {column: (cell.partition("\n")[0] for cell in cells) for column, cells in unmatched.items() if cells}
    return [column for column, lines in first_lines.items() if all(after_label(headers.specs[key], n) for n in lines)]


def _of_names(unmatched: Mapping[ImportColumn, list[str]]) -> list[ImportColumn]:
    """The columns with evidence of names, the best first: a header, or being the first column of distinct words."""
    distinct = [column for column, cells in unmatched.items() if are_names(cells)]
    first = next((column for column, cells in unmatched.items() if not all(map(is_number, cells))), None)
    found = [column for column, cells in unmatched.items() if suggests_names(column.header) and are_names(cells, 0.6)]
    # A Region or a Source holds the names only if no other column could.
    likely = [column for column in distinct if not OTHER_HEADERS.fullmatch(slug(column.header))]
    if first and first in (likely or distinct):
        found.append(first)
    elif first and not distinct and not OTHER_HEADERS.fullmatch(slug(first.header)):
        # With no words anywhere, names that look like codes, such as `t-800`, will do.
        found += (
            [first]
            if len(set(unmatched[first])) == len(unmatched[first]) and all(map(could_be_name, unmatched[first]))
            else []
        )
    # A Title may be an epithet, so it comes last.
    return sorted(found, key=lambda column: slug(column.header) == "title")
