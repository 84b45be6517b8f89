import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core.errors import RuleBug
from nova_tui.systems.nova.reducers import hooks
from tests.nova.support import fight, refused, warned
from tests.support import check, play

CONTENT = """
[[enemy]]
name = "Tin Hound"
health = 2
harm = 1
[[enemy.variant]]
name = "Alpha"
health = 5

[[enemy]]
name = "Kennel Master"
health = 12
elite = true
followers = ["2 Tin Hound"]
moves = ["Whistle: Summon 1 Tin Hound"]

[[encounter]]
name = "Kennel"
[[encounter.group]]
enemy = "Kennel Master"
band = "far"
spot = "yard"
[[encounter.group]]
enemy = "Tin Hound"
variant = "Alpha"
band = "far"
spot = "yard"
wave = 1
"""


@pytest.fixture
def homebrew(tmp_path):
    (tmp_path / "content").mkdir()
    (tmp_path / "content" / "kennel.toml").write_text(CONTENT)
    return tmp_path / "content"


def test_a_spark_starts_at_its_maxima_with_mods():
    check(play("spark Ash pyre mods=hardy,fury,wellspring"), "ash.health=3 ash.fuel=3 ash.sun=2 ash.moon=1")


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        ("sun=3 moon=4", "5 Attribute points"),
        ("sun=5", "Sun above 4"),
        ("health=9 fuel=4", "9 Health and Fuel points"),
        ("mods=fury,fury,fury", "3 copies of Fury"),
        ("mods=dash:lethal,dash:finder,sweep", "3 mods on dash"),
    ],
)
def test_an_illegal_build_is_a_warning(build, cause):
    warned(play("title Test"), f"spark Ash pyre {build}", cause)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("spark Ash pyre mods=hardi", "did you mean hardy"),
        ("spark Ash pyre mods=lethal", "goes on one Power"),
        ("spark Ash pyre mods=singe:sweep", "cannot be installed"),
        ("spark Ash prye", "did you mean pyre"),
        ("spark Far pyre", "cannot be a handle"),
        ("spark Dust pyre", "never given twice"),
        ("add Foe near id=none health=1", "cannot be a handle"),
        ("add 2 Foe near id=a health=1", "2 different names"),
        ("add Foe nera health=1", "did you mean near"),
        ("add Foe near health=3.7", "whole number"),
        ("add glass-mth near", "did you mean glass-moth"),
    ],
)
def test_bad_setup_is_refused(command, cause):
    refused(fight("title Test"), command, cause)


def test_handles_come_from_the_last_word_and_are_never_reused(tmp_path):
    with Combat.open(tmp_path / "a.jsonl") as combat:
        play('add 3 "Bone Hound" near health=1 / remove h2 / remove h3 / add 火の鳥 near health=1', combat)
    with Combat.open(tmp_path / "a.jsonl") as combat:
        assert list(play("add Hound far health=1", combat).state.units) == ["h1", "e1", "h4"]


def test_a_variant_and_then_the_command_override_the_block(homebrew):
    combat = Combat(systems.load("nova"), homebrew)
    play("add tin-hound near variant=alpha / add Tin Hound near harm=2 variant=Alpha", combat)
    check(combat, "h1.max_health=5 h1.harm=1 h2.max_health=5 h2.harm=2")


def test_followers_arrive_with_their_elite_and_count_against_the_pool(homebrew):
    combat = play(
        "spark Ash pyre / mission Test pool=50 spent=4 / add kennel-master far", Combat(systems.load("nova"), homebrew)
    )
    check(combat, "m1.elite=True ash>h1=far ash>h2=far pool.size=50 pool.spent=20")


def test_waves_and_summons_outlive_their_file(homebrew, tmp_path):
    with Combat.open(tmp_path / "a.jsonl", homebrew) as combat:
        play("spark Ash pyre / encounter kennel / start / gm ! / #= waves=1", combat)
    (homebrew / "kennel.toml").unlink()
    with Combat.open(tmp_path / "a.jsonl", homebrew) as combat:
        play("wave / act m1 whistle / #= h3.health=5 h3.spot=yard h4.health=2 waves=0", combat)
        refused(combat, "wave", "no wave")


def test_an_encounter_can_be_a_path(homebrew):
    check(play(f'encounter "{homebrew / "kennel.toml"}"'), "m1.health=12 title=Kennel")


def test_a_bug_in_a_rule_leaves_the_combat_running(monkeypatch):
    combat = fight("add Foe near id=a health=5 / start / turn dust")
    monkeypatch.setitem(hooks.POWERS, "drifter/hip-fire", lambda cast: 1 / 0)
    with pytest.raises(RuleBug, match="ZeroDivisionError"):
        combat.play("use hip-fire a")
    play("harm a 3 / #= a.health=2 dust.fuel=4", combat)
