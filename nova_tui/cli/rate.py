"""`nova-tui rate`: how hard an encounter is for a squad, found by having a bot play it."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, plural, whole_number
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.rater import Rater, RatingRun, usual_jobs
from nova_tui.simulation.results import CAVEAT, OUTCOMES, SHADES, STYLES, Averages, Rating
from nova_tui.storage.decoding import read_text
from nova_tui.storage.folders import Folders

_MOST_FIGHTS, _MOST_JOBS = 100_000, 64
_BAR = 20


def rate(options: Namespace, folders: Folders) -> int:
    fights = whole_number(str(options.fights), "--fights", 1, _MOST_FIGHTS)
    jobs = usual_jobs() if options.jobs is None else whole_number(str(options.jobs), "--jobs", 1, _MOST_JOBS)
    save = folders.save(options.save) if options.save else None
    if save and os.path.lexists(save):
        raise Refusal(f"{save} exists already; give --save a new name")
    with Rater(min(jobs, fights * len(STYLES))) as rater:
        # The workers load the rules while this process reads the squad.
        rater.warm_up()
        run = rater.start(_matchup(options, folders), fights, options.seed)
        _wait_for(run)
    if run.fault:
        raise Refusal(run.fault)
    rating = run.rating()
    if options.json:
        print(json.dumps(rating.to_json()))
    else:
        print(*map(clean, _report(rating)), sep="\n")
    notes = [*_notes(rating), *([_save_typical(run, rating, save)] if save else [])]
    for note in notes:
        print(clean(note), file=sys.stderr if options.json else sys.stdout)
    for bug in rating.bugs:
        again = f"--seed {bug.seed} --fights 1 plays it again"
        print(
            clean(f"nova-tui: a bug stopped the {bug.style} fight with seed {bug.seed}: {bug.bug}; {again}"),
            file=sys.stderr,
        )
    return 1 if rating.bugs else 0


def _matchup(options: Namespace, folders: Folders) -> Matchup:
    from nova_tui.simulation.squads import named_squad

    squad = named_squad(folders, options.squad)
    if not options.encounter.lower().endswith(".nova"):
        return matchup(squad, options.encounter, folders.content)
    script = read_text(Path(options.encounter).expanduser(), limits.SCRIPT_BYTES)
    return Matchup(squad, folders.content, script=(options.encounter, tuple(script.split("\n"))))


def _wait_for(run: RatingRun) -> None:
    total, shown = run.fights * len(STYLES), sys.stderr.isatty()
    try:
        while not run.wait(0.1):
            if shown:
                filled = _BAR * run.played // total
                print(
                    f"\r{'█' * filled}{'░' * (_BAR - filled)} {run.played}/{total} fights",
                    end="",
                    file=sys.stderr,
                    flush=True,
                )
    finally:
        if shown:
            print("\r" + " " * (_BAR + 22) + "\r", end="", file=sys.stderr, flush=True)


def _report(rating: Rating) -> Iterator[str]:
    if rating.grade:
        yield f"{rating.grade.name.title()}. {rating.grade.meaning}"
    yield ""
    yield f"{'':9}{'Won':>5}{'Rounds':>8}{'Falls':>7}{'Health lost':>14}  {plural(rating.wanted, 'fight')} each"
    for style in STYLES:
        figures: Averages = getattr(rating, style)
        # One fight has no margin.
        lost = f"{figures.health_lost:.1f}" + (f" ±{figures.margin:.1f}" if rating.wanted > 1 else "")
        averages = f"{figures.won:>5.0%}{figures.rounds:>8.1f}{figures.falls:>7.1f}{lost:>14}"
        yield f"{style.title():9}{averages}  {''.join(figures.bar(_BAR))}"
    yield "  ".join(f"{shade} {outcome}" for shade, outcome in zip(SHADES, OUTCOMES, strict=True))
    yield ""
    if rating.fallers:
        yield "Falls a fight: " + ", ".join(f"{name} {falls:.2f}" for name, falls in rating.fallers[:4])
    if rating.harmers:
        yield "Harm comes from: " + ", ".join(f"{name} {share:.0%}" for name, share in rating.harmers[:4])
    yield CAVEAT


def _notes(rating: Rating) -> Iterator[str]:
    if unfinished := [result for result in rating.results if result.ending == "unfinished"]:
        rounds = max(result.rounds for result in unfinished)
        yield f"Unfinished: {plural(len(unfinished), 'fight')} stopped at the limit of {rounds} rounds, and not won."
        if 2 * len(unfinished) > len(rating.results):
            yield "So the grade says little. Check that the objective can be won, and that each enemy can be beaten."
    if rating.unplayed:
        yield "Not played:"
        yield from (f"  {text}" for text in rating.unplayed)


def _save_typical(run: RatingRun, rating: Rating, path: Path) -> str:
    from nova_tui.simulation.simulator import Simulator

    typical = rating.typical()
    if typical is None:
        return "No careful fight could be played, so none was saved."
    Simulator(run.matchup).save(typical.style, typical.seed, path)
    return f"A typical careful fight is saved. Watch it with: nova-tui replay {path}"
