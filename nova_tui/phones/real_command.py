"""A player's command in the real fight."""

from collections.abc import Callable, Sequence
from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.flow import Flow
from nova_tui.combat.preview import Preview
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Dice
from nova_tui.core.syntax import Command
from nova_tui.phones.given_answers import GivenAnswer, fill_in
from nova_tui.phones.plan import PlayerPlan

Commit = Callable[[Command], Draft[Any]]


class RealCommand:
    """A sent plan, run in the real fight. Its preview and refusals may hold secrets, so are for the GM only."""

    def __init__(self, combat: Combat[Any], plan: PlayerPlan, actor: str) -> None:
        self._combat, self._plan, self._actor = combat, plan, actor
        #: What players have answered since the plan was sent.
        self._late: list[GivenAnswer] = []
        #: The command with the dice that it has rolled, which must never be rolled again.
        self._rolled: Command | None = None
        self._tracker_rolls = False
        self.run_again()

    @property
    def may_ask_player(self) -> bool:
        """Whether the open question could be put to a player. The tracker rolls dice, unless the player gave some."""
        question = self.flow.question
        if isinstance(question, Dice):
            return bool(question.rolled) and not self._tracker_rolls
        return question is not None

    def run_again(self) -> bool:
        """Runs the command in the fight as it now is. Returns whether every late answer still had its question."""
        self.flow: Flow[Any] = Flow(self._combat, self._rolled or self._plan.real_command())
        planned = [] if self._rolled else [*self._plan.given_answers(), *self._plan.unasked_answers()]
        self._left = self._fill_in([*self._late, *planned])
        return not any(answer in self._left for answer in self._late)

    def give(self, answers: Sequence[GivenAnswer]) -> None:
        """Gives a player's late answers. With no answers, the tracker rolls the dice that were asked for."""
        self._tracker_rolls |= not answers
        answered = len(self.flow.trail)
        left = self._fill_in([*answers, *self._left])
        if answers and len(self.flow.trail) == answered:
            raise Refusal("the answer does not fit")
        self._late += (answer for answer in answers if answer not in left)
        self._left = [answer for answer in left if answer not in answers]

    def commit(self, commit: Commit) -> bool:
        """False if a roll has brought more to ask or to warn of."""
        self.flow = self.flow.fork(commit)
        if self.flow.commit():
            return True
        self._rolled, self._late = self.flow.stub, []
        self._left = self._fill_in(self._left)
        return False

    def for_gm(self, commit: Commit) -> Flow[Any]:
        """The rest of the command as a new flow, in which Backspace cannot reach the players' answers."""
        flow = Flow(self._combat, self.flow.draft.command, commit)
        flow.overrule()
        return flow

    def _fill_in(self, answers: Sequence[GivenAnswer]) -> list[GivenAnswer]:
        left = fill_in(self.flow, answers, self._actor)
        seen = self.flow.preview()
        #: The GM's preview. It is worked out now, so that it can be compared with the next once the fight changes.
        self.preview = Preview(seen.lines, seen.warnings, question=self.flow.question, lapses=seen.lapses)
        return left
