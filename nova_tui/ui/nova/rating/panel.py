"""The panel that rates whatever encounter its screen shows. The fights are played elsewhere."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from nova_tui.combat.rehearsal import Lineup
from nova_tui.simulation.jobs import News, Subject, Wish
from nova_tui.simulation.results import QUICK_STYLES, Rating
from nova_tui.simulation.search import Draw
from nova_tui.simulation.squads import known_squads
from nova_tui.ui.forms import text
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.rating import cards
from nova_tui.ui.nova.rating.bot_panel import BotPanel, Work
from nova_tui.ui.nova.rating.details import RatingDetails
from nova_tui.ui.nova.rating.session import session_of


class RatingPanel(BotPanel[News]):
    def __init__(self, squad: Lineup | None = None) -> None:
        super().__init__()
        self.squad = squad
        #: Called whenever a search has news.
        self.on_search: Callable[[], None] = lambda: None
        #: What a search has come to, in words.
        self.search_status = Content()
        #: The best draw that the search has found so far.
        self.draw: Draw | None = None
        self._wanted: tuple[Subject, Lineup] | None = None
        self._rating: Rating | None = None

    @property
    def searching(self) -> bool:
        return self._wanted is not None and isinstance(self._wanted[0], Wish) and not (self._job and self._job.done)

    def draw_for(self, wish: Wish) -> Draw | None:
        return self.draw if self._wanted and self._wanted[0] == wish else None

    def rate(self, encounter: Subject) -> None:
        if self.display and (wanted := (encounter, self._rated_squad())) != self._wanted:
            self._wanted = wanted
            self._restart()

    def follow_screen(self) -> None:
        if self._wanted and self._in_sight:
            # The GM may have chosen another squad meanwhile.
            self.rate(self._wanted[0])
        super().follow_screen()

    def render(self) -> Content:
        return text.lines(cards.panel_rows(self._rating, self.size.width)) if self._rating else self._message()

    def _work(self) -> Work[News] | None:
        return self._wanted and partial(session_of(self.app).rate, self._host.tracker.folders, *self._wanted)

    def _forget(self) -> None:
        self._wanted = None

    def _new_details(self) -> RatingDetails:
        squads = [] if self._given_squad() else known_squads(self._host.library)
        return RatingDetails("How hard is it?", squads, self._rated_squad(), self._choose)

    def _title(self) -> Content:
        squad = self._wanted[1].name if self._wanted else ""
        if self._rating:
            return cards.headline(self._rating, squad)
        return text.title(f"How hard is it for {squad}?" if squad else "How hard is it?")

    def _page(self) -> Content:
        return cards.details(self._rating, self._wanted[1].name) if self._rating and self._wanted else self._message()

    def _details_offer(self) -> str:
        return "details" if self._given_squad() else "details, squad"

    def _given_squad(self) -> Lineup | None:
        """The squad of the panel's screen, or else that of the nearest screen below which has one."""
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

    def _restart(self) -> None:
        had_draw = self.draw is not None
        self._rating = self.draw = None
        super()._restart()
        self.search_status = text.title("Searching…") if self.searching else Content()
        if had_draw:
            self.call_later(self.on_search)

    def _take_news(self) -> None:
        job = self._job
        assert job is not None
        rating, self.draw, search = job.news or News()
        has_figures = rating and all(rating.styles[style].fights for style in QUICK_STYLES)
        self._rating = rating if has_figures or job.done else None
        super()._take_news()
        self.search_status = cards.search_status(search, self._rating, job.done) if search else Content()
        self.on_search()
