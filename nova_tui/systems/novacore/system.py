"""NOVACore as the tracker sees it."""

from nova_tui.systems import NAMES
from nova_tui.systems.novacore.view import NovacoreView
from nova_tui.systems.sheet_engine.assembly import assemble, hotkeys

REFERENCE = (
    (
        "Action Roll",
        "3d6, plus a third of the Attribute rounded up, one skill, the GRM and any other modifiers. The TN or more"
        " succeeds, and one short is a partial success. A natural 18 or 3 is critical.",
    ),
    ("Target Numbers", "Routine 8, Average 12, Difficult 18, Very Difficult 21, Heroic 24."),
    ("Skills", "An average skill adds its rank. A difficult one adds 1, 3, 5, 7 or 9."),
    ("Opposed rolls", "Both sides roll and the higher wins. A tie is a partial success, for half damage."),
    ("Shooting", "Under 5 m +2, over 50 m -4, and +2 after aiming. Cover gives the defender +3."),
    ("Initiative", "3d6 plus the Agility modifier, GRM, skill and gear. Ties go to Agility, then to the dice."),
)

SYSTEM = assemble(
    NovacoreView(),
    NAMES["novacore"],
    "nova_tui.systems.novacore.reducers",
    hotkeys("x attack", "r roll", "o opposed", "m aim", "e end end turn", "i initiative"),
    ("squad crew-of-the-late-fee", "encounter the-customs-airlock", "start"),
    REFERENCE,
)
