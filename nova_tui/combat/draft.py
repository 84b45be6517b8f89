"""What a command would do, worked out without changing anything."""

from typing import Any, Generic

from nova_tui.core.answers import join
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.core.events import Event
from nova_tui.core.history import Record
from nova_tui.core.immutable import immutable
from nova_tui.core.questions import Dice, Question, Toggle
from nova_tui.core.run import Asked, Run, RunContext
from nova_tui.core.syntax import Command
from nova_tui.core.system import StateT_co, System, Verb


@immutable
class Draft(Generic[StateT_co]):
    #: The command with its answers so far, dice included, so that running it again goes the same way.
    command: Command
    #: The state after the command, or as far as the command got.
    state: StateT_co
    events: tuple[Event, ...] = ()
    #: The question that the command stopped to ask.
    question: Question | None = None
    #: The rules that the command breaks. With any, it is committed only if forced.
    warnings: tuple[str, ...] = ()
    toggles: tuple[Toggle, ...] = ()
    #: What a commit appends to history; None while there is a question.
    record: Record | None = None
    #: The log lines of a command that has no events of its own, such as an undo.
    lines: tuple[LogLine, ...] = ()
    committed: bool = False
    #: What the command would waste, such as an offer not taken. A lapse breaks no rule, and is not stored.
    lapses: tuple[str, ...] = ()
    #: What the preview says after the log lines.
    remarks: tuple[LogLine, ...] = ()

    def answer(self, value: str) -> Command:
        """The command to run next, given an answer to the question."""
        assert self.question is not None
        if isinstance(self.question, Dice) and self.question.rolled:
            value = f"{join(self.question.rolled)},{value}"
        return self.command.with_options([(self.question.key, value)])

    def unanswered(self) -> Command:
        """The command to commit if no more is answered. Dice given so far count, and the tracker rolls the rest."""
        if isinstance(self.question, Dice) and self.question.rolled:
            return self.command.with_options([(self.question.key, join(self.question.rolled))])
        return self.command


def draft_step(system: System[Any], verb: Verb[Any], state: Any, command: Command, context: RunContext) -> Draft[Any]:
    run = Run(state, system.apply, command, context)
    question = None
    try:
        verb.reduce(run)
        run.args.finish()
    except Asked as asked:
        question = asked.question
    except Refusal:
        raise
    except Exception as error:
        raise RuleBug(
            f"a bug in the rule for '{command.verb}' ({type(error).__name__}: {error}). Nothing has changed;"
            " plain verbs such as harm and set can get you past it"
        ) from error
    return Draft(
        run.pinned(question.key if question else ""),
        run.state,
        tuple(run.events),
        question,
        tuple(run.warnings),
        tuple(run.args.toggles),
        None if question else run.step(),
        lapses=tuple(run.lapses),
        remarks=tuple(run.remarks),
    )
