"""xlsx and ods workbooks. A formula counts as the value that the spreadsheet last worked out."""

import io
import re
import zipfile

from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, column_index, filled_rows
from nova_tui.exchange.formats.workbook_extras import ODS_TAG, Extras, read_extras

_ZIP = b"PK\x03\x04"
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_MOST_PARTS = 2_000
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,9})([0-9]{1,12})["'][^<>]*(?<!/)>""")
_XLSX_ROW = re.compile(rb"""<(?:\w+:)?row\s[^<>]*?\br=["']([0-9]{1,12})["'][^<>]*><(?:\w+:)?c>""")
_ODS_REPEATS = re.compile(rb"""-repeated=["']([0-9]{1,12})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def read_workbook(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if data.startswith(_OLD_EXCEL):
        raise Refusal("it is an old .xls workbook, or has a password; save it again as .xlsx or .csv")
    try:
        _check_size(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            extras = read_extras(archive)
        grids = []
        for sheet in workbook.sheets_metadata:
            rows = [list(map(_text, row)) for row in workbook.get_sheet_by_name(sheet.name).to_python(False)]
            extras.get(sheet.name, Extras()).fill_in(rows)
            hidden = sheet.visible != SheetVisibleEnum.Visible
            grids.append(Grid(filled_rows(list(enumerate(rows, 1))), clean(sheet.name), hidden=hidden))
    except (Refusal, KeyboardInterrupt):
        raise
    # A panic in the reader, which is written in Rust, is no Exception.
    except BaseException as error:
        raise Refusal(f"it is not a workbook that can be read ({clean(str(error))[:100]})") from None
    return grids


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.12g}"
    return str(value)


def _check_size(data: bytes) -> None:
    """The reader fills in every cell up to the furthest, so a tiny file could take all the memory there is."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS or sum(part.file_size for part in parts) > limits.UNPACKED_BYTES:
            raise Refusal(f"it unpacks to more than {limits.UNPACKED_BYTES // 1_000_000} MB, which is the limit")
        if any(part.filename.lower().endswith("workbook.bin") for part in parts):
            raise Refusal("it is a binary .xlsb workbook; save it again as .xlsx or .csv")
        rows = cells = 0
        for part in parts:
            # Reading stops at the size that a part declares, and fails if there was more.
            with archive.open(part) as file:
                xml = file.read(part.file_size + 1)
            for height, width in _ods_extents(xml) if part.filename == "content.xml" else [_xlsx_extent(xml)]:
                rows, cells = rows + height, cells + height * width
                limits.check_size(rows, width, cells)


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    """The height and width of a sheet as far as its last value. Cells that only have a style do not count."""
    height = width = 0
    for count, cell in enumerate(_XLSX_CELL.finditer(xml)):
        height, width = max(height, int(cell[2])), max(width, column_index(cell[1].decode()) + 1)
        if not count % 1_000:
            limits.check_size(height, width, count)
    # Some programs leave out the cells' addresses.
    if not height and (unaddressed := xml.count(b"<c>") + xml.count(b"<c t=")):
        limits.check_size(0, cells=unaddressed)
        height = max(height, xml.count(b"</row>"), *(int(row[1]) for row in _XLSX_ROW.finditer(xml)))
    return height, width


def _ods_extents(xml: bytes) -> list[tuple[int, int]]:
    """The same for each sheet of an ods file, in which one tag can stand for a million empty rows."""
    extents = [(0, 0)]
    row = column = 0
    for count, tag in enumerate(ODS_TAG.finditer(xml)):
        repeats = _ODS_REPEATS.search(tag[2]) if b"-repeated" in tag[2] else None
        times = int(repeats[1]) if repeats else 1
        if tag[1] == b"table":
            extents.append((0, 0))
            row = 0
        elif tag[1] == b"table-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in tag[2] or b"formula" in tag[2]:
                extents[-1] = (row, max(column, extents[-1][1]))
        if not count % 1_000:
            limits.check_size(*extents[-1], cells=count)
    return extents
