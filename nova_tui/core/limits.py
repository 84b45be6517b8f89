"""Bounds far above real use, so that absurd input is refused quickly instead of hanging the table."""

from collections.abc import Sized

from nova_tui.core.errors import Refusal

UNITS = 1_000
DICE = 2_000
DIGITS = 6
LARGEST = 10**DIGITS - 1
NAME_LENGTH = 80
TEXT_LENGTH = 4_000
LINE_LENGTH = 100_000
LIST_LENGTH = 2_000
#: Clocks, objectives or cues in one combat.
NAMED = 100
NESTING = 16
#: The longest chain of effects, each set off by the one before; and the most Summons in one step.
CASCADE = 100
#: In one step. A chain that branches would take very long to grow `CASCADE` links, so its lines are counted too.
TRIGGERED_LINES = 3 * UNITS
CONTENT_BYTES = 1_000_000
#: Lines and commas, which are what a TOML file takes its time over.
CONTENT_PIECES = 40_000
SCRIPT_BYTES = 20_000_000
SAVE_BYTES = 200_000_000


def within(things: Sized, limit: int, what: str, unit: str = "characters") -> None:
    if len(things) > limit:
        raise Refusal(f"{what} has {len(things):,} {unit}; the limit is {limit:,}")
