"""The campaign loop on screen, by keys and by mouse."""

import pytest

from nova_tui.campaign import loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.missions import Plan, read_plan
from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen
from nova_tui.ui.nova.campaign.campaign_screen import CampaignScreen
from nova_tui.ui.nova.campaign.entrances import drift_warning
from nova_tui.ui.nova.campaign.mission_roller import MissionRoller
from tests.campaign.support import Table
from tests.ui.prep.support import keys as bursts
from tests.ui.prep.support import shown, write
from tests.ui.support import SMALL, click_on, piloted, running


@pytest.fixture
def drifted(capsys):
    """Fight 2 began with Flint on 4 Health, and fight 1 has since been changed to end on 5."""
    table = Table(capsys)
    table.do("new first-light / mission [b]Relay[/b] / deploy ! / fight")
    table.play(1, "start / harm flint 2 / finish !")
    table.do("fight Gate")
    table.play(1, "heal flint 1")
    return table


async def keys(pilot, *steps):
    """All in one burst, as a fast typist would."""
    await bursts(pilot, "|".join(steps))


def seen(pilot, *texts):
    words = " ".join(shown(pilot).split())
    assert [text for text in texts if " ".join(text.split()) not in words] == [], shown(pilot)


@piloted
async def test_a_whole_mission_by_keys_is_all_there_after_a_restart():
    async with running(size=SMALL) as pilot:
        await keys(pilot, "c", "n", "Ember Road|enter", "enter", "new squad", "enter")
        await keys(
            pilot, "Tuesday|enter", "enter", "enter", "Zed|ctrl+s", "enter", "anvil", "enter", "ctrl+s", "ctrl+s"
        )
        seen(pilot, "Ember Road", "Downtime", "Zed", "Anvil", " n new mission  N note  W phones  x hand out  Esc back")
        assert shown(pilot).count("new mission") == 1
        await keys(pilot, "n", "enter", "crim", "enter", "ctrl+s", "Light|enter|Dark|ctrl+s", "n")
        seen(pilot, "0/50")
        await keys(pilot, "n", "enter", "sunken", "enter", "ctrl+s")
        await keys(pilot, ":start|enter", ":harm anvil 3|enter", ":fuel zed -1|enter", ":finish !|enter", "~")
        seen(pilot, "Sunken Relay  over", "5/8", "Fuel 1/2", "35/50")
        await keys(pilot, "n", "ctrl+s")
        seen(pilot, "5/8", "35/50")
        await keys(pilot, ":start|enter", ":harm anvil 1|enter", ":finish !|enter", "~")
        await keys(pilot, "d", "f|enter|Ashes|ctrl+s", "enter", "hardy", "enter", "enter", "ramming", "enter", "n")
    async with running(size=SMALL) as pilot:
        await keys(pilot, "c", "enter")
        seen(pilot, "Downtime", "Earlier missions")
        await keys(pilot, "down|down|down", "enter", "enter", "hardy", "enter", "ctrl+s")
        seen(pilot, "Zed        Hardy")
        await keys(pilot, "down|down|down", "enter")
        seen(pilot, "Failure", "1 Sunken Relay  over", "2 Fight 2  over")
        await keys(pilot, "down|down|down|down", "r")
        assert pilot.app.screen.past.state.units["anvil"].health == 4
    campaign = CampaignFile(Folders.locate(), "ember-road").read()
    (mission,) = campaign.missions
    assert (mission.plan.zone, mission.reward, mission.fallout, mission.aftermath) == (
        "crimson",
        "Light",
        "Dark",
        "Ashes",
    )
    assert [build.owned[-1] for build in campaign.sparks] == ["hardy", "ramming"]


@piloted
async def test_drift_is_shown_and_carried_forward_in_the_fight_and_one_undo_brings_it_back(drifted):
    async with running(CampaignsScreen) as pilot:
        await keys(pilot, "enter")
        await click_on(pilot, "2 Gate")
        seen(pilot, "[b]Relay[/b]", "out of step", "flint: Health 4 is now 5")
        await click_on(pilot, "c carry ")
        await keys(pilot, "enter", "~")
        assert "out of step" not in shown(pilot)
        assert CombatHistory.read(drifted.folders.save("ember-road-1-2")).state.units["flint"].health == 5
        await keys(pilot, "enter", "u", "~")
        seen(pilot, "out of step")
        await keys(pilot, "k")
        seen(pilot, "It keeps its old figures")
        assert "no longer begins" not in shown(pilot)


