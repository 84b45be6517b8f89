"""A player's command, from the first tap until it is committed or dropped.

Each public method is an event. Only a person's yes commits: `send`, `answer`, `take`, or the GM's own Enter.
A change in the fight never does. A yes that comes while the GM is busy takes effect at `gm_finished`.
"""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core.actions import Action
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.phones import notices
from nova_tui.phones.given_answers import GivenAnswer
from nova_tui.phones.gm_side import Card, GmSide
from nova_tui.phones.known_combat import LiveKnownCombat
from nova_tui.phones.late_question import LateQuestion
from nova_tui.phones.plan import PlayerPlan
from nova_tui.phones.real_command import RealCommand
from nova_tui.phones.seats import Seat, Seats


class Stage(Enum):
    """docs/development/architecture.md has the table of what each event does in each stage."""

    #: The player is putting the command together, and the GM does not see it.
    PLANNED = auto()
    #: The proposal waits for the GM's yes, and its player may still withdraw it.
    OFFERED = auto()
    #: The proposal is agreed, and a player is being asked a question that only the real fight brings.
    ASKING = auto()
    #: A warning, or a question for the GM, stops the proposal until the GM takes it.
    STOPPED = auto()
    #: The GM is answering the proposal's questions at the terminal.
    WITH_GM = auto()
    #: The proposal is ready to commit, but the GM is giving a command or reading the history.
    HELD = auto()
    COMMITTED = auto()
    #: The proposal was withdrawn, declined or made impossible.
    DROPPED = auto()

    @property
    def is_over(self) -> bool:
        return self in (Stage.COMMITTED, Stage.DROPPED)

    @property
    def may_withdraw(self) -> bool:
        """In a later stage the player may have learned a secret, such as that the Power kills."""
        return self in (Stage.PLANNED, Stage.OFFERED)


