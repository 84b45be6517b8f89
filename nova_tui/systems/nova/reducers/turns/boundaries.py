"""Ends the conditions and offers whose time has come (R11)."""

from collections.abc import Callable, Sequence

from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.conditions import condition_name
from nova_tui.systems.nova.reducers.abilities.cascade import settle
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.movement import places
from nova_tui.systems.nova.state import Condition, Ends, Unit, Until


def reach(fight: Fight, boundary: Ends, owner: str = "") -> None:
    state = fight.state

    def is_due(until: Until) -> bool:
        if until.ends != boundary or until.owner != owner or state.round < until.round:
            return False
        return boundary != Ends.TURN_END or state.turn > until.after_turn

    expire(fight, is_due)


def expire(fight: Fight, is_due: Callable[[Until], bool], triggers: bool = True) -> None:
    fight.close_offers(lambda offer: is_due(offer.until))
    end(fight, durations.held_anywhere(fight.state, lambda held: is_due(held.until)), triggers)


def end(fight: Fight, ending: Sequence[tuple[Unit, Condition]], triggers: bool = True) -> None:
    """Ends conditions. Whatever their ending triggers is played first, while all are still held (R12)."""
    for unit, condition in ending:
        if condition.name == "banished" and fight.now(unit).status == "banished":
            fight.emit(e.StatusChanged(unit.handle, "active"))
            places.catch_up(fight, unit)
            fight.fire(Hook.ARRIVED, [fight.now(unit)])
        if triggers and condition.ability and condition.source in fight.state.units:
            fight.fire(Hook.ENDS, fight.now(unit), condition, spark=condition.source)
    settle(fight)
    for unit, condition in ending:
        if unit.handle in fight.state.units and condition in fight.now(unit).conditions:
            if condition.name == "fading" and unit.kind in ("decoy", "hazard"):
                places.remove(fight, unit)
            else:
                durations.lift(fight, unit, [condition], quiet=_ends_silently(fight, fight.now(unit), condition))


def _ends_silently(fight: Fight, unit: Unit, condition: Condition) -> bool:
    """Whether to leave a condition's end out of the log: Banishment has its own line, and a duplicate still holds."""
    if condition.name == "banished":
        return True
    if condition.name in ("weakened", "bulwark"):
        return False
    names = [condition_name(fight.state, held) for held in unit.conditions]
    return names.count(condition_name(fight.state, condition)) > 1
