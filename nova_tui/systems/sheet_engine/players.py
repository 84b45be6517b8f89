"""The players' board, JSON and log, made from what a game's `View.allowed` lists and from nothing else.

Hidden units take no turns and keep no handle of the players', so the fight looks the same with them or without.
Until the fight starts the players see only their characters, since the GM may yet hide or remove anything else.
"""

from collections.abc import Iterable

from nova_tui.core.allow_list import AllowList, quarters
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import Board, LogLine, Row
from nova_tui.core.events import Event, Json
from nova_tui.core.immutable import evolve
from nova_tui.core.unit_keys import is_secret
from nova_tui.systems.clocks.view import players_clocks_json, shown_clocks
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine import log
from nova_tui.systems.sheet_engine.state import ENEMY, PC, State, Unit
from nova_tui.systems.sheet_engine.view import View
from nova_tui.systems.sheet_engine.wording import condition_text


def board(view: View, state: State, viewpoint: str = "") -> Board:
    known = public(view, state)

    def reword(row: Row) -> Row:
        unit = known.units[row.handle]
        if unit.kind == PC:
            return row
        badges = tuple(condition_text(known, held) for held in unit.conditions)
        return evolve(row, subtitle=view.health_in_words(unit), badges=badges)

    return view.allowed.board(view.board(known), reword)


def to_json(view: View, state: State) -> Json:
    known = public(view, state)
    data = view.to_json(known, players=True) | {"clocks": players_clocks_json(known.clocks)}
    for unit in known.side(ENEMY):
        data["units"][unit.handle]["health"] = view.health_in_words(unit)
    sheet_keys = " ".join(f"{key} {key.replace('-', '_')}" for key in view.layout.keys(PC))
    return view.allowed.plus(AllowList(friend_json=sheet_keys)).data(data)


def sheet(view: View, state: State, handle: str) -> CharacterSheet | None:
    unit = state.units.get(handle)
    if unit is None or unit.kind != PC or unit.hidden:
        return None
    return view.sheet(public(view, state), state.aliases[handle])


def public(view: View, state: State) -> State:
    """The combat as the players know it, under their own handles."""

    def known_as(handles: Iterable[str]) -> tuple[str, ...]:
        return tuple(state.aliases[handle] for handle in _in_sight(state, handles))

    seen = (_unit(view, state, unit) for unit in state.units.values() if state.in_sight(unit))
    roll = state.open_roll
    keys = {state.aliases[handle]: key for handle, key in state.keys.items() if state.begun and not is_secret(key)}
    return view.allowed.part(
        state,
        units={unit.handle: unit for unit in seen},
        active=state.aliases.get(state.active, ""),
        order=known_as(state.order),
        acted=known_as(state.acted),
        last_roll=roll and view.allowed.part(roll, unit=state.aliases.get(roll.unit, roll.unit)),
        keys=keys,
        clocks=shown_clocks(state.clocks) if state.begun else {},
        **view.own_public(state),
    )


def _unit(view: View, state: State, unit: Unit) -> Unit:
    allowed, handle = view.allowed, state.aliases[unit.handle]
    key = unit.key if state.begun else ""
    conditions = tuple(
        allowed.part(held, other=state.aliases.get(held.other, ""))
        for held in unit.conditions
        if not state.conceals(held.other)
    )
    if unit.kind == PC:
        return allowed.unit(unit, True, handle=handle, key=key, conditions=conditions)
    numbers = {"health": quarters(unit["health"], unit.most("health")), "max-health": 4}
    tallies = {key: unit.tally(key) for key in view.open_tallies}
    return allowed.unit(
        unit, False, handle=handle, key=key, conditions=conditions, numbers=numbers, lists={}, tallies=tallies
    )


def narrate(view: View, state: State, whole: Event) -> LogLine | None:
    event = view.allowed.event(whole)
    if isinstance(event, e.Joined | e.Revealed):
        return LogLine(f"{log.arrival_label(state, event)} joins", units=(event.alias,)) if event.alias else None
    if event is None or _secret(state, event):
        return None
    line = _censored_line(view, state, event)
    return line and evolve(line, units=tuple(state.aliases[handle] for handle in line.units))


def _secret(state: State, event: Event) -> bool:
    if isinstance(event, e.Ordered):
        return _in_sight(state, event.order) == _in_sight(state, state.order)
    if not isinstance(event, e.UnitEvent):
        return False
    stat_block = isinstance(event, e.Changed | e.Spent | e.Listed) and state.units[event.unit].kind == ENEMY
    return stat_block or state.conceals(*log.involved(event))


def _censored_line(view: View, state: State, event: Event) -> LogLine | None:
    enemy = isinstance(event, e.UnitEvent) and state.units[event.unit].kind == ENEMY
    match event:
        case e.Harmed() | e.Healed() if enemy:
            return _health_line(state.label(event.unit), event)
        case e.Hid():
            return LogLine(f"{state.label(event.unit)} is out of sight", units=(event.unit,))
        case e.Rolled() if enemy:
            event = evolve(event, why="")
        case e.Ordered():
            event = e.Ordered(_in_sight(state, event.order))
    return log.narrate(view, state, event, players=True)


def _health_line(name: str, event: e.Harmed | e.Healed) -> LogLine:
    if isinstance(event, e.Healed):
        return LogLine(f"{name} heals", "heal", (event.unit,))
    return LogLine(f"{name} {'is hit' if event.amount else 'takes no damage'}", "harm", (event.unit,))


def _in_sight(state: State, handles: Iterable[str]) -> tuple[str, ...]:
    return tuple(handle for handle in handles if handle in state.units and state.in_sight(state.units[handle]))
