import pytest

from nova_tui.systems.nova.views import panels
from tests.nova.support import fight, refused, warned
from tests.support import check, log, play


def foe(fields, band="close", more=""):
    return fight(f"add Foe {band} id=a health=9 {fields} / {more or 'title Test'} / start / gm !")


def test_aura_works_on_its_band_as_each_gm_turn_begins():
    combat = foe('keywords="Aura: Harm 1 Near, Drain 1"', more="place hex near")
    check(combat, "dust.health=7 dust.fuel=3 hex.health=7 hex.fuel=4")
    play("tag a stunned / next / gm ! / #= dust.health=6 / kill a / next ! / gm ! / #= dust.health=6", combat)


def test_berserk_stacks_and_is_spent_by_the_next_action():
    combat = foe('moves="Rage: Berserk 2; Shout"')
    play("act a rage / next / gm ! / act a rage / next / attack a dust / #= dust.health=3 a-berserk", combat)
    play("act a rage / act a shout / #= a-berserk", combat)


def test_berserk_added_by_an_attacking_move_is_for_the_next_action():
    combat = foe('moves="Maul: Harm 1, Berserk 1"')
    play("act a maul dust / #= dust.health=7 / next / act a maul dust / #= dust.health=5", combat)
    play("attack a dust / #= dust.health=3 a-berserk", combat)


def test_disrupt_blocks_a_power_for_the_next_turn_only():
    combat = foe('moves="Jam: Disrupt 1"')
    play("act a jam dust disrupt=hip-fire / next / turn dust", combat)
    warned(combat, "use hip-fire a", "Disrupted")
    play("next ! / turn dust / use hip-fire a / #= dust-disrupted", combat)


def test_drain_stops_at_nothing():
    check(play("act a sip dust", foe('moves="Sip: Drain [9]"')), "dust.fuel=0")


def test_an_effect_among_the_keywords_is_a_move():
    check(play("act a drain dust", foe('keywords="Drain [1]"')), "dust.fuel=3")


def test_expire_fires_on_any_death_and_spares_enemies():
    combat = foe('keywords="Expire: Harm 2 Near"', "near", "add Foe at a id=b health=3 / place hex far behind")
    play("kill a / #= dust.health=6 hex.health=8 b.health=3 / undo / flee a / #= dust.health=8", combat)


def test_flight_is_judged_from_the_source():
    combat = foe("keywords=Flight", more="place hex near")
    play("harm a 1 by=dust / #= a.health=9 / harm a 1 by=hex / #= a.health=8 / harm a 1 / #= a.health=7", combat)


def test_immune_stops_harm_until_lifted_but_not_conditions_or_kills():
    combat = foe('keywords="Immune: until the seal breaks"')
    play("harm a 5 / tag a stunned / #= a.health=9 a+immune a+stunned / untag a immune / harm a 5", combat)
    play("#= a.health=4 / tag a immune / kill a / #= a.status=dead", combat)


def test_lock_laid_in_a_turn_bites_in_the_next():
    combat = foe('moves="Bind: Lock"')
    play("next / turn dust / act a bind dust / move dust away a / next ! / turn dust", combat)
    warned(combat, "move dust to a", "Locked")


def test_only_the_highest_protect_counts_and_never_for_its_giver():
    combat = foe('keywords="Protect 1: all"', more='add Guard far id=g health=9 keywords="Protect 2: Foe"')
    play("add Foe far id=b health=9 / harm a b g 3 / #= a.health=8 b.health=8 g.health=7", combat)


def test_protect_holds_against_the_blast_that_kills_its_giver():
    combat = foe("", more='add Guard far id=g health=1 keywords="Protect 2: a"')
    play("harm g a 3 / #= g.status=dead a.health=8 / harm a 3 / #= a.health=5", combat)


def test_restore_is_capped_and_can_go_to_another():
    combat = foe('moves="Mend: Restore 3"', more="add Foe far id=b health=9 / harm a 1 / harm b 5")
    play("act a mend / #= a.health=9 / next / act a mend b / #= b.health=7", combat)


def test_splash_is_a_separate_hit_without_berserk_or_damned():
    combat = foe('keywords="Splash 1"', more="add Foe close id=b health=3 / tag a berserk 2 / tag a damned")
    play("attack a dust / #= dust.health=4 hex.health=7 b.health=3 a.health=1", combat)


def test_each_weaken_expires_by_itself():
    combat = foe('moves="Sap: Weaken Sun 1 round, Weaken Sun 1"')
    play("act a sap dust / #= dust.sun=1 / next / #= dust.sun=2", combat)


def test_wound_needs_harm():
    combat = foe('keywords="Wound: Drain 1, Restore 1"', more="harm a 3 / tag hex bulwark")
    play("attack a hex / #= hex.fuel=4 a.health=6 / attack a dust ! / #= dust.fuel=3 a.health=7", combat)


