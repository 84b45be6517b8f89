"""The ways to choose a past step again. Each is a stub: the step's command, cut short so that it asks something."""

import re
from contextlib import suppress

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft, draft_step
from nova_tui.combat.revision import COINED
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.history import Step, whole_command
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Dice, QuestionId
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command

#: The most words that a stub keeps. That makes at most nine stubs, so each can be picked with one digit.
_LONGEST_STUB = 8


def amendment(number: int, replacement: Command) -> Command:
    return Command("amend", (str(number), str(replacement)))


def editable(step: Step) -> str:
    """The step as text to edit. New handles are left out, since an amendment keeps them anyway."""
    return str(whole_command(evolve(step, answers=tuple(pair for pair in step.answers if pair[0] not in COINED))))


def editable_with_keys(combat: Combat, number: int) -> str:
    """The step as text to edit, with each unit's key in place of its handle wherever that means the same."""
    step, before = combat.history.step(number), combat.history.state_after(number - 1)
    keys, command = combat.system.unit_keys(before), syntax.command(editable(step))
    verb, context = combat.system.rules().verbs.get(command.verb), RunContext(combat.library, blocks=step.blocks)

    def keyed(value: str) -> str:
        # A handle with no digit is a callsign, or a name that the GM chose.
        return re.sub(r"[^,:]*\d", lambda part: keys.get(part[0], part[0]), value)

    def outcome(command: Command) -> object:
        with suppress(Refusal):
            return draft_step(combat.system, verb, before, command, context).events if verb else None
        return None

    options = tuple((key, keyed(value)) for key, value in command.options)
    with_keys = evolve(command, words=tuple(map(keyed, command.words)), options=options)
    # A word may only look like a handle, as in a note, and a key may be another unit's name.
    events = outcome(with_keys)
    return str(with_keys if events is not None and events == outcome(command) else command)


def stubs(combat: Combat, number: int) -> list[tuple[Command, str]]:
    """Each stub of the step's command that leads to a different question, longest first, with the question's prompt."""
    step, before = combat.history.step(number), combat.history.state_after(number - 1)
    whole = syntax.command(step.command)
    verb = combat.system.rules().verbs.get(whole.verb)

    def drafted(command: Command) -> Draft | None:
        with suppress(Refusal):
            context = RunContext(combat.library, on_screen=True, blocks=step.blocks)
            return draft_step(combat.system, verb, before, command, context) if verb else None
        return None

    flags = tuple(toggle.flag for toggle in draft.toggles if toggle.on) if (draft := drafted(whole)) else ()
    words = tuple(word for word in whole.words if word not in flags)
    found: dict[QuestionId, tuple[Command, str]] = {}
    for length in range(min(len(words), _LONGEST_STUB), -1, -1):
        # Flags and options depend on the first word, such as a Power's name, so the bare verb has none.
        stub = evolve(whole, words=words[:length] + flags) if length else Command(whole.verb)
        if (draft := drafted(stub)) and draft.question and not isinstance(draft.question, Dice):
            found[draft.question.id] = stub, draft.question.gm_prompt
    return list(found.values())
