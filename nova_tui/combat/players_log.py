"""The players' log. It begins as the fight starts, with the field as it then stands."""

from collections.abc import Iterator
from typing import Any

from nova_tui.combat.plain_text import goal_texts
from nova_tui.core.display import Board, LogLine, Side
from nova_tui.core.events import Event
from nova_tui.core.system import System

_HEADINGS: dict[Side, str] = {
    "squad": "The squad",
    "minion": "With them",
    "ally": "With them",
    "enemy": "Against them",
    "object": "Also there",
}


def told(system: System[Any], before: Any, event: Event, after: Any) -> list[LogLine]:
    """The players' lines for one event."""
    if not system.begun(after):
        return []
    opening = [] if system.begun(before) else list(_opening(system.players_board(after)))
    line = system.players_narrate(before, event)
    return [*opening, line] if line else opening


def _opening(board: Board) -> Iterator[LogLine]:
    rows = sorted((row for group in board.groups for row in group.rows), key=lambda row: (len(row.key), row.key))
    for heading in dict.fromkeys(_HEADINGS.values()):
        if there := [row for row in rows if _HEADINGS[row.side] == heading]:
            names = ", ".join(row.label for row in there)
            yield LogLine(f"{heading}: {names}", units=tuple(row.handle for row in there))
    yield from map(LogLine, goal_texts(board))
