"""Dice that the GM types always count."""

import pytest

from nova_tui.core.errors import Refusal
from tests.random_play import script_line
from tests.support import play
from tests.ui.play.support import Gm

SPARK = "spark Ash pyre sun=1 moon=1 shade=3 ! / start / turn ash"


def last_dice(combat):
    return combat.system.to_json(combat.state)["last_roll"]["dice"]


def test_fewer_dice_than_asked_are_the_best_and_commit_at_once():
    gm = Gm(SPARK).does("r h 6 enter")
    assert (gm.last, last_dice(gm.combat)) == ("roll ash shade best=6", [6])
    assert last_dice(play(f"{SPARK} / {script_line(gm.combat.history.step(4))}")) == [6]
    assert last_dice(gm.does("r h 4 2 enter").combat) == [4]
    assert last_dice(gm.does("r h 4 2 1 enter").combat) == [4, 2, 1]


@pytest.mark.parametrize(
    ("system", "script", "command", "count"),
    [
        ("nova", f"{SPARK} / add 3 Hound far health=1 / kill h1 h2 h3 / gm", "drops", 3),
        ("miasma", "pc Vex health=5 vigor=3", "roll vex vigor", 3),
        ("novacore", "pc Vex health=5", "roll vex agl tn=12", 3),
        ("novus", "pc Vex health=5", "roll vex tn=12", 2),
    ],
)
def test_in_other_rolls_the_tracker_rolls_only_the_rest(system, script, command, count):
    gm = Gm(script, system)
    gm.controller.begin(command)
    gm.does("6 enter enter")
    dice = dict(gm.combat.history.step(len(gm.combat)).answers)["dice"].split(",")
    assert dice[0] == "6" and len(dice) >= count


@pytest.mark.parametrize(("bonus", "count"), [("+2", 5), ("-1", 2), ("-9", 1)])
def test_a_bonus_changes_the_number_of_dice_but_leaves_one(bonus, count):
    assert len(last_dice(play(f"{SPARK} / roll ash shade bonus={bonus}"))) == count


@pytest.mark.parametrize(
    ("rest", "cause"), [("best=7", "best"), ("best=6 dice=1,2,3", "not both"), ("dice=6", "needs 3 dice")]
)
def test_a_script_must_give_all_the_dice_or_only_the_best(rest, cause):
    with pytest.raises(Refusal, match=cause):
        play(f"{SPARK} / roll ash shade {rest}")


@pytest.mark.parametrize("keys", ["enter", "6 enter enter"])
def test_an_amendment_that_needs_more_dice_keeps_the_old_ones_and_those_typed(keys):
    gm = Gm("spark Ash pyre sun=1 moon=1 shade=3 ! / start / set ash sun=2 / roll ash sun dice=1,2")
    gm.controller.begin('amend 3 "set ash sun=4"')
    gm.keys(keys)
    assert gm.controller.prompt is None, gm.screen
    dice = last_dice(gm.combat)
    assert len(dice) == 4 and dice[:2] == [1, 2] and dice[2:] != [1, 2]
    assert keys == "enter" or dice[2] == 6


def test_the_bonus_is_asked_for_when_it_is_switched_on():
    gm = Gm(SPARK).keys("r h").click("more or fewer dice").does("- 1 enter 3 5 enter")
    assert (gm.last, last_dice(gm.combat)) == ("roll ash shade bonus=-1", [3, 5])
    assert "Ash rolls Shade -1: 3 5" in gm.screen
