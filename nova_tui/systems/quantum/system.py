"""The live-action game as the tracker sees it."""

from nova_tui.systems import NAMES
from nova_tui.systems.quantum.apply import EVENTS, QuantumState, apply
from nova_tui.systems.quantum.view import QuantumView
from nova_tui.systems.sheet_engine.assembly import assemble, hotkeys

REFERENCE = (
    (
        "Challenges",
        "Bid, then throw. On a tie the Wounded lose; otherwise more traits win, and the defender wins on equal ones."
        " A Mega trait counts 1 in a tie, or 3 in a static challenge, and takes three normal traits to match as a bid.",
    ),
    ("Retests", "Once each: ability, power, overbid, Willpower (defending a mental or social challenge), Last Resort."),
    ("The pool", "Quantum × 10, spent at up to 1 + Node a round. Juicing buys +2 traits or +1 damage a point."),
    (
        "Taint",
        "A temporary point for juicing a fourth time in a night, emptying the pool, a fourth round in a row at the"
        " limit, forced recovery or a failed backlash. Ten make one permanent point.",
    ),
    ("Health levels", "Healthy, Bruised (-1 trait), Wounded (also loses ties), Incapacitated, Dying, Dead."),
    ("Movement", "3 steps, or 6 when only running, plus Mega Dexterity. The full 3 cost a trait for the round."),
)

SYSTEM = assemble(
    QuantumView(),
    NAMES["quantum"],
    "nova_tui.systems.quantum.reducers.rules",
    hotkeys(
        *("x attack", "c challenge", "r roll static test", "f spend", "j juice", "m move", "e end end turn"),
        *("z maximize", "b backlash", "w willpower", "R refresh", "o ignore ignore wounds", "t treat"),
        *("g recover", "i initiative", "M night"),
    ),
    ("squad the-night-shift", "encounter the-loading-dock", "start"),
    REFERENCE,
    QuantumState(),
    EVENTS,
    apply,
    afterwards=(("night", "begin a new game night"),),
)
