"""The speed and the strength of the bot, for docs/development/performance.md. Alone: `python -m benchmarks.rating`."""

import contextlib
import io
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median

from benchmarks import release_1_1, wins
from benchmarks.greedy import GreedySquad
from benchmarks.probe import Probe
from benchmarks.table import FLOOR, Row, own_folders, print_rows
from nova_tui.cli.main import main as nova_tui
from nova_tui.combat.combat import Combat
from nova_tui.core.history import whole_command
from nova_tui.simulation import suggestion
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.results import QUICK_STYLES
from nova_tui.simulation.simulator import Simulator
from nova_tui.systems.nova.system import SYSTEM as NOVA

PROGRAM = [sys.executable, "-m", "nova_tui"]
SQUADS = ("first-light", "long-night")
ENCOUNTERS = ("sunken-relay", "overpass-toll", "spire-picket", "hollow-nest", "midnight-mass")
TWELVE_ENEMIES = (
    "squad first-light",
    "add 4 Talon Trooper near",
    "add 2 Raven Marksman far",
    "add Carrion Legate far",
    "add Rook Bulwark close",
    "add 2 Shrike Diver far behind",
    "add 2 Magpie Jammer near behind",
    "start",
    "gm !",
)


def rows() -> Iterator[Row]:
    for measure in (cpu, cpu_against_1_1, strength, wins.rows, suggested_turn, workers, on_screen):
        yield from measure()


def cpu(seeds: int = 5) -> Iterator[Row]:
    """`run` is timed in this process, less its time for the set-up alone, so that neither side pays for a launch."""
    simulated = scripted = 0.0
    fights = 0
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "fight.nova")
        for pairing in _matchups(*SQUADS):
            simulator = Simulator(pairing)
            set_up = _cpu_of_run(script, pairing.lines)
            for style, seed in ((style, seed) for style in QUICK_STYLES for seed in range(seeds)):
                steps = simulator.played(style, seed).steps
                scripted += (
                    _cpu_of_run(script, (*pairing.lines, *(str(whole_command(step)) for step in steps))) - set_up
                )
                simulated += _cpu(lambda: simulator.result(style, seed))  # noqa: B023
                fights += 1
    both = f"{1000 * simulated / fights:.0f} ms against {1000 * scripted / fights:.0f}"
    yield Row("CPU for a simulated fight, against `run` playing its script", simulated / scripted, "x", 2.5, both)


def cpu_against_1_1(turns: int = 4) -> Iterator[Row]:
    """The whole of `rate`, with its worker. The two take turns and the least of each counts, since noise only adds."""
    with release_1_1.checked_out() as old:
        if old is None:
            print("CPU against 1.1 is not measured, since it needs the git history", file=sys.stderr)
            return
        seconds = {old: 0.0, release_1_1.ROOT: 0.0}
        for squad, encounter in (("first-light", "sunken-relay"), ("long-night", "spire-picket")):
            command = ["-m", "nova_tui", "rate", encounter, "--squad", squad, "--jobs", "1"]
            tries = [{tree: _cpu_of_python(tree, command) for tree in seconds} for _ in range(turns)]
            seconds = {tree: seconds[tree] + min(one[tree] for one in tries) for tree in seconds}
    before, now = seconds.values()
    both = f"{now / 2:.1f} s against {before / 2:.1f}"
    yield Row("CPU for a rating that needs no planning, against 1.1", now / before, "x", 1.25, both)


def strength(seeds: int = 10) -> Iterator[Row]:
    for squad in SQUADS:
        careful, greedy = [], []
        for pairing in _matchups(squad):
            ours, baseline = Simulator(pairing), Simulator(pairing, GreedySquad)
            careful += (ours.result("careful", seed).health_lost for seed in range(seeds))
            greedy += (baseline.result("careful", seed).health_lost for seed in range(seeds))
        yield Row(
            f"Health lost by the careful squad, {squad}, against a greedy search", mean(careful), limit=mean(greedy)
        )


