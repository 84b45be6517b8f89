"""A player's answers, and how they are given in the real fight."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from nova_tui.combat.flow import Answered, Flow
from nova_tui.core.answers import join, split
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.player_rules import PlayerRules
from nova_tui.core.questions import NONE, Pick, Question, QuestionId
from nova_tui.core.syntax import Command
from nova_tui.phones.answers import leaves_no_choice, players_part, with_computed


class QuestionPosition(NamedTuple):
    """Identifies a question that answered itself in the known combat, where its id was never seen."""

    key: str
    #: How many questions of this key came before it.
    position: int


class GivenAnswer(NamedTuple):
    """An answer, with the handles of the combat in which it is to be given."""

    question: QuestionId | QuestionPosition
    #: For a computed set of targets, only those that the player added, since the real fight may compute others.
    value: str


def position_of(question: Question, command: Command) -> QuestionPosition:
    return QuestionPosition(question.key, sum(key == question.key for key, _ in command.options))


def given_answer(step: Answered, rules: PlayerRules[Any], translate: Callable[[str], str]) -> GivenAnswer:
    """An answer in one of the known and the real combat, made fit for the other. `translate` swaps the handles."""
    question, value = step.question, players_part(step.question, step.answer)
    if isinstance(question, Pick) and value != NONE:
        choices = {choice.value: choice for choice in question.choices}
        chosen = (choices[part] for part in split(value) if part in choices)
        value = join(translate(rules.lasting_value(step.draft.state, choice)) for choice in chosen)
    return GivenAnswer(question.id.with_handles(translate), value)


def as_players_see(flow: Flow[Any], question: Question, answerer: str) -> Question:
    """The question as a player may read it. Choices that break a rule are left out, as the reason may be secret."""
    if isinstance(question, Pick):
        question = evolve(question, choices=tuple(choice for choice in question.choices if not choice.warning))
    return flow.system.player_rules().reword(flow.draft.state, question, answerer)


def fill_in(flow: Flow[Any], answers: Iterable[GivenAnswer], player: str) -> list[GivenAnswer]:
    """Answers the flow's questions for as long as the answers fit and break no rule. Returns those left over."""
    left = list(answers)
    while question := flow.question:
        names = (question.id, position_of(question, flow.draft.command))
        given = next((given for name in names for given in left if given.question == name), None)
        answer = _whole_answer(question, given.value) if given else _unasked_answer(flow, question, player)
        if not (answer and _accepts(flow, answer)):
            break
        if given:
            left.remove(given)
    return left


def _accepts(flow: Flow[Any], answer: str) -> bool:
    warnings = flow.draft.warnings
    try:
        flow.answer(answer)
    except Refusal:
        return False
    return flow.draft.warnings == warnings or not flow.back()


def _whole_answer(question: Question, value: str) -> str:
    return with_computed(question, () if value == NONE else split(value)) if isinstance(question, Pick) else value


def _unasked_answer(flow: Flow[Any], question: Question, player: str) -> str:
    """The answer to a question that no player is asked, such as the area of a blast after a kill; or ""."""
    if question.key in flow.system.player_rules().unasked:
        return NONE
    if isinstance(question, Pick) and leaves_no_choice(as_players_see(flow, question, player)):
        return with_computed(question, ())
    return ""
