"""The players' story begins as the fight starts, and holds no trace of how the GM set it up."""

from pathlib import Path

import pytest

from nova_tui import systems
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.save_follower import players_log
from nova_tui.core.display import ALREADY_SEEN
from nova_tui.handouts.reports.exporting import export
from tests.support import check, log, play
from tests.systems.support import FIRST_SYSTEMS, small_fight

SAVES = Path(__file__).parents[1] / "fixtures" / "saves"
#: Each leaves the same field in the players' sight as `+Ape / +Ant` does.
SET_UPS = (
    "+Assassin / hide a1 / +Ape / +Ant",
    "+Ape / +Assassin / +Ant / remove a2",
    "+Assassin hidden / +Ape / +Ant / clock Doom 4 / tick doom / hide doom",
    "+Ape hidden / reveal a1 / +Ant / harm a2 2 / heal a2 2 / clock Doom 4 / clock doom remove",
    "+Assassin / +Ant / set a1 name=Ape",
)

every_system = pytest.mark.parametrize("system", systems.NAMES)


def seen(combat):
    system, state = combat.system, combat.state
    known = system.player_rules().known(state)
    recap = export(combat, "md", players=True)
    return system.players_board(state), system.players_json(state), players_log(combat, 10**6), recap, dict(known.keys)


def started(system, set_up):
    """The order of initiative is the same for any set-up: the dice are seeded, and rolled first for those in sight."""
    combat = small_fight(system, set_up)
    if system in ("novacore", "novus"):
        for unit in sorted(combat.state.units.values(), key=lambda unit: unit.hidden):
            play(f"initiative {unit.handle}", combat)
    return play("start", combat)


@every_system
@pytest.mark.parametrize("set_up", SET_UPS)
def test_the_players_see_the_same_however_the_field_was_set_up(system, set_up):
    assert seen(started(system, set_up)) == seen(started(system, "+Ape / +Ant"))


@every_system
def test_until_the_start_the_players_see_only_the_squad(system):
    assert seen(small_fight(system, "+Assassin / clock Doom 4")) == seen(small_fight(system, ""))


@pytest.mark.parametrize("opening", ["start", "scene"])
def test_an_alias_a_hidden_objective_and_a_hiding_place_leave_no_trace(opening):
    schemed = small_fight(
        "nova", "+Assassin / set a1 alias=Merchant / +Sniper spot=tower / hide s1 / objective Betray / hide betray"
    )
    assert seen(play(opening, schemed)) == seen(play(opening, small_fight("nova", "+Merchant")))


@every_system
def test_the_story_opens_with_the_field_as_it_stands(system):
    combat = started(system, "+2 Hound / clock Doom 4 / tick doom")
    [opening] = players_log(combat, 99)
    texts = [line.text for line in opening]
    assert texts[:4] == ["The squad: Ash", "Against them: Hound B, Hound C", "Clock Doom: 1/4", "Round 1"]


@every_system
def test_the_gm_is_told_of_the_keys_that_the_start_changes(system):
    assert "Assassin B is now XA" in (told := log(started(system, "+Assassin / +Hound / hide a1")))
    assert "Hound C is now B" in told


def test_one_removed_in_set_up_is_new_to_the_players_when_it_rejoins():
    combat = small_fight("nova", "+Assassin / +Ape / remove a1 / start / rejoin a1")
    check(combat, "a2.key=b a1.key=c")
    assert [line.text for line in combat.log(len(combat), players=True)] == ["Assassin C appears"]
    assert combat.system.players_json(combat.state)["units"]["a2"]["name"] == "Assassin"


@every_system
@pytest.mark.parametrize("what", ["a1", "doom"])
def test_hiding_tells_the_gm_once_the_players_have_seen_the_name(system, what):
    set_up = "+Assassin / clock Doom 4"
    assert ALREADY_SEEN not in log(small_fight(system, f"{set_up} / hide {what}"))
    combat = small_fight(system, f"{set_up} / start / hide {what}")
    assert ALREADY_SEEN in log(combat) and ALREADY_SEEN not in repr(players_log(combat, 99))


@pytest.mark.parametrize(
    ("script", "has_seen"),
    [
        ("+Assassin / set a1 alias=Merchant", False),
        ("+Assassin / start / set a1 alias=Merchant", True),
        ("+Assassin / start / hide a1 / set a1 alias=Merchant", True),
        ("+Assassin / start / set a1 alias=Merchant / set a1 alias=Beggar", True),
        ("+Assassin / hide a1 / start / set a1 alias=Merchant", False),
        ("+Assassin alias=Merchant / start / set a1 alias=Beggar", False),
        ("+Assassin alias=Merchant / start / hide a1", False),
        ("objective Betray / start / hide betray", True),
    ],
)
def test_an_alias_tells_the_gm_if_the_players_have_seen_the_true_name(script, has_seen):
    assert (ALREADY_SEEN in log(small_fight("nova", script))) == has_seen


@pytest.mark.parametrize("system", FIRST_SYSTEMS)
def test_the_story_of_an_old_save_begins_at_its_start_too(system):
    past = CombatHistory.read(SAVES / f"{system}.jsonl")
    assert players_log(past, 10**6)[0][0].text.startswith("The squad: ")


def test_a_save_of_release_1_1_keeps_its_set_up_and_a_name_in_a_reason_from_the_players():
    past = CombatHistory.read(SAVES.with_name("version-1.1") / "set-up.jsonl")
    assert "Assassin shoots back" in export(past, "md")
    recap = export(past, "md", players=True)
    assert "Against them: Merchant B, Hound C" in recap and "Dust takes 1 Harm" in recap
    assert not any(secret in recap for secret in ("Assassin", "Sniper", "Spy", "Doom"))
