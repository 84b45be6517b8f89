import pytest

from tests.support import log, play
from tests.systems.support import offered, on_screen, previewed, refused, reminders, starter, then, warned

fight = starter(
    "miasma",
    "pc Ro vigor=3 motion=2 focus=1 health=6 miasma=3 powers=surge,recover skills=stealth:1"
    " / pc Jo vigor=1 motion=2 focus=4 health=6 weapons=axe:3"
    " / add Husk id=a health=5 damage=3 threat=1 / start / turn ro",
)
ROUND = "next ! / turn ro"


@pytest.mark.parametrize(("die", "outcome"), list(enumerate(["failure"] * 3 + ["partial"] * 2 + ["success"], 1)))
def test_the_highest_die_decides(die, outcome):
    health = 5 if outcome == "failure" else 3
    fight(
        f"attack ro a motion damage=2 dice=1,{die}",
        f"last_roll.outcome={outcome} last_roll.total={die} a.health={health}",
    )


@pytest.mark.parametrize(
    ("skill", "count"), {"athletics": 3, "demolitions": 3, "hacking": 1, "research": 1, "stealth": 3, "sway": 3}.items()
)
def test_skill_actions_use_their_attribute_and_bonus(skill, count):
    assert len(fight(f"roll ro {skill}").state.last_roll.dice) == count


def test_athletics_takes_the_better_of_vigor_and_motion():
    fight("turn jo / roll jo athletics dice=1,6", "last_roll.outcome=success")


@pytest.mark.parametrize("action", ["roll ro focus", "rest", "cover", "defend jo", "ability taunt a", "action climbs"])
def test_there_are_two_actions_a_turn(action):
    combat = fight(f"{action} / use surge / {action} / roll ro focus free")
    warned(combat, action, "no action left")
    then(combat, f"{ROUND} / {action}", "ro.actions=1")


def test_turns_are_taken_once_and_in_turn():
    warned(fight(), "roll jo vigor", "not Jo's turn")
    warned(fight("turn jo"), "turn ro", "has had a turn")


def test_oversights_stop_a_hotkey_and_not_a_script():
    assert previewed(fight("kill a"), "next").warnings == ("no turn yet for Jo", "2 drops not yet rolled")
    fight("kill a / gm / next", "round=2 drops.owed=2")


def test_the_enemy_just_attacked_is_first_to_react_and_that_settles_the_consequence():
    combat = fight("add Rat id=b health=9 / attack ro b focus damage=1 dice=4")
    assert offered(combat, "react") == ["b", "a"]
    assert "consequence" not in reminders(play("react b ro", combat))


def test_enemies_that_have_attacked_are_ticked_off_for_the_gm_turn():
    combat = fight("add Rat id=b health=9 / gm / attack a jo")
    assert [row.standing for row in combat.system.board(combat.state, "").groups[1].rows] == ["done", "ready"]
    assert offered(combat, "attack") == ["b", "a"]
    assert offered(play("next / gm", combat), "attack") == ["a", "b"]


def test_a_reroll_replaces_the_lowest_die_for_a_miasma():
    fight("roll ro vigor dice=3,1,2 reroll=6", "last_roll.dice=3,6,2 last_roll.outcome=success ro.miasma=2")
    warned(fight("turn jo"), "roll jo vigor dice=1 reroll=4", "has 0 Miasma")
    refused(fight(), "roll ro focus reroll=7", "from 1 to 6")


def test_a_reroll_is_offered_on_screen_after_the_dice():
    combat = fight()
    assert on_screen(combat, "roll", "focus", "2", "roll", "5") == ["attribute", "dice", "reroll", "reroll-dice"]
    assert "consequence" in reminders(combat)


def test_each_power_is_used_once_a_turn():
    combat = fight("use surge", "ro.miasma=2 ro.actions=2")
    warned(combat, "use surge", "used this turn")
    warned(combat, "use surj", "not in Ro's loadout")
    then(combat, f"{ROUND} / use surge", "ro.miasma=1")


def test_rest_heals_two():
    fight("harm ro 3 / rest / #= ro.health=5 / rest", "ro.health=6")


def test_cover_softens_each_hit_until_the_next_turn():
    fight("cover / gm ! / attack a ro / attack a ro damage=2 / next / #= ro.health=3 ro+cover / turn ro", "ro-cover")


def test_defend_takes_the_next_two_damage():
    fight("defend jo / attack a jo", "ro.health=4 jo.health=5 ro-defending")
    fight("defend jo / harm jo 1 / #= ro.health=5 jo.health=6 / harm jo 3", "ro.health=4 jo.health=4")
    fight("defend jo / cover / attack a jo", "ro.health=5 jo.health=5")


def test_a_weapon_gives_the_damage():
    fight("turn jo / attack jo a vigor dice=6", "a.health=2")
    fight(
        "set ro weapons=club / attack ro a focus dice=6 / #= a.health=5 / attack ro a focus damage=1 dice=6",
        "a.health=4",
    )


@pytest.mark.parametrize("line", ["rest", "use surge", "regenerate ro 1", "attack ro a focus damage=1"])
def test_the_fallen_cannot(line):
    warned(fight("harm ro 9", "ro.status=fallen ro.health=0"), line, "has fallen")


def test_healing_and_recover_raise_the_fallen():
    fight("kill jo / heal jo 2", "jo.status=active jo.health=2")
    fight("kill jo / use recover", "jo.status=active jo.health=1 ro.miasma=2")
    fight("kill jo / use recover jo health=3", "jo.health=3")


def test_a_health_drop_raises_vigor_times_a_mission():
    combat = fight("drop health 3 / turn jo / kill jo / claim jo health / #= jo.status=active / kill jo")
    assert "a health drop (0 left" in reminders(combat)
    warned(combat, "claim jo health", "1 time a mission")
    then(combat, "finish / mission / kill jo / drop health / claim jo health", "jo.health=1")


@pytest.mark.parametrize(("die", "lost"), list(enumerate(["vigor=2"] * 2 + ["motion=1"] * 2 + ["focus=0"] * 2, 1)))
def test_revive_costs_an_attribute_until_the_mission_ends(die, lost):
    combat = fight(f"kill ro / revive ro dice={die}", f"ro.status=active ro.health=6 ro.{lost}")
    then(combat, "finish / mission", "ro.vigor=3 ro.motion=2 ro.focus=1")


def test_drops_come_by_number_and_threat_and_last_through_the_next_round():
    combat = fight("kill a / gm !", "drops.owed=2")
    then(combat, "drops dice=4 list-2-dice=2 / next", "drops.owed=0 drops.miasma=1 drops.other.health-3=1")
    warned(combat, "claim ro miasma", "not Ro's turn")
    then(combat, "turn ro / harm ro 4 / claim ro health-3", "ro.health=5 ro.actions=2")
    then(combat, "next !", "drops.miasma=0")
    assert "Drops disappear" in log(combat)


@pytest.mark.parametrize(
    ("fits", "over", "slot"),
    [("powers=surge,a,b,c", "d", "power"), ("weapons=a:1,b:1", "c:1", "weapon"), ("gear=a", "b", "gear")],
)
def test_loadout_limits(fits, over, slot):
    combat = play(f"pc A {fits} / pc B {fits},{over} {slot}-slots=1", system="miasma")
    warned(combat, f"pc C {fits},{over}", "slot")


def test_a_second_class_power_is_pointed_out():
    assert "more than one class" in log(fight("set jo powers=surge,unstoppable"))
    assert "more than one class" in log(fight("pc Al powers=surge,build-up"))
    assert "more than one class" not in log(fight())
