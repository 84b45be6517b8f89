"""A question of the real fight, put to the player whose it is: whom a Ricochet hits, or where a Supernova goes."""

from collections.abc import Sequence
from typing import Any, Self

from nova_tui.combat.flow import Flow
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick, Question
from nova_tui.phones.answers import outline, players_part, read_answer
from nova_tui.phones.given_answers import GivenAnswer, as_players_see
from nova_tui.phones.known_combat import KnownCombat, LiveKnownCombat
from nova_tui.phones.plan import PlayerPlan
from nova_tui.phones.seats import Seat, Seats


class LateQuestion:
    """The flow holds the GM's secrets, and nothing public here does. Refusals are in words that a player may read."""

    def __init__(self, known: LiveKnownCombat, seat: Seat, flow: Flow[Any], question: Question, label: str) -> None:
        self.seat, self.id, self.label = seat, question.id, question.occasion or label
        self._known, self._then = known, KnownCombat(known.real)
        #: Where the rules can ask the same in a known state, the player answers there, with a preview and a way back.
        self.plan: PlayerPlan | None = None
        self._read(flow, question)
        if occasion := question.occasion and known.player_rules.occasion(flow.draft.state, question):
            self._then.stand_at(occasion[0], flow.draft.state)
            self.plan = PlayerPlan(self._then, known.characters[seat.name].handle, occasion[1])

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
        return cls(known, seat, flow, question, label)

    def answer(self, values: Sequence[str]) -> list[GivenAnswer] | None:
        """None while its player has more to say. No dice leave the roll to the tracker, and give no answer."""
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
        return now is not None and (now.seat, now.id, bool(now.plan)) == (self.seat, self.id, bool(self.plan))

    def refresh(self, flow: Flow[Any]) -> bool:
        """For a flow that still asks it in a fight that has changed. Says whether its player sees what they saw."""
        assert flow.question is not None
        seen = (self.story, outline(self.question))
        self._read(flow, flow.question)
        if self.plan and (occasion := self._known.player_rules.occasion(flow.draft.state, flow.question)):
            self._then.stand_at(occasion[0], flow.draft.state)
            return self.plan.refresh() and self.story == seen[0]
        return seen == (self.story, outline(self.question))

    def _read(self, flow: Flow[Any], question: Question) -> None:
        real = self._known.real
        self.question = as_players_see(flow, question, self.seat.handle)
        #: What led to it, as the players' log will tell it.
        self.story: tuple[LogLine, ...] = real.narrate(real.state, flow.draft.events, players=True)