@piloted
async def test_a_lost_save_and_a_broken_file_are_reported_and_nothing_else_stops(drifted):
    drifted.save(1).rename(drifted.folders.saves / "moved.jsonl")
    write("other.toml", '[[campaign]]\nname = "Other"\nsqad = "x"')
    async with running(CampaignsScreen, SMALL) as pilot:
        await click_on(pilot, "does not load")
        seen(pilot, "sqad")
        await keys(pilot, "down", "enter", "down|down|down|down")
        seen(pilot, "save missing")
        await keys(pilot, "l", "moved", "enter")
        seen(pilot, "1 Fight 1  over", "out of step")
        await keys(pilot, "n", "ctrl+s")
        seen(pilot, "Fight 2 is not finished")
        (drifted.folders.content / "campaigns" / "ember-road.toml").write_text("[[campaign]\n")
        await keys(pilot, "down", "enter")
        seen(pilot, "line 1")
    assert len(drifted.folders.list_saves()) == 2


@piloted
async def test_each_part_of_a_mission_can_be_picked_or_rolled_with_no_campaign():
    async with running(MissionRoller, SMALL) as pilot:
        await keys(pilot, "enter", "dusk", "enter", "down", "enter", "90|ctrl+s")
        await keys(pilot, "down", "enter", "capture", "enter", "convoy", "enter")
        await keys(pilot, "down", "enter", "hell", "enter", "enter", "down|down", "enter", "pale", "enter")
        await keys(pilot, "down", "enter", "tangle", "enter", "tundra", "enter", "l", "down", "enter")
        plan = pilot.app.screen.plan
        assert (plan.zone, plan.pool, plan.factions, plan.themes) == ("dusk", 90, ("hellions",), ("pale",))
        assert (list(map(str, plan.types)), plan.structures) == (
            ["Recon: Capture", "Support: Convoy"],
            ("tangle", "tundra"),
        )
        seen(pilot, f"Tundra: {plan.locales[0]}", "Capture in the Pale Tangle", "Guide")
        await keys(pilot, "up", "r")
        assert pilot.app.screen.plan.types == plan.types
    assert not Folders.locate().content.exists()


@piloted
async def test_a_spark_joins_unless_its_callsign_is_taken(capsys):
    table = Table(capsys)
    table.do("new / join flint")
    async with running(CampaignsScreen, SMALL) as pilot:
        await keys(pilot, "enter", "down|down|down|down|down", "enter", "enter", "FLINT|ctrl+s")
        seen(pilot, "another Spark of the squad")
        await keys(pilot, "y|ctrl+s")
    assert [spark["name"] for spark in table.do()["sparks"]] == ["Flint", "FLINTy"]


@piloted
async def test_a_drifted_fight_says_so_when_it_is_resumed_from_home(drifted):
    assert drift_warning(drifted.folders, drifted.save(1)) == ""
    drifted.save(2).touch()
    async with running(size=SMALL) as pilot:
        await keys(pilot, "enter")
        for _ in range(100):
            if "An earlier fight" not in shown(pilot):
                await pilot.pause(0.05)
        seen(pilot, "An earlier fight of Ember Road has changed")


@piloted
async def test_a_missions_elite_leads_generated_encounters_until_it_has_been_met(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy !")
    file = CampaignFile(table.folders, "ember-road")
    plan = evolve(file.read().current.plan, elite=True, pool=100)
    file.change(lambda campaign: loop.edit(campaign, -1, plan=plan))
    async with running(lambda: CampaignScreen(file), SMALL) as pilot:
        await keys(pilot, "n", "enter", "generate", "enter", "ctrl+s", "ctrl+s")
        assert any(enemy.block.elite for enemy in CombatHistory.read(table.save(1)).state.enemies)
        await keys(pilot, "~", "n", "enter", "generate", "enter")
        seen(pilot, "[No] Yes")


@piloted
async def test_the_next_fight_is_offered_in_the_missions_shape_until_that_has_been_played(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Road / deploy !")
    file = CampaignFile(table.folders, "ember-road")
    rolled = {"types": "Support: Convoy; Recon: Capture", "factions": "Hellions; Haze Dwellers", "pool": 100}
    plan = read_plan(Plan(), Fields(rolled))
    file.change(lambda campaign: loop.edit(campaign, -1, plan=plan))
    async with running(lambda: CampaignScreen(file), SMALL) as pilot:
        await keys(pilot, "n", "right", "ctrl+s")
        assert CombatHistory.read(table.save(1)).state.title == "The Salt Road"
        await keys(pilot, "~", "n", "enter", "generate", "enter", "ctrl+s", "ctrl+s", "down", "enter")
    state = CombatHistory.read(table.save(2)).state
    assert list(state.objectives) == ["take-the-quarry-alive"]
    assert {enemy.block.faction for enemy in state.enemies} == {"Hellions", "Haze Dwellers"}
