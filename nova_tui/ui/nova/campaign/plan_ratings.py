"""Has the bots rate each encounter in a mission's plan, one after another, while the campaign's screen is in sight."""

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
    from nova_tui.simulation.jobs import Job
    from nova_tui.simulation.results import Rating


class PlanRatings:
    """The bots are imported only once there is something to rate."""

    def __init__(self, screen: PrepScreen[Any], file: CampaignFile) -> None:
        self._screen, self._file = screen, file
        #: By encounter. None is one that cannot be rated.
        self._ratings: dict[str, Rating | None] = {}
        #: What those ratings depend on.
        self._basis: object = None
        self._shown: Shown | None = None
        self._running: tuple[str, Job] | None = None
        self._has_workers = False

    def grade(self, planned: Planned) -> str:
        rating = self._ratings.get(planned.encounter)
        return rating.grade.name if rating and rating.grade else ""

    def rows(self, planned: Planned) -> list[Content]:
        if rating := self._ratings.get(planned.encounter):
            from nova_tui.ui.nova.rating.cards import headline

            return [headline(rating, "the squad as it stands"), text.muted("Bots are not people: take it as a guide.")]
        return []

    def advance(self, shown: Shown) -> bool:
        """Takes a finished rating, or starts the next. True if what the screen shows has changed."""
        if shown is not self._shown and self._is_outdated_by(shown):
            return True
        if self._running:
            name, job = self._running
            if job.done:
                self._ratings[name], self._running = None if job.fault else job.latest()[1], None
            return job.done
        plan = shown.seen.mission.planned if shown.seen and shown.phase in ("briefing", "deployment") else ()
        waiting = (each.encounter for each in plan if each.waiting and each.encounter in shown.costs)
        if name := next((name for name in waiting if name not in self._ratings), ""):
            self._start(name, shown.campaign.name)
        else:
            self.stop()
        return False

    def stop(self) -> None:
        if self._running:
            self._running[1].cancel()
        if self._has_workers:
            from nova_tui.ui.nova.rating.session import session_of

            session_of(self._screen.app).leave()
        self._running, self._has_workers = None, False

    def _is_outdated_by(self, shown: Shown) -> bool:
        """Forgets the ratings if the squad or the homebrew has changed, and says whether there were any."""
        library, self._shown = self._file.library, shown
        homebrew = [entry.table for entry in library.own_entries() if entry.kind != "campaign"]
        basis = (shown.campaign.present, shown.ledger.carry, homebrew)
        if basis == self._basis:
            return False
        had_ratings, self._ratings, self._basis = bool(self._ratings), {}, basis
        self.stop()
        return had_ratings

    def _start(self, encounter: str, campaign: str) -> None:
        from nova_tui.simulation.jobs import Job
        from nova_tui.ui.nova.rating.session import ratings_are_on, session_of

        if not ratings_are_on():
            self._ratings[encounter] = None
            return
        session = session_of(self._screen.app)
        if not self._has_workers:
            session.join()
            self._has_workers = True
        squad = Lineup(campaign, campaign=campaign)
        self._running = encounter, Job(session.rater, session.memory, self._file.folders, squad, slug(encounter))
