"""The waves, clocks, objectives and cues that an encounter brings."""

from collections.abc import Callable
from functools import partial
from itertools import count

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import read_each
from nova_tui.core.immutable import evolve
from nova_tui.core.text import quoted, slug
from nova_tui.systems.clocks.reducers import add_clock
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Wave
from nova_tui.systems.nova.objectives.model import Cue, Objective
from nova_tui.systems.nova.prep.encounters import Encounter
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.missions import cues, objectives
from nova_tui.systems.nova.reducers.missions.foreseeing import NameResolver
from nova_tui.systems.nova.reducers.movement import arrivals

Plan = Objective | Cue


class BadPlan(Refusal):
    """Faults in an encounter's file that only playing it can find."""


def plan(fight: Fight, encounter: Encounter) -> None:
    """Adds an encounter's waves, clocks, objectives and cues, once its first units and spots are in place.

    Raises BadPlan with every bad name.
    """
    wave_cues = _plan_waves(fight, encounter)
    for clock in encounter.clocks:
        add_clock(fight.run, clock)
    # Any condition or command of the encounter may name what any of its cues will bring.
    all_cues = {**fight.state.cues, **{slug(cue.name): cue for cue in encounter.cues}}
    resolver = NameResolver(fight, evolve(fight.state, cues=all_cues))
    plans: tuple[Plan, ...] = (*encounter.objectives, *wave_cues, *encounter.cues)
    try:
        additions = read_each(plans, partial(_checked, fight, resolver))
    except Refusal as refusal:
        raise BadPlan(*refusal.args) from None
    for add in additions:
        add()


def _plan_waves(fight: Fight, encounter: Encounter) -> list[Cue]:
    """Plans the encounter's waves, and returns a cue for each wave that has a `when`."""
    wave_cues = []
    for number in sorted({group.wave for group in encounter.groups} - {0}):
        groups = [group for group in encounter.groups if group.wave == number]
        wave = Wave(f"Wave {number}", tuple(group.arrival for group in groups))
        if when := next((group.when for group in groups if group.when), None):
            name = _free_name(wave.name, {*fight.state.cues, *(slug(cue.name) for cue in encounter.cues)})
            wave = evolve(wave, cue=slug(name))
            say = " ".join(dict.fromkeys(group.say for group in groups if group.say))
            wave_cues.append(Cue(name, when, say=say, wave=True))
        for arrival in wave.arrivals:
            arrivals.keep_companions(fight, arrival.block)
        fight.emit(e.WavePlanned(wave))
    return wave_cues


def _free_name(name: str, taken: set[str]) -> str:
    """The name, numbered if it is taken, as when two encounters in one combat each have a Wave 1."""
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(name for name in names if slug(name) not in taken)


def _checked(fight: Fight, resolver: NameResolver, plan: Plan) -> Callable[[], None]:
    """Checks the names in an objective or a cue, and returns a function that adds it to the fight."""
    try:
        if isinstance(plan, Objective):
            objective = evolve(plan, win=resolver.resolve(plan.win), lose=resolver.resolve(plan.lose))
            return partial(objectives.add_objective, fight, objective)
        cue = evolve(plan, when=resolver.resolve(plan.when))
        return partial(cues.add_cue, fight, cue, resolver.obstacle(cue))
    except Refusal as refusal:
        if isinstance(plan, Cue) and plan.wave:
            raise refusal.at(f"{plan.name.lower()}: when") from None
        raise refusal.at(f"{'cue' if isinstance(plan, Cue) else 'objective'} {quoted(plan.name)}") from None
