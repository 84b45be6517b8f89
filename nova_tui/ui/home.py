"""The home screen: resume a combat, or begin something else."""

import time
from collections.abc import Hashable
from pathlib import Path
from typing import NamedTuple

from nova_tui import __version__, systems
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural
from nova_tui.storage.folders import EXAMPLE_SAVE
from nova_tui.storage.settings import APP_KEYS
from nova_tui.ui.canvas.frames import FRAME, Scroll, Scrolls, beside, box, out_of_sight
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, Span, cells, centred, fit, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import hint, key_name
from nova_tui.ui.past.prompts import MenuPrompt, Press

_LOGO = (
    "█▄  █ ▄▀▀▀▄ █   █ ▄▀▀▀▄",
    "█ ▀▄█ █ ☀ █ ▀▄ ▄▀ █▄▄▄█",
    "█   █ ▀▄▄▄▀  ▀▄▀  █   █",
)
_ACTIONS = {
    "n": "New combat",
    "d": "Demo fight",
    "o": "Other games' demos",
    "r": "Replay",
    "p": "Preparation",
    "c": "Campaigns",
}
_ADVICE = "The demo teaches the keys as you play. In a combat, {} lists them all, with the rules."
_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
_MENU_WIDTH, _WIDEST, _LONGEST_NAME = 26, 106, 24
#: A bigger save is not read just to say what is in it.
_DESCRIBED_BYTES = 400_000


class _HomeEntry(NamedTuple):
    name: str
    about: str = ""
    path: Path | None = None
    #: The system whose demo it starts.
    demo: str = ""


