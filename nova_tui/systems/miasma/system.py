"""Miasma as the tracker sees it."""

from nova_tui.systems import NAMES
from nova_tui.systems.miasma.apply import EVENTS, MiasmaState, apply
from nova_tui.systems.miasma.view import MiasmaView
from nova_tui.systems.sheet_engine.assembly import assemble, hotkeys

REFERENCE = (
    ("The round", "Characters take turns in any order, with two actions each. Then the GM has any enemies act."),
    ("Rolls", "A d6 for each point of the attribute; keep the highest. 1-3 fails, 4-5 succeeds at a cost, 6 succeeds."),
    ("Miasma", "A point pays for a power, each once a turn and with no action, or for rerolling one die."),
    ("Basic actions", "Rest heals 2. Take Cover softens each hit by 1. Defend takes the next 2 damage for another."),
    (
        "Fallen",
        "At 0 Health there are no actions, powers or regeneration. Rise by healing, Recover, a health drop (up to"
        " Vigor times each mission), or Revive, which costs an attribute point until the mission ends.",
    ),
    ("Drops", "Free to pick up on your own turn. They stay for the rest of this round and all of the next."),
)

SYSTEM = assemble(
    MiasmaView(),
    NAMES["miasma"],
    "nova_tui.systems.miasma.reducers.rules",
    hotkeys(
        *("t turn", "x attack", "r roll", "w use power", "1 rest", "2 cover", "3 defend", "4 ability", "o action"),
        *("z react enemy reacts", "e end end turn", "g gm GM turn", "d drops", "c claim", "n next next round"),
        *("C change", "R revive", "M mission"),
    ),
    ("squad filter-team-nine", "encounter the-pump-house", "start"),
    REFERENCE,
    MiasmaState(),
    EVENTS,
    apply,
    afterwards=(
        ("drops", "roll the drops that are owed"),
        ("claim", "claim drops"),
        ("mission", "begin a new mission"),
    ),
)
