"""What Miasma adds to the shared state: drops, and the events that change them. It knows no rule."""

from typing import ClassVar

from attrs import frozen

from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve, immutable
from nova_tui.systems.sheet_engine import apply as common
from nova_tui.systems.sheet_engine.events import Acted, UnitEvent
from nova_tui.systems.sheet_engine.state import State


@frozen
class Drop:
    #: `health` and `miasma` restore 1, `health-2` restores 2, and any other name is a boon for the GM to apply.
    name: str
    last_round: int
    #: Whether a hidden enemy left the drop, so that the players do not know of it.
    unseen: bool = False


@immutable
class MiasmaState(State):
    #: How many drops are still to be rolled on each of the two lists.
    owed: tuple[int, int] = (0, 0)
    #: How many of the drops owed come from hidden enemies.
    unseen: tuple[int, int] = (0, 0)
    #: The drops on the ground, the oldest first.
    drops: tuple[Drop, ...] = ()


@frozen
class DropsOwed(Event):
    tag: ClassVar[str] = "drops-owed"
    owed: tuple[int, int]
    unseen: tuple[int, int] = (0, 0)


@frozen
class DropsFell(Event):
    tag: ClassVar[str] = "drops-fell"
    names: tuple[str, ...]
    last_round: int
    unseen: bool = False


@frozen
class DropClaimed(UnitEvent):
    tag: ClassVar[str] = "drop-claimed"
    name: str


@frozen
class DropsVanished(Event):
    """The oldest `count` drops have vanished."""

    tag: ClassVar[str] = "drops-vanished"
    count: int


@frozen
class MissionBegan(Event):
    tag: ClassVar[str] = "mission-began"


EVENTS = (DropsOwed, DropsFell, DropClaimed, DropsVanished, MissionBegan)


def apply(state: MiasmaState, event: Event) -> MiasmaState:
    match event:
        case DropsOwed():
            return evolve(state, owed=event.owed, unseen=event.unseen)
        case DropsFell():
            fallen = (Drop(name, event.last_round, event.unseen) for name in event.names)
            return evolve(state, drops=(*state.drops, *fallen))
        case DropClaimed():
            alike = (index for index, drop in enumerate(state.drops) if drop.name == event.name)
            index = min(alike, key=lambda index: state.drops[index].unseen)
            return evolve(state, drops=state.drops[:index] + state.drops[index + 1 :])
        case Acted():
            return evolve(state, fresh_roll=False)
        case DropsVanished():
            return evolve(state, drops=state.drops[event.count :])
    return common.apply(state, event)
