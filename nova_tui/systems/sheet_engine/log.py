"""The GM's log line for each shared event, given the state before it."""

from nova_tui.core.display import ALREADY_SEEN, LogLine, Tone
from nova_tui.core.events import Event
from nova_tui.core.text import titled
from nova_tui.core.unit_keys import labelled, relettering, usual_key
from nova_tui.systems.clocks.model import ClockChanged, ClockTicked
from nova_tui.systems.clocks.view import clock_line, players_clock_line
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.state import ACTIVE, DEAD, FLED, OVER, PC, Condition, State, Unit
from nova_tui.systems.sheet_engine.view import View
from nova_tui.systems.sheet_engine.wording import condition_text, items_text

_STATUSES = {ACTIVE: "is back in the fight", FLED: "flees"}


def narrate(view: View, state: State, event: Event, players: bool = False) -> LogLine | None:
    match event:
        case e.Joined():
            name = arrival_label(state, event)
            return LogLine(f"{name} joins{'' if event.alias else ', hidden'}", units=(event.unit,))
        case e.UnitEvent() if type(event) in e.EVENTS:
            text, tone = _unit_line(view, state, event)
            return LogLine(text, tone, involved(event)) if text else None
        case e.Introduced():
            names = {handle: unit.name for handle, unit in state.units.items()}
            text = relettering(names, state.keys, event.keys)
            return LogLine(text, "reminder") if text else None
        case e.RoundBegan():
            return LogLine(f"Round {event.round}", "round")
        case e.PhaseBegan():
            return LogLine("The fight is over" if event.phase == OVER else view.phases[event.phase], "turn")
        case e.Ordered() if event.order:
            return LogLine("Initiative: " + ", ".join(map(state.label, event.order)))
        case ClockChanged() | ClockTicked():
            return players_clock_line(state.clocks, event) if players else clock_line(state.clocks, event, state.begun)
        case e.Titled():
            return LogLine(f"Title: {event.title}", "note")
        case e.Noted():
            return LogLine(f"Note: {event.text}", "note")
    return view.own_line(state, event, players)


def arrival_label(state: State, event: e.Joined | e.Revealed) -> str:
    """The label that a unit has after this event. An event of release 1.0 or 1.1 has no key."""
    who = event if isinstance(event, e.Joined) else state.units[event.unit]
    key = event.key or usual_key(state, event.unit, hidden=not event.alias)
    return who.name if who.kind == PC else labelled(who.name, key)


def involved(event: e.UnitEvent) -> tuple[str, ...]:
    return tuple(filter(None, (event.unit, getattr(event, "other", ""))))


def _unit_line(view: View, state: State, event: e.UnitEvent) -> tuple[str, Tone]:
    unit, name = state.units[event.unit], state.label(event.unit)
    match event:
        case e.TurnBegan():
            return f"{name}'s turn", "turn"
        case e.Acted():
            return f"{name} {event.text} {state.label(event.other)}".strip(), "plain"
        case e.Rolled():
            return _roll_text(state, event), "climax" if event.outcome.startswith("critical") else "roll"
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
            return f"{name} is out of sight{ALREADY_SEEN if state.begun else ''}"
        case e.Revealed():
            now = arrival_label(state, event)
            return f"{name} appears" if now == name else f"{name} appears, and is now {now}"
    return ""


def _roll_text(state: State, roll: e.Rolled) -> str:
    other = f" against {state.label(roll.other)}" if roll.other else ""
    figures = " ".join(filter(None, (roll.why and f"{roll.why} = {roll.total}", roll.against and f"vs {roll.against}")))
    extras = (f"{titled(key)} {value}" for key, value in roll.extras.items() if value)
    parts = (figures, roll.outcome.replace("-", " "), *extras)
    return " · ".join(filter(None, (f"{state.label(roll.unit)}: {roll.what}{other}", *parts)))


def _change(view: View, unit: Unit, key: str, value: int) -> str:
    return f"{view.layout.label(key)} {unit[key]} → {value}"


def _why(why: str) -> str:
    return f" ({why})" if why else ""
