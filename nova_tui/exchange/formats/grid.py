"""The shape that every format is read into."""

from typing import NamedTuple


class GridRow(NamedTuple):
    #: As the user's spreadsheet or editor counts, from 1.
    number: int
    cells: list[str]


class Grid(NamedTuple):
    """One sheet. Its header, if it has one, is among the rows. Empty rows are left out."""

    rows: list[GridRow]
    name: str = ""
    #: What a row's number counts, in messages.
    unit: str = "row"
    hidden: bool = False
    #: Lines of text that belong to none of its rows.
    outside: tuple[GridRow, ...] = ()


def filled_rows(numbered: list[tuple[int, list[str]]]) -> list[GridRow]:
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
