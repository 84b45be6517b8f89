"""The mods that several classes have, and Disrupt on each kind of ability and mod (R4, R10, R19, R26, R37)."""

from tests.sparks.support import MY_TURN, NEXT_TURN, fight, refuses, warns
from tests.support import check, log, play


def disrupted(build, foes, what):
    return fight(build, foes, "turn me", f"start virulent=none / tag me disrupted until=turn disrupt={what}")


def test_fury_cyclical_cool_wellspring_and_hardy():
    combat = fight("scorch mods=fury,cyclical,cool,wellspring,wellspring,hardy", "")
    check(combat, "me.sun=4 me.moon=3 me.shade=3 me.fuel=8 me.max_fuel=8 me.health=7 me.max_health=7")


def test_mercury():
    warns(fight("pyre mods=mercury", "a far", "move me to a / #= me>a=close"), "move me away a", "0 left")


def test_finder_copies_stack():
    fight("warden mods=crush-and-throw:finder,crush-and-throw:finder", "a far", "use crush-and-throw a / #= a.health=7")
    fight("pyre mods=singe:finder", "a near, b far", "use singe / #= a.health=8 b.health=9")
    fight("pyre mods=tracer-round:finder", "a beyond", "use tracer-round a / #= a.health=8")


def test_lethal_comes_before_overclock_in_either_slot():
    for mods in ("dash:lethal,dash:overclock", "dash:overclock,dash:lethal"):
        assert "2 +1 Lethal ×2 Overclock" in log(
            fight(f"pyre mods={mods}", "a close", "use dash a overclock / #= a.health=3")
        )


def test_two_overclocks_cost_3_for_four_times():
    combat = fight(
        "drifter mods=duel:overclock,duel:overclock", "a near", "use duel a overclock=2 / #= a.health=1 me.fuel=3"
    )
    play("undo / use duel a overclock / #= a.health=5 me.fuel=4 / undo", combat)
    refuses(combat, "use duel a overclock=3", "has 2 Overclock")
    refuses(combat, "use hip-fire a overclock", "has no Overclock")


def test_efficient_leaves_overclocks_fuel():
    combat = fight("pyre mods=dash:efficient,dash:overclock", "a close", "use dash a / #= me.fuel=6")
    play("undo / use dash a overclock / #= me.fuel=5 a.health=5", combat)


def test_prepped_waives_one_action_a_combat_and_not_the_fuel():
    combat = fight("pyre mods=dash:prepped", "a close health=20", "use singe / use dash a / #= me.fuel=4")
    warns(play(f"{NEXT_TURN} / use dash a", combat), "use singe", "no action left")
    play(f"finish / start / {MY_TURN} / use dash a / use singe", combat)


def test_powers_work_outside_the_fight_and_do_not_spend_prepped():
    combat = fight("pyre mods=dash:prepped", "a close", opening="use dash a by=me / #= me.fuel=5")
    play(f"start / {MY_TURN} / use dash a / use singe / #= a.health=4", combat)


def test_split_mind_adds_a_distinct_target():
    combat = fight("grim mods=possess:split-mind", "a near, b close")
    refuses(combat, "use possess a a", "named twice")
    play("use possess a b / #= a.health=7 b.health=7", combat)


def test_weaken_lowers_a_power_and_is_named():
    combat = fight("drifter", "a near", "tag me weakened 5 attribute=sun / use hip-fire a / #= a.health=8")
    assert "3 Sun -2 Weaken" in log(combat)


def test_disrupt_on_a_power_or_a_flag_is_a_warning():
    warns(disrupted("pyre", "a near", "singe"), "use singe", "Singe is Disrupted")
    warns(disrupted("drifter mods=duel:overclock", "a near", "overclock"), "use duel a overclock", "Disrupted")
    warns(disrupted("sanguine", "a close", "blood-born"), "use siphon blood", "Disrupted")
    warns(disrupted("pox mods=vector", "a close", "vector"), "use vector a", "Disrupted")


def test_disrupt_silences_a_passive_or_a_hook():
    check(disrupted("pyre", "a close", "slash"), "a.health=9")
    play("use hellfire a / #= a-damned", disrupted("infernal", "a close", "damnation"))
    play("harm me 1 / #= a.health=8", disrupted("pyre mods=retaliate", "a close", "retaliate"))


def test_disrupt_takes_away_a_mods_number_or_flag():
    play("use singe / #= me.fuel=5", disrupted("pyre mods=singe:efficient", "", "efficient"))
    play("use hip-fire a / #= a.health=6", disrupted("drifter mods=fury", "a near", "fury"))
    play("use seek a / #= a-marked", disrupted("voyager mods=seek:tagged", "a near", "tagged"))
    warns(play("use singe", disrupted("pyre mods=singe:prepped", "", "prepped")), "action Waves", "no action left")
    warns(disrupted("pyre mods=mercury", "a far", "mercury"), "move me to a", "1 left")


def test_disrupt_never_changes_maxima():
    check(disrupted("pyre mods=hardy", "", "hardy"), "me.max_health=7 me.health=7")
