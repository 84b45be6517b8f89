"""The list of campaigns, and the way to a mission that belongs to none."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from nova_tui.campaign.file import CampaignFile, list_campaigns
from nova_tui.core.text import slug
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import ActionListScreen, EntryAction, ListEntry
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.campaign_screen import CampaignScreen
from nova_tui.ui.nova.campaign.hand_outs import hand_out_campaign
from nova_tui.ui.nova.campaign.mission_roller import MissionRoller
from nova_tui.ui.nova.campaign.start_forms import NewCampaignForm

_NEW = (
    "A campaign keeps one squad from week to week.",
    "",
    "Briefing: roll a mission, set the stakes, swap mods.",
    "",
    "Deployment: any number of fights, with Health and Fuel carried from each to the next.",
    "",
    "Debriefing: settle the stakes, refill, and unlock a mod each.",
)
_ROLL = ("Roll or pick a zone, a type, a faction and a location on the book's tables, with no campaign.",)


class CampaignsScreen(ActionListScreen[None]):
    def __init__(self) -> None:
        super().__init__("Campaigns and missions")

    def rows(self) -> Iterable[ListEntry]:
        campaigns, faults = list_campaigns(self.tracker.folders)
        for campaign in campaigns:
            name = campaign.name
            words = text.lines([text.strong(name), text.muted(f"  {campaign.progress}")])
            acts = [
                EntryAction("enter", "open", partial(self._enter, name)),
                EntryAction("d", "delete", partial(self._ask_delete, name)),
                EntryAction("x", "hand out", partial(self._hand_out, name)),
            ]
            yield ListEntry(slug(name), words, partial(cards.campaign_card, campaign), acts)
        yield ListEntry(
            "+new", text.plain("+ New campaign"), partial(text.lines, _NEW), [EntryAction("enter", "begin", self._new)]
        )
        yield ListEntry(
            "+roll",
            text.plain("+ Roll a mission"),
            partial(text.lines, _ROLL),
            [EntryAction("enter", "roll", self._roll)],
        )
        for fault in faults:
            yield ListEntry(fault, text.fault("Something does not load"), partial(text.fault, fault))

    def acts(self) -> Sequence[EntryAction]:
        return [EntryAction("n", "new campaign", self._new), EntryAction("m", "roll a mission", self._roll)]

    def _new(self) -> None:
        self.open(NewCampaignForm(), self.guarded(lambda table: self._enter(table["name"])))

    def _roll(self) -> None:
        self.open(MissionRoller())

    def _enter(self, name: str) -> None:
        screen = CampaignScreen(CampaignFile(self.tracker.folders, slug(name)))
        self.open(screen, otherwise=lambda: self.list_entries(slug(name)))

    def _hand_out(self, name: str) -> None:
        hand_out_campaign(self, CampaignFile(self.tracker.folders, slug(name)))

    def _ask_delete(self, name: str) -> None:
        about = "Its squad and its record of missions go for good. The saves of its fights stay."
        items: list[Item[Any]] = [Item(None, "Keep it"), Item(name, "Delete it")]
        dialog = Dialog(f"Delete {name}?", items, about=about)
        self.open(dialog, self.guarded(self._delete))

    def _delete(self, name: str) -> None:
        CampaignFile(self.tracker.folders, slug(name)).delete()
        self.list_entries()
        self.tell(f"Deleted {name}.")
