"""A list opens on the likely answer, a question with one answer is skipped, and nothing lapses silently."""

import pytest

from tests.support import play
from tests.ui.play.support import SKIRMISH, Gm

SMALL = (80, 24)
CORPSE = "spark Mort grim / spark Wall warden / add 2 Hound close health=1 / start / turn mort / kill h1 by=mort"
SALVO = "spark Vee voyager sun=4 moon=4 shade=4 fuel=4 ! / add 2 Hound close health=9 / start / turn vee marked=h1"


@pytest.mark.parametrize("keys", ["e", "t b", "t B", "t enter"])
def test_an_offer_that_would_lapse_is_mentioned_first(keys):
    gm = Gm(CORPSE, size=SMALL).keys(keys).sees("active=mort")
    assert "Mort has not taken the chance to raise Hound C" in gm.screen
    assert "Overruled" not in gm.does("enter").screen


def test_the_offer_can_still_be_taken_from_there():
    Gm(CORPSE).keys("e").does("5 enter").sees("h1.kind=thrall active=mort").does("e")


def test_it_is_mentioned_only_once():
    Gm(CORPSE).does("e enter").does("2").sees("active=wall")


def test_a_script_lets_an_offer_lapse_as_before():
    play(f"{CORPSE} / turn wall / #= active=wall")


@pytest.mark.parametrize("keys", ["B", "enter", "b enter"])
def test_firing_fewer_shards_than_there_are_is_mentioned_first(keys):
    gm = Gm(SALVO)
    gm.controller.begin("use sos-salvo !")
    assert "uses only 1 of its" in gm.keys(keys).sees("h1.health=9").screen
    gm.does("enter")


def test_a_power_with_targets_to_spare_says_so():
    gm = Gm("spark Dust drifter fuel=4 / add 4 Hound close health=9 / start / turn dust")
    assert "Fan the Hammer uses only 2 of its 3 targets" in gm.keys("1 b C").screen
    assert "A-Z commit" in gm.keys("backspace").screen
    gm.does("D").sees("h1.health=8 h2.health=8 h3.health=8")


@pytest.mark.parametrize("size", [SMALL, (120, 40)])
def test_possesss_order_is_on_the_board_and_in_the_gm_turn_panel(size):
    gm = Gm(
        "spark Mort grim / add Hound close health=9 / start / turn mort / use possess h1 order=kneel / gm", size=size
    )
    assert "Possessed: kneel" in gm.screen
    assert "» Hound B must obey: kneel" in gm.screen
    gm.does("n").sees("h1-possessed")


@pytest.mark.parametrize("size", [SMALL, (120, 40)])
def test_a_spent_prepped_looks_spent(size):
    gm = Gm("spark Mort grim mods=possess:prepped / add Hound close health=9 / start / turn mort", size=size)
    assert "spent" not in gm.screen
    play("use possess h1", gm.combat)
    assert "Prepped (spent)" in gm.screen
    assert "Prepped (spent)" in gm.keys("S").screen


def test_a_consequence_aims_at_the_spark_who_rolled():
    gm = Gm(f"{SKIRMISH} / place wall at m1 / turn ash slash=none / roll wall sun dice=1")
    assert gm.does("x enter enter").last == "attack m1 wall"


def test_an_enemys_attack_never_opens_on_its_own_side():
    gm = Gm("spark Ash pyre / add 2 Hound beyond health=9 / start / gm !").keys("x b")
    assert gm.controller.prompt.answer_input.current.value == "ash"


def test_miasmas_reaction_aims_at_whoever_rolled():
    gm = Gm(
        "pc Ada health=9 / pc Bo health=9 vigor=1 / add Rat health=3 / start / turn ada / roll bo vigor dice=1 !",
        "miasma",
    )
    assert gm.does("z enter").last == "react r1 bo"


def test_health_goes_to_the_hurt_and_fuel_to_the_empty():
    gm = Gm(f"{SKIRMISH} / set wall health=2 fuel=3 / set ash fuel=5 / kill h1 h2 / gm ! / drops dice=3,6")
    assert gm.does("+ enter enter").last == "heal wall 1"
    assert gm.keys("u").does("f enter enter").last == "fuel wall 1"
    assert gm.keys("u").does("c enter enter enter").last.startswith("claim wall health")


@pytest.mark.parametrize("system", ["miasma", "novacore", "novus", "quantum"])
def test_plain_harm_opens_on_an_enemy_and_healing_on_the_hurt(system):
    gm = Gm("pc Ada health=9 / pc Bo health=9 / add Rat health=3 / harm bo 2", system)
    assert gm.does("h enter enter").last == "harm r1 1"
    assert gm.does("+ enter enter").last == "heal bo 1"


@pytest.mark.parametrize("keys", ["x enter", "x b A", "x b a enter", "x A"])
def test_a_question_with_one_answer_is_not_asked_but_its_key_does_no_harm(keys):
    gm = Gm("spark Ash pyre / add Hound close health=9 / start / gm !")
    assert "Ash takes 1 Harm" in gm.keys("x").screen
    assert gm.keys("escape").does(keys).last == "attack h1 ash"


def test_a_power_with_a_lone_target_can_still_be_aimed_at_nothing():
    gm = Gm("spark Dust drifter / add Hound close health=9 / start / turn dust")
    gm.does("2 - enter").sees("h1.health=9")


def test_the_preview_says_what_is_only_a_reminder():
    gm = Gm('spark Ash pyre / add Hound close health=9 moves="Howl: the pack gathers" / start / gm !')
    assert "only a reminder" in gm.keys("X").screen
    assert "only a reminder" in Gm.at_demo("miasma").keys("t a 4").screen


def test_a_power_aimed_at_a_place_opens_on_the_nearest_enemies_in_range():
    gm = Gm("spark Red sanguine / add Rat beyond health=3 / add Moth far health=3 / start / turn red")
    gm.does("4 enter enter").sees("m1.health=2")


def test_bonus_harm_is_offered_only_where_something_is_hit():
    gm = Gm("spark Hex infernal / add 2 Rat close health=9 / start / turn hex")
    assert "bonus Harm" in gm.keys("1").screen
    assert "bonus Harm" not in gm.keys("escape 3").screen


RAISING = "spark Mort grim / spark Dust drifter / add 3 Rat close health=1 / start / turn mort / kill r1 r2"


def test_a_powers_digit_is_not_played_for_the_spark_whose_turn_a_lapse_kept_open():
    gm = Gm(RAISING)
    steps = len(gm.combat)
    gm.keys("t 3 E")
    assert len(gm.combat) == steps and gm.controller.prompt.flow.stub.verb == "turn"


def test_a_lapse_names_its_offers_briefly_and_says_how_to_take_them():
    gm = Gm(RAISING).keys("e")
    assert "the chance to raise Rat C or Rat D" in gm.screen and "5 take the offer" in gm.screen


def test_a_list_says_which_choice_would_do_nothing_and_does_not_open_on_it():
    script = "spark Ash pyre / add Moth close health=2 keywords=flight / add 2 Rat close health=2 / start"
    gm = Gm(script, size=SMALL).keys("1")
    assert any("Moth B" in row and "Flight" in row for row in gm.screen.splitlines()[-10:])
    gm.does("enter").sees("r1.health=1")
