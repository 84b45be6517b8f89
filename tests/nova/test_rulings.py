"""Auras, Wound, and the other rulings that reach across classes. More are in scenarios/rulings."""

from pathlib import Path

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.systems.nova.conditions import badges
from tests.nova.support import fight, warned
from tests.support import check, log, play


def foe(keywords, more="start", fields=""):
    return fight(f'add Foe close id=a health=9 keywords="{keywords}" {fields} / {more}')


def test_an_aura_holds_exactly_while_a_spark_is_in_its_band():
    combat = foe("Aura: Weaken Sun 1 Near", "start / #= dust.sun=2 / place dust far / #= dust.sun=3 dust-weakened")
    play("place a near / #= dust.sun=2 / gm ! / next / gm ! / next / #= dust.sun=2", combat)
    assert badges(combat.state, combat.state.units["dust"]) == ("Weakened: Sun -1 (Aura)",)


@pytest.mark.parametrize("going", ["kill a", "flee a", "remove a", "hide a", "set a health=0", "finish"])
def test_an_aura_goes_with_its_bearer(going):
    play(f"#= dust.sun=2 hex+locked / {going} / #= dust.sun=3 hex-locked", foe("Aura: Weaken Sun 1 mission, Lock"))


def test_a_save_from_when_auras_piled_up_opens_as_it_was_and_plays_on_by_the_new_rule(tmp_path):
    old = Path(__file__).parents[1] / "fixtures" / "saves" / "piled-up-aura.jsonl"
    (path := tmp_path / "old.jsonl").write_bytes(old.read_bytes())
    with Combat.open(path) as combat:
        play("#= ash.sun=2 / note on we go / #= ash.sun=3 / kill a / #= ash.sun=4", combat)


def test_two_bearers_weaken_twice():
    foe("Aura: Weaken Sun 1", 'add Imp close health=1 keywords="Aura: Weaken Sun 1" / start / #= dust.sun=1')


def test_an_auras_lock_bites_at_once():
    warned(foe("Aura: Lock", "start / turn dust"), "move away a", "Locked")


def test_untag_lifts_an_aura_for_the_round():
    combat = foe("Aura: Lock", "start / untag dust locked / #= dust-locked hex+locked")
    assert "again next round" in log(combat)
    play("gm ! / #= dust-locked / next / #= dust+locked", combat)


def test_an_auras_disrupt_is_named_on_entering_and_holds_until_leaving():
    combat = fight('add Foe near id=a health=9 keywords="Aura: Disrupt 1" / start')
    play("place dust at a disrupt=hip-fire / gm ! / next / turn dust", combat)
    warned(combat, "use hip-fire a", "Disrupted")
    play("move away a / #= dust-disrupted", combat)


def test_a_script_may_name_an_auras_disrupt_as_each_gm_turn_begins():
    combat = foe("Aura: Disrupt 1", "place hex far / start / gm disrupt=hip-fire ! / next / gm disrupt=duel ! / next")
    assert badges(combat.state, combat.state.units["dust"]) == ("Disrupted: Duel (Aura)",)


@pytest.mark.parametrize(
    ("keywords", "fields", "script"),
    [
        ("Splash 1; Wound: Berserk 1", "", "gm ! / attack a dust"),
        ("Wound: Berserk 1", 'moves="Flurry: Harm 1, Harm 1"', "gm ! / act a flurry dust"),
        ("Aura: Harm 1, Harm 1; Wound: Berserk 1", "", "gm !"),
        ("Wound: Berserk 1", "", "turn dust / use duel a"),
    ],
)
def test_wound_fires_once_for_an_action_an_aura_or_a_return_shot(keywords, fields, script):
    combat = foe(keywords, f"start / {script}", fields)
    assert [held.amount for held in combat.state.units["a"].held("berserk")] == [1]


def test_wounds_victim_is_the_target_or_else_whoever_was_harmed():
    combat = foe("Splash 1; Wound: Drain 1", "start / gm ! / attack a dust / #= dust.fuel=3 hex.fuel=4")
    play("tag dust bulwark / attack a dust ! / #= dust.fuel=3 hex.fuel=3", combat)


def test_one_wardens_bulwark_does_not_add_to_itself():
    combat = play("spark Wall warden health=8 fuel=4 / add Foe close id=a health=9 harm=3 / start / turn wall")
    play("use bulwark / use bulwark ! / gm / attack a wall / #= wall.health=6", combat)


def test_an_earlier_taunt_holds_again():
    combat = foe("", "start / tag a taunted by=hex / tag a taunted by=dust until=round / gm !")
    warned(combat, "attack a hex", "must target Dust")
    warned(play("next / gm !", combat), "attack a dust", "must target Hex")


def test_virulent_waits_for_hidden_enemies_and_infects_only_once():
    combat = play("spark Pip pox / add 3 Foe near hidden id=a,b,c health=3 / start / #= a-infected")
    assert "Virulent waits" in log(combat)
    play("reveal a b virulent=b / #= a-infected b+infected / reveal c / #= c-infected", combat)


def test_virulent_does_not_wait_once_it_has_had_its_chance():
    combat = play("spark Pip pox / add Foe near id=a health=3 / add Foe near hidden id=b health=3")
    check(play("start virulent=none / reveal b", combat), "a-infected b-infected")


def test_a_new_spot_is_logged_as_the_squad_sees_it():
    combat = fight("add Foe far id=a health=3 / place a beyond")
    assert log(combat) == "Foe C is placed at a spot Beyond, out of Dust's reach"


def test_a_recast_engulf_ends_only_once():
    combat = play("spark Sol scorch fuel=4 / start / turn sol / use engulf / next / turn sol / use engulf / end")
    assert "no longer" not in log(combat)
    assert "no longer has Engulf" in log(play("next / turn sol / end", combat))


@pytest.mark.parametrize("system", ["nova", "novus"])
def test_a_name_may_begin_with_a_dotted_capital_i(system):
    where = "near" if system == "nova" else ""
    play(f"add İblis {where} health=3 / harm iblis 1 / harm İblis 1 / #= i1.health=1", system=system)


@pytest.mark.parametrize(
    ("command", "notice"),
    [
        ("tag a soaked by=dust", "by=dust changes nothing"),
        ("tag a stunned by=dust", "by=dust changes nothing"),
        ("tag dust marked", "only a label on a Spark"),
        ("tag a locked", "only a label on an enemy"),
        ("place a at hex from=dust", "from=dust changes nothing"),
        ("place a close behind", "behind changes nothing"),
        ("add Wisp near id=w health=none / heal w 1", "has no Health"),
        ('add Imp near health=1 keywords="Expire: 1 Harm to its killer"', "is only a reminder"),
        ('add Imp near id=i health=1 keywords="Wound: Lock" / harm dust 1 by=i', "not by plain Harm"),
    ],
)
def test_what_is_accepted_to_no_effect_says_so(command, notice):
    assert notice in log(foe("", command))
