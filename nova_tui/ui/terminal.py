"""Living with a real terminal: signals, and a window that closes."""

import os
import signal
import sys
from typing import Any, NoReturn

from textual.app import App


def end_on_signals(app: App[Any]) -> None:
    """Ends the app cleanly on a signal; call it before running. Steps are on disk, so only the terminal needs care."""

    def terminate(*_: object) -> None:
        if app._loop is None:
            sys.exit(0)
        app._loop.call_soon_threadsafe(app.call_later, app.exit)

    signal.signal(signal.SIGTERM, terminate)
    signal.signal(signal.SIGINT, terminate)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, hang_up)


def hang_up(*_: object) -> NoReturn:
    """Exits at once, since Textual would wait for ever to write to a closed terminal. The save's lock dies with us."""
    os._exit(0)
