"""The players' board, JSON and log, made from what `allowed.py` lists and from nothing else.

Each is the same with and without a hidden enemy, apart from what that enemy does to units in sight. Until the fight
starts they hold only the Sparks, since the GM may yet hide, disguise or remove anything else.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial, wraps
from typing import TypeVar

from nova_tui.core.allow_list import injury, quarters
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import Board, Group, LogLine, Row
from nova_tui.core.events import Event, Json
from nova_tui.core.immutable import EMPTY, evolve
from nova_tui.core.unit_keys import is_secret, usual_key
from nova_tui.systems.clocks.model import CLOCK_EVENTS
from nova_tui.systems.clocks.view import players_clock_line, players_clocks_json, shown_clocks
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Band, StatBlock
from nova_tui.systems.nova.for_players.allowed import ALLOWED, NOTES, TALLIES, UNIT_TALLIES
from nova_tui.systems.nova.names import typed_condition
from nova_tui.systems.nova.objectives.view import players_objective_line, players_objectives_json, shown_objectives
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.state import SQUAD_SPOT, UNNAMED_SPOT, Condition, State, Unit, Until
from nova_tui.systems.nova.views import narrate as gm
from nova_tui.systems.nova.views import view

T = TypeVar("T")

_BAND_TITLES = {Band.CLOSE: "Close to", Band.NEAR: "Near", Band.FAR: "Far from", Band.BEYOND: "Beyond, from"}


def health_word(health: int, most: int) -> str:
    return "down" if most and not health else ("unhurt", "hurt", "badly hurt")[injury(health, most)]


def _remembering_last(make: Callable[[State], T]) -> Callable[[State], T]:
    """Caches the last result by the state's identity. Every phone asks about one state, which is slow to hash."""
    last: list[tuple[State, T]] = []

    @wraps(make)
    def remembered(state: State) -> T:
        for given, made in last:
            if given is state:
                return made
        made = make(state)
        last[:] = [(state, made)]
        return made

    return remembered


def board(state: State, viewpoint: str = "") -> Board:
    known, seen = public(state), _allowed_board(state)
    viewpoint = _known_as(state, viewpoint)
    rows = {row.handle: row for group in seen.groups for row in group.rows}
    squad, *bands = view.groups(known, viewpoint, lambda unit: rows[unit.handle])
    titled = (_group(known.viewpoint(viewpoint), *pair) for pair in zip(Band, bands, strict=True))
    return evolve(seen, groups=(squad, *titled))


@_remembering_last
def _allowed_board(state: State) -> Board:
    """The players' board, made once for all viewpoints, since those change only which band a row is in."""
    known = public(state)
    return ALLOWED.board(view.board(known), lambda row: _row(known.units[row.handle], row))


def to_json(state: State) -> Json:
    known = public(state)
    data = view.to_json(known)
    for handle, unit in known.units.items():
        if unit.kind == "enemy":
            data["units"][handle]["wounds"] = health_word(unit.health, unit.max_health)
    data |= {"clocks": players_clocks_json(known.clocks), "objectives": players_objectives_json(known)}
    return ALLOWED.data(data)


def sheet(state: State, handle: str) -> CharacterSheet | None:
    return view.sheet(public(state), _known_as(state, handle))


@_remembering_last
def public(state: State) -> State:
    """The combat as the players know it, under their own handles."""
    seen = [unit for unit in state.units.values() if state.in_sight(unit)]
    landmarks = state.landmarks if state.begun else ()
    # Unnamed spots are numbered afresh, since a gap would show where a hidden unit stands.
    unnamed = dict.fromkeys(unit.spot for unit in seen if not is_named(unit.spot))
    spots = {spot: spot for spot in (*(unit.spot for unit in seen), *landmarks, SQUAD_SPOT)}
    spots |= {spot: f"{UNNAMED_SPOT}{number}" for number, spot in enumerate(unnamed, 1)}
    units, tallies = {}, {key: state.tallies.get(key, 0) for key in TALLIES}
    for unit in seen:
        handle = _known_as(state, unit.handle)
        units[handle] = _unit(state, unit, spots[unit.spot])
        tallies |= {f"{key}:{handle}": state.tallies.get(f"{key}:{unit.handle}", 0) for key in UNIT_TALLIES}
    keys = {state.aliases.get(handle, handle): key for handle, key in state.keys.items() if not is_secret(key)}
    return ALLOWED.part(
        state,
        keys=keys if state.begun else EMPTY,
        landmarks=landmarks,
        units=units,
        spots={name: state.spots[spot] for spot, name in spots.items()},
        tallies=tallies,
        escorts={_known_as(state, unit): spark for unit, spark in state.escorts.items() if not _hidden(state, unit)},
        clocks=shown_clocks(state.clocks) if state.begun else EMPTY,
        objectives=shown_objectives(state) if state.begun else EMPTY,
        drops=state.drops.seen,
        last_roll=state.last_roll and ALLOWED.part(state.last_roll),
    )


