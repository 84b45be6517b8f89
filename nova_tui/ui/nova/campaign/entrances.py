"""The ways into a campaign from outside its own screens: the home screen, and a save that was opened by itself."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nova_tui.campaign.file import campaigns_with_files, list_campaigns
from nova_tui.campaign.ledger import find_fight, mission_ledger, save_path
from nova_tui.campaign.model import Campaign
from nova_tui.storage.folders import Folders
from nova_tui.ui.system_screens import CampaignListing


def listings(folders: Folders) -> Iterator[CampaignListing]:
    for campaign, source in campaigns_with_files(folders)[0]:
        saves = {
            save_path(folders, fight.save): fight.name for mission in campaign.missions for fight in mission.fights
        }
        changed = 0.0
        for path in (source, *list(saves)[-1:]):
            with suppress(OSError):
                changed = max(changed, path.stat().st_mtime)
        yield CampaignListing(campaign.name, campaign.progress, changed, saves, _in_play(folders, campaign))


def drift_warning(folders: Folders, path: Path) -> str:
    """A warning that the fights before this save have changed, if it is a campaign's; otherwise ""."""
    for campaign in list_campaigns(folders)[0]:
        if place := find_fight(folders, campaign, path):
            index, number = place
            if drift := mission_ledger(folders, campaign, index).account(number).drift:
                return (
                    f"An earlier fight of {campaign.name} has changed since this one began ({drift[0]}). "
                    "The campaign's screen can carry that forward, or keep these figures."
                )
    return ""


def _in_play(folders: Folders, campaign: Campaign) -> Path | None:
    if campaign.current and campaign.current.phase == "deployment":
        return next((each.path for each in mission_ledger(folders, campaign).accounts[-1:] if each.unfinished), None)
    return None
