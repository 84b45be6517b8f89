"""Reads an `[[encounter]]`: groups of enemies by band and spot, some hidden and some in later waves."""

from functools import partial

from attrs import evolve, frozen

from nova_tui.core import limits
from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import NOTES_NAMES, FieldSpec, read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import quoted, slug
from nova_tui.systems.nova.blocks import BANDS, Arrival, StatBlock
from nova_tui.systems.nova.prep.enemies import find_enemy, load_enemy, read_overrides
from nova_tui.systems.nova.prep.enemy_fields import FACTION, STAT_BLOCK

_ENEMY = FieldSpec("enemy", "reference", "Enemy", other_names=("Name", "Monster"), required=True, refers_to="enemy")
#: What a group has besides its enemy's own fields.
PLACEMENT = (
    FieldSpec(
        "count",
        "number",
        "How many",
        "Followers come with an Elite by themselves.",
        default=1,
        other_names=("Number", "Quantity", "Qty"),
        low=1,
        high=limits.UNITS,
    ),
    FieldSpec(
        "band",
        "choice",
        "Band",
        "How far from the squad. Type its initial.",
        default="near",
        other_names=("Distance",),
        options=tuple(BANDS),
        noun="range",
    ),
    FieldSpec("behind", "flag", "Behind", "On the squad's other side."),
    FieldSpec("spot", "name", "Spot", "A name for the place. Groups that share a spot are Close to each other."),
    FieldSpec("hidden", "flag", "Hidden", "The players' view shows no trace of them until you reveal them."),
    FieldSpec("wave", "number", "Wave", "0 is there from the start. Later waves are released with a key.", default=0),
)
_VARIANT = FieldSpec("variant", "text", "Variant")
_OVERRIDES = tuple(
    evolve(spec, hint="Blank for the bestiary's.", default=None, section="", rare=spec.key != "health")
    for spec in STAT_BLOCK
)
GROUP_FIELDS = (_ENEMY, *PLACEMENT, _VARIANT, *_OVERRIDES)
ENCOUNTER_FIELDS = (
    FieldSpec("name", "name", "Name", required=True),
    FACTION,
    FieldSpec(
        "group",
        "tables",
        "Enemies",
        "Enemies of one kind, in one place and wave.",
        other_names=("Groups", "Enemy"),
        fields=GROUP_FIELDS,
        noun="group",
    ),
    FieldSpec(
        "notes",
        "paragraphs",
        "Notes",
        "For your eyes only. They go in the log when the encounter is played.",
        other_names=NOTES_NAMES,
    ),
)


@frozen
class Group:
    arrival: Arrival
    #: 0 is there from the start.
    wave: int = 0


@frozen
class Encounter:
    name: str
    groups: tuple[Group, ...]
    faction: str = ""
    notes: str = ""


def load_encounter(lookup: Lookup, name: str) -> Encounter:
    return lookup.entry("encounter", name).read(partial(read_encounter, lookup))


def read_encounter(lookup: Lookup, fields: Fields) -> Encounter:
    values = read_values(ENCOUNTER_FIELDS, fields)
    groups = fields.tables("group", partial(read_group, lookup))
    places: dict[str, Arrival] = {}
    for arrival in (group.arrival for group in groups if group.arrival.spot):
        first = places.setdefault(arrival.spot, arrival)
        if (first.band, first.behind) != (arrival.band, arrival.behind):
            raise Refusal(f"the spot {quoted(arrival.spot)} is given two different places")
    return Encounter(groups=groups, **values)


def read_group(lookup: Lookup, fields: Fields) -> Group:
    name = read_values([_ENEMY], fields)["enemy"]
    # As with `add`, an enemy that is in no bestiary can be made up on the spot by giving its Health.
    enemy = fields.vet(partial(find_enemy if fields.has("health") else load_enemy, lookup, name))
    variant = fields.text("variant")
    base = enemy.variant(variant) if enemy else improvised(name, variant)
    block, place = read_overrides(base, fields), read_values(PLACEMENT, fields)
    arrival = Arrival(
        block, place["count"], BANDS[place["band"]], place["behind"], slug(place["spot"]), place["hidden"]
    )
    return Group(arrival, place["wave"])


def improvised(name: str, variant: str = "") -> StatBlock:
    return read_overrides(StatBlock(name, variant=variant), Fields({"harm": 1}))


def followers(lookup: Lookup, block: StatBlock) -> list[tuple[StatBlock, int]]:
    """Those who arrive with an Elite. Theirs do not come too, so that no list can loop."""
    return [(load_enemy(lookup, follower.enemy).block, follower.count) for follower in block.followers]


def cost(lookup: Lookup, arrival: Arrival) -> int:
    """What it takes from a mission's Health pool, Followers included."""
    escort = sum((block.health or 0) * count for block, count in followers(lookup, arrival.block))
    return ((arrival.block.health or 0) + escort) * arrival.count
