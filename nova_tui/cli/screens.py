"""The subcommands that open a screen. A bad save is refused before the screen starts."""

import gc
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.storage.folders import Folders
from nova_tui.ui.play.opening import open_combat, open_demo

if TYPE_CHECKING:
    from nova_tui.web.addresses import Endpoint


def home(options: Namespace, folders: Folders) -> int:
    with _launching():
        return _run(folders, None)


def demo(options: Namespace, folders: Folders) -> int:
    phones = _phones_endpoint(options)
    with _launching():
        return _play(folders, open_demo(folders, options.system), phones, teaching=True)


def play(options: Namespace, folders: Folders) -> int:
    path, phones = folders.save(options.save), _phones_endpoint(options)
    if path.exists() and not _has_terminal():
        # What is wrong with the save matters more than the missing terminal.
        open_combat(folders, path, options.system).close()
    with _launching():
        return _play(folders, open_combat(folders, path, options.system), phones)


def replay(options: Namespace, folders: Folders) -> int:
    from nova_tui.ui.past.replay import ReplayScreen

    screen = ReplayScreen(folders.save(options.save), options.players, _phones_endpoint(options))
    with _launching():
        return _run(folders, lambda _: screen)


def watch(options: Namespace, folders: Folders) -> int:
    from nova_tui.ui.past.watch import WatchScreen

    screen = WatchScreen(folders.save(options.save) if options.save else folders)
    with _launching():
        return _run(folders, lambda _: screen)


@contextmanager
def _launching() -> Iterator[None]:
    if not _has_terminal():
        raise Refusal("this needs a terminal; `nova-tui run`, `show` and `export` work without one")
    # Importing and loading a save make no garbage, and the collector would take a fifth of the launch.
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _has_terminal() -> bool:
    """Textual reads the standard input and draws on the standard error."""
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def _phones_endpoint(options: Namespace) -> "Endpoint | None":
    if options.phones is None:
        return None
    from nova_tui.web.addresses import parse_endpoint

    try:
        return parse_endpoint(options.phones)
    except Refusal as refusal:
        raise refusal.at("--phones") from None


def _play(folders: Folders, combat: Combat, phones: "Endpoint | None", teaching: bool = False) -> int:
    from nova_tui.ui.play.screen import CombatScreen

    with combat:
        return _run(folders, lambda app: CombatScreen(combat, app.settings, teaching, phones))


def _run(folders: Folders, first: Callable[[Any], Any] | None) -> int:
    from nova_tui.ui.app import TrackerApp
    from nova_tui.ui.terminal import end_on_signals

    app: TrackerApp = TrackerApp(folders, (lambda: first(app)) if first else None)
    end_on_signals(app)
    gc.freeze()
    gc.enable()
    app.run()
    if app.crash is not None:
        raise app.crash
    return app.return_code or 0
