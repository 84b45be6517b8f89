"""The editors of classes, mods, bosses and templates."""

import re

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.immutable import evolve
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.copies import class_copy, mod_copy
from nova_tui.systems.nova.prep.kinds import MOD
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from nova_tui.ui.nova.prep.class_form import ClassesScreen
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.nova.prep.mod_form import ModsScreen
from nova_tui.ui.nova.prep.spark_plays import ability_plays, mod_plays, sample_spark
from nova_tui.ui.nova.prep.template_form import TemplatesScreen
from nova_tui.ui.prep.menu import PreparationScreen
from tests.ui.prep.support import keys, previewed, saved, shown, write
from tests.ui.support import SMALL, piloted, running
from tests.web.support import Host

CLASSES = [entry.name for entry in Library("nova").entries("class")]


def own_class(name):
    return load_class(ContentLookup(Library("nova", Folders.locate().content)), name)


def ability(name, kind, effects):
    return f"enter|{name}|enter|{kind}|enter|{effects}|ctrl+s"


def fight_with_the_homebrew():
    script = (
        "spark Ochre kiln health=8 fuel=4 / spark Ash pyre health=8 fuel=4 mods=brand"
        " / add Slag Queen near id=queen / start"
    )
    return Host(script, combat=Combat(SYSTEM, Folders.locate().content, seed=1))


@piloted
async def test_a_class_a_mod_and_a_boss_are_made_played_printed_packed_and_imported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with running(PreparationScreen, SMALL) as pilot:
        await keys(pilot, "l|n", "Kiln|down|down|down")
        await keys(pilot, ability("Stoke", "pa", "Turn start: Gain 1 Heat"))
        await keys(pilot, ability("Tongs", "", "Pull 1 Far enemy, Harm Heat+1"), "ctrl+s", "escape")
        await keys(pilot, "m|n", "Brand|enter|pyre|down|down|dash|down|down|harm = 2|down|Tag frail", "ctrl+s|escape")
        await keys(pilot, "b|n", "Slag Queen|enter|12|enter|enter|enter|At half Health: Become Molten")
        await keys(pilot, "up|up|up|up|up|up", "enter", "Molten|enter|enter|3", "ctrl+s", "ctrl+s", "escape")
        await keys(pilot, "s|n", "Ochre|enter|kiln", "ctrl+s", "x|enter|enter", "escape")
        await keys(pilot, "s|n", "Ash", *["down"] * 12, "enter", "brand|enter", "ctrl+s", "x|enter|enter", "escape")
        await keys(pilot, "e|n", "Forge|down|down", "enter", "slag|enter", "ctrl+s", "ctrl+s", "x|enter|enter")
        await keys(
            pilot, "escape", "l", "x|enter|enter", "escape", "m", "x|enter|enter", "escape", "b", "x|enter|enter"
        )
    pages = {path.stem: path.read_text(encoding="utf-8") for path in tmp_path.glob("*.html")}
    assert "Pulls 1 enemy" in pages["ochre"] and "Brand" in pages["ash"] and "Become Molten" in pages["forge"]

    monkeypatch.setenv("NOVA_TUI_CONTENT", str(tmp_path / "a friend's"))
    async with running(BestiaryScreen) as pilot:
        for name in ("kiln", "brand", "slag-queen"):
            await keys(pilot, "i", f"{name}.toml|enter")
            await keys(pilot, "enter")

    gm = fight_with_the_homebrew()
    gm.runs("turn ochre").does("1 enter").sees("queen.health=10 ochre>queen=close")
    gm.runs("turn ash slash=none").phone("Ash").tap("Dash", "Slag Queen", "Ask the GM")
    gm.keys("]").sees("queen.health=6 queen.harm=3 queen+frail")


@piloted
async def test_a_line_completes_and_is_played_as_far_as_it_reads():
    async with running(ClassesScreen) as pilot:
        await keys(pilot, "n", "Kiln|down|down|down", "enter", "Shard|enter|enter", "harm 2 to 1 ne")
        assert "→ Near" in shown(pilot) and "✗" not in shown(pilot)
        await keys(pilot, "right", " ene|right", "; On k")
        assert "takes 2 Harm · 6 → 4" in previewed(pilot) and "✗" not in shown(pilot)
        await keys(pilot, "down")
        assert "✗" in shown(pilot)
        await keys(pilot, "up", "ill: Harm sun to all Close to it")
        assert re.search(r"When it kills .* dies .* takes 3 Harm \(3 Sun\)", previewed(pilot))
        await keys(pilot, "ctrl+s", "ctrl+s")
    [shard] = saved("classes/kiln.toml")[0]["ability"]
    assert shard["effects"] == ["harm 2 to 1 Near enemy", "On kill: Harm sun to all Close to it"]


