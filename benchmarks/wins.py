"""How often the best style wins: on missions that the quick bot loses, and against 1.1. `python -m benchmarks.wins`."""

import sys
import time
from collections.abc import Iterator

from benchmarks import pairings
from benchmarks.table import Row, own_folders, print_rows
from nova_tui.core.content import ContentLookup
from nova_tui.simulation.class_strength import THE_NINE
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.rater import Rater
from nova_tui.simulation.results import Rating, Size
from nova_tui.simulation.simulator import Simulator
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.classes import load_class

MIXED = (
    "spark Ash pyre sun=3 moon=2 shade=2 health=7 fuel=5 mods=honed,dash:sweep",
    "spark Bolt voyager sun=1 moon=4 shade=2 health=6 fuel=6 mods=stun,destroy:lethal",
    "spark Coal scorch sun=3 moon=1 shade=3 health=6 fuel=6 mods=adaptive,engulf:lethal",
    "spark Dike warden sun=3 moon=2 shade=2 health=8 fuel=4 mods=shockwave,hardy",
)
#: Nothing gets through to the enemies until the squad thinks of shooting the generator.
GENERATOR = (
    *(
        f"add Foe {where} spot=s{number} health=6 harm=2 range=near"
        for number, where in enumerate(("near", "near behind", "far", "far behind"))
    ),
    'add Generator near id=gen side=object health=1 keywords="Protect 3: all"',
)
_PAIRING_SIZE = Size(pairings.FIGHTS, 10)

#: A Power, as its class's name and its own.
Power = tuple[str, str]


def rows() -> Iterator[Row]:
    used: set[Power] = set()
    with Rater(2) as rater:

        def rate(wanted: Matchup, size: Size) -> Rating:
            rating = rater.rate(wanted, size)
            assert not rating.bugs, rating.bugs[0]
            classes = {spark.name: spark.sheet.class_name for spark in Simulator(wanted).start.sparks}
            used.update(
                (classes[who], name) for one in rating.results for who, name in one.basis.used if who in classes
            )
            return rating

        started = time.perf_counter()
        dam_run = rate(matchup(("squad long-night",), "dam-run"), Size(100, 20))
        yield "A rating that needs planning, on two cores", f"{time.perf_counter() - started:.0f} s", "60 s (aim 20)"
        yield "Wins by the best style, Long Night on Dam Run", _wins(dam_run), "at least 70% (aim 90)"
        platoon = rate(matchup(MIXED, "last-platoon"), Size(20, 20))
        yield "The same, Mixed on Last Platoon", _wins(platoon), "at least 70% (aim 90)"
        generator = rate(Matchup((*MIXED, *GENERATOR)), Size(20, 20))
        yield "The same, Mixed against a generator", _wins(generator), "at least 90%"

        worse, lost, lost_before = 0, 0.0, 0.0
        for pairing in pairings.read():
            rating, before = (
                rate(matchup(tuple(pairing["squad"]), pairing["encounter"]), _PAIRING_SIZE),
                pairing["won_in_1_1"],
            )
            print(f"{pairing['kind']}: {_wins(rating)}, against {before:.0%}", file=sys.stderr)
            worse += rating.best.won + rating.best.won_margin < before
            lost, lost_before = lost + 1 - rating.best.won, lost_before + 1 - before
    count = pairings.PAIRINGS
    yield f"Of {count} new pairings, those where the best style wins less than 1.1, beyond its margin", str(worse), "0"
    both = f"{lost / lost_before:.2f}x ({lost / count:.0%} against {lost_before / count:.0%})"
    yield "Its losses on them, against 1.1's careful bot", both, "1x (aim 0.5)"
    unused = sorted(name for _, name in _powers() - used)
    yield "Powers that no style used", f"{len(unused)} of {len(_powers())} {', '.join(unused)}".strip(), "0"


def _wins(rating: Rating) -> str:
    return f"{rating.best.won:.0%} ({rating.best_style}; careful {rating.careful.won:.0%})"


def _powers() -> set[Power]:
    lookup = ContentLookup(Library("nova"))
    return {(name, one.name) for name in THE_NINE for one in load_class(lookup, name).abilities if one.kind == "power"}


if __name__ == "__main__":
    with own_folders():
        print_rows(rows())
