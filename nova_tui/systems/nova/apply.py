"""Folds an event into the state. There is no rule here: no clamping, expiry or triggers."""

from collections.abc import Callable
from types import MappingProxyType
from typing import Any, TypeVar

from nova_tui.core.events import Event
from nova_tui.core.immutable import changed_item, evolve, with_item, without_item
from nova_tui.core.unit_keys import UnitKeys, given_up, opening_keys, usual_key
from nova_tui.systems.clocks.model import CLOCK_EVENTS, ClockEvent, fold_clocks
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.state import Departure, State, Unit

T = TypeVar("T")
Fold = TypeVar("Fold", bound=Callable[[State, Any], State])

_FOLDS: dict[type, Callable[[State, Any], State]] = {}


def apply(state: State, event: Event) -> State:
    return _FOLDS[type(event)](state, event)


def _folds(function: Fold) -> Fold:
    _FOLDS[function.__annotations__["event"]] = function
    return function


def _change(state: State, handle: str, **changes: Any) -> State:
    return changed_item(state, "units", handle, changes)


def _without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    index = items.index(item)
    return items[:index] + items[index + 1 :]


def _pool_cost(unit: Unit) -> int:
    return unit.max_health - unit.grown if unit.kind == "enemy" else 0


def _change_with_pool(state: State, handle: str, **changes: Any) -> State:
    """Changes a unit, and keeps `enemy_health` in step with what the unit takes from the mission's pool."""
    after = _change(state, handle, **changes)
    gained = _pool_cost(after.units[handle]) - _pool_cost(state.units[handle])
    return evolve(after, enemy_health=state.enemy_health + gained)


def _with_block(state: State, handle: str, block: StatBlock) -> State:
    granters = tuple(other for other in state.granters if other != handle)
    bearers = tuple(other for other in state.aura_bearers if other != handle)
    return evolve(
        _change(state, handle, block=block),
        granters=(*granters, handle) if block.grants else granters,
        aura_bearers=(*bearers, handle) if block.having("aura") else bearers,
    )


def _seen_as(state: State, handle: str, alias: str) -> State:
    return evolve(state, aliases=with_item(state.aliases, handle, alias)) if alias else state


def _departed(state: State, handle: str, left: bool = False) -> State:
    """Records a unit as it leaves the field. A unit that fled and is then removed keeps the record of its flight."""
    unit = state.units[handle]
    if unit.kind in ("decoy", "hazard") or unit.status == "fled":
        return state
    departure = Departure(unit, state.spots[unit.spot], state.round, state.turn, state.active, left)
    return evolve(state, departed=with_item(state.departed, handle, departure))


def _keyed(state: State, handle: str, key: str) -> State:
    """Gives a unit its key. An event of release 1.0 or 1.1 has none, so the unit gets the usual key."""
    return _with_keys(state, {handle: key or usual_key(state, handle, state.units[handle].hidden)})


def _with_keys(state: State, keys: UnitKeys) -> State:
    for handle, key in keys.items():
        former = state.former_keys + given_up(state.keys, handle, key)
        state = evolve(state, keys=with_item(state.keys, handle, key), former_keys=former)
        if handle in state.units:
            state = _change(state, handle, key=key)
        if left := state.departed.get(handle):
            left = evolve(left, unit=evolve(left.unit, key=key))
            state = evolve(state, departed=with_item(state.departed, handle, left))
    return state


def _name_noted(state: State, handle: str) -> State:
    """Remembers that the players have seen a unit's true name, before it goes out of their sight."""
    unit = state.units[handle]
    if not state.name_is_known(unit):
        return state
    return evolve(state, names_seen=with_item(state.names_seen, handle, unit.name))


def _known(state: State, spot: str) -> str:
    """The spot, if it exists. A damaged save should fail here, where its line is known, and not later on screen."""
    if spot not in state.spots:
        raise KeyError(spot)
    return spot


@_folds
def _titled(state: State, event: e.Titled) -> State:
    return evolve(state, title=event.title)


@_folds
def _mission_set(state: State, event: e.MissionSet) -> State:
    return evolve(state, mission=event.mission)


@_folds
def _rule_set(state: State, event: e.RuleSet) -> State:
    return evolve(state, rules=with_item(state.rules, event.name, event.value))


@_folds
def _spot_changed(state: State, event: e.SpotChanged) -> State:
    if event.step is None:
        return evolve(state, spots=without_item(state.spots, event.spot))
    return evolve(state, spots=with_item(state.spots, event.spot, event.step))


@_folds
def _spot_named(state: State, event: e.SpotNamed) -> State:
    spots = with_item(state.spots, event.spot, event.step)
    return evolve(state, spots=spots, landmarks=(*state.landmarks, event.spot))


