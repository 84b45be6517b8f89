"""What the players may know. Secrets are filtered here and nowhere else, from the log too.

Each view is drawn from a state with the secrets taken out, so it is the same with and without a hidden enemy.
"""

import re
from collections.abc import Iterator, Mapping

import attrs

from nova_tui.core.display import Board, Group, LogLine, Row
from nova_tui.core.events import Event, Json
from nova_tui.core.immutable import evolve
from nova_tui.systems.clocks.model import CLOCK_EVENTS
from nova_tui.systems.clocks.view import players_clock_line, players_clocks_json, shown_clocks
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import narrate as gm
from nova_tui.systems.nova import view
from nova_tui.systems.nova.blocks import Mission, StatBlock
from nova_tui.systems.nova.objectives.view import players_objective_line, players_objectives_json, shown_objectives
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.state import SQUAD_SPOT, UNNAMED_SPOT, Condition, Drops, State, Unit

_BAND_TITLES = {"Close": "Close to", "Near": "Near", "Far": "Far from", "Beyond": "Beyond, from"}
_UNSEEN = "something"
_NEVER = (e.MissionSet, e.WavePlanned, e.WaveReleased, e.RuleSet, e.Corrected, e.Rearmed, e.Offered, e.CueChanged)


def health_word(health: int, most: int) -> str:
    if health >= most:
        return "unhurt"
    return "down" if not health else "hurt" if health * 2 > most else "badly hurt"


def board(state: State) -> Board:
    public = _public(state)
    whole = view.board(public)
    return attrs.evolve(whole, groups=tuple(_group(public, group) for group in whole.groups), reminders=())


def to_json(state: State) -> Json:
    public = _public(state)
    data = view.to_json(public)
    for handle, unit in data["units"].items():
        del unit["hidden"], unit["killer"]
        if unit["kind"] == "enemy":
            for secret in ("health", "max_health", "harm", "elite"):
                del unit[secret]
            unit["wounds"] = health_word(public.units[handle].health, public.units[handle].max_health)
    data |= {"clocks": players_clocks_json(state.clocks), "objectives": players_objectives_json(state)}
    return {key: value for key, value in data.items() if key not in ("pool", "waves", "offers", "cues")}


def narrate(state: State, event: Event) -> LogLine | None:
    if isinstance(event, CLOCK_EVENTS):
        return players_clock_line(state.clocks, event)
    if isinstance(event, e.ObjectiveChanged):
        return players_objective_line(state, event)
    if isinstance(event, e.UnitAdded):
        return None if event.unit.hidden else _appears(event.unit, event.alias)
    if isinstance(event, e.Concealed) and not event.hidden:
        return _appears(state.units[event.unit], event.alias or state.aliases[event.unit])
    unit = state.units.get(getattr(event, "unit", ""))
    if isinstance(event, _NEVER) or (unit and unit.hidden):
        return None
    if isinstance(event, e.Noted) and event.kind in ("note", "reminder"):
        return None
    named = evolve(state, units=_UnitsByAlias(state))
    if isinstance(event, e.HealthChanged):
        event = attrs.evolve(event, why=_why(state, event))
    if isinstance(event, e.HealthChanged) and unit:
        return _health(named.units[unit.handle], event)
    if isinstance(event, e.ConditionBegan | e.ConditionEnded):
        if event.condition.name == "immune":
            return None
        event = attrs.evolve(event, condition=attrs.evolve(event.condition, amount=_told(event.condition)))
    line = gm.narrate(named, event)
    return line and attrs.evolve(line, units=(named.units[unit.handle].handle,) if unit else ())


def _appears(unit: Unit, alias: str) -> LogLine:
    unit = evolve(unit, handle=alias or unit.handle)
    return LogLine(f"{unit.label} {'joins' if unit.kind == 'spark' else 'appears'}", units=(unit.handle,))