class HomeScreen(KeyedScreen):
    def __init__(self) -> None:
        super().__init__()
        #: `saves`, `demos` or `replays`.
        self._listing = "saves"
        self._highlight = 0
        self._fault = self._advice = ""
        self._saves: list[Path] | None = None
        self._described: dict[Path, tuple[str, str]] = {}
        self._scrolls = Scrolls()
        self._export_menu: MenuPrompt | None = None

    def on_screen_resume(self) -> None:
        self._saves = None
        self._described.clear()
        self.redraw()

    def press(self, key: str) -> None:
        self._fault = self._advice = ""
        try:
            if self._export_menu:
                self._answer(self._export_menu, key)
            else:
                self._act_on(key)
        except Refusal as refusal:
            self._fault = str(refusal)

    def click(self, action: Hashable) -> None:
        if isinstance(action, Press):
            self.press(action.key)
            return
        self._export_menu = None
        if isinstance(action, Scroll):
            self._move(action.by)
        elif isinstance(action, int):
            self._highlight = action
            self.press("enter")
        else:
            self.press(str(action))

    def paint(self, width: int, height: int) -> list[Line]:
        span = min(width, _WIDEST)
        top = [*(centred(line(row, "accent bold"), width) for row in _LOGO), ()]
        top += [
            centred(line(f"An unofficial combat tracker for NOVA by Gila RPGs · {__version__}", "muted"), width),
            (),
        ]
        fault = self._fault or self.tracker.settings.fault
        below = [*wrap((Span(" Saves are in ", "muted"), Span(str(self.tracker.folders.saves))), span, 1)[:2]]
        below += wrap(line(f" {self._advice}", "accent"), span, 1) if self._advice else ()
        below += wrap((Span(" ! ", "alarm"), Span(f" {fault}", "harm bold")), span, 4)[:5] if fault else ()
        actions = _ACTIONS | dict.fromkeys(self._keys("quit")[:1], "Quit")
        menu = [hint(key, f" {label}", key) for key, label in actions.items()]
        tall = max(4, min(16, max(len(menu), len(self._items())) + 2, height - len(top) - len(below) - 1))
        panes = beside(
            self._list(max(20, span - _MENU_WIDTH), tall), box(line("Start", "bold"), menu, _MENU_WIDTH, tall)
        )
        margin = Span(" " * ((width - span) // 2))
        rows = [
            *[()] * max(0, (height - len(top) - tall - len(below) - 2) // 2),
            *top,
            *((margin, *row) for row in (*panes, *below)),
        ]
        foot = self._export_menu.lines(width) if self._export_menu else [self._footer(width)]
        return [*(rows + [()] * height)[: max(0, height - len(foot))], *foot]

    def _items(self) -> list[_HomeEntry]:
        if self._saves is None:
            self._saves = self.tracker.folders.list_saves()
        saves = [_HomeEntry(path.stem, path=path) for path in self._saves]
        if self._listing == "demos":
            return [_HomeEntry(name, "a ready-made fight", demo=system) for system, name in systems.NAMES.items()]
        if self._listing == "replays":
            return [*saves, _HomeEntry("example", path=EXAMPLE_SAVE)]
        return saves or [_HomeEntry("Play the demo", "a ready fight, with tips", demo=systems.DEFAULT)]

    def _list(self, width: int, height: int) -> list[Line]:
        items, room = self._items(), height - 2
        self._highlight = min(self._highlight, len(items) - 1)
        first = self._scrolls.first("list", len(items), room, self._highlight)
        shown = list(enumerate(items))[first : first + room]
        longest = min(_LONGEST_NAME, max(cells(item.name) for _, item in shown))
        body = [self._row(index, item, longest, width - FRAME) for index, item in shown]
        titles = {"saves": "Resume" if self._saves else "No combats yet", "demos": "Demo", "replays": "Replay"}
        foot = out_of_sight("list", first, len(items) - first - room, room)
        return box(line(titles[self._listing], "accent bold"), body, width, height, "accent", foot=foot, pane="list")

    def _row(self, index: int, item: _HomeEntry, longest: int, width: int) -> Line:
        if item.path and item.path not in self._described:
            self._described[item.path] = _describe(item.path)
        about, when = self._described[item.path] if item.path else (item.about, "")
        here = index == self._highlight
        left = (
            Span("› " if here else "  ", "accent"),
            Span(item.name.ljust(longest), "bold"),
            Span(f"  {about}", "muted"),
        )
        return styled(
            spread(left, line(when, "muted") if width > 60 else (), width), "on-chosen" if here else "", index
        )

    def _footer(self, width: int) -> Line:
        verb = "replay" if self._listing == "replays" else "resume" if self._items()[0].path else "play"
        back = hint("escape", "back", "escape") if self._listing != "saves" else ()
        export = hint("x", "export", "x") if self._exportable() else ()
        keys = joined((hint("enter", verb, "enter"), hint("down", "choose", "down"), export, back), "  ")
        return styled(fit((Span(" "), *keys), width), "under-surface")

    def _act_on(self, key: str) -> None:
        app = self.app
        if key in _MOVES:
            self._move(_MOVES[key])
        elif key == "enter":
            self._open(self._chosen())
        elif key in ("o", "r", "escape"):
            if key != "r" or self._listing != "saves":
                self._highlight = 1 if key == "o" else 0
            self._listing = {"o": "demos", "r": "replays"}.get(key, "saves")
        elif key == "d":
            self._open(_HomeEntry("", demo=systems.DEFAULT))
        elif key == "n":
            app.push_screen(self.tracker.new_combat_screen())
        elif key == "p":
            from nova_tui.ui.prep.menu import PreparationScreen

            app.push_screen(PreparationScreen())
        elif key == "c":
            from nova_tui.ui.system_screens import screens_for

            if campaigns := screens_for(systems.DEFAULT).campaigns:
                app.push_screen(campaigns())
        elif key in (*self._keys("quit"), "ctrl+c"):
            app.exit()
        elif key in self._keys("help"):
            self._advice = _ADVICE.format(key_name(key))
        elif key == "x" and (path := self._exportable()):
            self._offer_export(path)

    def _chosen(self) -> _HomeEntry:
        items = self._items()
        return items[min(self._highlight, len(items) - 1)]

    def _exportable(self) -> Path | None:
        """The chosen save, unless the GM has given `x` another meaning."""
        return None if "x" in (*self._keys("quit"), *self._keys("help")) else self._chosen().path

    def _offer_export(self, path: Path) -> None:
        from nova_tui.ui.past.export_menu import export_menu

        self._export_menu = export_menu(path.stem, CombatHistory.read(path), self._advise)

    def _advise(self, advice: str) -> None:
        self._advice = advice

    def _answer(self, menu: MenuPrompt, key: str) -> None:
        if key in ("escape", "ctrl+c", *self._keys("quit")) and not menu.press(key):
            self._export_menu = None
        elif export := menu.press(key):
            self._export_menu = None
            export()

    def _keys(self, key_id: str) -> list[str]:
        """As the GM has mapped them for every system, but for those that the menu has taken."""
        mapped = self.tracker.settings.keys.get("", {}).get(key_id, APP_KEYS[key_id])
        return [key for key in mapped if key not in _ACTIONS]

    def _move(self, by: int) -> None:
        self._highlight = max(0, min(len(self._items()) - 1, self._highlight + by))

    def _open(self, item: _HomeEntry) -> None:
        app = self.tracker
        if item.path is None:
            app.demo(item.demo)
        elif self._listing == "replays":
            app.replay(item.path)
        elif not item.path.exists():
            self._saves = None
            raise Refusal(f"{item.path} is no longer there")
        else:
            app.play(item.path)
        self._listing, self._highlight, self._saves = "saves", 0, None


def _describe(path: Path) -> tuple[str, str]:
    """What a save holds, and when it was last played."""
    try:
        status = path.stat()
        when = time.strftime("%d %b %H:%M", time.localtime(status.st_mtime))
        if status.st_size > _DESCRIBED_BYTES:
            return "a long combat", when
        past = CombatHistory.read(path)
    except (Refusal, OSError):
        return "cannot be read; Enter says why", ""
    board = past.system.board(past.state, "")
    return " · ".join((board.title, board.status[0], plural(len(past), "step"))), when
