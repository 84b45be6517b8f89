"""A unit has one name at the table, its name and its key, and keeps it."""

import os
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import limits, syntax
from nova_tui.core.unit_keys import is_key, is_secret, nth_key
from nova_tui.handouts.reports.exporting import export
from tests.history.support import replayed
from tests.random_play import RandomGM, demo
from tests.support import check, log, play
from tests.systems.support import FIRST_SYSTEMS, offered, previewed, refused, small_fight

SAVES = Path(__file__).parents[1] / "fixtures" / "saves"

every_system = pytest.mark.parametrize("system", systems.NAMES)


def keys_of(combat):
    return {handle: unit["key"] for handle, unit in combat.system.to_json(combat.state)["units"].items()}


def test_no_key_is_undo_or_the_start_of_another():
    keys = [nth_key(number, hidden) for number in range(limits.UNITS) for hidden in (False, True)]
    assert all(map(is_key, keys)) and not any("u" in key for key in keys)
    assert not any(later.startswith(key) for key, later in pairwise(sorted(keys)))


@every_system
def test_the_log_the_lists_and_both_boards_call_a_unit_by_its_name_and_key(system):
    combat = small_fight(system, "+2 Hound / start / harm h2 1")
    rows = (combat.system.board(combat.state, ""), combat.system.players_board(combat.state))
    for board in rows:
        assert {row.label for group in board.groups for row in group.rows} == {"Ash", "Hound B", "Hound C"}
    assert log(combat).startswith("Hound C ") and combat.log(len(combat), players=True)[0].text.startswith("Hound C ")
    assert "Hound C" in [choice.label for choice in previewed(combat, "kill").question.choices]
    assert "h2" in offered(combat, "kill")
    assert combat.system.players_json(combat.state)["units"]["h2"]["key"] == "c"


@every_system
@pytest.mark.parametrize(("word", "handle"), [("b", "h1"), ("B", "h1"), ('"Hound B"', "h1"), ("c", "c"), ("xa", "l1")])
def test_a_key_names_its_unit_unless_it_is_a_handle_and_the_step_stores_the_handle(system, word, handle):
    combat = small_fight(system, f"+Hound / +Ogre / +Wasp id=c / +Lurker hidden / start / harm {word} 1")
    assert combat.history.step(len(combat)).command == f"harm {handle} 1"


@every_system
def test_a_name_wins_over_a_key_and_so_does_the_handle_of_a_removed_unit(system):
    combat = small_fight(system, "+Hound / +Ogre / +B id=bee / +Wasp id=c / start / remove c / harm b 1")
    assert combat.history.step(len(combat)).command == "harm bee 1"
    refused(combat, "harm c 1", "unit")


@every_system
def test_a_key_does_not_take_over_the_name_of_a_clock(system):
    check(small_fight(system, "+Hound / clock B 4 / start / hide b"), "clocks.b.hidden=True h1.hidden=False")


def test_a_key_does_not_take_over_the_name_of_a_place():
    check(small_fight("nova", "+Hound / spot b far / place ash at b"), "ash.spot=b")


@every_system
def test_a_key_is_never_given_twice(system):
    combat = small_fight(system, "+21 Rat / start / kill r1 / remove r2 / +2 Moth")
    check(combat, "r1.key=b m1.key=ya m2.key=yb")


@every_system
def test_a_hidden_unit_takes_the_next_key_when_it_is_first_seen_and_then_keeps_it(system):
    combat = small_fight(system, "+2 Lurker hidden / +Hound / start / #= l1.key=xa l2.key=xb h1.key=b / reveal l2")
    assert "Lurker XB" in log(combat) and "is now Lurker C" in log(combat)
    check(play("hide l2 / reveal l1 / reveal l2", combat), "l2.key=c l1.key=d")


@every_system
def test_a_secret_key_is_not_given_again_after_its_unit_is_revealed(system):
    combat = small_fight(system, "+Lurker hidden / start / reveal l1 / +Moth hidden / #= m1.key=xb")
    check(play("strike 4", combat), "l1.key=xa m1.key=xb")


@every_system
@pytest.mark.parametrize(
    "revision", ["strike 3", 'amend 3 "add 3 Hound {}"', 'amend 3 "add Wasp {}"', 'insert 3 "add Wasp {}"']
)
def test_no_revision_gives_anyone_another_key_and_its_script_plays_the_same(system, revision):
    combat = small_fight(system, "start / +Hound / +Lurker hidden / +Ogre / reveal l1 / +Rat hidden")
    before = keys_of(combat)
    play(revision.format("near health=5" if system == "nova" else "health=5") + " !", combat)
    after = keys_of(combat)
    assert {handle: after[handle] for handle in before if handle != "h1"}.items() <= before.items()
    assert after.get("h1", "b") == "b" and len(set(after.values())) == len(after)
    assert keys_of(replayed(export(combat, "script"))) == after


@every_system
def test_a_revision_of_the_set_up_keeps_the_keys_that_the_start_gave(system):
    combat = small_fight(system, "+Assassin / +Hound / +Ogre / hide a1 / start / #= a1.key=xa h1.key=b o1.key=c")
    check(play("strike 3", combat), "a1.key=xa o1.key=c")
    check(play("strike 4", combat), "a1.hidden=False o1.key=c")
    assert keys_of(combat)["a1"] in ("b", "d")
    assert keys_of(replayed(export(combat, "script"))) == keys_of(combat)


@pytest.mark.parametrize(("key", "cause"), [("h1:a", "never given twice"), ("h1:u", "cannot be"), ("h9:c", "nothing")])
def test_a_key_that_cannot_be_given_is_refused(key, cause):
    refused(small_fight("nova", ""), f"add Hound near health=2 key={key}", cause)


@pytest.mark.parametrize("system", FIRST_SYSTEMS)
def test_a_save_with_no_keys_gets_them_and_keeps_them_through_an_amendment(system, tmp_path):
    (path := tmp_path / "old.jsonl").write_bytes((SAVES / f"{system}.jsonl").read_bytes())
    with Combat.open(path) as combat:
        before = keys_of(combat)
        assert all(before.values()) and len(set(before.values())) == len(before)
        play(f'insert 1 "add Wasp {"near " * (system == "nova")}health=5" !', combat)
        after = keys_of(combat)
    assert all(after[handle] == key for handle, key in before.items() if handle in after)
    assert keys_of(CombatHistory.read(path)) == after


@every_system
@pytest.mark.parametrize("seed", range(int(os.environ.get("NOVA_TUI_SEEDS", "1"))))
def test_random_revisions_leave_every_unit_in_sight_its_key(system, seed):
    combat, rng = demo(system), Random(seed)
    verbs = ["add", "add", "hide", "reveal", "reveal", "kill", "remove"]
    list(RandomGM(combat, seed, verbs).play(12))
    for _ in range(4):
        number, before = rng.randint(2, len(combat)), keys_of(combat)
        newcomer = f'"add Wasp {"near " * (system == "nova")}health=5"'
        revision = rng.choice([f"strike {number}", f"amend {number} {newcomer}", f"insert {number} {newcomer}"])
        if combat.commit(syntax.command(f"{revision} !"), on_screen=False).committed:
            after = keys_of(combat)
            kept = [handle for handle in before if handle in after and handle[0] != "w"]
            assert all(after[h] == before[h] or is_secret(after[h]) != is_secret(before[h]) for h in kept), revision
            assert len(set(after.values())) == len(after)
    assert replayed(export(combat, "script")).state == combat.state