def test_an_attack_uses_the_strongest_pair_that_reaches():
    combat = foe('harm=3 attacks="1 Far"', more="place hex far")
    play("attack a hex / #= hex.health=7 hex>a=far / attack a dust ! / #= dust.health=5", combat)


def test_only_a_moves_harm_has_a_range():
    combat = foe('moves="Hex: Lock; Spit: Harm 2 Near"', "beyond")
    warned(combat, "act a spit dust", "out of range")
    play("act a hex dust / #= dust+locked", combat)


def test_commands_last_while_the_elite_does():
    combat = foe("", more='add Boss far id=boss health=9 elite commands="+1 Harm: Foe; Protect 1: all; Hold the gate"')
    assert "Hold the gate" in log(combat)
    play("attack a dust / harm a 2 / #= dust.health=6 a.health=8 / flee boss / attack a dust !", combat)
    check(combat, "dust.health=5")


def test_text_is_a_reminder_when_it_applies():
    combat = foe('keywords="Expire: the lamp goes out, and all is dark" moves="Wail: the glass cracks"')
    assert "the glass cracks" in log(play("act a wail", combat))
    assert "the lamp goes out, and all is dark" in log(play("kill a", combat))


def test_summon_can_call_an_enemy_made_up_earlier():
    combat = foe('moves="Call: Summon 2 Hounds"', "far", "add Hound near health=2")
    play("act a call / #= h3.health=2 dust>h2=far", combat)


def test_an_enemy_without_health_cannot_be_harmed():
    check(fight("add Shade near id=a health=none / harm a 9"), "a.status=active a.health=None")


def test_taunted_enemies_must_pick_their_taunter():
    combat = foe("", more="tag a taunted by=hex")
    warned(combat, "attack a dust", "must target Hex")
    play("set hex health=0 / attack a dust", combat)


def test_haunted_stops_only_the_gm_turn():
    combat = foe("", more="tag a haunted")
    warned(combat, "attack a dust", "haunted")
    play("next / attack a dust / #= dust.health=7", combat)


def test_an_enemy_can_attack_another():
    combat = foe("harm=2", more="add Foe close id=b health=3 / tag a damned")
    play("attack a b / #= b.health=1 a+damned a.health=9", combat)


def test_acting_reveals_a_hidden_enemy():
    check(play("attack a dust", foe("hidden")), "a.hidden=False dust.health=7")


@pytest.mark.parametrize(("rule", "left"), [("attack", 3), ("taken", 5), ("bonus", 7)])
def test_the_forecast_of_an_attack_is_what_happens(rule, left):
    combat = foe("harm=2", more=f"rule backlash {rule} / tag a damned / tag dust bulwark")
    units = combat.state.units
    assert panels.forecast(combat.state, units["a"], units["dust"]) == f"2 Harm, backlash {9 - left}"
    play(f"attack a dust / #= dust.health=6 a.health={left}", combat)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ("keywords=Flihgt", "did you mean flight"),
        ('moves="Sip: Drian 1"', "did you mean drain"),
        ('keywords="Expire: Harm 3 Clsoe"', "did you mean close"),
        ('keywords="Splash 1.5"', "whole number"),
        ('keywords="Protect 2"', "whom it covers"),
    ],
)
def test_a_mistyped_stat_block_is_refused(fields, cause):
    refused(fight("start"), f"add Foe near health=1 {fields}", cause)


@pytest.mark.parametrize("brood", [1, 3])
def test_a_cascade_that_cannot_end_changes_nothing(brood):
    combat = play("spark Sol scorch / start / turn sol / use engulf")
    refused(combat, f'add Imp close health=1 keywords="Expire: Summon {brood} Imp"', "cascade that does not end")


def test_follow_ups_come_in_the_ruled_order_and_the_supernova_last():
    combat = play("spark Ash pyre health=2 mods=retaliate")
    play('add Foe close id=a health=30 keywords="Wound: Drain 1" / start / gm !', combat)
    play("tag a lit / tag a damned / tag ash reflective / attack a ash", combat)
    order = [log(combat).index(word) for word in ("Wound", "Backlash", "Reflective", "Retaliate", "Lit:", "Supernova")]
    assert order == sorted(order)


@pytest.mark.parametrize(
    "command",
    [
        "+1 Harm to Hounds",
        "+1 harm for all other enemies",
        "+1 Harm: Rat and Hound",
        "+1 Harm: r1 h1",
        "+1 Harm: all allies",
    ],
)
def test_a_command_may_name_whom_it_covers_in_other_words(command):
    fight(f'add Boss far health=5 commands="{command}" / add Hound close health=2 / attack h1 dust / #= dust.health=6')


@pytest.mark.parametrize("command", ["+1 Harm to Sparks", "+1 Harm for each round that the bell tolls"])
def test_a_bonus_that_names_no_enemy_stays_a_reminder(command):
    assert command in log(fight(f'add Boss far health=5 commands="{command}" / start / gm !'))
