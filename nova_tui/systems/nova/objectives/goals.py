"""Where the objectives and cues want a unit to go, and whom to attack. Questions offer these first."""

from collections.abc import Callable, Iterator

from nova_tui.systems.nova.objectives.model import When
from nova_tui.systems.nova.objectives.when import members, spot_of
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import State, Unit


def destination(state: State, unit: Unit) -> str:
    """The nearest spot that the mission wants a unit to reach, or "". For a Spark, that of a unit that it escorts."""
    travellers = {unit.handle}
    if unit.kind == "spark":
        travellers = {handle for handle, spark in state.escorts.items() if spark == unit.handle}
    spots = [
        spot_of(state, clause.place)
        for when in _wanted_conditions(state, unit)
        for clause in when.clauses
        if clause.place and any(one.handle in travellers for who in clause.who for one in members(state, who))
    ]
    ahead = (spot for spot in spots if spot in state.spots and spot != unit.spot)
    return min(ahead, key=lambda spot: steps_apart(state, unit.spot, spot), default="")


def victim(state: State, attacker: Unit, can_attack: Callable[[Unit], bool]) -> str:
    """The handle of an ally or an object whose end would lose an objective, or ""."""
    if attacker.kind != "enemy":
        return ""
    clauses = (
        clause
        for when in _wanted_conditions(state, attacker)
        for clause in when.clauses
        if clause.kind in ("dead", "gone")
    )
    named = (unit for clause in clauses for who in clause.who for unit in members(state, who))
    wards = (unit for unit in named if unit.kind in ("ally", "object") and unit.standing and not unit.hidden)
    return next((unit.handle for unit in wards if can_attack(unit)), "")


def _wanted_conditions(state: State, unit: Unit) -> Iterator[When]:
    """The conditions that a unit wants met. An enemy wants objectives lost; the rest want them won, and cues due."""
    for objective in state.objectives.values():
        if objective.status == "open":
            yield objective.lose if unit.kind == "enemy" else objective.win
    if unit.kind != "enemy":
        yield from (cue.when for cue in state.cues.values() if cue.status == "waiting" and cue.do)
