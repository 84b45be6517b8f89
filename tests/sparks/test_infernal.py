from tests.sparks.support import NEXT_TURN, fight, shown, warns
from tests.support import check, log, play

DAMN = "use sinners-snare a / untag a stunned"


def test_damnation_adds_1_rebounds_double_and_ends():
    fight("infernal", "a close harm=2", f"{DAMN} / attack a pal / #= pal.health=3 a.health=3 a-damned")


def test_the_backlash_house_rule():
    script = f"{DAMN} / tag pal bulwark / rule backlash {{}} / attack a pal / #= pal.health=4 a.health={{}}"
    for rule, health in (("attack", 3), ("taken", 5), ("bonus", 7)):
        fight("infernal", "a close harm=2", script.format(rule, health))


def test_only_an_attack_on_a_spark_sets_it_off():
    fight("infernal", "a close, b close", f"{DAMN} / attack a b / #= b.health=8 a.health=9 a+damned")


def test_a_power_damns_even_at_0_harm_and_the_backlash_reaches_a_flier():
    fight(
        "infernal", "a close keywords=Flight", "use hellfire a / #= a.health=9 a+damned / attack a me / #= a.health=5"
    )


def test_eternal_stays_and_never_stacks():
    combat = fight("infernal mods=eternal", "a close health=20", f"{DAMN} / {NEXT_TURN} / {DAMN}")
    play("attack a pal / attack a pal / #= pal.health=2 a.health=12 a+damned", combat)
    fight("infernal mods=eternal", "a close", "tag a damned / attack a pal / #= a.health=5 a+damned")


def test_dance_with_the_devil_is_once_a_round_each():
    combat = fight("infernal mods=dance-with-the-devil", "a close, b near", "use sinners-snare a b / #= a.health=8")
    play(
        f"#= b.health=9 / place a b near / place a b at me / #= a.health=8 b.health=8 / {NEXT_TURN} / #= a.health=7",
        combat,
    )


def test_fine_print_keeps_the_backlash():
    combat = fight("infernal mods=fine-print", "a close harm=2", f"{DAMN} / attack a me / #= me.health=6 a.health=3")
    assert "Fine Print" in log(combat)
    play("attack a me / #= me.health=4", combat)


def test_hellfires_explosion_damns_and_does_not_chain():
    combat = fight("infernal", "a close health=3, b close health=1, c close", "use hellfire a")
    check(combat, "b.status=dead c.health=8 c+damned")
    fight("infernal", "a close, b close", "use hellfire a / #= a.health=6 b.health=9 b-damned")


def test_white_hot_carries_lethal():
    combat = fight(
        "infernal mods=white-hot,hellfire:lethal", "a close health=4, b close", "use hellfire a / #= b.health=5"
    )
    play("undo / rule lethal first / use hellfire a / #= b.health=6", combat)


def test_each_split_mind_kill_explodes():
    combat = fight(
        "infernal mods=hellfire:split-mind", "a close health=3, b close health=3, c close", "use hellfire a b"
    )
    check(combat, "c.health=7")


def test_brimstone_shortens_only_those_it_harms():
    combat = fight("infernal", "a near, b at a keywords=Immune, c at a, d near", "use brimstone a")
    check(combat, "a.health=8 c.health=8 d.health=9 c+close-only b-close-only b+damned")


def test_brimstone_with_split_mind_hits_each_once():
    combat = fight("infernal mods=brimstone:split-mind", "a near, b at a, c near, d at c", "use brimstone a c")
    play("#= b.health=8 d.health=8 / undo / use brimstone a b / #= a.health=8 b.health=8", combat)


def test_fissure():
    combat = fight("infernal mods=fissure", "a close, b near, c far, d far", "use brimstone c")
    check(combat, "a.health=9 b.health=8 c.health=8 d.health=9 b+close-only")
    assert "1 line out to Far" in shown(combat, "Brimstone")


def test_banish_lasts_through_the_next_turn_and_keeps_conditions():
    combat = fight("infernal", "a close", f"tag a marked / use banish a / {NEXT_TURN} / #= a.status=banished")
    play("end / #= a.status=active a+marked a+damned me>a=close drops.owed=0", combat)


def test_the_banished_return_though_infernal_is_dormant_or_removed():
    combat = fight("infernal", "a close", "use banish a / harm me 6 / next ! / #= a.status=banished")
    play("gm ! / #= a.status=active / undo / remove me / #= a.status=active", combat)


def test_rift_tear_damns_and_has_no_lethal():
    combat = fight("infernal mods=rift-tear,banish:lethal", "a close, b close", f"use banish a / {NEXT_TURN} / end")
    check(combat, "a.health=9 b.health=7 b+damned")


def test_those_who_return_together_tear_each_other():
    combat = fight(
        "infernal mods=rift-tear,banish:split-mind", "a close, b close", f"use banish a b / {NEXT_TURN} / end"
    )
    check(combat, "a.health=7 b.health=7")


def test_sinners_snare_takes_moon_enemies():
    combat = fight("infernal", "a close, b far, c near")
    warns(combat, "use sinners-snare a b c", "takes 2 targets")
    play("use sinners-snare a b / #= a+stunned b+stunned b+damned", combat)


def test_bind_them_is_for_the_already_damned():
    fight("infernal mods=bind-them", "a near, b near", "tag a damned / use sinners-snare / #= a.health=8 b.health=9")


def test_final_judgement_kills_fliers_the_immune_and_elites():
    combat = fight("infernal", 'a close keywords="Flight; Immune", b close elite, c near', "harm me 6")
    play("#= a.status=dead b.status=dead c.status=active drops.owed=2 / undo", combat)
    play("rule judge-elites off / harm me 6 / #= a.status=dead b.health=9", combat)


def test_toll():
    fight("infernal mods=toll", "a beyond, b near", "tag a damned / harm me 6 / #= a.status=dead b.status=active")
