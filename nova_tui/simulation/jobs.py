"""What a screen asks for: a rating, or an encounter of a grade. Each blocks, and reports as it goes."""

import threading
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from nova_tui.core.content import ContentLookup, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.simulation.matchup import Matchup, matchup
from nova_tui.simulation.rater import Played, Rater
from nova_tui.simulation.results import Grade, Rating, Size
from nova_tui.simulation.search import Draw, Search
from nova_tui.storage.content.library import Library, content_paths
from nova_tui.storage.disk import Stamp, stamp_of
from nova_tui.systems.nova.prep.generator import Request, generate
from nova_tui.systems.nova.prep.tables import encounter_table, with_rows_of

#: How many matchups' fights are remembered. A search goes through up to thirty, and a class's strength sixty.
_REMEMBERED = 200


class Wish(NamedTuple):
    """Asks for an encounter of a grade. The request's budget is the most that may be spent."""

    grade: Grade
    request: Request
    roll: int
    #: The encounter that the new one is to be added to, and is rated with.
    beside: Table


#: An encounter's name or its table, or one that is yet to be found.
Subject = str | Table | Wish


class News(NamedTuple):
    """How far a job has got. For a wish, the rating is that of the search's best draw."""

    rating: Rating | None = None
    draw: Draw | None = None
    search: Search | None = None


def content_stamps(folder: Path) -> list[tuple[Path, Stamp]]:
    return [(path, stamp_of(path)) for path in content_paths(folder)]


class Memory:
    """The fights that have been played, so that a rating which was cut short goes on from where it stopped."""

    def __init__(self) -> None:
        self._played: dict[str, Played] = {}
        self._lock = threading.Lock()

    def of(self, wanted: Matchup) -> Played:
        """A matchup's fights so far.

        Any change to the GM's files forgets them, as an enemy or a Spark may be different.
        """
        key = repr((wanted, wanted.content and content_stamps(wanted.content)))
        with self._lock:
            played = self._played[key] = self._played.pop(key, {})
            if len(self._played) > _REMEMBERED:
                del self._played[next(iter(self._played))]
        return played


def to_rate(encounter: Table) -> Table:
    """An encounter without the keys that bear on no fight, so that typing a name does not restart its rating."""
    return {key: value for key, value in encounter.items() if key not in ("name", "notes", "faction", "mission")}


class _Unplayable(Exception):
    """A draw's fights were refused. As a Refusal, the search would take that for a budget that is too small."""


def rate_subject(
    rater: Rater,
    memory: Memory,
    content: Path | None,
    squad: tuple[str, ...],
    subject: Subject,
    watch: Callable[[News], object] = lambda _: None,
) -> News:
    """Rates an encounter, or searches for one. Raises Refusal if nothing can be rated.

    `squad` is from `squads.py`. `watch` may raise to cancel the job.
    """
    if not isinstance(subject, Wish):
        wanted = matchup(squad, subject, content)
        return News(rater.rate(wanted, played=memory.of(wanted), watch=lambda rating: watch(News(rating))))
    # The screen's library is not safe to share with another thread.
    library = Library("nova", content)

    def news(draw: Draw | None = None, so_far: Rating | None = None) -> News:
        """A second look at the best draw is shown once it has more fights than the first had."""
        best = search.best or draw
        rating = search.ratings.get(best) if best else None
        is_fuller = so_far and draw == best and so_far.played > (rating.played if rating else 0)
        return News(so_far if is_fuller else rating, best, search)

    def rate(draw: Draw, size: Size) -> Rating:
        encounter = generate(library, evolve(subject.request, budget=draw.budget), Random(draw.roll))
        table = to_rate(with_rows_of(subject.beside, encounter_table(ContentLookup(library), encounter)))
        try:
            wanted = matchup(squad, table, content)
            return rater.rate(wanted, size, played=memory.of(wanted), watch=lambda so_far: watch(news(draw, so_far)))
        except Refusal as refusal:
            raise _Unplayable(refusal) from None

    search = Search(subject.grade, subject.request.budget, subject.roll, rate)
    try:
        search.run()
    except _Unplayable as fault:
        raise Refusal(str(fault)) from None
    return news()
