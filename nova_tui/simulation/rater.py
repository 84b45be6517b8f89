"""Rates in a pool of worker processes, which stay warm between ratings."""

import multiprocessing
import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, redirect_stderr
from ctypes import c_longlong
from itertools import count
from typing import NamedTuple, Self

from nova_tui.core.errors import Refusal
from nova_tui.simulation import worker
from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.results import FULL_SIZE, QUICK_STYLES, FightResult, Rating, Size, Style

#: The seeds of a rating's fights are this far apart, so that ratings with neighbouring seeds share no fight.
_SEED_STRIDE = 1_000_003
_MOST_JOBS_BY_DEFAULT = 8
#: Whoever waits for fights hears back at least this often, and may then give up.
_PATIENCE_SECONDS = 0.1
#: How many fights are handed out ahead, for each worker.
_AHEAD = 4
#: If this many fights of each style all run away, the rest would too.
_ENOUGH_RUNAWAYS = 3

#: One matchup's fights, by style and seed.
Played = dict[tuple[Style, int], FightResult]


class Order(NamedTuple):
    """A fight to be played, unless it is in `played`, to which it is then added."""

    matchup: Matchup
    style: Style
    seed: int
    played: Played


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_JOBS_BY_DEFAULT)


class Rater:
    """Plays ratings. It starts no worker until one is needed, and its methods may be called from any thread."""

    def __init__(self, jobs: int = 0) -> None:
        self._jobs = jobs or usual_jobs()
        self._pool: ProcessPoolExecutor | None = None
        # Spawning works the same way on every system, and is safe in a process with threads.
        self._context = multiprocessing.get_context("spawn")
        self._oldest_wanted = self._context.RawValue(c_longlong)
        self._numbers = count()
        #: The numbers of the batches of fights that someone is waiting for.
        self._batches: set[int] = set()
        self._lock = threading.Lock()

    def rate(
        self,
        matchup: Matchup,
        size: Size = FULL_SIZE,
        seed: int = 0,
        played: Played | None = None,
        watch: Callable[[Rating], object] = lambda _: None,
    ) -> Rating:
        """Waits for the whole rating. Raises Refusal if the fight cannot be set up.

        `watch` gets the rating so far, several times a second, and may raise to cancel it. The fights in `played` are
        not played again, and the new ones are added to it.
        """
        results: list[FightResult] = []
        known = {} if played is None else played

        def play(styles: tuple[Style, ...], fights: int) -> None:
            seeds = (seed + number * _SEED_STRIDE for number in range(fights))
            orders = (Order(matchup, style, one, known) for one in seeds for style in styles)
            first, enough = len(results), _ENOUGH_RUNAWAYS * len(styles)
            for result in self.play(orders, lambda: watch(Rating(results, size, done=False))):
                results.append(result)
                if len(results) - first == enough and all(one.ran_away for one in results[first:]):
                    return

        play(QUICK_STYLES, size.quick)
        # Planning on a field that multiplies takes long, and ends the same way.
        if "planned" in Rating(results, size, done=False).styles and not all(one.ran_away for one in results):
            play(("planned",), size.planned)
        return Rating(results, size)

    def play(self, orders: Iterable[Order], check_in: Callable[[], object]) -> Iterator[FightResult]:
        """The results, in the order asked for. `check_in` is called all the while, and may raise to cancel the rest."""
        under_way: deque[tuple[Order, Future[FightResult | str]]] = deque()
        with self._batch() as batch:
            try:
                for order in orders:
                    under_way.append((order, self._begin(batch, order)))
                    if len(under_way) > _AHEAD * self._jobs:
                        yield self._result_of(*under_way.popleft(), check_in)
                while under_way:
                    yield self._result_of(*under_way.popleft(), check_in)
            except BrokenExecutor:
                self.rest()
                raise Refusal("a worker process stopped unexpectedly, perhaps for lack of memory") from None
            finally:
                for _, future in under_way:
                    future.cancel()

    def warm_up(self) -> None:
        """Starts the workers ahead of need."""
        with self._lock:
            self._running_pool()

    @property
    def is_idle(self) -> bool:
        return not self._batches

    def rest(self, wait: bool = False) -> None:
        """Cancels every fight and ends the workers, which start again if they are needed."""
        with self._lock:
            pool, self._pool = self._pool, None
            self._oldest_wanted.value = next(self._numbers)
        if pool:
            pool.shutdown(wait, cancel_futures=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rest(wait=True)

    @contextmanager
    def _batch(self) -> Iterator[int]:
        """Gives a batch its number. On leaving the block, the workers drop any of its fights that they have begun."""
        with self._lock:
            self._batches.add(batch := next(self._numbers))
        try:
            yield batch
        finally:
            with self._lock:
                self._batches.remove(batch)
                self._oldest_wanted.value = max(self._oldest_wanted.value, min(self._batches, default=batch + 1))

    def _begin(self, batch: int, order: Order) -> Future[FightResult | str]:
        if known := order.played.get((order.style, order.seed)):
            future: Future[FightResult | str] = Future()
            future.set_result(known)
            return future
        with self._lock:
            if batch < self._oldest_wanted.value:
                raise CancelledError
            return self._running_pool().submit(worker.play, batch, order.matchup, order.style, order.seed)

    def _result_of(
        self, order: Order, future: Future[FightResult | str], check_in: Callable[[], object]
    ) -> FightResult:
        while not future.done():
            check_in()
            wait([future], _PATIENCE_SECONDS)
        if isinstance(result := future.result(), str):
            raise Refusal(result)
        order.played[order.style, order.seed] = result
        return result

    def _running_pool(self) -> ProcessPoolExecutor:
        if self._pool is None:
            # Otherwise a new Python would import from the working folder, where a GM may keep a random.py.
            os.environ["PYTHONSAFEPATH"] = "1"
            # The pool hands standard error to a helper process, and Textual's stand-in for it is no real file.
            with redirect_stderr(sys.__stderr__):
                self._pool = ProcessPoolExecutor(self._jobs, self._context, worker.start, (self._oldest_wanted,))
            for _ in range(self._jobs):
                self._pool.submit(worker.load_rules)
        return self._pool