def _health(unit: Unit, event: e.HealthChanged) -> LogLine | None:
    """No sums, which would spell out keywords; and for an enemy no figures, which would add up to its Health."""
    if unit.kind != "enemy":
        line = gm.narrate(State(units={event.unit: unit}), attrs.evolve(event, sum=""))
        return line and attrs.evolve(line, units=(unit.handle,))
    if event.cause == "set" or not (event.after or event.cause == "harm"):
        return None
    deed = "recovers" if event.cause == "heal" else "is hit" if event.amount else "is unharmed"
    now = f" · {health_word(event.after, unit.max_health)}" if event.after and event.amount else ""
    why = f"{event.why}: " if event.why else ""
    return LogLine(f"{why}{unit.label} {deed}{now}", "heal" if event.cause == "heal" else "harm", (unit.handle,))


def _why(state: State, event: e.HealthChanged) -> str:
    """It may name an enemy that was made to strike another, by the GM's handle."""

    def alias(match: re.Match[str]) -> str:
        labelled = event.why[: match.end()].endswith(state.label(match[0]))
        return _known_as(state, match[0]) if labelled else match[0]

    return "" if _known_as(state, event.by) == _UNSEEN else re.sub(r"\b[a-z][0-9]+\b", alias, event.why)


def _told(condition: Condition) -> int:
    return 0 if condition.name == "berserk" else condition.amount


def _condition(state: State, held: Condition) -> Condition:
    until = attrs.evolve(held.until, owner=_known_as(state, held.until.owner))
    return attrs.evolve(held, amount=_told(held), source=_known_as(state, held.source), until=until)


def _known_as(state: State, handle: str) -> str:
    return _UNSEEN if handle in state.units and state.units[handle].hidden else state.aliases.get(handle, handle)


def _group(public: State, group: Group) -> Group:
    """The players cannot move the viewpoint, so each band in use says whose it is."""
    viewer, title = public.viewpoint(), group.title
    if viewer and group.rows and title in _BAND_TITLES:
        title = f"{_BAND_TITLES[title]} {viewer.name}"
    return Group(title, tuple(_row(public.units[row.handle], row) for row in group.rows))


def _row(unit: Unit, row: Row) -> Row:
    place = row.place if is_named(row.place) else ""
    if unit.kind != "enemy":
        return attrs.evolve(row, place=place)
    return attrs.evolve(row, subtitle=health_word(unit.health, unit.max_health), meters=(), place=place)


class _UnitsByAlias(Mapping[str, Unit]):
    """Still keyed by the GM's handles, as events are, but labelled as the players know each unit."""

    def __init__(self, state: State) -> None:
        self._state = state

    def __getitem__(self, handle: str) -> Unit:
        unit = self._state.units[handle]
        if unit.hidden:
            return evolve(unit, name=_UNSEEN, kind="hazard")
        return evolve(unit, handle=self._state.aliases.get(handle, handle))

    def __iter__(self) -> Iterator[str]:
        return iter(self._state.units)

    def __len__(self) -> int:
        return len(self._state.units)


def _public(state: State) -> State:
    seen = [unit for unit in state.units.values() if not unit.hidden]
    unnamed = dict.fromkeys(unit.spot for unit in seen if not is_named(unit.spot))
    spots = {unit.spot: unit.spot for unit in seen} | {SQUAD_SPOT: SQUAD_SPOT}
    spots |= {spot: f"{UNNAMED_SPOT}{number}" for number, spot in enumerate(unnamed, 1)}
    units, tallies = {}, {key: count for key, count in state.tallies.items() if ":acted:" not in key}
    for unit in seen:
        alias = state.aliases.get(unit.handle, unit.handle)
        conditions = tuple(_condition(state, held) for held in unit.conditions if held.name != "immune")
        block = StatBlock("", attacks=() if unit.kind == "enemy" else unit.block.attacks)
        units[alias] = evolve(unit, handle=alias, spot=spots[unit.spot], block=block, conditions=conditions)
        tallies[f"round:acted:{alias}"] = state.tally("round", "acted", unit.handle)
    drops = state.drops
    return evolve(
        state,
        units=units,
        patrons=(),
        spots={name: state.spots[spot] for spot, name in spots.items()},
        tallies=tallies,
        drops=Drops(drops.owed - drops.unseen, drops.fuel, drops.health),
        mission=Mission(),
        aliases={},
        clocks=shown_clocks(state.clocks),
        objectives=shown_objectives(state),
        cues={},
    )
