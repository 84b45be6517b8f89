"""Steps between fights on a campaign's screen, and the objectives at its Debriefing."""

import pytest

from nova_tui.campaign.file import CampaignFile
from nova_tui.cli.main import main
from nova_tui.ui.nova.campaign.campaign_screen import CampaignScreen
from tests.campaign.support import Table
from tests.ui.prep.support import keys, latest_combat, shown
from tests.ui.support import SMALL, click_on, piloted, running


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy !")
    return table


def on_screen(table):
    return running(lambda: CampaignScreen(CampaignFile(table.folders, "ember-road")), SMALL)


@piloted
async def test_steps_made_by_command_are_listed_and_can_be_taken_back(table):
    table.do("harm anvil 3 / harm flint 1")
    async with on_screen(table) as pilot:
        await click_on(pilot, "Since then")
        assert "Anvil takes 3 Harm · 8 → 5" in shown(pilot)
        await keys(pilot, "u", "n|ctrl+s")
    units = latest_combat().state.units
    assert (units["anvil"].health, units["flint"].health) == (5, 6)


@piloted
async def test_the_debriefing_shows_how_the_objectives_ended(table):
    table.do("fight Gate")
    table.play(1, "objective Door / objective Oda / objective Loot / start / objective Door won / objective Oda lost")
    async with on_screen(table) as pilot:
        await keys(pilot, "d")
        for line in ("Won   Door", "Lost  Oda", "Open  Loot"):
            assert line in shown(pilot)
    mission = table.do("debrief failure !")["missions"][0]
    assert [(each["name"], each["status"]) for each in mission["fights"][0]["objectives"].values()] == [
        ("Door", "won"),
        ("Oda", "lost"),
        ("Loot", "open"),
    ]
    assert main(["campaign", "Ember Road"]) == 0
    assert "Lost: Oda" in table.capsys.readouterr().out
