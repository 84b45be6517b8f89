"""How much an import may hold. Each is checked before the work that it guards."""

from nova_tui.core.errors import Refusal
from nova_tui.core.limits import NESTING

BYTES = 10_000_000
#: The most that the worksheets which are read may unpack to.
UNPACKED_BYTES = 30_000_000
#: The largest workbook or archive. It also bounds an unpacked archive, and the words that xlsx worksheets share.
ZIP_BYTES = 200_000_000
#: The most that all the worksheets of an ods file may unpack to, since those left out must still be unpacked.
ODS_BYTES = 2_000_000_000
ARCHIVE_FILES = 20_000
#: The most rows in all the worksheets of a workbook. Empty rows at the end do not count.
ROWS = 20_000
#: The most lines of text. It is more than `ROWS`, since a stat block takes several lines.
LINES = 200_000
#: The longest line in a stat block or a Markdown table.
LINE_LENGTH = 20_000
COLUMNS = 200
#: The most cells; or in JSON and YAML, values.
CELLS = 500_000
TOO_DEEP = f"it is nested more than {NESTING} deep, which is the limit"


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise Refusal(f"it has more than {limit:,} {what}, which is the limit; import it in parts")


def check_size(rows: int, columns: int = 0, cells: int = 0, where: str = "") -> None:
    check(rows, ROWS, f"rows{where}")
    check(columns, COLUMNS, f"columns{where}")
    check(cells, CELLS, f"cells{where}")


def check_unpacked(size: int, limit: int = UNPACKED_BYTES) -> None:
    if size > limit:
        raise Refusal(f"it unpacks to more than {limit // 1_000_000:,} MB, which is the limit; choose a smaller sheet")


def check_data(depth: int, values: int = 0, characters: int = 0) -> None:
    """Refuses JSON or YAML that is too deep or too large, with each alias written out."""
    if depth > NESTING:
        raise Refusal(TOO_DEEP)
    check(values, CELLS, "values")
    check(characters, BYTES, "characters")
