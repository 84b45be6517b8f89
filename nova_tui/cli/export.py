"""`nova-tui export`, and `nova-tui campaign NAME export`."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.handouts.reports import exporting
from nova_tui.storage.folders import SUFFIX, Folders
from nova_tui.storage.output import write_output


def export(options: Namespace, folders: Folders) -> int:
    if _means_campaign(folders, options.save):
        return export_story(options, folders, options.save)
    past = CombatHistory.read(folders.save(options.save))
    return _write(options, partial(exporting.export, past))


def export_story(options: Namespace, folders: Folders, campaign: str) -> int:
    from nova_tui.campaign.file import CampaignFile
    from nova_tui.campaign.story import story

    return _write(options, partial(story, CampaignFile(folders, campaign)))


def _means_campaign(folders: Folders, name: str) -> bool:
    """Whether a name means a campaign. It does not if it is also a save's, or is written as a path."""
    try:
        if os.path.isfile(folders.save(name)) or name.endswith(SUFFIX) or os.path.dirname(name):
            return False
    except Refusal:
        # No file can have this name, but a campaign can.
        pass
    from nova_tui.storage.content.library import Library

    return Library("nova", folders.content).find("campaign", slug(name)) is not None


def _write(options: Namespace, report: Callable[[str, bool], str]) -> int:
    if options.output in (None, "-"):
        sys.stdout.write(report(options.format or "md", options.players))
    else:
        path = Path(os.path.expanduser(options.output))
        write_output(path, report(options.format or exporting.format_of(path), options.players))
    return 0
