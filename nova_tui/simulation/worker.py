"""A worker process: it plays each fight that is asked of it on standard input, and ends when that closes."""

import contextlib
import gc
import os
import pickle
import signal
import sys

from nova_tui.core.errors import Refusal
from nova_tui.simulation.simulator import Simulator


def main() -> None:
    # Ctrl-C reaches every process of the terminal, and is the parent's to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # The screen's keys come first.
        with contextlib.suppress(OSError):
            os.nice(5)
    gc.set_threshold(20_000, 20, 100)
    requests, replies = sys.stdin.buffer, sys.stdout.buffer
    simulator: Simulator | None = None
    with contextlib.suppress(EOFError, OSError):
        while True:
            matchup, style, seed = pickle.load(requests)
            try:
                simulator = Simulator(matchup) if matchup else simulator
                assert simulator is not None
                pickle.dump(simulator.result(style, seed), replies)
            except Refusal as refusal:
                pickle.dump(str(refusal), replies)
            replies.flush()


if __name__ == "__main__":
    main()