@piloted
async def test_an_enemys_preview_plays_the_item_at_the_cursor_and_completes_a_variant():
    write("queen.toml", '[[enemy]]\nname = "Queen"\nhealth = 8\n[[enemy.variant]]\nname = "Molten"\nharm = 3')
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "enter", "down|down|down|down", "at h|right", " Become m|right")
        assert "becomes Molten · 4/8" in previewed(pilot)
        await keys(pilot, "; Fli|right")
        assert "stopped by Flight" in previewed(pilot)
        await keys(pilot, *["left"] * 9)
        assert "becomes Molten" in previewed(pilot)
        await keys(pilot, "down", "Hook: Pull 1 Far Spark")
        assert "Buddy is pulled" in previewed(pilot)
        await keys(pilot, "up|up|up|up|x")
        assert shown(pilot).count("✗") == 1 and "Become Molten" in previewed(pilot)


@piloted
async def test_a_copy_fills_the_form_and_going_back_brings_back_what_was_typed():
    async with running(ModsScreen) as pilot:
        await keys(pilot, "n", "Arc|enter|pyre|down|down|down|down|fuel = 2|up|up|up", "sweep")
        assert "Also hits the enemies" in previewed(pilot) and "fuel = 2" not in shown(pilot)
        await keys(pilot, "enter", "up|enter", "nothing|enter")
        assert "fuel = 2" in shown(pilot) and "Also hits" not in previewed(pilot)
        await keys(pilot, "up|honed", "ctrl+s")
    assert saved("mods/arc.toml") == [{"name": "Arc", "class": "Pyre", "ability": "slash", "adds": {"harm": 1}}]


@pytest.mark.parametrize(
    "steps", [["n", "Ember|down|pyre"], ["/pyre|enter|c", "ctrl+u|Ember"], ["/pyre|enter|e", "ctrl+u|Ember"]]
)
@piloted
async def test_a_built_in_class_under_another_name_keeps_its_behaviours(steps):
    async with running(ClassesScreen, SMALL) as pilot:
        await keys(pilot, *steps, "ctrl+s")
    assert own_class("ember").parts == own_class("pyre").parts


@piloted
async def test_a_renamed_ability_keeps_its_behaviour_and_its_mods():
    async with running(ClassesScreen, SMALL) as pilot:
        await keys(pilot, "/pyre|enter|e", "down|down|down", "enter", "ctrl+u|Rush", "ctrl+s", "ctrl+s")
    pyre = own_class("pyre")
    assert (pyre.abilities[1].name, pyre.abilities[1].behaviour) == ("Rush", "pyre/dash")
    assert pyre.mod("sweep").mod.ability == "rush"


@pytest.mark.parametrize("name", CLASSES)
def test_every_built_in_ability_and_mod_can_be_copied_and_previewed(name):
    library = Library("nova")
    original = load_class(ContentLookup(library), name)
    library.define(Entry("class", "Twin", class_copy(library.find("class", name).table, "Twin"), "test"))
    twin = load_class(ContentLookup(library), "twin")
    assert twin.parts == original.parts
    for each in twin.abilities:
        plays = ability_plays(library, sample_spark(twin), each)
        assert each.kind == "passive" or each.name in " ".join(line.text for line in plays[0].lines)
    for mod in (entry.mod for entry in twin.mods):
        copy = MOD.read_table({**mod_copy(mod, "Echo"), "class": name}, library).mod
        assert evolve(copy, id=mod.id, name=mod.name, text=mod.text) == mod
        assert not any(
            "bug" in line.text for play in mod_plays(library, sample_spark(twin, copy)) for line in play.lines
        )


@piloted
async def test_a_template_is_previewed_as_the_generator_fills_it():
    async with running(TemplatesScreen) as pilot:
        await keys(pilot, "n", "Pincer|down|down", "enter", "2", "ctrl+s")
        assert re.search("1 share .* 2 shares .* As generated .* Costs 30 Health", previewed(pilot))
        await keys(pilot, "ctrl+s")
    assert saved("templates/pincer.toml") == [{"name": "Pincer", "force": [{"share": 1}, {"share": 2}]}]


@piloted
async def test_a_cue_is_shown_in_words_and_can_repeat():
    write("den.toml", '[[encounter]]\nname = "Den"\ngroup = [{enemy = "Glass Moth", id = "moth"}]')
    async with running(EncountersScreen) as pilot:
        await keys(pilot, "enter", *["down"] * 7, "enter", "Rage|enter|moth below half|enter|enter|enter|y")
        assert "each time Moth is below half" in previewed(pilot)
        await keys(pilot, "ctrl+s", "ctrl+s")
    assert saved("den.toml")[0]["cue"] == [{"name": "Rage", "when": "moth below half", "repeat": True}]


@piloted
async def test_space_lists_the_options_of_any_choice_and_no_two_kinds_share_a_key():
    async with running(PreparationScreen, SMALL) as pilot:
        await pilot.pause()
        letters = re.findall(r"^│ +([a-z])  [A-Z]", shown(pilot), re.MULTILINE)
        assert len(set(letters)) == len(letters) == 9
        await keys(pilot, "b|n", "Eel|down|down|down", " ", "far|enter", "ctrl+s")
    assert saved("enemies/eel.toml")[0]["range"] == "far"
