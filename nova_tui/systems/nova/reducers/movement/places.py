"""Spots: making and forgetting them, and putting units there."""

from collections.abc import Iterable, Mapping
from itertools import count

from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.handles import RESERVED
from nova_tui.core.text import checked_name, quoted, slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.state import UNNAMED_SPOT, State, Unit


def new_spot(fight: Fight, step: int) -> str:
    """Makes a spot on a step, and returns its name: the one in `spot=`, or else a numbered name."""
    state = fight.state

    def fresh(_: list[str]) -> str:
        names = (f"{UNNAMED_SPOT}{number}" for number in count(1))
        return next(name for name in names if name not in state.spots and name not in fight.run.context.reserved)

    [name] = fight.run.coin("spot", 1, fresh, lambda word: free_spot_name(fight, word))
    fight.emit(e.SpotChanged(name, step))
    return name


def free_spot_name(fight: Fight, word: str) -> str:
    name = slug(checked_name(word, "a spot's name"))
    if name in fight.state.spots:
        raise Refusal(f"there is already a spot called {quoted(name)}; to join it, say: at {name}")
    if name in RESERVED or name in fight.state.units:
        raise Malformed(f"{quoted(name)} already means something in commands, so it cannot name a spot")
    return name


def rename_spot(fight: Fight, spot: str, word: str) -> None:
    """Gives a name to a spot that has none. Nobody moves, so nothing reacts."""
    if is_named(spot):
        raise Refusal(f"that place is already called {quoted(spot)}")
    name = free_spot_name(fight, word)
    fight.emit(e.SpotChanged(name, fight.state.spots[spot]))
    fight.emit(*[e.Relocated(unit.handle, name, "is") for unit in fight.state.units.values() if unit.spot == spot])
    forget_empty(fight, [spot])


def name_spot(fight: Fight, word: str, origin: str, band: Band, behind: bool) -> None:
    """Makes a named spot, which lasts even if nobody stands there."""
    if band == Band.CLOSE:
        raise Malformed("Close is the same spot, so a new one must be near, far or beyond")
    name = free_spot_name(fight, word)
    if not is_named(name):
        raise Malformed(f"{quoted(name)} is how unnamed spots are numbered, so it cannot name one")
    fight.emit(e.SpotNamed(name, fight.state.spots[origin] + (-band if behind else band)))


def spot_in_band(fight: Fight, origin: str, band: Band, behind: bool = False) -> str:
    """The spot for a band from the origin: the origin itself for Close, or else a new spot along the line."""
    if band == Band.CLOSE:
        return origin
    return new_spot(fight, fight.state.spots[origin] + (-band if behind else band))


def relocate(fight: Fight, moves: Mapping[str, str], how: e.Relocation = "moves") -> None:
    """Puts each unit, by handle, in its spot. All arrive before anything reacts."""
    left = {handle: fight.state.units[handle].spot for handle in moves}
    movers = [handle for handle, spot in moves.items() if spot != left[handle]]
    fight.emit(*(e.Relocated(handle, moves[handle], how) for handle in movers))
    for follower, spot in _following(fight.state, movers, moves):
        left[follower.handle] = follower.spot
        movers.append(follower.handle)
        fight.emit(e.Relocated(follower.handle, spot, "follows"))
    _mention_parted_escorts(fight, movers)
    forget_empty(fight, left.values())
    if movers:
        fight.fire(Hook.ARRIVED, [fight.state.units[handle] for handle in movers])


def catch_up(fight: Fight, unit: Unit) -> None:
    """Moves an escorted unit to its Spark, after a time in which it could not follow."""
    spark = fight.state.units.get(fight.state.escorts.get(unit.handle, ""))
    if spark and spark.health:
        relocate(fight, {unit.handle: spark.spot}, "follows")


def _mention_parted_escorts(fight: Fight, movers: list[str]) -> None:
    units = fight.state.units
    for handle, spark in fight.state.escorts.items():
        if handle in movers and units[handle].standing and units[handle].spot != units[spark].spot:
            fight.remind(f"is still escorted, and follows {units[spark].name}'s next move", units[handle])


def _following(state: State, movers: list[str], moves: Mapping[str, str]) -> list[tuple[Unit, str]]:
    """Each escorted unit that moves with its Spark, and where to. Nobody follows a Spark on 0 Health."""
    found = []
    for handle, spark in state.escorts.items():
        if spark in movers and handle not in moves and state.units[spark].health:
            follower = state.units[handle]
            if follower.standing and follower.spot != moves[spark]:
                found.append((follower, moves[spark]))
    return found


def forget_empty(fight: Fight, spots: Iterable[str]) -> None:
    """Forgets any of these spots that is empty and unnamed. A named spot lasts for the combat (R1)."""
    for spot in dict.fromkeys(spots):
        gone = spot not in fight.state.spots or is_named(spot)
        if not gone and not any(unit.spot == spot for unit in fight.state.units.values()):
            fight.emit(e.SpotChanged(spot))


def remove(fight: Fight, unit: Unit, left: bool = False) -> None:
    fight.close_offers(lambda offer: unit.handle in (offer.spark, offer.target))
    for handle, spark in fight.state.escorts.items():
        if unit.handle in (handle, spark):
            fight.emit(e.Escorted(handle))
    spot = fight.now(unit).spot
    fight.emit(e.UnitRemoved(unit.handle, left))
    forget_empty(fight, [spot])
