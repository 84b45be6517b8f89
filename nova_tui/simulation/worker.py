"""What runs in a worker process. The rules are imported only there, and only once its signals are set."""

import contextlib
import gc
import multiprocessing
import os
import signal
import sys
import threading
from ctypes import c_longlong
from functools import lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from nova_tui.core.errors import Refusal
from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.results import FightResult, Style

if TYPE_CHECKING:
    from nova_tui.simulation.simulator import Simulator

#: Shared with the parent: the fights of every batch numbered below this are no longer wanted.
_oldest_wanted = c_longlong()
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000


class _Unwanted(BaseException):
    """Gives up a fight. It is not an Exception, which the fight would report as a bug in the rules."""


def start(oldest_wanted: c_longlong) -> None:
    global _oldest_wanted
    _oldest_wanted = oldest_wanted
    # Ctrl-C reaches every process of the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _give_way_to_the_screen()
    gc.set_threshold(20_000, 20, 100)


def load_rules() -> None:
    # Importing makes no garbage, and what it leaves never becomes any.
    gc.disable()
    import_module("nova_tui.simulation.simulator")
    gc.freeze()
    gc.enable()


def play(batch: int, matchup: Matchup, style: Style, seed: int) -> FightResult | str:
    """The fight's result, or why there is none."""

    def check_in() -> None:
        if batch < _oldest_wanted.value:
            raise _Unwanted

    try:
        check_in()
        return _simulator(_Order(batch, matchup)).result(style, seed, check_in)
    except Refusal as refusal:
        return str(refusal)
    except _Unwanted:
        return "it was cancelled"


class _Order:
    """A cache key. A matchup is set up again for each batch, since the GM's files may have changed."""

    def __init__(self, batch: int, matchup: Matchup) -> None:
        self.batch, self.matchup = batch, matchup

    def __hash__(self) -> int:
        return self.batch

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Order) and (other.batch, other.matchup) == (self.batch, self.matchup)


# A class's strength takes sixty matchups in turn.
@lru_cache(maxsize=64)
def _simulator(order: _Order) -> "Simulator":
    from nova_tui.simulation.simulator import Simulator

    return Simulator(order.matchup)


def _end_with_parent() -> None:
    """The executor's own workers would wait for ever if their parent were killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _give_way_to_the_screen() -> None:
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        # -1 stands for this process.
        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY_CLASS)
    else:
        with contextlib.suppress(OSError):
            os.nice(5)
