"""A campaign's city: its people, factions and places."""

from collections.abc import Iterator
from functools import partial

from nova_tui.campaign import city, loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import CITY_KINDS, Campaign, CityEntry
from nova_tui.core.text import slug
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import GAP, REMOVE_KEY, EntryAction, ListEntry, heading
from nova_tui.ui.nova.campaign import journal_cards
from nova_tui.ui.nova.campaign.changes import CampaignListScreen
from nova_tui.ui.nova.campaign.city_forms import edit_in_city
from nova_tui.ui.nova.campaign.session_zero import SessionZeroScreen, session_zero_card

_IDEAS = {
    "person": "Who gives the orders? Who waits at the gate for the squad to come back?",
    "faction": "Who has a say in how the city is run, and who wishes that they had?",
    "place": "Where do the pilots go when they are off duty? What did the last mission change?",
}


class CityScreen(CampaignListScreen):
    def __init__(self, file: CampaignFile) -> None:
        super().__init__(f"{file.read().name}: the city", file)

    def rows(self) -> Iterator[ListEntry]:
        campaign = self.file.read()
        yield ListEntry(
            "city",
            text.strong(campaign.city.name) if campaign.city.name else text.muted("+ Name the city"),
            partial(journal_cards.city_entry_card, campaign, campaign.city),
            [EntryAction("enter", "edit", partial(edit_in_city, self.changes, campaign.city))],
        )
        opening = EntryAction("enter", "open", lambda: self.open(SessionZeroScreen(self.file)))
        yield ListEntry("session-zero", text.muted("Session 0"), partial(session_zero_card, campaign), [opening])
        for kind, title in CITY_KINDS.items():
            yield from (GAP, heading(title))
            yield from (self._entry_row(campaign, each) for each in campaign.in_city if each.kind == kind)
            adding = EntryAction("enter", "add", partial(edit_in_city, self.changes, CityEntry(kind)))
            yield ListEntry(f"+{kind}", text.muted(f"+ Add a {kind}"), partial(text.plain, _IDEAS[kind]), [adding])

    def _entry_row(self, campaign: Campaign, entry: CityEntry) -> ListEntry:
        acts = [
            EntryAction("enter", "edit", partial(edit_in_city, self.changes, entry)),
            EntryAction(REMOVE_KEY, "remove", partial(self._remove, entry)),
        ]
        card = partial(journal_cards.city_entry_card, campaign, entry)
        return ListEntry(f"{entry.kind}-{slug(entry.name)}", journal_cards.city_line(campaign, entry), card, acts)

    def _remove(self, entry: CityEntry) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            loop.object_to([f"{entry.name} leaves the city, with all that is written of it"], force)
            return city.remove(now, entry.kind, entry.name)

        self.changes.make(change, "Remove it")
