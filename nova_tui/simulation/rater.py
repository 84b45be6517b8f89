"""Rates in worker processes, so that whoever asks never waits.

Each worker is a freshly spawned Python, which works the same way on every system. It reads its orders from a pipe, so
it ends when this process does, even if this one is killed. `multiprocessing` would add a tracker process, and cannot
start while Textual holds the standard streams.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Self

from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.results import STYLES, FightResult, Rating, Style

FIGHTS = 100
#: The seeds of a rating's fights are this far apart, so that ratings with neighbouring seeds share no fight.
_SEED_STRIDE = 1_000_003
_MOST_JOBS_BY_DEFAULT = 8
#: A worker with nothing to do for this long gives its memory back, and is started again when it is needed.
_IDLE_SECONDS = 60.0

#: One matchup's fights, by style and seed.
Played = dict[tuple[Style, int], FightResult]


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_JOBS_BY_DEFAULT)


class RatingRun:
    """One rating under way. Every method but `wait` returns at once, from any thread."""

    def __init__(
        self, matchup: Matchup, fights: int, seed: int, on_change: Callable[[], object] | None, played: Played
    ) -> None:
        self.matchup, self.fights = matchup, fights
        #: Why it stopped short, such as an enemy that does not exist.
        self.fault = ""
        orders = [(style, seed + number * _SEED_STRIDE) for number in range(fights) for style in STYLES]
        self._known = played
        self._results = [played[order] for order in orders if order in played]
        self._orders = iter([order for order in orders if order not in played])
        self._on_change = on_change
        self._over = threading.Event()
        self._lock = threading.Lock()
        if len(self._results) == len(orders):
            self._over.set()

    @property
    def done(self) -> bool:
        """It has finished, failed or been cancelled."""
        return self._over.is_set()

    @property
    def played(self) -> int:
        return len(self._results)

    def rating(self) -> Rating:
        """Of the fights so far."""
        return Rating(self._results.copy(), self.fights)

    def cancel(self) -> None:
        self._over.set()

    def wait(self, seconds: float | None = None) -> bool:
        return self._over.wait(seconds)

    def next_order(self) -> tuple[Style, int] | None:
        with self._lock:
            return None if self.done else next(self._orders, None)

    def take_in(self, reply: FightResult | str) -> None:
        with self._lock:
            if self.done:
                return
            if isinstance(reply, str):
                self.fault = reply
            else:
                self._results.append(reply)
                self._known[reply.style, reply.seed] = reply
            if self.fault or self.played == self.fights * len(STYLES):
                self._over.set()
        if self._on_change:
            self._on_change()


class Rater:
    """A pool of workers that stay warm between ratings. It starts none until it is asked to."""

    def __init__(self, jobs: int = 0) -> None:
        self._jobs = jobs or usual_jobs()
        self._runs: deque[RatingRun] = deque()
        self._threads: list[threading.Thread] = []
        self._changed = threading.Condition()
        self._closed = False

    def start(
        self,
        matchup: Matchup,
        fights: int = FIGHTS,
        seed: int = 0,
        on_change: Callable[[], object] | None = None,
        played: Played | None = None,
    ) -> RatingRun:
        """Ratings are played in the order started. `on_change` is called from another thread, after each fight.

        The fights in `played` are not played again, and the new ones are added to it.
        """
        run = RatingRun(matchup, fights, seed, on_change, {} if played is None else played)
        with self._changed:
            if self._closed:
                run.cancel()
            self._runs.append(run)
            self._changed.notify_all()
        self.warm_up()
        return run

    def warm_up(self) -> None:
        """Starts the workers ahead of need."""
        while len(self._threads) < self._jobs and not self._closed:
            self._threads.append(thread := threading.Thread(target=self._serve, name="rating", daemon=True))
            thread.start()

    def close(self, wait: bool = False) -> None:
        """Cancels every rating. Each worker ends after the fight that it is playing."""
        with self._changed:
            self._closed = True
            for run in self._runs:
                run.cancel()
            self._changed.notify_all()
        for thread in self._threads if wait else ():
            thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close(wait=True)

    def _serve(self) -> None:
        worker = _Worker()
        with suppress(OSError):
            worker.start()
        while not self._closed:
            if order := self._next_order(_IDLE_SECONDS if worker.started else None):
                run, style, seed = order
                run.take_in(worker.play(run, style, seed))
            else:
                worker.stop()
        worker.stop()

    def _next_order(self, seconds: float | None) -> tuple[RatingRun, Style, int] | None:
        """Waits for one. None if none comes in that time, or the pool is closed."""
        with self._changed:
            while not self._closed:
                for run in self._runs.copy():
                    if order := run.next_order():
                        return run, *order
                    if run.done:
                        self._runs.remove(run)
                if not self._changed.wait(seconds):
                    break
        return None


class _Worker:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        #: The rating whose matchup it has set up.
        self._run: RatingRun | None = None

    @property
    def started(self) -> bool:
        return self._process is not None

    def start(self) -> subprocess.Popen[bytes]:
        # It must find the same nova_tui as this process did, and nothing from the working folder.
        path = os.pathsep.join(map(os.path.abspath, sys.path))
        self._process = self._process or subprocess.Popen(
            [sys.executable, "-P", "-m", "nova_tui.simulation.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"PYTHONPATH": path},
            # Only Windows has it. Elsewhere the worker lowers its own priority.
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )
        return self._process

    def play(self, run: RatingRun, style: Style, seed: int) -> FightResult | str:
        """The fight's result, or why there is none."""
        try:
            process = self.start()
            assert process.stdin and process.stdout
            pickle.dump((None if run is self._run else run.matchup, style, seed), process.stdin)
            process.stdin.flush()
            reply: FightResult | str = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.PickleError) as error:
            self.stop()
            return f"a worker stopped during the {style} fight with seed {seed} ({type(error).__name__}: {error})"
        self._run = None if isinstance(reply, str) else run
        return reply

    def stop(self) -> None:
        process, self._process, self._run = self._process, None, None
        if process:
            process.kill()
            with suppress(OSError, ValueError):
                process.communicate()