def suggested_turn() -> Iterator[Row]:
    combat = Combat(NOVA)
    for line in TWELVE_ENEMIES:
        combat.play(line)
    seconds = _cpu(lambda: suggestion.work_out(combat, suggestion.suggest(combat)))
    yield Row("CPU for a suggested GM turn and its preview, 12 enemies", 1000 * seconds, " ms", 100)
    with tempfile.TemporaryDirectory() as folder:
        save = str(Path(folder, "twelve.jsonl"))
        script = "\n".join(TWELVE_ENEMIES).encode()
        subprocess.run([*PROGRAM, "run", "-", "--save", save], input=script, check=True, stdout=subprocess.DEVNULL)
        with Probe([*PROGRAM, "play", save]) as probe:
            probe.rest(1)
            first, *later = [(probe.press("Y"), probe.press("\x03"))[0] for _ in range(11)]
    yield Row("The same, from key to paint", median(later), " ms", 100, f"{first:.0f} the first time")


def workers() -> Iterator[Row]:
    seconds: dict[int, list[float]] = {1: [], 2: []}
    peak = 0.0
    for jobs in (1, 2) * 2:
        started = time.perf_counter()
        command = [*PROGRAM, "rate", "hollow-nest", "--squad", "long-night", "--jobs", str(jobs)]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                peak = max([peak, *_megabytes_of_children(process.pid)])
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(0.25)
        seconds[jobs].append(time.perf_counter() - started)
    one, two = min(seconds[1]), min(seconds[2])
    yield Row(
        "Speed of `rate` with two workers against one",
        one / two,
        "x",
        1.7,
        f"{two:.1f} s against {one:.1f}",
        at_least=True,
    )
    yield Row("Memory of a worker", peak, " MB", 60)


def on_screen(launches: int = 7) -> Iterator[Row]:
    """From the key that opens New combat, with no form loaded and no worker running. The first warms the caches."""
    floors, firsts = [], []
    for _ in range(launches + 1):
        with Probe(FLOOR) as floor:
            floors.append(floor.launch_ms)
        with Probe(PROGRAM, ready="New combat") as probe:
            firsts.append(probe.press_until("n", "Health lost"))
    first, launch = median(firsts[1:]), median(floors[1:])
    yield Row("First figures on screen, against a launch of the floor app", first / launch, "x", 5, f"{first:.0f} ms")
    with Probe(PROGRAM, ready="New combat") as probe:
        probe.press_until("n", "Health lost")
        during = median(probe.press_until(letter, letter) for letter in "αβγδεζηθι")
        probe.press_until("", "From 200 fights")
        after = median(probe.press_until(letter, letter) for letter in "κλμνξπρστ")
        yield Row("A key in a form while it is rated", during, " ms", detail=f"{after:.0f} once it is done")
        probe.rest(1)
        yield Row("Idle CPU once it is rated", probe.idle_percent(3), "%", 1)


def _matchups(*squads: str) -> list[Matchup]:
    return [matchup((f"squad {squad}",), encounter) for squad in squads for encounter in ENCOUNTERS]


def _cpu(work: Callable[[], object]) -> float:
    """The best of three."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def _cpu_of_python(tree: Path, arguments: list[str]) -> float:
    before = os.times()
    release_1_1.python(tree, *arguments)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def _cpu_of_run(script: Path, lines: tuple[str, ...]) -> float:
    def run() -> None:
        with contextlib.redirect_stdout(io.StringIO()):
            assert nova_tui(["run", str(script)]) == 0

    script.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return _cpu(run)


def _megabytes_of_children(parent: int) -> Iterator[float]:
    with contextlib.suppress(OSError):
        for children in Path(f"/proc/{parent}/task").glob("*/children"):
            for child in children.read_text().split():
                for line in Path(f"/proc/{child}/status").read_text().splitlines():
                    if line.startswith("VmHWM"):
                        yield int(line.split()[1]) / 1024


if __name__ == "__main__":
    with own_folders():
        print_rows(rows())
