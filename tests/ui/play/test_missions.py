"""Allies, objects and rulings of the moment, by keys alone."""

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.systems import load
from tests.nova.support import SQUAD
from tests.prep.test_mission_encounters import FILE
from tests.ui.play.support import Gm

FIELD = (
    "spark Dust drifter sun=3 health=8 fuel=4 / spark Wall warden health=8 / add Hound near id=a health=9"
    " / add Door close id=door health=9 side=object / add Engineer close id=oda health=4 side=ally"
    " / spot gate near / start / turn dust"
)


def menu(gm, verb):
    return gm.keys("space").type(verb).keys("enter")


def test_an_ally_and_an_object_are_made_up():
    gm = Gm(FIELD).keys("a & enter").type("Medic").keys("enter <ally> 4 enter enter <close> enter <squad> enter")
    gm.sees("m1.kind=ally m1.health=4")
    gm.keys("a & enter").type("Relay").keys("enter <object> 6 enter enter <gate> enter")
    gm.sees("r1.kind=object r1.spot=gate r1.harm=0")


def test_a_reskin_and_an_alias_are_asked_for_on_request():
    gm = Gm(FIELD).keys("a @ /").type("scrap").keys("enter")
    while gm.controller.prompt.answer_input.question.key != "name":
        gm.keys("enter")
    gm.type("Deckhand").keys("enter").type("Shape").keys("enter").sees("d1.name=Deckhand d1.alias=Shape")
    assert "ask" not in gm.last


def test_a_list_never_opens_on_an_object():
    gm = Gm(FIELD).keys("2")
    assert gm.controller.prompt.answer_input.current.value == "a"
    gm.keys("<door> enter").sees("door.health=6 a.health=9")
    gm = Gm(f"{FIELD} / kill a").keys("2 enter")
    assert "choose by its letter" in gm.screen
    gm.sees("dust.fuel=4")


def test_a_bonus_is_switched_on_after_the_target_is_chosen():
    gm = Gm(FIELD).keys("x <a> <oda> * 2 enter").sees("oda.health=1")
    assert gm.last == "attack a oda bonus=2"
    gm.keys("2 <a> * - 1 enter").sees("a.health=7")


def test_an_ally_attacks_and_moves_in_a_sparks_turn():
    gm = Gm(FIELD).does("B <attack> <door> enter").sees("door.health=8")
    gm.does("B <move> <GATE>").sees("oda.spot=gate")


def test_an_allys_move_has_the_switches_of_a_move_and_no_bonus():
    gm = Gm(FIELD).keys("B <move>")
    assert "all the way" in gm.screen and "bonus Harm" not in gm.screen
    assert "bonus Harm" in gm.keys("% backspace <attack>").screen
    gm.does("<door> enter").sees("door.health=8")


@pytest.mark.parametrize(("key", "forecast"), [("b", False), ("j", False), ("x", True)])
def test_only_a_question_about_attacking_shows_a_forecast(key, forecast):
    gm = Gm(f"{FIELD} / add 2 Medic close health=3 harm=1 side=ally / add Rat close health=1").keys(key)
    screens = [gm.keys("down").screen for _ in range(6)]
    assert any("│ → " in screen for screen in screens) == forecast


def test_the_footer_offers_an_ally_until_it_has_acted():
    gm = Gm(FIELD)
    assert "B ally acts" in gm.screen
    assert "B ally acts" not in gm.does("B <attack> <door> enter").screen


def test_an_escort_begins_and_ends():
    gm = Gm(FIELD).does("j <oda> <dust> enter").does("m % <gate> enter").sees("oda.spot=gate")
    assert "With Dust" in gm.screen
    gm.does("j <oda> enter").sees("oda.escort=None")


def test_a_shield_shows_on_the_board():
    assert "Shield 3" in Gm(FIELD).does("b 3 <wall> enter").sees("wall.shield=3").screen


def test_a_label_is_given_for_rounds_or_through_a_turn():
    gm = Gm(FIELD).keys("k <a> enter").type("burning").does("enter <rounds> 3 enter")
    assert gm.combat.state.units["a"].conditions[0].until.round == 3
    gm.keys("k <a> enter").type("dazed").does("enter <spark> <wall> enter")
    assert gm.last == "tag a dazed until=turn by=wall"


def test_a_side_is_set_a_place_is_named_and_a_leaver_rejoins():
    gm = Gm(FIELD).does("= <a> s i d e enter <ally> enter").sees("a.kind=ally")
    menu(gm, "spot").type("pier").does("enter <far> enter").sees("spots.pier.range=far")
    menu(gm.does("Z <oda> enter"), "rejoin").does("enter").sees("oda.status=active")


def test_the_escort_and_the_wave_are_asked_for(tmp_path):
    (tmp_path / "haul.toml").write_text(FILE, encoding="utf-8")
    gm = Gm(SQUAD, combat=Combat(load("nova"), tmp_path, seed=1))
    gm.does("3 h a u l enter <hex> enter").sees("bess.escort=hex")
    gm.does("w <2> enter").sees("last.status=active waves=1").does("w enter").sees("waves=0")
