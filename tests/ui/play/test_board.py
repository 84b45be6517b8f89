"""The board gives its room to the threat, and marks whatever it leaves off."""

import itertools
import random

import pytest

from nova_tui import systems
from nova_tui.ui.board.cards import SIDE_SIGNS
from tests.ui.play.support import Gm

SMALL, LARGE = (80, 24), (120, 40)
SQUAD = "spark Ash pyre / spark Wall warden / spark Mort grim / spark Vex voyager"
SEVEN_NEAR = (
    f"{SQUAD} / add 2 Hound near health=4 / add Moth near health=2 keywords=flight / add Priest near health=5"
    " / add 2 Guard near health=3 / add Brute near health=9 / start / place vex far / place wall at h1"
)
THRALL = f"{SEVEN_NEAR} / add Rat close health=1 / turn mort / kill r1 / use raise-dead"


def board(gm):
    """The rows from the first column's top border to its bottom one."""
    rows = gm.screen.splitlines()
    top = next(y for y, row in enumerate(rows) if row.startswith(("╭ Close", "╭ Initiative", "╭ Characters")))
    bottom = next(y for y in range(top, len(rows)) if rows[y].startswith("╰"))
    return "\n".join(rows[top : bottom + 1])


def cell(gm, label):
    return next(part for row in board(gm).splitlines() for part in row.split("││") if f"{label} " in part)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("script", [SEVEN_NEAR, THRALL, f"{THRALL} / tag ash cover"])
def test_seven_enemies_and_a_split_squad_all_show(script, size):
    gm = Gm(script, size=size)
    gm.check_frame()
    shown = board(gm)
    labels = ("Hound E", "Hound F", "Moth G", "Priest I", "Guard J", "Guard K", "Brute L")
    assert [label for label in labels if f"{label} " not in shown] == []
    assert "more" not in shown and "spot " not in shown


def test_a_bracket_joins_those_who_share_an_unnamed_spot():
    gm = Gm(SEVEN_NEAR, size=LARGE)
    assert ["┌" in cell(gm, "Guard J"), "└" in cell(gm, "Guard K"), "┌" in cell(gm, "Priest I")] == [True, True, False]


def test_a_spark_in_an_unnamed_spot_has_its_band_on_its_card():
    assert "─ Far ╯" in Gm(SEVEN_NEAR, size=SMALL).screen


@pytest.mark.parametrize("size", [SMALL, LARGE])
def test_a_thrall_has_a_sign_that_no_enemy_has(size):
    shown = board(Gm(THRALL, size=size))
    assert "† Rat" in shown and shown.count("†") == 1


def test_every_side_has_its_own_sign():
    assert len({sign for sign, _ in SIDE_SIGNS.values()}) == len(SIDE_SIGNS)


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("system", [system for system in systems.NAMES if system != "nova"])
def test_the_other_systems_mark_each_enemy(system, size):
    gm = Gm.at_demo(system, size=size)
    assert board(gm).count("♦") == sum(unit["kind"] == "enemy" for unit in gm.json["units"].values())


@pytest.mark.parametrize("rats", [0, 3, 5, 6, 9, 11, 30])
def test_flight_is_always_shown(rats):
    crowd = f" / add {rats} Rat at m1 health=1" if rats else ""
    gm = Gm(f"{SQUAD} / add Moth near health=2 keywords=flight{crowd} / start", size=SMALL)
    assert "Flight" in board(gm)


def test_a_heading_that_gives_up_its_row_is_named_in_the_border():
    others = " / ".join(f"add Rat {band} health=1" for band in ("close", "far", "beyond"))
    gm = Gm(f"{SQUAD} / {others} / add 3 Hound near health=1 spot=pit / add 3 Moth near health=1 spot=roof", size=SMALL)
    assert "Moth O" in board(gm) and "pit · roof" in board(gm).splitlines()[-1]


def test_a_named_place_stays_on_the_board_when_it_is_empty():
    assert "pit" in board(Gm(f"{SQUAD} / add Rat far health=1 spot=pit / place r1 close"))


@pytest.mark.parametrize("seed", range(25))
def test_every_unit_is_drawn_or_counted(seed):
    dice = random.Random(seed)
    groups = [
        f"add {dice.randint(1, 6)} Rat {dice.choice(['close', 'near', 'far', 'beyond'])} health=3"
        + dice.choice(["", " keywords=flight", " hidden"])
        for _ in range(dice.randint(1, 7))
    ]
    size = dice.choice([(64, 20), SMALL, (100, 30), LARGE])
    gm = Gm(" / ".join([SQUAD, *groups, "place vex far"]), size=size)
    gm.check_frame()
    drawn = {span.action.handle for row in gm.paint() for span in row if hasattr(span.action, "handle")}
    missing = len(set(gm.json["units"]) - drawn)
    words = board(gm).splitlines()[-1].split()
    assert missing == sum(int(count) for sign, count in itertools.pairwise(words) if sign == "▼")


MOVING = "spark Ash infernal / spark Wall warden / add Rat near health=1 / start / turn ash"


def test_a_move_names_a_new_place_and_another_goes_there_by_name():
    gm = Gm(MOVING, size=SMALL).keys("m <near>").type("Old altar").keys("enter").sees("ash.spot=old-altar")
    assert "old-altar" in board(gm)
    gm.combat.play("turn wall")
    gm.keys("m /").type("old al").keys("enter").sees("wall.spot=old-altar")


def test_a_new_place_may_go_without_a_name():
    Gm(MOVING).does("m <near> enter").sees("ash.spot=spot-2 ash>wall=near")


def test_a_move_can_name_the_spot_that_it_joins():
    gm = Gm(MOVING, size=SMALL).keys("m")
    assert "name it" in gm.screen
    gm.keys("* <r1>").type("pit").keys("enter").sees("ash.spot=pit r1.spot=pit")
    assert gm.last == "move ash toward spot-1 spot=pit"


def test_an_ally_and_an_object_have_their_signs():
    shown = board(Gm(f"{SQUAD} / add Medic close health=3 side=ally / add Crate near health=3 side=object"))
    assert "♥ Medic E" in shown and "▣ Crate F" in shown


def test_a_narrow_band_keeps_each_name_and_key():
    shown = board(Gm.at_demo(size=SMALL))
    assert "Heretic G" in shown and "Abbess K" in shown and "Pilgrim E" in shown


def test_a_squad_that_is_together_takes_one_row():
    gm = Gm.at_demo(size=SMALL)
    assert "the squad" in board(gm).splitlines()[1] and "Pilgrim" in board(gm).splitlines()[2]
    gm.combat.play("place juno at h1")
    assert "pumps · Juno" in board(gm) and "the squad" not in board(gm)


def test_the_dead_of_other_systems_line_up_with_the_living():
    gm = Gm("pc Ada health=20 / add 2 Rat health=4 / harm r1 99", "novacore")
    dead, living = (next(row for row in board(gm).splitlines() if f"Rat {key}" in row) for key in "BC")
    assert dead.index("Rat") == living.index("Rat")
