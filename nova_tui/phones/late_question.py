"""A question of the real fight, put to the player whose it is: whom a Ricochet hits, or where a Supernova goes."""

from collections.abc import Sequence
from typing import Any, Self

from nova_tui.combat.flow import Flow
from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Dice, Pick, Question
from nova_tui.core.syntax import Command
from nova_tui.core.system import System
from nova_tui.phones.answers import outline, players_part, read_answer
from nova_tui.phones.given_answers import GivenAnswer, as_players_see, fill_in, given_answer
from nova_tui.phones.known_combat import KnownCombat, LiveKnownCombat, with_handles
from nova_tui.phones.plan import PlayerPlan
from nova_tui.phones.seats import Seat, Seats


class LateQuestion:
    """The flow holds the GM's secrets, but no attribute or refusal of this class does."""

    def __init__(self, known: LiveKnownCombat, seat: Seat, flow: Flow[Any], actor: str, label: str) -> None:
        assert flow.question is not None
        self.seat, self.id, self.label = seat, flow.question.id, flow.question.occasion or label
        self._known, self._actor = known, actor
        #: The known combat in which `plan` runs.
        self._trial = KnownCombat(known.real)
        self._read(flow, flow.question)
        #: Gives the player a preview and a way back. None where a secret keeps a known state from asking the question.
        self.plan = self._new_plan(flow, flow.question)

    @classmethod
    def of(cls, known: LiveKnownCombat, seats: Seats, flow: Flow[Any], actor: str, label: str) -> Self | None:
        """None if the flow's question is the GM's. `actor` gave the command, and is "" for the GM."""
        draft, question = flow.draft, flow.question
        if question is None or not seats.are_open:
            return None
        seat = seats.named(known.name_of(known.player_rules.answerer(draft.state, draft.events, question, actor)))
        if seat is None or (
            isinstance(shown := as_players_see(flow, question, seat.handle), Pick) and not shown.choices
        ):
            return None
        return cls(known, seat, flow, actor, label)

    def answer(self, values: Sequence[str]) -> list[GivenAnswer] | None:
        """The answers for the real fight; None while the player has more to say, and none if the tracker is to roll."""
        if self.plan:
            self.plan.answer(values)
            return None
        answer = read_answer(self.question, values)
        return [GivenAnswer(self.id, players_part(self.question, answer))] if answer else []

    def send(self) -> list[GivenAnswer]:
        plan = self.planned()
        plan.finish(())
        return plan.given_answers()

    def planned(self) -> PlayerPlan:
        if self.plan is None:
            raise Refusal("Answer the question first.")
        return self.plan

    def is_still_asked(self, now: "LateQuestion | None") -> bool:
        return now is not None and (now.seat, now.id) == (self.seat, self.id)

    def refresh(self, flow: Flow[Any]) -> bool:
        """Follows a change in the fight after which the flow still asks the question.

        Returns whether the player sees what they saw before.
        """
        assert flow.question is not None
        story, question = self.story, outline(self.question)
        self._read(flow, flow.question)
        old, self.plan = self.plan, self._new_plan(flow, flow.question)
        if old and self.plan and old.action.command == self.plan.action.command:
            # The old plan has the player's answers so far.
            old.action, self.plan = self.plan.action, old
            return old.refresh() and self.story == story
        return not (old or self.plan) and (story, question) == (self.story, outline(self.question))

    def _read(self, flow: Flow[Any], question: Question) -> None:
        real = self._known.real
        self.question = as_players_see(flow, question, self.seat.handle)
        #: What led to the question, as the players' log will tell it.
        self.story: tuple[LogLine, ...] = real.narrate(real.state, flow.draft.events, players=True)

    def _new_plan(self, flow: Flow[Any], question: Question) -> PlayerPlan | None:
        handle = self._known.characters[self.seat.name].handle
        if occasion := question.occasion and self._known.player_rules.occasion(flow.draft.state, question):
            self._trial.stand_at(occasion[0], flow.draft.state)
            return PlayerPlan(self._trial, handle, occasion[1])
        command = self._played_again(flow, question)
        return PlayerPlan(self._trial, handle, Action(str(command), self.label), is_resumed=True) if command else None

    def _played_again(self, flow: Flow[Any], question: Question) -> Command | None:
        """The command as far as the question, in a known state. None if a secret has made the real one go otherwise."""
        # The words of a command of the GM's may be secrets, so only a bare one, such as `next`, is played again.
        if isinstance(question, Dice) or (flow.stub.words and not self._actor):
            return None
        trial, rules, before = self._trial, self._known.player_rules, self._known.real.state
        trial.stand_at(rules.known_with_kills(before, flow.draft.state), before)
        stub = with_handles(flow.stub, trial.known_value) if self._actor else Command(flow.stub.verb)
        try:
            again = Flow(trial, stub.forced())
        except Refusal:
            return None
        answers = [given_answer(step, rules, trial.known_value) for step in flow.trail]
        fill_in(again, answers, trial.known_value(self.seat.handle))
        if again.question is None or again.question.id != question.id.with_handles(trial.known_value):
            return None
        looks_alike = _in_sight(trial.system, again.draft.state) == _in_sight(trial.system, flow.draft.state)
        return again.draft.command if looks_alike else None


def _in_sight(system: System[Any], state: object) -> object:
    """The squad's Health and Fuel, and who stands where: what a preview of the rest of a command starts from."""
    rows = (row for group in system.players_board(state).groups for row in group.rows)
    columns = system.players_map(state).columns
    return (
        [(row.handle, row.meters) for row in rows if row.side == "squad"],
        [[{row.handle for row in place.rows} for place in column.places] for column in columns],
    )
