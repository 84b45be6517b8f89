"""What a command would do, as the preview shows it."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.core.answers import join
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Dice, Pick, Question, Text, Toggle
from nova_tui.core.syntax import Command

#: How many later questions a preview looks past.
_LOOK_PAST = 6


class Preview(NamedTuple):
    lines: tuple[LogLine, ...] = ()
    warnings: tuple[str, ...] = ()
    #: The state that the command leads to, as far as is known.
    state: object = None
    #: What would be asked next.
    question: Question | None = None
    toggles: tuple[Toggle, ...] = ()
    refusal: str = ""
    #: The command as far as it has been answered.
    draft: Draft | None = None
    lapses: tuple[str, ...] = ()
    #: Whether every question left has an `obvious_answer`, so that the command can be committed at once.
    settled: bool = False

    @property
    def units(self) -> list[str]:
        return list(dict.fromkeys(unit for line in self.lines for unit in line.units))


def preview_command(combat: Combat, command: Command) -> Preview:
    try:
        return preview_draft(combat, combat.preview(command))
    except Refusal as refusal:
        return Preview(refusal=str(refusal))


def preview_draft(combat: Combat, draft: Draft) -> Preview:
    """Previews a draft with later questions at their defaults, so that the whole cascade shows.

    They are still asked.
    """
    furthest, settled = look_past(draft, combat.preview)
    return Preview(
        (*combat.lines(furthest), *furthest.remarks),
        furthest.warnings,
        furthest.state,
        draft.question,
        furthest.toggles,
        draft=draft,
        lapses=furthest.lapses,
        settled=settled and furthest.question is None,
    )


def look_past(draft: Draft, run: Callable[[Command], Draft]) -> tuple[Draft, bool]:
    """The draft with later questions at their defaults, and whether each of those had an `obvious_answer`."""
    obvious = True
    with suppress(Refusal):
        for _ in range(_LOOK_PAST):
            answer = _default_answer(draft.question)
            if answer is None:
                break
            obvious &= obvious_answer(draft.question) is not None
            draft = run(draft.answer(answer))
    return draft, obvious


def only_answer(question: Question | None) -> str | None:
    """A question's answer if it has exactly one choice, counting the choices that break a rule."""
    if not isinstance(question, Pick) or question.optional or question.repeats or question.ticked is not None:
        return None
    if len(question.choices) != 1:
        return None
    [choice] = question.choices
    return None if choice.warning or choice.never_default else choice.value


def obvious_answer(question: Question | None) -> str | None:
    """The answer to a question that leaves nothing to decide: its only one, or one that the rules worked out."""
    if isinstance(question, Pick) and question.ticked is not None:
        return join(question.ticked)
    if isinstance(question, Text) and question.incidental:
        return NONE
    return only_answer(question)


def _default_answer(question: Question | None) -> str | None:
    if question is None or isinstance(question, Dice):
        return None
    return obvious_answer(question) or (NONE if question.optional else None)
