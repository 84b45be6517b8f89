"""The facts of a NOVA combat. None is tied to one Power, and the log is worded from them alone."""

from typing import ClassVar, Literal

from attrs import field

from nova_tui.core.events import Event
from nova_tui.core.immutable import immutable
from nova_tui.systems.clocks.lasting import Lasting
from nova_tui.systems.clocks.model import CLOCK_EVENTS
from nova_tui.systems.nova import state
from nova_tui.systems.nova.blocks import Attack, MissionContext, Side, StatBlock, Wave
from nova_tui.systems.nova.objectives.model import Cue, Objective
from nova_tui.systems.nova.state import Condition, Drops, LastingChange, Offer, Phase, Roll, Span, Status, Unit

Figure = state.Figure
#: The `why` of Fuel that the GM corrects. Saves hold it, so it is never reworded.
FUEL_SET = "Set"
#: Only `harm` is Harm; Health that is spent or transferred is a `loss` (R22).
HealthCause = Literal["harm", "heal", "loss", "set"]
#: How a unit comes to a spot. Saves hold these ids, so they never change; `narrate` has the words for each.
Relocation = Literal[
    "moves",
    "goes",
    "runs",
    "follows",
    "charges",
    "swarms",
    "swaps",
    "streaks",
    "teleports",
    "rises",
    "is",
    "is placed",
    "is thrown",
    "is pushed",
    "is pulled",
]


@immutable
class Titled(Event):
    tag: ClassVar[str] = "titled"
    title: str


@immutable
class MissionSet(Event):
    tag: ClassVar[str] = "mission-set"
    mission: MissionContext


@immutable
class RuleSet(Event):
    tag: ClassVar[str] = "rule-set"
    name: str
    value: str


@immutable
class SpotChanged(Event):
    tag: ClassVar[str] = "spot-changed"
    spot: str
    #: None once an unnamed spot is empty, and forgotten.
    step: int | None = None


@immutable
class SpotNamed(Event):
    tag: ClassVar[str] = "spot-named"
    spot: str
    step: int


@immutable
class UnitAdded(Event):
    tag: ClassVar[str] = "unit-added"
    unit: Unit
    alias: str = ""


@immutable
class Introduced(Event):
    """The field is shown to the players for the first time."""

    tag: ClassVar[str] = "introduced"
    #: The keys that change, and the players' handle for each unit in sight.
    keys: dict[str, str] = field(factory=dict)
    aliases: dict[str, str] = field(factory=dict)


@immutable
class UnitRemoved(Event):
    tag: ClassVar[str] = "unit-removed"
    unit: str
    #: Whether the unit is a Spark whose player leaves the table.
    left: bool = False


@immutable
class Rejoined(Event):
    """A unit comes back as `State.departed` has it, with the conditions that have not run out."""

    tag: ClassVar[str] = "rejoined"
    unit: str
    spot: str
    conditions: tuple[Condition, ...] = ()
    key: str = ""
    #: The players' handle for the unit, if they have not seen it before.
    alias: str = ""


@immutable
class SideChanged(Event):
    tag: ClassVar[str] = "side-changed"
    unit: str
    side: Side


@immutable
class Escorted(Event):
    tag: ClassVar[str] = "escorted"
    unit: str
    #: Empty when the escort ends.
    spark: str = ""


@immutable
class ShieldChanged(Event):
    tag: ClassVar[str] = "shield-changed"
    unit: str
    before: int
    after: int
    cause: Literal["set", "harm", "finish"] = "set"


@immutable
class AliasChanged(Event):
    tag: ClassVar[str] = "alias-changed"
    unit: str
    #: Empty when the alias is lifted.
    name: str = ""
    #: A new handle for the players, where the old one spells the true name.
    handle: str = ""


@immutable
class SummonKept(Event):
    tag: ClassVar[str] = "summon-kept"
    id: str
    block: StatBlock


@immutable
class WavePlanned(Event):
    tag: ClassVar[str] = "wave-planned"
    wave: Wave


@immutable
class WaveReleased(Event):
    tag: ClassVar[str] = "wave-released"
    index: int


@immutable
class WaveArrived(Event):
    tag: ClassVar[str] = "wave-arrived"
    wave: str
    units: tuple[str, ...]


@immutable
class ObjectiveChanged(Event):
    tag: ClassVar[str] = "objective-changed"
    id: str
    #: The objective as it now is; None once it is removed.
    objective: Objective | None = None
    #: The condition that settled the objective, in words; empty if the GM did.
    why: str = ""


@immutable
class CueChanged(Event):
    tag: ClassVar[str] = "cue-changed"
    id: str
    #: The cue as it now is; None once it is removed.
    cue: Cue | None = None


@immutable
class Relocated(Event):
    tag: ClassVar[str] = "relocated"
    unit: str
    spot: str
    how: Relocation = "moves"


