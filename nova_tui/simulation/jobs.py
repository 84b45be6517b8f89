"""A screen's ratings and searches. Each runs on a thread of its own, which the screen polls."""

import threading
from pathlib import Path
from random import Random
from typing import NamedTuple

from attrs import evolve

from nova_tui.combat.rehearsal import Lineup
from nova_tui.core.content import ContentLookup, Table
from nova_tui.core.errors import Refusal
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.rater import FIGHTS, Played, Rater, RatingRun
from nova_tui.simulation.results import Grade, Rating
from nova_tui.simulation.search import Draw, Search
from nova_tui.simulation.squads import campaign_squad
from nova_tui.storage.content.library import Library, content_paths
from nova_tui.storage.disk import Stamp, stamp_of
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.generator import Request, generate
from nova_tui.systems.nova.prep.tables import encounter_table, with_rows_of

#: How many matchups' fights are remembered. A search goes through up to thirty.
_REMEMBERED = 100


class Wish(NamedTuple):
    """Asks for an encounter of a grade. The request's budget is the most that may be spent."""

    grade: Grade
    request: Request
    roll: int
    #: The encounter that it is to be added to, which is rated with it.
    beside: Table


#: An encounter's name or its table, or one that is yet to be found.
Subject = str | Table | Wish


def content_stamps(folder: Path) -> list[tuple[Path, Stamp]]:
    return [(path, stamp_of(path)) for path in content_paths(folder)]


class Memory:
    """The fights that have been played, so that a rating which was cut short goes on from where it stopped."""

    def __init__(self) -> None:
        self._played: dict[str, Played] = {}
        self._lock = threading.Lock()

    def of(self, wanted: Matchup) -> Played:
        """Any change to the GM's files starts it afresh, since an enemy or a Spark may be different."""
        key = repr((wanted, wanted.content and content_stamps(wanted.content)))
        with self._lock:
            played = self._played[key] = self._played.pop(key, {})
            if len(self._played) > _REMEMBERED:
                del self._played[next(iter(self._played))]
        return played


def to_rate(encounter: Table) -> Table:
    """Without the keys that bear on no fight, so that typing a name does not restart its rating."""
    return {key: value for key, value in encounter.items() if key not in ("name", "notes", "faction", "mission")}


class _Stopped(Exception):
    """The job was cancelled, or its fights cannot be played."""


class Job:
    """It starts at once, and no method waits."""

    def __init__(self, rater: Rater, memory: Memory, folders: Folders, squad: Lineup, subject: Subject) -> None:
        self._rater, self._memory, self._folders = rater, memory, folders
        self.done = False
        #: Why it stopped short.
        self.fault = ""
        self.search: Search | None = None
        self._cancelled = False
        self._run: RatingRun | None = None
        self._runs_by_draw: dict[Draw, RatingRun] = {}
        threading.Thread(target=self._work, args=(squad, subject), name="rating job", daemon=True).start()

    def latest(self) -> tuple[Draw | None, Rating | None]:
        """The rating so far. For a wish, it is that of the search's best draw, which comes with it."""
        if self.search is None:
            return None, self._run.rating() if self._run else None
        best = self.search.best
        return best, self._runs_by_draw[best].rating() if best else None

    def cancel(self) -> None:
        self._cancelled = True
        if self._run:
            self._run.cancel()

    def _work(self, squad: Lineup, subject: Subject) -> None:
        try:
            lines = campaign_squad(self._folders, squad.campaign) if squad.campaign else squad.commands
            if isinstance(subject, Wish):
                self._search_for(subject, lines)
            else:
                self._finish(self._start(lines, subject, FIGHTS))
        except _Stopped:
            pass
        except Refusal as refusal:
            self.fault = str(refusal)
        except Exception as error:
            # A traceback from this thread would be printed over the GM's form.
            self.fault = f"a bug stopped it ({type(error).__name__}: {error})"
        self.done = True

    def _search_for(self, wish: Wish, lines: tuple[str, ...]) -> None:
        # The screen's library is not safe to share with this thread.
        library = Library("nova", self._folders.content)
        tables: dict[Draw, Table] = {}

        def rate(draw: Draw, fights: int) -> Rating:
            if draw not in tables:
                encounter = generate(library, evolve(wish.request, budget=draw.budget), Random(draw.roll))
                tables[draw] = to_rate(with_rows_of(wish.beside, encounter_table(ContentLookup(library), encounter)))
            run = self._runs_by_draw[draw] = self._start(lines, tables[draw], fights)
            return self._finish(run)

        self.search = Search(wish.grade, wish.request.budget, wish.roll, rate)
        self.search.run()

    def _start(self, lines: tuple[str, ...], encounter: str | Table, fights: int) -> RatingRun:
        wanted = matchup(lines, encounter, self._folders.content)
        self._run = self._rater.start(wanted, fights, played=self._memory.of(wanted))
        if self._cancelled:
            self._run.cancel()
        return self._run

    def _finish(self, run: RatingRun) -> Rating:
        run.wait()
        self.fault, rating = run.fault, run.rating()
        if self._cancelled or rating.progress < 1:
            raise _Stopped
        return rating
