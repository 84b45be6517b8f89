import pytest

from tests.systems.support import refused, reminders, starter, then, warned

fight = starter(
    "novus",
    "pc Bryn health=30 con=12 def=17 ab=6 damage=8 spell-points=5 initiative=2"
    " / add Orc id=o health=20 con=5 def=15 ar=3"
    " / initiative bryn dice=5,5 / initiative o dice=5,6 / start",
)


@pytest.mark.parametrize(
    ("dice", "total"),
    [
        ("4,7", 11),
        ("10,4,3", 17),
        ("10,4,10,10,2", 36),
        ("4,1,6", -1),
        ("1,4,1,1,9", -6),
        ("10,4,1", 15),
        ("1,4,10", -5),
        ("10,10,10,2,3", 35),
        ("1,1,5,1,2", -6),
    ],
)
def test_dice_explode_and_implode_and_never_turn_round(dice, total):
    fight(f"roll bryn tn=15 dice={dice}", f"last_roll.total={total} bryn.fate=0")


@pytest.mark.parametrize("dice", ["1,10", "10,1"])
def test_a_nova_roll_is_eleven_and_a_fate_point(dice):
    then(
        fight(f"roll bryn tn=11 dice={dice}", "last_roll.outcome=success bryn.fate=1"),
        "spend bryn fate 1",
        "bryn.fate=0",
    )


@pytest.mark.parametrize("dice", ["10,4", "4,4,4", "1,10,3", "11,2"])
def test_typed_dice_must_fit(dice):
    refused(fight(), f"roll bryn tn=15 dice={dice}", "needs|from 1 to 10")


@pytest.mark.parametrize(
    ("margin", "boons", "snags"), [(0, 0, 0), (9, 0, 0), (10, 1, 0), (20, 2, 0), (-9, 0, 0), (-10, 0, 1), (-29, 0, 2)]
)
def test_a_point_for_each_full_ten(margin, boons, snags):
    combat = fight(f"roll bryn tn=10 bonus={margin} dice=5,5", f"last_roll.boons={boons} last_roll.snags={snags}")
    assert ("spends" in reminders(combat)) == bool(boons or snags)


def test_a_save_adds_five_and_equal_succeeds():
    fight("save o dice=5,5", "last_roll.total=15 last_roll.outcome=success")
    fight("save o bonus=2 tn=18 dice=5,5", "last_roll.total=17 last_roll.outcome=failure")


@pytest.mark.parametrize(("dice", "health"), [("4,4", 20), ("4,5", 15), ("8,8", 8)])
def test_damage_is_base_plus_margin_less_armour(dice, health):
    fight(f"attack bryn o dice={dice}", f"o.health={health} bryn.ap=1")


def test_armour_never_heals():
    fight("set o ar=30 / attack bryn o dice=9,9", "o.health=20")


def test_five_action_points_a_round():
    combat = fight("attack bryn o ap=3 dice=2,2 / action bryn 2 runs", "bryn.ap=0")
    warned(combat, "action bryn 1", "has 0 AP")
    then(combat, "end / end", "bryn.ap=5 round=2 order=bryn,o")


@pytest.mark.parametrize(
    ("health", "status"),
    [(1, "active"), (0, "disabled"), (-10, "disabled"), (-11, "unconscious"), (-21, "unconscious"), (-22, "dead")],
)
def test_hit_points(health, status):
    fight(f"harm bryn {30 - health}", f"bryn.health={health} bryn.status={status}")


def test_the_disabled_keep_their_turn_and_the_unconscious_lose_it():
    warned(fight("harm bryn 30", "active=bryn"), "attack bryn o", "only try to heal")
    fight("harm o 31 / end", "active=bryn round=2")


def test_spell_points_come_back_with_rest():
    combat = fight("cast bryn 4 tn=12 ap=3 dice=6,6", "bryn.spell_points=1 bryn.ap=2 last_roll.outcome=success")
    warned(combat, "cast bryn 2 tn=12", "has 1 Spell Points")
    then(combat, "finish / rest bryn", "bryn.spell_points=5")


SHEET = 'set bryn stat-bonuses="Strength +3, will: -1, con:0" skills="Acrobatics 5, Sleight of Hand: 2"'


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("save bryn str", 17),
        ("save bryn Strength bonus=2", 19),
        ("save bryn will", 13),
        ("save bryn con", 14),
        ("save bryn wis", 14),
        ("save bryn", 14),
        ("roll bryn acrobatics tn=15", 14),
        ("roll bryn sleight of hand tn=15 bonus=1", 12),
        ("roll bryn skill=acrobatics tn=15", 14),
        ("roll bryn str tn=15", 12),
        ("cast bryn 1 tn=15 skill=acrobatics", 14),
    ],
)
def test_a_roll_looks_up_its_stat_bonus_or_skill(command, total):
    fight(f"{SHEET} / {command} dice=4,5", f"last_roll.total={total}")


def test_a_misspelt_stat_or_skill_is_a_warning():
    warned(fight(SHEET), "save bryn strr dice=4,5", "did you mean str")
    warned(fight(SHEET), "roll bryn acrobatcs tn=9 dice=4,5", "did you mean acrobatics")


def test_a_roll_played_again_uses_the_amended_sheet():
    combat = fight('set bryn skills="Lore 1"')
    step = len(combat)
    then(combat, f'roll bryn skill=lore tn=15 dice=4,5 / amend {step} "set bryn skills=lore:6"', "last_roll.total=15")
