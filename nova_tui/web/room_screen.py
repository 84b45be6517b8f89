"""What the room's screen and a phone's map show, taken only from the players' board, map and log."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from nova_tui.combat.players_story import PlayersStory
from nova_tui.core.display import Board, LogLine, Row
from nova_tui.core.field_map import FieldMap
from nova_tui.core.system import System

#: The room's screen has room for about this many lines of the log.
LOG_LINES = 8


class UnitGroup(NamedTuple):
    """The units of one name that stand together. A dozen rats then take two lines, and not twelve."""

    name: str
    side: str
    rows: tuple[Row, ...]

    @property
    def badges(self) -> list[tuple[str, str]]:
        """Each condition once, with the keys of the units that have it; with no keys if they all do."""
        keys: dict[str, list[str]] = {}
        for row in self.rows:
            for badge in row.badges:
                keys.setdefault(badge, []).append(row.key.upper())
        return [(badge, "" if len(held) == len(self.rows) else " ".join(held)) for badge, held in keys.items()]


class RoomView(NamedTuple):
    board: Board
    field_map: FieldMap
    #: The latest step first.
    steps: Sequence[tuple[LogLine, ...]]
    is_replay: bool = False

    @property
    def squad(self) -> list[Row]:
        return [row for group in self.board.groups for row in group.rows if row.side == "squad"]

    @property
    def lit(self) -> frozenset[str]:
        """The units that the latest step changed."""
        return frozenset(unit for step in self.steps[:1] for line in step for unit in line.units)


def room_view(
    system: System[Any], state: Any, steps: Sequence[tuple[LogLine, ...]], is_replay: bool = False
) -> RoomView:
    """`steps` is the players' log, the latest step first."""
    shown, lines = [], LOG_LINES
    for step in steps:
        if lines > 0:
            shown.append(step[:LOG_LINES])
            lines -= len(step)
    return RoomView(system.players_board(state), system.players_map(state), shown, is_replay)


def replay_view(system: System[Any], story: PlayersStory, number: int) -> RoomView:
    steps = [story.log(earlier) for earlier in range(number, max(0, number - LOG_LINES), -1)]
    return room_view(system, story.state_after(number), steps, is_replay=True)


def unit_groups(rows: Iterable[Row]) -> list[UnitGroup]:
    """Groups the units that share a name and a side. A character is never grouped with another unit."""
    alike: dict[tuple[str, str, str], list[Row]] = {}
    for row in rows:
        alike.setdefault((row.name, row.side, row.handle if row.side == "squad" else ""), []).append(row)
    return [UnitGroup(name, side, tuple(rows)) for (name, side, _), rows in alike.items()]
