"""Things that a Spark puts on the field for a while: a decoy, a column of fire."""

from itertools import count

from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.movement import arrivals
from nova_tui.systems.nova.state import Condition, Kind, Unit, Until


def conjure(cast: Cast, kind: Kind, handle: str, name: str, spot: str, until: Until) -> Unit:
    """Adds a conjured unit. Its handle gets a number only while another of its kind is on the field."""
    state = cast.state
    handles = (handle if number == 1 else f"{handle}{number}" for number in count(1))
    free = next(one for one in handles if one not in (*state.units, *state.handles, *state.spots))
    fading = Condition("fading", until, source=cast.spark.handle, ability=cast.ability.id)
    unit = Unit(free, name, kind, spot, conditions=(fading,), owner=cast.spark.handle)
    return arrivals.enter(cast.fight, unit)


def owned(cast: Cast, kind: Kind) -> list[Unit]:
    return [unit for unit in cast.state.standing(kind) if unit.owner == cast.spark.handle]
