"""A key that the GM pressed just before a phone's step is not given a new meaning by it."""

import pytest

from tests.ui.play.support import SKIRMISH
from tests.web.support import Host


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It stands still, unless a test moves it."""
    now = [0.0]
    monkeypatch.setenv("NOVA_TUI_DEBUG", "1")
    monkeypatch.setattr("nova_tui.ui.phones.keys_in_flight.monotonic", lambda: now[0])
    return now


def wall_has_just_begun():
    gm = Host(f"{SKIRMISH} / turn ash slash=none")
    gm.phone("Ash", trusted=True).tap("End the turn")
    gm.phone("Wall", trusted=True).tap("Take the turn")
    return gm


@pytest.mark.parametrize("key", ["e", "m", "1", "u"])
def test_a_hotkey_for_one_turn_does_not_act_on_the_next(key):
    gm = wall_has_just_begun()
    steps = len(gm.combat)
    gm.keys(key)
    assert len(gm.combat) == steps and gm.controller.prompt is None and "That key did nothing" in gm.screen


def test_the_answers_typed_after_a_refused_hotkey_are_not_hotkeys():
    gm = wall_has_just_begun().keys("m t a")
    assert gm.controller.prompt is None


def test_the_hotkey_works_once_the_gm_has_had_time_to_look(clock):
    gm = wall_has_just_begun().keys("e")
    clock[0] += 1
    assert gm.keys("e").last == "end"


def test_a_hotkey_that_means_what_it_did_is_not_lost():
    assert wall_has_just_begun().keys("z <h1> enter").last == "kill h1"


def test_a_proposal_that_the_gm_took_is_no_surprise():
    gm = Host(SKIRMISH)
    gm.phone("Wall").tap("Take the turn")
    assert gm.keys("] e").last == "end"
