"""Prints the table of docs/reference/encounters.md: `python -m benchmarks.encounter_ratings [--write]`."""

import re
from argparse import ArgumentParser
from pathlib import Path

from nova_tui.core.content import ContentLookup
from nova_tui.simulation import report
from nova_tui.simulation.matchup import matchup
from nova_tui.simulation.rater import Rater
from nova_tui.simulation.results import FULL_SIZE, Averages, Rating, size_for
from nova_tui.simulation.squads import prepared_squad
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.encounters import Encounter, cost, load_encounter

PAGE = Path(__file__).parent.parent / "docs" / "reference" / "encounters.md"
SQUAD, SEED = "first-light", 0
HEADINGS = ("Encounter", "Mission", "Faction", "Health", "Danger", "Objective", "Won", "Rounds", "Falls", "Health lost")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these encounters")
    parser.add_argument("--fights", type=int, default=FULL_SIZE.quick, help="of each style")
    parser.add_argument("--jobs", type=int, default=0)
    parser.add_argument("--write", action="store_true", help="replace the table in the page too")
    options = parser.parse_args()

    lookup = ContentLookup(Library("nova"))
    names = options.names or [entry.name for entry in lookup.content.entries("encounter")]
    with Rater(options.jobs) as rater:
        rated = [(load_encounter(lookup, name), _rate(rater, name, options.fights)) for name in names]
    rated.sort(key=lambda pair: pair[1].strain)
    rows = [HEADINGS, ("---",) * len(HEADINGS), *(_row(lookup, *pair) for pair in rated)]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    print(table, end="")
    if options.write:
        old_table = rf"^\| {' . '.join(HEADINGS[:4])} \|.*\n(\|.*\n)*"
        page = re.sub(old_table, lambda _: table, PAGE.read_text(encoding="utf-8"), flags=re.MULTILINE)
        PAGE.write_text(page, encoding="utf-8")


def _rate(rater: Rater, name: str, fights: int) -> Rating:
    rating = rater.rate(matchup(prepared_squad(SQUAD), name), size_for(fights), SEED)
    if rating.bugs:
        raise SystemExit(f"{name}: {rating.bugs[0].bug}")
    return rating


def _row(lookup: ContentLookup, encounter: Encounter, rating: Rating) -> tuple[str, ...]:
    health = sum(cost(lookup, group.arrival) for group in encounter.groups)
    about = (encounter.name, " and ".join(encounter.mission) or "Plain fight", encounter.faction, str(health))
    pairs = zip(*map(_figures, rating.styles.values()), strict=True)
    verdicts = (rating.danger.name if rating.danger else "", report.chance(rating))
    return (*about, *verdicts, *(" / ".join(pair) for pair in pairs))


def _figures(figures: Averages) -> tuple[str, ...]:
    return f"{figures.won:.0%}", f"{figures.rounds:.1f}", f"{figures.falls:.1f}", f"{figures.health_lost:.0f}"


if __name__ == "__main__":
    main()