@immutable
class Concealed(Event):
    tag: ClassVar[str] = "concealed"
    unit: str
    hidden: bool
    alias: str = ""
    #: The new key of a unit that is revealed.
    key: str = ""


@immutable
class HealthChanged(Event):
    tag: ClassVar[str] = "health-changed"
    unit: str
    before: int
    after: int
    cause: HealthCause
    #: The whole amount, even if `after` stops at 0 or at the maximum.
    amount: int = 0
    by: str = ""
    why: str = ""
    sum: str = ""
    #: The unit whose name goes before `why`, as in `Hound G shoots back`. `why` itself never names a unit.
    agent: str = ""


@immutable
class FuelChanged(Event):
    tag: ClassVar[str] = "fuel-changed"
    unit: str
    before: int
    after: int
    why: str = ""
    spent: bool = False


@immutable
class Corrected(Event):
    tag: ClassVar[str] = "corrected"
    unit: str
    figure: Figure
    value: int


@immutable
class ChangeKept(Event):
    """Replaces the Spark's lasting change of the same figure and duration. An amount of 0 ends it."""

    tag: ClassVar[str] = "change-kept"
    unit: str
    change: LastingChange


@immutable
class UnitKept(Event):
    tag: ClassVar[str] = "unit-kept"
    unit: str
    until: Lasting = ""


@immutable
class Renamed(Event):
    tag: ClassVar[str] = "renamed"
    unit: str
    name: str


@immutable
class Rearmed(Event):
    tag: ClassVar[str] = "rearmed"
    unit: str
    attacks: tuple[Attack, ...]


@immutable
class BlockChanged(Event):
    """The GM corrects a unit's Variant or keywords."""

    tag: ClassVar[str] = "block-changed"
    unit: str
    block: StatBlock


@immutable
class Became(Event):
    """A unit takes another Variant's stat block in play. The mission's pool stays as it is."""

    tag: ClassVar[str] = "became"
    unit: str
    block: StatBlock
    health: int
    max_health: int


@immutable
class StatusChanged(Event):
    tag: ClassVar[str] = "status-changed"
    unit: str
    status: Status
    by: str = ""


@immutable
class Raised(Event):
    tag: ClassVar[str] = "raised"
    unit: str
    owner: str
    health: int
    max_health: int
    block: StatBlock
    why: str = ""


@immutable
class ConditionBegan(Event):
    tag: ClassVar[str] = "condition-began"
    unit: str
    condition: Condition


@immutable
class ConditionEnded(Event):
    tag: ClassVar[str] = "condition-ended"
    unit: str
    condition: Condition
    #: Whether the log leaves the event out, as when the unit has died.
    quiet: bool = False


@immutable
class PhaseBegan(Event):
    tag: ClassVar[str] = "phase-began"
    phase: Phase
    round: int


@immutable
class TurnBegan(Event):
    tag: ClassVar[str] = "turn-began"
    unit: str
    #: The turn of a dormant or skipped Spark, in which only its durations move on (R11).
    empty: bool = False


@immutable
class TurnEnded(Event):
    tag: ClassVar[str] = "turn-ended"
    unit: str


@immutable
class Tallied(Event):
    tag: ClassVar[str] = "tallied"
    key: str
    value: int


@immutable
class TalliesCleared(Event):
    tag: ClassVar[str] = "tallies-cleared"
    span: Span


@immutable
class Offered(Event):
    tag: ClassVar[str] = "offered"
    offer: Offer


@immutable
class OfferClosed(Event):
    tag: ClassVar[str] = "offer-closed"
    offer: Offer


@immutable
class Used(Event):
    tag: ClassVar[str] = "used"
    unit: str
    name: str
    supernova: bool = False
    #: What made the ability cheaper or stronger, such as `Prepped`.
    notes: tuple[str, ...] = ()


@immutable
class Acted(Event):
    tag: ClassVar[str] = "acted"
    unit: str
    #: Empty for a plain attack.
    move: str = ""
    target: str = ""
    consequence: bool = False


@immutable
class Rolled(Event):
    tag: ClassVar[str] = "rolled"
    roll: Roll


@immutable
class DropsChanged(Event):
    tag: ClassVar[str] = "drops-changed"
    drops: Drops
    #: The log's line; empty where there should be none.
    why: str = ""
    #: The players' line, where it differs because of hidden enemies' drops.
    told: str | None = None


@immutable
class Noted(Event):
    tag: ClassVar[str] = "noted"
    #: The players see a `shared` note, a `change` and an `action`, never a `note` or a `reminder`.
    kind: Literal["note", "shared", "change", "action", "reminder"]
    text: str
    unit: str = ""


_OWN = tuple(kind for kind in list(globals().values()) if isinstance(kind, type) and hasattr(kind, "tag"))
EVENTS: tuple[type[Event], ...] = (*_OWN, *CLOCK_EVENTS)
