"""Slips that a programmer could make. Each must fail in mypy, or as soon as it runs."""

import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import changed_item, evolve
from nova_tui.systems.nova.figures.sheets import Figures
from tests.rule_names import source_of, stray_names
from tests.support import check, play

ROOT = Path(__file__).parent.parent
PLANTED = """
from nova_tui.combat.combat import Combat
from nova_tui.combat.flow import Flow
from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.hooks import Hook, on, power
from nova_tui.systems.nova.state import Condition, State, Unit
from nova_tui.systems.nova.system import SYSTEM

@on(Hook.DIED, "x/right")
def right(cast: Cast, corpse: Unit) -> None: ...
@on(Hook.DIED, "x/too-few")  # wrong
def too_few(cast: Cast) -> None: ...
@on(Hook.TURN_STARTS, "x/too-many")  # wrong
def too_many(cast: Cast, unit: Unit) -> None: ...
@on(Hook.ARRIVED, "x/other-type")  # wrong
def other_type(cast: Cast, unit: Unit) -> None: ...
@power("x/power")  # wrong
def needs_more(cast: Cast, unit: Unit) -> None: ...

def slips(cast: Cast, unit: Unit, held: Condition) -> None:
    cast.fight.fire(Hook.DIED, unit)
    cast.fight.fire(Hook.DIED, [unit])  # wrong
    unit.has("stunned")
    unit.has("stuned")  # wrong
    cast.afflict([unit], "dammed", cast.this_round)  # wrong
    Condition("berzerk")  # wrong
    print(held.name == "bannished")  # wrong
    sheets.bonus(cast.state, unit, "movs")  # wrong
    cast.state.tally("turn", "move")  # wrong
    cast.fight.count("round", "activation")  # wrong
    evolve(unit, helth=1)  # wrong

def states(combat: Combat, nova: Combat[State]) -> None:
    print(nova.state.units, combat.of(SYSTEM).state.units)
    print(nova.state.no_such_field)  # wrong
    print(combat.state.no_such_field)  # wrong
    print(Flow(nova, "end").draft.state.no_such_field)  # wrong
"""


def test_mypy_finds_each_planted_line_and_no_other(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "planted.py").write_text(PLANTED, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", tmp_path / "planted.py"]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8").stdout
    found = {int(number) for number in re.findall(r"planted.py:(\d+): error", report)}
    assert found == {number for number, line in enumerate(PLANTED.split("\n"), 1) if line.endswith("# wrong")}, report


def test_a_misspelt_field_cannot_be_changed():
    state = play("spark Ash pyre").state
    with pytest.raises(TypeError, match="Unit has no field helth"):
        evolve(state.units["ash"], helth=1)
    with pytest.raises(TypeError, match="Unit has no field helth"):
        changed_item(state, "units", "ash", {"helth": 1})


def test_a_misspelt_number_of_a_power_is_not_taken_for_zero():
    state = play("spark Ash pyre").state
    ash = state.units["ash"]
    with pytest.raises(Refusal, match="hram"):
        Figures(state, ash, ash.sheet.ability("dash")).number("hram")


@pytest.mark.parametrize("system", ["miasma", "novacore", "novus", "quantum"])
def test_a_sheet_system_reads_only_names_that_exist(system):
    layout, source = import_module(f"nova_tui.systems.{system}.view").LAYOUT, source_of(system)
    assert not stray_names(source, layout)
    planted = '\nunit["helth"], unit.tally("rissen"), unit.condition("covr")'
    assert stray_names(source + planted, layout) == {"helth", "rissen", "covr"}


def test_lacking_a_misspelt_condition_is_a_failed_claim():
    combat = play("spark Ash pyre / tag ash soaked / untag ash soaked")
    check(combat, "ash-stunned ash-soaked")
    with pytest.raises(AssertionError, match="no such condition"):
        check(combat, "ash-stuned")
