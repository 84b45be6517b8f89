"""When a fight that the bot plays is over, and who has won it."""

from typing import Literal

from nova_tui.simulation.bot.goals import brings_enemies, can_be_won, counted
from nova_tui.systems.nova.objectives.model import Cue, Objective
from nova_tui.systems.nova.state import State, Unit

Verdict = Literal["won", "lost"]


class Verdicts:
    """Says who has won. It is asked after most steps, so the objectives are sorted out only when they change."""

    def __init__(self) -> None:
        self._read_from: tuple[object, object] | None = None
        self._lost = False
        self._to_win: list[Objective] = []

    def __call__(self, state: State) -> Verdict | None:
        source = self._read_from
        if source is None or source[0] is not state.objectives or source[1] is not state.cues:
            self._read_from, objectives = (state.objectives, state.cues), counted(state)
            self._lost = any(one.status == "lost" for one in objectives)
            self._to_win = [one for one in objectives if can_be_won(state, one)]
        if self._lost:
            return "lost"
        if self._to_win and all(one.status == "won" for one in self._to_win):
            return "won"
        # An Undead Sanguine would rise again, but alone it could fall and rise for ever.
        if not state.awake:
            return "lost"
        if self._to_win or any(map(is_opponent, state.units.values())) or _more_will_come(state):
            return None
        return "won"


def is_opponent(unit: Unit) -> bool:
    """Whether a unit is an enemy that must be beaten. One with no Health cannot be, so the squad need not try."""
    return unit.kind == "enemy" and unit.status in ("active", "banished") and unit.max_health > 0


def _more_will_come(state: State) -> bool:
    if any(wave.cue not in state.cues for wave in state.waves):
        return True
    return any(brings_enemies(cue) and _will_come_due(state, cue) for cue in state.cues.values())


def _will_come_due(state: State, cue: Cue) -> bool:
    """Whether a cue is due, or will be if the squad only waits or looks around."""
    if cue.status != "waiting":
        return cue.status == "due"
    certain = (
        clause.kind == "round"
        or (clause.clock in state.clocks and state.clocks[clause.clock].per_round)
        or (bool(clause.place) and clause.who == ("sparks",))
        for clause in cue.when.clauses
    )
    return any(certain) if cue.when.joiner == "or" else all(certain)