def _unit(state: State, unit: Unit, spot: str) -> Unit:
    conditions = (_condition(state, held, partial(_known_as, state)) for held in unit.conditions)
    known = ALLOWED.unit(
        unit,
        friend=unit.kind != "enemy",
        handle=_known_as(state, unit.handle),
        name=unit.alias or unit.name,
        key=unit.key if state.begun else "",
        spot=spot,
        conditions=tuple(filter(None, conditions)),
    )
    if unit.kind == "enemy":
        # The players can see that an enemy has a shield, but not how much the shield will take.
        marks = (*known.conditions, Condition(typed_condition("shielded"))) if unit.shield else known.conditions
        return evolve(known, health=quarters(unit.health, unit.max_health), max_health=4, conditions=marks)
    return evolve(known, block=StatBlock("", attacks=unit.block.attacks))


def _condition(state: State, held: Condition, rename: Callable[[str], str]) -> Condition | None:
    """A condition as the players know it; None if it is secret. A hidden unit is not shown as its source."""
    unseen_source = _hidden(state, held.source)
    if held.secret or held.name == "immune" or (held.name == "taunted" and unseen_source):
        return None
    until = Until() if _hidden(state, held.until.owner) else ALLOWED.part(held.until, owner=rename(held.until.owner))
    known = ALLOWED.part(held, until=until, amount=0 if held.name == "berserk" else held.amount)
    return evolve(known, ability="", label="") if unseen_source else evolve(known, source=rename(held.source))


def _hidden(state: State, handle: str) -> bool:
    return handle in state.units and not state.in_sight(state.units[handle])


def _known_as(state: State, handle: str) -> str:
    return "" if _hidden(state, handle) else state.aliases.get(handle, handle)


def as_named(state: State, unit: Unit) -> Unit:
    """The unit with the handle and the name by which the players know it. Nothing else is concealed."""
    return evolve(unit, handle=_known_as(state, unit.handle), name=unit.alias or unit.name)


def _group(viewer: Unit | None, band: Band, group: Group) -> Group:
    """Adds the viewer's name to the title of a band that has units in it."""
    if viewer and (group.rows or group.places):
        return evolve(group, title=f"{_BAND_TITLES[band]} {viewer.name}")
    return group


def _row(unit: Unit, row: Row) -> Row:
    subtitle = health_word(unit.health, unit.max_health) if unit.kind == "enemy" else row.subtitle
    return evolve(row, subtitle=subtitle, place=row.place if is_named(row.place) else "")


def narrate(state: State, whole: Event) -> LogLine | None:
    event = ALLOWED.event(whole)
    if isinstance(event, CLOCK_EVENTS):
        return players_clock_line(state.clocks, event)
    if isinstance(event, e.ObjectiveChanged):
        return players_objective_line(state, event)
    if isinstance(event, e.UnitAdded):
        return None if event.unit.hidden else _appears(_as_seen(state, event.unit, event.alias, event.unit.key))
    if isinstance(event, e.Concealed) and not event.hidden:
        return _appears(_as_seen(state, state.units[event.unit], event.alias, event.key))
    if isinstance(event, e.Rejoined):
        return _rejoins(state, event)
    handle = getattr(event, "unit", "")
    told = _as_told(state, event) if event and not _hidden(state, handle) else None
    if told is None:
        return None
    named = evolve(state, units=_UnitsByAlias(state), departed=EMPTY)
    if isinstance(told, e.HealthChanged) and named.units[handle].kind == "enemy":
        return _enemy_health(named.units[handle], told, gm.reason(named, told))
    if isinstance(told, e.ShieldChanged) and named.units[handle].kind == "enemy":
        return _enemy_shield(named.units[handle], told)
    if isinstance(told, e.Concealed):
        return LogLine(f"{named.label(handle)} is hidden", units=(_known_as(state, handle),))
    if isinstance(told, e.Became):
        return LogLine(f"{named.label(handle)} changes form", "climax", (_known_as(state, handle),))
    if isinstance(told, e.AliasChanged):
        return _new_name(named.units[handle], told, state.units[handle].name)
    line = gm.narrate(named, told)
    return line and evolve(line, units=(_known_as(state, handle),) if handle else ())


