"""The map in the terminal, moves, and ranges in the GM turn."""

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from tests.ui.play.support import SKIRMISH, Gm

SMALL, LARGE = (80, 24), (120, 40)
ENCOUNTERS = [entry.name for entry in Combat(systems.load("nova")).library.entries("encounter")]


def the_map(gm):
    rows = gm.screen.splitlines()
    top = next(y for y, row in enumerate(rows) if row.startswith("╭ Map"))
    return rows[top : next(y for y in range(top, len(rows)) if rows[y].startswith("╰")) + 1]


def step_of(gm, text):
    return next(n for row in the_map(gm)[1:] for n, cell in enumerate(row.split("┊")) if text in cell)


def test_the_map_stays_put_when_the_viewpoint_changes_and_says_its_ranges():
    gm = Gm(f"{SKIRMISH} / place wall at m1 / spot gate near", size=LARGE).keys("M")
    steps = [step_of(gm, text) for text in ("Ash A", "Hound C", "Gate", "Wall B", "Moth F")]
    assert steps == [0, 0, 1, 2, 2] and step_of(gm, "Far") == 2
    assert "ranges from Wall" in gm.keys("tab tab").screen
    assert [step_of(gm, text) for text in ("Ash A", "Wall B", "Far")] == [0, 2, 0]
    assert "Close to Wall" in gm.keys("M").screen


def test_a_move_is_previewed_on_the_map_and_its_units_can_be_clicked():
    gm = Gm(f"{SKIRMISH} / add Rat near health=1 / turn wall", size=LARGE).keys("M m g")
    assert step_of(gm, "Wall B") == step_of(gm, "Rat G")
    assert step_of(gm.keys("escape"), "Wall B") == step_of(gm, "Ash A")
    assert gm.keys("z").click("Moth").does("enter").last == "kill m1"


def test_the_squads_cards_follow_a_move_that_is_previewed_on_the_map():
    gm = Gm(f"{SKIRMISH} / add Rat near health=1 / turn wall", size=LARGE).keys("M")
    assert "Near ╯" not in gm.screen and "Near ╯" in gm.keys("m g").screen


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_every_ready_encounter_fits_on_the_map(size):
    for encounter in ENCOUNTERS:
        gm = Gm(f'squad first-light / encounter "{encounter}" / start', size=size)
        gm.keys("M").check_frame()
        drawn = {span.action.handle for row in gm.paint() for span in row if hasattr(span.action, "handle")}
        assert drawn == set(gm.json["units"]) and "more" not in the_map(gm)[-1], gm.screen


def test_a_crowd_on_the_map_scrolls():
    gm = Gm("spark Ash pyre / add 150 Rat near health=1 / add Owl beyond health=1", size=SMALL).keys("M")
    assert "▼" in the_map(gm)[-1] and "▲" in the_map(gm.keys("pagedown"))[-1]


@pytest.mark.parametrize("system", systems.NAMES)
def test_only_a_game_with_positions_has_a_key_for_the_map(system):
    assert ("map" in Gm("", system).controller.keymap.keys) == (system == "nova")


GRIM = (
    "spark Mort grim / add Rat close health=1 / add 2 Hound near health=3 / start / turn mort"
    " / kill r1 by=mort / use raise-dead"
)


def test_m_moves_the_active_spark_and_a_switch_moves_its_thrall():
    assert Gm(GRIM).does("m C").last.startswith("move mort toward")
    gm = Gm(GRIM).keys("m")
    assert "a Thrall" in gm.screen
    gm.keys("& enter c !").sees("mort>r1=near mort>h1=near")


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_m_lists_the_key_of_every_unit_that_it_accepts(size):
    rows = Gm.at_demo(size=size).keys("2 m").screen.splitlines()
    assert [any(f" {keys} " in row for row in rows) for keys in ("g i pumps", "j gantry", "k l mast")] == [True] * 3


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_the_gm_turn_gives_each_enemys_range_to_those_it_can_hit(size):
    script = (
        "spark Ash pyre / add Moth far health=2 range=far / add Rat beyond health=2 / add Ox close health=2 / start"
    )
    gm = Gm(f"{script} / gm !", size=size)
    for keys in ("", "x"):
        rows = gm.keys(keys).screen.splitlines()
        assert any("Moth B" in row and "Ash Far 1 Harm" in row for row in rows), gm.screen
        assert any("Rat C" in row and "Beyond, out of reach" in row for row in rows), gm.screen


def test_ranges_are_from_a_spark_that_is_standing():
    assert "Close to Wall" in Gm(f"{SKIRMISH} / place ash beyond / kill ash / gm !").screen
