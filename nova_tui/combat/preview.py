"""What a command would do, as the preview shows it."""

from contextlib import suppress
from typing import NamedTuple

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.core.answers import join
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Dice, Pick, Question, Toggle
from nova_tui.core.syntax import Command

#: How many later questions a preview looks past.
_LOOK_PAST = 6


class Preview(NamedTuple):
    lines: tuple[LogLine, ...] = ()
    warnings: tuple[str, ...] = ()
    #: The state that it leads to, as far as is known.
    state: object = None
    #: What would be asked next.
    question: Question | None = None
    toggles: tuple[Toggle, ...] = ()
    refusal: str = ""
    #: The command as far as it has been answered.
    draft: Draft | None = None
    lapses: tuple[str, ...] = ()

    @property
    def units(self) -> list[str]:
        return list(dict.fromkeys(unit for line in self.lines for unit in line.units))


def preview_command(combat: Combat, command: Command) -> Preview:
    try:
        return preview_draft(combat, combat.preview(command))
    except Refusal as refusal:
        return Preview(refusal=str(refusal))


def preview_draft(combat: Combat, draft: Draft) -> Preview:
    """Later questions are taken at their defaults, so that the whole cascade shows. They are still asked."""
    furthest = draft
    with suppress(Refusal):
        for _ in range(_LOOK_PAST):
            answer = _default_answer(furthest.question)
            if answer is None:
                break
            furthest = combat.preview(furthest.answer(answer))
    lines = combat.lines(furthest)
    return Preview(
        lines, furthest.warnings, furthest.state, draft.question, furthest.toggles, draft=draft, lapses=furthest.lapses
    )


def _default_answer(question: Question | None) -> str | None:
    if isinstance(question, Pick) and question.ticked is not None:
        return join(question.ticked)
    if question is None or isinstance(question, Dice):
        return None
    return NONE if question.optional else None
