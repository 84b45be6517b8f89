"""Living with a real terminal: signals, and a window that closes."""

import os
import signal
import sys
from typing import Any, NoReturn

from textual.app import App


def end_on_signals(app: App[Any]) -> None:
    """Call before running the app. Every step is already on disk, so only the terminal needs tidying."""

    def terminate(*_: object) -> None:
        if app._loop is None:
            sys.exit(0)
        app._loop.call_soon_threadsafe(app.call_later, app.exit)

    signal.signal(signal.SIGTERM, terminate)
    signal.signal(signal.SIGINT, terminate)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, hang_up)


def hang_up(*_: object) -> NoReturn:
    """With the terminal gone, Textual's shutdown would wait for ever to write to it. A save's lock dies with us."""
    os._exit(0)