class Proposal:
    def __init__(self, gm: GmSide, known: LiveKnownCombat, seats: Seats, seat: Seat, action: Action) -> None:
        self._gm, self._known, self._seats = gm, known, seats
        self.seat, self.label = seat, action.label
        self.plan = PlayerPlan(known, known.characters[seat.name].handle, action)
        self._real: RealCommand | None = None
        self._enter(Stage.PLANNED)

    # A player's events. Each raises Refusal in words that the player may read.

    def answer(self, values: Sequence[str]) -> None:
        if self.asked is None:
            self._open_plan().answer(values)
            self.send_if_no_preview()
        elif (answers := self.asked.answer(values)) is not None:
            self._give(self.asked, answers)

    def toggle(self, values: Sequence[str]) -> None:
        self._open_plan().toggle(values)

    def back(self, values: Sequence[str]) -> None:
        self._open_plan().back()

    def send(self, dice: Sequence[str]) -> None:
        if self.asked:
            self._give(self.asked, self.asked.send())
            return
        self._open_plan().finish(dice)
        try:
            self._real = RealCommand(self._known.real, self.plan, self.seat.handle)
        except Refusal:
            raise Refusal(notices.NOT_POSSIBLE.format(self.label)) from None
        self._enter(Stage.OFFERED)
        if self.seat.trusted:
            self._go_on(is_taken=False, unseen=True)

    def send_if_no_preview(self) -> None:
        if self.plan.needs_no_preview:
            self.send(())

    def withdraw(self) -> None:
        if not self.stage.may_withdraw:
            raise Refusal("It is under way. Ask the GM to take it back.")
        self._enter(Stage.DROPPED)

    # The GM's events

    def take(self) -> None:
        """The GM says yes, overruling any warning. A question that is left, even a player's, opens for the GM."""
        if asked := self.asked:
            self._open_for_gm()
            self._seats.tell(asked.seat.device, notices.GM_ANSWERS.format(asked.label))
            return
        self._command.flow.overrule()
        self._go_on(is_taken=True, unseen=False)
        if self.stage is Stage.STOPPED and not self._command.flow.ready:
            self._open_for_gm()

    def decline(self) -> None:
        self.drop(notices.DECLINED.format(self.label))

    def gm_closed(self) -> None:
        """The GM has left the flow that `take` opened, without committing it."""
        self._ask_or_stop(is_taken=True)

    def gm_finished(self) -> None:
        """The GM is no longer busy."""
        if self.stage is Stage.HELD:
            self._go_on(self._is_taken, unseen=True)

    # Other events

    def fight_changed(self, is_onward: bool) -> None:
        """The fight has changed: by new steps if `is_onward`, and otherwise by an undo, a redo or a revision."""
        try:
            stands = self._refresh_plan()
        except Refusal as refusal:
            self.drop(notices.OFF.format(self.label, str(refusal)))
            return
        if self.stage is Stage.PLANNED:
            if not stands:
                self._seats.tell(self.seat.device, notices.CHANGED.format(self.label))
            return
        shown = self._command.preview._replace(question=None)
        try:
            stands = stands and self._command.run_again()
        except Refusal:
            self.drop(notices.NOT_POSSIBLE.format(self.label))
            return
        is_as_taken = self._is_taken and shown == self._command.preview._replace(question=None)
        if not stands or (self.asked and not self._keep_asking(self.asked, is_as_taken)):
            self._return_to_player()
        elif self.stage is Stage.HELD:
            # A step straight after an undo would take away the GM's redo.
            self._enter(Stage.HELD if is_onward else Stage.STOPPED, is_as_taken)

    def seat_lost(self, seat: Seat) -> None:
        """Drops the proposal if its player could still withdraw it. Otherwise the GM answers in the player's place."""
        if seat is self.seat and self.stage.may_withdraw:
            self.drop(notices.NOT_DONE.format(self.label))
        elif self.asked and self.asked.seat is seat:
            self._enter(Stage.STOPPED)

    def drop(self, notice: str) -> None:
        self._seats.tell(self.seat.device, notice)
        self._call_off_question()
        self._enter(Stage.DROPPED)

    # What the GM is shown

    def card(self) -> Card:
        name, preview = self.seat.name, self._command.preview
        if self.asked and preview.question:
            heading = f"Waiting for {self.asked.seat.name}: {preview.question.gm_prompt}"
            return Card(
                name, self.label, heading, preview._replace(question=None), "answer for them", awaits_player=True
            )
        if self.stage is Stage.HELD:
            return Card(name, self.label, "It is played when you finish.", preview, "play it now")
        return Card(name, self.label, "", preview, "take" if self._command.flow.allowed else "overrule and take")

    # Changes of stage

    def _enter(
        self, stage: Stage, is_taken: bool = False, asked: LateQuestion | None = None, gm_flow: Flow[Any] | None = None
    ) -> None:
        self.stage = stage
        #: While ASKING or HELD: the proposal goes on because the GM took it, and not because of trust.
        self._is_taken = is_taken
        #: While ASKING: the question, which may be another seat's.
        self.asked = asked
        #: While WITH_GM: the flow that the GM has open.
        self.gm_flow = gm_flow

    def _go_on(self, is_taken: bool, unseen: bool) -> None:
        """After a person's yes, commits the proposal, or else moves it to ASKING, STOPPED or HELD."""
        command = self._command
        while not self._needs_someone():
            if not (is_taken or self.seat.trusted):
                break
            if unseen and self._gm.is_busy:
                self._enter(Stage.HELD, is_taken)
                return
            try:
                if command.commit(partial(self._gm.commit, by=self.seat.name, unseen=unseen)):
                    self._enter(Stage.COMMITTED)
                    return
            except Refusal:
                self.drop(notices.NOT_POSSIBLE.format(self.label))
                return
        self._ask_or_stop(is_taken)

    def _needs_someone(self) -> bool:
        flow = self._command.flow
        return not (flow.ready and flow.allowed) or self._late_question() is not None

    def _ask_or_stop(self, is_taken: bool) -> None:
        if self._command.flow.allowed and (asked := self._late_question()):
            self._enter(Stage.ASKING, is_taken, asked)
        else:
            self._enter(Stage.STOPPED)

    def _give(self, asked: LateQuestion, answers: Sequence[GivenAnswer]) -> None:
        try:
            self._command.give(answers)
        except Refusal:
            raise Refusal(notices.DOES_NOT_FIT) from None
        if self._is_taken or asked.seat.trusted:
            self._go_on(self._is_taken, unseen=True)
        else:
            self._ask_or_stop(is_taken=False)

    def _keep_asking(self, asked: LateQuestion, is_taken: bool) -> bool:
        """False if the question has gone. The GM's yes lasts only if the preview is the one that was taken."""
        if not asked.is_still_asked(self._late_question()):
            return False
        if is_taken:
            self._command.flow.overrule()
        if not asked.refresh(self._command.flow):
            self._seats.tell(asked.seat.device, notices.CHANGED.format(asked.label))
        self._enter(Stage.ASKING, is_taken, asked)
        return True

    def _open_for_gm(self) -> None:
        def commit(command: Command) -> Draft[Any]:
            if self.gm_flow is not flow:
                raise Refusal(
                    f"the fight has changed, so {self.label} is no longer {self.seat.name}'s wish: Esc leaves"
                )
            draft = self._gm.commit(command, self.seat.name, unseen=False)
            if draft.committed:
                self._enter(Stage.COMMITTED)
            return draft

        flow = self._command.for_gm(commit)
        self._gm.open(flow)
        self._enter(Stage.WITH_GM, gm_flow=flow)

    def _return_to_player(self) -> None:
        self._call_off_question()
        self._seats.tell(self.seat.device, notices.RETURNED.format(self.label))
        self._enter(Stage.PLANNED if self._seats.named(self.seat.name) is self.seat else Stage.DROPPED)

    def _call_off_question(self) -> None:
        if self.asked and self.asked.seat is not self.seat:
            self._seats.tell(self.asked.seat.device, notices.CALLED_OFF.format(self.asked.label))

    # Helpers

    @property
    def _command(self) -> RealCommand:
        assert self._real is not None
        return self._real

    def _open_plan(self) -> PlayerPlan:
        if self.asked:
            return self.asked.planned()
        if self.stage is not Stage.PLANNED:
            raise Refusal("It has been sent already.")
        return self.plan

    def _late_question(self) -> LateQuestion | None:
        if not self._command.may_ask_player:
            return None
        return LateQuestion.of(self._known, self._seats, self._command.flow, self.seat.handle, self.label)

    def _refresh_plan(self) -> bool:
        """Whether the plan looks to its player as it did. Raises Refusal if the action is now impossible."""
        character = self._known.characters.get(self.seat.name)
        if character is None or character.handle != self.plan.handle:
            raise Refusal(f"{self.seat.name} has left the fight")
        actions = self._known.actions(self.plan.handle)
        action = next((action for action in actions if action.command == self.plan.action.command), None)
        if action is None or action.blocked:
            raise Refusal(action.blocked if action else "it is no longer on offer")
        self.plan.action = action
        return self.plan.refresh()
