"""A command's questions as lines of text, and typed replies as answers."""

from collections.abc import Iterator

from nova_tui.core.answers import join, split
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Choice, Dice, Number, Pick, Question, Text
from nova_tui.core.text import listed, plural, slug

#: A longer list is cut short, since it may be read aloud.
_LISTED = 12


def question_lines(question: Question, in_full: bool = False) -> Iterator[str]:
    yield f"{question.prompt} ({_how_to_answer(question)})"
    if isinstance(question, Pick):
        shown = question.choices if in_full else question.choices[:_LISTED]
        numbered = _is_numbered(question)
        for number, choice in enumerate(shown, 1):
            yield f"  {number}. {_choice_text(choice)}" if numbered else f"  {_choice_text(choice)}"
        if len(shown) < len(question.choices):
            yield f"  and {len(question.choices) - len(shown)} more; ? lists them all"
    elif isinstance(question, Text) and question.suggestions:
        yield f"  For example: {'; '.join(question.suggestions if in_full else question.suggestions[:_LISTED])}"


def is_choice(question: Question, reply: str) -> bool:
    return isinstance(question, Pick) and any(slug(choice.value) == slug(reply) for choice in question.choices)


def answer_to(question: Question, reply: str) -> str | None:
    """The answer that a reply gives; None leaves the dice to the tracker. Raises Refusal if Enter alone won't do."""
    if isinstance(question, Dice):
        return join(reply.replace(",", " ").split()) if reply else None
    if not reply:
        if (default := _default(question)) is None:
            raise Refusal("this needs an answer")
        return default
    if isinstance(question, Pick):
        return join(value for item in split(reply) for value in _picked(question, item))
    return reply


def _default(question: Pick | Number | Text) -> str | None:
    if isinstance(question, Number):
        return str(question.default)
    if isinstance(question, Pick) and question.ticked is not None:
        return join(question.ticked)
    if question.optional:
        return NONE
    if isinstance(question, Pick) and len(question.choices) == 1:
        return question.choices[0].value
    return None


def _how_to_answer(question: Question) -> str:
    if isinstance(question, Dice):
        known = f"{listed(map(str, question.rolled), 'and')} so far; " if question.rolled else ""
        return f"{known}type {plural(question.count, 'die', 'dice')}, or Enter to roll"
    if isinstance(question, Number):
        advice = "a number"
    elif isinstance(question, Text):
        advice = "any text"
    elif question.ticked is not None:
        advice = "any of these, or none"
    else:
        advice = f"up to {question.most}" if 1 < question.most < len(question.choices) else "any of these"
        advice = "one of these" if question.most == 1 else advice
    default = _default(question)
    return advice if default is None else f"{advice}; Enter for {default.replace(',', ', ')}"


def _choice_text(choice: Choice) -> str:
    name = choice.label if slug(choice.value) in slug(choice.label) else f"{choice.value} {choice.label}"
    warning = f"against the rules: {choice.warning}" if choice.warning else ""
    return ", ".join(" ".join(part.split()) for part in (name, choice.detail, warning) if part)


def _is_numbered(question: Pick) -> bool:
    """Whether to number the list. Not if its choices are numbers, which would be confused with the numbering."""
    return not any(choice.value.isdecimal() for choice in question.choices)


def _picked(question: Pick, item: str) -> list[str]:
    """The values that one item of a reply picks. Spaces separate choices, unless they are inside one name."""
    places = enumerate(question.choices if _is_numbered(question) else (), 1)
    known = {slug(choice.label): choice.value for choice in reversed(question.choices)}
    known |= {str(number): choice.value for number, choice in places}
    known |= {slug(choice.value): choice.value for choice in question.choices}
    if slug(item) in known:
        return [known[slug(item)]]
    words = [slug(word) for word in item.split()]
    return [known[word] for word in words] if all(word in known for word in words) else [item]
