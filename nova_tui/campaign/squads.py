"""A prepared squad whose Sparks have gone on to earn mods in a campaign."""

from functools import partial

from attrs import evolve

from nova_tui.campaign.packing import entry_in_campaign
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import read_squad
from nova_tui.systems.nova.prep.tables import build_table


def squad_as_earned(folders: Folders, library: Library, entry: Entry) -> Entry:
    """With each Spark as its campaign has it, which is also what that Spark's own name gives."""
    squad = entry.read(partial(read_squad, ContentLookup(library)))
    earned = [entry_in_campaign(folders, library, "spark", build.name) for build in squad.sparks]
    if not any(earned):
        return entry
    sparks = [own.table if own else build_table(build) for own, build in zip(earned, squad.sparks, strict=True)]
    sources = " and ".join(dict.fromkeys(own.source for own in earned if own))
    return evolve(entry, table={"name": squad.name, "notes": squad.notes, "spark": sparks}, source=sources)
