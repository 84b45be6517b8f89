"""The preparation menu, with whatever in the GM's content folder does not load."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar

from attrs import frozen
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from nova_tui.combat.checking import ContentChecker
from nova_tui.core.text import plural
from nova_tui.storage.content.library import content_paths
from nova_tui.storage.content.writing import is_built_in
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import ItemList
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key, PrepScreen
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.nova.prep.sparks import SparksScreen, SquadsScreen
from nova_tui.ui.prep.new_combat import NewCombatScreen


@frozen
class _Door:
    key: str
    label: str
    #: The kind of entry that is kept behind it, if any.
    kind: str
    about: str
    screen: Callable[[], Screen[Any]]


def _campaigns() -> Screen[Any]:
    from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen

    return CampaignsScreen()


_DOORS = (
    _Door("s", "Sparks", "spark", "Class, points and mods", SparksScreen),
    _Door("u", "Squads", "squad", "The Sparks who deploy together", SquadsScreen),
    _Door("b", "Bestiary", "enemy", "Stat blocks, Variants and Elites", BestiaryScreen),
    _Door("e", "Encounters", "encounter", "Bands, waves and their cost", EncountersScreen),
    _Door("c", "Campaigns and missions", "campaign", "Briefing, Deployment, Debriefing", _campaigns),
    _Door("n", "New combat", "", "Take a squad into an encounter", NewCombatScreen),
)
_FIRST_STEPS = (
    "Nothing of your own yet. For your table's first fight:",
    "",
    "Press u, then n, and build each player's Spark into a squad.",
    "",
    "Then press p on the squad, pick or generate an encounter, and start.",
)


class PreparationScreen(PrepScreen[None]):
    DEFAULT_CSS = "PreparationScreen #doors { max-width: 60; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("enter", "enter"),
        *(in_turn(door.key, f"enter({number})") for number, door in enumerate(_DOORS)),
    ]

    def __init__(self) -> None:
        super().__init__("Preparation")
        self._list = ItemList(eager=True)

    def body(self) -> Iterable[Widget]:
        self.preview.border_title = Content("Your content")
        yield Horizontal(Vertical(self._list, id="doors", classes="panel"), self.preview)

    def keys(self) -> Sequence[Key]:
        return [("Enter", "open", "enter"), *super().keys()]

    def on_screen_resume(self) -> None:
        self.library.reload()
        self._list.show(list(map(self._row, _DOORS)), self._list.highlighted or 0)
        self.preview.show(text.lines(self._report()))

    def on_item_list_chosen(self) -> None:
        self.action_enter()

    def action_enter(self, number: int | None = None) -> None:
        self._list.highlighted = number = (self._list.highlighted or 0) if number is None else number
        self.open(_DOORS[number].screen())

    def _row(self, door: _Door) -> Content:
        head = text.joined(text.title(f" {door.key}"), text.padded(text.strong(door.label), 30), between="  ")
        return text.lines([head, text.muted(f"    {door.about}"), ""])

    def _holdings(self) -> Iterable[text.Words]:
        for door in _DOORS:
            if own := [entry.name for entry in self.library.entries(door.kind) if not is_built_in(entry)]:
                yield from ("", text.strong(door.label), ", ".join(own))

    def _report(self) -> Iterable[text.Words]:
        folders = self.tracker.folders
        paths = content_paths(folders.content)
        faults = [fault.replace(f"{folders.content}{os.sep}", "") for fault in ContentChecker(folders, paths).faults()]
        yield from (text.muted(str(folders.content)), "")
        if not paths:
            yield from _FIRST_STEPS
        elif not faults:
            yield text.good(f"✓ {plural(len(paths), 'file')}, with no faults")
        else:
            yield text.strong(f"{plural(len(faults), 'fault')}. Everything else has loaded.")
            yield from (line for fault in faults for line in ("", text.fault(fault)))
        yield from self._holdings()
