"""An encounter's run sheet. It is played into an empty combat, so that handles and Followers are as in a real one."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from nova_tui.core.content import Lookup
from nova_tui.core.run import Run, RunContext
from nova_tui.core.run_sheet import CueRow, Entrance, PlaceRow, Posting, RunSheet
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.systems.clocks.view import clock_rows
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.blocks import ANY_SPARK, Arrival, Band
from nova_tui.systems.nova.objectives.view import cue_timing, objective_rows
from nova_tui.systems.nova.objectives.words import command_words
from nova_tui.systems.nova.prep.block_sheet import block_sheet
from nova_tui.systems.nova.prep.encounters import Encounter, cost
from nova_tui.systems.nova.prep.enemies import summoned
from nova_tui.systems.nova.ranges import band_between, is_named
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.missions import waves
from nova_tui.systems.nova.reducers.missions.foreseeing import after_cue
from nova_tui.systems.nova.reducers.setting_up.reinforcements import bring_encounter
from nova_tui.systems.nova.state import SQUAD_SPOT, State, Unit


def run_sheet(new_fight: Callable[[Run[State]], Fight], lookup: Lookup, encounter: Encounter) -> RunSheet:
    fight = new_fight(Run(State(), apply, Command("encounter"), RunContext(lookup.content, rng=Random(0))))
    bring_encounter(fight, encounter)
    start = fight.state
    arrivals = [group.arrival for group in encounter.groups]
    entrances: list[Entrance] = []
    end = State()
    for title, when, state in _stages(fight):
        units = [unit for unit in state.units.values() if unit.handle not in end.units]
        if units or not entrances:
            entrances.append(Entrance(title, tuple(_posting(state, unit, arrivals) for unit in units), when))
        end = state
    called = {slug(name) for unit in end.units.values() for name in summoned(unit.block)}
    price = sum(cost(lookup, arrival) for arrival in arrivals)
    return RunSheet(
        encounter.name,
        tuple(entrances),
        " · ".join(filter(None, (encounter.faction, f"{price} Health"))),
        tuple(encounter.notes.splitlines()),
        tuple(map(str, Band)),
        tuple(_empty_places(start)),
        tuple(block_sheet(block) for key, block in end.summons.items() if key in called),
        objective_rows(start),
        clock_rows(start.clocks),
        tuple(
            CueRow(cue.name, cue_timing(start, cue), cue.say, command_words(start, cue.do))
            for cue in start.cues.values()
            if cue.say or cue.do or not cue.wave
        ),
    )


def _stages(fight: Fight) -> Iterator[tuple[str, str, State]]:
    """The start, each wave and then each cue: its title, when it is due, and the state after it."""
    start = fight.state
    yield "At the start", "", start
    for wave in start.waves:
        waves.release(fight, 0)
        yield wave.name, cue_timing(start, start.cues[wave.cue]) if wave.cue else "when you choose", fight.state
    state = fight.state
    for cue in start.cues.values():
        if cue.do:
            state = after_cue(fight, state, cue)
            yield cue.name, cue_timing(start, cue), state


def _posting(state: State, unit: Unit, arrivals: Iterable[Arrival]) -> Posting:
    remarks = (
        "" if unit.kind == "enemy" else unit.kind,
        f"at {unit.spot}" if is_named(unit.spot) and unit.spot != SQUAD_SPOT else "",
        "behind" if state.spots[unit.spot] < 0 else "",
        "hidden" if unit.hidden else "",
        f"{unit.alias} to the players" if unit.alias else "",
        _escort(unit, arrivals),
    )
    band = band_between(state, SQUAD_SPOT, unit.spot)
    return Posting(block_sheet(unit.block, unit.handle, unit.name), str(band), tuple(filter(None, remarks)))


def _escort(unit: Unit, arrivals: Iterable[Arrival]) -> str:
    """Who escorts a unit. It is read from the unit's group, since the empty combat has no Spark."""
    for arrival in arrivals:
        alike = (arrival.block, arrival.name or arrival.block.name) == (unit.block, unit.name)
        if arrival.escort and (unit.handle in arrival.ids if arrival.ids else alike):
            return f"goes with {'a Spark' if arrival.escort == ANY_SPARK else arrival.escort}"
    return ""


def _empty_places(state: State) -> Iterator[PlaceRow]:
    taken = {unit.spot for unit in state.units.values()}
    for spot in state.landmarks:
        if spot not in taken:
            name = f"{spot}, behind" if state.spots[spot] < 0 else spot
            yield PlaceRow(name, str(band_between(state, SQUAD_SPOT, spot)))
