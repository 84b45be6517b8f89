"""The state of a fight among units whose sheets are named numbers and lists."""

from collections.abc import Container, Mapping
from itertools import takewhile

from attrs import frozen

from nova_tui.core.immutable import EMPTY, immutable
from nova_tui.core.unit_keys import UnitKeys, labelled
from nova_tui.systems.clocks.model import Clocks
from nova_tui.systems.sheet_engine.events import Rolled

PC, ENEMY = "pc", "enemy"
SETUP, OVER = "setup", "over"
ACTIVE, DEAD, FLED = "active", "dead", "fled"
#: The tallies of a unit's initiative: its total, and that it has one.
INITIATIVE, PLACED = "initiative-total", "initiative-placed"


@frozen
class Condition:
    name: str
    #: `round`, `turn`, `next-turn` (its start), `combat` or `removed`.
    until: str
    #: The last round in which the condition holds, or the number of the unit's turn that ends it.
    last: int = 0
    amount: int = 0
    #: The second unit that the condition concerns, such as the one being defended.
    other: str = ""


@immutable
class Unit:
    handle: str
    name: str
    kind: str
    status: str
    numbers: Mapping[str, int]
    #: Each list maps its items to their ranks, which are 0 in a list that has none.
    lists: Mapping[str, Mapping[str, int]]
    about: str = ""
    hidden: bool = False
    conditions: tuple[Condition, ...] = ()
    #: The rules' own bookkeeping, which is no part of the sheet.
    tallies: Mapping[str, int] = EMPTY
    #: How many turns the unit has begun.
    turns: int = 0
    #: The unit's key, as in `State.keys`.
    key: str = ""

    @property
    def label(self) -> str:
        """The unit's name at the table, as in `Thug G`. A player character's name needs no key."""
        return self.name if self.kind == PC else labelled(self.name, self.key)

    def __getitem__(self, key: str) -> int:
        return self.numbers.get(key, 0)

    def most(self, key: str) -> int:
        return self[f"max-{key}"]

    def has(self, key: str) -> bool:
        return bool(self[key] or self.most(key))

    def items(self, key: str) -> Mapping[str, int]:
        return self.lists.get(key, EMPTY)

    def tally(self, key: str) -> int:
        return self.tallies.get(key, 0)

    def condition(self, name: str, other: str = "") -> Condition | None:
        return next((held for held in self.conditions if (held.name, held.other) == (name, other)), None)

    def amount(self, name: str, other: str = "") -> int:
        held = self.condition(name, other)
        return held.amount if held else 0

    @property
    def gone(self) -> bool:
        return self.status in (DEAD, FLED)


@immutable
class State:
    title: str = ""
    round: int = 0
    phase: str = SETUP
    active: str = ""
    order: tuple[str, ...] = ()
    #: Who has begun a turn this round.
    acted: tuple[str, ...] = ()
    units: Mapping[str, Unit] = EMPTY
    #: Every handle ever given, and the players' handle for each unit that they have seen.
    used: tuple[str, ...] = ()
    aliases: Mapping[str, str] = EMPTY
    keys: UnitKeys = EMPTY
    former_keys: tuple[str, ...] = ()
    #: Whether `Introduced` opened the players' story. Releases 1.0 and 1.1 had no such event.
    introduced: bool = False
    last_roll: Rolled | None = None
    #: The last roll that the players made and may know of.
    open_roll: Rolled | None = None
    #: Whether the last roll belongs to the present turn.
    fresh_roll: bool = False
    clocks: Clocks = EMPTY

    @property
    def begun(self) -> bool:
        """Whether set-up is over, and the players' story has begun."""
        return self.phase != SETUP

    @property
    def fighting(self) -> bool:
        return self.phase not in (SETUP, OVER)

    def side(self, kind: str) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.kind == kind]

    def label(self, handle: str) -> str:
        return self.units[handle].label if handle else ""

    def in_sight(self, unit: Unit) -> bool:
        """Whether the players see a unit. During set-up they see only their own characters."""
        return not unit.hidden and (self.begun or unit.kind == PC)

    def conceals(self, *handles: str) -> bool:
        return any(handle in self.units and not self.in_sight(self.units[handle]) for handle in handles)

    def hidden_and_passed_over(self, out: Container[str]) -> list[Unit]:
        """The hidden units whose turns were skipped on the way to the active unit, unless their status is `out`."""
        if self.active not in self.order:
            return []
        place = self.order.index(self.active)
        earlier = reversed((self.order[place + 1 :] if self.round > 1 else ()) + self.order[:place])
        standing = (self.units[handle] for handle in earlier if self.units[handle].status not in out)
        return list(takewhile(lambda unit: unit.hidden, standing))
