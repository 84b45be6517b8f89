"""Clocks on the board, in the JSON and in the log, for the GM and for the players."""

from nova_tui.core.display import ALREADY_SEEN, ClockRow, LogLine
from nova_tui.core.events import Json
from nova_tui.core.immutable import evolve
from nova_tui.systems.clocks.lasting import lasting_text
from nova_tui.systems.clocks.model import Clock, ClockEvent, Clocks, ClockTicked


def clock_rows(clocks: Clocks) -> tuple[ClockRow, ...]:
    return tuple(ClockRow(key, c.name, c.filled, c.size, c.per_round, c.hidden, c.until) for key, c in clocks.items())


def clocks_json(clocks: Clocks) -> Json:
    return {key: _json(clock) | {"hidden": clock.hidden, "until": clock.until or None} for key, clock in clocks.items()}


def shown_clocks(clocks: Clocks) -> Clocks:
    """The clocks that the players know of."""
    return {key: clock for key, clock in clocks.items() if not clock.hidden}


def players_clocks_json(clocks: Clocks) -> Json:
    return {key: _json(clock) for key, clock in shown_clocks(clocks).items()}


def clock_line(clocks: Clocks, event: ClockEvent, begun: bool = True) -> LogLine:
    if isinstance(event, ClockTicked):
        return _ticked(clocks[event.id], event.filled)
    before, after = clocks.get(event.id), event.clock
    if after is None:
        return LogLine(f"Clock {clocks[event.id].name} is removed")
    if before and evolve(before, hidden=not before.hidden) == after:
        seen = ALREADY_SEEN if begun and after.hidden else ""
        return LogLine(f"Clock {after.name} is {'hidden' if after.hidden else 'revealed'}{seen}")
    if before and before != after == evolve(before, until=after.until):
        return LogLine(f"Clock {after.name} is kept {lasting_text(after.until)}")
    return _described(after)


def players_clock_line(clocks: Clocks, event: ClockEvent) -> LogLine | None:
    """The players' log line for a clock's event. To them a clock begins when it is revealed."""
    known = shown_clocks(clocks)
    if isinstance(event, ClockTicked) or event.clock is None:
        return clock_line(known, event) if event.id in known else None
    return None if event.clock.hidden else _described(event.clock)


def _json(clock: Clock) -> Json:
    return {"name": clock.name, "size": clock.size, "filled": clock.filled, "per": "round" if clock.per_round else None}


def _described(clock: Clock) -> LogLine:
    pace = ", and one fills as each round ends" if clock.per_round else ""
    until = clock.until and f" · {lasting_text(clock.until)}"
    kind = "Hidden clock" if clock.hidden else "Clock"
    return LogLine(f"{kind} {clock.name}: {clock.filled} of {clock.size} filled{pace}{until}")


def _ticked(clock: Clock, filled: int) -> LogLine:
    if filled == clock.filled:
        return LogLine(f"Clock {clock.name} stays at {filled} of {clock.size}")
    change = f"{clock.filled} → {filled} of {clock.size}"
    if filled >= clock.size:
        return LogLine(f"Clock {clock.name} is full · {change}", "climax")
    return LogLine(f"Clock {clock.name} {'ticks' if filled > clock.filled else 'goes back'} · {change}")
