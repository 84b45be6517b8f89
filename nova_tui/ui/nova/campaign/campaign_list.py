"""The list of campaigns, and the way to a mission that belongs to none."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from nova_tui.campaign import copies
from nova_tui.campaign.file import KIND, CampaignFile, list_campaigns
from nova_tui.campaign.sample import open_sample
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.exchange.importing import ImportPlan
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import ActionListScreen, EntryAction, ListEntry
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.import_screen import ask_for_import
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
    "Deployment: any number of scenes and fights, with Health and Fuel carried from each to the next.",
    "",
    "Debriefing: settle the stakes, refill, and unlock a mod each.",
)
_ROLL = ("Roll or pick a zone, a type, a faction and a location on the book's tables, with no campaign.",)
_SAMPLE = "One evening of our own, briefed and planned, with notes that teach the keys. You get a copy to play in."
_GONE = "This campaign was deleted or no longer loads. Enter lists the automatic copies of its file."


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
                EntryAction("b", "back to a copy", partial(self._choose_copy, name)),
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
        sampling = [EntryAction("enter", "open", lambda: self._enter(open_sample(self.tracker.folders)))]
        yield ListEntry("+sample", text.plain("+ The sample campaign"), partial(text.plain, _SAMPLE), sampling)
        listed = [slug(campaign.name) for campaign in campaigns]
        for name in copies.copied_campaigns(self.tracker.folders, but=listed):
            restoring = [EntryAction("enter", "back to a copy", partial(self._choose_copy, name))]
            yield ListEntry(f"copy-{name}", text.muted(f"Copies of {name}"), partial(text.plain, _GONE), restoring)
        for fault in faults:
            yield ListEntry(fault, text.fault("Something does not load"), partial(text.fault, fault))

    def acts(self) -> Sequence[EntryAction]:
        return [
            EntryAction("n", "new campaign", self._new),
            EntryAction("m", "roll a mission", self._roll),
            EntryAction("i", "import", lambda: ask_for_import(self, self._imported)),
        ]

    def _imported(self, plan: ImportPlan) -> None:
        self.list_entries(next((slug(entry.name) for entry in plan.written if entry.kind == KIND), ""))
        self.tell(text.good(f"✓ {plan.summary(done=True)}"))

    def _new(self) -> None:
        self.open(NewCampaignForm(), self.guarded(lambda table: self._enter(table["name"])))

    def _roll(self) -> None:
        self.open(MissionRoller())

    def _enter(self, name: str) -> None:
        screen = CampaignScreen(CampaignFile(self.tracker.folders, slug(name)))
        self.open(screen, otherwise=lambda: self.list_entries(slug(name)))

    def _hand_out(self, name: str) -> None:
        hand_out_campaign(self, CampaignFile(self.tracker.folders, slug(name)))

    def _choose_copy(self, name: str) -> None:
        folders = self.tracker.folders
        kept = copies.list_copies(folders, name)
        if not kept:
            raise Refusal("there is no copy yet; one is made before the campaign's first change")

        def restore(copy: copies.Copy) -> None:
            copies.restore(folders, name, copy)
            self.list_entries(slug(name))
            self.tell(text.good(f"✓ It is as it was on {copy.when}."))

        items = [Item(copy, copy.when, copies.describe_copy(folders, name, copy)) for copy in kept]
        about = "The campaign as it is now becomes a copy too, so you can come back. Saves are not touched."
        self.open(Dialog(f"Take {name} back to a copy", items, about=about), self.guarded(restore))

    def _ask_delete(self, name: str) -> None:
        about = "Its squad, journal and city go. Its saves stay, and so do the automatic copies of its file."
        items: list[Item[Any]] = [Item(None, "Keep it"), Item(name, "Delete it")]
        dialog = Dialog(f"Delete {name}?", items, about=about)
        self.open(dialog, self.guarded(self._delete))

    def _delete(self, name: str) -> None:
        CampaignFile(self.tracker.folders, slug(name)).delete()
        self.list_entries()
        self.tell(f"Deleted {name}.")
