"""Joins the combat screen to the phones: it commits for them, takes and declines, and tells them of each key."""

import asyncio
from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural
from nova_tui.ui.canvas.line import Line, line
from nova_tui.ui.phones.keys_in_flight import KeysInFlight, is_recent
from nova_tui.ui.phones.proposal_pane import ProposalPane
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.controller import CombatController, Message
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import Click
from nova_tui.web.hub import PhoneHub

#: The app updates the phones once it has painted a key. One that changes nothing on screen is never painted.
_NO_PAINT_SECONDS = 0.2
_LOOK_AGAIN = "A phone has just changed what this command would do, so look again"


class Proposals:
    """Implements `GmSide`. Nothing that a phone does opens or closes a prompt."""

    def __init__(self, controller: CombatController, hub: PhoneHub) -> None:
        self._controller, self._hub = controller, hub
        self.paused = False
        self._pane, self._in_flight = ProposalPane(controller), KeysInFlight(controller)
        self._unpainted: asyncio.TimerHandle | None = None
        #: The GM is taking a proposal, so what it commits is no surprise.
        self._is_deciding = False
        hub.attach(self)

    @property
    def combat(self) -> Combat[Any]:
        return self._controller.combat

    @property
    def open_flow(self) -> Flow[Any] | None:
        prompt = self._controller.prompt
        return prompt.flow if isinstance(prompt, KeyedFlow) and not prompt.over else None

    def commit(self, command: Command, by: str) -> Draft[Any]:
        if not self._is_deciding:
            self._in_flight.before_phone_step()
        try:
            return self._controller.commit(command, by)
        except SaveError as error:
            self._controller.saved, self._controller.message = False, Message(str(error), "alarm")
            raise

    def refresh(self) -> None:
        prompt = self._controller.prompt
        if isinstance(prompt, Bar):
            prompt.refresh()
        elif isinstance(prompt, KeyedFlow) and prompt.flow.stale:
            try:
                if self._in_flight.refresh_question(prompt):
                    self._controller.message = Message(_LOOK_AGAIN, "alarm")
            except Refusal as refusal:
                # It stays open and refuses to commit. If it closed, the next key would be taken for a hotkey.
                self._controller.message = Message(f"A phone got there first: {refusal}. Esc gives up", "alarm")

    def close_flow(self) -> None:
        self._controller.prompt = None

    def open(self, flow: Flow[Any]) -> None:
        if self._controller.prompt and not self._controller.waiting:
            raise Refusal("that proposal has a question for you: first finish your own command, or Esc")
        self._controller.open(flow)

    def detach(self) -> None:
        if self._hub.fight and self._hub.fight.known.real is self.combat:
            self._hub.attach(None)

    def decide(self, take: bool) -> None:
        """Raises Refusal."""
        self._hub.sync_fight()
        fight = self._hub.fight
        if is_recent(self._hub.swapped_at):
            raise Refusal("the proposal changed just as you pressed that, so look again")
        if fight is None or not fight.waiting:
            raise Refusal("no phone is waiting for you")
        self._pane.scroll_to_top()
        with self._hub.guarded(Refusal):
            (fight.take if take else fight.decline)(fight.waiting[0])
        self._is_deciding = True
        try:
            self._hub.sync_fight()
        finally:
            self._is_deciding = False

    def after_key(self) -> None:
        """The phones are drawn after the GM's screen, which must meanwhile show no proposal that is out of date."""
        fight = self._hub.fight
        if fight and fight.proposals:
            self._hub.sync_fight()
        if fight and (self._hub.is_unpublished or fight.needs_sync):
            self._hub.is_unpublished = True
            if self._unpainted:
                self._unpainted.cancel()
            self._unpainted = asyncio.get_running_loop().call_later(_NO_PAINT_SECONDS, self._hub.catch_up)

    def claims_key(self, key: str) -> bool:
        """True if it scrolls the proposal, or a phone has just changed what it means."""
        if self._in_flight.refuses(key):
            self._controller.message = Message(
                "A phone has just changed the fight, so look again. That key did nothing", "alarm"
            )
            return True
        return self._pane.scroll(key)

    def status(self) -> Line:
        """For the header."""
        if self._hub.fault:
            return line(" phones: a bug ", "alarm", Click("id", "phones"))
        if not self._hub.is_served:
            return ()
        return line(f" {plural(self._hub.connected, 'phone')} ", "fuel", Click("id", "phones"))

    def pane(self, width: int, most: int) -> list[Line]:
        """At most `most` rows, and none if nothing waits."""
        with self._hub.guarded():
            return self._pane.draw(self._hub.fight, width, most)
        return []
