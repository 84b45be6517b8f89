"""What the rating panels of one app share: the workers, the fights played so far and the GM's choice of squad."""

import os
from typing import Any
from weakref import WeakKeyDictionary

from textual.app import App

from nova_tui.combat.rehearsal import Lineup
from nova_tui.simulation.jobs import Memory
from nova_tui.simulation.rater import Rater, usual_jobs

#: A rating then takes a second or two, and more workers would only cost memory.
_MOST_JOBS = 4


def ratings_are_on() -> bool:
    return os.environ.get("NOVA_TUI_RATINGS", "").strip().lower() not in ("off", "0", "no", "false")


class Session:
    def __init__(self) -> None:
        self.memory = Memory()
        #: The squad to rate for on a screen that has none of its own.
        self.chosen: Lineup | None = None
        self._rater: Rater | None = None
        self._panels = 0

    @property
    def rater(self) -> Rater:
        self._rater = self._rater or Rater(min(usual_jobs(), _MOST_JOBS))
        return self._rater

    def join(self) -> None:
        self._panels += 1

    def leave(self) -> None:
        """The workers end with the last panel, and so with the app."""
        self._panels -= 1
        if not self._panels and self._rater:
            self._rater.close()
            self._rater = None


_SESSIONS: WeakKeyDictionary[App[Any], Session] = WeakKeyDictionary()


def session_of(app: App[Any]) -> Session:
    return _SESSIONS.setdefault(app, Session())
