"""The state of a NOVA combat. Only `apply` makes a changed one."""

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Literal

from nova_tui.core.immutable import EMPTY, evolve, immutable
from nova_tui.core.unit_keys import UnitKeys, labelled, usual_key
from nova_tui.systems.clocks.lasting import Lasting
from nova_tui.systems.clocks.model import Clocks
from nova_tui.systems.nova.blocks import MissionContext, Sheet, StatBlock, Wave
from nova_tui.systems.nova.names import AbilityKey, ConditionName, Tally
from nova_tui.systems.nova.objectives.model import Cue, Objective

SQUAD_SPOT = "squad"
#: The prefix of a spot that the GM did not name. A number follows it.
UNNAMED_SPOT = "spot-"

#: The values of each house rule, with the default first.
HOUSE_RULES = {
    "friendly-fire": ("off", "on"),
    "lethal": ("all", "first"),
    "current-fuel": ("after", "before"),
    "backlash": ("attack", "taken", "bonus"),
    "judge-elites": ("on", "off"),
    "stun-elites": ("always", "alternate"),
}

Phase = Literal["setup", "scene", "sparks", "gm", "over"]
Kind = Literal["spark", "enemy", "thrall", "decoy", "hazard", "ally", "object"]
#: The kinds of unit on the squad's side that can be hurt, and then all the kinds that an enemy may attack.
FRIENDS: tuple[Kind, ...] = ("spark", "thrall", "ally")
ENEMY_TARGETS: tuple[Kind, ...] = (*FRIENDS, "decoy", "object")
Status = Literal["active", "dormant", "dead", "fled", "banished"]
Figure = Literal["max_health", "max_fuel", "sun", "moon", "shade"]
#: How long a tally is kept.
Span = Literal["turn", "round", "combat"]


def figure_name(figure: Figure) -> str:
    return figure.replace("_", " ").title()


class Ends(StrEnum):
    COMBAT = "combat"
    MISSION = "mission"
    CAMPAIGN = "campaign"
    USED = "used"
    ROUND_END = "round-end"
    ROUND_START = "round-start"
    TURN_START = "turn-start"
    TURN_END = "turn-end"
    #: When the next turn begins, a Spark's or the GM's.
    ANY_TURN = "any-turn"
    #: When the unit is no longer in the owner's Aura.
    AURA = "aura"


@immutable
class Until:
    """The moment at which something ends. It is not a count of turns, since Sparks act in any order (R11)."""

    ends: Ends = Ends.COMBAT
    owner: str = ""
    #: The owner's turn counts only if `State.turn` is past this number.
    after_turn: int = 0
    #: The boundary does not count before this round.
    round: int = 0

    @property
    def lasting(self) -> Lasting:
        """How long the duration outlasts the fight: for the mission, for the campaign, or "" for not at all."""
        return "mission" if self.ends == Ends.MISSION else "campaign" if self.ends == Ends.CAMPAIGN else ""


@immutable
class Condition:
    name: ConditionName
    until: Until = Until()
    amount: int = 0
    #: The unit that gave the condition, and the ability that it used.
    source: str = ""
    ability: str = ""
    #: What the log and a sum of Harm call the condition's cause.
    label: str = ""
    #: Weaken's Attribute, the Power or mod that is Disrupted, and the like.
    detail: str = ""
    #: Whether the condition is kept from the players, as an enemy's counter is.
    secret: bool = False


@immutable
class Offer:
    """An optional reaction that nothing waits for."""

    #: What follows `use`; `turn` for another turn; empty for any Power.
    ability: str
    spark: str
    text: str
    until: Until
    target: str = ""
    waives: tuple[Literal["action", "fuel"], ...] = ()


@immutable
class LastingChange:
    """What `set … until=` added to a figure of a Spark. It is a difference, so that a later mod still counts."""

    figure: Figure
    amount: int
    until: Lasting

    def __str__(self) -> str:
        return f"{figure_name(self.figure)} {self.amount:+}"


