"""A command that a player is putting together. It runs in the known combat, so backing out reveals nothing."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from nova_tui.combat.flow import Answered, Flow
from nova_tui.combat.preview import Preview
from nova_tui.core.actions import Action
from nova_tui.core.answers import join, split
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Dice, Pick, Question, Toggle
from nova_tui.core.syntax import Command
from nova_tui.web.answers import leaves_no_choice, read_answer, read_index, read_typed, with_computed
from nova_tui.web.known_combat import KnownCombat


class PlannedAnswer(NamedTuple):
    """An answer to give in the real fight, with the GM's handles."""

    key: str
    #: As the player read it. Empty for a question that answered itself.
    prompt: str
    #: For a set that the rules compute, only what the player added: in the real fight the rest may be another.
    value: str
    #: How many questions of this key came before it.
    position: int


class PlayerPlan:
    """Every method may raise Refusal, whose message is safe for the player to read."""

    def __init__(self, known: KnownCombat, handle: str, action: Action) -> None:
        self.handle, self.action = handle, action
        self._known, self._rules = known, known.player_rules
        self._flow = Flow(known, action.command)
        #: The player's own dice, as a key and its value.
        self._dice: list[tuple[str, str]] = []
        self._skip_unasked()

    @property
    def question(self) -> Question | None:
        """The next one for this player. The rest, such as another's reaction, wait for the real fight."""
        draft, question = self._flow.draft, self._flow.question
        if question is None or self._rules.answerer(draft.state, draft.events, question, self.handle) != self.handle:
            return None
        return self._rules.reword(draft.state, question, self.handle)

    @property
    def preview(self) -> Preview:
        return self._flow.preview()

    @property
    def warnings(self) -> tuple[str, ...]:
        """The rules that it breaks so far. A player cannot overrule them."""
        return self._flow.draft.warnings

    @property
    def toggles(self) -> list[Toggle]:
        return [toggle for toggle in self._flow.toggles() if toggle.flag not in self._rules.gm_flags]

    @property
    def is_begun(self) -> bool:
        return any(self._is_asked(step.question) for step in self._flow.trail)

    @property
    def empty_sets(self) -> list[str]:
        """The prompts of the computed sets that came to nobody, which no line of the preview would tell."""
        computed = (step for step in self._flow.trail if leaves_no_choice(step.question))
        return [step.question.prompt for step in computed if step.answer == NONE]

    @property
    def needs_no_look(self) -> bool:
        """Such as ending the turn: the tap that asked for it said all that there is to say."""
        return self.question is None and self._flow.harmless and not self.warnings

    def answer(self, values: Sequence[str]) -> None:
        question = self.question
        if question is None or isinstance(question, Dice):
            raise Refusal("Nothing is being asked.")
        self._flow.answer(read_answer(question, values))
        self._skip_unasked()

    def toggle(self, index: str) -> None:
        self._flow.toggle(self.toggles[read_index(index, self.toggles)].flag)
        self._skip_unasked()

    def back(self) -> bool:
        """Takes back the player's last answer. False if there is none."""
        while self._flow.back():
            if self._flow.question and self._is_asked(self._flow.question):
                return True
        return False

    def finish(self, dice: Sequence[str]) -> None:
        """Checks that it is ready to send. With no `dice` the tracker rolls, when it is committed."""
        question = self.question
        if self.warnings:
            raise Refusal(self.warnings[0])
        if question is not None and not isinstance(question, Dice):
            raise Refusal("Answer the question first.")
        faces = read_typed(question, dice) if question else ""
        self._dice = [(question.key, faces)] if question and faces else []

    def refresh(self) -> bool:
        """For when the fight has moved on. Says whether it still stands just as it was answered."""
        offered = (action for action in self._known.actions(self.handle) if action.command == self.action.command)
        action = next(offered, None)
        if action is None or action.blocked:
            raise Refusal(action.blocked if action else "it is no longer on offer")
        before = (self._chosen(), self.question)
        self._flow.refresh()
        self._skip_unasked()
        return before == (self._chosen(), self.question) and not self.warnings

    def real_command(self) -> Command:
        stub, real = self._flow.stub, self._known.real_value
        options = ((key, real(value)) for key, value in stub.options)
        return evolve(stub, words=tuple(map(real, stub.words)), options=(*options, *self._dice))

    def real_answers(self) -> list[PlannedAnswer]:
        """The player's answers, and then those that needed no asking here but might in the real fight."""
        answers = [self._planned(step) for step in self._flow.trail]
        asked = {(answer.key, answer.position) for answer in answers}
        positions: Counter[str] = Counter()
        for key, value in self._flow.draft.command.options:
            if (key, positions[key]) not in asked and value != NONE:
                answers.append(PlannedAnswer(key, "", join(map(self._known.real_value, split(value))), positions[key]))
            positions[key] += 1
        return answers

    def _planned(self, step: Answered) -> PlannedAnswer:
        question, state = step.question, step.draft.state
        value = _players_part(step)
        if isinstance(question, Pick) and value != NONE:
            choices = {choice.value: choice for choice in question.choices}
            lasting = (self._rules.lasting_value(state, choices[chosen]) for chosen in split(value))
            value = join(map(self._known.real_value, lasting))
        prompt = self._rules.reword(state, question, self.handle).prompt
        return PlannedAnswer(question.key, prompt, value, position_of(question, step.draft.command))

    def _chosen(self) -> list[str]:
        return [_players_part(step) for step in self._flow.trail]

    def _is_asked(self, question: Question) -> bool:
        return question.key not in self._rules.unasked and not leaves_no_choice(question)

    def _skip_unasked(self) -> None:
        while (question := self._flow.question) and not self._is_asked(question):
            self._flow.answer(with_computed(question, ()) if isinstance(question, Pick) else NONE)


def position_of(question: Question, command: Command) -> int:
    """How many questions of its key a draft's command has had answers to."""
    return sum(key == question.key for key, _ in command.options)


def _players_part(step: Answered) -> str:
    """The answer, without what the rules computed."""
    if isinstance(step.question, Pick) and step.question.ticked:
        return join(value for value in split(step.answer) if value not in step.question.ticked)
    return step.answer
