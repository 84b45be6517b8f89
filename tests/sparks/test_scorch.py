from tests.sparks.support import NEXT_TURN, fight, warns
from tests.support import check, log, play

DROPS = "kill a b c / gm ! / drops dice=3,3,6"
THREE = "a near, b near, c near"


def test_controlled_burn_works_once_a_gm_turn_and_again_after_the_fight():
    combat = fight("scorch", THREE, f"{DROPS} / use controlled-burn fuel / #= drops.fuel=1 drops.health=2")
    warns(combat, "use controlled-burn fuel", "used up")
    play("finish / use controlled-burn health / #= drops.fuel=2 drops.health=1", combat)


def test_light_up():
    combat = fight("scorch mods=light-up", THREE, f"{DROPS} / use controlled-burn fuel / use controlled-burn fuel")
    warns(play("#= drops.health=3", combat), "use controlled-burn health", "used up")


def test_sun_burst_spends_one_drop_a_round():
    combat = fight("scorch mods=sun-burst", f"{THREE}, d close, e far", f"{DROPS} / use sun-burst fuel")
    warns(play("#= d.health=7 e.health=9 drops.fuel=1", combat), "use sun-burst fuel", "used this round")
    play("undo / use sun-burst health e / #= d.health=9 e.health=7 drops.health=0", combat)


def test_adaptive():
    combat = fight("scorch mods=adaptive", THREE, f"set me health=1 fuel=1 / {DROPS}")
    play("claim me fuel 2 as=health / claim me health as=fuel / #= me.health=3 me.fuel=2", combat)


def test_bountiful_is_only_for_scorchs_kills():
    fight("scorch mods=bountiful", "a near health=2, b near", "use erupt a / kill b / #= drops.owed=3")


def test_engulf_hits_each_enemy_once_a_round():
    combat = fight("scorch mods=engulf:lethal", "a close, b near", "use engulf / place a near / place a at me")
    play("#= a.health=6 b.health=9 / move me to b / #= b.health=6", combat)
    play(f"{NEXT_TURN} / #= a.health=6 b.health=3 / end / place a at me / #= a.health=6", combat)


def test_engulf_burns_an_attacker_that_moves_in():
    fight("scorch", "a near health=2", "use engulf / gm ! / attack a me / #= a.status=dead me.health=6")


def test_engulf_burns_on_around_a_dormant_scorch():
    fight("scorch", "a near", "use engulf / harm me 6 / place a at me / #= a.health=7")


def test_engulf_and_wall_of_fire_burn_those_added_or_revealed():
    script = "add Foe at a id=b health=9 / reveal c / #= b.health={0} c.health={0}"
    fight("scorch", "a close, c close hidden", f"use engulf / #= c.health=9 / {script.format(7)}")
    fight("scorch mods=wall-of-fire", "a near, c at a hidden", f"use erupt a / {script.format(8)}")


def test_two_engulfs_burn_separately():
    combat = fight("scorch", "a close", "spark Sol scorch / use engulf / turn sol / use engulf")
    check(combat, "a.health=5")


def test_expel_goes_off_as_engulf_ends_without_lethal():
    combat = fight("scorch mods=expel,engulf:lethal", "a near, b far", f"use engulf / {NEXT_TURN} / #= a.health=9")
    play("end / #= a.health=8 b.health=9", combat)


def test_expel_grows_with_finder_and_ends_on_an_empty_turn():
    fight("scorch mods=expel,engulf:finder", "a far", "use engulf / next ! / gm ! / #= a.health=8")


def test_erupt_spares_allies_unless_named():
    combat = fight("scorch", "a near, b at a, c near", "place pal at a / use erupt a")
    play(
        "#= a.health=7 b.health=8 c.health=9 pal.health=6 / undo / use erupt a pal / #= b.health=9 pal.health=5", combat
    )


def test_friendly_fire_catches_scorch_too():
    fight("scorch", "a close", "rule friendly-fire on / use erupt a / #= a.health=7 me.health=5 pal.health=5")


def test_wall_of_fire_hits_later_arrivals_once_a_round_for_moon_rounds():
    combat = fight(
        "scorch mods=wall-of-fire,erupt:lethal", "a near, b far", "use erupt a / #= a.health=6 fire.kind=hazard"
    )
    play("place b pal at a / place b far / place b at a / #= b.health=8 pal.health=6", combat)
    play("next ! / place b far / place b at a / #= a.health=6 b.health=7 / next ! / #= fire=absent", combat)


def test_wall_of_fire_with_friendly_fire():
    fight("scorch mods=wall-of-fire", "a near", "rule friendly-fire on / use erupt a / move me to a / #= me.health=5")


def test_snuff_out_needs_an_injured_enemy():
    combat = fight("scorch", "a far")
    warns(combat, "use snuff-out a", "not injured")
    play("harm a 1 / use snuff-out a / #= a.health=6", combat)


def test_siphon_refunds_a_kill():
    fight("scorch mods=siphon", "a far health=3", "harm a 1 / use snuff-out a / #= a.status=dead me.fuel=6")
    fight("scorch mods=siphon", "a far", "harm a 1 / use snuff-out a / #= me.fuel=5")


def test_colder_is_chosen_per_use():
    combat = fight("scorch mods=snuff-out:colder", "a far", "harm a 1 / use snuff-out a colder=sun / #= a.health=5")
    assert "3 Sun (Colder)" in log(combat)
    play("undo / use snuff-out a / #= a.health=6", combat)


def test_colder_lengthens_the_wall():
    fight(
        "scorch mods=wall-of-fire,erupt:colder",
        "a near",
        "use erupt a colder=sun / next ! / next ! / #= fire.kind=hazard",
    )


def test_kindling_harms_enemies_and_helps_allies():
    combat = fight("scorch mods=kindling:lethal", "a far", "harm pal 3 / use kindling a pal:health me:fuel")
    check(combat, "a.health=7 pal.health=4 me.fuel=6")


def test_kindlings_targets_are_distinct_and_at_most_sun():
    combat = fight("scorch", THREE)
    warns(combat, "use kindling pal:fuel pal:health", "different")
    warns(combat, "use kindling a b c pal:fuel", "takes 3 targets")


def test_stockpile_counts_fuel_after_paying():
    combat = fight("scorch fuel=3 mods=stockpile", THREE)
    warns(combat, "use kindling a b c", "takes 2 targets")
    play("rule current-fuel before / use kindling a b c / #= c.health=8", combat)


def test_glory_and_flame_reaches_beyond_and_heals_only_allies():
    combat = fight("scorch", "a beyond, b close", "harm a 1 / harm pal 4 / harm me 6")
    check(combat, "a.health=5 b.health=9 pal.health=4 me.health=0")


def test_glory_and_flame_does_not_save_an_ally_on_0():
    fight("scorch", "", "harm me pal 6 / #= pal.status=dormant pal.health=0")
