"""Whose range a move changes, for its preview."""

from collections.abc import Iterator
from itertools import starmap

from nova_tui.core.display import LogLine
from nova_tui.core.unit_keys import labelled
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.ranges import band_between
from nova_tui.systems.nova.state import ENEMY_TARGETS, State, Unit

#: Units of one name are listed by key up to this many, and counted beyond it.
_LISTED = 8


def range_changes(before: State, after: State, handle: str) -> list[LogLine]:
    """A line for each pair of bands, as seen from the unit that moved. The nearest comes first."""
    was, now = before.units[handle].spot, after.units[handle].spot
    changes: dict[tuple[Band, Band], dict[str, list[str]]] = {}
    for name, key, old_spot, new_spot in _bearings(before, after, after.units[handle]):
        old, new = band_between(before, was, old_spot), band_between(after, now, new_spot)
        if old != new:
            changes.setdefault((new, old), {}).setdefault(name, []).append(key)
    lines = [
        LogLine(f"Now {new}, was {old}: {', '.join(starmap(_namesakes, changes[new, old].items()))}")
        for new, old in sorted(changes)
    ]
    return lines or [LogLine("No range changes")]


def _bearings(before: State, after: State, mover: Unit) -> Iterator[tuple[str, str, str, str]]:
    """Each unit or named place that matters to the mover: its name, its key, and its spot before and after."""
    kinds = ENEMY_TARGETS if mover.kind == "enemy" else ("enemy", *ENEMY_TARGETS)
    for kind in kinds:
        for unit in before.units.values():
            in_sight = unit.kind == kind and unit.status in ("active", "dormant") and not unit.hidden
            if in_sight and unit.handle != mover.handle:
                yield unit.name, "" if kind == "spark" else unit.key, unit.spot, after.units[unit.handle].spot
    yield from ((spot, "", spot, spot) for spot in before.landmarks if spot in before.spots and spot in after.spots)


def _namesakes(name: str, keys: list[str]) -> str:
    """Units of one name, as in `Rat E F G`."""
    return f"{name} ×{len(keys)}" if len(keys) > _LISTED else labelled(name, " ".join(keys).strip())
