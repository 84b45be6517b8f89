"""The legal actions of a unit in Novacore."""

from collections.abc import Iterator

from nova_tui.core.actions import Action
from nova_tui.systems.novacore.view import LAYOUT
from nova_tui.systems.sheet_engine.reducers.legal import end_turn, no_opponent, off_turn, unable
from nova_tui.systems.sheet_engine.state import State, Unit


def already_aiming(unit: Unit) -> str:
    return f"{unit.label} is already aiming, and the bonus does not stack" if unit.condition("aiming") else ""


def actions(state: State, unit: Unit | None) -> Iterator[Action]:
    if unit is None:
        return
    handle, out, waiting = unit.handle, unable(LAYOUT, unit), off_turn(LAYOUT, state, unit)
    yield Action(f"attack {handle}", "Attack", "action", waiting or no_opponent(state, unit), role="main")
    yield Action(f"aim {handle}", "Aim", "action", waiting or already_aiming(unit), "+2 to the next attack")
    yield Action(f"roll {handle}", "Action Roll", blocked=out)
    yield Action(f"opposed {handle}", "Opposed roll", blocked=out or no_opponent(state, unit))
    yield from end_turn(state, unit)
