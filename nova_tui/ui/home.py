"""The home screen: go on with a campaign or a combat, or begin something else."""

import time
from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from nova_tui import __version__, systems
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural
from nova_tui.storage.content.library import content_paths
from nova_tui.storage.folders import EXAMPLE_SAVE, Folders
from nova_tui.storage.settings import APP_KEYS
from nova_tui.ui.canvas.frames import FRAME, Scroll, Scrolls, beside, box, out_of_sight
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, Span, cells, centred, fit, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import hint, key_name
from nova_tui.ui.past.prompts import MenuPrompt, Press

if TYPE_CHECKING:
    from nova_tui.ui.system_screens import Campaigns

_LOGO = (
    "█▄  █ ▄▀▀▀▄ █   █ ▄▀▀▀▄",
    "█ ▀▄█ █ ☀ █ ▀▄ ▄▀ █▄▄▄█",
    "█   █ ▀▄▄▄▀  ▀▄▀  █   █",
)
_ACTIONS = {
    "c": "Campaigns",
    "n": "New combat",
    "p": "Preparation",
    "r": "Replay",
    "d": "Demo fight",
    "s": "Sample campaign",
}
#: The key that lists the other games' demos. It has a hint in the footer, and no row in the menu.
_OTHER_GAMES = "o"
_ADVICE = "The demo teaches the keys as you play. In a combat, {} lists them all, with the rules."
_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
_MENU_WIDTH, _WIDEST, _LONGEST_NAME = 26, 106, 24
#: A bigger save is not read just to say what is in it.
_DESCRIBED_BYTES = 400_000


class _HomeEntry(NamedTuple):
    name: str
    about: str = ""
    path: Path | None = None
    #: The system whose demo the entry starts.
    demo: str = ""
    #: The campaign that the entry opens. If there is a path too, that save opens on top of the campaign.
    campaign: str = ""
    is_sample: bool = False
    changed: float = 0


