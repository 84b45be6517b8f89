"""Tells a campaign's fight, however it was opened, that the fights before it have changed."""

from pathlib import Path

from nova_tui.campaign.file import list_campaigns
from nova_tui.campaign.ledger import read_ledger, save_path
from nova_tui.storage.folders import Folders


def drift_warning(folders: Folders, path: Path) -> str:
    save = path.resolve()
    for campaign in list_campaigns(folders)[0]:
        for mission in campaign.missions:
            saves = [save_path(folders, fight.save).resolve() for fight in mission.fights]
            if save in saves and (drift := read_ledger(folders, mission).accounts[saves.index(save)].drift):
                return (
                    f"An earlier fight of {campaign.name} has changed since this one began ({drift[0]}). "
                    "The campaign's screen can carry that forward, or keep these figures."
                )
    return ""
