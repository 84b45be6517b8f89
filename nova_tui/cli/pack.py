"""`nova-tui pack`: writes content, with all that it needs, to one file to share."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from nova_tui import systems
from nova_tui.archives.packing import ARCHIVE_SUFFIX, pack_everything, pack_whole
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.campaign.packing import entry_in_campaign, left_behind
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE
from nova_tui.core.text import clean, one_of, plural, slug
from nova_tui.exchange.packing import whole_kind, with_needs, write_pack
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import is_built_in
from nova_tui.storage.folders import Folders

_ALL = "all"
_OTHER_WORDS = {"everything": _ALL, "enemies": "enemy", "bestiary": "enemy", "classes": "class"}


def pack(options: Namespace, folders: Folders) -> int:
    library, path = Library(systems.load(options.system).id, folders.content), Path(os.path.expanduser(options.output))
    kinds, word = kinds_with_campaign(library.system), slug(options.kind)
    word = word if word in (*kinds, _ALL) else _OTHER_WORDS.get(word, word.removesuffix("s"))
    kind, whole = one_of(word, (*kinds, _ALL), "kind of entry"), path.suffix.lower() == ARCHIVE_SUFFIX
    if options.campaign and ("campaign" not in kinds or kind not in ("spark", "squad")):
        raise Refusal("--campaign says whose Sparks or squad to pack, so it goes with `pack spark` or `pack squad`")
    if kind == _ALL and options.names:
        raise Refusal("`pack all` takes everything, and so no names")
    wanted = [] if kind == _ALL else _wanted(options, folders, library, kind, whole)
    if whole or kind == _ALL:
        packing = pack_everything(folders) if kind == _ALL else pack_whole(folders, library, wanted)
        packing.write(path)
        entries, remarks, summary = packing.entries, packing.remarks, packing.summary
    else:
        entries = with_needs(wanted, library, kinds)
        campaigns = (CampaignFile(folders, entry.name).read() for entry in wanted if entry.kind == "campaign")
        remarks = list(filter(None, (left_behind(folders, campaign) for campaign in campaigns)))
        write_pack(path, entries, library, kinds, remarks)
        summary = plural(len(entries), "entry", "entries")
    for entry in entries:
        print(
            clean(f"{entry.kind} {entry.name}, from {'the built-in content' if is_built_in(entry) else entry.source}")
        )
    twice = (library.defined_twice(entry.kind, entry.name, briefly=True) for entry in entries)
    for remark in dict.fromkeys(filter(None, (*twice, *remarks))):
        print(clean(f"Note: {remark}"), file=sys.stderr)
    print(clean(f"Packed {summary} in {path}."))
    return 0


def _wanted(options: Namespace, folders: Folders, library: Library, kind: str, whole: bool) -> list[Entry]:
    has_campaigns = "campaign" in kinds_with_campaign(library.system) and not (whole and kind == "campaign")
    names, from_campaigns = options.names, has_campaigns and slug(options.campaign) != NONE
    if from_campaigns and options.campaign and not names:
        campaign = CampaignFile(folders, options.campaign).read()
        names = [spark.name for spark in campaign.sparks] if kind == "spark" else [campaign.name]
    if not names and kind != "campaign":
        from_campaigns = False
    return [
        (entry_in_campaign(folders, library, kind, name, options.campaign) if from_campaigns else None)
        or ContentLookup(library).entry(kind, name)
        for name in names or [entry.name for entry in whole_kind(library, kind)]
    ]
