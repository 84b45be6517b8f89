from tests.sparks.support import fight, shown, warns
from tests.support import check, log, play

FALL = "gm ! / harm me 6"


def test_transfusion_ignores_protect_and_flight_and_can_kill():
    combat = fight("sanguine", 'a close health=1 keywords=Flight, b far keywords="Protect 2: a"', "harm pal 3")
    warns(combat, "use transfusion b pal", "not Close")
    play("use transfusion a pal / #= a.status=dead pal.health=4 drops.owed=1", combat)


def test_blood_born_transfusion_moves_sun_but_no_more_than_the_giver_has():
    fight("sanguine", "a close", "harm pal 5 / use transfusion a pal blood / #= a.health=6 pal.health=4 me.health=5")
    fight("sanguine", "a close health=2", "harm pal 5 / use transfusion a pal blood / #= pal.health=3")


def test_donor_doubles_only_for_sparks():
    combat = fight(
        "sanguine mods=donor", "a close", "harm pal a 4 / use transfusion a pal / #= a.health=4 pal.health=4"
    )
    play("undo / use transfusion pal a / #= a.health=6 pal.health=1", combat)


def test_siphon():
    fight("sanguine mods=siphon:lethal", "a close, b close", "harm me 3 / use siphon a / #= a.health=7 me.health=4")


def test_blood_siphon_heals_1_per_enemy_harmed():
    combat = fight("sanguine", "a close, b close, c close keywords=Flight", "harm me 3 / use siphon blood")
    check(combat, "a.health=8 b.health=8 me.health=4")


def test_paying_down_to_0_falls_unless_it_heals():
    fight("sanguine", "a close", "harm me 5 / use siphon blood / #= me.health=1 me.status=active")
    fight("sanguine", "a close", "harm me 4 / use blood-blade blood / #= a.health=7 me.status=dormant")
    warns(fight("sanguine", "a close", "harm me 5"), "use blood-blade blood", "costs 1 Health")


def test_refreshing_chains_at_the_fuel_cost():
    combat = fight("sanguine mods=refreshing", "a close health=1, b close health=1, c close")
    play("use siphon a / use siphon b / use blood-blade / #= c.health=8 me.fuel=3", combat)
    warns(combat, "use siphon c", "no action left")


def test_refreshing_is_not_wasted_on_a_prepped_power():
    combat = fight("sanguine mods=refreshing,blood-blade:prepped", "a close health=1, b close")
    play("use siphon a / use blood-blade / use siphon b / #= b.health=7", combat)


def test_blood_blade_costs_health_that_is_not_harm():
    combat = fight("sanguine mods=blood-blade:lethal", "a close, b near", "tag me bulwark / use blood-blade")
    play("#= a.health=7 b.health=9 me.health=5 / undo / use blood-blade blood / #= a.health=6 me.health=4", combat)
    assert "2 Shade (Blood) +1 Lethal" in log(combat)


def test_honed_blood_replaces_the_cost_and_the_harm():
    combat = fight("sanguine mods=honed-blood,blood-blade:lethal", "a close", "use blood-blade honed-blood=4")
    play("#= a.health=4 me.health=2 / undo / use blood-blade / #= a.health=7 me.health=5", combat)


def test_blood_soaked_is_free_and_always_on():
    combat = fight("sanguine mods=cauldron:blood-soaked", "a far", "use cauldron a / #= a.health=7 me.health=6")
    play("undo / use cauldron a blood / #= a.health=7 me.health=6", combat)
    assert shown(combat, "Cauldron") == "2 Harm where it lands, out to Far."


def test_cauldron_keeps_the_move():
    combat = fight("sanguine", "a near, b far", "use cauldron b / #= a.health=9 b.health=8 / move me to a")
    play("undo 2 / use cauldron b blood / #= b.health=7 me.health=5", combat)


def test_war_path_is_strictly_between_and_without_lethal():
    combat = fight("sanguine mods=war-path,cauldron:lethal", "a close, b near, c far", "use cauldron c")
    check(combat, "a.health=9 b.health=8 c.health=7")


def test_undead_rises_with_a_free_siphon_that_has_its_mods():
    combat = fight("sanguine mods=siphon:lethal", "a close, b close", f"{FALL} / #= a.health=9 / next siphon=b")
    warns(play("#= me.health=4 me.fuel=3 b.health=7 / turn me", combat), "use siphon a", "no action left")


def test_a_revive_cancels_undead():
    fight("sanguine", "a close", "harm me 6 / turn pal / revive me / next ! / turn me / use siphon a / #= a.health=8")


def test_reborn():
    fight("sanguine mods=reborn", "a close, b close", f"{FALL} / next / #= a.health=8 b.health=8 me.health=5")


def test_mobile_grave():
    combat = fight("sanguine mods=mobile-grave", "a near, b far", FALL)
    warns(combat, "next mobile-grave=b", "out of range")
    play("next mobile-grave=a / #= me>a=close a.health=8", combat)


def test_hearty_and_leech():
    combat = fight("sanguine mods=hearty,leech", "a near, b near", "set me health=1 fuel=1 / kill a b / gm !")
    play("drops dice=3,6 / claim me health / #= me.health=3 / claim me fuel / #= me.health=4 me.fuel=2", combat)
