"""What calamine cannot say of a workbook: a sheet's size before it is read, formulas with no value, and ods merges."""

import re
from collections.abc import Callable
from xml.parsers import expat

from attrs import define, field

from nova_tui.core.text import quoted
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import column_index

_ADDRESS = re.compile(r"([A-Za-z]{1,9})([0-9]{1,12})")
Attributes = dict[str, str]


@define
class Survey:
    """One worksheet, as far as its last value. Rows and columns count from 0."""

    name: str
    height: int = 0
    width: int = 0
    formulas: dict[tuple[int, int], str] = field(factory=dict)
    #: Each merged run of cells: its column, its first row and its last.
    merged: list[tuple[int, int, int]] = field(factory=list)

    def reach(self, height: int, width: int) -> None:
        if height > self.height or width > self.width:
            self.height, self.width = max(height, self.height), max(width, self.width)
            limits.check_size(self.height, self.width, self.height * self.width, f" in sheet {quoted(self.name)}")


def parse_xml(xml: bytes, start: Callable[[str, Attributes], None], text: Callable[[str], None] | None = None) -> None:
    """Programs differ in their namespaces, so `start` is given each tag and attribute without one."""
    parser = expat.ParserCreate()
    parser.buffer_text, parser.CharacterDataHandler = True, text
    parser.StartElementHandler = lambda tag, attributes: start(
        tag.rpartition(":")[2], {name.rpartition(":")[2]: value for name, value in attributes.items()}
    )
    parser.Parse(xml, True)


def survey_xlsx(name: str, xml: bytes) -> Survey:
    survey, row, column, kind, inside = Survey(name), -1, -1, "", ""

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal row, column, kind, inside
        inside = tag
        if tag == "row":
            row, column = int(attributes.get("r", row + 2)) - 1, -1
        elif tag == "c":
            address, kind = _ADDRESS.fullmatch(attributes.get("r", "")), attributes.get("t", "")
            row, column = (int(address[2]) - 1, column_index(address[1])) if address else (row, column + 1)
        elif tag in ("v", "is", "f"):
            survey.reach(row + 1, column + 1)

    def text(text: str) -> None:
        # A formula of the type `str` was worked out, and may have come to empty text.
        if inside == "f" and kind != "str" and text.strip():
            survey.formulas[row, column] = f"={text}"

    parse_xml(xml, start, text)
    return survey


def survey_ods(xml: bytes) -> dict[str, Survey]:
    """Surveys each worksheet of an ods file, in which one tag can stand for a million rows or cells."""
    worksheets: dict[str, Survey] = {}
    survey, row, next_row, column = Survey(""), 0, 0, 0

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal survey, row, next_row, column
        if tag == "table":
            survey, next_row = worksheets.setdefault(name := attributes.get("name", ""), Survey(name)), 0
        elif tag == "table-row":
            row, next_row, column = next_row, next_row + abs(int(attributes.get("number-rows-repeated", 1))), 0
        elif tag in ("table-cell", "covered-table-cell"):
            if (height := int(attributes.get("number-rows-spanned", 1))) > 1:
                survey.merged.append((column, row, row + height - 1))
            column += abs(int(attributes.get("number-columns-repeated", 1)))
            if "formula" in attributes and "value-type" not in attributes:
                survey.formulas[row, column - 1] = attributes["formula"].removeprefix("of:")
            if any("value" in key or key == "formula" for key in attributes):
                survey.reach(next_row, column)
        elif tag == "p":
            # The formula was worked out, and came to empty text.
            survey.formulas.pop((row, column - 1), None)

    parse_xml(xml, start)
    return worksheets
