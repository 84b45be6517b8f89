"""The field as it is: a column for each step of the line, its places, and who stands in each.

It is laid out once, here. The terminal, the phones and the room's screen only draw it.
"""

from collections.abc import Iterable
from itertools import pairwise

from nova_tui.core.display import Row
from nova_tui.core.immutable import immutable

#: More empty steps in a row than this are drawn as one column.
_EMPTY_STEPS_DRAWN = 2


@immutable
class MapPlace:
    #: Empty for a place that nobody named.
    name: str
    #: The units there, the squad first. Empty for a named place where nobody stands.
    rows: tuple[Row, ...]


@immutable
class MapColumn:
    """One step along the line of battle. With no places it is open ground."""

    places: tuple[MapPlace, ...] = ()
    #: How many steps of open ground the column stands for.
    steps: int = 1


@immutable
class FieldMap:
    """The map. It has no columns in a game that keeps no positions."""

    columns: tuple[MapColumn, ...] = ()
    #: How to read ranges from the map, in short phrases.
    legend: tuple[str, ...] = ()


def lay_out(places: Iterable[tuple[int, MapPlace]], legend: tuple[str, ...]) -> FieldMap:
    """Makes a map from each place and its step. No step's number is kept, since it could give away a hidden unit."""
    by_step: dict[int, list[MapPlace]] = {}
    for step, place in places:
        by_step.setdefault(step, []).append(place)
    steps = sorted(by_step)
    columns = [MapColumn(tuple(by_step[step])) for step in steps[:1]]
    for previous, step in pairwise(steps):
        empty = step - previous - 1
        columns += [MapColumn()] * empty if empty <= _EMPTY_STEPS_DRAWN else [MapColumn(steps=empty)]
        columns.append(MapColumn(tuple(by_step[step])))
    return FieldMap(tuple(columns), legend)
