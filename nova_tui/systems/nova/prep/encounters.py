"""Reads an `[[encounter]]`: its named places, and groups of units by band and spot, some hidden or in later waves."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from attrs import frozen

from nova_tui.core import handles, limits
from nova_tui.core.content import Lookup
from nova_tui.core.content_kinds import NOTES_NAMES, FieldSpec, read_values
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import EMPTY, evolve
from nova_tui.core.text import one_of, plural, quoted, slug, titled
from nova_tui.systems.clocks.model import Clock
from nova_tui.systems.clocks.reading import CLOCKS, read_clocks
from nova_tui.systems.nova.blocks import ANY_SPARK, BANDS, Arrival, Band, StatBlock
from nova_tui.systems.nova.objectives.model import Cue, Objective, When
from nova_tui.systems.nova.prep.enemies import find_enemy, load_enemy, read_overrides
from nova_tui.systems.nova.prep.enemy_fields import FACTION, STAT_BLOCK
from nova_tui.systems.nova.prep.mission_tables import VARIANTS
from nova_tui.systems.nova.prep.objectives import CUES, OBJECTIVES, WHEN_HINT, read_cues, read_objectives, when_of

_ENEMY = FieldSpec("enemy", "reference", "Enemy", other_names=("Monster",), required=True, refers_to="enemy")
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
    FieldSpec("when", "text", "Wave due when", WHEN_HINT),
    FieldSpec("say", "text", "Wave says", "What to tell the table when its wave is due.", rare=True),
)
IDENTITY = (
    FieldSpec("name", "name", "Called", "Another name for the same figures.", other_names=("Reskin",)),
    FieldSpec("alias", "name", "Alias", "The only name that the players see, until you lift it."),
    FieldSpec(
        "id",
        "list",
        "Handles",
        "One for each, with commas between, for objectives and cues to name. Left blank, they are numbered.",
        other_names=("Ids", "Handle"),
        separators=";,",
        read_item=partial(handles.free_handle, used=()),
    ),
    FieldSpec("escort", "text", "Escort", "For an ally or an object: the Spark that it goes with, or 'yes' to choose."),
)
SPOT_FIELDS = (
    FieldSpec("name", "name", "Name", "What commands and objectives call it.", required=True),
    FieldSpec(
        "band", "choice", "Band", "How far from the squad.", default="near", options=tuple(BANDS)[1:], noun="range"
    ),
    FieldSpec("behind", "flag", "Behind", "On the squad's other side."),
)
_ESCORT_WORDS = dict.fromkeys(("true", "yes", "any"), ANY_SPARK) | dict.fromkeys(("false", "no", "none"), "")
_VARIANT = FieldSpec("variant", "text", "Variant")
_OVERRIDES = tuple(
    evolve(spec, hint="Blank for the bestiary's.", default=None, section="", rare=spec.key not in ("health", "side"))
    for spec in STAT_BLOCK
)
GROUP_FIELDS = (_ENEMY, *PLACEMENT, _VARIANT, *_OVERRIDES, *IDENTITY)
ENCOUNTER_FIELDS = (
    FieldSpec("name", "name", "Name", required=True),
    FACTION,
    FieldSpec(
        "group",
        "tables",
        "Enemies",
        "Enemies, allies or objects of one kind, in one place and wave.",
        other_names=("Groups", "Enemy"),
        fields=GROUP_FIELDS,
        noun="group",
    ),
    FieldSpec(
        "spot",
        "tables",
        "Places",
        "Somewhere to reach or to hold, where nobody need stand yet.",
        other_names=("Spots", "Place"),
        fields=SPOT_FIELDS,
        noun="place",
    ),
    OBJECTIVES,
    CLOCKS,
    CUES,
    FieldSpec(
        "mission",
        "list",
        "Mission",
        "The variants that it suits, such as Convoy. A campaign offers it first for those.",
        separators=";,",
        read_item=lambda word: titled(one_of(word.split(":")[-1], VARIANTS, "variant")),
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
class EnemyGroup:
    arrival: Arrival
    #: The group's wave. Wave 0 is there from the start.
    wave: int = 0
    #: When the wave is due. One group may say so for the whole wave.
    when: When = When()
    #: What to tell the table when the wave is due.
    say: str = ""


@frozen
class Landmark:
    """A named place, as the squad sees it."""

    name: str
    band: Band
    behind: bool = False


@frozen
class Encounter:
    name: str
    groups: tuple[EnemyGroup, ...]
    faction: str = ""
    notes: str = ""
    spots: tuple[Landmark, ...] = ()
    clocks: tuple[Clock, ...] = ()
    objectives: tuple[Objective, ...] = ()
    cues: tuple[Cue, ...] = ()
    #: The mission variants that the encounter suits.
    mission: tuple[str, ...] = ()


def load_encounter(lookup: Lookup, name: str) -> Encounter:
    return lookup.entry("encounter", name).read(partial(read_encounter, lookup))


def read_encounter(lookup: Lookup, fields: Fields) -> Encounter:
    values = read_values(ENCOUNTER_FIELDS, fields)
    spots = fields.tables("spot", read_landmark)
    landmarks = {spot.name: spot for spot in spots}
    groups = fields.tables("group", partial(read_group, lookup, landmarks=landmarks))
    clocks, objectives, cues = read_clocks(fields), read_objectives(fields), read_cues(fields)
    encounter = Encounter(groups=groups, spots=spots, clocks=clocks, objectives=objectives, cues=cues, **values)
    check_layout(encounter)
    return encounter


def check_layout(encounter: Encounter) -> None:
    """Refuses groups and places that contradict each other."""
    _check_names(encounter.groups, encounter.spots)
    _check_waves(encounter.groups)
    places: dict[str, Arrival | Landmark] = {spot.name: spot for spot in encounter.spots}
    for arrival in (group.arrival for group in encounter.groups if group.arrival.spot):
        first = places.setdefault(arrival.spot, arrival)
        if (first.band, first.behind) != (arrival.band, arrival.behind):
            raise Refusal(f"the spot {quoted(arrival.spot)} is given two different places")


def read_landmark(fields: Fields) -> Landmark:
    values = read_values(SPOT_FIELDS, fields)
    if slug(values["name"]) in handles.RESERVED:
        raise Refusal(f"{quoted(values['name'])} already means something in commands, so it cannot name a spot")
    return Landmark(slug(values["name"]), BANDS[values["band"]], values["behind"])


def read_group(lookup: Lookup, fields: Fields, landmarks: Mapping[str, Landmark] = EMPTY) -> EnemyGroup:
    name = read_values([_ENEMY], fields)["enemy"]
    # As with `add`, an enemy that is in no bestiary can be made up on the spot by giving its Health.
    enemy = fields.check(partial(find_enemy if fields.has("health") else load_enemy, lookup, name))
    variant = fields.text("variant")
    base = enemy.variant(variant) if enemy else improvised(name, variant, slug(fields.text("side")))
    group = placed(read_overrides(base, fields), fields, landmarks)
    return evolve(group, arrival=_identified(group.arrival, fields))


def placed(
    block: StatBlock, fields: Fields, landmarks: Mapping[str, Landmark], specs: Sequence[FieldSpec] = PLACEMENT
) -> EnemyGroup:
    """Reads where and when a group arrives. A group at one of the `landmarks` need not repeat its band."""
    landmark = landmarks.get(slug(fields.text("spot")))
    there = {"band": landmark.band.id, "behind": landmark.behind} if landmark else {}
    place = read_values(specs, fields, there)
    arrival = Arrival(
        block, place.get("count", 1), BANDS[place["band"]], place["behind"], slug(place["spot"]), place["hidden"]
    )
    when = when_of(fields, "when")
    if when and not place["wave"] and fields.sound:
        raise Refusal("when needs a wave to release; give the group wave = 1")
    if place["say"] and not when and fields.sound:
        raise Refusal("say is shown when its wave is due; give the group a when")
    return EnemyGroup(arrival, place["wave"], when, place["say"])


def _identified(arrival: Arrival, fields: Fields) -> Arrival:
    values = read_values(IDENTITY, fields)
    ids, escort = values["id"], _ESCORT_WORDS.get(slug(values["escort"]), values["escort"])
    if ids and not fields.has("count"):
        arrival = evolve(arrival, count=len(ids))
    if ids and len(ids) != arrival.count:
        raise Refusal(f"id needs {plural(arrival.count, 'handle')}, one for each, and has {len(ids)}")
    if escort and fields.sound and arrival.block.side == "enemy":
        raise Refusal("only an ally or an object has an escort; give the group a side")
    return evolve(arrival, name=values["name"], alias=values["alias"], ids=ids, escort=escort)


def _check_names(groups: tuple[EnemyGroup, ...], spots: tuple[Landmark, ...]) -> None:
    """Refuses a name that is used twice. Commands take a handle and a spot's name in the same position."""
    names = Counter(spot.name for spot in spots)
    names.update({group.arrival.spot for group in groups} - {"", *names})
    names.update(handle for group in groups for handle in group.arrival.ids)
    if twice := [name for name, count in names.items() if count > 1]:
        raise Refusal(*(f"{quoted(name)} is the id or the name of two things" for name in twice))


def _check_waves(groups: tuple[EnemyGroup, ...]) -> None:
    whens: dict[int, When] = {}
    for group in groups:
        if group.when and whens.setdefault(group.wave, group.when) != group.when:
            raise Refusal(f"wave {group.wave} is given two different conditions as its when")


def improvised(name: str, variant: str = "", side: str = "") -> StatBlock:
    """The block of an enemy that is in no bestiary. It deals 1 Harm, unless it is an object."""
    return read_overrides(StatBlock(name, variant=variant), Fields({} if side == "object" else {"harm": 1}))


def followers(lookup: Lookup, block: StatBlock) -> list[tuple[StatBlock, int]]:
    """An Elite's Followers, with their counts. Their own Followers do not come, so that no list can loop."""
    return [(load_enemy(lookup, follower.enemy).block, follower.count) for follower in block.followers]


def cost(lookup: Lookup, arrival: Arrival) -> int:
    """The Health that an arrival takes from a mission's pool, Followers included."""
    if arrival.block.side == "ally":
        # An ally's Followers are allies too.
        return 0
    members = [(arrival.block, 1), *followers(lookup, arrival.block)]
    return arrival.count * sum((block.health or 0) * count for block, count in members if block.side == "enemy")
