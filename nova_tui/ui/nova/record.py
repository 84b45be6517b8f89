"""NOVA's own screens. Every fight loads this file, so forms and campaigns are imported only when they are used."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from nova_tui.combat.combat import Combat
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.ui.navigation import Navigator
from nova_tui.ui.nova.play.field import nova_field
from nova_tui.ui.nova.play.keeping import improvised
from nova_tui.ui.nova.play.presenter import NovaPresenter
from nova_tui.ui.system_screens import EnemyKeeping, Preparation, SystemScreens

if TYPE_CHECKING:
    from textual.screen import Screen


def _opening_warning(folders: Folders, path: Path, state: State) -> str:
    # Only a fight that is part of a mission can belong to a campaign.
    if not state.mission.pool:
        return ""
    from nova_tui.ui.nova.play.drift import drift_warning

    return drift_warning(folders, path)


def _keep(app: Navigator, combat: Combat, handle: str) -> str:
    from nova_tui.ui.nova.prep.bestiary import keep_enemy

    return keep_enemy(app, combat.of(NOVA).state.units[handle].block)


def _campaigns() -> "Screen[Any]":
    from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen

    return CampaignsScreen()


def _preparation() -> Preparation:
    from nova_tui.ui.nova.prep.preparation import PREPARATION

    return PREPARATION


SCREENS = SystemScreens(
    presenter=NovaPresenter,
    field=lambda _, state, viewpoint: nova_field(state, viewpoint),
    opening_warning=_opening_warning,
    keeping=EnemyKeeping(improvised, _keep),
    campaigns=_campaigns,
    preparation=_preparation,
)
