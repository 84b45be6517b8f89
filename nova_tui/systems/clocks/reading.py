"""An encounter's `[[encounter.clock]]` tables."""

from collections.abc import Iterable
from typing import Any

from nova_tui.core.content_kinds import FieldSpec, read_values, write_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.named import usable_name
from nova_tui.core.text import quoted, slug
from nova_tui.systems.clocks.model import Clock

#: What `per` may be. The first is the default.
PACES = ("hand", "round")

_FIELDS = (
    FieldSpec("name", "name", "Name", required=True),
    FieldSpec("size", "number", "Segments", "How many it takes to fill it.", required=True, low=1),
    FieldSpec(
        "per",
        "choice",
        "Fills by",
        "By hand, or one segment as each round ends.",
        default=PACES[0],
        options=PACES,
    ),
    FieldSpec("hidden", "flag", "Hidden", "The players' view shows no trace of it until you reveal it."),
    FieldSpec("filled", "number", "Filled", "How many segments are filled at the start.", default=0, rare=True),
)
CLOCKS = FieldSpec("clock", "tables", "Clocks", "A countdown, an alarm or a task.", fields=_FIELDS, noun="clock")


def read_clock(fields: Fields) -> Clock:
    values = read_values(_FIELDS, fields)
    size, filled = values["size"] or 1, values["filled"]
    if fields.sound and filled > size:
        raise Refusal(f"filled must be from 0 to {size}, not {filled}")
    return Clock(usable_name(values["name"]), size, filled, values["per"] == "round", values["hidden"])


def read_clocks(encounter: Fields) -> tuple[Clock, ...]:
    clocks = encounter.tables(CLOCKS.key, read_clock)
    refuse_namesakes((clock.name for clock in clocks), "clock")
    return clocks


def clock_table(clock: Clock) -> dict[str, Any]:
    per = "round" if clock.per_round else PACES[0]
    values = {"name": clock.name, "size": clock.size, "per": per, "hidden": clock.hidden, "filled": clock.filled}
    return write_values(_FIELDS, values)


def refuse_namesakes(names: Iterable[str], what: str) -> None:
    seen = set()
    for name in names:
        if slug(name) in seen:
            raise Refusal(f"two {what}s are called {quoted(name)}")
        seen.add(slug(name))
