"""Where the classes plug into the rules. Each class registers its behaviours under ids such as `pyre/dash`."""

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
    #: Whether the listener runs while its Spark is dormant, as a timed effect does (R28) and a passive does not.
    lasting: bool


class HookPoint(Generic[*Details]):
    """A moment that abilities can react to. `Details` are what its listeners take after their Cast."""

    def __init__(self) -> None:
        #: The listeners, by the id of their behaviour.
        self.listeners: dict[str, Listener] = {}


class Hook:
    """The moments that abilities react to. A Spark's listeners run in the order of its sheet: abilities, then mods."""

    FIGHT_STARTS: Final = HookPoint[()]()
    FIGHT_ENDS: Final = HookPoint[()]()
    ROUND_STARTS: Final = HookPoint[()]()
    #: The next four hooks fire only for the Spark that they are about.
    TURN_STARTS: Final = HookPoint[()]()
    TURN_ENDS: Final = HookPoint[()]()
    HARMED: Final = HookPoint[()]()
    #: Passes the spot that the Spark left.
    MOVED: Final = HookPoint[str]()
    #: Passes the enemies that one of the Spark's active Powers affected.
    TOUCHED: Final = HookPoint[list[Unit]]()
    #: A condition ends that one of the Spark's abilities gave. Passes the unit that had it, and the condition.
    ENDS: Final = HookPoint[Unit, Condition]()
    #: Passes the units that changed spot, or came onto the field.
    ARRIVED: Final = HookPoint[list[Unit]]()
    #: Passes the unit as it was just before it died.
    DIED: Final = HookPoint[Unit]()
    #: The next five hooks set off lines of effects. Passes a unit whose Expire made it Become another form, as it was
    #: before.
    OUTLIVED: Final = HookPoint[Unit]()
    #: Passes a unit that took Harm and lives, and the handle of whoever dealt the Harm.
    SURVIVED: Final = HookPoint[Unit, str]()
    #: Passes a unit that died or a Spark that fell, and the handle of whoever felled it.
    FELLED: Final = HookPoint[Unit, str]()
    #: Passes an ability's Cast, and an enemy that the ability killed.
    SLEW: Final = HookPoint["Cast", Unit]()
    #: Passes the Cast of a Power or a Supernova that has just been carried out.
    USED: Final = HookPoint["Cast"]()
    #: Fires after every command, to keep offers and ongoing effects up to date.
    SETTLED: Final = HookPoint[()]()


@frozen
class Reaction:
    """Something on offer, used as `use NAME`."""

    behaviour: str
    call: Callable[[Cast], None]
    objection: Objection


@frozen
class Switch:
    """A flag that a passive or a mod gives to a Power, and the flag's name on screen."""

    flag: str
    label: str
    #: What switching the flag on costs, in a few words.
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
    """Registers an active Power or a Supernova."""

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


# These two mods change what any Power costs, so they belong to no class.
PREPPED = mod("prepped")
OVERCLOCK = switch(mod("overclock"), "overclock", "Overclock", lambda cast: "+1 Fuel, ×2 Harm")
