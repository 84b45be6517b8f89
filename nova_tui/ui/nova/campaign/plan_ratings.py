"""Has the bots rate each encounter in a mission's plan, one after another, while the campaign's screen is in sight."""

from functools import partial
from typing import TYPE_CHECKING, Any

from textual.content import Content

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Planned
from nova_tui.combat.rehearsal import Lineup
from nova_tui.core.text import slug
from nova_tui.ui.forms import text
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.campaign.shown import Shown

if TYPE_CHECKING:
    from nova_tui.simulation.jobs import News
    from nova_tui.simulation.results import Rating
    from nova_tui.ui.nova.rating.job import Job

_FIRST_FIGHTS = 20


class PlanRatings:
    """The ratings of a plan's encounters. The bots are imported only once there is something to rate."""

    def __init__(self, screen: PrepScreen[Any], file: CampaignFile) -> None:
        self._screen, self._file = screen, file
        #: Each encounter's rating so far, and the encounters whose rating is finished.
        self._ratings: dict[str, Rating] = {}
        self._finished: set[str] = set()
        #: What those ratings depend on.
        self._basis: object = None
        self._shown: Shown | None = None
        self._running: tuple[str, Job[News]] | None = None
        self._has_workers = False

    def grade(self, encounter: str) -> str:
        """The danger to the Sparks, with a question mark while the bots are still playing."""
        rating = self._ratings.get(encounter)
        return rating.danger.name + ("" if encounter in self._finished else "?") if rating and rating.danger else ""

    def rows(self, planned: Planned) -> list[Content]:
        if not self.grade(planned.encounter):
            return []
        from nova_tui.ui.nova.rating.cards import headline

        caveat = "Bots are not people: take it as a guide." if planned.encounter in self._finished else "So far."
        return [headline(self._ratings[planned.encounter], "the squad as it stands"), text.muted(caveat)]

    def advance(self, shown: Shown) -> bool:
        """Takes the bots' news, or starts them on the next encounter. True if a grade has changed."""
        if shown is not self._shown and self._is_outdated_by(shown):
            return True
        plan = shown.seen.mission.planned if shown.seen and shown.phase in ("briefing", "deployment") else ()
        changed = self._take_news(*self._running) if self._running else False
        waiting = (each.encounter for each in plan if each.waiting and each.encounter in shown.costs)
        # Each encounter gets a first grade before any is rated fully. The bots go on from where they stopped.
        name = min((name for name in waiting if name not in self._finished), key=self._has_first_grade, default="")
        if not name:
            self.stop()
        elif not self._running or self._running[0] != name:
            self._start(name, shown.campaign.name)
        return changed

    def stop(self) -> None:
        if self._running:
            self._running[1].cancel()
        if self._has_workers:
            from nova_tui.ui.nova.rating.session import session_of

            session_of(self._screen.app).leave()
        self._running, self._has_workers = None, False

    def _has_first_grade(self, encounter: str) -> bool:
        return encounter in self._ratings and len(self._ratings[encounter].results) >= _FIRST_FIGHTS

    def _take_news(self, encounter: str, job: "Job[News]") -> bool:
        before = self.grade(encounter)
        if job.fault:
            self._ratings.pop(encounter, None)
        elif job.news and job.news.rating and (job.done or _is_further(job.news.rating, self._ratings.get(encounter))):
            self._ratings[encounter] = job.news.rating
        if job.done:
            self._finished.add(encounter)
            self._running = None
        return self.grade(encounter) != before

    def _is_outdated_by(self, shown: Shown) -> bool:
        """Forgets the ratings if the squad or the homebrew has changed, and says whether there were any."""
        library, self._shown = self._file.library, shown
        homebrew = [entry.table for entry in library.own_entries() if entry.kind != "campaign"]
        basis = (shown.campaign.present, shown.ledger.carry, homebrew)
        if basis == self._basis:
            return False
        had_ratings = bool(self._ratings)
        self._ratings, self._finished, self._basis = {}, set(), basis
        self.stop()
        return had_ratings

    def _start(self, encounter: str, campaign: str) -> None:
        from nova_tui.ui.nova.rating.job import Job
        from nova_tui.ui.nova.rating.session import ratings_are_on, session_of

        if not ratings_are_on():
            self._finished.add(encounter)
            return
        if self._running:
            self._running[1].cancel()
        session = session_of(self._screen.app)
        if not self._has_workers:
            session.join()
            self._has_workers = True
        work = partial(session.rate, self._file.folders, slug(encounter), Lineup(campaign, campaign=campaign))
        self._running = encounter, Job(self._screen, work, lambda: None)


def _is_further(new: "Rating", old: "Rating | None") -> bool:
    """Whether a rating has more fights than the one shown.

    It may not, since bots start afresh when the file changes.
    """
    return old is None or len(new.results) > len(old.results)
