"""The bot's one way to change a fight: a command through the real reducers, with no history and no log."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from random import Random

from nova_tui.core.content import Content
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.history import Step
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Pick
from nova_tui.core.run import Asked, Run, RunContext
from nova_tui.core.syntax import Command, Pairs
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.verbs import RULES

#: A command takes twice as long with this many events, and twice as long with this many units on the field.
_USUAL_EVENTS, _USUAL_UNITS = 8, 20

Answer = tuple[str, ...]
Chooser = Callable[[State, Pick], Answer]
#: Gives the answers to a question that are worth trying, the likeliest first. With none, the command is given up.
Shortlister = Callable[[State, Pick], Sequence[Answer]]


def try_out(state: State, command: Command, context: RunContext) -> Run[State]:
    """Runs a command and keeps nothing. The run has warnings if the rules do not accept it."""
    run = Run(state, apply, command, context)
    try:
        RULES.verbs[command.verb].reduce(run)
        run.args.finish()
    except Asked as asked:
        run.warn(f"it asks: {asked.question.prompt}")
    except Refusal as refusal:
        run.warn(str(refusal))
    return run


class Play:
    def __init__(self, state: State, content: Content, dice: Random | None, chooser: Chooser, record: bool) -> None:
        """With no `dice`, a command that rolls is refused. Steps are kept only with `record`, since they take time."""
        self.state = state
        self.events: list[Event] = []
        self.steps: list[Step] = []
        #: Each command that the rules did not accept, and why.
        self.refused: list[tuple[Command, str]] = []
        #: The command being played or tried, or the last one.
        self.command = Command("")
        #: How much has been played or tried, in commands of the usual size.
        self.effort = 0.0
        self.context = RunContext(content, rng=dice, chooser=chooser)
        self._record = record

    def do(self, verb: str, *words: str, options: Pairs = ()) -> bool:
        """Plays a command. If it would break a rule, nothing changes and the result is False."""
        run = self._try(Command(verb, words, options), self.state, self.context)
        if run.warnings:
            self.refused.append((self.command, run.warnings[-1]))
            return False
        self.keep(run)
        return True

    def keep(self, run: Run[State]) -> None:
        """Makes a run that was tried from the present state a step of the fight."""
        self.state = run.state
        self.events += run.events
        if self._record:
            self.steps.append(run.step())

    def each_way(self, command: Command, shortlist: Shortlister, most: int) -> Iterator[Run[State]]:
        """Tries a command with up to `most` sets of answers, and yields the runs that the rules accept."""
        state, waiting = self.state, deque[tuple[int, ...]]([()])
        #: For the try under way: which answer to give to each question, and how many answers each question had.
        picks: tuple[int, ...] = ()
        counts: list[int] = []

        def choose(now: State, question: Pick) -> Answer:
            if not (answers := shortlist(now, question)):
                raise Refusal("no answer is worth trying")
            pick = picks[len(counts)] if len(counts) < len(picks) else 0
            counts.append(len(answers))
            return answers[min(pick, len(answers) - 1)]

        context = evolve(self.context, chooser=choose, rng=None)
        for _ in range(most):
            if not waiting:
                return
            picks, counts = waiting.popleft(), []
            run = self._try(command, state, context)
            for depth in range(len(picks), len(counts)):
                earlier = picks + (0,) * (depth - len(picks))
                waiting += ((*earlier, other) for other in range(1, counts[depth]))
            if not run.warnings:
                yield run

    def _try(self, command: Command, state: State, context: RunContext) -> Run[State]:
        self.command = command
        run = try_out(state, command, context)
        self.effort += (1 + len(run.events) / _USUAL_EVENTS) * (1 + len(run.state.units) / _USUAL_UNITS) / 3
        return run
