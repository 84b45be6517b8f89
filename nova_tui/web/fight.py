"""The players' part in one fight: what each is putting together, and what waits for the GM."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Protocol

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core.actions import Action
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.web.answers import read_index
from nova_tui.web.known_combat import KnownCombat
from nova_tui.web.plan import PlayerPlan
from nova_tui.web.proposal import Proposal
from nova_tui.web.seats import Seats

_NOT_POSSIBLE = "{} cannot be done just now. Ask the GM."


class GmSide(Protocol):
    """The combat screen, as the phones need it."""

    @property
    def combat(self) -> Combat[Any]: ...

    @property
    def open_flow(self) -> Flow[Any] | None:
        """The command that the GM is in the middle of."""

    @property
    def paused(self) -> bool:
        """The GM is going through the history, which must hold still meanwhile."""

    def commit(self, command: Command, by: str) -> Draft[Any]: ...

    def refresh(self) -> None:
        """Brings whatever the GM has open up to date with the fight."""

    def close_flow(self) -> None: ...

    def open(self, flow: Flow[Any]) -> None:
        """Puts a command's questions to the GM. Raises Refusal if the GM is in the middle of something."""


class PhoneFight:
    """Call `sync` after anything has happened, on either side."""

    def __init__(self, gm: GmSide, seats: Seats) -> None:
        self._gm, self._seats = gm, seats
        self.known = KnownCombat(gm.combat)
        #: Each of these is by seat.
        self.plans: dict[str, PlayerPlan] = {}
        self.notices: dict[str, str] = {}
        #: The oldest first.
        self.proposals: list[Proposal] = []
        #: The question that the GM chose to answer for a player, so that it is not put to the player again.
        self._declined_copy: tuple[Flow[Any], Command] | None = None

    def sync(self) -> None:
        while True:
            self._drop_finished()
            if self.known.is_behind:
                self._follow()
            self._share_gm_question()
            ready = next((proposal for proposal in self.proposals if proposal.can_commit), None)
            if ready is None or self._gm.paused:
                return
            try:
                ready.flow.commit()
            except Refusal:
                self._drop(ready, _NOT_POSSIBLE.format(ready.label))

    @property
    def needs_sync(self) -> bool:
        """False after most of the GM's keys, which change nothing for the phones."""
        return self.known.is_behind or bool(self.proposals) or bool(self._seat_asked_by_gm())

    # What a seat is shown

    def actions(self, seat: str) -> tuple[Action, ...]:
        return self.known.actions(self.known.characters[seat].handle)

    def sent_by(self, seat: str) -> Proposal | None:
        return next((proposal for proposal in self.proposals if proposal.seat == seat), None)

    def asking(self, seat: str) -> Proposal | None:
        """The proposal whose question waits for this seat. It may be another's, as when a Supernova is set off."""
        return next((proposal for proposal in self.proposals if self.awaited_seat(proposal) == seat), None)

    def awaited_seat(self, proposal: Proposal) -> str:
        return self._seat_of(proposal.answerer)

    # What a seat may ask for. Each raises Refusal in words that the player may read.

    def begin(self, seat: str, values: Sequence[str]) -> None:
        if self.sent_by(seat) or self.asking(seat):
            raise Refusal("One thing at a time: the last is not settled yet.")
        actions = self.actions(seat)
        action = actions[read_index("".join(values[:1]), actions)]
        if action.blocked:
            raise Refusal(action.blocked)
        self.plans[seat] = plan = PlayerPlan(self.known, self.known.characters[seat].handle, action)
        if plan.needs_no_look:
            self.send(seat, ())

    def answer(self, seat: str, values: Sequence[str]) -> None:
        if proposal := self.asking(seat):
            proposal.answer(values)
            return
        plan = self._plan(seat)
        plan.answer(values)
        if plan.needs_no_look:
            self.send(seat, ())

    def toggle(self, seat: str, values: Sequence[str]) -> None:
        self._plan(seat).toggle("".join(values[:1]))

    def back(self, seat: str, values: Sequence[str]) -> None:
        if not self._plan(seat).back():
            del self.plans[seat]

    def cancel(self, seat: str, values: Sequence[str]) -> None:
        self.plans.pop(seat, None)
        if proposal := self.sent_by(seat):
            if proposal.taken or proposal.plan is None:
                raise Refusal("It is under way. Ask the GM to take it back.")
            self.proposals.remove(proposal)

    def send(self, seat: str, dice: Sequence[str]) -> None:
        plan = self._plan(seat)
        plan.finish(dice)
        del self.plans[seat]
        proposal = self._propose(seat, plan)
        proposal.taken = self._seats.is_trusted(seat)
        self.proposals.append(proposal)

    # What the GM may do

    @property
    def waiting(self) -> list[Proposal]:
        """The proposals to show the GM. Those that await a player's answer come last."""
        shown = (proposal for proposal in self.proposals if not proposal.with_gm)
        return sorted(shown, key=lambda proposal: bool(self.awaited_seat(proposal)))

    def take(self, proposal: Proposal) -> None:
        """Says yes, overruling any warning. A question that is the GM's opens, and so does one that awaits a player."""
        awaited = self.awaited_seat(proposal)
        if proposal.copy_of and awaited:
            raise Refusal(f"{awaited} is still aiming; answer the question yourself, or wait")
        if proposal.copy_of:
            proposal.copy_of = None
            self._gm.close_flow()
        was_taken, proposal.taken = proposal.taken, True
        proposal.flow.overrule()
        if awaited or not (proposal.flow.ready or self.awaited_seat(proposal)):
            copy = proposal.flow.fork()
            try:
                self._gm.open(copy)
            except Refusal:
                proposal.taken = was_taken
                raise
            proposal.with_gm = copy

    def decline(self, proposal: Proposal) -> None:
        self._declined_copy = proposal.copy_of or self._declined_copy
        self._drop(proposal, f"The GM declined: {proposal.label}." if proposal.plan else "The GM aims it for you.")

    def forget(self, seat: str) -> None:
        """For a seat that has been given up. What the GM has agreed to goes on."""
        self.plans.pop(seat, None)
        self.notices.pop(seat, None)
        self.proposals = [proposal for proposal in self.proposals if proposal.seat != seat or proposal.taken]

    def _plan(self, seat: str) -> PlayerPlan:
        if seat not in self.plans:
            raise Refusal("Choose what to do first.")
        return self.plans[seat]

    def _propose(self, seat: str, plan: PlayerPlan) -> Proposal:
        try:
            return Proposal.of_plan(self.known, seat, plan, partial(self._gm.commit, by=seat))
        except Refusal:
            # Its own message is in the GM's words.
            raise Refusal(_NOT_POSSIBLE.format(plan.action.label)) from None

    def _seat_of(self, real_handle: str) -> str:
        for seat, row in self.known.characters.items():
            if self.known.real_handles[row.handle] == real_handle and self._seats.is_taken(seat):
                return seat
        return ""

    def _drop(self, proposal: Proposal, notice: str) -> None:
        self.proposals.remove(proposal)
        self.notices[proposal.seat] = notice

    def _drop_finished(self) -> None:
        for proposal in list(self.proposals):
            if proposal.flow.committed or (proposal.with_gm and proposal.with_gm.committed):
                self.proposals.remove(proposal)
            elif proposal.with_gm and proposal.with_gm is not self._gm.open_flow:
                proposal.with_gm = None
                if proposal.flow.stale and not self.known.is_behind:
                    self._refresh(proposal)

    def _follow(self) -> None:
        """After a change in the fight, checks every plan and proposal against it."""
        board = self.known.board
        self.known.follow()
        self._gm.refresh()
        # Not on every step, or a notice would go when the GM did something secret.
        if self.known.board != board:
            self.notices.clear()
        for seat, plan in list(self.plans.items()):
            if self._refreshed(seat, plan) is None:
                del self.plans[seat]
        for proposal in list(self.proposals):
            self._refresh(proposal)

    def _refreshed(self, seat: str, plan: PlayerPlan) -> bool | None:
        """Whether it stands as it was answered. None if it cannot be done at all, of which the player is told."""
        try:
            character = self.known.characters.get(seat)
            if character is None or character.handle != plan.handle:
                raise Refusal(f"{seat} has left the fight")
            return plan.refresh()
        except Refusal as refusal:
            self.notices[seat] = f"The fight has moved on, so {plan.action.label} is off: {refusal}."
            return None

    def _refresh(self, proposal: Proposal) -> None:
        seat, plan, place = proposal.seat, proposal.plan, self.proposals.index(proposal)
        if proposal.with_gm:
            return
        stands = self._refreshed(seat, plan) if plan else True
        if not stands:
            self.proposals.remove(proposal)
            if plan and stands is not None:
                self.plans[seat], self.notices[seat] = plan, "The fight has changed. Look again, and send it anew."
            return
        try:
            if plan and not proposal.taken:
                self.proposals[place] = self._propose(seat, plan)
            else:
                proposal.refresh()
        except Refusal:
            self._drop(proposal, _NOT_POSSIBLE.format(proposal.label))

    def _share_gm_question(self) -> None:
        """Puts a question in the GM's own command to the player whose it is, for as long as the GM is at it."""
        flow = self._gm.open_flow
        current = (flow, flow.draft.command) if flow and flow.question and not flow.stale else None
        self.proposals = [proposal for proposal in self.proposals if proposal.copy_of in (None, current)]
        shared = current == self._declined_copy or any(proposal.copy_of for proposal in self.proposals)
        if flow and not shared and (seat := self._seat_asked_by_gm()):
            proposal = Proposal.within(self.known, seat, flow, partial(self._gm.commit, by=seat))
            if proposal.question:
                self.proposals.append(proposal)

    def _seat_asked_by_gm(self) -> str:
        flow = self._gm.open_flow
        if flow is None or flow.question is None or flow.stale:
            return ""
        return self._seat_of(self.known.player_rules.answerer(flow.draft.state, flow.draft.events, flow.question, ""))
