"""Whether a condition holds in a state."""

from functools import lru_cache

from nova_tui.core.text import slug
from nova_tui.systems.nova.objectives.model import Clause, When
from nova_tui.systems.nova.state import State, Unit

#: The words for a whole side, and the kind of unit that each means.
SIDES = {"sparks": "spark", "enemies": "enemy", "allies": "ally", "objects": "object"}


def holds(state: State, when: When, before: State | None = None) -> bool:
    results = (clause_holds(state, clause, before) for clause in when.clauses)
    return bool(when) and (any(results) if when.joiner == "or" else all(results))


def clause_holds(state: State, clause: Clause, before: State | None = None) -> bool:
    """Whether one clause holds. `before` is the state before the step; without it, `just` is ignored."""
    if clause.just and before is not None and clause_holds(before, clause):
        return False
    match clause.kind:
        case "round":
            return state.round >= clause.round
        case "full":
            return clause.clock in state.clocks and state.clocks[clause.clock].full
        case "cleared":
            # A scene often has no enemy yet, and that is no victory.
            if state.phase == "scene" and not members(state, "enemies"):
                return False
            return not any(unit.kind == "enemy" and _present(state, unit) for unit in state.units.values())
    # A removed unit is ignored. A name that has yet to arrive gives an empty group, so the clause does not hold.
    groups = [members(state, who) for who in clause.who if who in state.units or who not in state.handles]
    units = [unit for group in groups for unit in group]
    match clause.kind:
        case "hurt":
            return any(unit.injured or _dead(state, unit) for unit in units)
        case "below":
            return any(_health(state, unit) < clause.health for unit in units if unit.max_health)
        case "below-half":
            return any(2 * _health(state, unit) < unit.max_health for unit in units)
        case "any-at":
            standing = (unit for unit in units if unit.standing and _present(state, unit))
            return any(unit.spot == spot_of(state, clause.place) for unit in standing)
        case "at":
            return bool(groups) and all(_all_at(state, group, spot_of(state, clause.place)) for group in groups)
    return bool(units) and all(groups) and all(_is_out(state, unit, clause.kind) for unit in units)


def members(state: State, who: str) -> list[Unit]:
    """The units that one word of WHO means, the dead and the fled included."""
    units = state.units
    if who in units:
        return [units[who]]
    if who in state.wave_units:
        return [units[handle] for handle in state.wave_units[who] if handle in units]
    if who in SIDES:
        return [unit for unit in units.values() if SIDES[who] == ("enemy" if _raised(state, unit) else unit.kind)]
    return [unit for unit in units.values() if who in names_of(state, unit)]


def names_of(state: State, unit: Unit) -> tuple[str, ...]:
    """Each name by which a condition knows a unit: its own, its stat block's, and any that it had before."""
    return _slugs(unit.name, unit.block.name, *state.former_names.get(unit.handle, ()))


@lru_cache(maxsize=1024)
def _slugs(*names: str) -> tuple[str, ...]:
    return tuple(slug(name) for name in names if name)


def spot_of(state: State, place: str) -> str:
    """The spot that a clause's place means; "" while there is none."""
    if place in state.spots:
        return place
    return _spot(state.units[place]) if place in state.units else ""


def _spot(unit: Unit) -> str:
    """A unit's spot; "" if it is Banished or has fled."""
    return "" if unit.status in ("banished", "fled") else unit.spot


def _health(state: State, unit: Unit) -> int:
    return 0 if _dead(state, unit) else unit.health


def _raised(state: State, unit: Unit) -> bool:
    return unit.kind == "thrall" and unit.handle in state.handles


def _dead(state: State, unit: Unit) -> bool:
    """Whether a unit has died. An enemy that a Grim has raised still counts."""
    return unit.status == "dead" or _raised(state, unit)


def _present(state: State, unit: Unit) -> bool:
    return not _dead(state, unit) and unit.status != "fled"


def _is_out(state: State, unit: Unit, how: str) -> bool:
    if how == "dead":
        return _dead(state, unit)
    return not _present(state, unit) or (how == "down" and unit.status == "dormant")


def _all_at(state: State, group: list[Unit], spot: str) -> bool:
    """Whether all the survivors of a group are at a spot. There must be at least one."""
    present = [unit for unit in group if _present(state, unit)]
    return bool(present and spot) and all(_spot(unit) == spot for unit in present)
