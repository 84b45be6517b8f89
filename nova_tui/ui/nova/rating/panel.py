"""The panel that rates whatever encounter its screen shows. The fights are played elsewhere."""

from collections.abc import Callable
from functools import partial
from typing import Any, cast

from textual.content import Content

from nova_tui.combat.rehearsal import Lineup
from nova_tui.simulation.jobs import News, Subject, Wish, content_stamps, rate_subject
from nova_tui.simulation.results import QUICK_STYLES, Rating
from nova_tui.simulation.search import Draw
from nova_tui.simulation.squads import campaign_squad, known_squads
from nova_tui.storage.folders import Folders
from nova_tui.ui.forms import text
from nova_tui.ui.forms.rating_view import RatingView
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.rating import cards
from nova_tui.ui.nova.rating.details import RatingDetails
from nova_tui.ui.nova.rating.job import Job
from nova_tui.ui.nova.rating.session import Session, ratings_are_on, session_of

#: How often it looks whether one of the GM's files has changed.
_FILE_CHECK_SECONDS = 1.0


class RatingPanel(RatingView):
    # Its height is fixed, so that new figures repaint it alone and move nothing.
    DEFAULT_CSS = """
    RatingPanel {
        height: 6; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis;
        border: round $border-blurred; border-title-color: $foreground; border-subtitle-color: $foreground;
    }
    """

    def __init__(self, squad: Lineup | None = None) -> None:
        super().__init__()
        self.squad = squad
        self.display = ratings_are_on()
        #: Called whenever a search has news.
        self.on_search: Callable[[], None] = lambda: None
        #: What a search has come to, in words.
        self.search_status = Content()
        #: The best that it has found so far.
        self.draw: Draw | None = None
        self._why_not = ""
        self._wanted: tuple[Subject, Lineup] | None = None
        self._job: Job[News] | None = None
        self._rating: Rating | None = None
        self._stamps: object = None
        self._details: RatingDetails | None = None

    @property
    def searching(self) -> bool:
        return self._wanted is not None and isinstance(self._wanted[0], Wish) and not (self._job and self._job.done)

    def draw_for(self, wish: Wish) -> Draw | None:
        return self.draw if self._wanted and self._wanted[0] == wish else None

    def warm_up(self) -> None:
        if self.display:
            session_of(self.app).warm_up(self.app)

    def rate(self, encounter: Subject) -> None:
        if self.display and (wanted := (encounter, self._rated_squad())) != self._wanted:
            self._wanted = wanted
            self._restart()

    def rest(self, why: str) -> None:
        if self._wanted or why != self._why_not:
            self._wanted, self._why_not = None, why
            self._restart()

    def offer(self, wanted: bool) -> None:
        self.display = wanted and ratings_are_on()
        if self._wanted and not wanted:
            self.rest("")

    def follow_screen(self) -> None:
        if self._wanted is None:
            return
        if not self._in_sight:
            self._stop()
        elif self._wanted[1] != self._rated_squad():
            self.rate(self._wanted[0])
        elif self._job is None or self._job.cancelled:
            self._restart()
        else:
            self._follow_files()

    def open_details(self) -> None:
        if self.display and self._host.is_active:
            squads = [] if self._given_squad() else known_squads(self._host.library)
            self._details = RatingDetails(squads, self._rated_squad(), self._choose)
            self._paint()
            self._host.open(self._details, otherwise=self._details_closed)

    def render(self) -> Content:
        return text.lines(cards.panel_rows(self._rating, self.size.width)) if self._rating else self._message()

    def on_mount(self) -> None:
        session_of(self.app).join()
        self.set_interval(_FILE_CHECK_SECONDS, self._follow_files)

    def on_unmount(self) -> None:
        self._stop()
        session_of(self.app).leave()

    def on_click(self) -> None:
        self.open_details()

    @property
    def _host(self) -> PrepScreen[Any]:
        return cast(PrepScreen[Any], self.screen)

    @property
    def _in_sight(self) -> bool:
        return self._host.is_active or self._details is not None

    def _given_squad(self) -> Lineup | None:
        """Its screen's own, or that of the nearest screen below."""
        stack = self.app.screen_stack
        below = stack[: stack.index(self.screen)] if self.screen in stack else []
        views = [self, *(screen.rating for screen in reversed(below) if isinstance(screen, PrepScreen))]
        return next((view.squad for view in views if view and view.squad), None)

    def _rated_squad(self) -> Lineup:
        if given := self._given_squad():
            return given
        squads, chosen = known_squads(self._host.library), session_of(self.app).chosen
        return chosen if chosen and chosen in squads else squads[0]

    def _choose(self, squad: Lineup) -> None:
        session_of(self.app).chosen = squad
        if self._wanted:
            self.rate(self._wanted[0])

    def _details_closed(self) -> None:
        self._details = None

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _follow_files(self) -> None:
        if self._wanted and self._in_sight and self._stamps != content_stamps(self._host.tracker.folders.content):
            self._restart()

    def _restart(self) -> None:
        self._stop()
        had_draw = self.draw is not None
        self._job, self._rating, self.draw = None, None, None
        self.search_status = text.title("Searching…") if self.searching else Content()
        if self._wanted and self._in_sight:
            folders = self._host.tracker.folders
            self._stamps = content_stamps(folders.content)
            self._job = Job(self, partial(_rate, session_of(self.app), folders, *self._wanted), self._take_news)
        self._paint()
        if had_draw:
            self.call_later(self.on_search)

    def _take_news(self) -> None:
        job = self._job
        assert job is not None
        rating, self.draw, search = job.news or News()
        has_figures = rating and all(rating.styles[style].fights for style in QUICK_STYLES)
        self._rating = rating if has_figures or job.done else None
        self._paint()
        self.search_status = cards.search_status(search, self._rating, job.done) if search else Content()
        self.on_search()

    def _message(self) -> Content:
        if self._job and self._job.fault:
            return text.fault(f"It cannot be rated: {self._job.fault}")
        return text.muted("Bots are playing it…" if self._wanted else self._why_not)

    def _paint(self) -> None:
        squad = self._wanted[1].name if self._wanted else ""
        question = f"How hard is it for {squad}?" if squad else "How hard is it?"
        self.border_title = cards.headline(self._rating, squad) if self._rating else text.title(question)
        more = "details" if self._given_squad() else "details, squad"
        caveat = text.muted("Bots are not people: take it as a guide ·")
        self.border_subtitle = text.joined(caveat, text.title("Ctrl+T"), more, between=" ")
        self.refresh()
        if self._details:
            self._details.preview.show(cards.details(self._rating, squad) if self._rating else self._message())


def _rate(session: Session, folders: Folders, subject: Subject, squad: Lineup, watch: Callable[[News], None]) -> News:
    lines = campaign_squad(folders, squad.campaign) if squad.campaign else squad.commands
    return rate_subject(session.rater, session.memory, folders.content, lines, subject, watch)
