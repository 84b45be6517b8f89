"""A unit has one key, and no choice's key moves."""

import re
from itertools import pairwise
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import limits
from nova_tui.core.unit_keys import nth_key
from nova_tui.ui.play.chooser import Chooser
from tests.sparks.support import CLASSES
from tests.sparks.test_on_screen import ready
from tests.support import play
from tests.ui.play.support import SKIRMISH, Gm

every_system = pytest.mark.parametrize("system", systems.NAMES)


def keys_of(combat):
    return dict(combat.system.unit_keys(combat.state))


def rats(system, number):
    return f"add {number} Rat {'near ' if system == 'nova' else ''}health=5"


def shown(gm):
    return gm.controller.prompt.answer_input.keys.shown


def test_no_key_is_the_start_of_another():
    keys = sorted(map(nth_key, range(limits.UNITS)))
    assert not any(later.startswith(key) for key, later in pairwise(keys))


@every_system
def test_a_key_survives_deaths_undo_restart_and_replay(system, tmp_path):
    with Combat.open(tmp_path / "fight.jsonl", system=system) as combat:
        play(f"{rats(system, 4)} / kill r1 / remove r2 / {rats(system, 1)} / harm r3 1 / undo", combat)
        keys = keys_of(combat)
    assert keys == {"r1": "a", "r2": "b", "r3": "c", "r4": "d", "r5": "e"}
    assert keys_of(CombatHistory.read(tmp_path / "fight.jsonl")) == keys
    with Combat.open(tmp_path / "fight.jsonl") as combat:
        assert Gm("", combat=combat).does("h D").last == "harm r4 1"


@every_system
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_board_always_shows_the_keys(system, size):
    gm = Gm(rats(system, 3), system, size)
    for keys in ("", "h", "escape"):
        gm.keys(keys)
        assert all(f"Rat {key} " in gm.screen for key in "ABC"), gm.screen


@every_system
def test_every_question_uses_the_same_keys(system):
    gm, random, asked = Gm.at_demo(system), Random(1), 0
    hotkeys = [hotkey.key for hotkey in gm.combat.system.hotkeys if hotkey.id != "finish"]
    for _ in range(60):
        for key in (random.choice(hotkeys), "down", "enter", "down", "enter", "enter", "escape"):
            gm.controller.press(key)
            chooser, keys = getattr(gm.controller.prompt, "answer_input", None), keys_of(gm.combat)
            for choice in getattr(getattr(chooser, "question", None), "choices", ()):
                if choice.value in keys:
                    asked += 1
                    assert chooser.keys.shown[choice.value] == keys[choice.value]
    assert asked > 50


@every_system
def test_past_the_alphabet_a_key_has_two_letters(system):
    gm = Gm(rats(system, 25), system)
    assert gm.does("h 2 y B").last == "harm r24 2"
    assert gm.does("h y backspace a y a enter").last == "harm r1 r23 1"


@every_system
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_no_handle_is_shown_anywhere(system, size):
    gm = Gm.at_demo(system, size=size)
    handles = re.compile("|".join(rf"\b{handle}\b" for handle in keys_of(gm.combat) if handle[-1].isdigit()))
    if not gm.json["active"]:
        gm.keys("t enter enter")
    for key in (*gm.controller.keymap.hotkeys.values(), *"1234SEGLMY"):
        for press in (getattr(key, "key", key), "enter", "enter", "escape", "escape"):
            assert not handles.search(gm.keys(press).screen), gm.screen
        if getattr(key, "id", "") == "finish":
            gm.keys("u")


def test_a_place_is_picked_by_anyone_there_and_a_named_one_keeps_its_own_key():
    gm = Gm(f"{SKIRMISH} / add 2 Rat near health=1 / spot altar near / spot pit far / turn ash slash=none")
    before = dict(shown(gm.keys("m")))
    gm.does("I").sees("ash>r1=close")
    after = shown(gm.keys("m"))
    assert all(after[place] == before[place] for place in ("altar", "pit", "near", "far"))
    assert not {after["altar"], after["pit"]} & set(keys_of(gm.combat).values())


def test_a_move_can_go_away_or_all_the_way():
    gm = Gm(f"{SKIRMISH} / turn ash slash=none")
    gm.does("m # C").sees("ash>h1=near")
    assert gm.keys("u m # % f").does("!").sees("ash>m1=close").last.startswith("move ash to ")


def test_other_choices_go_by_their_labels():
    gm = Gm(f"{SKIRMISH} / turn wall")
    assert shown(gm.keys("r")) == {"sun": "s", "moon": "m", "shade": "h"}
    assert "u" not in shown(gm.keys("escape k c enter w e t enter")).values()


def test_a_capital_commits_past_a_set_that_the_rules_worked_out():
    gm = Gm(f"{SKIRMISH} / spark Hex infernal / turn hex").keys("2")
    assert "A-Z commit" in gm.screen
    gm.does("C").sees("h1.health=3 h3.health=3").does("e").sees("active=None")


def test_a_capital_never_unticks():
    Gm(f"{SKIRMISH} / turn ash slash=none").does("2 D").sees("h1.health=3 h2.health=3")


def test_the_hint_says_when_a_capital_will_not_commit():
    gm = Gm(f"{SKIRMISH} / gm !", size=(80, 24)).keys("x")
    assert "A-Z will not commit yet" in gm.screen
    assert "A-Z commit" in gm.keys("C").screen


def test_a_capital_that_was_promised_to_commit_says_so_if_it_cannot():
    gm = Gm(f"spark Wall warden / {SKIRMISH.replace('spark Wall warden', 'spark Hex infernal')}").keys("t")
    assert "A-Z commit" in gm.screen
    assert "not done yet: Slash on whom?" in gm.keys("B").screen


@pytest.mark.parametrize("name", CLASSES)
def test_for_every_power_a_capital_commits_exactly_when_the_hint_says_so(name):
    gm = Gm("", combat=ready(name, ""), size=(80, 24))
    steps = len(gm.combat)
    for digit in "1234":
        chooser = getattr(gm.keys(digit).controller.prompt, "answer_input", None)
        if isinstance(chooser, Chooser) and chooser.current:
            promised = "A-Z commit" in gm.screen
            gm.keys(" ".join(chooser.keys.shown[chooser.current.value].upper()))
            assert (len(gm.combat) > steps) == promised, gm.screen
        gm.keys("u" if len(gm.combat) > steps else "escape")


def test_the_first_press_of_a_long_key_brings_those_keys_into_sight():
    gm = Gm(rats("nova", 60), size=(80, 24)).keys("z")
    assert "za · " not in gm.screen
    assert "za · Rat ZA" in gm.keys("z").screen
    gm.does("B").sees("r46.status=dead r45.status=active")
