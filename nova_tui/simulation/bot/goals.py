"""Which clauses each side wants to come true, read from the objectives and traced back through the cues."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.systems.nova.objectives.model import Clause, Cue, Objective, When
from nova_tui.systems.nova.objectives.when import members
from nova_tui.systems.nova.state import State

Player = Literal["squad", "gm"]
#: What a goal brings about: the end of an objective, a step towards one, a clock set back, or only more enemies.
Result = Literal["outcome", "progress", "respite", "enemies"]
OUT = ("dead", "gone", "down")
#: The clauses that enough Harm makes true, short of a death.
WOUNDED = ("below", "below-half")
_OPPONENT: dict[Player, Player] = {"squad": "gm", "gm": "squad"}


class Goal(NamedTuple):
    player: Player
    clause: Clause
    #: The whole condition that the goal's clause is part of.
    when: When
    leads_to: Result


def read_goals(state: State) -> list[Goal]:
    """Both sides' goals. Those of cues come first, since a cue is usually a step on the way to an objective."""
    decisive: list[Goal] = []
    for objective in counted(state):
        if objective.status == "open":
            decisive += _goals("squad", objective.win, "outcome") + _goals("gm", objective.lose, "outcome")
    waiting = [cue for cue in state.cues.values() if cue.status == "waiting"]
    # Waves come last: the squad still wants a clock that wins the fight, though it also brings a wave.
    waves = [cue for cue in waiting if _result_of(cue) == "enemies"]
    rest = [cue for cue in waiting if _result_of(cue) != "enemies"]
    found = _trace(state, rest, decisive)
    found += _trace(state, waves + rest, decisive + found)
    return found + decisive


def _trace(state: State, cues: list[Cue], known: list[Goal]) -> list[Goal]:
    """The goals of the cues that serve a side, which it takes out of `cues`. A cue may serve by leading to another."""
    found: list[Goal] = []
    while served := [(cue, player) for cue in cues if (player := _serves(state, cue, known + found))]:
        for cue, player in served:
            cues.remove(cue)
            found += _goals(player, cue.when, _result_of(cue))
    return found


def counted(state: State) -> list[Objective]:
    """The objectives that decide the fight. A hidden one counts once it is revealed, or if there is no other."""
    objectives = [one for one in state.objectives.values() if one.win or one.lose or _settled_by_cue(state, one)]
    return [one for one in objectives if not one.hidden] or objectives


def can_be_won(state: State, objective: Objective) -> bool:
    """Whether an objective has a way to be won. Otherwise it is only something not to lose."""
    return bool(objective.win) or "won" in _settled_by_cue(state, objective)


def ticked_by_hand(state: State, clock: str) -> bool:
    if clock not in state.clocks or state.clocks[clock].per_round:
        return False
    return not any(_ticks(command_of(cue.do))[0] == clock for cue in state.cues.values())


def planned(state: State, verb: str) -> Iterator[Command]:
    """The commands with this verb that cues have yet to play."""
    commands = (command_of(cue.do) for cue in state.cues.values() if cue.status != "taken")
    return (command for command in commands if command.verb == verb)


def named_by(state: State, words: tuple[str, ...]) -> set[str]:
    return {unit.handle for word in words for name in word.split(",") for unit in members(state, slug(name))}


def brings_enemies(cue: Cue) -> bool:
    command = command_of(cue.do)
    if command.verb == "add":
        return dict(command.options).get("side", "enemy") == "enemy"
    return cue.wave or command.verb in ("wave", "encounter")


def releases_by_hand(state: State) -> list[Command]:
    """For each waiting wave that has no cue, the command that releases it."""
    waves = (wave for wave in state.waves if wave.cue not in state.cues)
    return [Command("wave", (slug(wave.name).removeprefix("wave-"),)) for wave in waves]


@lru_cache(maxsize=256)
def command_of(text: str) -> Command:
    try:
        return syntax.command(text)
    except Refusal:
        return Command("")


def _goals(player: Player, when: When, leads_to: Result) -> list[Goal]:
    return [Goal(player, clause, when, leads_to) for clause in when.clauses]


def _result_of(cue: Cue) -> Result:
    verb = command_of(cue.do).verb
    if verb == "objective":
        return "outcome"
    if not _ticks(command_of(cue.do))[1]:
        return "respite"
    return "enemies" if brings_enemies(cue) or verb == "reveal" else "progress"


def _settled_by_cue(state: State, objective: Objective) -> list[str]:
    commands = (command_of(cue.do) for cue in state.cues.values())
    words = (command.words for command in commands if command.verb == "objective" and command.words)
    outcomes = (slug(last) for *name, last in words if slug(" ".join(name)) == slug(objective.name))
    return [outcome for outcome in outcomes if outcome in ("won", "lost")]


def _serves(state: State, cue: Cue, goals: list[Goal]) -> Player | None:
    """The side that gains by a cue's coming due."""
    command = command_of(cue.do)
    if brings_enemies(cue):
        return "gm"
    if command.verb == "tick":
        clock, forward = _ticks(command)
        player = next((goal.player for goal in goals if goal.clause.clock == clock), None)
        return player if forward or player is None else _OPPONENT[player]
    if command.verb == "objective" and command.words and slug(command.words[-1]) in ("won", "lost"):
        return "squad" if slug(command.words[-1]) == "won" else "gm"
    if command.verb in ("flee", "kill", "harm", "remove"):
        return _gains_by_loss_of(state, named_by(state, command.words), goals)
    if command.verb in ("untag", "escort", "add") or dict(command.options).get("side") in ("ally", "object"):
        return "squad"
    return "gm" if command.verb == "reveal" else None


def _gains_by_loss_of(state: State, victims: set[str], goals: list[Goal]) -> Player | None:
    for goal in goals:
        if goal.clause.kind in OUT and not victims.isdisjoint(named_by(state, goal.clause.who)):
            return goal.player
    kinds = {state.units[handle].kind for handle in victims}
    if not kinds:
        return None
    return "squad" if "enemy" in kinds else "gm"


def _ticks(command: Command) -> tuple[str, bool]:
    """The clock that a command ticks, if any, and whether it ticks it forward."""
    if command.verb != "tick" or not command.words:
        return "", True
    *name, last = command.words
    if name and last.lstrip("+-−").isdigit():
        return slug(" ".join(name)), last[0] not in "-−"
    return slug(" ".join(command.words)), True
