from tests.sparks.support import MY_TURN, NEXT_TURN, fight, refuses, warns
from tests.support import check, log, play


def test_slash_hits_one_close_enemy_as_the_turn_starts():
    fight("pyre", "a close, b close, c near", "#= a.health=9 b.health=8 c.health=9", "start / turn me slash=b")
    fight("pyre", "a close, c near", "#= a.health=8 c.health=9", "start / turn me")


def test_slash_needs_an_answer_when_there_is_a_choice():
    refuses(fight("pyre", "a close, b close", opening="start"), "turn me", "slash=")


def test_a_skipped_turn_has_no_slash():
    fight("pyre", "a close", "#= a.health=9", "start / next !")


def test_honed_and_quick_strike():
    combat = fight("pyre mods=honed,quick-strike", "a close, b close", "#= a.health=7 b.health=7", "start / turn me")
    assert "(1 +1 Honed)" in log(combat)


def test_retaliate_fires_per_hit_with_honed_and_quick_strike():
    combat = fight("pyre mods=retaliate,honed,quick-strike", "a close, b close, c close")
    play("attack a me retaliate=a,b / harm me 1 retaliate=b,c / #= a.health=7 b.health=5 c.health=7", combat)


def test_retaliate_ignores_0_harm_and_fires_on_the_lethal_hit():
    combat = fight("pyre mods=retaliate", "a close", "harm me 0 / #= a.health=9")
    play("harm me 6 / #= a.health=3 me.status=dormant", combat)


def test_dash_deals_3_after_a_move():
    fight("pyre", "a close", "use dash a / #= a.health=7 me.fuel=5")
    assert "3 (after a move)" in log(fight("pyre", "a near", "move me to a / use dash a / #= a.health=6"))


def test_being_placed_is_no_move():
    fight("pyre", "a near", "place me at a / use dash a / #= a.health=7")


def test_sweep_carries_lethal():
    fight("pyre mods=sweep,dash:lethal", "a close, b close, c near", "use dash a / #= a.health=6 b.health=6 c.health=9")


def test_finder_lengthens_dash_but_not_its_sweep():
    fight("pyre mods=sweep,dash:finder", "a near, b at a, c near", "use dash a / #= a.health=7 b.health=7 c.health=9")


def test_singe_hits_every_close_enemy_or_those_named():
    combat = fight("pyre", "a close, b close, c near", "use singe / #= a.health=8 b.health=8 c.health=9")
    warns(play("undo / use singe b / #= a.health=9 b.health=8 / undo", combat), "use singe c", "not a target")


def test_lit_burns_those_who_act_this_round_without_lethal():
    combat = fight("pyre mods=lit,singe:lethal", "a close, b close", "use singe / gm ! / attack a me")
    play("#= a.health=6 b.health=7 / next / gm ! / attack b me / #= b.health=7", combat)


def test_finisher_hits_the_injured_out_to_near():
    combat = fight("pyre", "a close, b near, c far, d close", "harm a b c 1 / use finisher")
    check(combat, "a.health=7 b.health=7 c.health=8 d.health=9")


def test_phase_shift_then_lethal():
    combat = fight("pyre mods=finisher:lethal,phase-shift", "a near", "harm a 1 / use finisher / #= a.health=5")
    assert "2 Moon (Phase-Shift) +1 Lethal" in log(combat)


def test_tracer_round_is_only_at_far():
    combat = fight("pyre", "a near, b far")
    warns(combat, "use tracer-round a", "out of range")
    warns(play("use tracer-round b / #= b.health=8", combat), "use teleport", "next round")


def test_a_teleport_before_the_turn_counts_for_dash():
    fight("pyre", "a far", f"use tracer-round a / next ! / use teleport / {MY_TURN} / use dash a / #= a.health=5")


def test_the_teleport_outlives_its_target_and_ends_with_the_next_turn():
    combat = fight("pyre", "a far health=1", f"use tracer-round a / {NEXT_TURN} / use teleport / #= me>a=close")
    refuses(play("undo / end", combat), "use teleport", "no Tracer Round")


def test_with_two_tracers_the_teleport_asks_which():
    combat = fight("pyre mods=tracer-round:prepped", "a far, b far behind", "use tracer-round a / use tracer-round b")
    refuses(play("next !", combat), "use teleport", "teleport=")
    play("use teleport b / #= me>b=close", combat)


def test_pinned_lasts_the_round():
    fight("pyre mods=pinned", "a far", "use tracer-round a / #= a+stunned / next ! / #= a-stunned")


def test_firestorm_goes_close_and_deals_sun_plus_moon():
    combat = fight("pyre mods=fury,dash:lethal", "a close, b far", "harm me 6 firestorm=b")
    check(combat, "b.health=3 me>b=close me.status=dormant me.fuel=6")
    assert "3 Sun +1 Fury + 2 Moon" in log(combat)


def test_firestorm_can_be_declined_and_stops_at_far():
    fight("pyre", "a close", "harm me 6 firestorm=none / #= a.health=9 me.status=dormant")
    fight("pyre", "a beyond", "harm me 6 / #= a.health=9 me>a=beyond")


def test_firestorm_cannot_harm_a_flier():
    fight("pyre", "a far keywords=Flight", "harm me 6 / #= a.health=9 me>a=close")
