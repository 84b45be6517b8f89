"""What is to be imported, read as far as it can be without matching any column."""

import re
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.limits import CONTENT_BYTES
from nova_tui.core.text import quoted, slug, unknown
from nova_tui.exchange import limits
from nova_tui.exchange.columns import HEALTH, Matcher, SourceTable
from nova_tui.exchange.formats.grid import Grid
from nova_tui.exchange.formats.reading import decoded, read_text_grid
from nova_tui.exchange.formats.workbooks import is_workbook, read_workbook
from nova_tui.storage.content.files import ContentFile, read_content_file
from nova_tui.storage.decoding import read_bytes

_TOML_HEADING = re.compile(r"^[ \t]{0,20}\[\[[\w. -]{1,60}\]\][ \t]*+(?:#.*)?$", re.MULTILINE)
_TOML_NAME = re.compile(r"""^[ \t]{0,20}name[ \t]*+=[ \t]*+["'“‘]""", re.MULTILINE | re.IGNORECASE)


@frozen
class Source:
    """Text, the sheets of a workbook, or a pack."""

    #: What messages call it, and what the new file is named after.
    name: str
    stem: str
    text: str = ""
    sheets: Sequence[Grid] = ()
    pack: ContentFile | None = None
    remarks: tuple[str, ...] = ()

    def tables(self, matcher: Matcher, sheet: str = "") -> tuple[list[SourceTable], list[str]]:
        """Those that hold enemies, and a remark on each sheet that is passed over."""
        if sheet and not self.sheets:
            raise Refusal("it is not a workbook, so it has no sheets")
        grids = self.sheets or [read_text_grid(self.text, matcher.score, matcher.labels())]
        if sheet:
            grids = [grid for grid in grids if slug(grid.name) == slug(sheet)]
            if not grids:
                raise unknown("sheet", sheet, (slug(grid.name) for grid in self.sheets))
        tables = [table for grid in grids for table in matcher.tables(grid)]
        if not tables:
            raise Refusal("it holds no table with a header and rows, and no stat block with a name and Health")
        with_health = [table for table in tables if table.column(HEALTH)]
        visible = [table for table in with_health if not table.grid.hidden]
        # With no Health anywhere, the biggest table is the one whose columns the GM has to match.
        tables = visible or with_health or [max(tables, key=lambda table: len(table.rows))]
        used = {table.grid.name for table in tables}
        return tables, [_passed_over(grid) for grid in grids if grid.rows and grid.name not in used]


def _passed_over(grid: Grid) -> str:
    cause = "is hidden" if grid.hidden else "has no column for Health"
    return f"sheet {quoted(grid.name)} {cause}, and is passed over"


def from_file(path: Path) -> Source:
    if path.suffix.lower() == ".toml":
        return Source(str(path), path.stem, pack=read_content_file(path))
    return from_bytes(read_bytes(path, limits.BYTES), str(path), path.stem)


def from_bytes(data: bytes, name: str, stem: str) -> Source:
    try:
        if len(data) > limits.BYTES:
            raise Refusal(f"it is over the limit of {limits.BYTES // 1_000_000} MB")
        if is_workbook(data):
            return Source(name, stem, sheets=read_workbook(data))
        text, guessed = decoded(data, name)
        # A pack that is pasted, piped or renamed would otherwise pass for stat blocks.
        if _TOML_HEADING.search(text) and _TOML_NAME.search(text):
            if len(data) > CONTENT_BYTES:
                raise Refusal(f"it is over a pack's limit of {CONTENT_BYTES // 1_000_000} MB")
            return Source(name, stem, pack=read_content_file(Path(name), data))
    except Refusal as refusal:
        raise (refusal if str(refusal).startswith(name) else refusal.at(name)) from None
    remarks = (f"it is not UTF-8, and is read as {guessed}; look over any accents",) if guessed else ()
    return Source(name, stem, text, remarks=remarks)


def from_paste(text: str) -> Source:
    return from_bytes(text.encode(errors="replace"), "the pasted text", "pasted")
