"""What the workbook reader leaves blank though a spreadsheet shows something: errors, formulas that were never worked
out, and the lower rows of merged cells. Rows and columns count from 0 here."""

import html
import re
import zipfile
from collections.abc import Iterator

from attrs import define, field

from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import column_index

ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ATTRIBUTE = re.compile(rb"""\s(?:[\w-]{1,30}:)?([\w-]{1,40})=(?:"([^"]*)"|'([^']*)')""")
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_XLSX_ERROR = re.compile(rb"""<c(\s[^<>]{0,200}?\bt=["']e["'][^<>]*)>(?:<f[^<>]*>[^<>]*(?:</f>)?)?<v>([^<>]*)""")
_XLSX_UNWORKED = re.compile(rb"<c(\s[^<>]*)><f[^<>]*>([^<>]+)</f>(?:<v ?/>|<v></v>)?</c>")
_ODS_SHOWN = re.compile(rb"\s{0,200}<text:p>([^<>]*)")


@define
class Extras:
    """Of one sheet."""

    texts: dict[tuple[int, int], str] = field(factory=dict)
    #: The column, the first row and the last.
    merged: list[tuple[int, int, int]] = field(factory=list)

    def fill_in(self, rows: list[list[str]]) -> None:
        for (row, column), text in self.texts.items():
            limits.check_size(row + 1, column + 1)
            rows += ([] for _ in range(len(rows), row + 1))
            _put(rows[row], column, text)
        filled = [any(row) for row in rows]
        count = 0
        for column, first, last in self.merged:
            if first >= len(rows) or column >= len(rows[first]):
                continue
            below = range(first + 1, min(last + 1, len(rows)))
            count += len(below)
            limits.check_size(0, cells=count)
            for row in below:
                # Cells that were merged only to be taller make no further row.
                if filled[row]:
                    _put(rows[row], column, rows[first][column])


def _put(cells: list[str], column: int, text: str) -> None:
    cells += [""] * (column + 1 - len(cells))
    cells[column] = cells[column] or text


def read_extras(archive: zipfile.ZipFile) -> dict[str, Extras]:
    """By the name of the sheet."""
    parts = set(archive.namelist())
    if "content.xml" in parts:
        return _ods_extras(archive.read("content.xml"))
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= parts:
        return {}
    links = _tags(archive.read("xl/_rels/workbook.xml.rels"), b"Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = {}
    for sheet in _tags(archive.read("xl/workbook.xml"), b"sheet"):
        target = targets.get(sheet.get("id"), "")
        sheets[target[1:] if target.startswith("/") else f"xl/{target}"] = sheet.get("name", "")
    return {name: _xlsx_extras(archive.read(part)) for part, name in sheets.items() if part in parts}


def _xlsx_extras(xml: bytes) -> Extras:
    extras = Extras()
    for pattern, prefix in ((_XLSX_ERROR, ""), (_XLSX_UNWORKED, "=")):
        for cell in pattern.finditer(xml):
            attributes = _attributes(cell[1])
            # A formula of the type `str` was worked out, and came to empty text.
            if attributes.get("t") != "str" and (address := _ADDRESS.fullmatch(attributes.get("r", ""))):
                extras.texts[int(address[2]) - 1, column_index(address[1])] = prefix + _text(cell[2])
    for merge in _tags(xml, b"mergeCell"):
        if len(corners := _ADDRESS.findall(merge.get("ref", ""))) == 2:
            (letters, first), (_, last) = corners
            extras.merged.append((column_index(letters), int(first) - 1, int(last) - 1))
    return extras


def _ods_extras(xml: bytes) -> dict[str, Extras]:
    if b"-rows-spanned" not in xml and b"formula" not in xml:
        return {}
    sheets: dict[str, Extras] = {}
    extras, row, next_row, column = Extras(), 0, 0, 0
    for tag in ODS_TAG.finditer(xml):
        attributes = _attributes(tag[2])
        if tag[1] == b"table":
            extras, next_row = sheets.setdefault(attributes.get("name", ""), Extras()), 0
        elif tag[1] == b"table-row":
            row, column = next_row, 0
            next_row += int(attributes.get("number-rows-repeated", 1))
        else:
            if (height := int(attributes.get("number-rows-spanned", 1))) > 1:
                extras.merged.append((column, row, row + height - 1))
            if attributes.get("value-type") == "error" and (shown := _ODS_SHOWN.match(xml, tag.end())):
                extras.texts[row, column] = _text(shown[1])
            elif "formula" in attributes and "value-type" not in attributes and tag[2].endswith(b"/"):
                extras.texts[row, column] = attributes["formula"].removeprefix("of:")
            column += int(attributes.get("number-columns-repeated", 1))
    return sheets


def _tags(xml: bytes, name: bytes) -> Iterator[dict[str, str]]:
    return (_attributes(tag[1]) for tag in re.finditer(rb"<(?:\w{1,9}:)?%b(\s[^<>]*)>" % name, xml))


def _attributes(tag: bytes) -> dict[str, str]:
    """Without their namespaces. Of two with one name, the later counts."""
    return {name.decode(): _text(double or single) for name, double, single in _ATTRIBUTE.findall(tag)}


def _text(xml: bytes) -> str:
    return html.unescape(xml.decode(errors="replace"))
