"""The keys of the fight as it was before one of its steps, while the GM gives a step that they forgot."""

from collections.abc import Callable

from nova_tui.combat.draft import Draft
from nova_tui.combat.earlier import Earlier
from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.storage.settings import Settings
from nova_tui.ui.canvas.line import Line, Span
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.keys import fixed_hint

_ONE_STEP = "one step is inserted at a time"


class InsertController(CombatController):
    def __init__(self, earlier: Earlier, settings: Settings, done: Callable[[Command | str], None]) -> None:
        """`done` is given the `insert` command; or the id of a key that is meant for the present; or "" for Esc."""
        super().__init__(earlier, settings, self._refuse_leaving)
        self._earlier, self._done = earlier, done
        self._given: Draft | None = None

    @property
    def banner(self) -> Line:
        number = self._earlier.number
        advice = Span("  Give the step that you forgot  ", "accent bold")
        back = () if self.prompt else fixed_hint("escape", "back to the present")
        return (Span(f" BEFORE STEP {number} ", "alarm"), advice, *back)

    def press(self, key: str) -> None:
        if key in ("escape", "ctrl+c") and not (self.prompt or self.page or self.selected):
            self._done("")
        else:
            super().press(key)

    def commit(self, command: Command, by: str = "", unseen: bool = False) -> Draft:
        self._given = super().commit(command, by, unseen)
        return self._given

    def invoke(self, key_id: str) -> None:
        if key_id in ("undo", "redo", "quit", "home", "history"):
            self._done(key_id)
        elif key_id == "suggest":
            raise Refusal(f"{_ONE_STEP}, and a suggested turn has several")
        else:
            super().invoke(key_id)

    def _after_commit(self, flow: Flow) -> None:
        assert self._given is not None
        self._done(self._earlier.insertion(self._given))

    def _play_pasted(self, bar: Bar) -> None:
        raise Refusal(f"{_ONE_STEP}, so paste one line")

    def _refuse_leaving(self, key_id: str) -> None:
        raise Refusal("that is for the present: Esc goes back there")
