"""The verbs, turns and secrets that the systems share."""

from collections import Counter

import pytest

from tests.support import log, play
from tests.systems.support import offered, on_screen, refused, reminders, starter, then, warned

ORDERS = {
    "novacore": "initiative a dice=6,6,5 / initiative b dice=3,3,3 / initiative c dice=1,1,2",
    "novus": "initiative a dice=9,9 / initiative b dice=5,5 / initiative c dice=2,2",
    "quantum": "set a physical=3 / set b physical=2 / set c physical=1",
}
fight = starter("novacore", f"pc A health=9 / add Brute id=b health=9 / pc C health=9 / {ORDERS['novacore']} / start")


def three(system):
    return play(f"pc A health=5 / add B id=b health=5 / pc C health=5 / {ORDERS[system]} / start", system=system)


@pytest.mark.parametrize("system", ORDERS)
@pytest.mark.parametrize("verb", ["remove", "kill", "flee"])
@pytest.mark.parametrize(
    ("ends", "unit", "after"),
    [(0, "a", "active=b round=1"), (1, "b", "active=c round=1"), (2, "c", "active=a round=2")],
)
def test_losing_the_active_unit_passes_the_turn(system, verb, ends, unit, after):
    then(three(system), " / ".join(["end"] * ends + [f"{verb} {unit}"]), after)


@pytest.mark.parametrize("system", ORDERS)
def test_a_unit_struck_down_in_its_own_turn_still_ends_it(system):
    combat = play("harm a 99", three(system))
    assert "A is dead: end the turn" in reminders(combat)
    then(combat, "#= active=a / end / #= active=b / end / end", "active=b round=2")


def test_the_board_says_when_a_side_is_beaten():
    assert "No enemy is left" in reminders(play("harm b 5", three("novus")))
    assert "Only hidden enemies" in reminders(fight("hide b"))
    assert "No character is left" in reminders(fight("kill a c"))


def test_targets_that_are_down_or_hidden_are_offered_last():
    combat = play("add D id=d health=5 hidden / add E id=e health=5 / harm b 5", three("novus"))
    assert offered(combat, "attack a") == ["e", "d", "b"]


def test_rows_show_the_initiative_total():
    combat = fight()
    rows = combat.system.board(combat.state, "").groups[0].rows
    assert [row.subtitle for row in rows] == ["Init 17", "Init 9", "Init 4"]


def test_the_dead_give_up_their_room_on_the_board():
    combat = play("kill b", three("novus"))
    row = combat.system.board(combat.state, "").groups[0].rows[1]
    assert (row.subtitle, [meter.label for meter in row.meters], row.badges) == ("", ["Hit Points"], ("Dead",))


def test_the_json_has_each_key_as_typed_and_with_underscores():
    then(play("pc A spell-points=4", system="novus"), "", "a.spell-points=4 a.spell_points=4 a.max_spell_points=4")


@pytest.mark.parametrize("system", ORDERS)
def test_removing_others_skips_nobody(system):
    then(three(system), "end / remove a / #= active=b / end", "active=c round=1 order=b,c")
    then(three(system), "remove a b", "active=c round=1")
    then(three(system), "kill b / end", "active=c")


def test_the_fight_goes_on_when_someone_joins_an_empty_order():
    fight("remove a b c / #= active=None / pc D health=1", "active=d round=1")


def test_a_latecomer_takes_its_place_without_taking_the_turn():
    fight("end / add Dog id=d health=1 d-dice=6,6,6 / #= order=d,a,b,c active=b / end / end", "active=d round=2")


def test_a_hidden_enemy_is_passed_over_but_may_act():
    combat = fight("hide b / end", "active=c order=a,b,c")
    assert "Brute B is hidden" in reminders(combat)
    then(combat, "attack b a damage=2 dice=6,6,5 defender-dice=1,1,2", "a.health=7")
    assert [line.text for line in combat.log(len(combat), players=True)] == ["A takes 2 · Health 9 → 7"]
    assert combat.system.players_json(combat.state)["last_roll"]["unit"] == "c"
    assert on_screen(combat, "aim", "b") == ["unit"]
    then(combat, "reveal b / end / end", "active=b")


def test_conditions_end_when_they_say():
    combat = fight(
        "tag a lit until=round / tag a slow until=turn / tag b sick rounds=2 / tag c wet / tag c cursed until=removed"
    )
    then(combat, "end", "a+slow a+lit")
    then(combat, "end / end", "a+slow a-lit b+sick")
    then(combat, "end", "a-slow b+sick")
    then(combat, "end / end", "b-sick c+wet")
    then(combat, "finish", "c-wet c+cursed phase=over")
    then(combat, "untag c cursed", "c-cursed")


