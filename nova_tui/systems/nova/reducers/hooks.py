"""Where the classes plug into the rules. Each registers its behaviours under ids such as `pyre/dash`."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import TYPE_CHECKING, TypeVar

from attrs import frozen

if TYPE_CHECKING:
    from nova_tui.systems.nova.reducers.cast import Cast

F = TypeVar("F", bound=Callable[..., None])


class Hook(Enum):
    """A Spark's listeners run in the order of its sheet: abilities, then mods. Each gets a Cast first."""

    FIGHT_STARTS = auto()
    ROUND_STARTS = auto()
    #: These four are about the Spark itself.
    TURN_STARTS = auto()
    TURN_ENDS = auto()
    HARMED = auto()
    #: With the spot that it left.
    MOVED = auto()
    #: With the enemies that one of its own active Powers affected.
    TOUCHED = auto()
    #: With a unit, and a condition that one of its own abilities gave.
    ENDS = auto()
    #: With the units that changed spot, or came onto the field.
    ARRIVED = auto()
    #: With the unit as it was just before.
    DIED = auto()
    #: After every command, to keep offers and standing effects true.
    SETTLED = auto()


@frozen
class Listener:
    call: Callable[..., None]
    #: A timed effect goes on while its Spark is dormant (R28); a passive does not.
    lasting: bool


@frozen
class Reaction:
    """Something on offer, used as `use NAME`."""

    behaviour: str
    call: Callable[[Cast], None]


@frozen
class Switch:
    """A flag that a passive or a mod gives to a Power, and what to call it on screen."""

    flag: str
    label: str


POWERS: dict[str, Callable[[Cast], None]] = {}
LISTENERS: dict[Hook, dict[str, Listener]] = {hook: {} for hook in Hook}
REACTIONS: dict[str, Reaction] = {}
PASSIVES: set[str] = set()
MODS: set[str] = set()
SWITCHES: dict[str, Switch] = {}


def mod(behaviour: str) -> str:
    MODS.add(behaviour)
    return behaviour


def passive(behaviour: str) -> str:
    PASSIVES.add(behaviour)
    return behaviour


def switch(behaviour: str, flag: str, label: str) -> str:
    SWITCHES[behaviour] = Switch(flag, label)
    return behaviour


def power(behaviour: str) -> Callable[[F], F]:
    """An active Power or a Supernova."""

    def register(function: F) -> F:
        POWERS[behaviour] = function
        return function

    return register


def on(hook: Hook, behaviour: str, lasting: bool = False) -> Callable[[F], F]:
    def register(function: F) -> F:
        LISTENERS[hook][behaviour] = Listener(function, lasting)
        return function

    return register


def reaction(name: str, behaviour: str) -> Callable[[F], F]:
    def register(function: F) -> F:
        REACTIONS[name] = Reaction(behaviour, function)
        return function

    return register


# These two change what any Power costs, so they belong to no class.
PREPPED = mod("prepped")
OVERCLOCK = switch(mod("overclock"), "overclock", "Overclock")
