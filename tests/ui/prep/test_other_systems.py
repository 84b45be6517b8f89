"""The lists and forms that follow from a system's kinds of content, with no code of their own."""

import pytest

from nova_tui import systems
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.prep.menu import PreparationScreen
from nova_tui.ui.prep.new_combat import NewCombatScreen
from tests.ui.prep.support import keys, latest_combat, saved, shown, write
from tests.ui.support import SMALL, click_on, piloted, running

OTHERS = list(systems.NAMES)[1:]


def browser(system, kind):
    return lambda: EntryBrowser(system, systems.load(system).rules().kinds[kind])


@pytest.mark.parametrize("system", OTHERS)
@piloted
async def test_a_whole_fight_is_prepared_on_screen(system):
    async with running(PreparationScreen, SMALL) as pilot:
        await keys(pilot, "|right" * (OTHERS.index(system) + 1))
        await keys(pilot, "u", "n", "Ours|enter", "enter", "enter", "Kit", "ctrl+s", "ctrl+s", "escape")
        await keys(pilot, "e", "n", "Den|enter", "enter", "a new|enter", "Rat", "ctrl+s", "3", "ctrl+s", "ctrl+s")
        await keys(pilot, "p", "ctrl+s")
    combat = latest_combat()
    assert (combat.system.id, [unit.name for unit in combat.state.units.values()]) == (system, ["Kit", *["Rat"] * 3])
    assert saved("squads/ours.toml") == [{"name": "Ours", "members": ["Kit"]}]
    assert saved("encounters/den.toml") == [{"name": "Den", "enemies": ["3 Rat"]}]


@piloted
async def test_new_combat_makes_a_character_in_the_chosen_system():
    async with running(NewCombatScreen, SMALL) as pilot:
        await keys(pilot, "tab|novus|enter|tab", "enter", "enter", "Kit|enter|enter|31", "ctrl+s", "ctrl+s")
    assert [(unit.name, unit["health"]) for unit in latest_combat().state.side("pc")] == [("Kit", 31)]


@piloted
async def test_a_ranked_list_is_shown_as_typed_and_a_fault_stands_at_its_field():
    path = write("m.toml", 'system = "novacore"\n[[pc]]\nname = "Kit"\nskills = { Pilot = 2 }  # mine\n')
    async with running(browser("novacore", "pc")) as pilot:
        await keys(pilot, "enter")
        await click_on(pilot, "Pilot: 2")
        await keys(pilot, "|right" * 8, ", Guns", "ctrl+s")
        assert "'Guns' has no rank" in shown(pilot)
        await keys(pilot, " 1", "ctrl+s")
    assert saved("m.toml") == [{"name": "Kit", "skills": ["Pilot: 2", "Guns 1"]}]
    assert "# mine" in path.read_text(encoding="utf-8")


@piloted
async def test_a_rare_field_overrides_one_group_and_a_rename_is_followed():
    text = '[[enemy]]\nname = "Rat"\nhealth = 2\n[[encounter]]\nname = "Den"\nenemies = "2 Rat; Rat"\n'
    write("m.toml", f'system = "miasma"\n{text}')
    async with running(PreparationScreen, SMALL) as pilot:
        await keys(pilot, "e", "enter", "down|down", "enter", "ctrl+o", "9", "ctrl+s", "ctrl+s", "escape")
        await keys(pilot, "b", "enter", "ling", "ctrl+s", "escape", "e")
        assert "2 Ratling" in shown(pilot)
        await keys(pilot, "p", "ctrl+s")
    assert [unit["health"] for unit in latest_combat().state.side("enemy")] == [2, 2, 9]


@piloted
async def test_a_nested_table_is_checked_by_the_reader_of_its_entry():
    async with running(EncountersScreen) as pilot:
        await keys(pilot, "n", "Vault")
        await click_on(pilot, "+ Add a cue")
        await keys(pilot, "Alarm", "ctrl+s")
        assert "this is needed" in shown(pilot)
        await keys(pilot, "rund 3", "ctrl+s")
        assert "did you mean round?" in shown(pilot)
        await keys(pilot, "ctrl+u|round 3", "ctrl+s", "ctrl+s")
        assert "Alarm  when round 3" in shown(pilot)
    assert saved("encounters/vault.toml") == [{"name": "Vault", "cue": [{"name": "Alarm", "when": "round 3"}]}]
