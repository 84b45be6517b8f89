"""How long an import takes, and how soon one that is too large is refused."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from nova_tui.exchange import limits

_HEADER = "Name,Faction,Health,Damage,Range,Keywords,Size\n"


def measures() -> Iterator[tuple[str, str, str]]:
    small, large = (min(_seconds(rows) for _ in range(2)) for rows in (1_000, 10_000))
    yield "Import 1,000 rows", f"{small:.2f} s", "2 s"
    yield "Import 10,000 rows against 1,000", f"{large / small:.1f}x", "10x"
    yield "Refuse a sheet that is one row too long", f"{_seconds(limits.ROWS, status=1):.2f} s", "1 s"


def _seconds(count: int, status: int = 0) -> float:
    rows = (f'Foe {n},Hellions,{n % 30 + 1},1d{n % 8 + 2},Near,"Flight, Splash 1",Size {n}\n' for n in range(count))
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "foes.csv")
        sheet.write_text(_HEADER + "".join(rows))
        command = [sys.executable, "-m", "nova_tui", "--content", str(Path(folder, "content")), "import", str(sheet)]
        start = time.perf_counter()
        assert subprocess.run(command, capture_output=True).returncode == status
        return time.perf_counter() - start
