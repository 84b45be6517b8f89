"""The preparation menu, with whatever in the GM's content folder does not load."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from attrs import frozen
from textual import events
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from nova_tui import systems
from nova_tui.checking import ContentChecker
from nova_tui.core.text import plural
from nova_tui.storage.content.files import read_content_file
from nova_tui.storage.content.library import content_paths
from nova_tui.storage.content.writing import is_built_in
from nova_tui.storage.drafts import Drafts
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import ItemList
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key, PrepScreen
from nova_tui.ui.prep.new_combat import NewCombatScreen
from nova_tui.ui.system_screens import screens_for


@frozen
class _MenuItem:
    key: str
    label: str
    #: The kind of entry that the item leads to, if any.
    kind: str
    about: str
    screen: Callable[[], Screen[Any]]


#: A kind's key is the initial of its title, but Sparks have that of Squads, and Campaigns that of Classes.
_KEYS = {"squad": "u", "class": "l"}
_FIRST_STEPS = (
    "Nothing of your own yet. For your table's first fight:",
    "",
    "Press u, then n, and build each player's character into a squad.",
    "",
    "Then press p on the squad, pick an encounter, and start.",
)


class PreparationScreen(PrepScreen[None]):
    """The menu. It opens on the rule system of the file that the GM changed last."""

    DEFAULT_CSS = """
    PreparationScreen {
        & #menu { max-width: 60; }
        & ItemList { text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("enter", "enter"),
        in_turn("right", "system(1)"),
        in_turn("left", "system(-1)"),
    ]

    def __init__(self) -> None:
        super().__init__("Preparation")
        self._list = ItemList(eager=True)
        self._panel = Vertical(self._list, id="menu", classes="panel")
        self._items: list[_MenuItem] = []

    def body(self) -> Iterable[Widget]:
        self.preview.border_title = Content("Your content")
        yield Horizontal(self._panel, self.preview)

    def keys(self) -> Sequence[Key]:
        return [("Enter", "open", "enter"), ("←→", "rule system", "system(1)"), *super().keys()]

    def on_mount(self) -> None:
        self.change_system(self._latest_system())
        self._show_menu()

    def on_screen_resume(self) -> None:
        self.library.reload()
        self.preview.show(text.lines(self._report()))

    def on_item_list_chosen(self) -> None:
        self.action_enter()

    def on_key(self, event: events.Key) -> None:
        keys = [item.key for item in self._items]
        if event.key in keys:
            self._list.highlighted = keys.index(event.key)
            self.action_enter()

    def action_enter(self) -> None:
        self.open(self._items[self._list.highlighted or 0].screen())

    def action_system(self, by: int) -> None:
        ids = list(systems.NAMES)
        self.change_system(ids[(ids.index(self.system_id) + by) % len(ids)])
        self._show_menu()
        self.preview.show(text.lines(self._report()))

    def _latest_system(self) -> str:
        with suppress(OSError, ValueError):
            latest = max(content_paths(self.tracker.folders.content), key=os.path.getmtime)
            for system_id, _ in read_content_file(latest).entries:
                if system_id in systems.NAMES:
                    return system_id
        return systems.DEFAULT

    def _show_menu(self) -> None:
        self._items = list(self._menu_items())
        self._panel.border_title = Content(f"‹ {systems.NAMES[self.system_id]} ›")
        self._list.show(list(map(self._row, self._items)))

    def _menu_items(self) -> Iterable[_MenuItem]:
        screens = screens_for(self.system_id)
        for kind in systems.load(self.system_id).rules().kinds.values():
            if kind.fields:
                browser = screens.preparation().browsers.get(kind.id) or partial(EntryBrowser, self.system_id, kind)
                yield _MenuItem(_KEYS.get(kind.id, kind.title[0].lower()), kind.title, kind.id, kind.about, browser)
        if screens.campaigns:
            about = "Briefing, Deployment, Debriefing"
            yield _MenuItem("c", "Campaigns and missions", "campaign", about, screens.campaigns.list_screen)
        new_combat = partial(NewCombatScreen, system_id=self.system_id)
        yield _MenuItem("n", "New combat", "", "Take a squad into an encounter", new_combat)

    def _row(self, item: _MenuItem) -> Content:
        head = text.joined(text.title(f" {item.key}"), text.padded(text.strong(item.label), 30), between="  ")
        return text.lines([head, text.muted(f"    {item.about}"), *([""] if self.has_class("-tall") else [])])

    def _unsaved(self) -> Iterable[text.Words]:
        if drafts := Drafts(self.tracker.folders).all():
            yield text.warning("Not saved. Open the same form again to carry on:")
            yield from (*(f"  {draft.title}" for draft in drafts), "")

    def _holdings(self) -> Iterable[text.Words]:
        for item in self._items:
            if own := [entry.name for entry in self.library.entries(item.kind) if not is_built_in(entry)]:
                yield from ("", text.strong(item.label), ", ".join(own))

    def _report(self) -> Iterable[text.Words]:
        folders = self.tracker.folders
        paths = content_paths(folders.content)
        faults = [fault.replace(f"{folders.content}{os.sep}", "") for fault in ContentChecker(folders, paths).faults()]
        yield from self._unsaved()
        yield from (text.muted(str(folders.content)), "")
        if not paths:
            yield from _FIRST_STEPS
        elif not faults:
            yield text.good(f"✓ {plural(len(paths), 'file')}, with no faults")
        else:
            yield text.strong(f"{plural(len(faults), 'fault')}. Everything else has loaded.")
            yield from (line for fault in faults for line in ("", text.fault(fault)))
        yield from self._holdings()
