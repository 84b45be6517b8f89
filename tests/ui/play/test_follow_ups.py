"""The questions that open by themselves: the GM turn's next attack, and the sharing of drops."""

import json
from pathlib import Path

import pytest

from nova_tui.storage.settings import Settings
from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.play.test_key_budget import DROPS_OWED, SPARKS_DONE

RELEASED = json.loads((Path(__file__).parents[2] / "fixtures/default-keys.json").read_text(encoding="utf-8"))


def ids_invoked(gm, key):
    invoked = []
    gm.controller.invoke = invoked.append
    gm.controller.press(key)
    return invoked


def test_an_attack_opens_the_next_until_the_budget_is_spent():
    gm = Gm(f"{SKIRMISH} / gm !", size=(80, 24)).does("x c A")
    assert "Which enemy attacks?" in gm.screen and "Ash takes 1 Harm" in gm.screen
    assert gm.does("d B").controller.prompt is None


def test_a_consequence_and_a_typed_attack_open_nothing():
    assert Gm().does("x c A").controller.prompt is None
    assert Gm(f"{SKIRMISH} / gm !").type(":attack h1 ash").does("enter").controller.prompt is None


def test_a_move_opens_nothing_and_escape_ends_the_run():
    gm = Gm(f'{SKIRMISH} / spark Hex infernal / add Ox close health=2 moves="Gore: Harm 2" / gm !').does("x c A")
    assert gm.does("escape X <o1> B").controller.prompt is None


def test_the_last_attack_says_that_letters_are_commands_again():
    gm = Gm(SPARKS_DONE).keys("g x e A f B g C")
    assert "last attack" not in gm.screen
    assert "That was the last attack" in gm.keys("i D").screen


def test_undo_and_redo_bring_the_next_attack_back():
    gm = Gm(SPARKS_DONE).keys("g x f A u").does("f B").sees("wall.health=8 hex.health=7")
    assert gm.keys("u U").does("g C").last == "attack h3 dust"


def test_undoing_the_shares_brings_them_back_and_undoing_anything_else_opens_nothing():
    gm = Gm(DROPS_OWED).keys("d 3 1 1 enter enter u")
    assert gm.does("b enter").last == "share hex:fuel"
    assert Gm(SPARKS_DONE).keys("g x e A escape h F u").controller.prompt is None


def test_drops_that_were_shared_are_not_called_none():
    assert "Drops    shared" in Gm(DROPS_OWED).keys("d 3 4 6 enter enter").screen


def test_miasmas_gm_turn_flows_too():
    gm = Gm("pc Ada health=9 / pc Bo health=9 / add 2 Rat health=3 damage=1 / start / gm", "miasma")
    assert gm.does("x c A").controller.waiting
    assert gm.does("d B").sees("ada.health=8 bo.health=8").controller.prompt is None


@pytest.mark.parametrize("system", RELEASED)
def test_every_key_that_settings_can_name_keeps_its_meaning(system):
    for key_id, keys in RELEASED[system].items():
        for key in keys:
            assert ids_invoked(Gm("", system), key) == [key_id]


def test_a_remapped_key_works_in_a_follow_up():
    gm = Gm(SPARKS_DONE, settings=Settings(keys={"": {"undo": ("f5",)}})).keys("g x e A")
    assert "F5 undo" in gm.screen
    gm.keys("f5").sees("wall.health=8")


def test_the_drops_are_shared_on_one_screen_as_one_step():
    gm = Gm(f"{DROPS_OWED} / set dust fuel=0 / set red health=1", size=(80, 24)).does("d 3 4 6 enter")
    assert "Fuel   → c Dust" in gm.screen and "Health → d Red" in gm.screen
    gm.does("enter").sees("dust.fuel=2 red.health=2").keys("u").sees("dust.fuel=0 red.health=1 drops.fuel=2")
    gm.does("a - B").sees("wall.fuel=3 hex.health=6 drops.fuel=1")


def test_a_share_can_be_taken_back_stepped_through_and_clicked():
    gm = Gm(f"{DROPS_OWED} / drops dice=3,1,1")
    assert gm.does("D d backspace right enter").last == "share hex:fuel"
    assert gm.keys("u").click("Dust").does("enter").last == "share dust:fuel"


def test_the_proposal_never_overfills_the_gms_own_choice():
    gm = Gm(f"{DROPS_OWED} / set wall fuel=3 / set hex fuel=3 / set dust fuel=4 / set red fuel=4 / drops dice=3,3,1")
    assert gm.does("D B").last == "share hex:fuel wall:fuel"


def test_drops_that_nobody_can_use_open_nothing_and_stop_nothing():
    gm = Gm(f"{SKIRMISH} / kill h1 / gm !").does("d 3 enter")
    assert "nobody can use 1 Fuel" in gm.screen
    gm.does("n").sees("round=2 drops.fuel=0")


def test_a_flipped_drop_opens_the_sharing_again():
    gm = Gm(f"{SKIRMISH} / spark Sol scorch / harm ash 2 / kill h1 / gm !").does("d 3 enter")
    assert "Sol loses the chance to turn a drop" in gm.keys("escape n").screen
    gm.does("5 enter").does("enter").sees("ash.health=5")