@_folds
def _unit_added(state: State, event: e.UnitAdded) -> State:
    unit = state.keyed(event.unit)
    _known(state, unit.spot)
    return evolve(
        _seen_as(state, unit.handle, event.alias),
        units=with_item(state.units, unit.handle, unit),
        keys=with_item(state.keys, unit.handle, unit.key),
        squad=(*state.squad, unit.handle) if unit.kind == "spark" else state.squad,
        granters=(*state.granters, unit.handle) if unit.block.grants else state.granters,
        aura_bearers=(*state.aura_bearers, unit.handle) if unit.block.having("aura") else state.aura_bearers,
        handles=state.handles if unit.owner else (*state.handles, unit.handle),
        enemy_health=state.enemy_health + _pool_cost(unit),
    )


@_folds
def _introduced(state: State, event: e.Introduced) -> State:
    return evolve(_with_keys(state, event.keys), aliases=MappingProxyType(event.aliases), introduced=True)


@_folds
def _unit_removed(state: State, event: e.UnitRemoved) -> State:
    return evolve(
        _departed(state, event.unit, event.left),
        units=without_item(state.units, event.unit),
        squad=tuple(handle for handle in state.squad if handle != event.unit),
        granters=tuple(handle for handle in state.granters if handle != event.unit),
        aura_bearers=tuple(handle for handle in state.aura_bearers if handle != event.unit),
        enemy_health=state.enemy_health - _pool_cost(state.units[event.unit]),
    )


@_folds
def _rejoined(state: State, event: e.Rejoined) -> State:
    handle, left = event.unit, state.departed[event.unit].unit
    if handle not in state.units:
        state = evolve(
            state,
            units=with_item(state.units, handle, left),
            squad=tuple(sorted((*state.squad, handle), key=state.handles.index))
            if left.kind == "spark"
            else state.squad,
            granters=(*state.granters, handle) if left.block.grants else state.granters,
            aura_bearers=(*state.aura_bearers, handle) if left.block.having("aura") else state.aura_bearers,
            enemy_health=state.enemy_health + _pool_cost(left),
        )
    state = _seen_as(_keyed(state, handle, event.key), handle, event.alias)
    state = evolve(state, departed=without_item(state.departed, handle))
    status = "active" if left.status == "banished" else left.status
    return _change(state, handle, status=status, spot=_known(state, event.spot), conditions=event.conditions)


@_folds
def _side_changed(state: State, event: e.SideChanged) -> State:
    return _change_with_pool(state, event.unit, kind=event.side)


@_folds
def _escorted(state: State, event: e.Escorted) -> State:
    if not event.spark:
        return evolve(state, escorts=without_item(state.escorts, event.unit))
    return evolve(state, escorts=with_item(state.escorts, event.unit, state.units[event.spark].handle))


@_folds
def _shield_changed(state: State, event: e.ShieldChanged) -> State:
    return _change(state, event.unit, shield=event.after)


@_folds
def _alias_changed(state: State, event: e.AliasChanged) -> State:
    state = _name_noted(state, event.unit)
    return _change(_seen_as(state, event.unit, event.handle), event.unit, alias=event.name)


@_folds
def _summon_kept(state: State, event: e.SummonKept) -> State:
    return evolve(state, summons=with_item(state.summons, event.id, event.block))


@_folds
def _wave_planned(state: State, event: e.WavePlanned) -> State:
    return evolve(state, waves=(*state.waves, event.wave))


@_folds
def _wave_released(state: State, event: e.WaveReleased) -> State:
    return evolve(state, waves=_without(state.waves, state.waves[event.index]))


@_folds
def _wave_arrived(state: State, event: e.WaveArrived) -> State:
    units = (*state.wave_units.get(event.wave, ()), *event.units)
    return evolve(state, wave_units=with_item(state.wave_units, event.wave, units))


@_folds
def _objective_changed(state: State, event: e.ObjectiveChanged) -> State:
    if event.objective is None:
        return evolve(state, objectives=without_item(state.objectives, event.id))
    return evolve(state, objectives=with_item(state.objectives, event.id, event.objective))


@_folds
def _cue_changed(state: State, event: e.CueChanged) -> State:
    if event.cue is None:
        return evolve(state, cues=without_item(state.cues, event.id))
    return evolve(state, cues=with_item(state.cues, event.id, event.cue))


@_folds
def _relocated(state: State, event: e.Relocated) -> State:
    return _change(state, event.unit, spot=_known(state, event.spot))


@_folds
def _concealed(state: State, event: e.Concealed) -> State:
    state = _seen_as(_name_noted(state, event.unit), event.unit, event.alias)
    return _keyed(_change(state, event.unit, hidden=event.hidden), event.unit, event.key)


@_folds
def _health_changed(state: State, event: e.HealthChanged) -> State:
    return changed_item(state, "units", event.unit, {"health": event.after})


