"""What the players may know. This is the one place where secrets are filtered.

Hidden units take no turns and keep no handle of the players', so the fight looks the same with them or without.
"""

from attrs import evolve

from nova_tui.core.display import Board, LogLine, Row
from nova_tui.core.events import Event, Json
from nova_tui.systems.clocks.view import players_clocks_json, shown_clocks
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine import log
from nova_tui.systems.sheet_engine.state import ENEMY, PC, State, Unit
from nova_tui.systems.sheet_engine.view import View, outline_json, roll_json
from nova_tui.systems.sheet_engine.wording import condition_text


def board(view: View, state: State) -> Board:
    rows = {unit.handle: _row(view, state, unit) for unit in _seen(state)}
    public = evolve(state, order=_order(state, state.order), clocks=shown_clocks(state.clocks))
    return view.framed(public, rows, state.aliases.get(state.active, ""))


def to_json(view: View, state: State) -> Json:
    alias = state.aliases
    units = {alias[unit.handle]: _unit_json(view, unit) for unit in _seen(state)}
    order = (alias[handle] for handle in _order(state, state.order))
    roll = roll_json(state.open_roll, alias[state.open_roll.unit]) if state.open_roll else None
    framed = view.framed_json(state, alias.get(state.active, ""), order, units, roll)
    return framed | {"clocks": players_clocks_json(state.clocks)} | view.own_json(state, True)


def narrate(view: View, state: State, event: Event) -> LogLine | None:
    if isinstance(event, e.Joined | e.Revealed):
        name = event.name if isinstance(event, e.Joined) else state.units[event.unit].name
        return LogLine(f"{name} joins", units=(event.alias,)) if event.alias else None
    if _secret(state, event):
        return None
    line = _censored_line(view, state, event)
    return line and evolve(line, units=tuple(state.aliases[handle] for handle in line.units))


def _secret(state: State, event: Event) -> bool:
    if isinstance(event, e.Ordered):
        return _order(state, event.order) == _order(state, state.order)
    if not isinstance(event, e.UnitEvent):
        return isinstance(event, e.Noted)
    stat_block = isinstance(event, e.Changed | e.Spent | e.Listed) and state.units[event.unit].kind == ENEMY
    return stat_block or isinstance(event, e.Reminded) or state.conceals(*log.involved(event))


def _censored_line(view: View, state: State, event: Event) -> LogLine | None:
    enemy = isinstance(event, e.UnitEvent) and state.units[event.unit].kind == ENEMY
    match event:
        case e.Harmed() | e.Healed() if enemy:
            return _health_line(log.called(state, True, event.unit), event)
        case e.Harmed():
            event = evolve(event, why="")
        case e.Rolled():
            event = evolve(event, why="" if enemy else event.why, against="")
        case e.Ordered():
            event = e.Ordered(_order(state, event.order))
    return log.narrate(view, state, event, players=True)


def _health_line(name: str, event: e.Harmed | e.Healed) -> LogLine:
    if isinstance(event, e.Healed):
        return LogLine(f"{name} heals", "heal", (event.unit,))
    return LogLine(f"{name} {'is hit' if event.amount else 'takes no damage'}", "harm", (event.unit,))


def _seen(state: State) -> list[Unit]:
    return [
        evolve(unit, about="", conditions=tuple(held for held in unit.conditions if not state.conceals(held.other)))
        for unit in state.units.values()
        if not unit.hidden
    ]


def _order(state: State, order: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(handle for handle in order if not state.conceals(handle))


def _row(view: View, state: State, unit: Unit) -> Row:
    alias = state.aliases[unit.handle]
    if unit.kind == PC:
        return evolve(view.row(state, unit), handle=alias)
    badges = tuple(condition_text(state, held) for held in unit.conditions)
    return Row(
        alias, unit.name, view.health_in_words(unit), badges=badges, standing=view.standing(state, unit), side="enemy"
    )


def _unit_json(view: View, unit: Unit) -> Json:
    return view.unit_json(unit) if unit.kind == PC else outline_json(unit) | {"health": view.health_in_words(unit)}
