"""A hotkey pressed from habit while a question has opened by itself must not commit something else."""

import pytest

from tests.ui.play.support import Gm
from tests.ui.play.test_key_budget import DROPS_OWED, SPARKS_DONE

#: The keys are a Ash, b Wall and c Hex; the Rats have d to z, so nearly every hotkey is also an enemy.
CROWD = (
    "spark Ash pyre health=9 / spark Wall warden health=9 / spark Hex infernal health=9"
    " / add 19 Rat close health=2 / add Moth close health=1 / start / kill m1 / gm !"
)
#: Only Ash can be attacked, so the target is not asked.
ALONE = (
    "spark Ash pyre health=9 / spark Wall pyre / add 6 Rat close health=2 / start / harm wall 2 firestorm=none / gm !"
)


def after_an_attack():
    return Gm(CROWD, size=(80, 24)).does("x l A")


@pytest.mark.parametrize(
    "habit",
    [
        "d enter enter",
        "d 4 enter enter",
        "w enter",
        "z E",
        "z e enter",
        "m G",
        "m e A",
        "p e n enter",
        "i J",
        "f 2 A",
        "k a c o v e r enter",
        "k e s t u n n e d enter",
        "q enter !",
    ],
)
def test_a_habit_commits_no_attack(habit):
    gm = after_an_attack()
    steps = len(gm.combat)
    gm.keys(habit)
    assert len(gm.combat) == steps
    assert f"press Esc and then {habit[0]}" in gm.screen


def test_the_footer_says_how_to_reach_a_hotkey_that_the_list_has_taken():
    gm = after_an_attack()
    assert "Esc d drops" in gm.screen
    assert "Esc w wave" in gm.keys("w").screen
    assert gm.does("escape d 1 enter").last.startswith("drops")


@pytest.mark.parametrize(
    ("keys", "command"),
    [
        ("d B", "attack r1 wall"),
        ("d b enter", "attack r1 wall"),
        ("d enter B", "attack r1 wall"),
        ("d down enter", "attack r1 wall"),
        ("d backspace e B", "attack r2 wall"),
        ("d E backspace E", "attack r1 r2"),
        ("x d E", "attack r1 r2"),
    ],
)
def test_an_attack_that_is_meant_goes_through(keys, command):
    assert after_an_attack().does(keys).last == command


def test_a_lone_target_must_still_be_named_and_no_capital_attacks_it():
    gm = Gm(ALONE).does("x c enter")
    assert gm.keys("G").sees("ash.health=8").controller.page == "gm-screen"
    gm = Gm(ALONE).does("x c enter").keys("d enter").sees("ash.health=8")
    gm.does("A").sees("ash.health=7")


def test_undo_and_redo_bring_the_next_attack_back():
    gm = Gm(SPARKS_DONE).keys("g x f A u").does("f B").sees("wall.health=8 hex.health=7")
    assert gm.keys("u U").does("g C").last == "attack h3 dust"


def test_undoing_the_shares_brings_them_back_and_undoing_anything_else_opens_nothing():
    gm = Gm(DROPS_OWED).keys("d 3 1 1 enter enter u")
    assert gm.does("b enter").last == "share hex:fuel"
    assert Gm(SPARKS_DONE).keys("g x e A h F u").controller.prompt is None


def test_on_the_drop_screen_a_capital_is_its_hotkey():
    gm = Gm(DROPS_OWED).keys("d 3 4 6 enter C").type("A bad day")
    assert gm.does("enter").sees("drops.fuel=2").last.startswith("change")


def test_on_the_drop_screen_a_typed_name_shares_nothing():
    gm = Gm(DROPS_OWED).keys("d 3 4 6 enter a /").type("Rat Dog").keys("enter").sees("drops.fuel=2")
    assert "For add, press Esc and then a" in gm.screen


def test_the_key_of_a_hidden_enemy_says_why_it_is_not_listed():
    gm = Gm.at_demo().keys("2 3 j")
    assert "Veiled Knife k1 is hidden" in gm.screen


RAISING = "spark Mort grim / spark Dust drifter / add 3 Rat close health=1 / start / turn mort / kill r1 r2"


def test_a_powers_digit_is_not_played_for_the_spark_whose_turn_a_lapse_kept_open():
    gm = Gm(RAISING)
    steps = len(gm.combat)
    gm.keys("t 3 E")
    assert len(gm.combat) == steps and gm.controller.prompt.flow.stub.verb == "turn"


def test_a_lapse_names_its_offers_briefly_and_says_how_to_take_them():
    gm = Gm(RAISING).keys("e")
    assert "the chance to raise Rat r1 or Rat r2" in gm.screen and "5 take the offer" in gm.screen


def test_a_hotkey_that_is_refused_leaves_the_question_open():
    gm = Gm(DROPS_OWED).keys("d 3 1 1 enter A")
    assert "A small a chooses" in gm.screen
    assert gm.does("a enter").last == "share wall:fuel"
    assert Gm(SPARKS_DONE).keys("g x e A R").does("f B").last == "attack h2 hex"


def test_the_last_attack_says_that_letters_are_hotkeys_again():
    gm = Gm(SPARKS_DONE).keys("g x e A f B g C")
    assert "last attack" not in gm.screen
    assert "That was the last attack" in gm.keys("i D").screen
