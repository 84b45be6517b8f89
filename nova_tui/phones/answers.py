"""Reads a phone's answer. A choice comes as its index in the list, so a phone can name only what it was shown."""

from collections.abc import Iterable, Sequence

from nova_tui.core.answers import join, split
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Choice, Dice, Number, Pick, Question, Text
from nova_tui.core.text import clean, plural, whole_number

LONGEST_TEXT = 200


def may_decline(question: Pick) -> bool:
    return question.optional or question.ticked is not None


def leaves_no_choice(question: Question) -> bool:
    """Whether the question is a set of targets that the rules compute, with nothing legal to add."""
    if not isinstance(question, Pick) or question.ticked is None:
        return False
    return all(choice.warning or choice.value in question.ticked for choice in question.choices)


def with_computed(question: Pick, values: Iterable[str]) -> str:
    """The chosen values and the targets that the rules computed. Only the GM may spare one of those."""
    return join(values if question.ticked is None else dict.fromkeys((*question.ticked, *values)))


def players_part(question: Question, answer: str) -> str:
    """The answer, without the targets that the rules computed."""
    if isinstance(question, Pick) and question.ticked:
        return join(value for value in split(answer) if value not in question.ticked)
    return answer


def outline(question: Question | None) -> Question | None:
    """The parts of a question whose change a player must be told of. A target's wounds are not among them."""
    if not isinstance(question, Pick):
        return question
    choices = tuple(evolve(choice, detail="") for choice in question.choices if not choice.warning)
    return evolve(question, choices=choices, likely="")


def read_answer(question: Question, values: Sequence[str]) -> str:
    if isinstance(question, Pick):
        return with_computed(question, (choice.value for choice in _read_choices(question, values)))
    return read_typed(question, values)


def _read_choices(question: Pick, values: Sequence[str]) -> list[Choice]:
    chosen = [question.choices[read_index([value], question.choices)] for value in values]
    if warning := next((choice.warning for choice in chosen if choice.warning), ""):
        raise Refusal(warning)
    if not chosen and not may_decline(question):
        raise Refusal("Choose one first.")
    if len(chosen) > question.most:
        raise Refusal(f"Choose {question.most} at most.")
    if not question.repeats and len(set(chosen)) < len(chosen):
        raise Refusal("Each can be chosen only once.")
    return chosen


def read_index(values: Sequence[str], things: Sequence[object]) -> int:
    value = values[0] if values else ""
    if not (value.isascii() and value.isdigit() and len(value) < 6 and int(value) < len(things)):
        raise Refusal("That is not on the list.")
    return int(value)


def read_typed(question: Number | Text | Dice, values: Sequence[str]) -> str:
    """The answer as it would follow `key=` in a script. For dice, "" leaves the roll to the tracker."""
    words = [word for value in values if (word := clean(value).strip())]
    if isinstance(question, Dice):
        if words and len(words) != question.count and not (question.best_is_enough and len(words) == 1):
            raise Refusal(f"Give all {plural(question.count, 'die', 'dice')}.")
        return ",".join(str(whole_number(word, f"a d{question.sides}", 1, question.sides)) for word in words)
    if isinstance(question, Number):
        return str(whole_number(" ".join(words), "the number", question.low, question.high))
    text = " ".join(words)
    if len(text) > LONGEST_TEXT:
        raise Refusal(f"Keep it to {LONGEST_TEXT} characters.")
    if not text and not question.optional:
        raise Refusal("Write a few words first.")
    return text or NONE
