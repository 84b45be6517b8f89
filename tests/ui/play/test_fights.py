"""Whole fights with hotkeys alone, and keys at random."""

from pathlib import Path
from random import Random

import pytest

from nova_tui import systems
from nova_tui.storage.settings import APP_KEYS
from tests.support import play
from tests.ui.play.support import Gm

CHAPEL = (Path(__file__).parents[2] / "scenarios/sparks/drowned-chapel.nova").read_text(encoding="utf-8")


def test_a_fight_to_its_end():
    gm = Gm(size=(80, 24))
    for keys in ("1 <h1> enter", "2 enter", "t <wall>", "3 <h1> enter", "g", "x <h2> <ash> enter", "escape C enter"):
        gm.does(keys)
    gm.does("d 4 enter").does("<ash> enter").does("n").sees("round=2 ash.health=5 ash.fuel=6")
    gm.does("1 <h2> enter").does("1 * <h3> enter").does("h 2 <h2> <m1> enter")
    assert "No enemy is left" in gm.screen
    gm.does("F enter").does("d 6 1 1 enter").does("enter").sees("phase=over ash.health=6")
    assert "see the summary" in gm.screen


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_the_drowned_chapel(size):
    gm = Gm(CHAPEL[: CHAPEL.index("\nturn ")], size=size)
    steps = """
        4 | 4 <r1> <r2> <r3> enter | t <ash> | m % <altar> enter | 1 <r1> <r2> enter
        t <wall> | m % <pit> <h1> enter | 3 <h2> <gantry> enter enter
        t <hex> | 2 <h3> enter | m % <gantry> enter
        g | x <h3> <wall> enter | <r3> <ash> <r3> enter | <m1> <dust> enter | escape X <ab> <bind> <ash> enter
        escape C enter | p <ab> <s1> enter <altar> enter | d 4 1 6 3 enter
        <dust> <wall> <ASH> | n
        1 <s1> enter | 1 <s1> enter | t <hex> | m % <altar> enter | 1 <ab> enter
        t <wall> | r <sun> * 2 4 1 enter | h 2 <m1> * enter | x <h1> <wall> enter | m % <altar> <r3> enter | 1 enter
        t <dust> | 4 * <ab> enter | e <far> enter
        g | X <ab> <mend> enter | p <ab> enter <dais> enter
    """
    _do_each(gm, steps)
    gm.keys("tab tab tab tab a enter").type("Hound").keys("enter")
    gm.does("2 enter <close> 3 # <near> enter")
    steps = """
        d 5 2 6 3 3 enter | escape c <wall> <health> enter | c <wall> enter | c <hex> 2 enter | n
        3 | R enter | m % <dais> enter
        t <dust> | 2 - enter | z <h5> enter
    """
    _do_each(gm, steps)
    gm.keys("k <h6> <h7> enter").type("buried").does("enter <round> enter")
    steps = """
        m % <pit> enter | t <wall> | 4 enter | t <ash> | m % <dais> enter | 1 <ab> enter
        g | x <ab> <wall> enter | escape Z <h6> <h7> enter | F enter | d 6 4 enter | <wall> <hex> enter
    """
    _do_each(gm, steps)
    assert _outcome(gm.combat) == _outcome(play(CHAPEL.replace("#=", "#")))


def _do_each(gm, steps):
    for keys in steps.strip().replace("\n", "|").split("|"):
        gm.does(keys)


def _outcome(combat):
    units = combat.state.units.values()
    return combat.state.phase, [(unit.handle, unit.status, unit.health, unit.fuel, unit.killer) for unit in units]


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_hotkey_is_one_step_that_one_undo_takes_back(system):
    gm, done = Gm.at_demo(system, size=(80, 24)), set()
    if not gm.json["active"]:
        gm.keys("t enter enter")
    for hotkey in gm.combat.system.hotkeys:
        before, steps = gm.combat.state, len(gm.combat)
        gm.press(hotkey.key)
        for key in ("enter", "!", "a") * 8:
            if gm.controller.prompt:
                gm.press(key)
        gm.keys("escape escape")
        assert len(gm.combat) - steps in (0, 1), hotkey
        if len(gm.combat) > steps:
            done.add(hotkey.id)
            gm.press("u")
        assert gm.combat.state == before, hotkey
    assert done >= {"harm", "attack", "end", "add", "tag", "note", "finish"}


@pytest.mark.parametrize("system", systems.NAMES)
def test_no_hotkey_takes_one_of_the_apps_keys(system):
    hotkeys = systems.load(system).hotkeys
    keys = [*(hotkey.key for hotkey in hotkeys), *(key for keys in APP_KEYS.values() for key in keys)]
    assert len(set(keys)) == len(keys)
    assert not {hotkey.id for hotkey in hotkeys} & set(APP_KEYS)


@pytest.mark.parametrize("system", systems.NAMES)
def test_keys_clicks_and_resizes_at_random(system, seed=1, presses=400):
    random, gm = Random(seed), Gm.at_demo(system, teaching=True)
    keys = [*gm.controller.keymap.ids, *"aabbcAB1122345!!!-/*#", *["enter"] * 25, *["escape"] * 5, "backspace", "火"]
    keys += ["up", "down", "left", "right", "tab", "shift+tab", "pageup", "pagedown", "home", "end", "space"]
    steps = len(gm.combat)
    for _ in range(presses):
        actions = [span.action for row in gm.paint() for span in row if span.action]
        if random.random() < 0.15:
            gm.controller.click(random.choice(actions))
        else:
            gm.controller.press(random.choice(keys))
        if random.random() < 0.1:
            gm.size = random.choice([(80, 24), (120, 40), (random.randint(40, 200), random.randint(14, 60))])
        gm.check_frame()
        assert "a bug in the rule" not in gm.controller.message.text
    assert len(gm.combat.history.nodes) > steps + 1
