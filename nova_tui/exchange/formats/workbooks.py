"""xlsx and ods workbooks. calamine is given a copy with only the chosen worksheets, each measured first."""

import html
import io
import re
from functools import lru_cache
from zipfile import ZipFile

from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, one_of, slug
from nova_tui.exchange import limits
from nova_tui.exchange.formats.grid import Grid, filled_rows
from nova_tui.exchange.formats.workbook_survey import Attributes, Survey, parse_xml, survey_ods, survey_xlsx
from nova_tui.exchange.formats.zips import opened, read_parts

_DAMAGED = "it is not a workbook that can be read"
_ODS_CONTENT = "content.xml"
#: The parts that calamine needs besides the worksheets. Pictures and the like are never unpacked.
_SHARED_PARTS = re.compile(r"(?i)mimetype|META-INF/manifest\.xml|.*\.rels|xl/(?!calcChain)[^/]*\.xml")
_LONGEST_TAG = 2_000
_ODS_SHEET_TAG = re.compile(rb"(</?table:table(?:\s[^<]*)?(?<!/)>)")
_ODS_SHEET_NAME = re.compile(r""":name=(["'])(.*?)\1""")


@lru_cache(maxsize=2)
def worksheet_names(data: bytes) -> list[str]:
    with opened(data, _DAMAGED) as archive:
        return list(_ods_worksheets(archive, [])[1] if _ODS_CONTENT in archive.namelist() else _xlsx_parts(archive))


@lru_cache(maxsize=2)
def read_workbook(data: bytes, only: str = "") -> list[Grid]:
    """Every worksheet, or `only` one. A formula counts as the value that the spreadsheet last worked out."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    with opened(data, _DAMAGED) as archive:
        if (is_ods := _ODS_CONTENT in archive.namelist()) and not only:
            limits.check_unpacked(archive.getinfo(_ODS_CONTENT).file_size)
        names = worksheet_names(data)
        if only:
            chosen = one_of(only, map(slug, names), "sheet")
            names = [only] if only in names else [name for name in names if slug(name) == chosen]
        parts, surveys = (_ods_worksheets if is_ods else _xlsx_worksheets)(archive, names)
        rows = sum(survey.height for survey in surveys.values())
        limits.check_size(rows, cells=sum(survey.height * survey.width for survey in surveys.values()))
        # An xlsx file keeps the words of all its worksheets in one shared part.
        copy = _with_shared_parts(parts, archive, limits.ZIP_BYTES if only else limits.UNPACKED_BYTES)
        workbook, grids = CalamineWorkbook.from_filelike(copy), []
        for about in (about for about in workbook.sheets_metadata if about.name in names):
            sheet, survey = workbook.get_sheet_by_name(about.name, load_merged_cells=not is_ods), surveys[about.name]
            if not is_ods:
                survey.merged += ((left, top, bottom) for (top, left), (bottom, _) in sheet.merged_cell_ranges)
            cells = _filled_in([list(map(_text, row)) for row in sheet.to_python(False, preserve_errors=True)], survey)
            hidden = about.visible != SheetVisibleEnum.Visible
            grids.append(Grid(filled_rows(enumerate(cells, 1)), clean(about.name), hidden=hidden))
    return grids


def _with_shared_parts(parts: dict[str, bytes], archive: ZipFile, limit: int) -> io.BytesIO:
    shared = read_parts(archive, filter(_SHARED_PARTS.fullmatch, archive.namelist()), limit)
    with ZipFile(data := io.BytesIO(), "w") as copy:
        for name, part in (shared | parts).items():
            copy.writestr(name, part)
    data.seek(0)
    return data


def _xlsx_parts(archive: ZipFile) -> dict[str, str]:
    """The file in the archive that holds each worksheet."""
    files = {name.lower(): name for name in archive.namelist()}
    if "xl/workbook.bin" in files:
        raise Refusal("it is a binary .xlsb workbook; save it again as .xlsx or .csv")
    tags: list[tuple[str, Attributes]] = []
    for xml in read_parts(archive, (files["xl/workbook.xml"], files["xl/_rels/workbook.xml.rels"])).values():
        parse_xml(xml, lambda tag, attributes: tags.append((tag, attributes)))
    targets = {link["Id"]: link["Target"].lower().lstrip("/") for tag, link in tags if tag == "Relationship"}
    worksheets = (one for tag, one in tags if tag == "sheet" and one.get("id"))
    return {one["name"]: files[f"xl/{targets[one['id']].removeprefix('xl/')}"] for one in worksheets}


def _xlsx_worksheets(archive: ZipFile, names: list[str]) -> tuple[dict[str, bytes], dict[str, Survey]]:
    files = _xlsx_parts(archive)
    parts = read_parts(archive, (files[name] for name in names))
    return parts, {name: survey_xlsx(name, parts[files[name]]) for name in names}


def _ods_worksheets(archive: ZipFile, names: list[str]) -> tuple[dict[str, bytes], dict[str, Survey]]:
    """All the worksheets are in one part, so the others are emptied as it is unpacked. Parsing them would be slow."""
    limits.check_unpacked(archive.getinfo(_ODS_CONTENT).file_size, limits.ODS_BYTES)
    kept, is_wanted, rest = bytearray(), True, b""
    with archive.open(_ODS_CONTENT) as file:
        while chunk := file.read(1_000_000):
            *pieces, rest = _ODS_SHEET_TAG.split(rest + chunk)
            for between, tag in zip(pieces[::2], pieces[1::2], strict=True):
                kept += between + tag if is_wanted else tag
                name = _ODS_SHEET_NAME.search(tag.decode())
                is_wanted = not name or html.unescape(name[2]) in names
            # The chunk may end in the middle of a tag.
            kept += rest[:-_LONGEST_TAG] if is_wanted else b""
            rest = rest[-_LONGEST_TAG:]
            limits.check_unpacked(len(kept))
    xml = bytes(kept + rest)
    return {_ODS_CONTENT: xml}, survey_ods(xml)


def _filled_in(rows: list[list[str]], survey: Survey) -> list[list[str]]:
    """The rows with what a spreadsheet shows and calamine leaves blank."""
    rows = [row + [""] * (survey.width - len(row)) for row in (*rows, *[[]] * (survey.height - len(rows)))]
    for (row, column), formula in survey.formulas.items():
        rows[row][column] = rows[row][column] or formula
    limits.check_size(0, cells=sum(len(range(first, min(last, len(rows)))) for _, first, last in survey.merged))
    filled = [any(row) for row in rows]
    for column, first, last in survey.merged:
        for row in range(first + 1, min(last + 1, len(rows))):
            # Cells that were merged only to be taller make no further row.
            if filled[row] and column < len(rows[row]):
                rows[row][column] = rows[row][column] or rows[first][column]
    return rows


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.12g}" if isinstance(value, float) else str(value)