class HomeScreen(KeyedScreen):
    def __init__(self) -> None:
        super().__init__()
        #: What the list shows: `saves`, `demos` or `replays`.
        self._listing = "saves"
        self._highlight = 0
        self._fault = self._advice = ""
        self._played: tuple[list[_HomeEntry], list[_HomeEntry]] | None = None
        self._described: dict[Path, str] = {}
        self._scrolls = Scrolls()
        self._export_menu: MenuPrompt | None = None

    def on_screen_resume(self) -> None:
        self._played = None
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
        if self._played is None:
            self._played = _played(self.tracker.folders)
        resumable, saves = self._played
        if self._listing == "demos":
            return [_HomeEntry(name, "a ready-made fight", demo=system) for system, name in systems.NAMES.items()]
        if self._listing == "replays":
            return [*saves, _HomeEntry("example", path=EXAMPLE_SAVE)]
        return resumable or [
            _HomeEntry("Play the demo", "a ready fight, with tips", demo=systems.DEFAULT),
            _HomeEntry("Open the sample", "a campaign of one evening", is_sample=True),
        ]

    def _list(self, width: int, height: int) -> list[Line]:
        items, room = self._items(), height - 2
        self._highlight = min(self._highlight, len(items) - 1)
        first = self._scrolls.first("list", len(items), room, self._highlight)
        shown = list(enumerate(items))[first : first + room]
        longest = min(_LONGEST_NAME, max(cells(item.name) for _, item in shown))
        body = [self._row(index, item, longest, width - FRAME) for index, item in shown]
        titles = {"saves": "Resume" if items[0].changed else "Nothing played yet", "demos": "Demo", "replays": "Replay"}
        foot = out_of_sight("list", first, len(items) - first - room, room)
        return box(line(titles[self._listing], "accent bold"), body, width, height, "accent", foot=foot, pane="list")

    def _row(self, index: int, item: _HomeEntry, longest: int, width: int) -> Line:
        if item.path and item.path not in self._described:
            self._described[item.path] = _describe(item.path, item.campaign)
        about = self._described[item.path] if item.path else item.about
        when = time.strftime("%d %b %H:%M", time.localtime(item.changed)) if item.changed else ""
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
        verb = "replay" if self._listing == "replays" else "resume" if self._chosen().changed else "play"
        back = hint("escape", "back", "escape") if self._listing != "saves" else ()
        export = hint("x", "export", "x") if self._exportable() else ()
        others = hint(_OTHER_GAMES, "other games", _OTHER_GAMES) if self._listing == "saves" else ()
        keys = joined((hint("enter", verb, "enter"), hint("down", "choose", "down"), export, others, back), "  ")
        return styled(fit((Span(" "), *keys), width), "under-surface")

    def _act_on(self, key: str) -> None:
        app = self.app
        if key in _MOVES:
            self._move(_MOVES[key])
        elif key == "enter":
            self._open(self._chosen())
        elif key in (_OTHER_GAMES, "r", "escape"):
            chosen = self._chosen().path
            self._listing = {_OTHER_GAMES: "demos", "r": "replays"}.get(key, "saves")
            same = (index for index, item in enumerate(self._items()) if key == "r" and chosen and item.path == chosen)
            self._highlight = next(same, 1 if key == _OTHER_GAMES else 0)
        elif key == "d":
            self._open(_HomeEntry("", demo=systems.DEFAULT))
        elif key == "n":
            app.push_screen(self.tracker.new_combat_screen())
        elif key == "p":
            from nova_tui.ui.prep.menu import PreparationScreen

            app.push_screen(PreparationScreen())
        elif key == "c":
            app.push_screen(_campaigns().list_screen())
        elif key in (*self._keys("quit"), "ctrl+c"):
            app.exit()
        elif key in self._keys("help"):
            self._advice = _ADVICE.format(key_name(key))
        elif key == "s":
            self._open(_HomeEntry("", is_sample=True))
        elif key == "x" and (path := self._exportable()):
            self._offer_export(path)

    def _chosen(self) -> _HomeEntry:
        items = self._items()
        return items[min(self._highlight, len(items) - 1)]

    def _exportable(self) -> Path | None:
        """The save that `x` would export: the chosen one, unless the GM has given `x` another meaning."""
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
        """An action's keys as the GM has mapped them for all systems, except keys that this menu has had since 1.0."""
        mapped = self.tracker.settings.keys.get("", {}).get(key_id, APP_KEYS[key_id])
        return [key for key in mapped if key == "s" or key not in (*_ACTIONS, _OTHER_GAMES)]

    def _move(self, by: int) -> None:
        self._highlight = max(0, min(len(self._items()) - 1, self._highlight + by))

    def _open(self, item: _HomeEntry) -> None:
        app = self.tracker
        if item.path and self._listing == "replays":
            app.replay(item.path)
        elif item.path and not item.path.exists():
            self._played = None
            raise Refusal(f"{item.path} is no longer there")
        elif item.campaign or item.is_sample:
            self._open_campaign(item.campaign or _campaigns().sample(app.folders), item.path)
        elif item.path:
            app.play(item.path)
        else:
            app.demo(item.demo)
        self._listing, self._highlight, self._played = "saves", 0, None

    def _open_campaign(self, name: str, save: Path | None) -> None:
        screen = _campaigns().screen(self.tracker.folders, name)
        self.app.push_screen(screen)
        try:
            if save:
                self.tracker.play(save)
        except Refusal:
            self.app.pop_screen()
            raise


def _campaigns() -> "Campaigns":
    from nova_tui.ui.system_screens import screens_for

    campaigns = screens_for(systems.DEFAULT).campaigns
    assert campaigns
    return campaigns


def _played(folders: Folders) -> tuple[list[_HomeEntry], list[_HomeEntry]]:
    """What can be resumed, the last played first; and every save. A campaign stands for its finished saves."""
    listings = list(_campaigns().listings(folders)) if content_paths(folders.content) else []
    owners = {path: listing for listing in listings for path in listing.saves}
    saves, resumable = [], []
    for path in folders.list_saves():
        with suppress(OSError):
            entry, owner = _HomeEntry(path.stem, path=path, changed=path.stat().st_mtime), owners.get(path)
            saves.append(entry._replace(name=owner.saves[path], campaign=owner.name) if owner else entry)
            if owner is None:
                resumable.append(entry)
            elif path == owner.in_play:
                resumable.append(saves[-1]._replace(changed=owner.changed))
    resumable += (_HomeEntry(each.name, each.progress, campaign=each.name, changed=each.changed) for each in listings)
    return sorted(resumable, key=lambda entry: -entry.changed), saves


def _describe(path: Path, campaign: str) -> str:
    """What a save holds. A campaign's save is listed under its title, so the campaign's name stands in for that."""
    try:
        if path.stat().st_size > _DESCRIBED_BYTES:
            return "a long combat"
        past = CombatHistory.read(path)
    except (Refusal, OSError):
        return "cannot be read; Enter says why"
    board = past.system.board(past.state, "")
    return " · ".join((campaign or board.title, board.status[0], plural(len(past), "step")))