def _as_told(state: State, event: Event) -> Event | None:
    """The event without the parts that the players may not know; None if nothing is left."""
    match event:
        case e.Noted() if event.kind not in NOTES:
            return None
        case e.Acted() if _hidden(state, event.target):
            return evolve(event, target="") if event.move else None
        case e.Renamed() if state.units[event.unit].alias:
            return None
        case e.HealthChanged():
            return event if _may_give_reason(state, event) else evolve(event, why="", agent="")
        case e.FuelChanged(spent=False) if event.after <= event.before and event.why != e.FUEL_SET:
            # The event does not say who drained it, and the reason could be a hidden enemy's keyword.
            return evolve(event, why="")
        case e.ConditionBegan() | e.ConditionEnded():
            condition = _condition(state, event.condition, rename=str)
            return evolve(event, condition=condition) if condition else None
        case e.DropsChanged(told=str(told)):
            return evolve(event, why=told)
        case e.Rolled():
            return e.Rolled(ALLOWED.part(event.roll))
    return event


def _as_seen(state: State, unit: Unit, handle: str, key: str) -> Unit:
    """A unit as it comes into sight, given the handle and the key that its event gives it, if any."""
    handle = handle or state.aliases.get(unit.handle, unit.handle)
    key = key or usual_key(state, unit.handle, hidden=False)
    return evolve(unit, handle=handle, name=unit.alias or unit.name, key=key)


def _appears(unit: Unit) -> LogLine:
    return LogLine(f"{unit.label} {'joins' if unit.kind == 'spark' else 'appears'}", units=(unit.handle,))


def _rejoins(state: State, event: e.Rejoined) -> LogLine | None:
    """The line for a unit that comes back. A unit that was removed is found in `departed`."""
    unit = state.units.get(event.unit) or state.departed[event.unit].unit
    if unit.hidden:
        return None
    seen = _as_seen(state, unit, event.alias, event.key)
    if is_secret(unit.key):
        # The unit was removed during set-up, so the players have never seen it.
        return _appears(seen)
    return LogLine(f"{seen.label} rejoins the fight", "heal", (seen.handle,))


def _new_name(known: Unit, event: e.AliasChanged, true_name: str) -> LogLine | None:
    """The line for an alias being lifted. A new alias gets no line, since one would link it to the old name."""
    return None if event.name else LogLine(f"{known.label} turns out to be {true_name}", units=(known.handle,))


def _enemy_shield(enemy: Unit, event: e.ShieldChanged) -> LogLine | None:
    if event.cause == "harm":
        return LogLine(f"{enemy.label}'s shield {'holds' if event.after else 'breaks'}", units=(enemy.handle,))
    if event.cause == "finish" or bool(event.before) == bool(event.after):
        return None
    return LogLine(f"{enemy.label} is {'shielded' if event.after else 'no longer shielded'}", units=(enemy.handle,))


def _enemy_health(enemy: Unit, event: e.HealthChanged, why: str) -> LogLine | None:
    """The line for a change in an enemy's Health. It has no figures, or the players could add them up."""
    if event.cause == "set" or not (event.after or event.cause == "harm"):
        return None
    deed = "recovers" if event.cause == "heal" else "is hit" if event.amount else "is unharmed"
    now = f" · {health_word(event.after, enemy.max_health)}" if event.after and event.amount else ""
    return LogLine(f"{why}{enemy.label} {deed}{now}", "heal" if event.cause == "heal" else "harm", (enemy.handle,))


def _may_give_reason(state: State, event: e.HealthChanged) -> bool:
    if _hidden(state, event.by) or _hidden(state, event.agent):
        return False
    # A reason stored by release 1.0 or 1.1 may hold an enemy's true name and the GM's handle for it.
    return state.introduced or not any(
        unit.alias or state.aliases.get(handle, handle) != handle for handle, unit in state.units.items()
    )


class _UnitsByAlias(Mapping[str, Unit]):
    """The units in sight, still keyed by the GM's handles as events are, but labelled as the players know them."""

    def __init__(self, state: State) -> None:
        self._state = state

    def __getitem__(self, handle: str) -> Unit:
        unit = self._state.units[handle]
        if unit.hidden:
            raise KeyError(handle)
        return as_named(self._state, unit)

    def __iter__(self) -> Iterator[str]:
        return (handle for handle, unit in self._state.units.items() if not unit.hidden)

    def __len__(self) -> int:
        return sum(1 for _ in self)
