"""The players' part in one fight: hands each tap, key and change to the proposal that it concerns."""

from collections.abc import Sequence

from nova_tui.core.actions import Action
from nova_tui.core.display import Row
from nova_tui.core.errors import Refusal
from nova_tui.phones import notices
from nova_tui.phones.answers import read_index
from nova_tui.phones.gm_command import GmCommand
from nova_tui.phones.gm_side import GmSide, Waiting
from nova_tui.phones.known_combat import LiveKnownCombat
from nova_tui.phones.late_question import LateQuestion
from nova_tui.phones.proposal import Proposal, Stage
from nova_tui.phones.recent_steps import RecentSteps, Rewrite
from nova_tui.phones.seats import Seat, Seats

_UNSEEN_BY_GM = (Stage.PLANNED, Stage.WITH_GM)


class PhoneFight:
    """Call `sync` after every key of the GM's and every tap of a player's."""

    def __init__(self, gm: GmSide, seats: Seats) -> None:
        self._gm, self._seats = gm, seats
        self.known = LiveKnownCombat(gm.combat)
        self.log = RecentSteps(gm.combat)
        #: A line about the GM's latest undo or amendment. Every phone shows it until the players' log next changes.
        self.rewritten = ""
        #: At most one proposal for each seat, in the order in which they were sent.
        self.proposals: list[Proposal] = []
        self.gm_command: GmCommand | None = None
        seats.follow(self.handles, are_renamed=False)

    @property
    def handles(self) -> dict[str, str]:
        """The GM's handle of each character, by the name of its seat."""
        return {name: self.known.real_handles[row.handle] for name, row in self.known.characters.items()}

    @property
    def is_on_gm_screen(self) -> bool:
        """Whether the GM's screen shows a proposal or a player's question, which must be kept up to date."""
        return bool(self.gm_command) or any(proposal.stage is not Stage.PLANNED for proposal in self.proposals)

    @property
    def needs_sync(self) -> bool:
        """False after most of the GM's keys, which change nothing for the phones."""
        return self.known.is_behind or self.is_on_gm_screen or self.gm_has_players_question

    @property
    def gm_has_players_question(self) -> bool:
        flow = self._gm.open_flow
        return bool(flow and flow.question and flow.question.occasion)

    def sync(self) -> None:
        self._follow()
        for proposal in self.proposals:
            if proposal.gm_flow and proposal.gm_flow is not self._gm.open_flow:
                proposal.gm_closed()
        for proposal in () if self._gm.is_busy else list(self.proposals):
            proposal.gm_finished()
            self._follow()
        self._follow_gm_command()

    def close(self) -> None:
        for proposal in self.proposals:
            if not proposal.stage.is_over:
                proposal.drop(notices.GM_LEFT.format(proposal.label))
        if self.gm_command:
            self.gm_command.close()
        self.proposals, self.gm_command = [], None

    def seat_lost(self, seat: Seat) -> None:
        for proposal in self.proposals:
            proposal.seat_lost(seat)

    @property
    def waiting(self) -> list[Waiting]:
        own = [self.gm_command] if self.gm_command and self.gm_command.stage is not Stage.WITH_GM else []
        return [*own, *(proposal for proposal in self.proposals if proposal.stage not in _UNSEEN_BY_GM)]

    # What a seat is shown

    def actions(self, seat: Seat) -> tuple[Action, ...]:
        return self.known.actions(self.known.characters[seat.name].handle)

    def proposal_of(self, seat: Seat) -> Proposal | None:
        return next((proposal for proposal in self.proposals if proposal.seat is seat), None)

    def question_for(self, seat: Seat) -> LateQuestion | None:
        """The late question that this seat is asked. It may come from another's command, as a Supernova does."""
        asker = self._asker_of(seat)
        return asker.asked if asker else None

    # What a seat may ask for. Each raises Refusal in words that the player may read.

    def begin(self, seat: Seat, values: Sequence[str]) -> None:
        if self._asker_of(seat) or self.proposal_of(seat):
            raise Refusal("One thing at a time: the last is not settled yet.")
        actions = self.actions(seat)
        action = actions[read_index(values, actions)]
        if action.blocked:
            raise Refusal(action.blocked)
        proposal = Proposal(self._gm, self.known, self._seats, seat, action)
        proposal.send_if_no_preview()
        self.proposals.append(proposal)

    def under_way(self, seat: Seat) -> Proposal | GmCommand:
        """The proposal or command that takes this seat's answers, Back and Cancel."""
        if asker := self._asker_of(seat):
            return asker
        proposal = self.proposal_of(seat)
        if proposal is None:
            raise Refusal("Choose what to do first.")
        if proposal.asked:
            raise Refusal(f"It waits for {proposal.asked.seat.name}.")
        if proposal.stage is Stage.PLANNED:
            # Move the proposal last, so that once sent it does not displace one that the GM is reading.
            self.proposals.sort(key=lambda other: other is proposal)
        return proposal

    def _asker_of(self, seat: Seat) -> Proposal | GmCommand | None:
        askers = (self.gm_command, *self.proposals)
        return next((asker for asker in askers if asker and asker.asked and asker.asked.seat is seat), None)

    def _follow(self) -> None:
        """After a change in the fight, tells the players of it and checks every proposal against it."""
        self._forget_finished()
        if not self.known.is_behind:
            return
        before, told = {row.handle: row for row in self.known.characters.values()}, self._told
        self.known.follow()
        self._seats.follow(self.handles, are_renamed=True)
        self._gm.refresh()
        rewrite = self.log.follow()
        if rewrite or self._told != told:
            self.rewritten = rewrite.notice(rewrite.steps[0]) if rewrite else ""
        for name, row in self.known.characters.items():
            if seat := self._seats.named(name):
                self._tell_of_change(seat, before.get(row.handle, row), row, rewrite)
        for proposal in self.proposals:
            proposal.fight_changed(self.log.went_onward)
        self._forget_finished()

    @property
    def _told(self) -> object:
        return [step.lines for step in self.log.steps]

    def _tell_of_change(self, seat: Seat, before: Row, row: Row, rewrite: Rewrite | None) -> None:
        if rewrite:
            about = next((step for step in rewrite.steps if step.concerns(seat.name, row.handle)), None)
            if about or row != before or self.proposal_of(seat) or self._asker_of(seat):
                self._seats.tell(seat.device, rewrite.notice(about or rewrite.steps[0]))
        if row.standing == "out" != before.standing:
            self._seats.tell(seat.device, notices.FELL.format(row.name))
        elif before.standing == "out" != row.standing:
            self._seats.forget(seat.device, [notices.FELL.format(before.name)])

    def _forget_finished(self) -> None:
        self.proposals = [proposal for proposal in self.proposals if not proposal.stage.is_over]

    def _follow_gm_command(self) -> None:
        flow = self._gm.open_flow
        if flow and flow.stale:
            flow = None
        if self.gm_command and self.gm_command.flow is not flow:
            self.gm_command.close()
            self.gm_command = None
        if flow and not self.gm_command and self.gm_has_players_question:
            gm_answers = not flow.trail and any(proposal.gm_flow is flow for proposal in self.proposals)
            self.gm_command = GmCommand(self._gm, self.known, self._seats, flow, gm_answers)
        if self.gm_command:
            self.gm_command.follow()
