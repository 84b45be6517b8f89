from nova_tui.ui.nova.prep.encounter_card import Pool
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.prep.menu import PreparationScreen
from tests.ui.prep.support import keys, latest_combat, saved, shown
from tests.ui.support import SMALL, click_on, piloted, running


@piloted
async def test_a_variant_with_more_health_counts_alike_in_the_form_and_the_fight():
    async with running(PreparationScreen, SMALL) as pilot:
        enemy = ("b", "n", "Eel|enter|3", "up|up|up", "enter", "Elder|enter|11", "ctrl+s", "ctrl+s", "escape")
        await keys(pilot, *enemy, "e", "n", "Pond|enter|enter", "enter", "eel|enter", "2")
        await click_on(pilot, "None ▼")
        await keys(pilot, "elder|enter", "ctrl+s")
        assert "Costs 22 Health" in shown(pilot)
        await keys(pilot, "ctrl+s", "p", "ctrl+s")
    state = latest_combat().state
    assert [enemy.max_health for enemy in state.enemies] == [11, 11]
    assert state.enemy_health == 22


@piloted
async def test_a_hidden_wave_in_a_spot_is_measured_against_a_zone():
    async with running(EncountersScreen, SMALL) as pilot:
        await keys(pilot, "n", "Nest|enter|enter", "enter")
        assert "│ ╰──" in shown(pilot), "a long list's box ends on the screen"
        await keys(pilot, "colossus|enter", "enter|beyond|f|enter|y|enter|tree|enter|y|enter|1", "ctrl+s")
        await click_on(pilot, "Crimson  Dusk")
        assert "22 of 50 left" in shown(pilot)
        await keys(pilot, "ctrl+s")
    group = {"enemy": "Brood Colossus", "band": "far", "behind": True, "spot": "tree", "hidden": True, "wave": 1}
    assert saved("encounters/nest.toml") == [{"name": "Nest", "group": [group]}]


@piloted
async def test_one_is_generated_within_a_callers_pool():
    async with running(lambda: EncountersScreen(Pool(50, 30)), SMALL) as pilot:
        await keys(pilot, "g", "haze|down|down|y|up|up|up|up|7", "ctrl+s")
        assert "needs a budget of 28" in " ".join(shown(pilot).replace("│", " ").split())
        await keys(pilot, "n", "ctrl+s", "ctrl+u|Swarm")
        assert "0 of 50 left" in shown(pilot)
        await keys(pilot, "ctrl+s")
    assert saved("encounters/swarm.toml")[0]["faction"] == "Haze Dwellers"


@piloted
async def test_a_clock_and_an_objective_are_added_and_a_misspelt_name_is_pointed_out():
    async with running(EncountersScreen) as pilot:
        await keys(pilot, "n", "Vigil")
        await click_on(pilot, "Add a clock")
        await keys(pilot, "Dawn|enter|4", "ctrl+s")
        await click_on(pilot, "Add an objective")
        await keys(pilot, "Last|enter|full dwan", "ctrl+s")
        assert "did you mean dawn" in " ".join(shown(pilot).replace("│", " ").split())
        await click_on(pilot, "Last  ")
        await keys(pilot, "enter|ctrl+u|full dawn", "ctrl+s", "ctrl+s")
    plans = {"objective": [{"name": "Last", "win": "full dawn"}], "clock": [{"name": "Dawn", "size": 4}]}
    assert saved("encounters/vigil.toml") == [{"name": "Vigil", **plans}]


@piloted
async def test_generating_into_an_encounter_brings_the_missions_places_objective_and_cues():
    async with running(EncountersScreen) as pilot:
        await keys(pilot, "n", "Vigil", "ctrl+g", "down|down|down|down|defense", "ctrl+s", "ctrl+s")
    [vigil] = saved("encounters/vigil.toml")
    assert (vigil["mission"], vigil["spot"][0]["name"], vigil["clock"][0]["name"]) == (
        ["Defense"],
        "pumphouse",
        "Relief",
    )
    assert (vigil["objective"][0]["win"], len(vigil["cue"])) == ("full relief and dead mine", 2)


@piloted
async def test_a_cue_that_names_an_unknown_enemy_is_not_kept():
    async with running(EncountersScreen) as pilot:
        await keys(pilot, "n", "Vigil")
        await click_on(pilot, "Add a cue")
        await keys(pilot, "Moths|enter|round 2|enter|add 2 glas-moth", "ctrl+s")
        assert "Cue of Vigil" in shown(pilot)
        assert "did you mean glass-moth" in shown(pilot)
