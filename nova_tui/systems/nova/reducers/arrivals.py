"""Bringing enemies onto the field."""

from functools import partial

from nova_tui.core import handles, limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Arrival, Band, StatBlock
from nova_tui.systems.nova.prep import enemies
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.places import free_spot_name, spot_in_band
from nova_tui.systems.nova.state import SQUAD_SPOT, Condition, Unit


def make_room(fight: Fight, number: int) -> None:
    units = fight.state.units.values()
    if len(units) + number > limits.UNITS:
        if sum(unit.status not in ("dead", "fled") for unit in units) + number > limits.UNITS:
            raise Refusal(f"the field holds at most {limits.UNITS:,} units")
        if len(units) + number > 10 * limits.UNITS:
            raise Refusal(f"a combat holds at most {10 * limits.UNITS:,} units, the dead included")


def taken_names(fight: Fight) -> list[str]:
    """A place may be a handle or a spot's name, so the two cannot clash."""
    return list(dict.fromkeys((*fight.state.handles, *fight.state.units, *fight.state.spots)))


def alias_of(fight: Fight, handle: str) -> str:
    return handles.alias(handle, fight.state.handles, fight.state.aliases)


def bring(fight: Fight, block: StatBlock, number: int, spot: str, hidden: bool = False) -> None:
    """Enemies of one kind, and their Followers."""
    keep_companions(fight, block)
    groups = [(block, number)]
    groups += ((fight.state.summons[slug(one.enemy)], one.count * number) for one in block.followers)
    make_room(fight, sum(count for _, count in groups))
    arrived = [unit for kind, count in groups for unit in _add(fight, kind, count, spot, hidden)]
    fight.fire(Hook.ARRIVED, arrived)


def arrive(fight: Fight, arrival: Arrival) -> None:
    """An encounter's bands are as the squad sees them, and its named spots are shared."""
    viewer = fight.state.viewpoint()
    origin = viewer.spot if viewer else SQUAD_SPOT
    if not arrival.spot or arrival.band == Band.CLOSE:
        spot = spot_in_band(fight, origin, arrival.band, arrival.behind)
    elif (spot := arrival.spot) not in fight.state.spots:
        step = fight.state.spots[origin] + (-arrival.band if arrival.behind else arrival.band)
        fight.emit(e.SpotChanged(free_spot_name(fight, spot), step))
    bring(fight, arrival.block, arrival.count, spot, arrival.hidden)


def keep_companions(fight: Fight, block: StatBlock) -> None:
    """Copies in the blocks of its Followers and Summons, so that the fight plays on if their files go."""
    followers = [follower.enemy for follower in block.followers]
    for name in (*followers, *enemies.summoned(block)):
        if slug(name) not in fight.state.summons:
            companion = known_block(fight, name)
            if companion is None and name in followers:
                raise fight.run.missing("enemy", name)
            if companion:
                fight.emit(e.SummonKept(slug(name), companion))
                keep_companions(fight, companion)


def known_block(fight: Fight, name: str) -> StatBlock | None:
    """From the bestiary, or else that of an enemy made up earlier in this combat."""
    if slug(name) in fight.state.summons:
        return fight.state.summons[slug(name)]
    if enemy := enemies.find_enemy(fight.run, name):
        return enemy.block
    names = (slug(name), slug(name).removesuffix("s"))
    namesakes = (unit.block for unit in fight.state.units.values() if unit.kind == "enemy")
    return next((block for block in namesakes if slug(block.name) in names), None)


def reveal(fight: Fight, unit: Unit) -> None:
    if fight.now(unit).hidden:
        alias = "" if unit.handle in fight.state.aliases else alias_of(fight, unit.handle)
        fight.emit(e.Concealed(unit.handle, False, alias))
        fight.fire(Hook.ARRIVED, [fight.now(unit)])


def _add(fight: Fight, block: StatBlock, number: int, spot: str, hidden: bool) -> list[Unit]:
    conditions = tuple(Condition("immune", detail=keyword.note) for keyword in block.having("immune")[:1])
    health = block.health or 0
    newcomer = partial(Unit, name=block.name, kind="enemy", spot=spot, health=health, max_health=health, block=block)
    added = []
    for handle in handles.coin_handles(fight.run, block.name, number, taken_names(fight)):
        added.append(unit := newcomer(handle, conditions=conditions, hidden=hidden))
        fight.emit(e.UnitAdded(unit, "" if hidden else alias_of(fight, handle)))
    return added
