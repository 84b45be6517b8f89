"""What the panels that show the bots' figures share: a job that runs while the panel is in sight, and its details."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from textual.content import Content

from nova_tui.simulation.jobs import content_stamps
from nova_tui.ui.forms import text
from nova_tui.ui.forms.rating_view import RatingView
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.rating.details import RatingDetails
from nova_tui.ui.nova.rating.job import Job
from nova_tui.ui.nova.rating.session import ratings_are_on, session_of

T = TypeVar("T")
Work = Callable[[Callable[[T], None]], T]

#: How often a panel looks whether one of the GM's files has changed.
_FILE_CHECK_SECONDS = 1.0


class BotPanel(RatingView, Generic[T]):
    # The panel's height is fixed, so that new figures repaint it alone and move nothing.
    DEFAULT_CSS = """
    BotPanel {
        height: 6; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis;
        border: round $border-blurred; border-title-color: $foreground; border-subtitle-color: $foreground;
    }
    """

    def __init__(self) -> None:
        super().__init__()
        self.display = ratings_are_on()
        self._why_not = ""
        self._job: Job[T] | None = None
        self._stamps: object = None
        self._details: RatingDetails | None = None

    def warm_up(self) -> None:
        if self.display:
            session_of(self.app).warm_up(self.app)

    def rest(self, why: str) -> None:
        if self._work() or why != self._why_not:
            self._forget()
            self._why_not = why
            self._restart()

    def offer(self, wanted: bool) -> None:
        self.display = wanted and ratings_are_on()
        if self._work() and not wanted:
            self.rest("")

    def follow_screen(self) -> None:
        if not self._in_sight:
            self._stop()
        elif self._work() and (self._job is None or self._job.cancelled):
            self._restart()
        else:
            self._follow_files()

    def open_details(self) -> None:
        if self.display and self._host.is_active:
            self._details = self._new_details()
            self._paint()
            self._host.open(self._details, otherwise=self._details_closed)

    def on_mount(self) -> None:
        session_of(self.app).join()
        self.set_interval(_FILE_CHECK_SECONDS, self._follow_files)

    def on_unmount(self) -> None:
        self._stop()
        session_of(self.app).leave()

    def on_click(self) -> None:
        self.open_details()

    def _work(self) -> Work[T] | None:
        """What is to be played just now, if anything."""
        raise NotImplementedError

    def _forget(self) -> None:
        """Leaves the panel with no work."""
        raise NotImplementedError

    def _new_details(self) -> RatingDetails:
        raise NotImplementedError

    def _title(self) -> Content:
        raise NotImplementedError

    def _page(self) -> Content:
        """What the panel's page of details shows."""
        raise NotImplementedError

    def _details_offer(self) -> str:
        return "details"

    @property
    def _host(self) -> PrepScreen[Any]:
        return cast(PrepScreen[Any], self.screen)

    @property
    def _in_sight(self) -> bool:
        return self._host.is_active or self._details is not None

    def _details_closed(self) -> None:
        self._details = None

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()

    def _follow_files(self) -> None:
        if self._job and self._in_sight and self._stamps != content_stamps(self._host.tracker.folders.content):
            self._restart()

    def _restart(self) -> None:
        self._stop()
        self._job = None
        if self._in_sight and (work := self._work()):
            self._stamps = content_stamps(self._host.tracker.folders.content)
            self._job = Job(self, work, self._take_news)
        self._paint()

    def _take_news(self) -> None:
        self._paint()

    def _message(self) -> Content:
        if self._job and self._job.fault:
            return text.fault(f"It cannot be rated: {self._job.fault}")
        return text.muted("Bots are playing it…" if self._work() else self._why_not)

    def _paint(self) -> None:
        self.border_title = self._title()
        caveat = text.muted("Bots are not people: take it as a guide ·")
        self.border_subtitle = text.joined(caveat, text.title("Ctrl+T"), self._details_offer(), between=" ")
        self.refresh()
        if self._details:
            self._details.preview.show(self._page())
