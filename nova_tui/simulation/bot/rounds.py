"""A whole fight, round by round, with the bot on both sides."""

from collections.abc import Callable
from typing import NamedTuple

from nova_tui.simulation.bot import gm
from nova_tui.simulation.bot.fight import BotFight, Endless
from nova_tui.simulation.bot.goals import named_by, planned, releases_by_hand
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.bot.verdict import Verdict, is_opponent
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova.state import State

ROUND_LIMIT = 30
#: A wave with no cue comes every this many rounds. Hidden enemies with no cue come out in the first such round.
_WAVE_EVERY = 2
#: How many more enemies than were planned a fight may see: so many, and so many for each one that was planned.
_SPARE_ENEMIES, _SPARE_FOR_EACH = 50, 6
#: Cues may add enemies too, and each is allowed for as if it brought this many.
_ENEMIES_A_CUE = 2


class Outcome(NamedTuple):
    #: None if the fight was stopped, and then `stopped_by` says why.
    verdict: Verdict | None
    #: The rounds that were played. One that is decided as it begins, as by a clock, is not among them.
    rounds: int
    stopped_by: str = ""
    #: Whether the fight was stopped before the round limit, because it only grew or repeated itself.
    ran_away: bool = False


def play_out(fight: BotFight, squad: SquadBot) -> Outcome:
    """Plays until the fight is decided or stopped."""
    start, rounds = fight.state, 0
    most_units = len(start.units) + _SPARE_ENEMIES + _SPARE_FOR_EACH * _planned_enemies(start)

    def before_a_turn() -> None:
        if len(fight.state.units) > most_units:
            raise Endless("enemies kept coming, by Summons or by cues, far beyond those that were planned")

    try:
        going = start.fighting or fight.do("start")
        while going:
            gm.take_due_cues(fight)
            if fight.decided:
                break
            rounds = fight.state.round
            sparks_phase(fight, squad, before_a_turn)
            going = not fight.decided and _gm_phase(fight, squad)
            if going and rounds >= ROUND_LIMIT:
                return Outcome(None, rounds, f"it reached the limit of {ROUND_LIMIT} rounds")
            going = going and fight.do("next")
    except Endless as endless:
        return Outcome(None, rounds, str(endless), ran_away=True)
    if verdict := fight.verdict(fight.state):
        return Outcome(verdict, rounds)
    return Outcome(None, rounds, f"the rules refused to go on: {fight.refused[-1][1]}", ran_away=True)


def sparks_phase(fight: BotFight, squad: SquadBot, before_a_turn: Callable[[], None] = lambda: None) -> None:
    # Twice round the squad is enough for any extra turns, and no homebrew can make it endless.
    for _ in range(2 * len(fight.state.squad) + 1):
        fight.check_in()
        before_a_turn()
        if fight.decided or not squad.take_turn():
            return
        gm.take_due_cues(fight)


def gm_steps(fight: BotFight, squad: SquadBot, *steps: Callable[[BotFight], None]) -> bool:
    """Plays a GM turn: the allies' deeds, these steps and the drops. Returns whether the fight goes on."""
    if fight.state.phase != "gm" and not fight.do("gm"):
        return False
    for step in (gm.take_due_cues, lambda _: squad.play_allies(), *steps, gm.take_due_cues):
        if fight.decided:
            return False
        step(fight)
    if fight.decided:
        return False
    squad.react()
    squad.share_drops()
    return not fight.decided


def _gm_phase(fight: BotFight, squad: SquadBot) -> bool:
    steps = (_reveal_the_hidden, _count_stunned_elites, gm.activate_enemies, _release_a_wave)
    return gm_steps(fight, squad, *steps)


def _planned_enemies(state: State) -> int:
    waiting = sum(arrival.count for wave in state.waves for arrival in wave.arrivals)
    return sum(unit.kind == "enemy" for unit in state.units.values()) + waiting + _ENEMIES_A_CUE * len(state.cues)


def _count_stunned_elites(fight: BotFight) -> None:
    for enemy in fight.state.enemies:
        if enemy.block.elite:
            fight.elite_turns[enemy.name] += 1
            fight.elite_stuns[enemy.name] += enemy.has("stunned")


def _release_a_wave(fight: BotFight) -> None:
    state = fight.state
    releases = releases_by_hand(state)
    if releases and (state.round % _WAVE_EVERY == 0 or not any(map(is_opponent, state.units.values()))):
        fight.rely_on(Ruling.WAVE, f"wave {releases[0].words[0]}")
        fight.do("wave", *releases[0].words)


def _reveal_the_hidden(fight: BotFight) -> None:
    state = fight.state
    hidden = [unit.handle for unit in state.units.values() if unit.hidden and unit.standing]
    if not hidden or (state.round < _WAVE_EVERY and state.enemies):
        return
    # Hidden enemies wait for their cue, unless nothing else is left that could bring it due.
    on_cue = {handle for command in planned(state, "reveal") for handle in named_by(state, command.words)}
    stalled = not state.enemies and not fight.aims(state).errands and state.round > 2 * _WAVE_EVERY
    if ready := [handle for handle in hidden if stalled or handle not in on_cue]:
        for handle in ready:
            fight.rely_on(Ruling.HIDDEN, state.units[handle].name)
        fight.do("reveal", *ready)
