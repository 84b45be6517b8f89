"""Bringing enemies, allies and objects onto the field."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from nova_tui.core import handles, lettering, limits
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import SIDES, Arrival, Band, StatBlock
from nova_tui.systems.nova.effects import forms
from nova_tui.systems.nova.prep import enemies
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.movement import escorts
from nova_tui.systems.nova.reducers.movement.places import free_spot_name, spot_in_band
from nova_tui.systems.nova.state import SQUAD_SPOT, Condition, Kind, Unit


def check_limit(fight: Fight, number: int) -> None:
    units = fight.state.units.values()
    if len(units) + number > limits.UNITS:
        if sum(unit.status not in ("dead", "fled") for unit in units) + number > limits.UNITS:
            raise Refusal(f"the field holds at most {limits.UNITS:,} units")
        if len(units) + number > 10 * limits.UNITS:
            raise Refusal(f"a combat holds at most {10 * limits.UNITS:,} units, the dead included")


def taken_names(fight: Fight) -> list[str]:
    """Every handle and spot name. They must all differ, since a command takes either as a place."""
    return list(dict.fromkeys((*fight.state.handles, *fight.state.units, *fight.state.spots)))


def spells_name(handle: str, unit: Unit) -> bool:
    """Whether a handle would tell the players the name behind an alias."""
    return any(len(word) > 2 and word in slug(f"{unit.name} {unit.block.name}") for word in handle.split("-"))


def handle_for_alias(fight: Fight, alias: str) -> str:
    return handles.next_handle(handles.initial(alias), set(fight.state.aliases.values()))


def bring(fight: Fight, arrival: Arrival, spot: str, promised: Collection[str] = ()) -> list[Unit]:
    """Adds units of one kind and their Followers, and returns the leaders. New handles avoid those `promised`."""
    block = arrival.block
    keep_companions(fight, block)
    followers = [
        Arrival(on_side_of(block.side, fight.state.summons[slug(one.enemy)]), one.count * arrival.count)
        for one in block.followers
    ]
    check_limit(fight, sum(group.count for group in (arrival, *followers)))
    promised = {*promised, *_ids(group for wave in fight.state.waves for group in wave.arrivals)}
    leaders = _add(fight, arrival, spot, promised)
    rest = [unit for group in followers for unit in _add(fight, evolve(group, hidden=arrival.hidden), spot, promised)]
    fight.fire(Hook.ARRIVED, [*leaders, *rest])
    return leaders


def on_side_of(leader: Kind, block: StatBlock) -> StatBlock:
    """The block of a Follower or a Summon, on its leader's side if the leader is an ally."""
    return evolve(block, side="ally") if leader == "ally" and block.side == "enemy" else block


def arrive(fight: Fight, coming: Sequence[Arrival], later: Iterable[Arrival] = ()) -> None:
    """Brings one wave of an encounter. The ids of the `later` arrivals are kept free."""
    promised = _ids((*coming, *later))
    for arrival in coming:
        units = bring(fight, arrival, _spot_of(fight, arrival), promised)
        if arrival.escort:
            escorts.assign(fight, units, arrival.escort)


def keep_companions(fight: Fight, block: StatBlock) -> None:
    """Copies a block's Followers, Summons and other forms into the combat, so that it plays on if their files go."""
    followers = [follower.enemy for follower in block.followers]
    keep_blocks(fight, (*followers, *enemies.summoned(block)), required=followers)
    for form in forms.keep(fight, block):
        keep_companions(fight, evolve(form, followers=()))


def keep_blocks(fight: Fight, names: Iterable[str], required: Collection[str] = ()) -> None:
    for name in names:
        if slug(name) not in fight.state.summons:
            companion = known_block(fight, name)
            if companion is None and name in required:
                raise fight.run.missing("enemy", name)
            if companion:
                fight.emit(e.SummonKept(slug(name), companion))
                keep_companions(fight, companion)


