"""Faults that trackers are known to have, and that no one feature's tests would show."""

import sys

import pytest

from nova_tui.combat.combat_history import CombatHistory
from tests.history.support import saved, spawn
from tests.support import play

#: A fight in which every verb that is a step appears.
EVERY_VERB = """title Raid / rule lethal first / spark Ash pyre health=8 fuel=4 / squad first-light
mission Raid pool=50 / encounter hill / add 4 Foe near health=9 moves="Rage: Berserk 1"
scene / tell Hush / boost ash sun / leave juno / start virulent=none / turn ash / move ash to f1
use dash f1 / roll ash sun / action waves ! / end / gm ! / attack f1 ash / act f2 rage / change Rain / wave / kill f3
drops dice=3 / claim ash fuel / kill f4 / drops dice=3 ! / share ! / set f4 health=9
next / harm f1 1 / heal f1 1 / fuel ash -1 / flee f4 / remove f4 / tag f1 wet
untag f1 wet / set ash health=0 / revive ash ! / place f2 far / hide f2 / reveal f2 / note Dusk
add Guide close id=g health=3 side=ally / escort g ash / ally g attack f1 ! / shield ash 2 / spot gate far / rejoin f4
clock alarm 2 / tick alarm / objective escape / cue rain when="full alarm" say=Rain / finish"""
HILL = '[[encounter]]\nname = "Hill"\n[[encounter.group]]\nenemy = "Glass Moth"\nwave = 1\n'


def test_one_undo_takes_back_exactly_any_command(tmp_path):
    (hill := tmp_path / "hill.toml").write_text(HILL)
    combat = play("")
    commands = EVERY_VERB.replace("hill", f'"{hill.as_posix()}"').replace("\n", " / ").split(" / ")
    assert {command.split()[0] for command in commands} == set(combat.system.rules().verbs)
    for command in commands:
        before, after = combat.state, play(command, combat).state
        assert play("undo", combat).state == before
        assert play("redo", combat).state == after


def calls(combat, command):
    """Python calls stand in for time, which a busy machine would blur."""
    counted = []
    earlier = sys.getprofile()
    sys.setprofile(lambda frame, event, _: counted.append(event) if event == "call" else None)
    try:
        combat.play(command)
    finally:
        sys.setprofile(earlier)
    return len(counted)


def test_the_200th_action_of_a_round_costs_what_the_first_did():
    combat = play("spark Ash pyre / add Foe close health=9999 / start / turn ash / use dash f1 ! / use dash f1 !")
    costs = [calls(combat, "use dash f1 !") for _ in range(200)]
    assert costs[-1] <= 1.1 * costs[0]


def test_an_action_among_100_enemies_added_singly_costs_what_it_did_among_two():
    combat = play("spark Ash pyre / add 2 Foe near health=9 / start / harm f1 1")
    first = calls(combat, "harm f1 1")
    play(" / ".join(["add Foe near health=9"] * 98), combat)
    assert calls(combat, "harm f1 1") <= 1.1 * first


def test_the_same_script_prints_the_same_in_any_process():
    script = "squad first-light / add 9 Foe close health=3 / start virulent=none / kill f2 f7 / gm ! / drops / show"
    runs = [
        spawn("run", "-", "--seed", 1, *flags, text=script, env={"PYTHONHASHSEED": seed})
        for flags in ((), ("--json",))
        for seed in "12"
    ]
    assert {run.status for run in runs} == {0}
    assert runs[0] == runs[1] and runs[2] == runs[3]


@pytest.mark.parametrize("separator", ["\u2028", "\x85"])
def test_a_unicode_line_separator_in_a_save_does_not_end_its_line(separator, tmp_path):
    saved(path := tmp_path / "save.jsonl", "spark Ash pyre / note one-two / harm ash 1")
    path.write_bytes(path.read_bytes().replace(b"one-two", f"one{separator}two".encode()))
    assert CombatHistory.read(path).state.units["ash"].health == 1
