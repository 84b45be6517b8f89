"""Releasing a wave, by hand or on its cue."""

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.movement import arrivals


def release(fight: Fight, index: int) -> None:
    """Brings a wave, and takes its cue, due or not. In the GM turn it also serves as the meaningful change."""
    wave, before = fight.state.waves[index], fight.state.units
    if (cue := fight.state.cues.get(wave.cue)) and cue.wave:
        fight.emit(e.CueChanged(wave.cue, evolve(cue, status="taken")))
    fight.emit(e.WaveReleased(index))
    arrivals.arrive(fight, wave.arrivals)
    fight.emit(e.WaveArrived(slug(wave.name), tuple(handle for handle in fight.state.units if handle not in before)))
    if fight.state.phase == "gm":
        fight.count("round", "changes")


def release_on_cue(fight: Fight, cue: str) -> None:
    index = next((index for index, wave in enumerate(fight.state.waves) if wave.cue == cue), None)
    if index is None:
        raise Refusal("its wave has already come")
    release(fight, index)