@immutable
class Unit:
    handle: str
    name: str
    kind: Kind
    spot: str
    status: Status = "active"
    #: A unit with a `max_health` of 0 has no Health and cannot be harmed.
    health: int = 0
    max_health: int = 0
    fuel: int = 0
    max_fuel: int = 0
    #: The Attributes, with mods and before Weaken.
    sun: int = 0
    moon: int = 0
    shade: int = 0
    conditions: tuple[Condition, ...] = ()
    #: A Spark has a sheet and any other unit a block; the other is empty.
    sheet: Sheet = Sheet("", ())
    block: StatBlock = StatBlock("")
    hidden: bool = False
    #: The Spark behind a Thrall, a decoy or a hazard.
    owner: str = ""
    killer: str = ""
    #: Harm wears down the shield before Health.
    shield: int = 0
    #: If set, the only name that the players see.
    alias: str = ""
    #: The key that picks the unit, as in `State.keys`.
    key: str = ""
    #: The max Health gained by becoming another Variant, which the mission's pool does not pay for.
    grown: int = 0
    #: How long an ally or an object stays with the squad.
    until: Lasting = ""
    #: Lasting changes to a Spark's figures. The figures above include them already.
    changes: tuple[LastingChange, ...] = ()

    @property
    def standing(self) -> bool:
        return self.status == "active"

    @property
    def injured(self) -> bool:
        return self.health < self.max_health

    @property
    def fate(self) -> str:
        """The unit's status as it is shown: a dead object is "destroyed"."""
        return "destroyed" if (self.kind, self.status) == ("object", "dead") else self.status

    @property
    def label(self) -> str:
        """The unit's name at the table, as in `Heretic G`. A Spark's callsign needs no key."""
        return self.name if self.kind == "spark" else labelled(self.name, self.key)

    @property
    def known_label(self) -> str:
        """The unit's label as the players know it."""
        return labelled(self.alias, self.key) if self.alias else self.label

    def has(self, condition: ConditionName) -> bool:
        return bool(self.conditions) and condition in [held.name for held in self.conditions]

    def held(self, condition: ConditionName) -> list[Condition]:
        return [held for held in self.conditions if held.name == condition] if self.conditions else []


@immutable
class Departure:
    """A unit as it was when it fled, left or was removed, for `rejoin`."""

    unit: Unit
    #: The step of the unit's spot, since an empty spot is forgotten.
    step: int
    round: int
    turn: int
    active: str
    #: Whether the unit is a Spark whose player left the table.
    left: bool = False


@immutable
class Drops:
    owed: int = 0
    fuel: int = 0
    health: int = 0
    #: How many of the drops owed come from hidden enemies, which the players must not be able to count.
    unseen: int = 0
    #: How many of the unclaimed drops come from hidden enemies.
    unseen_fuel: int = 0
    unseen_health: int = 0

    @property
    def seen(self) -> "Drops":
        """The drops that the players know of."""
        return Drops(self.owed - self.unseen, self.fuel - self.unseen_fuel, self.health - self.unseen_health)


@immutable
class Roll:
    spark: str
    attribute: str
    dice: tuple[int, ...]
    outcome: Literal["failure", "partial", "success"]
    #: Dice that the GM added or took away.
    bonus: int = 0
    #: Whether the table gave only its highest die.
    best: bool = False


