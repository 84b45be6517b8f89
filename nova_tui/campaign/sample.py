"""The sample campaign, of which a newcomer gets a copy to play in."""

from pathlib import Path

from nova_tui.campaign.copies import free_path
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.lock import locked
from nova_tui.storage.folders import Folders
from nova_tui.storage.writing import write_atomically

NAME = "Tallow Reach"


def open_sample(folders: Folders) -> str:
    """Copies the sample into the GM's content folder, unless it is there already. Returns its name."""
    with locked(folders.content):
        if Library("nova", folders.content).find("campaign", NAME) is None:
            write_atomically(free_path(folders, NAME), Path(__file__).with_suffix(".toml").read_bytes())
    return NAME
