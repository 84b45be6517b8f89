"""A command of the GM's that has a question for a player, as when an attack sets off a Spark's Supernova."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal
from nova_tui.phones import notices
from nova_tui.phones.given_answers import GivenAnswer, fill_in
from nova_tui.phones.gm_side import Card, GmSide
from nova_tui.phones.known_combat import LiveKnownCombat
from nova_tui.phones.late_question import LateQuestion
from nova_tui.phones.proposal import Stage
from nova_tui.phones.seats import Seat, Seats


class _Answered(NamedTuple):
    """A player's answers to one late question. They are `flow.trail[start:end]`."""

    asked: LateQuestion
    start: int
    end: int


class GmCommand:
    """A player's answers go into the GM's own flow, so any key that commits the command keeps the player's aim."""

    def __init__(self, gm: GmSide, known: LiveKnownCombat, seats: Seats, flow: Flow[Any], gm_answers: bool) -> None:
        """With `gm_answers`, the GM has opened the flow to answer its first question for a player."""
        self._gm, self._known, self._seats, self.flow = gm, known, seats, flow
        self.asked: LateQuestion | None = None
        self._asked_at = 0
        self._answered: list[_Answered] = []
        #: The characters for whom the GM answers, each with the length of the trail when the GM took over.
        self._left_to_gm = {flow.question.subject.unit: 0} if gm_answers and flow.question else {}

    @property
    def stage(self) -> Stage:
        if self.asked:
            return Stage.ASKING
        return Stage.OFFERED if self._answered and self.flow.ready else Stage.WITH_GM

    def label_for(self, seat: Seat) -> str:
        """The label of the question that this seat has answered and the GM has yet to commit, or ""."""
        return next((asked.label for asked, _, _ in self._answered if asked.seat is seat), "")

    # The asked player's events

    def answer(self, values: Sequence[str]) -> None:
        if (answers := self._question.answer(values)) is not None:
            self._give(answers)

    def toggle(self, values: Sequence[str]) -> None:
        self._question.planned().toggle(values)

    def back(self, values: Sequence[str]) -> None:
        self._question.planned().back()

    def send(self, values: Sequence[str]) -> None:
        self._give(self._question.send())

    def withdraw(self) -> None:
        raise Refusal("It is under way. Ask the GM to take it back.")

    # The GM's events

    def take(self) -> None:
        if self.asked:
            raise Refusal(f"{self.asked.seat.name} is still choosing; answer the question yourself, or wait")
        self.flow.overrule()
        self._gm.confirm()

    def decline(self) -> None:
        if self.asked:
            self._leave_to_gm(self.asked, self._asked_at)
            self.asked = None
        else:
            self._gm.go_back(self._answered[-1].start)

    def follow(self) -> None:
        """Asks, drops or refreshes the player's question. Call it after each key and each change in the fight."""
        question, answers = self.flow.question, len(self.flow.trail)
        while self._answered and self._answered[-1].end > answers:
            asked, start, _ = self._answered.pop()
            self._give_up(asked, start, is_gms=answers >= start)
        self._left_to_gm = {unit: start for unit, start in self._left_to_gm.items() if start <= answers}
        is_players = question and question.occasion and question.subject.unit not in self._left_to_gm
        now = LateQuestion.of(self._known, self._seats, self.flow, "", "") if is_players else None
        if self.asked and self.asked.is_still_asked(now):
            if not self.asked.refresh(self.flow):
                self._seats.tell(self.asked.seat.device, notices.CHANGED.format(self.asked.label))
        elif self.asked:
            asked, self.asked = self.asked, None
            self._give_up(asked, self._asked_at, is_gms=answers > self._asked_at)
            self.follow()
        else:
            self.asked = now
        self._asked_at = answers

    def close(self) -> None:
        """Tells the players concerned that the GM has committed the command, or given it up."""
        if self.asked:
            self._give_up(self.asked, self._asked_at, is_gms=self.flow.committed)
        for asked, start, _ in () if self.flow.committed else self._answered:
            self._give_up(asked, start, is_gms=False)

    # What the GM is shown

    def card(self) -> Card:
        if self.asked:
            name, label = self.asked.seat.name, self.asked.label
            then = "Their answer plays this command." if self.asked.seat.trusted else "Until then Enter does nothing."
            return Card(name, label, f"Waiting for {name} to choose. {then}", take="", decline="choose for them")
        name, label = self._answered[-1].asked.seat.name, self._answered[-1].asked.label
        take = "play it" if self.flow.allowed else "overrule and play it"
        return Card(name, label, f"{name} has chosen, as your preview shows.", take=take, decline="choose for them")

    @property
    def _question(self) -> LateQuestion:
        assert self.asked is not None
        return self.asked

    def _give(self, answers: Sequence[GivenAnswer]) -> None:
        asked, start, trial = self._question, len(self.flow.trail), self.flow.fork()
        fill_in(trial, answers, asked.seat.handle)
        if len(trial.trail) == start:
            raise Refusal(notices.DOES_NOT_FIT)
        self._gm.give([step.answer for step in trial.trail[start:]])
        self._answered.append(_Answered(asked, start, len(self.flow.trail)))
        self.asked = None
        is_plain = self.flow.ready and self.flow.allowed and not self.flow.lapses
        if is_plain and all(answered.asked.seat.trusted for answered in self._answered):
            self._gm.confirm(unseen_by=asked.seat.name)

    def _give_up(self, asked: LateQuestion, start: int, is_gms: bool) -> None:
        if is_gms:
            self._leave_to_gm(asked, start)
        else:
            self._seats.tell(asked.seat.device, notices.CALLED_OFF.format(asked.label))

    def _leave_to_gm(self, asked: LateQuestion, start: int) -> None:
        self._left_to_gm[asked.id.subject.unit] = start
        self._seats.tell(asked.seat.device, notices.GM_ANSWERS.format(asked.label))
