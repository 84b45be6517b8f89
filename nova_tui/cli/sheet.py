"""`nova-tui sheet`: writes character sheets, or an encounter's run sheet, as a page to print."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from nova_tui import systems
from nova_tui.campaign.file import CampaignFile, list_campaigns
from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.campaign.packing import entry_in_campaign, spark_entry, squad_entry
from nova_tui.campaign.squads import squad_as_earned
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE
from nova_tui.core.text import clean, listed, one_of, quoted, slug, unknown
from nova_tui.handouts.pages import sheet_page, write_sheet
from nova_tui.handouts.printouts import ENCOUNTER, is_printable
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import is_built_in
from nova_tui.storage.folders import Folders

_CAMPAIGN = "campaign"


def sheet(options: Namespace, folders: Folders) -> int:
    library = Library(systems.load(options.system).id, folders.content)
    entry = _entry(options, folders, library)
    if options.output in (None, "-"):
        sys.stdout.write(sheet_page(library, entry))
        return 0
    path = Path(os.path.expanduser(options.output))
    write_sheet(path, library, entry)
    source = "the built-in content" if is_built_in(entry) else entry.source
    print(clean(f"Wrote {entry.kind} {entry.name}, from {source}, to {path}. Print it from a browser."))
    return 0


def _entry(options: Namespace, folders: Folders, library: Library) -> Entry:
    known = kinds_with_campaign(library.system)
    kinds = [kind.id for kind in known.values() if is_printable(kind) or kind.id == _CAMPAIGN]
    if options.kind:
        by_noun = {slug(known[kind].noun): kind for kind in kinds}
        kinds = [by_noun.get(slug(options.kind)) or one_of(options.kind, kinds, "kind of sheet")]
    if options.campaign and (_CAMPAIGN not in known or kinds == [ENCOUNTER]):
        raise Refusal("--campaign says whose Sparks to print, so it goes with a NOVA Spark or squad")
    if slug(options.campaign) not in ("", NONE):
        return _of_campaign(CampaignFile(folders, options.campaign), options.name, kinds)
    with_campaigns = _CAMPAIGN in known and not options.campaign
    found = {kind: entry for kind in kinds if (entry := _find(folders, library, kind, options.name, with_campaigns))}
    if len(found) > 1:
        flags = listed(f"--kind {kind}" for kind in found)
        raise Refusal(f"more than one thing is called {quoted(options.name)}; say which with {flags}")
    if found:
        return next(iter(found.values()))
    if len(kinds) == 1:
        return ContentLookup(library).entry(kinds[0], options.name)
    names = [slug(entry.name) for kind in kinds for entry in library.entries(kind)]
    if with_campaigns:
        names += (slug(spark.name) for campaign in list_campaigns(folders)[0] for spark in campaign.sparks)
    refusal = unknown(listed(known[kind].noun for kind in kinds), options.name, dict.fromkeys(names))
    hints = [f" (it may be in a file that did not load: {fault})" for fault in library.unreadable()[:1]]
    if library.find("enemy", slug(options.name)):
        hints = ["; an enemy is printed on the run sheet of an encounter that has it"]
    raise Refusal(f"{refusal}{''.join(hints)}")


def _find(folders: Folders, library: Library, kind: str, name: str, with_campaigns: bool) -> Entry | None:
    if kind == "spark" and with_campaigns and (entry := entry_in_campaign(folders, library, kind, name)):
        return entry
    entry = library.find(kind, slug(name))
    if entry and kind == "squad" and with_campaigns:
        return squad_as_earned(folders, library, entry)
    return squad_entry(CampaignFile(folders, name).read()) if entry and kind == _CAMPAIGN else entry


def _of_campaign(file: CampaignFile, name: str, kinds: list[str]) -> Entry:
    """One Spark of a campaign; or its whole squad, if `name` is the campaign's or a squad's."""
    campaign = file.read()
    is_spark = any(slug(build.name) == slug(name) for build in campaign.sparks)
    is_squad = slug(name) == slug(campaign.name) or (not is_spark and file.library.find("squad", slug(name)))
    if "spark" not in kinds or (is_squad and "squad" in kinds):
        return squad_entry(campaign)
    return spark_entry(campaign, campaign.spark(name))
