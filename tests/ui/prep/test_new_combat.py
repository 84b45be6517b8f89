import pytest

from nova_tui import systems
from nova_tui.storage.folders import Folders
from nova_tui.ui.prep.new_combat import NewCombatScreen
from tests.ui.prep.support import keys, latest_combat, saved, shown, write
from tests.ui.support import SMALL, click_on, piloted, running


@piloted
async def test_from_an_empty_folder_to_the_tables_first_fight():
    async with running(size=SMALL) as pilot:
        await pilot.pause()
        await click_on(pilot, "New combat")
        await keys(pilot, "Opening night|tab|tab", "enter", "new squad|enter", "Tuesday|enter")
        for callsign, initial in (("Ælin", "w"), ("Old Bo", "d")):
            await keys(
                pilot,
                "enter",
                "enter",
                f"{callsign}|tab|{initial}|tab|tab|tab|tab|tab|4|enter|2|enter|enter|8",
                "ctrl+s",
            )
        await keys(pilot, "ctrl+s", "down|down", "enter", "generate|enter", "l", "ctrl+s", "ctrl+s")
        assert "Round 1" in shown(pilot)
    state = latest_combat().state
    assert state.title == "Opening night"
    assert [(spark.name, spark.sheet.class_name, spark.sun, spark.health) for spark in state.sparks] == [
        ("Ælin", "Warden", 4, 8),
        ("Old Bo", "Drifter", 4, 8),
    ]
    assert {enemy.block.faction for enemy in state.enemies} == {"Lunar Cultists"}
    assert saved("squads/tuesday.toml") == [{"name": "Tuesday", "sparks": ["Ælin", "Old Bo"]}]


@piloted
async def test_enter_enter_starts_a_fight_with_the_gms_own_squad():
    write("ours.toml", '[[squad]]\nname = "Ours"\n[[squad.spark]]\nname = "Max"\nclass = "pyre"\nsun = 9\n')
    async with running(NewCombatScreen, SMALL) as pilot:
        await pilot.pause()
        assert "Max has Sun above 4" in shown(pilot)
        await keys(pilot, "enter|enter")
    state = latest_combat().state
    assert (state.round, [spark.name for spark in state.sparks], bool(state.enemies)) == (1, ["Max"], True)


@piloted
async def test_sparks_picked_by_hand_with_a_house_rule_and_no_encounter():
    async with running(NewCombatScreen, SMALL) as pilot:
        await keys(pilot, "tab|tab|tab", "enter", "nettle|enter", "down", "enter", "none|enter", "right", "ctrl+s")
    state = latest_combat().state
    assert (list(state.units), state.phase, state.rule("friendly-fire")) == (["nettle"], "setup", "on")


@pytest.mark.parametrize("system", list(systems.NAMES)[1:])
@piloted
async def test_every_other_system_starts_with_its_own_squad_and_encounter(system):
    async with running(NewCombatScreen, SMALL) as pilot:
        await keys(pilot, "tab" + "|right" * list(systems.NAMES).index(system), "ctrl+s")
    combat = latest_combat()
    assert combat.system.id == system
    assert {unit.kind for unit in combat.state.units.values()} == {"pc", "enemy"}


@piloted
async def test_a_broken_encounter_is_blamed_and_no_save_is_made():
    write("bad.toml", '[[encounter]]\nname = "Bad"\n[[encounter.group]]\nenemy = "Glas Moth"\n')
    async with running(lambda: NewCombatScreen(encounter="Bad")) as pilot:
        await keys(pilot, "ctrl+s")
        assert "glass-moth?" in shown(pilot)
    assert Folders.locate().list_saves() == []
