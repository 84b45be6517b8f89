"""The GM's log line for each shared event, given the state before it."""

from collections.abc import Callable
from functools import partial

from nova_tui.core.display import LogLine, Tone
from nova_tui.core.events import Event
from nova_tui.core.text import titled
from nova_tui.systems.clocks.model import ClockChanged, ClockTicked
from nova_tui.systems.clocks.view import clock_line, players_clock_line
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.state import ACTIVE, DEAD, FLED, OVER, PC, Condition, State, Unit
from nova_tui.systems.sheet_engine.view import View
from nova_tui.systems.sheet_engine.wording import condition_text, items_text

_STATUSES = {ACTIVE: "is back in the fight", FLED: "flees"}


def narrate(view: View, state: State, event: Event, players: bool = False) -> LogLine | None:
    call = partial(called, state, players)
    match event:
        case e.Joined():
            name = event.name if event.unit == event.name.lower() else f"{event.name} ({event.unit})"
            return LogLine(f"{name} joins{'' if event.alias else ', hidden'}", units=(event.unit,))
        case e.UnitEvent() if type(event) in e.EVENTS:
            text, tone = _unit_line(view, state, call, event)
            return LogLine(text, tone, involved(event)) if text else None
        case e.RoundBegan():
            return LogLine(f"Round {event.round}", "round")
        case e.PhaseBegan():
            return LogLine("The fight is over" if event.phase == OVER else view.phases[event.phase], "turn")
        case e.Ordered() if event.order:
            return LogLine("Initiative: " + ", ".join(map(call, event.order)))
        case ClockChanged() | ClockTicked():
            return players_clock_line(state.clocks, event) if players else clock_line(state.clocks, event)
        case e.Titled():
            return LogLine(f"Title: {event.title}", "note")
        case e.Noted():
            return LogLine(f"Note: {event.text}", "note")
    return view.own_line(state, event, players)


def called(state: State, players: bool, handle: str) -> str:
    """A unit's name in the log. An enemy's comes with its handle, since enemies often share a name."""
    if not handle:
        return ""
    unit = state.units[handle]
    return unit.name if unit.kind == PC else f"{unit.name} ({state.aliases[handle] if players else handle})"


def involved(event: e.UnitEvent) -> tuple[str, ...]:
    return tuple(filter(None, (event.unit, getattr(event, "other", ""))))


def _unit_line(view: View, state: State, call: Callable[[str], str], event: e.UnitEvent) -> tuple[str, Tone]:
    unit, name = state.units[event.unit], call(event.unit)
    match event:
        case e.TurnBegan():
            return f"{name}'s turn", "turn"
        case e.Acted():
            return f"{name} {event.text} {call(event.other)}".strip(), "plain"
        case e.Rolled():
            return _roll_text(call, event), "climax" if event.outcome.startswith("critical") else "roll"
        case e.Harmed():
            return (
                f"{name} takes {event.amount}{_why(event.why)} · {_change(view, unit, 'health', event.health)}",
                "harm",
            )
        case e.Healed():
            return f"{name} heals{_why(event.why)} · {_change(view, unit, 'health', event.health)}", "heal"
        case e.Changed() | e.Spent() if event.why:
            return f"{name}: {_change(view, unit, event.key, event.value)}{_why(event.why)}", "plain"
        case e.StatusChanged():
            return (
                f"{name} {_STATUSES.get(event.status, f'is {event.status}')}",
                "kill" if event.status == DEAD else "warning",
            )
        case e.Reminded():
            return f"{name}: {event.text}", "reminder"
    return _upkeep_text(view, state, name, event), "plain"


def _upkeep_text(view: View, state: State, name: str, event: e.UnitEvent) -> str:
    match event:
        case e.Tagged():
            condition = Condition(event.name, event.until, event.last, event.amount, event.other)
            return f"{name}: {condition_text(state, condition)}"
        case e.Untagged():
            return f"{name}: {titled(event.name)} ends"
        case e.Listed():
            return f"{name}: {view.layout.label(event.key)} set to {items_text(event.items) or 'none'}"
        case e.Renamed():
            return f"{name} is now called {event.name}"
        case e.Removed():
            return f"{name} leaves the combat"
        case e.Hid():
            return f"{name} is out of sight"
        case e.Revealed():
            return f"{name} appears"
    return ""


def _roll_text(call: Callable[[str], str], roll: e.Rolled) -> str:
    other = f" against {call(roll.other)}" if roll.other else ""
    figures = " ".join(filter(None, (roll.why and f"{roll.why} = {roll.total}", roll.against and f"vs {roll.against}")))
    extras = (f"{titled(key)} {value}" for key, value in roll.extras.items() if value)
    parts = (figures, roll.outcome.replace("-", " "), *extras)
    return " · ".join(filter(None, (f"{call(roll.unit)}: {roll.what}{other}", *parts)))


def _change(view: View, unit: Unit, key: str, value: int) -> str:
    return f"{view.layout.label(key)} {unit[key]} → {value}"


def _why(why: str) -> str:
    return f" ({why})" if why else ""
