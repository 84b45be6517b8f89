"""A whole fight, round by round, with the bot on both sides."""

from nova_tui.simulation.bot import allies, gm
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.bot.verdict import Verdict, is_opponent
from nova_tui.simulation.bot.wishes import named_by, planned

ROUND_LIMIT = 30
#: A wave with no cue comes every so many rounds, and hidden enemies with none show themselves in the first such.
_WAVE_EVERY = 2


def play_out(fight: BotFight, squad: SquadBot) -> Verdict | None:
    """Plays until the fight is decided. None if it reaches the round limit first, or cannot go on."""
    going = fight.state.fighting or fight.do("start")
    while going:
        _sparks_phase(fight, squad)
        going = not fight.decided and _gm_phase(fight, squad)
        going = going and fight.state.round < ROUND_LIMIT and fight.do("next")
    return fight.verdict(fight.state)


def _sparks_phase(fight: BotFight, squad: SquadBot) -> None:
    gm.take_due_cues(fight)
    # Twice round the squad is enough for any extra turns, and no homebrew can make it endless.
    for _ in range(2 * len(fight.state.squad) + 1):
        if fight.decided or not (handle := squad.next_spark()) or not fight.do("turn", handle):
            return
        squad.play_turn()
        gm.take_due_cues(fight)


def _gm_phase(fight: BotFight, squad: SquadBot) -> bool:
    """Whether the fight goes on."""
    if fight.state.phase != "gm" and not fight.do("gm"):
        return False
    for step in (gm.take_due_cues, allies.play_allies, _reveal_the_hidden, gm.activate_enemies, _release_a_wave):
        if fight.decided:
            return False
        step(fight)
    gm.take_due_cues(fight)
    if fight.decided:
        return False
    squad.react()
    squad.share_drops()
    return not fight.decided


def _release_a_wave(fight: BotFight) -> None:
    state = fight.state
    uncued = [wave for wave in state.waves if wave.cue not in state.cues]
    if uncued and (state.round % _WAVE_EVERY == 0 or not any(map(is_opponent, state.units.values()))):
        fight.do("wave", uncued[0].name.removeprefix("Wave "))


def _reveal_the_hidden(fight: BotFight) -> None:
    state = fight.state
    hidden = [unit.handle for unit in state.units.values() if unit.hidden and unit.standing]
    if not hidden or (state.round < _WAVE_EVERY and state.enemies):
        return
    # They wait for their cue, unless nothing else is left that could bring it due.
    on_cue = {handle for command in planned(state, "reveal") for handle in named_by(state, command.words)}
    stalled = not state.enemies and not fight.aims(state).errands and state.round > 2 * _WAVE_EVERY
    if ready := [handle for handle in hidden if stalled or handle not in on_cue]:
        fight.do("reveal", *ready)
