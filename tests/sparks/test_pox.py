from tests.sparks.support import NEXT_TURN, fight, refuses, warns
from tests.support import check, log, play

SICK = "tag a b infected"


def test_virulent_ticks_from_the_first_turn_at_any_range_and_through_flight():
    combat = fight("pox", "a close keywords=Flight, b far", "#= a.health=8 b-infected", "start virulent=a / turn me")
    play(f"place a beyond / {NEXT_TURN} / #= a.health=7", combat)


def test_deadly_and_plague_bringer():
    combat = fight(
        "pox mods=deadly,plague-bringer", "a near, b far, c far", "#= a.health=7 c.health=7", "start / turn me"
    )
    assert "+1 Deadly" in log(combat)


def test_two_poxes_each_infect_and_each_tick():
    opening = "spark Rot pox / start virulent=a virulent=b / turn me / turn rot"
    fight("pox", "a near, b near", "#= a.health=7 b.health=7", opening)


def test_infect_does_not_stack():
    fight("pox", "a near", f"tag a infected / use infect a / {NEXT_TURN} / #= a.health=8")


def test_vector_is_free_once_a_round():
    combat = fight("pox mods=vector", "a close, b close, c near")
    warns(combat, "use vector c", "not Close")
    warns(play("use vector a / #= a+infected me.fuel=6 / use infect c", combat), "use vector b", "used this round")


def test_adrenal_is_asked_for_each_target():
    combat = fight("pox mods=adrenal,infect:split-mind", "a near harm=2, b at a")
    play("use infect a b adrenal=fight adrenal=flight / #= b.health=7 b+fleeing me>b=far a-fleeing", combat)


def test_spread_needs_an_infected_enemy():
    combat = fight("pox", "a near, b at a, c near")
    warns(combat, "use spread a", "not Infected")
    play("tag a infected / use spread a / #= b+infected c-infected", combat)


def test_viral_link_counts_only_the_newly_infected():
    fight("pox mods=viral-link", "a near, b at a, c at a, d at a", f"{SICK} / use spread a / #= a.health=7 b.health=9")


def test_viral_link_counts_each_split_mind_target_apart():
    combat = fight("pox mods=viral-link,spread:split-mind", "a near, b near, c at a, d at a, e at b", SICK)
    play("use spread a b / #= a.health=7 b.health=8 e+infected", combat)


def test_symptomatic_weak_and_immobile():
    fight("pox", "a close harm=2, b near", f"{SICK} / use symptomatic weak / attack a me / #= me.health=5")
    warns(fight("pox", "a close, b near", f"{SICK} / use symptomatic immobile"), "attack b me", "out of range")


def test_symptomatic_covers_those_infected_later_that_round():
    combat = fight("pox mods=vector", "a close", "use symptomatic frail / use vector a / harm a 1 / #= a.health=7")
    play("next ! / harm a 1 / #= a.health=6", combat)


def test_clouded_is_a_fourth_effect():
    warns(fight("pox", ""), "use symptomatic clouded", "Clouded")
    combat = fight("pox mods=clouded", "a far range=far, b near", f"{SICK} / use symptomatic clouded")
    warns(combat, "attack a me", "out of range")
    play("turn pal / use duel b / #= pal.health=6", combat)


def test_evolved_is_always_on_and_leaves_the_list():
    combat = fight("pox mods=evolved:frail", "a near", "#= a.health=7", "start / turn me")
    assert "+1 Evolved" in log(combat)
    warns(combat, "use symptomatic frail", "always on")


def test_evolved_stops_while_disrupted_dormant_or_removed():
    combat = fight("pox mods=evolved:frail", "a near", "tag me disrupted until=turn disrupt=evolved", "start")
    play(
        "turn me / #= a.health=8 / end / #= a+frail / set me health=0 / #= a-frail / undo / remove me / #= a-frail",
        combat,
    )


def test_fight_or_flight():
    combat = fight("pox", "a near harm=2, b close, c at a", f"{SICK} / use fight-or-flight a:fight b:flight")
    check(combat, "c.health=7 me.health=6 me>b=near b+fleeing")
    warns(combat, "attack b me", "fleeing")
    play("gm ! / attack a me", combat)


def test_fight_asks_for_the_closest_on_a_tie():
    combat = fight("pox", "a near, b at a, c at a", "tag a infected")
    refuses(combat, "use fight-or-flight a:fight", "closest=")
    play("use fight-or-flight a:fight closest=c / #= b.health=9 c.health=8", combat)


def test_those_who_fight_strike_at_once():
    combat = fight("pox", "a near health=1, b at a health=1", f"{SICK} / use fight-or-flight a:fight b:fight")
    check(combat, "a.status=dead b.status=dead drops.owed=2")


def test_dual_strand():
    combat = fight("pox mods=dual-strand", "a near, b at a", f"{SICK} / use fight-or-flight")
    play("#= a.health=8 b.health=8 me>a=far / undo / use fight-or-flight a:fight / #= b.health=8 a+fleeing", combat)


def test_patient_zero_counts_before_anyone_dies():
    combat = fight("pox", "a close health=1, b beyond, c near", f"{SICK} / harm me 6")
    check(combat, "a.status=dead b.health=7 c.health=9 b-infected")


def test_a_script_need_not_say_whom_a_late_virulent_infects():
    fight("pox", "a near hidden, b near hidden", "reveal a b / #= a-infected b-infected")
