"""The clocks, allies, tags and changes that outlast a fight, each as the event that brings it into the next."""

import json
from collections.abc import Iterable, Iterator, Mapping

from attrs import field, frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.events import Codec
from nova_tui.core.immutable import EMPTY, evolve
from nova_tui.core.text import slug
from nova_tui.systems.clocks.lasting import Lasting
from nova_tui.systems.clocks.model import ClockChanged
from nova_tui.systems.nova.conditions import condition_name
from nova_tui.systems.nova.events import ChangeKept, ConditionBegan, UnitAdded
from nova_tui.systems.nova.state import SQUAD_SPOT, Condition, Ends, State, Unit, Until

CarriedEvent = ClockChanged | UnitAdded | ConditionBegan | ChangeKept

_KINDS = (ClockChanged, UnitAdded, ConditionBegan, ChangeKept)


@frozen
class Kept:
    """One thing that outlasts a fight. Two are equal if their words are, since a campaign's file holds only those."""

    words: str
    event: CarriedEvent | None = field(default=None, eq=False)

    @property
    def spark(self) -> str:
        """The handle of the Spark that has this tag or change; "" for a clock or a unit."""
        return self.event.unit if isinstance(self.event, ConditionBegan | ChangeKept) else ""


def kept_in(state: State) -> tuple[Kept, ...]:
    """All that outlasts this fight, except a mission-long Weaken, which `carry.Standing` holds."""
    events: list[CarriedEvent] = [ClockChanged(key, clock) for key, clock in state.clocks.items() if clock.until]
    events += (UnitAdded(_travelling(unit)) for unit in state.units.values() if unit.until and unit.standing)
    for spark in sparks_ever_in(state):
        events += (ChangeKept(spark.handle, change) for change in spark.changes)
        lasting = (_unsourced(held) for held in spark.conditions if held.until.lasting)
        events += (ConditionBegan(spark.handle, held) for held in lasting if not is_mission_weaken(held))
    return _kept(events)


def sparks_ever_in(state: State) -> list[Unit]:
    """Every Spark of the combat. A Spark that has left is given as it was then."""
    gone = (each.unit for handle, each in state.departed.items() if handle not in state.units)
    return [*state.sparks, *(unit for unit in gone if unit.kind == "spark")]


def is_mission_weaken(held: Condition) -> bool:
    return held.name == "weakened" and held.until.ends == Ends.MISSION


def after_the_mission(kept: Iterable[Kept]) -> tuple[Kept, ...]:
    """The part of `kept` that lasts for the campaign."""

    def lasting() -> Iterator[CarriedEvent]:
        for event in _events(kept):
            if isinstance(event, UnitAdded):
                held = tuple(each for each in event.unit.conditions if each.until.lasting != "mission")
                event = UnitAdded(evolve(event.unit, conditions=held))
            if _until(event) == "campaign":
                yield event

    return _kept(lasting())


def with_handles(kept: Iterable[Kept], handles: Mapping[str, str]) -> tuple[Kept, ...]:
    """`kept` after Sparks have been renamed. `handles` gives each new handle by the old one."""
    return _kept(
        evolve(event, unit=handles.get(event.unit, event.unit))
        if isinstance(event, ConditionBegan | ChangeKept)
        else event
        for event in _events(kept)
    )


def together(*groups: Iterable[Kept]) -> tuple[Kept, ...]:
    return _kept(event for group in groups for event in _events(group))


def added_to(kept: Iterable[Kept], spark: str, figure: str) -> int:
    changes = (each for each in _events(kept) if isinstance(each, ChangeKept) and each.unit == spark)
    return sum(each.change.amount for each in changes if each.change.figure == figure)


def known_marks(kept: Iterable[Kept], spark: str) -> list[str]:
    """What a Spark's own player may be told of the tags and changes that it has."""
    own = (each for each in kept if each.spark == spark)
    known = (each for each in own if not (isinstance(each.event, ConditionBegan) and each.event.condition.secret))
    return [each.words.removeprefix(f"{spark}: ") for each in known]


def write_kept(kept: Iterable[Kept]) -> str:
    """The value of `mission … lasting=`: a JSON list of events, as a save would hold them."""
    codec = Codec(_KINDS, EMPTY)
    return json.dumps([codec.write(event) for event in _events(kept)], ensure_ascii=False, separators=(",", ":"))


def read_kept(text: str) -> tuple[Kept, ...]:
    codec = Codec(_KINDS, EMPTY)
    try:
        events = [codec.read(data) for data in json.loads(text)]
        return _kept(event for event in events if isinstance(event, _KINDS))
    except Exception:
        raise Refusal("lasting= is written by a campaign, and this one does not read") from None


def _events(kept: Iterable[Kept]) -> Iterator[CarriedEvent]:
    return (each.event for each in kept if each.event)


def _kept(events: Iterable[CarriedEvent]) -> tuple[Kept, ...]:
    kept = (Kept(" ".join(f"{_name(event)}, for the {_until(event)}".split()), event) for event in events)
    return tuple(sorted(kept, key=lambda each: slug(each.words)))


def _until(event: CarriedEvent) -> Lasting:
    match event:
        case ClockChanged(clock=clock):
            return clock.until if clock else ""
        case UnitAdded(unit=unit):
            return unit.until
        case ConditionBegan(condition=held):
            return held.until.lasting
        case ChangeKept(change=change):
            return change.until


def _name(event: CarriedEvent) -> str:
    match event:
        case ClockChanged(clock=clock):
            if clock is None:
                raise Refusal("a clock that is carried needs a name and a size")
            remarks = (" (1 a round)" if clock.per_round else "", " (hidden)" if clock.hidden else "")
            return f"Clock {clock.name} {clock.filled}/{clock.size}{''.join(remarks)}"
        case UnitAdded(unit=unit):
            health = f"{unit.health}/{unit.max_health}" if unit.max_health else ""
            marks = [condition_name(State(), held) for held in unit.conditions if held.until.lasting]
            marks += ["hidden"] if unit.hidden else []
            return f"{unit.kind.title()} {unit.name} {health}" + (f" ({', '.join(marks)})" if marks else "")
        case ConditionBegan(unit=spark, condition=held):
            return f"{spark}: {condition_name(State(), held)}"
        case ChangeKept(unit=spark, change=change):
            return f"{spark}: {change}"


def _travelling(unit: Unit) -> Unit:
    """An ally or an object as it goes on with the squad: its Health and stat block, and what lasts."""
    innate = (held for held in unit.held("immune")[:1] if unit.block.having("immune") and not held.until.lasting)
    held = (*innate, *(_unsourced(each) for each in unit.conditions if each.until.lasting))
    return evolve(unit, spot=SQUAD_SPOT, conditions=held, key="", shield=0, killer="", owner="")


def _unsourced(held: Condition) -> Condition:
    """A condition without its source, who may not be in the next fight."""
    return evolve(held, source="", until=Until(held.until.ends))
