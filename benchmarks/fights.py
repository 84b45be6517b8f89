"""Scripts of any length that play like a real fight, and stop as Pyre's turn begins."""

from collections.abc import Iterator
from itertools import count, islice

SQUAD = (
    "spark Ash pyre sun=3 moon=3 health=8 fuel=4 mods=mercury,dash:lethal",
    "spark Wall warden sun=3 moon=2 health=8 fuel=4 mods=defiant,reflective",
    "spark Hex infernal moon=3 health=8 fuel=4 mods=hellfire:lethal,bind-them",
    "spark Dust drifter sun=3 shade=3 health=8 fuel=4 mods=leak,take-aim:overclock",
)
KINDS = (
    "Hound close",
    'Moth near range=near keywords="Flight; Wound: Drain 1"',
    'Renegade far range=far keywords="Expire: Harm 3 Close"',
    'Guard beyond keywords="Protect 1: Moth"',
)
_ENDING = ("next !", "heal ash wall hex dust 8", "fuel ash wall hex dust +4", "turn ash slash=none")


def script(enemies: int, steps: int) -> str:
    each = enemies // len(KINDS)
    setup = [*SQUAD, *(f"add {each} {kind} health=9999" for kind in KINDS), "start"]
    return "\n".join([*setup, *islice(_rounds(each), steps - len(setup) - len(_ENDING)), *_ENDING]) + "\n"


def _rounds(each: int) -> Iterator[str]:
    for number in count():
        hound, moth, renegade = (f"{letter}{number % each + 1}" for letter in "hmr")
        yield from (f"turn ash slash={hound}", f"use dash {hound}", "roll ash moon")
        yield from ("turn wall", "use bulwark", f"harm {moth} 1 by=wall")
        yield from ("turn hex", f"use hellfire {hound}")
        yield from ("turn dust", f"use take-aim {renegade}", "gm")
        yield from (f"attack {hound} ash", f"attack {moth} wall", f"attack {renegade} hex", "change The floor shakes")
        yield from ("heal ash wall hex dust 8", "fuel ash wall hex dust +4", "next")
