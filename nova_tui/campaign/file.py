"""A campaign in the GM's content folder. Every change starts from what is on disk, and is written at once."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path

from nova_tui.campaign import copies
from nova_tui.campaign.model import Campaign, campaign_table, read_campaign
from nova_tui.core.content import ContentLookup, Entry, Table, plain_keys
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name
from nova_tui.storage.content.library import Library, content_paths
from nova_tui.storage.content.lock import locked
from nova_tui.storage.content.merging import patched
from nova_tui.storage.content.writing import delete_entry, latest_first, save_entry
from nova_tui.storage.disk import Stamp, stamp_of
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.tables import build_table

KIND = "campaign"


class CampaignFile:
    def __init__(self, folders: Folders, name: str) -> None:
        self.folders, self.name = folders, name
        self.library = Library("nova", folders.content)
        self.lookup = ContentLookup(self.library)
        self._source = ""
        self._last_read: tuple[object, Campaign] | None = None

    def create(self, sparks: tuple[Build, ...] = (), notes: str = "") -> Campaign:
        campaign = Campaign(checked_name(self.name), sparks, notes=notes)
        save_entry(self.library, KIND, campaign_table(campaign))
        return campaign

    def read(self) -> Campaign:
        """The campaign. It is read afresh only if a content file has changed."""
        stamps = [(path, stamp_of(path)) for path in content_paths(self.folders.content)]
        if self._last_read is None or self._last_read[0] != stamps:
            self._last_read = stamps, self._read(self._entry())
        return self._last_read[1]

    def warning(self) -> str:
        """What is amiss with a campaign that does read: its name is defined twice. "" if all is well."""
        return self.library.defined_twice(KIND, self.lookup.entry(KIND, self.name).name)

    def stamp(self) -> Stamp:
        """A value that differs once the campaign's file has changed. It is cheap enough to ask for often."""
        return stamp_of(Path(self._source)) if self._source else ()

    def locked(self) -> AbstractContextManager[None]:
        """Keeps other writers out, for a change that takes several steps."""
        return locked(self.folders.content)

    def change(self, change: Callable[[Campaign], Campaign]) -> Campaign:
        with self.locked():
            entry = self._entry()
            if warning := self.warning():
                raise Refusal(warning)
            old = self._read(entry)
            new = change(old)
            if new != old:
                table = self._patched(entry, old, new)
                copies.keep(self.folders, entry, always=_is_milestone(old, new))
                save_entry(self.library, KIND, table, entry)
        return new

    def delete(self) -> None:
        """Deletes the campaign's entry, and leaves its fights' saves and its copies."""
        with self.locked():
            entry = self._entry()
            copies.keep(self.folders, entry, always=True)
            delete_entry(self.library, entry)

    def _entry(self) -> Entry:
        self.library.reload()
        entry = self.lookup.entry(KIND, self.name)
        self._source = entry.source
        return entry

    def _read(self, entry: Entry) -> Campaign:
        return entry.read(partial(read_campaign, self.lookup))

    def _patched(self, entry: Entry, old: Campaign, new: Campaign) -> Table:
        """The entry's table, changed only where `old` and `new` differ, and checked to read back."""
        wanted = campaign_table(new)
        typed = entry.table if old.sparks == new.sparks else _with_squad_written_out(entry.table, old)
        table = patched(campaign_table(old), wanted, typed)
        # A default can follow a changed key, as the pool does the zone, and must then be written too.
        return patched(campaign_table(self._read(evolve(entry, table=table))), wanted, table)


def _is_milestone(old: Campaign, new: Campaign) -> bool:
    """Whether a change moves a mission to another phase, or takes a Spark away."""
    return old.progress != new.progress or len(new.sparks) < len(old.sparks)


def _with_squad_written_out(table: Table, campaign: Campaign) -> Table:
    """The table with its `squad`'s Sparks written out as the campaign's own, as they must be once any changes."""
    keys = plain_keys(table)
    keys.pop("squad", None)
    own = keys.get("spark") or []
    own = [own] if isinstance(own, Mapping) else own
    from_squad = campaign.sparks[: len(campaign.sparks) - len(own)]
    return keys | {"spark": [*map(build_table, from_squad), *own]} if from_squad else keys


def list_campaigns(folders: Folders) -> tuple[list[Campaign], list[str]]:
    """The campaigns that read, the last changed first; and the faults of the others, or of files that may hide one."""
    found, faults = campaigns_with_files(folders)
    return [campaign for campaign, _ in found], faults


def campaigns_with_files(folders: Folders) -> tuple[list[tuple[Campaign, Path]], list[str]]:
    library = Library("nova", folders.content)
    campaigns, faults = [], list(library.unreadable())
    for entry in sorted(library.entries(KIND), key=latest_first):
        if warning := library.defined_twice(KIND, entry.name):
            faults.append(warning)
        try:
            campaigns.append((entry.read(partial(read_campaign, ContentLookup(library))), Path(entry.source)))
        except Refusal as refusal:
            faults.append(str(refusal))
    return campaigns, faults
