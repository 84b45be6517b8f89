"""Novus as the tracker sees it."""

from nova_tui.systems import NAMES
from nova_tui.systems.novus.view import NovusView
from nova_tui.systems.sheet_engine.assembly import assemble, hotkeys

REFERENCE = (
    (
        "Rolls",
        "2d10 plus modifiers succeeds at the TN or more. A 10 explodes, adding another roll, and a 1 implodes,"
        " subtracting one, for as long as that face repeats.",
    ),
    ("Nova Roll", "A 1 with a 10 counts as 11, earns a Fate Point, and makes the result a strange one."),
    ("Boons and Snags", "One point for each full 10 over or under the TN. The player spends them at once."),
    ("Saves", "2d10 + 5 + the Stat Bonus, against 15 unless something raises it."),
    ("Attacks", "2d10 + AB against DEF. Damage is Base Damage plus the margin, less AR. A medium weapon takes 4 AP."),
    ("Hit Points", "Disabled at 0, unconscious at -11, dead at -(Con + 10)."),
)

SYSTEM = assemble(
    NovusView(),
    NAMES["novus"],
    "nova_tui.systems.novus.reducers",
    hotkeys(
        *("x attack", "r roll", "w save", "c cast", "o action", "e end end turn"),
        *("f spend", "i initiative", "R rest"),
    ),
    ("squad the-lantern-company", "encounter the-toll-bridge", "start"),
    REFERENCE,
)
