"""What the players may know, in one shape for every system. Whatever is not listed is secret.

A system builds the players' state from the listed fields alone, and draws their board, sheets and JSON from that.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from nova_tui.core.display import Board, Group, Row
from nova_tui.core.events import Event, Json
from nova_tui.core.immutable import EMPTY, evolve, immutable

T = TypeVar("T")

_BOARD = "title round status active over clocks objectives"
_ROW = "handle name subtitle badges standing place side key injury"
_FRIEND_ROW = "meters details"


@immutable
class AllowList:
    """What one system's players may know. Each list of names is one string, with spaces between the names.

    A friend is any unit but an enemy.
    """

    #: By class, the public fields of the state and of its parts, such as a unit.
    fields: Mapping[type, str] = EMPTY
    #: The events that may have a line in the players' log, and the fields from which the line may be worded.
    events: Mapping[type[Event], str] = EMPTY
    json: str = ""
    unit_json: str = ""
    #: The further fields that the players know of a friend.
    friend_fields: str = ""
    friend_json: str = ""

    def plus(self, more: "AllowList") -> "AllowList":
        return AllowList(
            {**self.fields, **more.fields},
            {**self.events, **more.events},
            f"{self.json} {more.json}",
            f"{self.unit_json} {more.unit_json}",
            f"{self.friend_fields} {more.friend_fields}",
            f"{self.friend_json} {more.friend_json}",
        )

    def part(self, part: T, **given: Any) -> T:
        """A copy of one part of the state with only its listed fields and those given.

        The rest are at their defaults.
        """
        listed = (self.fields.get(kind, "") for kind in type(part).__mro__)
        return _only(part, " ".join(listed), given)

    def unit(self, unit: T, friend: bool, **given: Any) -> T:
        return _only(unit, f"{self.fields[type(unit)]} {self.friend_fields if friend else ''}", given)

    def event(self, event: Event) -> Event | None:
        return _only(event, self.events[type(event)], {}) if type(event) in self.events else None

    def board(self, board: Board, reword: Callable[[Row], Row]) -> Board:
        groups = (
            Group(group.title, tuple(_row(reword(row)) for row in group.rows), group.places) for group in board.groups
        )
        return evolve(_only(board, _BOARD, {"groups": ()}), groups=tuple(groups))

    def data(self, data: Json) -> Json:
        kept = _keys(data, self.json.split())
        units = {}
        for handle, unit in data["units"].items():
            allowed = self.unit_json if unit["kind"] == "enemy" else f"{self.unit_json} {self.friend_json}"
            units[handle] = _keys(unit, allowed.split())
        return kept | {"units": units}


def quarters(health: int, most: int) -> int:
    """Health out of 4, which is enough to put it in words: 4 only if unhurt, and 0 only if there is none left."""
    if health >= most:
        return 4
    return 0 if health <= 0 else min(3, -(-4 * health // most))


def injury(health: int, most: int) -> int:
    """How hurt a unit looks, from 0 to 2. See `Row.injury`."""
    return 0 if health >= most else 1 if 2 * health > most else 2


def _row(row: Row) -> Row:
    return _only(row, _ROW if row.side == "enemy" else f"{_ROW} {_FRIEND_ROW}", {})


def _only(thing: T, names: str, given: Mapping[str, Any]) -> T:
    return type(thing)(**{name: getattr(thing, name) for name in names.split()} | dict(given))


def _keys(data: Json, allowed: Iterable[str]) -> Json:
    wanted = set(allowed)
    return {key: value for key, value in data.items() if key in wanted}
