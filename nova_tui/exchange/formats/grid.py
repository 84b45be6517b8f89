"""The shape that every format is read into."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from nova_tui.exchange import limits


class GridRow(NamedTuple):
    #: The row's number as the user's spreadsheet or editor counts it, from 1.
    number: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Grid(NamedTuple):
    """One worksheet or table. Its header, if it has one, is among the rows. Empty rows are left out."""

    rows: list[GridRow]
    name: str = ""
    #: What a row's number counts, in messages.
    unit: str = "row"
    hidden: bool = False
    #: Lines of text that belong to none of the rows.
    outside: Sequence[GridRow] = ()
    #: Whether the grid was made from labelled values, so that the first row is the header and the rest are entries.
    labelled: bool = False


def labelled_grid(entries: Sequence[tuple[int, Mapping[str, str]]], unit: str, outside: Sequence[GridRow]) -> Grid:
    header = list(dict.fromkeys(column for _, cells in entries for column in cells))
    limits.check_size(len(entries), len(header), len(entries) * len(header))
    rows = [GridRow(number, [cells.get(column, "").strip() for column in header]) for number, cells in entries]
    return Grid([GridRow(0, header), *rows], unit=unit, outside=outside, labelled=True)


def filled_rows(numbered: Iterable[tuple[int, list[str]]]) -> list[GridRow]:
    rows = []
    for number, cells in numbered:
        cells = [cell.strip() for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(GridRow(number, cells))
    return rows


def column_index(letters: str) -> int:
    """A is 0, and AA is 26."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def column_letter(index: int) -> str:
    """0 is A, and 26 is AA."""
    first, last = divmod(index, 26)
    return (column_letter(first - 1) if first else "") + chr(ord("A") + last)
