"""What a system lists as legal is accepted with no warning, in any state that random play reaches."""

import os
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.flow import Flow
from nova_tui.core.questions import NONE, Dice, Number, Pick
from tests.random_play import RandomGM, demo
from tests.support import play

SEEDS = range(int(os.environ.get("NOVA_TUI_TEST_SEEDS", "2")))
CLASSES = ("drifter", "grim", "infernal", "pox", "pyre", "sanguine", "scorch", "voyager", "warden")


def modest_answer(question):
    """The first legal choice or the smallest amount, and nothing optional."""
    if isinstance(question, Dice):
        return ",".join("1" * question.count) if question.sides < 10 else ",".join("2" * question.count)
    if isinstance(question, Number):
        return str(min(max(question.low, 0), question.default) if question.low >= 0 else question.default)
    if not isinstance(question, Pick):
        return "something"
    if question.ticked is not None:
        return ",".join(question.ticked) or NONE
    legal = [choice.value for choice in question.choices if not choice.warning]
    return legal[0] if legal and not question.optional else NONE


def listed(combat):
    handles = ("", *combat.system.to_json(combat.state)["units"])
    return [action for handle in handles for action in combat.system.rules().actions(combat.state, handle)]


def answered(combat, action):
    flow = Flow(combat, action.command)
    while flow.question:
        flow.answer(modest_answer(flow.question))
    return flow


def play_legally(combat, seed, steps):
    """Mostly legal steps, so that the fight gets somewhere, with a meddling GM between them."""
    rng, meddler, played = Random(seed), RandomGM(combat, seed), set()
    for _ in range(steps):
        legal = [action for action in listed(combat) if not action.blocked]
        for action in rng.sample(legal, min(len(legal), 8)):
            assert not answered(combat, action).draft.warnings, action
        onward = [action for action in legal if action.command != "finish"]
        if onward and rng.random() < 0.8:
            verb = rng.choice(sorted({action.command.split()[0] for action in onward}))
            flow = answered(combat, rng.choice([action for action in onward if action.command.split()[0] == verb]))
            assert flow.commit(), flow.draft
            played.add(verb)
        else:
            list(meddler.play(1))
    return played


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", systems.NAMES)
def test_what_is_listed_as_legal_is_accepted_with_no_warning(system, seed):
    assert len(play_legally(demo(system), seed, 50)) >= 3


@pytest.mark.parametrize("seed", SEEDS)
def test_that_holds_for_every_class(seed):
    sparks = " / ".join(f"spark S{name} {name} health=6 fuel=6" for name in Random(seed).sample(CLASSES, 5))
    assert len(play_legally(play(f"{sparks} / start / add 6 Hound far health=3 harm=2"), seed, 60)) >= 4


def test_a_power_says_what_it_costs_and_why_it_is_blocked():
    combat = play("spark Ash pyre fuel=1 / start")

    def dash():
        return next(action for action in combat.system.rules().actions(combat.state, "ash") if action.label == "Dash")

    assert (dash().cost, dash().blocked) == ("action, 1 Fuel", "it is not Ash's turn")
    play("turn ash", combat)
    assert not dash().blocked
    play("fuel ash -1", combat)
    assert dash().blocked == "Dash costs 1 Fuel, and Ash has 0"


def test_an_enemy_has_an_attack_on_each_target_that_it_can_reach_once_a_round():
    combat = play("spark Ash pyre / spark Wall warden / add Hound close health=3 harm=1 / start / gm !")
    play("place wall beyond", combat)

    def attacks():
        actions = combat.system.rules().actions(combat.state, "h1")
        return [action.command for action in actions if action.command.startswith("attack") and not action.blocked]

    assert attacks() == ["attack h1 ash"]
    play("attack h1 ash", combat)
    assert attacks() == []
