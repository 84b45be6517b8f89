"""Squads that choose by looking ahead through the real rules."""

from collections.abc import Collection
from typing import NamedTuple

from nova_tui.core.syntax import Command
from nova_tui.simulation.bot import rounds
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.imagining import Intent
from nova_tui.simulation.bot.lines import Line, LineFinder
from nova_tui.simulation.bot.squad import MOST_DEEDS, SquadBot
from nova_tui.systems.nova.state import State

#: For each temper, how many lines are played on past the Sparks' turns.
_FINALISTS = 2
#: How many orders of turns are searched, if each loses the fight in this very round.
_ORDERS = 3
#: Once a fight's planning has taken this much effort, the squad plays on carefully, so that every fight ends soon.
_MOST_EFFORT = 8000
#: How far a careless Spark may misjudge a turn, in Health.
_CARELESSNESS = 4.0


class TryingSquad(SquadBot):
    """A careful or careless squad, in which some Sparks try out each turn instead of going by estimates."""

    def __init__(self, fight: BotFight, triers: Collection[str]) -> None:
        super().__init__(fight)
        self._triers = triers

    def take_turn(self) -> bool:
        fight = self.fight
        if (handle := self.next_spark()) not in self._triers:
            return self.play_turn_of(handle)
        finder = LineFinder(fight, self.worked_in)
        doubt = 0.1 if fight.careful else _CARELESSNESS
        lines = finder.turns(finder.line(), handle)
        if not lines:
            return False
        best = max(lines, key=lambda line: finder.score(line) + doubt * fight.rng.random())
        for intent in best.intents:
            if not _follow(self, intent):
                break
        return True


class PlanningSquad(SquadBot):
    """A squad that plans each round as a whole, and plans again when dice or a cue change things."""

    def __init__(self, fight: BotFight) -> None:
        super().__init__(fight)
        self._plan: list[Intent] = []
        #: The state that the plan ends in.
        self._goal: State | None = None
        self._effort = 0.0

    def take_turn(self) -> bool:
        fight, turn = self.fight, self.fight.state.turn
        if self._effort > _MOST_EFFORT:
            return super().take_turn()
        if not self.due_sparks():
            return False
        for _ in range(4 * MOST_DEEDS):
            has_begun = fight.state.turn != turn
            if fight.decided:
                break
            if fight.state != (self._plan[0].before if self._plan else self._goal):
                self._make_plan(fight.state.active if has_begun else "")
            if not self._plan or (has_begun and _begins_a_turn(self._plan[0])):
                break
            _follow(self, self._plan.pop(0))
        return fight.state.turn != turn

    def _make_plan(self, active: str) -> None:
        """Plans the rest of the round. `active` is the Spark whose turn is under way, if it may have more to do."""
        finder = LineFinder(self.fight, self.worked_in)
        start, found = finder.line(), []
        for _ in range(_ORDERS):
            found.append(_RoundSearch(finder).best(start, active))
            if not found[-1].is_fatal:
                break
        best = max(found, key=lambda finalist: finalist.score).line
        self._plan, self._goal = list(best.intents), best.state
        self._effort += finder.fight.effort


class _Finalist(NamedTuple):
    line: Line
    score: float
    #: Whether the fight is lost before the Sparks can act again.
    is_fatal: bool


class _RoundSearch:
    """A beam search over the Sparks' turns, which keeps the best line for each temper."""

    def __init__(self, finder: LineFinder) -> None:
        self._finder, self._fight = finder, finder.fight
        #: One order of turns for all lines, so that they can be compared turn by turn.
        self._lots = {handle: self._fight.rng.random() for handle in self._fight.state.squad}
        self._luck = self._fight.rng.random()

    def best(self, start: Line, active: str) -> _Finalist:
        finder = self._finder
        lines = finder.rest_of_turn(start, active) if active else [start]
        for _ in range(2 * len(start.state.squad) + 1):
            kept = [(line, self._next_spark(line)) for line in self._best_for_each_temper(lines, 1)]
            if not any(handle for _, handle in kept):
                break
            lines = [more for line, handle in kept for more in self._after_a_turn(line, handle)]
        finalists = [
            line for line in self._best_for_each_temper(lines, _FINALISTS) if not self._next_spark(line)
        ] or lines[:1]
        if not active:
            finalists.append(self._careful_round(start))
        return max(map(self._played_on, finalists), key=lambda finalist: finalist.score)

    def _next_spark(self, line: Line) -> str:
        self._finder.resume(line)
        return (
            "" if self._fight.decided else min(self._finder.squad.due_sparks(), key=self._lots.__getitem__, default="")
        )

    def _after_a_turn(self, line: Line, handle: str) -> list[Line]:
        finder = self._finder
        return (handle and [*finder.turns(line, handle), *finder.careful_turn(line, handle)]) or [line]

    def _best_for_each_temper(self, lines: list[Line], count: int) -> list[Line]:
        """The best `count` lines for each temper.

        No line is taken twice, and lines that are judged alike count as one.
        """
        left = {line.appraisal: line for line in reversed(lines)}
        kept = []
        for temper in self._finder.judge.tempers * count:
            if left:
                kept.append(left.pop(max(left, key=lambda appraisal: appraisal.score(temper))))
        return kept

    def _careful_round(self, start: Line) -> Line:
        self._finder.resume(start)
        rounds.sparks_phase(self._fight, self._finder.squad)
        return self._finder.line()

    def _played_on(self, line: Line) -> _Finalist:
        """Scores a line after the GM's answer and a round of careful play. Every line meets the same GM."""
        finder, fight = self._finder, self._fight
        finder.resume(line)
        fight.rng.seed(self._luck)
        goes_on = finder.squad.play_gm_turn()
        is_fatal = fight.verdict(fight.state) == "lost"
        if goes_on:
            finder.squad.play_round()
        later = finder.line().appraisal
        # Errands change as they are done, so the way that is left is judged where the plan ends.
        score = later._replace(threat=0.5 * later.threat, way=line.appraisal.way).score(finder.judge.tempers[0])
        return _Finalist(line, score, is_fatal)


def _begins_a_turn(intent: Intent) -> bool:
    return not isinstance(intent.deed, Command) and intent.deed.args.verb == "turn"


def _follow(squad: SquadBot, intent: Intent) -> bool:
    """Plays a step of a plan for real, unless the fight has turned out otherwise."""
    fight = squad.fight
    if fight.state != intent.before:
        return False
    if isinstance(intent.deed, Command):
        return squad.carry_out(fight.state.units[fight.state.active], intent.deed)
    fight.keep(intent.deed)
    fight.relied_on.update(dict.fromkeys(intent.rulings))
    return True
