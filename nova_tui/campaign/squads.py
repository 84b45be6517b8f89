"""A prepared squad whose Sparks have gone on to earn mods in a campaign."""

from collections.abc import Mapping
from functools import partial

from nova_tui.campaign.packing import entry_in_campaign
from nova_tui.core.content import ContentLookup, Entry, plain_keys
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.builds import read_squad
from nova_tui.systems.nova.prep.tables import build_table


def own_copies_warning(folders: Folders, spark: str) -> str:
    """For whoever edits a prepared Spark: the campaigns that the change will not reach. Empty if there are none."""
    entries = Library("nova", folders.content).entries("campaign")
    names = [entry.name for entry in entries if slug(spark) in _written_out(entry)]
    if not names:
        return ""
    return f"A change here does not reach {spark} of {listed(names, 'or')}. Edit that one on its campaign's screen."


def squad_as_earned(folders: Folders, library: Library, entry: Entry) -> Entry:
    """A prepared squad with each Spark as its campaign has it, which is also what the Spark's own name gives."""
    squad = entry.read(partial(read_squad, ContentLookup(library)))
    earned = [entry_in_campaign(folders, library, "spark", build.name) for build in squad.sparks]
    if not any(earned):
        return entry
    sparks = [own.table if own else build_table(build) for own, build in zip(earned, squad.sparks, strict=True)]
    sources = " and ".join(dict.fromkeys(own.source for own in earned if own))
    return evolve(entry, table={"name": squad.name, "notes": squad.notes, "spark": sparks}, source=sources)


def _written_out(campaign: Entry) -> list[str]:
    """The handles of a campaign's own Sparks. Those that come with its `squad` are still the prepared ones."""
    own = plain_keys(campaign.table).get("spark")
    tables = (each for each in (own if isinstance(own, list) else [own]) if isinstance(each, Mapping))
    return [slug(str(plain_keys(table).get("name", ""))) for table in tables]
