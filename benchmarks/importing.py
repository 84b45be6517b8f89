"""How long an import takes, and how soon one that is too large is refused."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.table import Row
from nova_tui.exchange import limits

_HEADER = "Name,Faction,Health,Damage,Range,Keywords,Size\n"


def measures() -> Iterator[Row]:
    small, large = (min(_seconds(_sheet(rows)) for _ in range(2)) for rows in (1_000, 10_000))
    replacing = min(_seconds(_sheet(1_000, change=1), before=_sheet(1_000)) for _ in range(2))
    aliases = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    yield Row("Import 1,000 rows", small, " s", 2)
    yield Row("Import 10,000 rows against 1,000", large / small, "x", 10)
    yield Row("Replace 1,000 entries against their first import", replacing / small, "x", 3)
    yield Row("Refuse a sheet that is one row too long", _seconds(_sheet(limits.ROWS), status=1), " s", 1)
    yield Row("Refuse YAML whose aliases stand for billions of values", _seconds(aliases, ".yaml", 1), " s", 1)


def _sheet(count: int, change: int = 0) -> str:
    """With a `change`, every entry has its old name and other figures."""
    rows = (
        f'Foe {n},Hellions,{n % 30 + 1 + change},1d{n % 8 + 2 + change},Near,"Flight, Splash {1 + change}",Size {n}\n'
        for n in range(count)
    )
    return _HEADER + "".join(rows)


def _seconds(text: str, suffix: str = ".csv", status: int = 0, before: str = "") -> float:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"foes{suffix}")
        command = [sys.executable, "-m", "nova_tui", "--content", str(Path(folder, "content")), "import", str(path)]
        if before:
            path.write_text(before)
            subprocess.run(command, capture_output=True, check=True)
            command.append("--replace")
        path.write_text(text)
        start = time.perf_counter()
        assert subprocess.run(command, capture_output=True).returncode == status
        return time.perf_counter() - start
