"""The rules quick reference of the help screen, in our own words."""

from nova_tui.core.text import titled
from nova_tui.systems.nova.conditions import KNOWN
from nova_tui.systems.nova.enemy_keywords import DESCRIPTIONS

REFERENCE = (
    (
        "A round",
        "The Sparks go in any order, each with one move and one action. Then the GM activates one enemy per Spark,"
        " changes the fight in a way that matters, and rolls the drops.",
    ),
    (
        "Powers and rolls",
        "A Power takes the action and 1 Fuel, and always works. For anything else that is risky, roll a d6 per point"
        " of Sun (force), Moon (speed) or Shade (care) and keep the highest: 1-2 fails and 3-4 succeeds, both with a"
        " consequence; 5-6 succeeds cleanly.",
    ),
    (
        "Range",
        "Units in the same spot are Close. Other spots are Near, Far or Beyond, and Beyond is out of a Spark's reach."
        " A move changes the range to one thing by one band. An enemy steps in by one band as part of its attack.",
    ),
    (
        "Going down",
        "A Spark on 0 Health fires its Supernova and goes dormant. A Close ally's action brings it back with half"
        " its Health and Fuel, rounded up.",
    ),
    (
        "Drops",
        "A d6 for each kill: 3-5 is 1 Fuel and 6 is 1 Health. Any awake Spark may claim them before the round ends."
        " There is one more roll after the fight.",
    ),
    (
        "Allies and objects (ours)",
        "An ally has no turn: once a round it may move and attack, in either phase and outside the GM's budget. An"
        " object only takes Harm. Either can go along with a Spark.",
    ),
    (
        "Clocks and objectives (ours)",
        "A clock fills by hand, or as each round ends. An objective is won or lost as soon as its condition holds. A"
        " cue waits for you once it is due. None of them ends the fight.",
    ),
    ("Keywords", " ".join(f"{name} {does}." for name, does in sorted(DESCRIPTIONS.items()))),
    ("Conditions", " ".join(f"{titled(name)}: {meaning}." for name, meaning in KNOWN.items())),
)
