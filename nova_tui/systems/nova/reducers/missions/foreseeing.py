"""Checks the names in conditions and cues, which may be of things that are still to come.

What will come is found by playing the waiting waves and cues on a copy of the state, so that no second
account of any command has to be kept in step with the first.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import cached_property
from random import Random

from nova_tui.core import syntax
from nova_tui.core.content import ContentFoundBy
from nova_tui.core.errors import Malformed, Refusal, Unknown
from nova_tui.core.immutable import evolve
from nova_tui.core.run import Asked, Run, RunContext
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug, unknown
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.objectives.model import Clause, Cue, When
from nova_tui.systems.nova.objectives.when import SIDES, names_of
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import State

_OTHER_WORDS = {"squad": "sparks", "spark": "sparks", "enemy": "enemies", "ally": "allies", "object": "objects"}


class NameResolver:
    """Resolves names against the present state, and plays the waves and cues only if that fails."""

    def __init__(self, fight: Fight, state: State) -> None:
        self._fight, self._state = fight, state

    def resolve(self, when: When) -> When:
        """The condition with each name as it will be matched. Raises Refusal for a name that means nothing."""
        if self._fight.rehearsing:
            return when
        return evolve(when, clauses=tuple(map(self._clause, when.clauses)))

    def obstacle(self, cue: Cue) -> str:
        """Why a cue's command could not be played as things stand, or "".

        Raises Refusal if it never could: it is misspelt or malformed, or names something that nothing will bring.
        """
        if not cue.do or self._fight.rehearsing:
            return ""
        command = command_of(self._fight, cue)
        try:
            after = _rehearse(self._fight, self._state, command)
        except _Impossible as impossible:
            return str(impossible)
        except Unknown:
            # In the future state every wave has come, so a `wave` command would fare no better there.
            if command.verb == "wave":
                raise
            with suppress(_Impossible):
                future = _future(self._fight, self._state, without=slug(cue.name))
                _rehearse(self._fight, future, command)
        else:
            self._check_new_objectives(after)
        return ""

    def with_handles(self, do: str) -> str:
        """A cue's command with handles in place of the keys that name units, since `start` may change a key."""
        command, by_key = syntax.parse(do), _handles_by_key(self._state)
        if command is None or self._fight.rehearsing or by_key.keys().isdisjoint(map(slug, command.words)):
            return do
        try:
            said = _rehearsed(self._fight, self._state, command).args.resolved().words
        except (Refusal, _Impossible):
            return do
        meant = {key: handle for key, handle in by_key.items() if handle in said and key not in said}
        return str(evolve(command, words=tuple(meant.get(slug(word), word) for word in command.words))) if meant else do

    def _check_new_objectives(self, after: State) -> None:
        """Checks the names in the objectives that a rehearsal set.

        A rehearsed `objective` does not check its own names, as that would start another rehearsal.
        """
        for key, objective in after.objectives.items():
            earlier = self._state.objectives.get(key)
            if earlier is None or earlier.endings != objective.endings:
                for _, when in objective.endings:
                    NameResolver(self._fight, after).resolve(when)

    @cached_property
    def _future(self) -> State:
        return _future(self._fight, self._state)

    def _clause(self, clause: Clause) -> Clause:
        return evolve(
            clause,
            who=tuple(self._find(who, "unit", _unit_words) for who in clause.who),
            place=clause.place and self._find(clause.place, "spot", _place_words),
            clock=clause.clock and self._find(clause.clock, "clock", lambda state: state.clocks),
        )

    def _find(self, word: str, what: str, words_of: Callable[[State], Collection[str]]) -> str:
        present = words_of(self._state)
        if word in present:
            return word
        known = dict.fromkeys((*present, *words_of(self._future)))
        for spelling in _spellings(word):
            if spelling in known:
                return spelling
        if what != "clock" and (handle := _handles_by_key(self._state).get(word)):
            return handle
        raise unknown(what, word, known)


def _handles_by_key(state: State) -> dict[str, str]:
    return {key: handle for handle, key in state.keys.items() if handle in state.units}


def _spellings(word: str) -> Iterator[str]:
    """The names that a word may stand for: as typed, without "all" or "the", and in the singular."""
    for name in (word, word.removeprefix("all-").removeprefix("the-")):
        yield from (name, _OTHER_WORDS.get(name, name), name.removesuffix("s"), name.removesuffix("es"))


def _unit_words(state: State) -> list[str]:
    names = (name for unit in state.units.values() for name in names_of(state, unit))
    return [*state.units, *names, *state.wave_units, *SIDES]


def _place_words(state: State) -> list[str]:
    return [*filter(is_named, state.spots), *state.units]


def command_of(fight: Fight, cue: Cue) -> Command:
    command = syntax.command(cue.do)
    if command.verb == "cue":
        raise Refusal("a cue cannot play another; give both the same condition")
    if command.verb not in fight.reducers:
        raise unknown("command", command.verb, fight.reducers)
    return command


def after_cue(fight: Fight, state: State, cue: Cue) -> State:
    """The state after a cue's command; unchanged if that cannot be played, or would remove something."""
    try:
        return _keeping_names(state, _rehearse(fight, state, command_of(fight, cue)))
    except (Refusal, _Impossible):
        return state


def after_cues(fight: Fight, keys: Collection[str]) -> State:
    """The state after taking these cues. A cue that cannot be taken is skipped."""
    state = fight.state
    for key in keys:
        with suppress(Refusal, _Impossible):
            state = _rehearse(fight, state, Command("cue", (key,)))
    return state


class _Impossible(Exception):
    """A refusal that a later state might not give."""


def _rehearse(fight: Fight, state: State, command: Command) -> State:
    """The state after a command, or as far as its first question."""
    return _rehearsed(fight, state, command).state


def _rehearsed(fight: Fight, state: State, command: Command) -> Run[State]:
    if not state.fighting:
        state = evolve(state, phase="sparks", round=1)
    # Content is read through the real run, whose step must keep every entry that it depended on.
    content = ContentFoundBy(fight.run.context.content, fight.run.find)
    run = Run(state, apply, command, RunContext(content, rng=Random(0)))
    try:
        fight.reducers[command.verb](fight.rehearsal(run))
    except Asked:
        return run
    except (Unknown, Malformed):
        raise
    except Refusal as refusal:
        raise _Impossible(str(refusal)) from None
    run.args.finish()
    return run


def _future(fight: Fight, state: State, without: str = "") -> State:
    """The state with every wave and cue played, except the cue `without`."""
    waiting = [Command("wave") for _ in state.waves]
    for key, cue in state.cues.items():
        if cue.do and cue.status != "taken" and key != without:
            with suppress(Refusal):
                waiting.append(command_of(fight, cue))
    # A command may need what a later one brings, so refused commands are tried again while any succeeds.
    while True:
        refused = []
        for command in waiting:
            try:
                state = _keeping_names(state, _rehearse(fight, state, command))
            except (Refusal, _Impossible):
                refused.append(command)
        if len(refused) in (0, len(waiting)):
            return state
        waiting = refused


def _keeping_names(before: State, after: State) -> State:
    """`after`, unless it has lost a unit or a clock. Those names stay valid, since the cue may never be taken."""
    kept = before.units.keys() <= after.units.keys() and before.clocks.keys() <= after.clocks.keys()
    return after if kept else before
