"""Who stands where, as the board draws it. Rows are made on demand, so that only those in sight cost anything."""

from collections.abc import Callable, Container, Sequence
from itertools import groupby
from typing import NamedTuple

from nova_tui.core.display import Board, ClockRow, Group, ObjectiveRow, Row

#: With this many groups, the first runs across the top and the others stand below it.
_STACKED = 4


class Place(NamedTuple):
    """A heading over the units that stand together."""

    name: str
    #: The names of units that stand there, but have their cards elsewhere.
    company: str = ""
    #: False for a spot that the tracker only numbered. The board leaves the number out.
    named: bool = True

    @property
    def text(self) -> str:
        return " · ".join(filter(None, (self.name if self.named else "", self.company)))


class Column(NamedTuple):
    title: str
    #: Each place, followed by the handles of the units there.
    entries: Sequence[Place | str]
    #: What follows the title.
    note: str = ""

    @property
    def handles(self) -> list[str]:
        return [entry for entry in self.entries if type(entry) is str]


class Battlefield(NamedTuple):
    #: The handles of the cards across the top, or None for a board that has no such row.
    squad: Sequence[str] | None
    columns: Sequence[Column]
    row: Callable[[str], Row | None]
    active: str = ""
    #: The board's heading. It takes no rows of its own.
    title: str = ""
    status: Sequence[str] = ()
    objectives: tuple[ObjectiveRow, ...] = ()
    clocks: tuple[ClockRow, ...] = ()
    #: The name of the unit that ranges are measured from, and its range to a unit's handle or a place's name.
    viewer: str = ""
    range_to: Callable[[str], str] = lambda _: ""


class Select(NamedTuple):
    """What a click on a unit reports."""

    handle: str


class Marks(NamedTuple):
    """What is drawn over the field."""

    lit: Sequence[str] = ()
    selected: str = ""
    #: The units whose keys would answer the open question.
    offered: Container[str] = ()
    #: A unit as a preview foresees it.
    after: Callable[[str], Row | None] | None = None


def field_of(board: Board) -> Battlefield:
    rows = {row.handle: row for group in board.groups for row in group.rows}
    squad, groups = None, board.groups
    if len(groups) >= _STACKED:
        squad, groups = [row.handle for row in groups[0].rows], groups[1:]
    columns = [_column(group) for group in groups]
    return Battlefield(
        squad, columns, rows.get, board.active, board.title, board.status, board.objectives, board.clocks
    )


def _column(group: Group) -> Column:
    entries: list[Place | str] = []
    for place, rows in groupby(group.rows, lambda row: row.place):
        if place or entries:
            entries.append(Place(place))
        entries += (row.handle for row in rows)
    return Column(group.title, [*entries, *map(Place, group.places)])
