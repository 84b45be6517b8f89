from tests.sparks.support import fight, refuses, warns
from tests.support import check, log, play

RAISE = "kill a / use raise-dead a"
RAISE_TWO = "kill a b / use raise-dead a / use raise-dead b"


def test_raise_dead_keeps_the_drop_and_expire_and_loses_the_keywords():
    combat = fight("grim", 'a close health=4 keywords="Expire: Harm 1"', RAISE)
    check(combat, "a.kind=thrall a.health=1 a.max_health=4 me.health=5 me.fuel=6 drops.owed=1")
    play("harm a 1 / #= a.status=dead me.health=5 drops.owed=1", combat)


def test_raise_dead_is_once_a_round_and_lapses_with_the_next_turn():
    warns(fight("grim", "a close, b close", "kill a b / use raise-dead a"), "use raise-dead b", "used this round")
    warns(fight("grim", "a close", "kill a / turn pal"), "use raise-dead a", "not on offer")
    fight("grim", "a close", "gm ! / kill a / next ! / use raise-dead / #= a.kind=thrall")


def test_enthralling_still_stops_at_shade():
    combat = fight("grim mods=enthralling", "a close, b close, c close", f"{RAISE_TWO} / kill c")
    warns(combat, "use raise-dead c", "only 2 Thralls")


def test_two_grims_cannot_share_a_corpse():
    combat = fight("grim", "a close", "spark Mort grim / end / kill a")
    refuses(combat, "use raise-dead a", "by=")
    assert not play("use raise-dead a by=mort", combat).state.offers


def test_builder_and_sewn_sinew():
    fight("grim mods=builder", "a close", f"{RAISE} / #= a.health=2 a.max_health=10")
    fight("grim mods=sewn-sinew", "a close", f"{RAISE} / #= a.health=3")
    fight("grim mods=sewn-sinew,builder", "a close health=2", f"{RAISE} / #= a.health=3 a.max_health=3")


def test_only_danse_macabre_moves_a_thrall():
    warns(fight("grim", "a close, b near", RAISE), "move a to b", "do not move")
    combat = fight(
        "grim mods=danse-macabre", "a close, b near", f"{RAISE} / move a to b / move me to b / #= me>a=close"
    )
    warns(combat, "move a away b", "no Thrall has a move")


def test_howlers():
    fight("grim mods=howlers", "a near, b at a, c close", f"{RAISE} / attack b a / #= b+haunted c-haunted")


def test_thralls_are_no_enemies_and_end_with_the_combat():
    combat = fight("grim", "a close", f"{RAISE} / turn pal")
    refuses(combat, "use hip-fire a", "is a Thrall")
    play("finish / #= a.status=dead", combat)


def test_pull_strings_judges_flight_from_the_thrall():
    combat = fight("grim", "a far harm=2, b at a, c at a keywords=Flight, d close", RAISE)
    warns(combat, "use pull-strings a:d", "not Close")
    play("use pull-strings a:b / #= b.health=7 / undo / use pull-strings a:c / #= c.health=9", combat)


def test_weaver_and_split_mind_add_thralls():
    foes = "a near harm=2, b at a, c at a"
    warns(fight("grim mods=enthralling", foes, RAISE_TWO), "use pull-strings a:c b:c", "takes 1 target")
    fight("grim mods=enthralling,weaver", foes, f"{RAISE_TWO} / use pull-strings / #= c.health=6")
    fight(
        "grim mods=enthralling,pull-strings:split-mind", foes, f"{RAISE_TWO} / use pull-strings a:c b:c / #= c.health=6"
    )


def test_a_power_with_no_thralls_is_paid_for_and_says_so():
    assert "no Thralls" in log(fight("grim", "a close", "use pull-strings / #= me.fuel=5"))


def test_siphons_drops_can_be_claimed_at_once():
    combat = fight("grim", "a close health=4", f"{RAISE} / harm pal 2 / use siphon a health=1")
    play("#= a.status=dead drops.fuel=3 drops.health=1 / claim pal health / #= pal.health=5", combat)


def test_siphon_with_split_mind_and_finder():
    combat = fight(
        "grim mods=enthralling,siphon:split-mind,siphon:finder", "a close health=2, b near health=3", RAISE_TWO
    )
    play("use siphon a b / #= drops.fuel=5", combat)


def test_ritualistic_lasts_until_grims_next_turn():
    combat = fight("grim mods=ritualistic", "a close, b close harm=2", f"{RAISE} / use siphon a ritualistic=weak")
    play("attack b me / #= me.health=5 / undo 2 / use siphon a ritualistic=frail", combat)
    play("next ! / harm b 1 / #= b.health=7 / turn me / harm b 1 / #= b.health=6", combat)


def test_possess():
    combat = fight("grim", "a near, b at a", 'use possess a order="Bite b" / #= a.health=7 b.health=9')
    assert "must obey: Bite b" in log(combat)
    play("attack a b / #= b.health=8", combat)


def test_horrified():
    combat = fight("grim mods=horrified", "a near, b at a, c near", "use possess a")
    check(combat, "a.health=7 b.health=8 c.health=9 b+immobile a-immobile")


def test_haunt_stops_only_the_gm_turn():
    combat = fight(
        "grim", "a far, b at a, c close", f"{RAISE} / use haunt / #= b+haunted c-haunted / attack b a / gm !"
    )
    warns(combat, "move b toward me", "haunted")


def test_rallying_cry_is_a_whole_turn():
    combat = fight("grim mods=rallying-cry", "a near, b at a", "", "spark Ash pyre / start / place ash at a")
    play(f"turn ash slash=b / turn me / {RAISE} / use haunt rallying-cry=ash / turn ash / use dash b", combat)
    warns(play("#= b.health=5 / end", combat), "turn ash", "has had a turn")


def test_death_curse_is_a_hit_per_thrall():
    combat = fight("grim mods=enthralling,howlers", 'a far, b at a, c at a, d close keywords="Protect 1: c"', RAISE_TWO)
    play("harm me 6 / #= c.health=7 d.health=9 a.status=dead b.status=dead c+haunted", combat)
