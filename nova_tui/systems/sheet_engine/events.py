"""The shared events. Free text in them never names a unit, so that the players' log can leave hidden ones out."""

from typing import ClassVar

from attrs import field, frozen

from nova_tui.core.events import Event, Paragraphs


@frozen
class Titled(Event):
    tag: ClassVar[str] = "titled"
    title: str


@frozen
class Noted(Event):
    """A note, for the GM's eyes only."""

    tag: ClassVar[str] = "noted"
    text: str


@frozen
class PhaseBegan(Event):
    tag: ClassVar[str] = "phase-began"
    phase: str


@frozen
class RoundBegan(Event):
    tag: ClassVar[str] = "round-began"
    round: int
    phase: str


@frozen
class Introduced(Event):
    """The field is shown to the players for the first time."""

    tag: ClassVar[str] = "introduced"
    #: The keys that change, and the players' handle for each unit in sight.
    keys: dict[str, str] = field(factory=dict)
    aliases: dict[str, str] = field(factory=dict)


@frozen
class Ordered(Event):
    tag: ClassVar[str] = "ordered"
    order: tuple[str, ...]


@frozen
class UnitEvent(Event):
    unit: str


@frozen
class Joined(UnitEvent):
    tag: ClassVar[str] = "joined"
    name: str
    kind: str
    status: str
    numbers: dict[str, int]
    lists: dict[str, dict[str, int]] = field(factory=dict)
    about: Paragraphs = ""
    #: The unit's handle for the players. A unit that has none joins hidden.
    alias: str = ""
    key: str = ""


@frozen
class Removed(UnitEvent):
    tag: ClassVar[str] = "removed"


@frozen
class Hid(UnitEvent):
    tag: ClassVar[str] = "hid"


@frozen
class Revealed(UnitEvent):
    tag: ClassVar[str] = "revealed"
    alias: str
    key: str = ""


@frozen
class Renamed(UnitEvent):
    tag: ClassVar[str] = "renamed"
    name: str


@frozen
class TurnBegan(UnitEvent):
    tag: ClassVar[str] = "turn-began"


@frozen
class TurnEnded(UnitEvent):
    tag: ClassVar[str] = "turn-ended"


@frozen
class Harmed(UnitEvent):
    tag: ClassVar[str] = "harmed"
    amount: int
    health: int
    by: str = ""
    why: str = ""


@frozen
class Healed(UnitEvent):
    tag: ClassVar[str] = "healed"
    health: int
    why: str = ""


@frozen
class StatusChanged(UnitEvent):
    tag: ClassVar[str] = "status-changed"
    status: str
    by: str = ""


@frozen
class Changed(UnitEvent):
    """A number on a sheet has changed. Routine upkeep gives no reason, and stays out of the log."""

    tag: ClassVar[str] = "changed"
    key: str
    value: int
    why: str = ""


@frozen
class Spent(UnitEvent):
    tag: ClassVar[str] = "spent"
    key: str
    value: int
    why: str = ""


@frozen
class Listed(UnitEvent):
    tag: ClassVar[str] = "listed"
    key: str
    items: dict[str, int]


@frozen
class Tallied(UnitEvent):
    tag: ClassVar[str] = "tallied"
    key: str
    value: int


@frozen
class Tagged(UnitEvent):
    tag: ClassVar[str] = "tagged"
    name: str
    until: str
    last: int = 0
    amount: int = 0
    other: str = ""


@frozen
class Untagged(UnitEvent):
    tag: ClassVar[str] = "untagged"
    name: str
    other: str = ""


@frozen
class Acted(UnitEvent):
    """A deed, which the log words as the unit's name, the text, and then the other unit's name."""

    tag: ClassVar[str] = "acted"
    text: str
    other: str = ""


@frozen
class Reminded(UnitEvent):
    """Something about a unit that is left to the GM, and is not for the players."""

    tag: ClassVar[str] = "reminded"
    text: str


@frozen
class Rolled(UnitEvent):
    tag: ClassVar[str] = "rolled"
    what: str
    dice: tuple[int, ...]
    total: int
    outcome: str = ""
    #: How the total was reached.
    why: str = ""
    #: What the roll had to beat, which may be part of a stat block.
    against: str = ""
    other: str = ""
    #: Further figures of the game's own, such as Boons.
    extras: dict[str, int] = field(factory=dict)


EVENTS: tuple[type[Event], ...] = (
    *(Titled, Noted, PhaseBegan, RoundBegan, Ordered, Joined, Removed, Hid, Revealed, Renamed, TurnBegan, TurnEnded),
    *(Harmed, Healed, StatusChanged, Changed, Spent, Listed, Tallied, Tagged, Untagged, Acted, Reminded, Rolled),
    Introduced,
)
