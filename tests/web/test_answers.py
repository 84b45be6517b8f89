"""What a phone is offered, and what it may answer."""

import pytest

from nova_tui.combat.flow import Flow
from nova_tui.core import syntax
from nova_tui.core.actions import Action
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Choice, Dice, Number, Pick, Text
from nova_tui.phones.answers import LONGEST_TEXT, leaves_no_choice, outline, players_part, read_answer
from nova_tui.phones.given_answers import GivenAnswer, as_players_see, fill_in
from nova_tui.phones.known_combat import LiveKnownCombat
from nova_tui.phones.late_question import LateQuestion
from nova_tui.phones.plan import PlayerPlan
from tests.support import play
from tests.web.support import Host, label_of

CHOICES = (Choice("a", "A"), Choice("b", "B"), Choice("c", "C", warning="C is too far"))
ONE, TWO = Pick("who", "Who?", CHOICES), Pick("who", "Who?", CHOICES, most=2)
COMPUTED = Pick("who", "Who?", CHOICES, most=3, ticked=("a",))
DICE = Dice("dice", "Roll", 2)
RICOCHET = "spark Juno drifter mods=ricochet / add 3 Hound far health=1 / add Moth beyond health=9 / start / turn juno"


def test_a_question_of_the_real_fight_shows_no_choice_that_breaks_a_rule_since_the_reason_may_be_a_secret(monkeypatch):
    # As when a secret keeps the players' state from asking the same question.
    monkeypatch.setattr(LateQuestion, "_new_plan", lambda *_: None)
    gm = Host(RICOCHET)
    phone = gm.phone("Juno", trusted=True).tap("Take Aim", "<h1>", "Do it")
    real = gm.combat.preview(syntax.command("use take-aim h1")).question
    assert [choice.value for choice in real.choices if choice.warning] == ["m1"]
    assert label_of(gm.combat, "h2") in phone.text("ask") and "Moth" not in phone.view.parts["ask"]
    assert phone.request("answer", 2).status == 422


def test_an_answer_that_breaks_a_rule_in_the_real_fight_is_left_over():
    combat = play("spark Ash pyre / add Hound close health=4 / add Moth beyond health=4 / start / turn ash slash=none")
    for target, fits in (("h1", True), ("m1", False)):
        flow = Flow(combat, syntax.command("use dash"))
        answer = GivenAnswer(flow.question.id, target)
        assert fill_in(flow, [answer], "ash") == ([] if fits else [answer])
        assert flow.draft.warnings == () and flow.ready is fits


@pytest.mark.parametrize(
    ("question", "values", "answer"),
    [
        (TWO, "1 0", "b,a"),
        (Pick("who", "Who?", CHOICES, most=2, repeats=True), "0 0", "a,a"),
        (Pick("who", "Who?", CHOICES, optional=True), "", NONE),
        (COMPUTED, "", "a"),
        (COMPUTED, "1", "a,b"),
        (DICE, "1 6", "1,6"),
        (DICE, "", ""),
        (Dice("dice", "Roll", 2, best_is_enough=True), "4", "4"),
        (Number("n", "How many?", 2, 4), "4", "4"),
        (Text("say", "What?", optional=True), "", NONE),
        (Text("say", "What?"), "x" * LONGEST_TEXT, "x" * LONGEST_TEXT),
    ],
)
def test_an_answer_is_read(question, values, answer):
    assert read_answer(question, values.split()) == answer


@pytest.mark.parametrize(
    ("question", "values", "cause"),
    [
        (ONE, "", "Choose one first"),
        (ONE, "0 1", "1 at most"),
        (ONE, "2", "C is too far"),
        *((ONE, value, "not on the list") for value in ("3", "-1", "a", "１", "000000")),
        (TWO, "0 0", "only once"),
        (DICE, "4", "all 2 dice"),
        (DICE, "1 2 3", "all 2 dice"),
        (Dice("dice", "Roll", 3, best_is_enough=True), "1 2", "all 3 dice"),
        (DICE, "0 1", "from 1 to 6"),
        (Number("n", "How many?", 2, 4), "5", "from 2 to 4"),
        (Text("say", "What?"), "", "a few words"),
        (Text("say", "What?"), "x" * (LONGEST_TEXT + 1), "Keep it to"),
    ],
)
def test_a_bad_answer_is_refused(question, values, cause):
    with pytest.raises(Refusal, match=cause):
        read_answer(question, values.split())


def test_a_computed_set_is_asked_only_if_something_legal_can_be_added():
    assert not leaves_no_choice(COMPUTED) and not leaves_no_choice(ONE)
    assert leaves_no_choice(Pick("who", "Who?", CHOICES, most=3, ticked=("a", "b")))
    assert (players_part(COMPUTED, "a,b"), players_part(TWO, "a,b")) == ("b", "a,b")


def test_a_question_has_changed_for_its_player_only_if_its_legal_choices_have():
    assert outline(ONE) == outline(Pick("who", "Who?", (Choice("a", "A", "hurt"), CHOICES[1])))
    assert outline(ONE) != outline(Pick("who", "Who?", CHOICES[1:]))


def test_a_plan_that_breaks_a_rule_cannot_be_sent():
    known = LiveKnownCombat(play("spark Ash pyre / add Moth beyond health=4 / start / turn ash slash=none"))
    moth = known.state.enemies[0].handle
    with pytest.raises(Refusal, match="range"):
        PlayerPlan(known, "ash", Action(label="Dash", command=f"use dash {moth}")).finish(())


def test_a_plan_says_which_choices_would_be_wasted():
    gm = Host("spark Nettle pox / add 2 Hound close health=9 / start virulent=h1 / turn nettle virulent=none")
    plan = PlayerPlan(gm.hub.fight.known, "nettle", Action(label="Infect", command="use infect"))
    assert sorted(bool(one.futile) for one in plan.question.choices) == [False, True]


def test_an_answer_that_the_real_fight_refuses_is_left_over():
    flow = Flow(play("spark Ash pyre / add 2 Hound close health=4 / start"), syntax.command("turn ash"))
    answer = GivenAnswer(flow.question.id, "nobody")
    assert fill_in(flow, [answer], "ash") == [answer] and not flow.trail


AMBUSH = "add Hound near health=9 spot=yard / add Horror near behind hidden health=9 spot=lair / start"


def test_a_phone_is_offered_no_place_that_only_the_hidden_know():
    flow = Flow(play(f"spark Ash pyre / {AMBUSH} / turn ash"), syntax.command("move ash to"))
    assert any("lair" in choice.value for choice in flow.question.choices)
    shown = as_players_see(flow, flow.question, "ash")
    assert "yard" in repr(shown.choices) and "lair" not in repr(shown).lower()


def test_a_phone_is_offered_no_unit_that_is_hidden():
    combat = play(f"spark Ash pyre / {AMBUSH} / turn ash")
    question = Pick("who", "Who?", tuple(Choice(handle, handle, unit=handle) for handle in ("h1", "h2")))
    shown = as_players_see(Flow(combat, syntax.command("move ash")), question, "ash")
    assert [choice.value for choice in shown.choices] == ["h1"]
