"""A command is taken through its questions with no keys and no screen."""

import pytest

from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal
from tests.support import check, play

FIGHT = "spark Ash pyre health=6 fuel=6 mods=dash:overclock / start / turn ash / add 2 Hound near health=9"


def test_answers_lead_to_one_step_and_previews_change_nothing():
    combat = play(FIGHT)
    flow = Flow(combat, "harm")
    flow.answer("3")
    assert "takes 3 Harm" in flow.preview("h1").lines[0].text
    assert not flow.commit()
    flow.answer("h2")
    assert flow.ready and len(combat) == 4
    assert flow.commit() and flow.commit() and len(combat) == 5
    check(combat, "h1.health=9 h2.health=6")


def test_a_bad_answer_leaves_the_question_open_and_back_reopens_the_last():
    flow = Flow(play(FIGHT), "harm")
    flow.answer("3")
    with pytest.raises(Refusal):
        flow.answer("nobody")
    assert flow.question.key == "unit" and "nobody" in flow.preview("nobody").refusal
    assert flow.back() and flow.question.key != "unit"
    assert not flow.back()


def test_a_broken_rule_waits_to_be_overruled():
    flow = Flow(play(FIGHT), "turn ash")
    assert not flow.allowed and not flow.commit()
    flow.overrule()
    assert flow.commit()


def test_a_toggle_keeps_the_answers():
    flow = Flow(play(FIGHT), "use dash")
    flow.answer("h2")
    flow.toggle("overclock")
    assert [step.answer for step in flow.trail] == ["h2"]
    assert [toggle.on for toggle in flow.toggles() if toggle.flag == "overclock"] == [True]


def test_a_flow_that_the_fight_has_left_behind_must_be_refreshed():
    combat = play(FIGHT)
    flow = Flow(combat, "harm")
    flow.answer("3")
    flow.answer("h1")
    combat.play("harm h1 1")
    with pytest.raises(Refusal, match="moved on"):
        flow.commit()
    flow.refresh()
    assert flow.commit()
    check(combat, "h1.health=5")


def test_dice_are_rolled_only_at_commit_and_those_given_count():
    combat = play(f"{FIGHT} / kill h1 h2 / gm")
    flow = Flow(combat, "drops")
    flow.answer("6")
    assert flow.question.rolled == (6,) and flow.commit()
    assert dict(combat.history.step(len(combat)).answers)["dice"].startswith("6,")
