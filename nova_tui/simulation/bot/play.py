"""The bot's one way to change a fight: a command through the real reducers, with no history and no log."""

from collections.abc import Callable
from random import Random

from nova_tui.core.content import Content
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.history import Step
from nova_tui.core.questions import Pick
from nova_tui.core.run import Asked, Run, RunContext
from nova_tui.core.syntax import Command, Pairs
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.verbs import RULES

Chooser = Callable[[State, Pick], tuple[str, ...]]


class Play:
    def __init__(self, state: State, content: Content, dice: Random | None, chooser: Chooser, record: bool) -> None:
        """With no `dice`, a command that rolls is refused. Steps are kept only with `record`, since they take time."""
        self.state = state
        self.events: list[Event] = []
        self.steps: list[Step] = []
        #: Each command that the rules did not accept, and why.
        self.refused: list[tuple[Command, str]] = []
        #: The command being played, or the last one.
        self.command = Command("")
        self.context = RunContext(content, rng=dice, chooser=chooser)
        self._record = record

    def do(self, verb: str, *words: str, options: Pairs = ()) -> bool:
        """Plays a command. If it would break a rule, nothing changes and the result is False."""
        self.command = Command(verb, words, options)
        run = Run(self.state, apply, self.command, self.context)
        try:
            RULES.verbs[verb].reduce(run)
            run.args.finish()
        except Asked as asked:
            run.warn(f"it asks: {asked.question.prompt}")
        except Refusal as refusal:
            run.warn(str(refusal))
        if run.warnings:
            self.refused.append((self.command, run.warnings[-1]))
            return False
        self.state = run.state
        self.events += run.events
        if self._record:
            self.steps.append(run.step())
        return True
