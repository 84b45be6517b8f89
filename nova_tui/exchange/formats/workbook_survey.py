"""What calamine cannot say of a workbook. Rows and columns count from 0 here.

That is a worksheet's size before it is read, the merged cells of an ods file, and the cells that calamine leaves
blank: errors, and formulas with no value.
"""

import re
from collections.abc import Callable
from xml.parsers import expat
from zipfile import ZipFile

from attrs import define, field

from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import column_index
from nova_tui.exchange.formats.zips import read_part

ODS_CONTENT = "content.xml"
_ADDRESS = re.compile(r"([A-Za-z]{1,9})([0-9]{1,12})")
Attributes = dict[str, str]


@define
class Survey:
    """What was found on one worksheet, as far as its last value. Cells that only have a style do not count."""

    height: int = 0
    width: int = 0
    texts: dict[tuple[int, int], str] = field(factory=dict)
    #: Each merged run of cells: its column, its first row and its last.
    merged: list[tuple[int, int, int]] = field(factory=list)

    def reach(self, height: int, width: int) -> None:
        if height > self.height or width > self.width:
            self.height, self.width = max(height, self.height), max(width, self.width)
            limits.check_size(self.height, self.width, self.height * self.width)


def _parser(start: Callable[[str, Attributes], None]) -> expat.XMLParserType:
    """An XML parser. Programs differ in their namespaces, so `start` is given each tag without one."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = lambda tag, attributes: start(tag.rpartition(":")[2], attributes)
    return parser


def _plain(attributes: Attributes) -> Attributes:
    """Attributes without their namespaces. Of two with one name, the later counts."""
    return {name.rpartition(":")[2]: value for name, value in attributes.items()}


def xlsx_parts(archive: ZipFile) -> dict[str, str]:
    """The file in the archive that holds each worksheet."""
    tags: list[tuple[str, Attributes]] = []
    files = {name.lower(): name for name in archive.namelist()}
    for part in ("xl/workbook.xml", "xl/_rels/workbook.xml.rels"):
        _parser(lambda tag, attributes: tags.append((tag, _plain(attributes)))).Parse(read_part(archive, files[part]))
    targets = {link["Id"]: link["Target"].lower().lstrip("/") for tag, link in tags if tag == "Relationship"}
    worksheets = (one for tag, one in tags if tag == "sheet" and one.get("id"))
    return {one["name"]: files[f"xl/{targets[one['id']].removeprefix('xl/')}"] for one in worksheets}


def survey_xlsx(xml: bytes) -> Survey:
    survey, row, column, kind, inside = Survey(), -1, -1, "", ""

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
        if text.strip() and ((inside == "f" and kind != "str") or (inside == "v" and kind == "e")):
            survey.texts[row, column] = f"={text}" if inside == "f" else text

    parser = _parser(start)
    parser.CharacterDataHandler = text
    parser.Parse(xml, True)
    return survey


def ods_worksheets(xml: bytes) -> dict[str, slice]:
    """Where each worksheet is in the XML, up to its closing tag."""
    places: dict[str, slice] = {}
    opened: list[tuple[str, int]] = []

    def start(tag: str, attributes: Attributes) -> None:
        if tag == "table":
            opened.append((_plain(attributes).get("name", ""), parser.CurrentByteIndex))

    def end(tag: str) -> None:
        if tag.endswith(":table"):
            name, first = opened.pop()
            places.update({} if opened else {name: slice(first, parser.CurrentByteIndex)})

    parser = _parser(start)
    parser.EndElementHandler = end
    parser.Parse(xml, True)
    return places


def survey_ods(xml: bytes) -> dict[str, Survey]:
    """Surveys each worksheet of an ods file, in which one tag can stand for a million rows or cells."""
    worksheets: dict[str, Survey] = {}
    survey, row, next_row, column, error = Survey(), 0, 0, 0, list[tuple[int, int]]()

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal survey, row, next_row, column
        cell = _plain(attributes)
        if tag == "table":
            survey, next_row = worksheets.setdefault(cell.get("name", ""), Survey()), 0
        elif tag == "table-row":
            row, next_row, column = next_row, next_row + abs(int(cell.get("number-rows-repeated", 1))), 0
        elif tag in ("table-cell", "covered-table-cell"):
            error[:] = [(row, column)] if cell.get("value-type") == "error" else []
            if (height := int(cell.get("number-rows-spanned", 1))) > 1:
                survey.merged.append((column, row, row + height - 1))
            if "formula" in cell and "value-type" not in cell:
                survey.texts[row, column] = cell["formula"].removeprefix("of:")
            column += abs(int(cell.get("number-columns-repeated", 1)))
            if any("value" in name or name == "formula" for name in cell):
                survey.reach(next_row, column)

    parser = _parser(start)
    parser.CharacterDataHandler = lambda text: survey.texts.update(dict.fromkeys(error, text) if text.strip() else {})
    parser.Parse(xml, True)
    return worksheets
