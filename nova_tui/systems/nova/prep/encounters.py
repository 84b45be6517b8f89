"""Reads an `[[encounter]]`: groups of enemies by band and spot, some hidden and some in later waves."""

from functools import partial

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import checked_name, quoted, slug
from nova_tui.systems.nova.blocks import Arrival, StatBlock
from nova_tui.systems.nova.prep.enemies import find_enemy, load_enemy, read_overrides
from nova_tui.systems.nova.prep.keywords import read_band
from nova_tui.systems.nova.prep.lookup import Lookup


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
    name = fields.name()
    groups = fields.tables("group", partial(read_group, lookup))
    places: dict[str, Arrival] = {}
    for arrival in (group.arrival for group in groups if group.arrival.spot):
        first = places.setdefault(arrival.spot, arrival)
        if (first.band, first.behind) != (arrival.band, arrival.behind):
            raise Refusal(f"the spot {quoted(arrival.spot)} is given two different places")
    return Encounter(name, groups, fields.text("faction"), fields.text("notes"))


def read_group(lookup: Lookup, fields: Fields) -> Group:
    name = fields.name("enemy")
    # As with `add`, an enemy that is in no bestiary can be made up on the spot by giving its Health.
    enemy = fields.vet(partial(find_enemy if fields.has("health") else load_enemy, lookup, name))
    variant = fields.text("variant")
    base = enemy.variant(variant) if enemy else improvised(name, variant)
    spot = fields.text("spot")
    arrival = Arrival(
        read_overrides(base, fields),
        fields.number("count", 1, low=1, high=limits.UNITS),
        read_band(fields.text("band", "near")),
        fields.flag("behind"),
        spot and slug(checked_name(spot, "spot")),
        fields.flag("hidden"),
    )
    return Group(arrival, fields.number("wave", 0))


def improvised(name: str, variant: str = "") -> StatBlock:
    return read_overrides(StatBlock(name, variant=variant), Fields({"harm": 1}))


def followers(lookup: Lookup, block: StatBlock) -> list[tuple[StatBlock, int]]:
    """Those who arrive with an Elite. Theirs do not come too, so that no list can loop."""
    return [(load_enemy(lookup, follower.enemy).block, follower.count) for follower in block.followers]


def cost(lookup: Lookup, arrival: Arrival) -> int:
    """What it takes from a mission's Health pool, Followers included."""
    escort = sum((block.health or 0) * count for block, count in followers(lookup, arrival.block))
    return ((arrival.block.health or 0) + escort) * arrival.count