@immutable
class State:
    title: str = ""
    phase: Phase = "setup"
    round: int = 0
    #: Counts the Sparks' turns, empty ones included.
    turn: int = 0
    active: str = ""
    units: Mapping[str, Unit] = EMPTY
    #: The handles of the Sparks, and of the enemies with a Protect, an Aura or Commands: rules ask for them
    #: several times a step, and should not look through 200 units each time.
    squad: tuple[str, ...] = ()
    granters: tuple[str, ...] = ()
    #: The granters that have an Aura. Auras are looked at again after every effect.
    aura_bearers: tuple[str, ...] = ()
    #: Each spot's step on the line (R1).
    spots: Mapping[str, int] = MappingProxyType({SQUAD_SPOT: 0})
    drops: Drops = Drops()
    #: Whether any drops were claimed or used since this phase began.
    drops_taken: bool = False
    offers: tuple[Offer, ...] = ()
    last_roll: Roll | None = None
    #: The counts of everything that may happen only so often, by `span:what:who`.
    tallies: Mapping[str, int] = EMPTY
    rules: Mapping[str, str] = EMPTY
    mission: MissionContext = MissionContext()
    #: The max Health of every enemy that has been added and not removed (R49).
    enemy_health: int = 0
    waves: tuple[Wave, ...] = ()
    #: Stat blocks that a Summon may need, by id.
    summons: Mapping[str, StatBlock] = EMPTY
    #: Every handle given so far, and the players' handle for each unit that they have seen.
    handles: tuple[str, ...] = ()
    aliases: Mapping[str, str] = EMPTY
    keys: UnitKeys = EMPTY
    former_keys: tuple[str, ...] = ()
    #: Whether `Introduced` opened the players' story. Releases 1.0 and 1.1 had no such event.
    introduced: bool = False
    #: For each unit that the players saw before it was hidden or given an alias, the true name that they saw.
    names_seen: Mapping[str, str] = EMPTY
    #: The spots that were named before anyone stood there. They are shown even when empty.
    landmarks: tuple[str, ...] = ()
    #: For each escorted ally or object, its Spark.
    escorts: Mapping[str, str] = EMPTY
    departed: Mapping[str, Departure] = EMPTY
    #: The clocks, by the slugs of their names.
    clocks: Clocks = EMPTY
    objectives: Mapping[str, Objective] = EMPTY
    cues: Mapping[str, Cue] = EMPTY
    #: The first value of each figure that `set` has changed, by `handle:figure`.
    first_figures: Mapping[str, int] = EMPTY
    #: Who came with each wave that has been released, since a condition may name a wave.
    wave_units: Mapping[str, tuple[str, ...]] = EMPTY
    #: The earlier names of each renamed unit, since a condition may have been written with one.
    former_names: Mapping[str, tuple[str, ...]] = EMPTY

    @property
    def begun(self) -> bool:
        """Whether set-up is over, and the players' story has begun."""
        return self.phase != "setup"

    @property
    def fighting(self) -> bool:
        return self.phase in ("sparks", "gm")

    @property
    def under_way(self) -> bool:
        """Whether a scene or a fight is being played."""
        return self.phase == "scene" or self.fighting

    @property
    def sparks(self) -> list[Unit]:
        """Every Spark, including the dormant and the dead."""
        return [self.units[handle] for handle in self.squad]

    @property
    def awake(self) -> list[Unit]:
        return [spark for spark in self.sparks if spark.standing]

    @property
    def enemies(self) -> list[Unit]:
        """The enemies that rules can reach: not dead, fled, Banished or hidden (R8)."""
        return self.standing("enemy")

    @property
    def budget(self) -> int:
        """The GM's activations in a round: one per Spark, dormant Sparks included (R13)."""
        return sum(spark.status in ("active", "dormant") for spark in self.sparks)

    def standing(self, *kinds: Kind) -> list[Unit]:
        units = self.units.values()
        return [unit for unit in units if unit.kind in kinds and unit.status == "active" and not unit.hidden]

    def tally(self, span: Span, what: Tally | AbilityKey, *whose: str) -> int:
        return self.tallies.get(":".join((span, what, *whose)), 0)

    def rule(self, name: str) -> str:
        return self.rules.get(name, HOUSE_RULES[name][0])

    def label(self, handle: str) -> str:
        if handle in self.units:
            return self.units[handle].label
        return self.departed[handle].unit.label if handle in self.departed else handle

    def keyed(self, newcomer: Unit) -> Unit:
        """The new unit with a key. A unit added by release 1.0 or 1.1 has none, and gets the usual key."""
        if newcomer.key:
            return newcomer
        return evolve(newcomer, key=usual_key(self, newcomer.handle, newcomer.hidden))

    def in_sight(self, unit: Unit) -> bool:
        """Whether the players see a unit. During set-up they see only their Sparks."""
        return not unit.hidden and (self.phase != "setup" or unit.kind == "spark")

    def name_is_known(self, unit: Unit) -> bool:
        """Whether the players have seen a unit's true name."""
        return (self.in_sight(unit) and not unit.alias) or self.names_seen.get(unit.handle) == unit.name

    def viewpoint(self, handle: str = "") -> Unit | None:
        """The unit that ranges are measured from: the one named, else the active Spark, else the first awake."""
        if handle in self.units:
            return self.units[handle]
        for candidate in (self.active, *self.squad):
            if (spark := self.units.get(candidate)) and spark.status == "active":
                return spark
        return self.units.get(self.active) or next(iter(self.sparks), None)
