"""Reads a `[[template]]`: an encounter in which forces, each a share of a budget, stand for the enemies."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from attrs import frozen

from nova_tui.core import handles
from nova_tui.core.content import Lookup, plain_keys
from nova_tui.core.content_kinds import FieldSpec, read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.clocks.reading import refuse_namesakes
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.objectives.model import Objective, When
from nova_tui.systems.nova.prep import encounters
from nova_tui.systems.nova.prep.encounters import PLACEMENT, Encounter, EnemyGroup, Landmark

_STAND_IN = StatBlock("Force", health=1)
_FORCE_PLACEMENT = tuple(spec for spec in PLACEMENT if spec.key != "count")
_FORCE_OWN = (
    FieldSpec("share", "number", "Share", "Its part of the budget, against the other forces'.", default=1, low=1),
    FieldSpec("elite", "flag", "Elite", "The Elite, if one is asked for, comes with the first force that says so."),
    FieldSpec("id", "text", "Handle", "With one, the force is a single unit that objectives and cues can name."),
)
_FORCES = FieldSpec(
    "force",
    "tables",
    "Forces",
    "Enemies that the generator draws from a faction, for a share of the budget.",
    other_names=("Forces",),
    fields=(*_FORCE_OWN, *(evolve(spec, default=None) if spec.key == "band" else spec for spec in _FORCE_PLACEMENT)),
    noun="force",
)
_BUDGET = FieldSpec(
    "budget",
    "number",
    "Written for",
    "The budget that its Health figures suit. With a larger one, those whom the squad must keep alive get more.",
    default=30,
    low=1,
)
_NAME, *_OTHERS = (spec for spec in encounters.ENCOUNTER_FIELDS if spec.key not in ("faction", "mission"))
TEMPLATE_FIELDS = (_NAME, _FORCES, *_OTHERS, _BUDGET)


@frozen
class Force:
    #: Where and when the force comes, as a group of one stand-in. With a handle, the force is a single unit.
    place: EnemyGroup
    share: int = 1
    #: The Elite, if there is one, comes with the first force that says so.
    elite: bool = False
    #: Whether the force names no band or spot, so that its brawlers stand in front and its shooters behind.
    spread: bool = False


@frozen
class Template:
    #: All but the forces: places, allies, objects, clocks, objectives and cues.
    fixed: Encounter
    forces: tuple[Force, ...]
    #: The budget that the Health of the template's wards was written for; see `wards.py`.
    budget: int = _BUDGET.usual

    @property
    def with_stand_ins(self) -> Encounter:
        return evolve(self.fixed, groups=(*self.fixed.groups, *(force.place for force in self.forces)))

    @property
    def last_wave(self) -> int:
        return max(group.wave for group in self.with_stand_ins.groups)


def load_template(lookup: Lookup, name: str) -> Template:
    return lookup.entry("template", name).read(partial(read_template, lookup))


def read_template(lookup: Lookup, fields: Fields) -> Template:
    fixed = encounters.read_encounter(lookup, fields)
    forces = fields.tables("force", partial(read_force, {spot.name: spot for spot in fixed.spots}))
    if not forces and fields.sound:
        raise Refusal("a template needs a force for the generator to fill")
    template = Template(fixed, forces, _BUDGET.read(fields, _BUDGET.usual))
    encounters.check_layout(template.with_stand_ins)
    return template


def objectives_of_variant(lookup: Lookup, variant: str) -> set[str]:
    """The ids of the objectives by which a fight is known to have been of this variant."""
    found: list[Objective] = []
    with suppress(Refusal):
        found += load_template(lookup, variant).fixed.objectives
    for entry in lookup.content.entries("encounter"):
        if "mission" in plain_keys(entry.table):
            with suppress(Refusal):
                ready = entry.read(partial(encounters.read_encounter, lookup))
                found += ready.objectives if variant in map(slug, ready.mission) else ()
    return {slug(objective.name) for objective in found}


def joined(first: Template, second: Template) -> Template:
    """Two templates as one fight. The second's waves are numbered after the first's."""
    second = _delayed(second, first.last_wave)
    one, other = first.fixed, second.fixed
    fixed = Encounter(
        f"{one.name} and {other.name}",
        one.groups + other.groups,
        notes="\n".join(filter(None, (one.notes, other.notes))),
        spots=one.spots + other.spots,
        clocks=one.clocks + other.clocks,
        objectives=one.objectives + other.objectives,
        cues=one.cues + other.cues,
    )
    both = Template(fixed, first.forces + second.forces)
    try:
        encounters.check_layout(both.with_stand_ins)
        _check_plan_names(fixed)
    except Refusal as refusal:
        raise refusal.at(f"{fixed.name} cannot share a fight") from None
    return both


def read_force(landmarks: Mapping[str, Landmark], fields: Fields) -> Force:
    place = encounters.placed(_STAND_IN, fields, landmarks, _FORCE_PLACEMENT)
    values = read_values(_FORCE_OWN, fields)
    if handle := values["id"]:
        place = evolve(place, arrival=evolve(place.arrival, ids=(handles.free_handle(handle, ()),)))
    spread = not any(map(fields.has, ("band", "behind", "spot", "id")))
    return Force(place, values["share"], values["elite"], spread)


def _check_plan_names(encounter: Encounter) -> None:
    refuse_namesakes((clock.name for clock in encounter.clocks), "clock")
    refuse_namesakes((objective.name for objective in encounter.objectives), "objective")
    refuse_namesakes((cue.name for cue in encounter.cues), "cue")


def _delayed(template: Template, by: int) -> Template:
    names = {f"wave-{number}": f"wave-{number + by}" for number in range(1, template.last_wave + 1)}

    def when(old: When) -> When:
        clauses = (evolve(one, who=tuple(names.get(who, who) for who in one.who)) for one in old.clauses)
        return evolve(old, clauses=tuple(clauses))

    def group(old: EnemyGroup) -> EnemyGroup:
        return evolve(old, wave=old.wave + by, when=when(old.when)) if old.wave else old

    fixed = template.fixed
    fixed = evolve(
        fixed,
        groups=tuple(map(group, fixed.groups)),
        objectives=tuple(evolve(one, win=when(one.win), lose=when(one.lose)) for one in fixed.objectives),
        cues=tuple(evolve(one, when=when(one.when)) for one in fixed.cues),
    )
    return Template(fixed, tuple(evolve(force, place=group(force.place)) for force in template.forces))
