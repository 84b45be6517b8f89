"""Finds the unknown names in an encounter's conditions and cues, by playing it into an empty combat."""

from collections.abc import Callable
from functools import partial
from random import Random

from nova_tui.core.content import Lookup
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.run import Run, RunContext
from nova_tui.core.syntax import Command
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.prep import templates
from nova_tui.systems.nova.prep.encounters import Encounter
from nova_tui.systems.nova.prep.kinds import ENCOUNTER
from nova_tui.systems.nova.prep.templates import Template
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.setting_up.reinforcements import bring_encounter
from nova_tui.systems.nova.state import State

NewFight = Callable[[Run[State]], Fight]


def read_encounter(new_fight: NewFight, lookup: Lookup, fields: Fields) -> Encounter:
    encounter: Encounter = ENCOUNTER.read(lookup, fields)
    _check_names(new_fight, lookup, fields, encounter)
    return encounter


def read_template(new_fight: NewFight, lookup: Lookup, fields: Fields) -> Template:
    template = templates.read_template(lookup, fields)
    _check_names(new_fight, lookup, fields, template.with_stand_ins)
    return template


def _check_names(new_fight: NewFight, lookup: Lookup, fields: Fields, encounter: Encounter) -> None:
    has_names = encounter.objectives or encounter.cues or any(group.when for group in encounter.groups)
    # If a bad field was passed over, the names that it gave would seem unknown.
    if has_names and fields.sound:
        run = Run(State(), apply, Command("encounter"), RunContext(lookup.content, rng=Random(0)))
        fields.check(partial(bring_encounter, new_fight(run), _unescorted(encounter)))


def _unescorted(encounter: Encounter) -> Encounter:
    """The encounter without its escorts, since the empty combat in which it is checked has no Spark."""
    groups = (evolve(group, arrival=evolve(group.arrival, escort="")) for group in encounter.groups)
    return evolve(encounter, groups=tuple(groups))
