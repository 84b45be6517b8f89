"""A scene is played on the ordinary screen, with the keys of a fight."""

from tests.ui.play.support import Gm

SCENE = "spark Dust drifter sun=3 / spark Wall warden / add Door close health=9 side=object / spot gate near / scene"


def test_a_digit_selects_a_spark_whose_powers_the_digits_then_are():
    gm = Gm(SCENE, size=(80, 24))
    assert "Scene: who acts?" in gm.screen
    assert "Hip" in gm.keys("1").screen
    assert gm.does("2 C").sees("d1.health=6 dust.fuel=1").last.endswith("by=dust")
    assert "Wall acts" in gm.keys("escape 2").screen


def test_the_selected_spark_rolls_moves_and_acts_with_the_usual_keys():
    gm = Gm(SCENE).keys("1")
    assert gm.does("r s 5 enter").last.startswith("roll dust sun")
    gm.does("m <GATE>").sees("dust.spot=gate")
    assert gm.keys("A").type("climbs").does("enter").combat.log(len(gm.combat))[0].text.startswith("Dust acts")
    assert gm.keys("escape").does("r b s 5 enter").last.startswith("roll wall sun")


def test_harm_reviving_and_the_ways_out():
    gm = Gm(SCENE).does("h 2 b enter - enter")
    assert "R revive" in gm.screen
    gm.does("R enter").sees("wall.status=active").does("s").sees("phase=sparks round=1")
    assert "The scene is over" in gm.keys("u").does("F enter").screen


def test_the_set_up_panel_opens_a_scene():
    gm = Gm("spark Ash pyre", size=(80, 24))
    assert "7  or play a scene" in gm.screen
    gm.does("7").sees("phase=scene")
