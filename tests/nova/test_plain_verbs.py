import pytest

from tests.nova.support import fight, refused, warned
from tests.support import check, log, play

FOE = "add Foe near id=a health=5"


def test_health_and_fuel_stay_between_nothing_and_their_maxima():
    combat = fight(f"{FOE} / harm dust a 2 / heal dust a 9 / fuel dust +9 / fuel hex -9")
    check(combat, "dust.health=8 a.health=5 dust.fuel=4 hex.fuel=0")
    play("set dust health=99 fuel=99 / #= dust.health=8 dust.fuel=4", combat)


def test_harm_shows_its_sum_and_records_the_killer():
    combat = fight(f'{FOE} / add Guard far health=1 keywords="Protect 2: a" / tag a frail / harm a 6 by=hex')
    assert "5 Harm (6 +1 Frail -2 Protect)" in log(combat)
    check(combat, "a.status=dead a.killer=hex")


def test_bulwark_holds_only_against_an_enemy():
    check(fight(f"{FOE} / tag dust bulwark / harm dust 2 / harm dust 2 by=a"), "dust.health=5")


def test_set_runs_no_triggers():
    combat = fight('add Foe close id=a health=5 keywords="Expire: Harm 3" / set a health=0 / set dust health=0')
    check(combat, "hex.health=8 drops.owed=0 dust.status=dormant")
    play("set a health=2 / set dust health=1 / #= a.status=active dust.status=active", combat)


def test_set_corrects_maxima_attributes_harm_and_names():
    combat = fight(f'{FOE} / set dust max-health=5 max-fuel=0 moon=4 name="Dusty" / set a health=7 max-health=9 harm=3')
    check(combat, "dust.health=5 dust.fuel=0 dust.moon=4 dust.name=Dusty a.health=7 a.harm=3")
    refused(combat, "set a fuel=1", "unknown figure")
    refused(combat, "set dust helth=1", "did you mean health")


def test_kill_is_final_for_a_spark():
    combat = fight("add Foe close id=a health=5 / start / kill hex / #= hex.status=dead a.status=active")
    assert combat.state.budget == 1


def test_a_label_that_is_nearly_a_condition_or_a_handle_is_questioned():
    combat = fight(FOE)
    warned(combat, "tag a stuned", "did you mean stunned")
    warned(combat, "tag a dust", "is a unit")
    play('tag a "On Fire" 2 / #= a+on-fire / untag a on-fire / #= a-on-fire', combat)


def test_a_name_serves_while_it_is_unique():
    combat = fight("add Hound near health=3 / harm HOUND 1 / #= h1.health=2 / add Hound near health=3")
    refused(combat, "harm hound 1", r"could be C \(h1\), D \(h2\)")


def test_a_step_is_stored_with_its_names_resolved():
    combat = fight("add Hound near health=3 / HARM Hound DUST 1 by=Hex")
    assert combat.history.step(len(combat)).command == "harm h1 dust 1 by=hex"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("harm a x", "whole number"),
        ("harm a -1", "at least 0"),
        ("harm a a 1", "named twice"),
        ("harm nobody 1", "unknown unit"),
        ("harm a", "amount="),
        ("kill", "unit="),
        ("fuel a 1", "not a Spark"),
        ("hram a 1", "did you mean harm"),
        ("harm a 1 slash=a", "nothing asked for"),
        ("rule lethal most", "expected all or first"),
        ("start now", "does not take"),
    ],
)
def test_nonsense_is_refused_even_when_forced(command, cause):
    refused(fight(FOE), command, cause)


def test_a_declined_question_that_was_never_asked_is_no_fault():
    check(fight(f"{FOE} / harm a 1 slash=none"), "a.health=4")


def test_an_area_ticked_in_another_order_is_still_the_computed_one():
    combat = play("spark Ash pyre / add 2 Foe close health=5 / use singe f2 f1")
    assert combat.history.step(3).command == "use singe by=ash"
    assert log(combat).index("Foe B") < log(combat).index("Foe C")


def test_commas_may_join_units_unless_they_are_part_of_a_name():
    combat = fight('add 2 Foe near health=5 / add "Rex, the Old" near health=5')
    play('harm f1,f2 1 / harm "Rex, the Old" 2 / #= f1.health=4 f2.health=4 o1.health=3', combat)


def test_a_spark_tagged_immune_takes_no_harm():
    fight("add Foe close id=a health=5 / tag dust immune / attack a dust / harm dust 3 / #= dust.health=8")


def test_a_taunt_in_a_script_is_the_active_or_first_sparks():
    combat = fight("add 2 Foe close health=5 / start / tag f1 taunted / turn hex / tag f2 taunted")
    warned(combat, "attack f1 hex", "must target Dust")
    warned(combat, "attack f2 dust", "must target Hex")