@_folds
def _fuel_changed(state: State, event: e.FuelChanged) -> State:
    return changed_item(state, "units", event.unit, {"fuel": event.after})


@_folds
def _corrected(state: State, event: e.Corrected) -> State:
    if (key := f"{event.unit}:{event.figure}") not in state.first_figures:
        first = getattr(state.units[event.unit], event.figure)
        state = evolve(state, first_figures=with_item(state.first_figures, key, first))
    return _change_with_pool(state, event.unit, **{event.figure: event.value})


@_folds
def _change_kept(state: State, event: e.ChangeKept) -> State:
    new = event.change
    others = (old for old in state.units[event.unit].changes if (old.figure, old.until) != (new.figure, new.until))
    return _change(state, event.unit, changes=(*others, new) if new.amount else tuple(others))


@_folds
def _unit_kept(state: State, event: e.UnitKept) -> State:
    return _change(state, event.unit, until=event.until)


@_folds
def _renamed(state: State, event: e.Renamed) -> State:
    names = (*state.former_names.get(event.unit, ()), state.units[event.unit].name)
    state = evolve(state, former_names={**state.former_names, event.unit: names})
    return _change(state, event.unit, name=event.name)


@_folds
def _rearmed(state: State, event: e.Rearmed) -> State:
    return _change(state, event.unit, block=evolve(state.units[event.unit].block, attacks=event.attacks))


@_folds
def _block_changed(state: State, event: e.BlockChanged) -> State:
    return _with_block(state, event.unit, event.block)


@_folds
def _became(state: State, event: e.Became) -> State:
    unit = state.units[event.unit]
    grown = unit.grown + event.max_health - unit.max_health
    state = _with_block(state, event.unit, event.block)
    return _change(state, event.unit, health=event.health, max_health=event.max_health, grown=grown)


@_folds
def _status_changed(state: State, event: e.StatusChanged) -> State:
    if event.status == "fled":
        state = _departed(state, event.unit)
    return _change(state, event.unit, status=event.status, killer=event.by if event.status == "dead" else "")


@_folds
def _raised(state: State, event: e.Raised) -> State:
    thrall = {"owner": event.owner, "health": event.health, "max_health": event.max_health, "block": event.block}
    return _change(state, event.unit, kind="thrall", status="active", killer="", shield=0, **thrall)


@_folds
def _condition_began(state: State, event: e.ConditionBegan) -> State:
    return _change(state, event.unit, conditions=(*state.units[event.unit].conditions, event.condition))


@_folds
def _condition_ended(state: State, event: e.ConditionEnded) -> State:
    return _change(state, event.unit, conditions=_without(state.units[event.unit].conditions, event.condition))


@_folds
def _phase_began(state: State, event: e.PhaseBegan) -> State:
    if not (state.begun or state.introduced):
        in_sight = {handle for handle, unit in state.units.items() if not unit.hidden}
        state = _with_keys(state, opening_keys(state, in_sight))
    return evolve(state, phase=event.phase, round=event.round, drops_taken=False)


@_folds
def _turn_began(state: State, event: e.TurnBegan) -> State:
    return evolve(state, active=state.units[event.unit].handle, turn=state.turn + 1)


@_folds
def _turn_ended(state: State, event: e.TurnEnded) -> State:
    return evolve(state, active="")


@_folds
def _tallied(state: State, event: e.Tallied) -> State:
    return evolve(state, tallies=with_item(state.tallies, event.key, event.value))


@_folds
def _tallies_cleared(state: State, event: e.TalliesCleared) -> State:
    kept = {key: value for key, value in state.tallies.items() if not key.startswith(event.span)}
    return evolve(state, tallies=MappingProxyType(kept))


@_folds
def _offered(state: State, event: e.Offered) -> State:
    return evolve(state, offers=(*state.offers, event.offer))


@_folds
def _offer_closed(state: State, event: e.OfferClosed) -> State:
    return evolve(state, offers=_without(state.offers, event.offer))


@_folds
def _rolled(state: State, event: e.Rolled) -> State:
    return evolve(state, last_roll=event.roll)


@_folds
def _drops_changed(state: State, event: e.DropsChanged) -> State:
    fewer = event.drops.fuel + event.drops.health < state.drops.fuel + state.drops.health
    return evolve(state, drops=event.drops, drops_taken=state.drops_taken or fewer)


def _clock_event(state: State, event: ClockEvent) -> State:
    return evolve(state, clocks=fold_clocks(state.clocks, event))


_FOLDS.update(dict.fromkeys(CLOCK_EVENTS, _clock_event))
# These events change nothing. They are only for the log and the summary.
_FOLDS.update(dict.fromkeys((e.Used, e.Acted, e.Noted), lambda state, event: state))
