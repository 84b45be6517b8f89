"""Prints each measure beside its limit, and fails if any misses it."""

import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median, quantiles

from benchmarks import campaign, forms, importing, phones, rating
from benchmarks.fights import script
from benchmarks.probe import Probe
from benchmarks.table import FLOOR, PROGRAM, Row, own_folders, print_rows

SIZES = {"usual": (12, 200), "large": (200, 10_000)}
LAUNCHES, REPEATS = 9, 20
RIGHT, LEFT, HOME, END = "\x1b[C", "\x1b[D", "\x1b[H", "\x1b[F"


def main() -> None:
    with own_folders() as folder:
        fights = (scripts(folder), launches(), keys(), seeks())
        others = (importing.measures(), phones.measures(), campaign.measures(), forms.measures(), rating.rows())
        print_rows(*fights, *others)


def scripts(folder: Path) -> Iterator[Row]:
    """Also makes the saves that the other measures open."""
    seconds = {}
    for name, size in (SIZES | {"tenth": (200, 1_000)}).items():
        (path := folder / f"{name}.nova").write_text(script(*size))
        seconds[name] = _seconds("run", str(path), "--save", name, "--seed", "1")
    yield Row("`run --save`, large", seconds["large"], " s", 10)
    loads = {name: min(_seconds("show", name) for _ in range(3)) for name in ("tenth", "large")}
    yield Row("`show`, 10,000 steps against 1,000", loads["large"] / loads["tenth"], "x", 10)


def launches() -> Iterator[Row]:
    """Taken in turns, so that a busy moment slows the floor too. The first of each only warms the caches."""
    commands = {"floor": FLOOR} | {name: [PROGRAM, "play", name] for name in SIZES}
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(LAUNCHES + 1):
        for name, command in commands.items():
            with Probe(command) as probe:
                times[name].append(probe.launch_ms)
    floor = median(times["floor"][1:])
    yield Row("Launch, floor", floor, " ms")
    for name, limit in zip(SIZES, (1.75, 4), strict=True):
        yield _against(f"Launch to the board, {name}", median(times[name][1:]), floor, limit)


def keys() -> Iterator[Row]:
    for name, memory in zip(SIZES, (60, 150), strict=True):
        with Probe(FLOOR) as floor, Probe([PROGRAM, "play", name]) as probe:
            floor.rest(0.2)
            probe.rest(1)
            # Dash: the Power, its target, Enter. Then undo it.
            rounds = [(floor.press("x"), *map(probe.press, "1e\ru")) for _ in range(REPEATS)]
            least, *action, undo = (median(column) for column in zip(*rounds, strict=True))
            yield Row(f"Key to paint, floor beside {name}", least, " ms")
            yield _against(f"Undo, {name}", undo, least, 5)
            yield _against(f"Single-target Power, its slowest key, {name}", max(action), least, 5)
            yield _worst(f"New viewpoint, 95th percentile, {name}", probe.press, [RIGHT, RIGHT, LEFT, LEFT])
            yield _worst(f"Area Power and its undo, 95th percentile, {name}", probe.press, "2\ru")
            yield Row(f"Memory, {name}", probe.megabytes(), " MB", memory)
            yield Row(f"Idle CPU, {name}", probe.idle_percent(3), "%", 1)


def seeks() -> Iterator[Row]:
    with Probe([PROGRAM, "replay", "large"]) as probe:
        probe.rest(1)
        times = [probe.press(key) for key in (END, LEFT, "\x1b[5~", "\x1b[A", HOME, "\x1b[6~") * 3]
        for step in range(137, 10_000, 701):
            probe.press(f"/{step}")
            times.append(probe.press("\r"))
    yield Row("Replay seek, the slowest, large", max(times), " ms", 50)


def _seconds(*arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run([PROGRAM, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - started


def _against(measure: str, milliseconds: float, floor: float, limit: float) -> Row:
    return Row(measure, milliseconds / floor, "x", limit, f"{milliseconds:.{0 if milliseconds > 99 else 1}f} ms")


def _worst(measure: str, press: Callable[[str], float], cycle: Sequence[str]) -> Row:
    return Row(measure, quantiles([press(key) for _ in range(REPEATS) for key in cycle], n=20)[-1], " ms", 50)


if __name__ == "__main__":
    main()
