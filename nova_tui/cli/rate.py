"""`nova-tui rate`: how hard an encounter is for a squad, found by having a bot play it."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import clean, whole_number
from nova_tui.simulation import report
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.rater import Rater, usual_jobs
from nova_tui.simulation.results import OUTCOMES, QUICK_STYLES, SHADES, Rating, size_for
from nova_tui.storage.decoding import read_text
from nova_tui.storage.folders import Folders

_MOST_FIGHTS, _MOST_JOBS = 100_000, 64
_BAR = 20
_REDRAW_SECONDS = 0.1


def rate(options: Namespace, folders: Folders) -> int:
    fights = whole_number(str(options.fights), "--fights", 1, _MOST_FIGHTS)
    jobs = usual_jobs() if options.jobs is None else whole_number(str(options.jobs), "--jobs", 1, _MOST_JOBS)
    save = folders.save(options.save) if options.save else None
    if save and os.path.lexists(save):
        raise Refusal(f"{save} exists already; give --save a new name")
    with Rater(min(jobs, fights * len(QUICK_STYLES))) as rater:
        # The workers load the rules while this process reads the squad.
        rater.warm_up()
        wanted = _matchup(options, folders)
        with _progress_bar() as show:
            rating = rater.rate(wanted, size_for(fights), options.seed, watch=show)
    if options.json:
        print(json.dumps(rating.to_json()))
    else:
        print(*map(clean, _report(rating)), sep="\n")
    notes = [*_notes(rating), *([_save_typical(wanted, rating, save)] if save else [])]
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


@contextmanager
def _progress_bar() -> Iterator[Callable[[Rating], None]]:
    """Draws a progress bar, on a terminal only. The quick style's figures stand beside it while the slow one plays."""
    shown_at, width = 0.0, 0

    def show(rating: Rating) -> None:
        nonlocal shown_at, width
        if sys.stderr.isatty() and time.monotonic() - shown_at > _REDRAW_SECONDS:
            filled = _BAR * rating.played // rating.wanted
            line = f"{'█' * filled}{'░' * (_BAR - filled)} {rating.played}/{rating.wanted} fights"
            if rating.played >= len(QUICK_STYLES) * rating.size.quick:
                line += f". Careful play won {rating.careful.won:.0%}; planning…"
            shown_at, width = time.monotonic(), max(width, len(line))
            print(f"\r{line:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)


def _report(rating: Rating) -> Iterator[str]:
    if rating.danger:
        yield f"Danger: {report.danger_word(rating)}. {report.danger_text(rating)}"
        yield f"Objective: {report.chance(rating)}. {report.chance_text(rating)}"
    yield ""
    yield report.TABLE_HEADING
    for style, figures in rating.styles.items():
        yield f"{report.table_row(style, figures)}  {''.join(figures.bar(_BAR))}"
    yield "  ".join(f"{shade} {outcome}" for shade, outcome in zip(SHADES, OUTCOMES, strict=True))
    yield ""
    if rating.fallers:
        yield "Falls a fight: " + ", ".join(f"{name} {falls:.2f}" for name, falls in rating.fallers[:4])
    if rating.harmers:
        yield "Harm comes from: " + ", ".join(f"{name} {share:.0%}" for name, share in rating.harmers[:4])
    yield report.CAVEAT


def _notes(rating: Rating) -> Iterator[str]:
    for section in report.basis(rating):
        yield f"{section.title}:"
        yield from (f"  {row}" for row in section.rows)


def _save_typical(wanted: Matchup, rating: Rating, path: Path) -> str:
    from nova_tui.simulation.simulator import Simulator

    typical = rating.typical()
    if typical is None:
        return "No careful fight could be played, so none was saved."
    Simulator(wanted).save(typical.style, typical.seed, path)
    return f"A typical {typical.style} fight is saved. Watch it with: nova-tui replay {path}"
