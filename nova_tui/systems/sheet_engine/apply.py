"""Folds a shared event into the state. It knows no rule."""

from types import MappingProxyType
from typing import TypeVar

from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve, with_item, without_item
from nova_tui.core.unit_keys import UnitKeys, given_up, opening_keys, usual_key
from nova_tui.systems.clocks.model import ClockChanged, ClockTicked, fold_clocks
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.state import PC, Condition, State, Unit

S = TypeVar("S", bound=State)


def apply(state: S, event: Event) -> S:
    if isinstance(event, e.Joined):
        return _keyed(_join(state, event), event.unit, event.key)
    if isinstance(event, e.UnitEvent):
        unit = _sheet(state.units[event.unit], event)
        if unit is not state.units[event.unit]:
            state = evolve(state, units=with_item(state.units, unit.handle, unit))
    return _fight(state, event)


def _join(state: S, event: e.Joined) -> S:
    handle, hidden = event.unit, not event.alias
    unit = Unit(handle, event.name, event.kind, event.status, event.numbers, event.lists, event.about, hidden)
    aliases = state.aliases if hidden else with_item(state.aliases, handle, event.alias)
    return evolve(state, units=with_item(state.units, handle, unit), used=(*state.used, handle), aliases=aliases)


def _keyed(state: S, handle: str, key: str) -> S:
    """Gives a unit its key. An event of release 1.0 or 1.1 has no key, so the unit gets the usual one."""
    return _with_keys(state, {handle: key or usual_key(state, handle, state.units[handle].hidden)})


def _with_keys(state: S, keys: UnitKeys) -> S:
    for handle, key in keys.items():
        former = state.former_keys + given_up(state.keys, handle, key)
        state = evolve(state, keys=with_item(state.keys, handle, key), former_keys=former)
        if unit := state.units.get(handle):
            state = evolve(state, units=with_item(state.units, handle, evolve(unit, key=key)))
    return state


def _sheet(unit: Unit, event: e.UnitEvent) -> Unit:
    match event:
        case e.Harmed() | e.Healed():
            return evolve(unit, numbers=with_item(unit.numbers, "health", event.health))
        case e.Changed() | e.Spent():
            return evolve(unit, numbers=with_item(unit.numbers, event.key, event.value))
        case e.Tallied(value=0):
            return evolve(unit, tallies=without_item(unit.tallies, event.key))
        case e.Tallied():
            return evolve(unit, tallies=with_item(unit.tallies, event.key, event.value))
        case e.TurnBegan():
            return evolve(unit, turns=unit.turns + 1)
        case e.Tagged():
            condition = Condition(event.name, event.until, event.last, event.amount, event.other)
            return evolve(unit, conditions=(*_other_conditions(unit, event), condition))
        case e.Untagged():
            return evolve(unit, conditions=_other_conditions(unit, event))
        case e.StatusChanged():
            return evolve(unit, status=event.status)
        case e.Listed():
            return evolve(unit, lists=with_item(unit.lists, event.key, event.items))
        case e.Renamed():
            return evolve(unit, name=event.name)
        case e.Hid() | e.Revealed():
            return evolve(unit, hidden=isinstance(event, e.Hid))
    return unit


def _other_conditions(unit: Unit, event: e.Tagged | e.Untagged) -> tuple[Condition, ...]:
    return tuple(held for held in unit.conditions if (held.name, held.other) != (event.name, event.other))


def _fight(state: S, event: Event) -> S:
    match event:
        case e.TurnBegan():
            return evolve(state, active=event.unit, acted=(*state.acted, event.unit), fresh_roll=False)
        case e.TurnEnded():
            return evolve(state, active="", fresh_roll=False)
        case e.Rolled():
            seen = state.units[event.unit].kind == PC and not state.conceals(event.unit, event.other)
            return evolve(state, last_roll=event, open_roll=event if seen else state.open_roll, fresh_roll=True)
        case e.Introduced():
            return evolve(_with_keys(state, event.keys), aliases=MappingProxyType(event.aliases), introduced=True)
        case e.RoundBegan():
            if not (state.begun or state.introduced):
                in_sight = {handle for handle, unit in state.units.items() if not unit.hidden}
                state = _with_keys(state, opening_keys(state, in_sight))
            return evolve(state, round=event.round, phase=event.phase, acted=())
        case e.PhaseBegan():
            return evolve(state, phase=event.phase)
        case e.Ordered():
            return evolve(state, order=event.order)
        case e.Revealed():
            state = evolve(state, aliases=with_item(state.aliases, event.unit, event.alias))
            return _keyed(state, event.unit, event.key)
        case e.Removed():
            order = tuple(handle for handle in state.order if handle != event.unit)
            active = "" if state.active == event.unit else state.active
            return evolve(state, units=without_item(state.units, event.unit), order=order, active=active)
        case ClockChanged() | ClockTicked():
            return evolve(state, clocks=fold_clocks(state.clocks, event))
        case e.Titled():
            return evolve(state, title=event.title)
    return state
