"""The legal actions of a unit in Novus."""

from collections.abc import Iterator

from nova_tui.core.actions import Action
from nova_tui.systems.novus.view import DISABLED, LAYOUT
from nova_tui.systems.sheet_engine.reducers.legal import end_turn, lacks, no_opponent, off_turn, unable
from nova_tui.systems.sheet_engine.state import State, Unit

MEDIUM_WEAPON_AP = 4


def disabled(unit: Unit) -> str:
    return f"{unit.label} is disabled, and can only try to heal" if unit.status == DISABLED else ""


def actions(state: State, unit: Unit | None) -> Iterator[Action]:
    if unit is None:
        return
    handle, out, waiting = unit.handle, unable(LAYOUT, unit), off_turn(LAYOUT, state, unit)
    no_attack = waiting or disabled(unit) or lacks(LAYOUT, unit, "ap", MEDIUM_WEAPON_AP) or no_opponent(state, unit)
    yield Action(f"attack {handle}", "Attack", f"{MEDIUM_WEAPON_AP} AP", no_attack, role="main")
    if unit.most("spell-points"):
        no_spell = (waiting if state.fighting else out) or disabled(unit) or lacks(LAYOUT, unit, "spell-points")
        yield Action(f"cast {handle}", "Cast a spell", "Spell Points", no_spell)
    yield Action(f"action {handle}", "Something else", "AP", waiting or lacks(LAYOUT, unit, "ap"))
    yield Action(f"roll {handle}", "Roll", blocked=out)
    yield Action(f"save {handle}", "Make a Save")
    yield Action(f"spend {handle} fate", "Spend Fate", "Fate", lacks(LAYOUT, unit, "fate"))
    if not state.fighting:
        yield Action(f"rest {handle}", "Rest", blocked=out)
    yield from end_turn(state, unit)
