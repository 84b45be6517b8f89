"""NOVA's own screens. Every fight loads this file, so forms and campaigns are imported only when they are used."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from nova_tui.combat.combat import Combat
from nova_tui.core.text import slug
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.ui.navigation import Navigator
from nova_tui.ui.nova.play.field import nova_field
from nova_tui.ui.nova.play.keeping import improvised
from nova_tui.ui.nova.play.presenter import NovaPresenter
from nova_tui.ui.system_screens import CampaignListing, Campaigns, EnemyKeeping, Preparation, SystemScreens

if TYPE_CHECKING:
    from textual.screen import Screen


def _opening_warning(folders: Folders, path: Path, state: State) -> str:
    # Only a fight that is part of a mission can belong to a campaign.
    if not state.mission.name:
        return ""
    from nova_tui.ui.nova.campaign.entrances import drift_warning

    return drift_warning(folders, path)


def _keep(app: Navigator, combat: Combat, handle: str) -> str:
    from nova_tui.ui.nova.prep.bestiary import keep_enemy

    return keep_enemy(app, combat.of(NOVA).state.units[handle].block)


def _campaigns() -> "Screen[Any]":
    from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen

    return CampaignsScreen()


def _listings(folders: Folders) -> Iterable[CampaignListing]:
    from nova_tui.ui.nova.campaign.entrances import listings

    return listings(folders)


def _campaign(folders: Folders, name: str) -> "Screen[Any]":
    from nova_tui.campaign.file import CampaignFile
    from nova_tui.ui.nova.campaign.campaign_screen import CampaignScreen

    return CampaignScreen(CampaignFile(folders, slug(name)))


def _sample(folders: Folders) -> str:
    from nova_tui.campaign.sample import open_sample

    return open_sample(folders)


def _note_form(app: Navigator, screens: "Sequence[Screen[Any]]") -> "Screen[Any]":
    from nova_tui.ui.nova.campaign.note_form import new_note_form

    return new_note_form(app, screens)


def _preparation() -> Preparation:
    from nova_tui.ui.nova.prep.preparation import PREPARATION

    return PREPARATION


SCREENS = SystemScreens(
    presenter=NovaPresenter,
    field=lambda _, state, viewpoint: nova_field(state, viewpoint),
    opening_warning=_opening_warning,
    keeping=EnemyKeeping(improvised, _keep),
    campaigns=Campaigns(_listings, _campaigns, _campaign, _sample, _note_form),
    preparation=_preparation,
)
