"""Where the classes plug into the rules. Each registers its behaviours under ids such as `pyre/dash`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, Generic, TypeVar, TypeVarTuple

from attrs import frozen

from nova_tui.systems.nova.figures.sheets import Figures
from nova_tui.systems.nova.state import Condition, Offer, Unit

if TYPE_CHECKING:
    from nova_tui.systems.nova.reducers.abilities.cast import Cast

Details = TypeVarTuple("Details")
F = TypeVar("F", bound="Callable[[Cast], None]")
#: Why none of a reaction's open offers can be taken just now, or "".
Objection = Callable[[Figures, list[Offer]], str]


@frozen
class Listener:
    call: Callable[..., None]
    #: A timed effect goes on while its Spark is dormant (R28); a passive does not.
    lasting: bool


class HookPoint(Generic[*Details]):
    """A moment that abilities can react to. `Details` are what its listeners take after their Cast."""

    def __init__(self) -> None:
        #: By behaviour.
        self.listeners: dict[str, Listener] = {}


class Hook:
    """A Spark's listeners run in the order of its sheet: abilities, then mods."""

    FIGHT_STARTS: Final = HookPoint[()]()
    FIGHT_ENDS: Final = HookPoint[()]()
    ROUND_STARTS: Final = HookPoint[()]()
    #: These four are about the Spark itself.
    TURN_STARTS: Final = HookPoint[()]()
    TURN_ENDS: Final = HookPoint[()]()
    HARMED: Final = HookPoint[()]()
    #: With the spot that it left.
    MOVED: Final = HookPoint[str]()
    #: With the enemies that one of its own active Powers affected.
    TOUCHED: Final = HookPoint[list[Unit]]()
    #: With a unit, and a condition that one of its own abilities gave.
    ENDS: Final = HookPoint[Unit, Condition]()
    #: With the units that changed spot, or came onto the field.
    ARRIVED: Final = HookPoint[list[Unit]]()
    #: With the unit as it was just before.
    DIED: Final = HookPoint[Unit]()
    #: The next five set off lines of effects. With a unit whose Expire made it Become another form, as it was before.
    OUTLIVED: Final = HookPoint[Unit]()
    #: With a unit that took Harm and lives, and the handle of whoever dealt it.
    SURVIVED: Final = HookPoint[Unit, str]()
    #: With a unit that died or a Spark that fell, and the handle of whoever did it.
    FELLED: Final = HookPoint[Unit, str]()
    #: With an ability's Cast, and an enemy that it killed.
    SLEW: Final = HookPoint["Cast", Unit]()
    #: With the Cast of a Power or a Supernova that has just been carried out.
    USED: Final = HookPoint["Cast"]()
    #: After every command, to keep offers and standing effects true.
    SETTLED: Final = HookPoint[()]()


@frozen
class Reaction:
    """Something on offer, used as `use NAME`."""

    behaviour: str
    call: Callable[[Cast], None]
    objection: Objection


@frozen
class Switch:
    """A flag that a passive or a mod gives to a Power, and what to call it on screen."""

    flag: str
    label: str
    #: What switching it on costs, in a few words.
    price: Callable[[Cast], str]


POWERS: dict[str, Callable[[Cast], None]] = {}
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


def switch(behaviour: str, flag: str, label: str, price: Callable[[Cast], str] = lambda cast: "") -> str:
    SWITCHES[behaviour] = Switch(flag, label, price)
    return behaviour


def power(behaviour: str) -> Callable[[F], F]:
    """An active Power or a Supernova."""

    def register(function: F) -> F:
        def use(cast: Cast) -> None:
            function(cast)
            cast.fight.fire(Hook.USED, cast)

        POWERS[behaviour] = use
        return function

    return register


def on(
    hook: HookPoint[*Details], behaviour: str, lasting: bool = False
) -> Callable[[Callable[[Cast, *Details], None]], Callable[[Cast, *Details], None]]:
    def register(function: Callable[[Cast, *Details], None]) -> Callable[[Cast, *Details], None]:
        hook.listeners[behaviour] = Listener(function, lasting)
        return function

    return register


def reaction(name: str, behaviour: str, objection: Objection = lambda figures, offers: "") -> Callable[[F], F]:
    def register(function: F) -> F:
        REACTIONS[name] = Reaction(behaviour, function, objection)
        return function

    return register


# These two change what any Power costs, so they belong to no class.
PREPPED = mod("prepped")
OVERCLOCK = switch(mod("overclock"), "overclock", "Overclock", lambda cast: "+1 Fuel, ×2 Harm")
