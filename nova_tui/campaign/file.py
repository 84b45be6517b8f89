"""A campaign in the GM's content folder. Every change starts from what is on disk, and is written at once."""

import os
from collections.abc import Callable
from functools import partial

from attrs import evolve

from nova_tui.campaign.model import Campaign, campaign_table, read_campaign
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import checked_name
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import delete_entry, save_entry
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.lookup import ContentLookup

KIND = "campaign"


class CampaignFile:
    def __init__(self, folders: Folders, name: str) -> None:
        self.folders, self.name = folders, name
        self.library = Library("nova", folders.content)
        self.lookup = ContentLookup(self.library)

    def create(self, sparks: tuple[Build, ...] = (), notes: str = "") -> Campaign:
        campaign = Campaign(checked_name(self.name), sparks, notes=notes)
        save_entry(self.library, KIND, campaign_table(campaign))
        return campaign

    def read(self) -> Campaign:
        return self._entry().read(partial(read_campaign, self.lookup))

    def change(self, change: Callable[[Campaign], Campaign]) -> Campaign:
        entry = self._entry()
        old = entry.read(partial(read_campaign, self.lookup))
        new = change(old)
        if new != old:
            table = campaign_table(new)
            # What is written must read back, or one over-long answer would lock the GM out of the campaign.
            evolve(entry, table=table).read(partial(read_campaign, self.lookup))
            save_entry(self.library, KIND, table, entry)
        return new

    def delete(self) -> None:
        """Its fights' saves stay."""
        delete_entry(self.library, self._entry())

    def _entry(self) -> Entry:
        self.library.reload()
        return self.lookup.entry(KIND, self.name)


def list_campaigns(folders: Folders) -> tuple[list[Campaign], list[str]]:
    """Those that read, the last changed first; and what is wrong with the others, or with files that may hide one."""
    library = Library("nova", folders.content)
    campaigns, faults = [], list(library.unreadable())
    for entry in sorted(library.entries(KIND), key=_changed, reverse=True):
        try:
            campaigns.append(entry.read(partial(read_campaign, ContentLookup(library))))
        except Refusal as refusal:
            faults.append(str(refusal))
    return campaigns, faults


def _changed(entry: Entry) -> float:
    return os.path.getmtime(entry.source) if os.path.exists(entry.source) else 0
