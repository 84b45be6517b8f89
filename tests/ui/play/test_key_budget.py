"""How many keys the common steps of a round take. Each test presses the real keys, and counts them."""

from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from tests.support import play
from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.support import piloted, running, type_ahead

#: The keys are a Wall, b Hex, c Dust and d Red; e f g i the Hounds, and j k l the Rats.
FIELD = (
    "spark Wall warden health=8 fuel=4 / spark Hex infernal health=8 fuel=4 / spark Dust drifter health=8 fuel=4"
    " / spark Red drifter health=8 fuel=4 / add 4 Hound close health=20 / add 3 Rat near health=1 / start"
)
SPARKS_DONE = f"{FIELD} / turn wall / turn hex / turn dust / turn red"
DROPS_OWED = f"{SPARKS_DONE} / kill r1 r2 r3 / fuel wall hex dust red -2 / harm wall hex dust red 3 / gm"
FOUR_STEPS = f"{SKIRMISH} / turn wall / harm h1 1 / harm h1 1 / harm h1 1"


def count(gm, keys):
    before = gm.presses
    gm.keys(keys)
    assert gm.controller.prompt is None, gm.screen
    assert gm.controller.message.style != "alarm", gm.screen
    return gm.presses - before


def rolling_three_drops(gm):
    """The tracker's own dice, seeded so that each gives a drop."""
    gm.combat.rng.seed(next(seed for seed in range(99) if min(_dice(seed)) >= 3))
    return gm


def _dice(seed):
    random = Random(seed)
    return [random.randint(1, 6) for _ in range(3)]


@pytest.mark.parametrize("keys", ["t c 2 E", "e 3 2 E"])
def test_a_turn_with_a_single_target_power(keys):
    gm = Gm(f"{FIELD} / turn wall")
    assert count(gm, keys) <= 4
    assert gm.sees("active=dust").last == "use hip-fire h1"


@pytest.mark.parametrize(
    ("keys", "claims"), [("m J", "dust>r1=close"), ("m enter", "dust>r1=close"), ("m N", "dust>hex=near")]
)
def test_its_move(keys, claims):
    gm = Gm(f"{FIELD} / turn dust")
    assert count(gm, keys) <= 2
    gm.sees(claims)


def test_an_attribute_roll_with_the_tables_dice():
    gm = Gm(f"{FIELD} / set wall sun=3 / turn wall")
    assert count(gm, "r s 5 enter") <= 4
    gm.sees("last_roll.outcome=success")


def test_a_gm_turn_of_four_chosen_attacks():
    gm = Gm(SPARKS_DONE)
    assert count(gm, "g x e A f B g C i D") <= 10
    gm.sees("wall.health=7 hex.health=7 dust.health=7 red.health=7")


@pytest.mark.parametrize("keys", ["g Y enter", "Y enter"])
def test_a_gm_turn_taking_the_suggestion(keys):
    gm = Gm(SPARKS_DONE)
    assert count(gm, keys) <= 3
    assert gm.combat.state.tally("round", "activations") == 4


def test_rolling_three_drops_and_sharing_them_by_hand():
    gm = rolling_three_drops(Gm(DROPS_OWED))
    assert count(gm, "d enter d c d enter") <= 6
    assert [word.partition(":")[0] for word in gm.last.split()] == ["share", "red", "dust", "red"]


def test_rolling_three_drops_and_taking_the_proposed_shares():
    gm = rolling_three_drops(Gm(DROPS_OWED))
    assert count(gm, "d enter enter") <= 3
    assert len(gm.sees("drops.owed=0 drops.fuel=0 drops.health=0").last.split()) == 4


@pytest.mark.parametrize(
    ("attacking", "sharing", "budget"), [("g x e A f A g C i C", "a b c enter", 38), ("g Y enter", "enter", 27)]
)
def test_a_whole_round(attacking, sharing, budget):
    gm = Gm(f"{FIELD} / fuel wall hex dust red -1 / harm wall hex dust red 3")
    sparks = count(gm, "1 1 enter t c m J 2 E t d 2 F t b m K 2 J")
    gm.sees("r1.status=dead r2.status=dead r3.status=dead hex>r1=close dust>r1=close")
    attacks = count(gm, attacking)
    rest = count(rolling_three_drops(gm), f"d enter {sharing} n")
    assert gm.sees("round=2").combat.history.step(len(gm.combat) - 1).command.count(":") == 3
    assert sparks + attacks + rest <= budget


@pytest.mark.parametrize("system", ["nova", "miasma", "novacore", "novus", "quantum"])
def test_harm_and_undo(system):
    gm = Gm("add 3 Rat near health=9" if system == "nova" else "add 3 Rat health=9", system)
    assert count(gm, "h 2 B") <= 3
    assert gm.last == "harm r2 2"
    assert count(gm, "h 2 a b c enter") <= 6
    assert gm.last == "harm r1 r2 r3 2"
    assert count(gm, "u") == 1
    assert gm.last == "harm r2 2"


@piloted
async def test_a_step_forgotten_four_steps_back():
    path = Folders.locate().save("fight")
    with Combat.open(path) as combat:
        play(FOUR_STEPS, combat)
    before, own, after = ["H", "up", "up", "up", "i"], ["h", "2", "D"], ["enter"]
    async with running() as pilot:
        await type_ahead(pilot, "enter", *before, *own, *after)
    past = CombatHistory.read(path)
    assert past.history.step(len(past) - 4).command == "harm h2 2"
    assert len(before + after) <= 7
