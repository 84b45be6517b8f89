"""What the games' lists of legal actions have in common. Each game adds those of its own verbs."""

from collections.abc import Callable, Iterable
from typing import Any

from nova_tui.core.actions import Action
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.state import SETUP, State, Unit

#: A game's actions for a unit; or, given None, the GM's own.
GameActions = Callable[[Any, Unit | None], Iterable[Action]]


def actions(own: GameActions, state: State, handle: str) -> tuple[Action, ...]:
    if handle:
        unit = state.units.get(handle)
        return () if unit is None or unit.gone else tuple(own(state, unit))
    if state.phase == SETUP:
        sides = {unit.kind for unit in state.units.values()}
        return (Action("start", "Start the fight", blocked="" if len(sides) > 1 else "a side has nobody yet"),)
    return (*own(state, None), Action("finish", "Finish the fight")) if state.fighting else ()


def unable(layout: Layout, unit: Unit) -> str:
    return f"{unit.label} is {unit.status}" if unit.status in layout.out else ""


def off_turn(layout: Layout, state: State, unit: Unit) -> str:
    """Why a unit may not take its turn's action now, or ""."""
    if not state.fighting:
        return "no fight is under way"
    waiting = unit.handle != state.active and not unit.hidden
    return unable(layout, unit) or (f"it is not {unit.label}'s turn" if waiting else "")


def lacks(layout: Layout, unit: Unit, key: str, amount: int = 1) -> str:
    return f"{unit.label} has {unit[key]} {layout.label(key)}, and this takes {amount}" if amount > unit[key] else ""


def no_opponent(state: State, unit: Unit) -> str:
    """Why there is nobody to attack, or "". Hidden units do not count, or a player's list would give them away."""
    opponents = (other for other in state.units.values() if other.kind != unit.kind)
    return "" if any(not other.gone and not other.hidden for other in opponents) else "there is nobody to fight"


def end_turn(state: State, unit: Unit) -> tuple[Action, ...]:
    return (Action("end", "End the turn", role="end-turn"),) if state.active == unit.handle else ()
