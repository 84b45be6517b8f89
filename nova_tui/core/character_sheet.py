"""A character's sheet as display data. The combat screen, the builder, a phone and a printed page all draw this."""

from nova_tui.core.display import Meter
from nova_tui.core.immutable import immutable


@immutable
class Figure:
    label: str
    value: str
    #: The command that rolls this figure, if there is one.
    command: str = ""

    def __str__(self) -> str:
        return f"{self.label} {self.value}"


@immutable
class Feature:
    """A named piece of text: a mod, or a list such as the skills."""

    name: str
    text: str


@immutable
class SheetAbility:
    id: str
    name: str
    #: The ability's text, with its final numbers.
    text: str
    #: Such as Power or Passive.
    kind: str
    #: The cost and the command are empty unless the player chooses when to use the ability.
    cost: str = ""
    command: str = ""
    mods: tuple[Feature, ...] = ()


@immutable
class CharacterSheet:
    """The parts of a sheet, in the order in which they are drawn. Any part may be empty."""

    handle: str
    name: str
    #: A class, or the like.
    subtitle: str = ""
    #: Who the character is, such as a Spark's pilot.
    byline: str = ""
    meters: tuple[Meter, ...] = ()
    figures: tuple[Figure, ...] = ()
    badges: tuple[str, ...] = ()
    abilities: tuple[SheetAbility, ...] = ()
    #: The mods that belong to no one ability.
    mods: tuple[Feature, ...] = ()
    lists: tuple[Feature, ...] = ()
    notes: tuple[str, ...] = ()
    #: The mods that are owned but not installed. A combat does not know of them.
    spare_mods: tuple[Feature, ...] = ()
