import pytest

from nova_tui.core import syntax
from nova_tui.systems.nova.views import panels
from tests.nova.support import fight, refused, warned
from tests.support import check, log, play

FOE = "add Foe close id=a health=20"


def test_sparks_go_in_any_order_and_once_a_round():
    combat = fight("start / turn hex / turn dust / #= active=dust round=1")
    warned(combat, "turn hex", "has had a turn")
    play("gm / next / turn hex / #= active=hex round=2", combat)


def test_there_is_one_action_whatever_it_is_spent_on():
    combat = fight(f"{FOE} / start / turn dust / action kicks the door in")
    for second in ("use hip-fire a", "roll dust sun action", "action again"):
        warned(combat, second, "no action left")
    play("roll dust sun", combat)


def test_a_power_needs_fuel_and_an_overrule_is_logged():
    combat = fight(f"{FOE} / set dust fuel=0 / start / turn dust")
    warned(combat, "use hip-fire a", "costs 1 Fuel")
    play("use hip-fire a ! / #= dust.fuel=0 a.health=17", combat)
    assert "Overruled: Hip-Fire costs 1 Fuel" in log(combat)


def test_all_of_a_commands_warnings_are_listed():
    combat = fight("add Foe far id=a health=9 / set dust fuel=0 / start / turn hex")
    warned(combat, "use hip-fire a by=dust", "not Dust's turn.*costs 1 Fuel.*out of range")


def test_powers_work_outside_the_fight_for_their_fuel():
    combat = fight(f"{FOE} / use hip-fire a by=dust / use hip-fire a / #= a.health=14 dust.fuel=2")
    play("start / finish / use hip-fire a / #= a.health=11 dust.fuel=1", combat)


@pytest.mark.parametrize(("die", "outcome"), [*enumerate(["failure"] * 2 + ["partial"] * 2 + ["success"] * 2, 1)])
def test_the_highest_die_decides(die, outcome):
    combat = fight(f"start / roll dust sun dice=1,{die},1 / #= last_roll.total={die} last_roll.outcome={outcome}")
    assert bool(panels.consequences(combat.state)) == (outcome != "success")


def test_the_tracker_rolls_a_die_per_point():
    assert len(fight("roll dust sun").state.last_roll.dice) == 3


def test_a_consequence_is_offered_until_it_is_dealt():
    combat = fight(f'{FOE} / mission Relay pool=50 moves="Pale: Guide" / start / turn dust / roll dust moon dice=1')
    assert "Pale: Guide" in [option.text for option in panels.consequences(combat.state)]
    assert not panels.consequences(play("attack a dust", combat).state)


def test_the_budget_counts_dormant_sparks():
    combat = fight("add 3 Foe close health=9 / set hex health=0 / start / turn dust / gm")
    play("attack f1 dust / attack f2 dust", combat)
    warned(combat, "attack f3 dust", "over budget")


def test_next_runs_the_gm_turn_and_each_boundary_once():
    combat = fight('add Foe close id=a health=9 keywords="Aura: Harm 1" / start / tag a dazed until=round')
    play("tag dust locked until=turn / next ! / #= round=2 a-dazed dust-locked dust.health=7", combat)


def test_a_condition_until_turn_lasts_through_the_next_one():
    combat = fight("start / turn dust / tag dust shaken until=turn / turn hex / gm / next / #= dust+shaken")
    play("turn dust / #= dust+shaken / end / #= dust-shaken", combat)


@pytest.mark.parametrize("place", ["a", "b", "c"])
def test_removing_the_active_spark_skips_nobody(place):
    combat = play(f"spark A drifter / spark B drifter / spark C drifter / start / turn {place} / remove {place}")
    check(combat, "active=None")
    assert [spark.handle for spark in panels.waiting(combat.state)] == [one for one in "abc" if one != place]


def test_killing_the_only_enemy_leaves_the_turn_open():
    check(fight("add Foe close id=a health=1 / start / turn dust / use hip-fire a"), "active=dust phase=sparks")


def test_what_a_removed_spark_was_timing_ends():
    combat = fight(f"{FOE} / start / turn hex / use banish a / #= a.status=banished / remove hex")
    check(combat, "a.status=active")


def test_finishing_clears_conditions_but_for_those_of_the_mission():
    combat = fight(f"{FOE} / start / tag a stunned / tag dust weakened 1 attribute=sun until=mission / harm dust 2")
    play("tag dust weakened 1 attribute=sun / finish / #= phase=over a-stunned dust.sun=2 dust.health=6", combat)


def test_the_phases_come_in_order():
    combat = fight("title Order")
    for command in ("gm", "next", "finish"):
        refused(combat, command, "not started")
    play("start", combat)
    refused(combat, "start", "already started")
    refused(combat, "end", "no Spark's turn")
    refused(play("gm !", combat), "gm", "already")


def test_the_gm_is_told_when_every_spark_is_down():
    combat = fight("start / harm dust hex 8 / #= dust.status=dormant hex.status=dormant")
    assert "Every Spark is down" in log(combat)


def test_the_dormant_take_no_harm_healing_or_drops():
    combat = fight("add Foe far id=a health=1 / set dust health=0 / start / heal dust 3 / harm dust 1 / kill a")
    play("#= dust.health=0 dust.status=dormant / gm ! / drops dice=6", combat)
    refused(combat, "claim dust health", "dormant")


def test_reviving_gives_half_rounded_up():
    combat = fight("set dust max-health=7 max-fuel=3 health=0 / start / turn hex / revive dust")
    play("#= dust.status=active dust.health=4 dust.fuel=2 / turn dust", combat)
    refused(combat, "revive hex", "not dormant")


def test_removing_a_spark_sets_off_nothing():
    check(play("spark Sol scorch mods=expel / add Foe near id=a health=5 / use engulf / remove sol"), "a.health=5")


def test_a_power_with_no_candidate_is_skipped_in_a_script_and_offered_on_screen():
    combat = fight("add Foe far id=a health=5 / start / turn dust")
    [choice] = combat.preview(syntax.command("use hip-fire")).question.choices
    assert choice.warning.startswith("out of range")
    warned(combat, "use hip-fire hip-fire=a", "out of range")
    play("use hip-fire / #= dust.fuel=3 a.health=5", combat)
