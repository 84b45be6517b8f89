"""How long a form takes to answer a key, preview included."""

import tempfile
from collections.abc import Iterator, Sequence
from statistics import median, quantiles
from typing import NamedTuple

from benchmarks.probe import Probe
from benchmarks.table import PROGRAM, Row, own_folders, print_rows

DOWN, UP, ENTER = "\x1b[B", "\x1b[A", "\r"
_NAME = " of the Long Night"


class _Typing(NamedTuple):
    form: str
    #: The keys that lead from the Preparation menu to the field.
    opening: Sequence[str]
    keys: Sequence[str]


_ORDINARY = (
    _Typing("an enemy's name", "be", _NAME),
    _Typing("a Spark's name", "se", _NAME),
    _Typing("an encounter's name", "ee", _NAME),
    _Typing("from field to field", "se", [DOWN] * 10 + [UP] * 10),
)
_PLAYED = (
    _Typing("a template", "te", _NAME),
    _Typing(
        "an ability",
        ["l", "n", "Kiln", DOWN * 3, ENTER, "Shard", ENTER * 2],
        "Harm 2 to 1 Near enemy, Push it; On kill: Harm 1 to all Close to it, Fuel 1 to me",
    ),
    _Typing(
        "a mod",
        ["m", "n", "Brand", ENTER, "pyre", DOWN * 2, "dash", DOWN * 3],
        "Tag frail until my turn; On kill: Heal 1 to me",
    ),
    _Typing(
        "a boss",
        ["b", "n", "Queen", ENTER, "14", ENTER * 3],
        "At half Health: Push all Close Sparks; Turn end: Harm 2 to all Near Sparks",
    ),
)


def measures() -> Iterator[Row]:
    for typing in _ORDINARY:
        yield Row(f"Key in a form, {typing.form}", median(_times(typing)), " ms", 20)
    for typing in _PLAYED:
        slowest = quantiles(_times(typing), n=20)[-1]
        yield Row(f"Key in a form whose preview plays, 95th percentile, {typing.form}", slowest, " ms", 50)


def _times(typing: _Typing) -> list[float]:
    # With saves of its own, since a form would open on the draft that the last one left.
    with tempfile.TemporaryDirectory() as saves, _probe(saves) as probe:
        probe.press_until("p", "Bestiary")
        for key in typing.opening:
            probe.press(key)
            probe.rest(0.3)
        return [probe.press(key) for key in typing.keys]


def _probe(saves: str) -> Probe:
    """A rating is left out, since it paints as it goes, and that would be taken for part of a key's answer."""
    return Probe(["env", "NOVA_TUI_RATINGS=off", PROGRAM, "--saves", saves], ready="Preparation")


if __name__ == "__main__":
    with own_folders():
        print_rows(measures())
