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
        yield Row("A rating that needs planning, on two cores", time.perf_counter() - started, " s", 60)
        yield _wins("Long Night on Dam Run", dam_run, 70)
        yield _wins("Mixed on Last Platoon", rate(matchup(MIXED, "last-platoon"), Size(20, 20)), 70)
        yield _wins("Mixed against a generator", rate(Matchup((*MIXED, *GENERATOR)), Size(20, 20)), 90)

        worse, lost, lost_before = 0, 0.0, 0.0
        for pairing in pairings.read():
            rating, before = (
                rate(matchup(tuple(pairing["squad"]), pairing["encounter"]), _PAIRING_SIZE),
                pairing["won_in_1_1"],
            )
            wins = ", ".join(f"{style} {figures.won:.0%}" for style, figures in rating.styles.items())
            print(f"{pairing['kind']}: {wins}; in 1.1 {before:.0%}", file=sys.stderr)
            worse += rating.best.won + rating.best.won_margin < before
            lost, lost_before = lost + 1 - rating.best.won, lost_before + 1 - before
    count = pairings.PAIRINGS
    yield Row(
        f"Of {count} new pairings, those where the best style is below 1.1 by more than its margin", worse, limit=0
    )
    both = f"{lost / count:.0%} against {lost_before / count:.0%}"
    yield Row("The best style's losses on them, against 1.1's careful bot", lost / lost_before, "x", 1, both)
    unused = sorted(name for _, name in _powers() - used)
    yield Row(
        "Powers that some style used",
        len(_powers() & used),
        limit=len(_powers()),
        detail=f"not {', '.join(unused)}" if unused else "",
        at_least=True,
    )


def _wins(pairing: str, rating: Rating, least: int) -> Row:
    detail = f"{rating.best_style}; careful {rating.careful.won:.0%}"
    return Row(f"Wins by the best style, {pairing}", 100 * rating.best.won, "%", least, detail, at_least=True)


def _powers() -> set[Power]:
    lookup = ContentLookup(Library("nova"))
    return {(name, one.name) for name in THE_NINE for one in load_class(lookup, name).abilities if one.kind == "power"}


if __name__ == "__main__":
    with own_folders():
        print_rows(rows())
