"""One command's run through the NOVA rules: the state as it changes, and the follow-ups still to come."""

from collections import deque
from collections.abc import Callable, Mapping
from enum import IntEnum
from typing import Any

from nova_tui.core import limits
from nova_tui.core.arguments import Arguments
from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.handles import find_handle
from nova_tui.core.run import Run
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.names import AbilityKey, Tally
from nova_tui.systems.nova.reducers.hooks import Details, HookPoint
from nova_tui.systems.nova.state import Offer, Span, State, Unit


class Order(IntEnum):
    """The order in which one effect's follow-ups join the queue (R21)."""

    WOUND = 0
    BACKLASH = 1
    REFLECTIVE = 2
    RETALIATE = 3
    LIT = 4
    RIDER = 5
    EXPIRE = 6


FollowUp = Callable[[], object]
#: Runs whatever reacts to a hook: for the Spark with this handle, or for every Spark if the handle is "".
Triggers = Callable[["Fight", HookPoint[*tuple[Any, ...]], str, tuple[Any, ...]], None]


class Fight:
    def __init__(self, run: Run[State], triggers: Triggers, reducers: Mapping[str, Callable[["Fight"], None]]) -> None:
        self.run, self.warn = run, run.warn
        #: Every verb's reducer, since a cue may play any of them.
        self.reducers = reducers
        #: Whether this run is only a trial, to see whether a cue's command makes sense.
        self.rehearsing = False
        self._triggers = triggers
        self._fresh: list[tuple[Order, FollowUp]] = []
        #: The follow-ups to come, each with the length of the chain of causes that led to it.
        self._queue: deque[tuple[int, FollowUp]] = deque()
        self._depth = 0
        #: The Sparks that reached 0 Health, whose Supernovas wait for the queue to empty.
        self.fallen: deque[str] = deque()
        #: Summons and triggered lines are counted, since a cascade that multiplies would fill the field long before its
        #: chain grew long.
        self.summons = 0
        self.triggered_lines = 0

    @property
    def state(self) -> State:
        return self.run.state

    @property
    def args(self) -> Arguments:
        return self.run.args

    @property
    def on_screen(self) -> bool:
        return self.run.context.on_screen

    @property
    def in_script(self) -> bool:
        """Whether nobody is there to answer: in a script, or in a step that is played again."""
        context = self.run.context
        return context.again or not (context.on_screen or context.chooser)

    def emit(self, *events: Event) -> None:
        self.run.emit(*events)

    def play(self, command: Command) -> None:
        """Plays another command, as part of this step."""
        with self.run.playing(command):
            self.reducers[command.verb](self)

    def rehearsal(self, run: Run[State]) -> "Fight":
        """A Fight with the same rules, for a run whose result is thrown away."""
        fight = Fight(run, self._triggers, self.reducers)
        fight.rehearsing = True
        return fight

    def now(self, unit: Unit) -> Unit:
        """The unit as it is now, since a Unit is only a snapshot."""
        return self.run.state.units.get(unit.handle, unit)

    def unit(self, word: str) -> Unit:
        units = self.state.units
        if slug(word) in units:
            return units[slug(word)]
        names = {handle: unit.name for handle, unit in units.items()}
        standing = {handle for handle, unit in units.items() if unit.standing}
        return units[find_handle(word, names, standing, self.state.keys)]

    def unit_option(self, key: str) -> Unit | None:
        word = self.args.option(key)
        if word is None:
            return None
        self.args.keep(key, (unit := self.unit(word)).handle)
        return unit

    def asks(self, what: str) -> bool:
        """Whether the GM has switched on one of the questions that are usually left out, with `ask=WHAT`."""
        return self.args.options.discard("ask", what)

    def fire(self, hook: HookPoint[*Details], *details: *Details, spark: str = "") -> None:
        self._triggers(self, hook, spark, details)

    def later(self, order: Order, follow_up: FollowUp) -> None:
        self._fresh.append((order, follow_up))

    def next_follow_up(self) -> FollowUp | None:
        if self._fresh:
            self._fresh.sort(key=lambda pair: pair[0])
            self._queue += ((self._depth + 1, follow_up) for _, follow_up in self._fresh)
            self._fresh.clear()
        self._depth, follow_up = self._queue.popleft() if self._queue else (0, None)
        if self._depth > limits.CASCADE:
            raise Refusal(f"this sets off a cascade that does not end: a chain of over {limits.CASCADE} effects")
        return follow_up

    def count(self, span: Span, what: Tally | AbilityKey, *whose: str, by: int = 1) -> None:
        if by:
            self.emit(e.Tallied(":".join((span, what, *whose)), self.state.tally(span, what, *whose) + by))

    def clear(self, span: Span) -> None:
        if any(key.startswith(span) for key in self.state.tallies):
            self.emit(e.TalliesCleared(span))

    def remind(self, text: str, unit: Unit | None = None) -> None:
        self.emit(e.Noted("reminder", text, unit.handle if unit else ""))

    def close_offers(self, closes: Callable[[Offer], bool]) -> None:
        self.emit(*map(e.OfferClosed, filter(closes, self.state.offers)))
