"""Walks the states of the combat screen, and tries every key in each: none has two meanings."""

from itertools import pairwise
from string import ascii_letters, digits

import pytest

from nova_tui import systems
from nova_tui.storage.settings import Settings
from nova_tui.ui.play.chooser import Chooser
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import Click
from nova_tui.ui.play.views.bars import footer
from nova_tui.ui.play.views.hints import key_hints, open_chooser
from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.play.test_key_budget import DROPS_OWED, SPARKS_DONE
from tests.ui.support import text_of

#: By key, the only commands that an open question lets through.
EVERYWHERE = {
    "u": "undo",
    "ctrl+z": "undo",
    "U": "redo",
    "ctrl+y": "redo",
    ":": "command",
    "]": "take-proposal",
    "[": "decline-proposal",
}
#: Nearly every hotkey is also an enemy's key; some keys have two letters, and one enemy is hidden.
CROWD = (
    "spark Ash pyre health=9 / spark Mort grim health=9 / add 23 Rat close health=2 / add Owl near health=2 hidden"
    " / spot gate far / start / kill r1"
)
OFFER = "spark Mort grim / spark Wall warden / add 3 Rat close health=1 / start / turn mort / kill r1 by=mort"
SCENE = "spark Ash pyre / spark Wall warden / add Door close health=4 side=object / scene"
#: A system, a script (None for its demo), and the keys that lead from there to a phase of play.
STARTS = {
    "set-up": ("nova", "", ""),
    "between turns": ("nova", None, ""),
    "a turn": ("nova", None, "1 enter"),
    "an offer": ("nova", OFFER, ""),
    "a crowded GM turn": ("nova", f"{CROWD} / gm !", ""),
    "the run of attacks": ("nova", f"{CROWD} / gm !", "x l A"),
    "the drops": ("nova", DROPS_OWED, "d 3 4 6 enter"),
    "a scene": ("nova", SCENE, "1"),
    "over": ("nova", f"{SKIRMISH} / kill h1 / finish !", ""),
    "Miasma's run of attacks": (
        "miasma",
        "pc Ada health=9 / pc Bo health=9 / add 9 Rat health=3 / start / gm",
        "x c A",
    ),
    **{
        system: (system, None, "t enter enter" if system == "miasma" else "")
        for system in systems.NAMES
        if system != "nova"
    },
}
DEEPEST = 6


class Walker:
    def __init__(self, system, script, opening):
        self.gm = Gm.at_demo(system, size=(80, 24)) if script is None else Gm(script, system, size=(80, 24))
        self.controller = self.gm.keys(opening).controller
        self.keys = sorted({*ascii_letters, *digits, *self.controller.keymap.ids, *"!-/."})
        self.states = 0

    def walk(self):
        """Each command from here, through each of its questions and with each of its switches."""
        controller = self.controller
        self.check()
        if controller.prompt:
            return
        for key in (*controller.keymap.ids, *controller.presenter.numbered()):
            if key not in EVERYWHERE or key == ":":
                for switch in self.follow(key):
                    self.follow(key, switch)

    def follow(self, key, switch=""):
        controller, combat = self.controller, self.gm.combat
        cursor, selected, switches = combat.history.cursor, controller.selected, []
        controller.press(key)
        if isinstance(controller.prompt, KeyedFlow):
            switches = list(controller.prompt.toggles)
        if switch:
            controller.press(switch)
        for _ in range(DEEPEST):
            self.check()
            if controller.prompt is None or controller.message.style == "alarm":
                break
            if controller.typing and not open_chooser(controller):
                controller.press("z")
            controller.press("enter")
        while combat.history.cursor != cursor:
            combat.play("undo")
        controller.prompt, controller.page, controller.selected, controller.shows_map = None, "", selected, False
        return switches

    def check(self):
        self.states += 1
        controller, rows = self.controller, self.gm.paint()
        screen = "\n".join(map(text_of, rows))
        mode = footer(controller, 80)[0].text.strip()
        assert mode == ("" if controller.prompt is None else "TYPE" if controller.typing else "ANSWER"), screen
        commands = {key: key_id for key in self.keys if (key_id := controller.command_of(key))}
        if controller.prompt is None:
            assert commands == controller.keymap.ids
            assert not controller.presenter.numbered().keys() & controller.presenter.selected_by_digit().keys()
            return
        assert commands == {key: does for key, does in EVERYWHERE.items() if len(key) > 1 or not controller.typing}
        self.check_answers(commands, screen)
        self.check_what_is_drawn(rows, screen)

    def check_answers(self, commands, screen):
        controller, chooser = self.controller, open_chooser(self.controller)
        prompt = controller.prompt
        listed = chooser.keys.values if chooser and not chooser.typing else {}
        switches = prompt.toggles if isinstance(prompt, KeyedFlow) else {}
        everything = sorted(
            [*listed, *switches, *controller.offers_to_take, *(key for key in commands if len(key) == 1)]
        )
        assert not any(later.startswith(key) for key, later in pairwise(everything)), screen
        assert not any("u" in key for key in listed), screen
        if isinstance(prompt, KeyedFlow) and isinstance(chooser, Chooser) and any(one.unit for one in chooser.choices):
            choices = {choice.value: choice for choice in chooser.choices}
            for handle, own in prompt.flow.system.unit_keys(prompt.flow.draft.state).items():
                for key in (key for key in listed if own.startswith(key)):
                    assert handle in (choices[listed[key]].unit, *choices[listed[key]].company), screen

    def check_what_is_drawn(self, rows, screen):
        """No key is drawn twice in the footer, and no hotkey is drawn as a key."""
        hinted = [hint[0].text for hint in key_hints(self.controller) if hint]
        assert len(hinted) == len(set(hinted)), screen
        for span in (span for row in rows for span in row if span.style.split()[:1] in (["key"], ["chip"])):
            if isinstance(span.action, Click) and span.action.kind == "id" and span.action.value != "home":
                assert span.action.value in EVERYWHERE.values(), screen


