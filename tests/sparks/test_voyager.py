from tests.sparks.support import fight, warns
from tests.support import check, log, play

MARK = "start / turn me marked=a,b"


def test_marked_stays_until_used_and_does_not_stack():
    combat = fight(
        "voyager", "a near, b far, c near", "next ! / turn me marked=a,c / #= a+marked b+marked c+marked", MARK
    )
    play("use seek a / #= a-marked", combat)


def test_marked_stops_at_far():
    fight("voyager", "a far, b beyond", "#= a+marked b-marked", "start / turn me")


def test_sonar():
    fight("voyager mods=sonar", "a near, b near, c near", "#= a+marked b+marked c+marked", "start / turn me")


def test_studied_protects_only_voyager():
    combat = fight("voyager mods=studied", "a close harm=2, b close", "attack a me / #= me.health=5", MARK)
    assert "-1 Studied" in log(combat)
    play("attack a pal / #= pal.health=4", combat)


def test_stun_follows_the_marking_and_keeps_the_mark():
    fight("voyager mods=stun", "a near, b near, c near", "#= b+stunned b+marked a-stunned", f"{MARK} stun=b")


def test_nitro_is_an_action_but_not_a_power():
    combat = fight("voyager mods=nitro", "a near, b near", "use seek a", MARK)
    warns(combat, "use seek b", "no action left for a Power")
    warns(play("action Hides", combat), "action Hides", "no action left")


def test_seek_adds_1_to_any_hit_for_the_rest_of_the_round():
    combat = fight("voyager", "a near, b near", "use seek a / gm ! / harm a 1 / #= a.health=7 a-marked", MARK)
    assert "+1 Seek" in log(combat)
    play("next / harm a 1 / #= a.health=6", combat)


def test_seek_needs_a_mark():
    warns(fight("voyager", "a near"), "use seek a", "not Marked")


def test_two_seeks_count_once():
    combat = fight("voyager", "a near, b near", "spark Kit voyager / use seek a / turn kit / use seek a", MARK)
    play("harm a 1 / #= a.health=7", combat)


def test_lockdown_and_tagged():
    combat = fight("voyager mods=lockdown,seek:tagged", "a near, b near", "use seek a / #= a+stunned a+marked", MARK)
    assert "(Tagged)" in log(combat)


def test_destroy_reaches_beyond():
    combat = fight("voyager", "a near, b far, c near", "place b beyond / use destroy", MARK)
    check(combat, "a.health=7 b.health=7 c.health=9 a-marked b-marked")


def test_splash_is_1_once_to_each_beside_another_target():
    combat = fight("voyager mods=splash,destroy:lethal", "a near, b at a, c at a, d near", "use destroy", MARK)
    check(combat, "a.health=5 b.health=5 c.health=8 d.health=9")
    fight("voyager mods=splash", "a near, b far, c at a", "use destroy / #= a.health=7 b.health=7 c.health=8", MARK)


def test_holospark_draws_the_marked_for_the_round():
    combat = fight("voyager", "a near, b near, c near", "use holospark a / #= holo.kind=decoy a+taunted a-marked", MARK)
    warns(play("tag c marked / gm !", combat), "attack a me", "taunted")
    play("attack a holo / attack c me / next / #= holo=absent a-taunted me.health=5", combat)


def test_hardlight_holo_harms_and_marks_even_a_flier():
    combat = fight("voyager mods=hardlight-holo,holospark:lethal", "a near, b at a keywords=Flight, c near")
    play("use holospark a / next ! / #= a.health=8 b.health=9 a+marked b+marked c-marked", combat)


def test_the_decoy_outlasts_voyagers_fall():
    fight(
        "voyager mods=hardlight-holo", "a near", "use holospark a / harm me 6 sos-salvo=none / next ! / #= a.health=8"
    )


def test_swap_is_for_near_or_far_and_keeps_the_move():
    combat = fight("voyager", "a close, b far, c at b", "", MARK)
    warns(combat, "use swap a", "out of range")
    play("use swap b / #= me>c=close pal>b=close b-marked / move me toward a / #= me>a=near", combat)


def test_matchmaker():
    fight("voyager mods=matchmaker", "a near, b far", "use swap b matchmaker=pal / #= me>b=close me>pal=far", MARK)


def test_sos_salvo_is_a_hit_per_shard():
    combat = fight("voyager moon=3", 'a far, b near keywords="Protect 1: a"', "harm me 6 sos-salvo=a,a,b")
    check(combat, "a.health=7 b.health=7")


def test_a_lone_enemy_takes_every_shard():
    fight("voyager", "a far", "harm me 6 / #= a.health=5 / undo / harm me 6 sos-salvo=a / #= a.health=5")
