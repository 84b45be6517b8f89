from tests.sparks.support import fight, refuses, warns
from tests.support import check, log, play


def test_empty_clip_is_a_may_at_0_fuel():
    combat = fight("drifter fuel=4", "a near, b close", "fuel me -4 / end / #= a.health=9 me.fuel=0 / undo")
    play("end empty-clip=near / #= a.health=7 b.health=9 me.fuel=3 me.status=active", combat)
    refuses(fight("drifter", "a near"), "end empty-clip=near", "nothing asked")


def test_empty_clips_refill_is_capped_by_leak():
    fight("drifter fuel=3 mods=leak", "a near", "fuel me -2 / end empty-clip=near / #= me.fuel=2 me.max_fuel=2")


def test_smaller_tank_and_bullet_storm():
    combat = fight("drifter mods=smaller-tank,bullet-storm", "a far", "fuel me -6 / end empty-clip=far")
    check(combat, "a.health=5 me.fuel=2")
    assert "(Bullet Storm)" in log(combat) and "(Smaller Tank)" in log(combat)


def test_blood_bullets_go_one_way():
    combat = fight("drifter mods=blood-bullets", "a near, b near", "set me health=1 fuel=1 / kill a b / gm !")
    warns(
        play("drops dice=3,6 / claim me fuel as=health / #= me.health=2", combat), "claim me health as=fuel", "no mod"
    )


def test_fan_the_hammer_counts_fuel_after_paying():
    combat = fight("drifter fuel=3", "a close, b close, c close")
    warns(combat, "use fan-the-hammer a b c", "takes 2 targets")
    play("rule current-fuel before / use fan-the-hammer / #= a.health=8 c.health=8", combat)


def test_the_last_fuel_fans_at_nobody():
    fight("drifter", "a close", "fuel me -5 / use fan-the-hammer / #= a.health=9 me.fuel=0")


def test_hammer_forged_counts_fuel_after_overclock():
    combat = fight("drifter fuel=4 mods=hammer-forged,fan-the-hammer:overclock", "a close")
    play(
        "use fan-the-hammer a / #= a.health=6 / undo / use fan-the-hammer a overclock / #= a.health=5 me.fuel=2", combat
    )


def test_hip_fire():
    fight("drifter", "a near, b at a", "use hip-fire a / #= a.health=6 b.health=9")


def test_explosive_carries_overclock():
    fight(
        "drifter mods=explosive,hip-fire:overclock",
        "a near, b at a",
        "use hip-fire a overclock / #= a.health=3 b.health=3",
    )


def test_solar_lunar_and_twilight():
    fight("drifter mods=duel:solar", "a near", "use duel a / #= a.health=6")
    fight("drifter moon=1 mods=hip-fire:lunar", "a near", "use hip-fire a / #= a.health=8")
    combat = fight("drifter moon=1 mods=hip-fire:lunar,hip-fire:twilight", "a near", "use hip-fire a / #= a.health=7")
    assert "2 Shade (Twilight)" in log(combat)


def test_duels_return_has_any_range_and_sets_off_wound():
    fight("drifter", 'a near harm=2 keywords="Wound: Drain 1"', "use duel a / #= a.health=7 me.health=4 me.fuel=4")


def test_duels_return_meets_stun_bulwark_and_damnation():
    fight("drifter", "a near", "tag a stunned / use duel a / #= me.health=6")
    fight("drifter", "a near harm=2", "tag me bulwark / tag a damned / use duel a / #= me.health=5 a.health=7 a+damned")


def test_deadeye_is_once_a_round():
    combat = fight("drifter mods=deadeye", "a near health=2, b near health=2, c near", "use duel a / use duel b")
    warns(play("#= b.status=dead me.fuel=5", combat), "use duel c", "no action left")


def test_take_aim_at_one_or_several():
    combat = fight("drifter", "a far, b far, c far, d near", "use take-aim a / #= a.health=7 / undo")
    warns(combat, "use take-aim d", "out of range")
    warns(combat, "use take-aim a b c", "takes 2 targets")
    play("use take-aim a b / #= a.health=8 b.health=8", combat)


def test_ricochet_carries_overclock_and_does_not_chain():
    combat = fight("drifter mods=ricochet,take-aim:overclock", "a far health=4, b at a health=4, c at a")
    play("use take-aim a overclock ricochet=b / #= b.status=dead c.health=9", combat)


def test_ricochet_needs_a_single_target():
    fight("drifter mods=ricochet", "a far health=1, b at a, c at a", "use take-aim a b / #= b.health=8 c.health=9")


def test_bullet_hell_fills_one_band_and_gives_no_fuel():
    combat = fight("drifter", "a near, b far, c beyond", "fuel me -6")
    warns(combat, "harm me 6 bullet-hell=beyond", "out of a Spark's range")
    play("harm me 6 bullet-hell=far / #= a.health=9 b.health=7 / end / #= me.fuel=0", combat)
