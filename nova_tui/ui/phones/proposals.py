"""The phones on the combat screen: the proposal that waits in sight, and the keys that take and decline it."""

import asyncio
from time import monotonic
from typing import Any, NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal, SaveError
from nova_tui.core.syntax import Command
from nova_tui.core.text import plural
from nova_tui.ui.canvas.frames import FRAME, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, joined, line, wrap
from nova_tui.ui.play.bar import Bar
from nova_tui.ui.play.controller import CombatController, Message
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, TAKE_PROPOSAL, Click, fixed_hint
from nova_tui.ui.play.views.preview import preview_lines
from nova_tui.web.fight import PhoneFight
from nova_tui.web.hub import PhoneHub
from nova_tui.web.proposal import Proposal

_PANE = "proposal"
_TAKE_STANDING_ANSWER = ("enter", "space", "!")
_SCROLLS = {"pageup": -3, "pagedown": 3}
#: The app updates the phones once it has painted a key. One that changes nothing on screen is never painted.
_NO_PAINT_SECONDS = 0.2
_LOOK_AGAIN = "A phone has just changed what this command would do, so look again"
#: For this long after a phone has changed what is shown, a key was meant for what was there before.
_REACTION_SECONDS = 0.7


class _Disturbance(NamedTuple):
    """A phone's step changed the GM's open question, or only the answer that it stands on."""

    prompt: KeyedFlow
    is_same_question: bool
    when: float

    def changes(self, key: str) -> bool:
        if key == "escape" or monotonic() - self.when >= _REACTION_SECONDS:
            return False
        return key in _TAKE_STANDING_ANSWER or not self.is_same_question


class Proposals:
    """It is the fight's `GmSide`. Nothing that a phone does opens or closes a prompt."""

    def __init__(self, controller: CombatController, hub: PhoneHub) -> None:
        self._controller, self._hub = controller, hub
        self.paused = False
        self._overflows = False
        self._unpainted: asyncio.TimerHandle | None = None
        self._disturbance: _Disturbance | None = None
        hub.attach(self)

    @property
    def combat(self) -> Combat[Any]:
        return self._controller.combat

    @property
    def open_flow(self) -> Flow[Any] | None:
        prompt = self._controller.prompt
        return prompt.flow if isinstance(prompt, KeyedFlow) and not prompt.over else None

    def commit(self, command: Command, by: str) -> Draft[Any]:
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
            question, answer = _place(prompt), _standing_answer(prompt)
            try:
                prompt.refresh()
                if (_place(prompt), _standing_answer(prompt)) != (question, answer):
                    self._disturbance = _Disturbance(prompt, _place(prompt) == question, monotonic())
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
        if monotonic() - self._hub.swapped_at < _REACTION_SECONDS:
            raise Refusal("the proposal changed just as you pressed that, so look again")
        if fight is None or not fight.waiting:
            raise Refusal("no phone is waiting for you")
        self._controller.scrolls.pop(_PANE, None)
        with self._hub.guarded(Refusal):
            (fight.take if take else fight.decline)(fight.waiting[0])
        self._hub.sync_fight()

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
        """True if it scrolls the proposal, or was on its way to a question that a phone has just changed."""
        disturbance = self._disturbance
        if disturbance and disturbance.prompt is self._controller.prompt and disturbance.changes(key):
            self._controller.message = Message(f"{_LOOK_AGAIN}. That key did nothing", "alarm")
            return True
        # Whatever follows this key is meant for what this key chose.
        self._disturbance = None
        scrolls = key in _SCROLLS and self._overflows and not self._controller.prompt
        if scrolls:
            self._controller.scrolls.move(_PANE, _SCROLLS[key])
        return scrolls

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
            return self._pane(width, most)
        return []

    def _pane(self, width: int, most: int) -> list[Line]:
        fight, self._overflows = self._hub.fight, False
        waiting = fight.waiting if fight else []
        if fight is None or not waiting:
            return []
        proposal, seen = waiting[0], waiting[0].flow.preview()
        awaited, question = fight.awaited_seat(proposal), proposal.flow.question
        lines = [line(f"Waiting for {awaited}: {question.prompt}", "accent")] if awaited and question else []
        if not (awaited and proposal.copy_of):
            lines += preview_lines(seen if awaited else seen._replace(question=question))
        body = [part for whole in lines or [line(str(proposal.flow.stub))] for part in wrap(whole, width - FRAME, 2)]
        height = max(3, min(most, len(body) + 2))
        self._overflows = len(body) > height - 2
        name = (Span(f" {proposal.seat} ", "chip"), Span(f" {proposal.label}", "bold"))
        others = line(f"{len(waiting) - 1} more", "accent") if waiting[1:] else ()
        more = fixed_hint("pagedown", "more") if self._overflows and not self._controller.prompt else ()
        title = joined((name, *self._keys(fight, proposal), others))
        border = "warning" if seen.warnings else "fuel"
        return scrolling_box(title, body, width, height, self._controller.scrolls, _PANE, border, more)

    def _keys(self, fight: PhoneFight, proposal: Proposal) -> list[Line]:
        hint = self._controller.keymap.hint
        if not fight.awaited_seat(proposal):
            take = "take" if proposal.flow.allowed else "overrule and take"
            return [hint(TAKE_PROPOSAL, take), hint(DECLINE_PROPOSAL, "decline")]
        if proposal.copy_of:
            return [hint(DECLINE_PROPOSAL, "aim it yourself")]
        return [hint(TAKE_PROPOSAL, "answer for them"), hint(DECLINE_PROPOSAL, "decline")]


def _place(prompt: KeyedFlow) -> tuple[Command, str]:
    """The answers so far, and the key of the question that is open."""
    return prompt.flow.draft.command, prompt.flow.question.key if prompt.flow.question else ""


def _standing_answer(prompt: KeyedFlow) -> str:
    return prompt.answer_input.answer() if prompt.answer_input else ""
