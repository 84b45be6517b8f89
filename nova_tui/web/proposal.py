"""A player's command in the real fight, on its way to being committed."""

from collections.abc import Callable, Sequence
from typing import Any

from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.core.answers import split
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Dice, Pick, Question
from nova_tui.core.syntax import Command
from nova_tui.web.answers import leaves_no_choice, read_answer, with_computed
from nova_tui.web.known_combat import KnownCombat
from nova_tui.web.plan import PlannedAnswer, PlayerPlan, position_of

Commit = Callable[[Command], Draft[Any]]


class Proposal:
    """Its flow holds the GM's secrets. All that a phone may be shown of it is `question`."""

    def __init__(self, known: KnownCombat, seat: str, label: str, flow: Flow[Any]) -> None:
        self.seat, self.label, self.flow = seat, label, flow
        self._known, self._rules = known, known.player_rules
        #: The GM has said yes, or trusts the seat.
        self.taken = False
        #: What the player put together. None if the command is the GM's, and only a question in it is the player's.
        self.plan: PlayerPlan | None = None
        #: The GM's open command that this is a copy of, and how far that had got.
        self.copy_of: tuple[Flow[Any], Command] | None = None
        #: A copy that the GM has opened, to answer its questions at the terminal.
        self.with_gm: Flow[Any] | None = None
        self._actor = ""
        self._planned: list[PlannedAnswer] = []
        self._tracker_rolls = False

    @classmethod
    def of_plan(cls, known: KnownCombat, seat: str, plan: PlayerPlan, commit: Commit) -> "Proposal":
        proposal = cls(known, seat, plan.action.label, Flow(known.real, plan.real_command(), commit))
        proposal.plan, proposal._planned = plan, plan.real_answers()
        proposal._actor = known.real_handles[plan.handle]
        proposal._fill_in()
        return proposal

    @classmethod
    def within(cls, known: KnownCombat, seat: str, gm_flow: Flow[Any], commit: Commit) -> "Proposal":
        """For a Supernova, which is aimed in the middle of the command that felled the Spark."""
        proposal = cls(known, seat, "Supernova", gm_flow.fork(commit))
        proposal.copy_of = (gm_flow, gm_flow.draft.command)
        return proposal

    @property
    def answerer(self) -> str:
        """The character whose player it waits for, by the GM's handle, or "".

        A question of the real fight can reveal a kill, so the player is asked only once it is too late to withdraw.
        """
        draft, question = self.flow.draft, self.flow.question
        if question is None or self.with_gm or not (self.copy_of or (self.taken and self.flow.allowed)):
            return ""
        if isinstance(question, Dice) and (self._tracker_rolls or not question.rolled):
            return ""
        answerer = self._rules.answerer(draft.state, draft.events, question, self._actor)
        if answerer and isinstance(shown := self._shown(question, answerer), Pick) and not shown.choices:
            return ""
        return answerer

    @property
    def question(self) -> Question | None:
        """In the players' words."""
        answerer = self.answerer
        return self._shown(self.flow.question, answerer) if answerer and self.flow.question else None

    @property
    def can_commit(self) -> bool:
        return self.taken and self.flow.ready and self.flow.allowed and not (self.answerer or self.with_gm)

    def answer(self, values: Sequence[str]) -> None:
        question = self.question
        if question is None:
            raise Refusal("Nothing is being asked.")
        answer = read_answer(question, values)
        if not answer:
            self._tracker_rolls = True
            return
        try:
            self.flow.answer(answer)
        except Refusal:
            # Its own message is in the GM's words.
            raise Refusal("That answer does not fit. Try another, or ask the GM.") from None
        self._fill_in()

    def refresh(self) -> None:
        """Keeps the answers and any dice that were rolled. Raises Refusal in the GM's words."""
        self.flow.refresh()
        self._fill_in()

    def _shown(self, question: Question, answerer: str) -> Question:
        """Without the choices that break a rule, since the reason may be a secret."""
        if isinstance(question, Pick):
            question = evolve(question, choices=tuple(choice for choice in question.choices if not choice.warning))
        return self._rules.reword(self.flow.draft.state, question, answerer)

    def _fill_in(self) -> None:
        """Gives the answers that the player has given already, for as long as they fit."""
        while question := self.flow.question:
            answer = self._take_planned(question) or self._unasked_answer(question)
            if not answer:
                return
            warnings = self.flow.draft.warnings
            try:
                self.flow.answer(answer)
            except Refusal:
                return
            if self.flow.draft.warnings != warnings:
                self.flow.back()
                return

    def _take_planned(self, question: Question) -> str:
        if not self._actor or isinstance(question, Dice):
            return ""
        if question.key in self._rules.unasked:
            return NONE
        prompt = self._rules.reword(self.flow.draft.state, question, self._actor).prompt
        position = position_of(question, self.flow.draft.command)
        for planned in self._planned:
            fits = planned.prompt == prompt if planned.prompt else planned.position == position
            if planned.key == question.key and fits:
                self._planned.remove(planned)
                if isinstance(question, Pick) and planned.value == NONE:
                    return with_computed(question, ())
                return with_computed(question, split(planned.value)) if isinstance(question, Pick) else planned.value
        return ""

    def _unasked_answer(self, question: Question) -> str:
        """For a computed set that only the real fight brings, such as the blast of a kill."""
        if self._actor and isinstance(question, Pick) and leaves_no_choice(self._shown(question, self._actor)):
            return with_computed(question, ())
        return ""
