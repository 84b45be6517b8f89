"""What the rating panels of one app share: the workers, the fights played so far and the GM's choice of squad."""

import os
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from textual.app import App
from textual.timer import Timer

from nova_tui.combat.rehearsal import Lineup
from nova_tui.simulation.jobs import Memory, News, Subject, rate_subject
from nova_tui.simulation.rater import Rater, usual_jobs
from nova_tui.simulation.squads import campaign_squad
from nova_tui.storage.folders import Folders

#: A rating then takes a second or two, and more workers would only cost memory.
_MOST_JOBS = 4
#: Workers with nothing to do for this long give their memory back.
_IDLE_SECONDS = 60.0


def ratings_are_on() -> bool:
    return os.environ.get("NOVA_TUI_RATINGS", "").strip().lower() not in ("off", "0", "no", "false")


class Session:
    def __init__(self) -> None:
        self.memory = Memory()
        #: The squad to rate for on a screen that has none of its own.
        self.chosen: Lineup | None = None
        self.rater = Rater(min(usual_jobs(), _MOST_JOBS))
        self._panels = 0
        self._idle_timer: Timer | None = None

    def rate(self, folders: Folders, subject: Subject, squad: Lineup, watch: Callable[[News], None]) -> News:
        """Rates a subject for a squad. It blocks, so run it in a `Job`."""
        lines = campaign_squad(folders, squad.campaign) if squad.campaign else squad.commands
        return rate_subject(self.rater, self.memory, folders.content, lines, subject, watch)

    def warm_up(self, app: App[Any]) -> None:
        """Starts the workers, and starts counting their idle time afresh."""
        self.rater.warm_up()
        if self._idle_timer:
            self._idle_timer.stop()
        self._idle_timer = app.set_interval(_IDLE_SECONDS, self._rest_if_idle)

    def join(self) -> None:
        self._panels += 1

    def leave(self) -> None:
        """Notes that a panel has closed. The workers end with the last panel, and so with the app."""
        self._panels -= 1
        if not self._panels:
            self.rater.rest()

    def _rest_if_idle(self) -> None:
        if self.rater.is_idle and self._idle_timer:
            self._idle_timer.stop()
            self.rater.rest()


_SESSIONS: WeakKeyDictionary[App[Any], Session] = WeakKeyDictionary()


def session_of(app: App[Any]) -> Session:
    if app not in _SESSIONS:
        _SESSIONS[app] = Session()
    return _SESSIONS[app]
