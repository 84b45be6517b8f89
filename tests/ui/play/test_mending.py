"""A forgotten step, steps left behind by acting after an undo, outdated clicks, and steps played by a phone."""

import pytest

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import syntax
from tests.support import check
from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.play.test_app import saved
from tests.ui.play.test_key_budget import DROPS_OWED, FOUR_STEPS
from tests.ui.support import SMALL, piloted, running, screen_text, type_ahead


@piloted
async def test_a_forgotten_step_is_given_on_the_board_as_it_was():
    path = saved(script=FOUR_STEPS)
    async with running(size=SMALL) as pilot:
        await type_ahead(pilot, "enter", "H", "up", "up", "up", "i")
        assert "BEFORE STEP 6" in screen_text(pilot.app) and "Whose turn?" in screen_text(pilot.app)
        await type_ahead(pilot, "Y")
        assert "one step is inserted at a time" in screen_text(pilot.app)
        await type_ahead(pilot, "h", "escape")
        assert "BEFORE STEP 6" in screen_text(pilot.app)
        await type_ahead(pilot, "h", "2", "D")
        assert "BEFORE" not in screen_text(pilot.app) and "Hound D takes 2 Harm" in screen_text(pilot.app)
        check(CombatHistory.read(path), "h2.health=4")
        await type_ahead(pilot, "enter")
        assert CombatHistory.read(path).history.step(6).command == "harm h2 2"
        await type_ahead(pilot, "u")
        check(CombatHistory.read(path), "h2.health=4 h1.health=1")


@pytest.mark.parametrize(("key", "health"), [("escape", 1), ("u", 2)])
@piloted
async def test_escape_and_undo_come_back_to_the_present(key, health):
    path = saved(script=FOUR_STEPS)
    async with running() as pilot:
        await type_ahead(pilot, "enter", *":insert", "space", "6", "enter", key)
        assert "BEFORE" not in screen_text(pilot.app)
        check(CombatHistory.read(path), f"h1.health={health}")


def test_acting_after_an_undo_offers_to_play_the_undone_steps_again():
    gm = Gm(FOUR_STEPS, size=SMALL).keys("u u h D")
    assert "2 undone steps are left behind · U plays them again" in gm.screen
    assert "left behind" not in gm.keys("h E").screen
    assert "Play again the 2 steps" in gm.keys("U").sees("h1.health=3").screen
    gm.keys("enter").sees("h1.health=1 h2.health=3 h3.health=3").keys("u").sees("h1.health=3 h3.health=3")


def actions(gm):
    return list(dict.fromkeys(span.action for row in gm.paint() for span in row if span.action))


@pytest.mark.parametrize(
    ("drawn", "meanwhile"),
    [(":", "z z z"), (": h", "escape a"), ("a", "g l a"), ("space", "q u i"), ("h", "escape r a"), ("C", "g r o")],
)
def test_a_click_on_a_row_that_has_gone_does_nothing(drawn, meanwhile):
    gm = Gm().keys(drawn)
    rows = [action for action in actions(gm) if hasattr(action, "row")]
    screen = gm.keys(meanwhile).screen
    gone = [action for action in rows if action not in actions(gm)]
    for action in gone:
        gm.controller.click(action)
    assert gone and gm.screen == screen


def test_no_outdated_click_of_any_kind_crashes():
    gm = Gm(f"{SKIRMISH} / turn ash slash=none / add Owl near health=1")
    outdated = [action for keys in ("", "1", "escape m", "escape :") for action in actions(gm.keys(keys))]
    gm.keys("escape u")
    for action in dict.fromkeys(outdated):
        for keys in ("escape escape", "z", "space"):
            gm.keys(keys).controller.click(action)
            gm.check_frame()
            assert gm.controller.selected != "o1"


@piloted
async def test_a_click_behind_keys_that_are_not_yet_drawn_is_not_given_to_what_took_its_place():
    saved()
    async with running() as pilot:
        await type_ahead(pilot, "enter")
        rows = screen_text(pilot.app).split("\n")
        controller = pilot.app.screen.controller
        controller.press("2")
        await pilot.click(offset=next((row.index("1 Ash"), y) for y, row in enumerate(rows) if "1 Ash" in row))
        assert controller.prompt is None and controller.combat.state.active == "wall"


def from_a_phone(gm, command):
    gm.controller.commit(syntax.command(command), "Wall", unseen=True)
    return gm


def test_undo_after_a_phones_step_shows_what_it_would_take_back():
    gm = from_a_phone(Gm(f"{SKIRMISH} / turn wall"), "harm h1 1")
    assert "Wall has just played, so undo will wait for Enter" in gm.screen
    assert "Hound C takes 1 Harm" in gm.keys("u").sees("h1.health=3").screen
    gm.keys("enter").sees("h1.health=4").keys("u").sees("active=None")
    from_a_phone(gm, "harm h1 1").does("h D")


@pytest.mark.parametrize("keys", ["e", "h 2 C"])
def test_after_a_phone_changes_the_turn_the_next_command_waits_for_enter(keys):
    gm = from_a_phone(Gm(), "turn wall")
    assert "your next command will wait for Enter" in gm.screen
    assert gm.keys(keys).last == "turn wall"
    gm.does("enter").does("h D")


def test_drops_that_a_phone_has_changed_are_shown_again_before_they_are_shared():
    gm = from_a_phone(Gm(DROPS_OWED).keys("d 3 4 6 enter"), "claim wall fuel 1")
    gm.controller.prompt.refresh()
    gm.keys("enter").sees("drops.health=1").does("enter").sees("drops.health=0")
