"""Paragraphs stay paragraphs, and a backup copy of an entry never counts in silence."""

import re

import pytest

from nova_tui import systems
from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from nova_tui.ui.nova.prep.sparks import SparksScreen
from nova_tui.ui.play.views.sheet import sheet_lines
from tests.ui.play.support import Gm
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import piloted, running, text_of

LAMP = r"""
[[class]]
name = "Lamp"
text = "Blinds first.\n\nAsks later."
[[class.ability]]
name = "Mirage"
text = "A wall appears.\n\nIt is false."
[[class.mod]]
name = "Shiny"
text = "It gleams.\n\nMoths come."
[[spark]]
name = "Wick"
class = "Lamp"
mods = ["shiny"]
"""


def browser(system, kind):
    return lambda: EntryBrowser(system, systems.load(system).rules().kinds[kind])


def rows_between(text, first, second):
    return re.search(f"{first}.*?{second}", text, re.DOTALL)[0].count("\n") - 1


@piloted
async def test_the_text_of_a_class_a_power_and_a_mod_keeps_its_paragraphs():
    write("lamp.toml", LAMP)
    async with running(SparksScreen, (120, 40)) as pilot:
        for first, second in (("Blinds first", "Asks later"), ("A wall", "It is false"), ("It gleams", "Moths come")):
            assert rows_between(shown(pilot), first, second) == 1


def test_a_sheet_from_a_save_has_paragraphs_and_the_log_has_one_line(tmp_path):
    write("lamp.toml", LAMP)
    with Combat.open(tmp_path / "fight.jsonl", Folders.locate().content) as combat:
        for command in ("spark wick", "use mirage by=wick"):
            draft = combat.play(command)
        assert any("A wall appears. It is false." in line.text for line in combat.lines(draft))
    again = CombatHistory.read(tmp_path / "fight.jsonl")
    rows = [text_of(row).strip() for row in sheet_lines(again.system.sheet(again.state, "wick"), 60, 40)]
    assert "|A wall appears.||It is false.|" in "|".join(rows)
    assert rows[-3:] == ["+ Shiny It gleams.", "", "Moths come."]


@pytest.mark.parametrize("notes", [r'"Damp.\n\nDark."', '["Damp.", "", "Dark."]'])
@piloted
async def test_another_systems_notes_keep_their_blank_lines(notes):
    rat = '[[encounter.enemies]]\nname = "Rat"\nhealth = 2\n'
    write("pit.toml", f'system = "miasma"\n[[encounter]]\nname = "Pit"\nnotes = {notes}\n{rat}')
    before = saved("pit.toml")[0]["notes"]
    async with running(browser("miasma", "encounter"), (120, 40)) as pilot:
        assert rows_between(shown(pilot), "Damp", "Dark") == 1
        await keys(pilot, "enter", "s", "ctrl+s")
    assert saved("pit.toml")[0]["name"] != "Pit"
    assert saved("pit.toml")[0]["notes"] == before


@pytest.mark.parametrize("system", systems.NAMES)
@piloted
async def test_an_entry_defined_twice_is_pointed_out_wherever_it_is_used(system, tmp_path, capsys):
    for name in ("eel.toml", "old.toml"):
        write(name, f'system = "{system}"\n[[enemy]]\nname = "Eel"\nhealth = 3\n')
    notice = "the enemy 'Eel' is defined twice, in eel.toml and old.toml"
    command = "add eel near" if system == "nova" else "add eel"
    script = tmp_path / "fight.nova"
    script.write_text(f"system {system}\n{command}\n", encoding="utf-8")
    for arguments in (["run", script], ["pack", "enemy", "eel", "--system", system, "-o", tmp_path / "out.toml"]):
        assert main(list(map(str, arguments))) == 0
        assert notice in capsys.readouterr().err

    gm = Gm("", combat=Combat(systems.load(system), Folders.locate().content)).type(f":{command}").keys("enter")
    assert notice in gm.screen
    async with running(BestiaryScreen if system == "nova" else browser(system, "enemy"), (200, 40)) as pilot:
        assert notice in shown(pilot)
        assert "! Eel" in shown(pilot)