def test_a_doubtful_label_is_a_warning():
    warned(fight(), "tag a covr", "did you mean cover")
    warned(fight(), "tag a b", "handle")


def test_handles_are_never_reused():
    combat = fight("add 3 Hound health=1 / remove h2 / add Hound health=1", "h2.name=absent h4.name=Hound")
    refused(combat, "add Cat id=h2", "has been used")
    refused(combat, "pc Cover", "is a flag")


def test_set_corrects_figures_lists_and_names():
    fight("set a health=12 agl=4 name=Anna skills=guns:2", "a.max_health=12 a.agl=4 a.name=Anna a.skills.guns=2")
    fight("set a max-health=4", "a.health=4")
    fight("kill b / set b health=3", "b.status=active")
    refused(fight(), "set a helth=3", "did you mean health")


def test_healing_stops_at_the_maximum_and_the_dead_need_overruling():
    combat = fight("harm a b 3 / heal a 9 / kill b", "a.health=9 b.status=dead")
    warned(combat, "heal b 1", "is dead")


def test_a_second_fight_rolls_initiative_again():
    fight("finish / initiative c dice=6,6,6 / start a-dice=1,1,1 b-dice=2,2,2", "order=c,b,a round=1 active=c")


def credits(combat):
    totals = Counter()
    for _, step, state, _ in combat.walk():
        for event in step.events:
            totals.update({(c.handle, c.column): c.amount for c in combat.system.credits(state, event)})
            state = combat.system.apply(state, event)
    return totals


@pytest.mark.parametrize(("system", "harm"), [("novus", 5), ("quantum", 3)])
def test_an_enemy_is_downed_once_and_need_not_die(system, harm):
    combat = play(f"harm b {harm} by=a", three(system))
    assert combat.system.sides(combat.state)["Enemies"] == 0
    totals = credits(play("kill b by=c", combat))
    assert (totals["a", "Enemies downed"], totals["c", "Enemies downed"]) == (1, 0)


def test_the_summary_credits_characters():
    combat = fight("harm b 12 by=a / harm c 2")
    assert credits(combat) == {("a", "Damage dealt"): 9, ("a", "Enemies downed"): 1, ("c", "Damage taken"): 2}
    assert combat.system.sides(combat.state) == {"Characters": 16, "Enemies": 0}


def test_a_fight_is_set_up_and_played_with_bare_verbs():
    combat = play("", system="miasma")
    assert on_screen(combat, "pc", "Ro", "3", "2", "1", "6", "3", "surge", "none")[:3] == ["name", "vigor", "motion"]
    assert on_screen(combat, "add", "Silt Crawler", "2") == ["name", "count"]
    on_screen(combat, "start")
    on_screen(combat, "turn")
    assert on_screen(combat, "attack", "c2", "vigor", "2", "6,1,1") == ["target", "attribute", "damage", "dice"]
    on_screen(combat, "set", "ro", "focus", "4")
    on_screen(combat, "tag", "c1", "wet", "round", "2")
    then(combat, "", "c2.status=dead ro.focus=4 c1+wet")


def content(tmp_path, text):
    (tmp_path / "mine.toml").write_text(f'system = "novacore"\n{text}', encoding="utf-8")
    combat = play("", system="novacore")
    combat.library.own = tmp_path
    return combat


def test_files_are_read_as_people_type_them(tmp_path):
    combat = content(tmp_path, '[[Enemy]]\n" Name " = "Old Rat"\nHEALTH = "4"\nskills = "Bite 2; sneak : 1"\n')
    then(combat, "add old-rat health=6 / add OLD RAT", "r1.max_health=6 r2.health=4 r2.skills.bite=2 r2.skills.sneak=1")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ('[[enemy]]\nname = "Rat"\nhelth = 4', "add rat", "mine.toml: enemy 'Rat': unknown key 'helth'; did you mean"),
        ('[[enemy]]\nname = "Rat"\nhealth = 3.7', "add rat", "health must be a whole number"),
        ('[[enemy]]\nname = "Rat"\nskills = ["bite"]', "add rat", "'bite' has no rank"),
        ('[[encounter]]\nname = "E"\nenemies = ["2 Customs Troper"]', "encounter e", "did you mean customs-trooper"),
        ('[[squad]]\nname = "S"', "squad s", "'members' is missing"),
    ],
)
def test_a_bad_entry_is_named(tmp_path, text, line, cause):
    refused(content(tmp_path, text), line, cause)


def test_an_encounter_keeps_its_notes_from_the_players():
    combat = play("encounter the-customs-airlock", system="novacore")
    assert "drone unfolds" in log(combat)
    assert "rone" not in repr(combat.log(1, players=True))
