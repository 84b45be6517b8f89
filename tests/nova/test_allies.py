"""Allies, objects, escorts and named places."""

from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.content import ContentLookup
from nova_tui.core.questions import Pick
from nova_tui.systems import load
from nova_tui.systems.nova.views import panels
from tests.nova.support import fight, refused, warned
from tests.nova.test_random_play import CLASSES, random_spark
from tests.random_play import RandomGM
from tests.sparks.support import fight as as_class
from tests.support import log, play

ODA = "add Engineer close id=oda health=6 side=ally"
DOOR = "add Door close id=door health=9 side=object"
HOUND = "add Hound close id=a health=9 harm=2"


def test_neither_spends_the_pool_nor_leaves_a_drop():
    combat = fight(f"{ODA} / {DOOR} / {HOUND} / start / kill oda door / #= pool.spent=9 drops.owed=0 door.status=dead")
    assert "Door D is destroyed" in log(combat)


def test_a_captive_leaves_the_pool_and_a_turncoat_joins_it():
    fight(
        f"{ODA} / {HOUND} / set a side=ally / #= a.kind=ally pool.spent=0 / set oda side=enemy / #= pool.spent=6"
        " / kill a oda / #= drops.owed=1 / undo 3 / #= a.kind=enemy pool.spent=9"
    )


def test_a_spark_has_no_side_and_a_misspelt_one_is_refused():
    combat = fight(HOUND)
    refused(combat, "set dust side=enemy", "unknown figure")
    refused(combat, "set a side=aly", "did you mean ally")
    refused(combat, "add Door near health=1 side=objet", "did you mean object")


@pytest.mark.parametrize("class_id", CLASSES)
@pytest.mark.parametrize("seed", range(3))
def test_no_ability_or_mod_touches_either_unless_told_to(class_id, seed):
    """The GM takes every default: ticked sets as they are, and otherwise the first choice that a list opens on."""
    combat, rng = Combat(load("nova"), seed=seed), Random(seed)
    combat.play(random_spark(ContentLookup(combat.library), rng, class_id))
    play("add Door close id=door health=9 side=object / add Aide close id=oda health=9 side=ally", combat)
    play(
        "add Crate near id=crate health=9 side=object / add 2 Hound at crate health=30 / add Cur close health=30",
        combat,
    )
    me = combat.state.sparks[0]

    class TakesDefaults(RandomGM):
        def answer(self, question):
            if not isinstance(question, Pick):
                return super().answer(question)
            usual = [choice.value for choice in question.choices if not choice.never_default]
            return ",".join(usual[:1] if question.ticked is None else question.ticked) or "none"

    gm, lines = TakesDefaults(combat, seed, overrules=1), ["start"]
    for power in me.sheet.powers:
        lines += [f"turn {me.handle}", f"fuel {me.handle} 6", f"use {power.id}", "next"]
    for line in (*lines, f"harm {me.handle} 99"):
        if line != "use transfusion":
            gm.attempt(syntax.command(line))
    units = combat.state.units
    assert len(combat) > 15
    assert [units[handle].health for handle in ("door", "crate", "oda")] == [9, 9, 9]
    events = [event for number in range(1, len(combat) + 1) for event in combat.history.step(number).events]
    given = {(event.unit, event.condition.name) for event in events if event.tag == "condition-began"}
    assert {pair for pair in given if pair[0] in ("door", "crate", "oda")} <= {
        ("oda", "bulwark"),
        ("oda", "reflective"),
    }


@pytest.mark.parametrize(
    ("build", "line"),
    [
        ("pyre", "dash a"),
        ("pyre", "singe a"),
        ("pyre", "tracer-round a"),
        ("scorch", "erupt a"),
        ("scorch", "engulf a"),
        ("scorch", "kindling a"),
        ("warden", "crush-and-throw a"),
        ("grim", "possess a"),
        ("drifter", "duel a"),
        ("drifter", "take-aim a"),
        ("sanguine", "siphon a"),
        ("sanguine", "blood-blade a"),
        ("infernal", "hellfire a"),
        ("infernal", "brimstone a"),
    ],
)
def test_a_power_may_be_turned_on_an_object_but_not_on_an_ally(build, line):
    spot = "far" if line.startswith(("take-aim", "tracer")) else "close"
    combat = as_class(build, f"a {spot} side=object harm=3", f"use {line}")
    assert combat.state.units["a"].injured and not combat.state.units["a"].has("damned")
    assert "shoots back" not in log(combat)
    refused(as_class(build, f"a {spot} side=ally"), f"use {line}", "is an ally|say what")


def test_a_script_never_falls_back_on_an_object():
    fight(f"{DOOR} / start / turn dust / use duel / #= door.health=9")
    fight(f"{DOOR} / {HOUND} / start / turn dust / use duel / #= door.health=9 / undo / use duel door / #= a.health=9")


def test_an_area_lists_an_object_unticked_and_no_ally():
    combat = as_class("pyre", "a close, d close side=object, o close side=ally")
    question = combat.preview(syntax.command("use singe")).question
    assert [choice.value for choice in question.choices] == ["a", "d"] and question.ticked == ("a",)


def test_a_passive_cannot_be_aimed_at_an_object():
    refused(play(f"spark Ash pyre / {DOOR} / start"), "turn ash slash=door", "is an object")


