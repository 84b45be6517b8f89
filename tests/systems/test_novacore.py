import pytest

from tests.support import log, play
from tests.systems.support import on_screen, refused, starter, then, warned

fight = starter(
    "novacore",
    "pc Vex agl=9 int=9 health=10 skills=guns:2 / add Guard id=g agl=9 str=18 health=10 skills=dodge:1"
    " / initiative vex dice=5,5,5 / initiative g dice=2,2,2 / start",
)


def total(sheet, roll):
    return play(f"pc V {sheet} / roll v int {roll} dice=4,4,4", system="novacore").state.last_roll.total - 12


def test_the_vault_example():
    combat = play("pc V int=9 grm=2 skills=electronics:1", system="novacore")
    then(combat, "roll v int tn=very-difficult skill=electronics mod=3 dice=4,4,4", "last_roll.outcome=success")
    assert "4+4+4 +3 INT +2 GRM +1 Electronics +3 mod = 21 vs TN 21" in log(combat)


@pytest.mark.parametrize(("score", "modifier"), [(13, 5), (9, 3), (4, 2), (18, 6)])
def test_attribute_modifiers(score, modifier):
    assert total(f"int={score}", "tn=8") == modifier


@pytest.mark.parametrize(("rank", "bonus"), list(enumerate([1, 3, 5, 7, 9], 1)))
def test_skill_ranks(rank, bonus):
    assert total(f"skills=a:{rank}", "tn=8 skill=a") == rank
    assert total(f"difficult=a:{rank}", "tn=8 skill=a") == bonus


def test_one_known_skill_applies():
    refused(fight("set vex skills=a:1,b:1"), "roll vex int tn=8 skill=a,b", "only one skill")
    warned(fight(), "roll vex int tn=8 skill=gun", "did you mean guns")
    fight("roll vex int tn=8 skill=juggling dice=4,4,4 !", "last_roll.total=15")
    refused(fight(), "pc X difficult=a:6", "from 1 to 5")


@pytest.mark.parametrize(
    ("name", "tn"), {"routine": 8, "average": 12, "difficult": 18, "very-difficult": 21, "heroic": 24}.items()
)
@pytest.mark.parametrize(("short", "outcome"), list(enumerate(["success", "partial", "failure"])))
def test_difficulties_and_outcomes(name, tn, short, outcome):
    fight(f"roll vex int tn={name} mod={tn - 15 - short} dice=4,4,4", f"last_roll.outcome={outcome}")


def test_naturals_are_critical_whatever_the_total():
    fight("roll vex int tn=40 dice=6,6,6", "last_roll.outcome=critical-success")
    fight("roll vex int tn=2 dice=1,1,1", "last_roll.outcome=critical-failure")


@pytest.mark.parametrize(("die", "outcome", "health"), [(5, "success", 5), (4, "partial", 8), (3, "failure", 10)])
def test_the_higher_wins_and_a_tie_deals_half(die, outcome, health):
    fight(f"attack vex g damage=5 dice=4,4,{die} defender-dice=4,4,4", f"last_roll.outcome={outcome} g.health={health}")


@pytest.mark.parametrize(
    ("how", "total"),
    [("meters=4", 17), ("meters=5", 15), ("meters=50", 15), ("meters=51", 11), ("point-blank", 17), ("long-range", 11)],
)
def test_range(how, total):
    fight(f"attack vex g damage=1 {how} dice=4,4,4", f"last_roll.total={total}")


def test_cover_gives_the_defender_three():
    fight("attack vex g damage=1 cover dice=5,5,5 defender-dice=4,4,4", "last_roll.outcome=partial")
    fight("tag g cover / attack vex g damage=1 dice=5,5,5 defender-dice=4,4,4", "last_roll.outcome=partial")


def test_aim_serves_the_next_attack_only():
    attack = "attack vex g damage=0 dice=4,4,4"
    fight(f"aim vex / end / end / {attack} / #= last_roll.total=17 / {attack}", "last_roll.total=15")


def test_each_side_of_an_opposed_roll_has_its_own_attribute_skill_and_modifier():
    sides = "attribute=int skill=guns mod=3 defender-attribute=str defender-skill=dodge defender-mod=1"
    fight(f"opposed vex g {sides} dice=4,4,4 defender-dice=4,4,4", "last_roll.total=20 last_roll.outcome=partial")


def test_omitted_damage_is_0_in_a_script_and_asked_on_screen():
    combat = fight("attack vex g dice=5,5,5 defender-dice=2,2,2", "g.health=10 last_roll.outcome=success")
    assert on_screen(combat, "attack", "3", "none", "none")[0] == "damage"


def test_attacking_out_of_turn_is_a_warning():
    warned(fight(), "attack g vex damage=1", "not Guard B's turn")


def test_initiative_ties_go_to_agility_then_dice():
    units = "pc A agl=7 grm=1 / pc B agl=7 / pc C agl=9 / pc D agl=3 initiative=1 skills=zero-g:2"
    rolls = "initiative a dice=3,3,3 / initiative b dice=3,3,4 / initiative c dice=3,3,4"
    then(
        play(f"{units} / {rolls} / initiative d skill=zero-g mod=1 dice=3,3,3", system="novacore"),
        "start",
        "order=d,c,b,a",
    )


def test_an_attack_on_screen_asks_only_what_it_must():
    assert on_screen(fight("set vex damage=3"), "attack", "guns", "none") == ["skill", "defender-skill"]
