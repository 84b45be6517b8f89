"""What the benchmarks share: the program, folders of their own, and the table that they print."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

PROGRAM = str(Path(sys.executable).with_name("nova-tui"))
FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]

_DIGITS = {"x": 2, " s": 2}


class Row(NamedTuple):
    measure: str
    value: float
    #: With the space before it, if it takes one.
    unit: str = ""
    limit: float | None = None
    #: Shown in brackets after the result.
    detail: str = ""
    #: The limit is the least that it may be, and not the most.
    at_least: bool = False

    @property
    def missed(self) -> bool:
        return self.limit is not None and (self.value < self.limit if self.at_least else self.value > self.limit)

    def __str__(self) -> str:
        digits = _DIGITS.get(self.unit, 0 if self.value >= 20 or isinstance(self.value, int) else 1)
        result = f"{self.value:.{digits}f}{self.unit}{f' ({self.detail})' if self.detail else ''}"
        limit = "" if self.limit is None else f"{'at least ' if self.at_least else ''}{self.limit:.3g}{self.unit}"
        return f"| {self.measure} | {result} | {limit}{' **MISSED**' if self.missed else ''} |"


@contextmanager
def own_folders() -> Iterator[Path]:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("SAVES", "CONTENT", "SETTINGS"):
            os.environ[f"NOVA_TUI_{name}"] = str(Path(folder, name.lower()))
        yield Path(folder)


def print_rows(*measures: Iterable[Row]) -> None:
    """Prints every row, and then exits with status 1 if any missed its limit."""
    print("| Measure | Result | Limit |\n|---|---|---|")
    missed = []
    for rows in measures:
        for row in rows:
            print(row, flush=True)
            missed += [row.measure] if row.missed else []
    if missed:
        sys.exit(f"Missed the limit: {'; '.join(missed)}")
