"""`nova-tui pack`."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from nova_tui import systems
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.campaign.packing import entry_in_campaign
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE
from nova_tui.core.text import clean, one_of, plural, slug
from nova_tui.exchange.packing import whole_kind, with_needs, write_pack
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import is_built_in
from nova_tui.storage.folders import Folders

_OTHER_WORDS = {"enemies": "enemy", "bestiary": "enemy", "classes": "class"}


def pack(options: Namespace, folders: Folders) -> int:
    library = Library(systems.load(options.system).id, folders.content)
    kinds, word = kinds_with_campaign(library.system), slug(options.kind)
    kind = one_of(word if word in kinds else _OTHER_WORDS.get(word, word.removesuffix("s")), kinds, "kind of entry")
    if options.campaign and ("campaign" not in kinds or kind not in ("spark", "squad")):
        raise Refusal("--campaign says whose Sparks or squad to pack, so it goes with `pack spark` or `pack squad`")
    names, from_campaigns = options.names, "campaign" in kinds and slug(options.campaign) != NONE
    if from_campaigns and options.campaign and not names:
        campaign = CampaignFile(folders, options.campaign).read()
        names = [spark.name for spark in campaign.sparks] if kind == "spark" else [campaign.name]
    if not names and kind != "campaign":
        from_campaigns = False
    names = names or [entry.name for entry in whole_kind(library, kind)]
    wanted = [
        (entry_in_campaign(folders, library, kind, name, options.campaign) if from_campaigns else None)
        or ContentLookup(library).entry(kind, name)
        for name in names
    ]
    entries = with_needs(wanted, library, kinds)
    path = Path(os.path.expanduser(options.output))
    write_pack(path, entries, library, kinds)
    for entry in entries:
        print(
            clean(f"{entry.kind} {entry.name}, from {'the built-in content' if is_built_in(entry) else entry.source}")
        )
        if twice := library.defined_twice(entry.kind, entry.name, briefly=True):
            print(clean(f"Note: {twice}"), file=sys.stderr)
    print(clean(f"Packed {plural(len(entries), 'entry', 'entries')} in {path}."))
    return 0