def known_block(fight: Fight, name: str) -> StatBlock | None:
    """The block of this name: as the combat kept it, from the bestiary, or of an enemy made up in this combat."""
    if slug(name) in fight.state.summons:
        return fight.state.summons[slug(name)]
    if enemy := enemies.find_enemy(fight.run, name):
        return enemy.block
    names = (slug(name), slug(name).removesuffix("s"))
    namesakes = (unit.block for unit in fight.state.units.values() if unit.kind in SIDES)
    return next((block for block in namesakes if slug(block.name) in names), None)


def enter(fight: Fight, unit: Unit, players_handle: str = "") -> Unit:
    """Puts a new unit on the field, with its key."""
    unit = evolve(unit, key=lettering.give_key(fight.run, unit.handle, unit.hidden))
    fight.emit(e.UnitAdded(unit, players_handle))
    return unit


def introduce(fight: Fight) -> None:
    """Opens the players' story. Keys and the players' handles are given afresh, so that neither tells of the set-up."""
    state = fight.state
    in_sight = {handle: unit for handle, unit in state.units.items() if not unit.hidden}
    aliases = handles.opening_aliases(
        state.handles, in_sight, lambda handle, used, given: _players_handle(in_sight[handle], used, given)
    )
    fight.emit(e.Introduced(lettering.give_opening_keys(fight.run, in_sight), aliases))


def first_players_handle(fight: Fight, unit: Unit) -> str:
    """The players' handle for a unit that comes into sight; "" if it has one already."""
    state = fight.state
    return "" if unit.handle in state.aliases else _players_handle(unit, state.handles, state.aliases)


def reveal(fight: Fight, unit: Unit) -> None:
    if fight.now(unit).hidden:
        key = lettering.give_key(fight.run, unit.handle, hidden=False)
        fight.emit(e.Concealed(unit.handle, False, first_players_handle(fight, fight.now(unit)), key))
        fight.fire(Hook.ARRIVED, [fight.now(unit)])


def _spot_of(fight: Fight, arrival: Arrival) -> str:
    """Where an encounter's group arrives. Its band is measured from the squad; groups may share a named spot."""
    viewer = fight.state.viewpoint()
    origin = viewer.spot if viewer else SQUAD_SPOT
    if not arrival.spot or arrival.band == Band.CLOSE:
        return spot_in_band(fight, origin, arrival.band, arrival.behind)
    if arrival.spot not in fight.state.spots:
        step = fight.state.spots[origin] + (-arrival.band if arrival.behind else arrival.band)
        fight.emit(e.SpotChanged(free_spot_name(fight, arrival.spot), step))
    return arrival.spot


def _ids(groups: Iterable[Arrival]) -> set[str]:
    return {handle for group in groups for handle in group.ids}


def _players_handle(unit: Unit, used: Sequence[str], aliases: Mapping[str, str]) -> str:
    """The players' handle for a new unit. Under an alias it must not give away the true name or its initial."""
    coined = unit.handle[0] == handles.initial(unit.name) and unit.handle[1:].isdigit()
    if unit.kind == "spark":
        return unit.handle
    if unit.alias and (coined or spells_name(unit.handle, unit)):
        return handles.next_handle(handles.initial(unit.alias), set(aliases.values()))
    return handles.alias(unit.handle, used, aliases)


def _handles(fight: Fight, arrival: Arrival, name: str, promised: Collection[str]) -> list[str]:
    taken = taken_names(fight)
    if arrival.ids:
        return [handles.free_handle(handle, taken) for handle in arrival.ids]
    return handles.new_handles(fight.run, name, arrival.count, taken, promised)


def _add(fight: Fight, arrival: Arrival, spot: str, promised: Collection[str]) -> list[Unit]:
    block = arrival.block
    name, health = arrival.name or block.name, block.health or 0
    conditions = tuple(Condition("immune", detail=keyword.note) for keyword in block.having("immune")[:1])
    newcomer = Unit("", name, block.side, spot, health=health, max_health=health, conditions=conditions, block=block)
    added = []
    for handle in _handles(fight, arrival, name, promised):
        unit = evolve(newcomer, handle=handle, hidden=arrival.hidden, alias=arrival.alias)
        added.append(enter(fight, unit, "" if unit.hidden else first_players_handle(fight, unit)))
    return added
