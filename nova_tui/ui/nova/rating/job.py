"""A panel's slow work, on one of Textual's thread workers."""

import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Generic, TypeVar

from textual.widget import Widget
from textual.worker import get_current_worker

from nova_tui.core.errors import Refusal
from nova_tui.ui.nova.rating.session import session_of

T = TypeVar("T")

#: A job waits this long before it starts, so that a burst of keys starts only one.
_SETTLE_SECONDS = 0.08
#: News is passed on at once in a job's first moments, and at this interval after them.
_EAGER_SECONDS, _NEWS_SECONDS = 1.0, 0.3


class Job(Generic[T]):
    """`work` reports its news to the function that it is given, which raises once the job is cancelled."""

    def __init__(self, panel: Widget, work: Callable[[Callable[[T], None]], T], on_news: Callable[[], None]) -> None:
        self.news: T | None = None
        self.done = False
        #: Why the job stopped short, if it did.
        self.fault = ""
        self.cancelled = False
        self._panel, self._work, self._on_news = panel, work, on_news
        self._started_at = self._told_at = 0.0
        self._timer = panel.set_timer(_SETTLE_SECONDS, self._start)

    def cancel(self) -> None:
        self.cancelled = not self.done
        self._timer.stop()

    def _start(self) -> None:
        if not self.cancelled:
            self._started_at = time.monotonic()
            session_of(self._panel.app).warm_up(self._panel.app)
            self._panel.run_worker(self._run, "rating", thread=True)

    def _run(self) -> None:
        news, fault = None, ""
        try:
            news = self._work(self._report)
        except CancelledError:
            return
        except Refusal as refusal:
            fault = str(refusal)
        except Exception as error:
            # An error that got out would have Textual end the app, and the GM would lose the form.
            fault = f"a bug stopped it ({type(error).__name__}: {error})"
        self._panel.call_later(self._take, news, True, fault)

    def _report(self, news: T) -> None:
        if self.cancelled or get_current_worker().is_cancelled:
            raise CancelledError
        now = time.monotonic()
        if now - self._told_at > (_SETTLE_SECONDS if now - self._started_at < _EAGER_SECONDS else _NEWS_SECONDS):
            self._told_at = now
            self._panel.call_later(self._take, news, False, "")

    def _take(self, news: T | None, done: bool, fault: str) -> None:
        if not self.cancelled:
            self.news, self.done, self.fault = news, done, fault
            self._on_news()
