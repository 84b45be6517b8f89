from tests.sparks.support import NEXT_TURN, fight, refuses, warns
from tests.support import check, play


def test_unstoppable_picks_from_the_spot_left_or_entered():
    combat = fight("warden", "a close, b near", "move me to b unstoppable=a / #= a+stunned b-stunned / undo")
    refuses(combat, "move me to b", "unstoppable=")


def test_unstoppable_stuns_once_a_turn_and_rush_sets_it_off():
    fight("warden", "a near, b far", "use rush a / #= a+stunned / move me to b / #= b-stunned")
    fight("warden", "a far", "use rush near / move me to a / #= a+stunned")


def test_shockwave_and_ramming():
    combat = fight("warden mods=shockwave,ramming", "a close, b near", "move me to b")
    check(combat, "a+stunned b+stunned a.health=7 b.health=7")


def test_defiant():
    fight("warden mods=defiant", "", f"harm me 3 / {NEXT_TURN} / #= me.health=4")


def test_sweep_needs_a_turn_without_a_move_and_rush_is_none():
    fight("warden mods=sweep", "a near, b at a", "use rush a unstoppable=a / end / #= b+stunned")
    fight("warden mods=sweep", "a near, b at a", "move me to a unstoppable=a / end / #= b-stunned")


def test_bulwark_covers_those_close_when_cast_against_enemy_harm():
    combat = fight(
        "warden", "a close harm=2 range=far", "use bulwark / place pal near / attack a pal / #= pal.health=5"
    )
    play("harm me 2 by=a / harm me 1 / #= me.health=4 / next ! / attack a pal / #= pal.health=3", combat)


def test_bulwark_grows_with_finder():
    fight("warden", "", "place pal near / use bulwark / #= me+bulwark pal-bulwark")
    fight("warden mods=bulwark:finder", "", "place pal near / use bulwark / #= pal+bulwark")


def test_reflective_covers_warden_and_fires_at_0_harm():
    fight("warden mods=reflective,bulwark:lethal", "a close", "use bulwark / attack a me / #= me.health=6 a.health=8")


def test_rush_hits_the_path_and_the_destination():
    combat = fight("warden mods=rush:finder", "a close, b near, c far", "use rush c unstoppable=none")
    check(combat, "a.health=9 b.health=8 c.health=8 me>c=close")


def test_rush_ignores_lock():
    fight("warden", "a near", "tag me locked / use rush a / #= me>a=close")


def test_courier_carries_an_ally_awake_or_dormant():
    combat = fight("warden mods=courier", "a near", "use rush a courier=pal / #= pal>a=close / undo")
    play("set pal health=0 / use rush a courier=pal / #= pal>a=close", combat)


def test_crush_and_throw():
    combat = fight("warden", "a close, b near", "use crush-and-throw a / #= a.health=7 me>a=close / undo")
    play("use crush-and-throw a throw=b / #= a.health=7 b.health=8 me>a=near", combat)


def test_a_thrown_corpse_expires_where_it_lands():
    combat = fight("warden", 'a close health=2 keywords="Expire: Harm 2", b near', "place pal at b")
    play("use crush-and-throw a throw=b / #= me.health=6 pal.health=4", combat)


def test_pull_pin_needs_a_kill_and_carries_lethal():
    build = "warden mods=pull-pin,crush-and-throw:lethal"
    fight(build, "a close, b near", "use crush-and-throw a throw=b / #= a.health=6 b.health=7")
    combat = fight(build, "a close health=3, b near", "use crush-and-throw a throw=b / #= b.health=5")
    play("undo / rule lethal first / use crush-and-throw a throw=b / #= b.health=6", combat)


def test_over_here_heals_and_taunts_until_wardens_next_turn():
    combat = fight("warden", "a close, b near, c far", "harm me 4 / use over-here / #= me.health=5 b+taunted c-taunted")
    warns(play("next !", combat), "attack a pal", "taunted")
    play("turn me / #= a-taunted", combat)


def test_the_latest_taunt_wins():
    combat = fight("warden", "a close", "spark Kit voyager / use over-here / turn kit / use holospark a")
    warns(combat, "attack a me", "must target HoloSpark")


def test_intimidation_spares_elites():
    combat = fight("warden mods=intimidation", "a close, b near elite", "use over-here intimidation")
    check(combat, "a+fleeing a-taunted me>a=near b+taunted b-fleeing me>b=near")
    play("undo / use over-here / #= a+taunted", combat)


def test_earthquake():
    combat = fight("warden sun=2", "a close, b far, c near", "harm me 6 earthquake=a,b")
    check(combat, "a.health=7 b.health=7 c.health=9 a+stunned b+stunned")
