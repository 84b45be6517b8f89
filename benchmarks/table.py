"""What the benchmarks share: the program, folders of their own, and the table that they print."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAM = str(Path(sys.executable).with_name("nova-tui"))
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]

#: A measure, its result, and the limit that it must stay within.
Row = tuple[str, str, str]


@contextmanager
def own_folders() -> Iterator[Path]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("SAVES", "CONTENT", "SETTINGS"):
            os.environ[f"NOVA_TUI_{name}"] = str(Path(folder, name.lower()))
        yield Path(folder)


def print_rows(*measures: Iterable[Row]) -> None:
    print("| Measure | Result | Limit |\n|---|---|---|")
    for rows in measures:
        for row in rows:
            print(f"| {' | '.join(row)} |", flush=True)
