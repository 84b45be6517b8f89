"""Joins the combat screen to the phones: commits their steps, takes and declines proposals, and reports each key."""

import asyncio
from collections.abc import Sequence
from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural
from nova_tui.phones.late_question import LateQuestion
from nova_tui.ui.canvas.line import Line, line
from nova_tui.ui.phones.proposal_pane import ProposalPane
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.controller import CombatController, Message
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, Click
from nova_tui.web.hub import PhoneHub

#: The phones are updated after a key is painted, or after this long if the key changes nothing on screen.
_NO_PAINT_SECONDS = 0.2
#: The keys that accept whatever a list happens to have highlighted.
_ACCEPTING_KEYS = ("enter", "!")


class Proposals:
    """Implements `GmSide`."""

    def __init__(self, controller: CombatController, hub: PhoneHub) -> None:
        self._controller, self._hub = controller, hub
        #: The GM is on the history screen.
        self.paused = False
        self._pane = ProposalPane(hub.players, controller.scrolls, controller.keymap.hint)
        self._unpainted: asyncio.TimerHandle | None = None
        controller.awaits_player = lambda: self._asked is not None
        hub.attach(self)

    @property
    def combat(self) -> Combat[Any]:
        return self._controller.combat

    @property
    def open_flow(self) -> Flow[Any] | None:
        prompt = self._controller.prompt
        return prompt.flow if isinstance(prompt, KeyedFlow) and not prompt.over else None

    @property
    def is_busy(self) -> bool:
        return self.paused or self._controller.busy

    def commit(self, command: Command, by: str, unseen: bool) -> Draft[Any]:
        try:
            return self._controller.commit(command, by, unseen=unseen)
        except SaveError as error:
            self._controller.saved, self._controller.message = False, Message(str(error), "alarm")
            raise

    def refresh(self) -> None:
        prompt = self._controller.prompt
        if isinstance(prompt, Bar):
            prompt.refresh()
        elif isinstance(prompt, KeyedFlow) and prompt.flow.stale:
            try:
                prompt.refresh()
            except Refusal as refusal:
                # The prompt stays open but cannot commit. If it closed, the next key would be taken for a hotkey.
                self._controller.message = Message(f"A phone got there first: {refusal}. Esc gives up", "alarm")

    def open(self, flow: Flow[Any]) -> None:
        if self._controller.busy:
            raise Refusal("that proposal has a question for you: first finish your own command, or Esc")
        self._controller.open(flow)

    def give(self, answers: Sequence[str]) -> None:
        prompt, start = self._prompt, len(self._prompt.flow.trail)
        # The prompt itself goes past a question that has only one answer.
        while (given := len(prompt.flow.trail) - start) < len(answers):
            prompt.give(answers[given])

    def go_back(self, answers: int) -> None:
        prompt = self._prompt
        while len(prompt.flow.trail) > answers:
            prompt.press("backspace")

    def confirm(self, unseen_by: str = "") -> None:
        with self._controller.acting():
            self._prompt.confirm()
        if unseen_by:
            self._controller.mark_unseen(unseen_by)

    def detach(self) -> None:
        if self._hub.fight and self._hub.fight.known.real is self.combat:
            self._hub.attach(None)

    def decide(self, take: bool) -> None:
        """Raises Refusal."""
        self._pane.scroll_to_top()
        self._hub.decide(take)

    def after_key(self) -> None:
        """Updates the proposals on the GM's screen at once, and the phones' pages after that screen is painted."""
        fight = self._hub.fight
        if fight and (fight.is_on_gm_screen or fight.gm_has_players_question):
            self._hub.sync_players()
        if fight and (self._hub.is_unpublished or fight.needs_sync):
            self._hub.is_unpublished = True
            if self._unpainted:
                self._unpainted.cancel()
            self._unpainted = asyncio.get_running_loop().call_later(_NO_PAINT_SECONDS, self._hub.catch_up)

    def claims_key(self, key: str) -> bool:
        """True if the key scrolls the proposal, or is held back because it would answer a player's question."""
        if self._asked and key in _ACCEPTING_KEYS:
            name, choose = self._asked.seat.name, self._controller.keymap.name(DECLINE_PROPOSAL)
            self._controller.message = Message(f"{name} is choosing on their phone. {choose} lets you choose", "alarm")
            return True
        return self._pane.scroll(key)

    def status(self) -> Line:
        """The header's count of phones."""
        if self._hub.fault:
            return line(" phones: a bug ", "alarm", Click("id", "phones"))
        if not self._hub.seats.are_open:
            return ()
        return line(f" {plural(self._hub.connected, 'phone')} ", "info", Click("id", "phones"))

    def pane(self, width: int, most: int) -> list[Line]:
        """The pane of the first proposal. While a prompt is open, PgUp and PgDn scroll the prompt's preview."""
        with self._hub.guarded():
            return self._pane.draw(width, most, may_scroll=self._controller.prompt is None)
        return []

    @property
    def _asked(self) -> LateQuestion | None:
        """The question of the GM's open command that a player is answering on their phone."""
        gm_command = self._hub.fight.gm_command if self._hub.fight else None
        return gm_command.asked if gm_command else None

    @property
    def _prompt(self) -> KeyedFlow:
        assert isinstance(self._controller.prompt, KeyedFlow)
        return self._controller.prompt