@pytest.mark.parametrize("start", STARTS)
def test_no_key_has_two_meanings_in_any_state(start):
    walker = Walker(*STARTS[start])
    has_question = walker.controller.prompt is not None
    walker.walk()
    assert walker.states >= (1 if has_question else 60)


@pytest.mark.parametrize(
    ("script", "opening"),
    [
        (f"{CROWD} / gm !", "x l A"),
        (SPARKS_DONE, "g x e A"),
        (SPARKS_DONE, "Y"),
        (DROPS_OWED, "d 3 4 6 enter"),
        (OFFER, "e"),
        (SKIRMISH, "h"),
        (SKIRMISH, "r a"),
        (SKIRMISH, "g"),
    ],
)
def test_no_key_that_is_pressed_falls_through_a_question(script, opening):
    gm = Gm(script)
    controller, cursor = gm.controller, gm.combat.history.cursor
    for key in sorted({*controller.keymap.ids, *digits} - EVERYWHERE.keys()):
        for press in opening.split():
            controller.press(press)
        asked, offers = controller.prompt, controller.offers_to_take
        controller.press(key)
        begun = controller.prompt not in (asked, None) and not controller.waiting
        assert (begun, controller.page, controller.shows_map, gm.left) == (key in offers, "", False, []), key
        controller.prompt = None
        while gm.combat.history.cursor != cursor:
            gm.combat.play("undo")


def test_a_hotkey_in_the_run_of_attacks_says_that_a_question_is_open():
    gm = Gm(SPARKS_DONE).keys("g x e A n").sees("round=1")
    assert "a question is open" in gm.screen
    gm.does("f B").does("escape n").sees("round=2")


@pytest.mark.parametrize("keys", ["h", "h 2 c", "r a s", "g", "a ctrl+z", "N a ctrl+z", "space ctrl+z", ": ctrl+z"])
def test_undo_works_in_every_question(keys):
    gm = Gm(f"{SKIRMISH} / harm h1 1").keys(keys if "ctrl+z" in keys else f"{keys} u").sees("h1.health=4")
    assert gm.controller.prompt is None and "Undo:" in gm.screen


def test_a_letter_that_the_settings_give_to_undo_is_an_answer_in_a_question():
    gm = Gm(f"{SKIRMISH} / harm h1 1", settings=Settings(keys={"": {"undo": ("c", "f5"), "claim": ()}})).keys("h")
    assert "F5 undo" in gm.screen
    gm.does("c enter").sees("h1.health=2").keys("c").sees("h1.health=3")


@pytest.mark.parametrize("keys", ["x a", "x A", "X A"])
def test_the_key_of_a_hidden_enemy_is_read_whole_and_says_why_it_is_not_listed(keys):
    gm = Gm.at_demo().keys(f"2 3 {keys}")
    assert "Veiled Knife XA is hidden" in gm.screen
    assert gm.last == "turn anvil"
