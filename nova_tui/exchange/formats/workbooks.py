"""xlsx and ods workbooks. A formula counts as the value that the spreadsheet last worked out."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from zipfile import ZipFile

from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, quoted, slug, unknown
from nova_tui.exchange import limits
from nova_tui.exchange.formats import workbook_survey as surveys
from nova_tui.exchange.formats.grid import Grid, filled_rows
from nova_tui.exchange.formats.workbook_survey import ODS_CONTENT, Survey
from nova_tui.exchange.formats.zips import read_part


def worksheet_names(data: bytes) -> list[str]:
    with _opened(data) as archive:
        if ODS_CONTENT in archive.namelist():
            return list(surveys.ods_worksheets(read_part(archive, ODS_CONTENT)))
        return list(surveys.xlsx_parts(archive))


@lru_cache(maxsize=2)
def read_workbook(data: bytes, only: str = "") -> list[Grid]:
    """Every worksheet, or `only` one. Each is measured first, since calamine fills in every cell up to the furthest."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if only and slug(only) not in (names := [slug(name) for name in worksheet_names(data)]):
        raise unknown("sheet", only, names)
    with _opened(data) as archive:
        data, worksheets = (
            _ods(data, archive, only) if ODS_CONTENT in archive.namelist() else (data, _xlsx(archive, only))
        )
        rows = sum(survey.height for survey in worksheets.values())
        limits.check_size(rows, cells=sum(survey.height * survey.width for survey in worksheets.values()))
        workbook, grids = CalamineWorkbook.from_filelike(io.BytesIO(data)), []
        for about in (about for about in workbook.sheets_metadata if about.name in worksheets):
            worksheet, survey = workbook.get_sheet_by_name(about.name), worksheets[about.name]
            survey.merged += ((left, top, bottom) for (top, left), (bottom, _) in worksheet.merged_cell_ranges or ())
            cells = _filled_in([list(map(_text, row)) for row in worksheet.to_python(False)], survey)
            hidden = about.visible != SheetVisibleEnum.Visible
            grids.append(Grid(filled_rows(list(enumerate(cells, 1))), clean(about.name), hidden=hidden))
    return grids


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if any(name.lower().endswith("workbook.bin") for name in archive.namelist()):
                raise Refusal("it is a binary .xlsb workbook; save it again as .xlsx or .csv")
            yield archive
    except (Refusal, KeyboardInterrupt):
        raise
    # A panic in calamine, which is written in Rust, is no Exception.
    except BaseException as error:
        raise Refusal(f"it is not a workbook that can be read ({clean(str(error))[:100]})") from None


def _xlsx(archive: ZipFile, only: str) -> dict[str, Survey]:
    parts = surveys.xlsx_parts(archive)
    wanted = {name: part for name, part in parts.items() if not only or slug(name) == slug(only)}
    unread = set(parts.values()) - set(wanted.values())
    limits.check_unpacked(sum(part.file_size for part in archive.infolist() if part.filename not in unread))
    for name in set(archive.namelist()) - set(parts.values()):
        read_part(archive, name)
    worksheets = {}
    for name, part in wanted.items():
        try:
            worksheets[name] = surveys.survey_xlsx(read_part(archive, part))
        except Refusal as refusal:
            raise refusal.at(f"sheet {quoted(name)}") from None
    return worksheets


def _ods(data: bytes, archive: ZipFile, only: str) -> tuple[bytes, dict[str, Survey]]:
    """An ods file and its surveys. calamine reads all worksheets at once, so any but the `only` one are emptied."""
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    parts = {name: read_part(archive, name) for name in archive.namelist()}
    xml = parts[ODS_CONTENT]
    if only:
        others = [place for name, place in surveys.ods_worksheets(xml).items() if slug(name) != slug(only)]
        for place in reversed(others):
            xml = xml[: xml.index(b">", place.start) + 1] + xml[place.stop :]
        with ZipFile(copy := io.BytesIO(), "w") as smaller:
            for name, part in (parts | {ODS_CONTENT: xml}).items():
                smaller.writestr(name, part)
        data = copy.getvalue()
    return data, surveys.survey_ods(xml)


def _filled_in(rows: list[list[str]], survey: Survey) -> list[list[str]]:
    """The rows with what a spreadsheet shows and calamine leaves blank."""
    rows = [row + [""] * (survey.width - len(row)) for row in (*rows, *[[]] * (survey.height - len(rows)))]
    for (row, column), text in survey.texts.items():
        rows[row][column] = rows[row][column] or text
    filled, count = [any(row) for row in rows], 0
    for column, first, last in survey.merged:
        below = range(first + 1, min(last + 1, len(rows)))
        count += len(below)
        limits.check_size(0, cells=count)
        # Cells that were merged only to be taller make no further row.
        for row in (row for row in below if filled[row] and column < len(rows[row])):
            rows[row][column] = rows[row][column] or rows[first][column]
    return rows


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.12g}" if isinstance(value, float) else str(value)