def test_an_ally_is_covered_healed_and_carried_and_an_object_is_not():
    both = "o close side=ally, d close side=object"
    as_class("warden", both, "use bulwark / #= o+bulwark d-bulwark")
    as_class("scorch", both, "harm o d 5 / use kindling o:health / #= o.health=5 / heal d 1 / #= d.health=5")
    assert as_class("scorch", both, "harm o d 5 / harm me 6 / #= d.health=4").state.units["o"].health > 4
    as_class("sanguine", both, "harm o 5 / use transfusion pal o / #= o.health=5")
    carrier = as_class("warden mods=rush:courier", both, "use rush near courier=o / #= me>o=close me>d=near / undo")
    refused(carrier, "use rush near courier=d", "is an object")


@pytest.mark.parametrize(
    ("keyword", "deed"),
    [("Splash 1", "gm ! / attack a dust"), ("Expire: Harm 1 Close", "kill a"), ("Aura: Harm 1 Close", "gm !")],
)
def test_keywords_reach_an_ally_but_not_an_object(keyword, deed):
    fight(f'{ODA} / {DOOR} / {HOUND} keywords="{keyword}" / start / {deed} / #= oda.health=5 door.health=9')


@pytest.mark.parametrize(
    ("keyword", "deed"),
    [("Splash 1", "attack oda door"), ("Expire: Harm 1 Close", "kill oda"), ("Aura: Harm 1 Close", "gm !")],
)
def test_an_allys_keywords_work_on_enemies(keyword, deed):
    fight(f'{ODA} keywords="{keyword}" / {DOOR} / {HOUND} / start / {deed} / #= a.health=8 dust.health=8')


def test_an_object_that_explodes_spares_no_side():
    fight(
        f'{ODA} / {HOUND} / {DOOR} keywords="Expire: Harm 2 Close" / kill door'
        " / #= a.health=7 oda.health=4 hex.health=6"
    )


def test_protect_and_commands_serve_their_own_side():
    boss = 'add Boss close id=b health=9 keywords="Protect 1: all" commands="+1 Harm: all"'
    fight(
        f"{ODA} / {DOOR} / {HOUND} / {boss} / start / harm door 2 / attack oda a / #= door.health=7 a.health=9"
        " / set b side=ally / harm a 2 / attack a oda / #= a.health=7 oda.health=5"
    )


def test_a_captives_aura_lets_go_and_its_summons_are_allies():
    boss = 'add Boss close id=b health=9 keywords="Aura: Lock" moves="Call: Summon 1 Hound"'
    fight(f"{HOUND} / {boss} / start / #= dust+locked / set b side=ally / act b call / #= dust-locked h1.kind=ally")


def test_enemies_attack_both_as_activations_and_the_forecast_says_so():
    combat = fight(f"{ODA} / {DOOR} / {HOUND} / {HOUND.replace('=a', '=b')} / set door health=2 / start / gm !")
    forecasts = {unit.handle: text for unit, text in panels.threats(combat.state, combat.state.units["a"])}
    assert (forecasts["oda"], forecasts["door"]) == ("2 Harm", "2 Harm, destroys")
    play("attack a oda / attack b door / #= oda.health=4 door.status=dead", combat)
    assert combat.state.tally("round", "activations") == 2


def test_an_ally_attacks_and_moves_once_a_round_outside_the_budget():
    combat = fight(f"{ODA} / {HOUND} / spot gate near / start / attack oda a / move oda to gate / gm !")
    assert combat.state.tally("round", "activations") == 0
    warned(combat, "attack oda a", "done for this round")
    warned(combat, "move oda to squad", "has moved this round")
    play("next / gm ! / ally oda attack a / #= a.health=7 oda.spot=squad", combat)
    warned(combat, "ally oda move to gate", "has moved this round")


def test_an_allys_kill_leaves_a_drop_and_settles_no_consequence():
    combat = fight(f"{ODA} harm=9 / {HOUND} / start / turn dust / roll sun dice=1,1,1 / attack oda a / #= drops.owed=1")
    assert panels.consequences(combat.state)


def test_an_object_never_acts():
    combat = fight(f"{DOOR} harm=2 / {HOUND} / start")
    refused(combat, "attack door a", "is an object")
    warned(combat, "move door away a", "is an object")


def test_the_escorted_go_wherever_their_spark_goes_until_it_ends():
    fight(
        f"{ODA} / {DOOR} / spot gate near / spot pier far behind / escort oda dust / escort door dust"
        " / move dust to gate / #= oda.spot=gate door.spot=gate oda.escort=dust hex.spot=squad"
        " / escort door none / place dust at pier / #= oda.spot=pier door.spot=gate"
    )


@pytest.mark.parametrize("ending", ["harm dust 8", "flee dust", "remove dust", "kill oda", "set oda side=enemy"])
def test_an_escort_ends(ending):
    combat = fight(f"{ODA} / escort oda dust / start / {ending} / #= oda.escort=None")
    assert "no longer goes with Dust" in log(combat)


def test_the_escorted_follow_a_power_but_not_a_supernova():
    as_class("warden", "o close side=ally", "escort o me / use rush near / #= me>o=close pal>o=near")
    as_class("pyre", "o close side=ally, a near", "escort o me / harm me 6 / #= me>a=close o.spot=squad")


def test_only_an_ally_or_an_object_is_escorted():
    refused(fight(HOUND), "escort a dust", "is an enemy")


def test_a_named_place_lasts_and_its_name_must_be_free():
    combat = fight("spot gate far behind / add Hound near id=a health=1 / #= spots.gate.range=far")
    play("place dust at gate / #= dust>a=beyond", combat)
    refused(combat, "spot gate near", "already a spot")
    refused(combat, "spot dust near", "already means something")
    refused(combat, "spot yard close", "must be near, far or beyond")
    refused(combat, "spot yard nere", "did you mean near")
