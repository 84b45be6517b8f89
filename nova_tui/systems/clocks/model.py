"""A clock, its events, and how they fold."""

from collections.abc import Mapping
from typing import ClassVar

from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve, immutable, with_item, without_item
from nova_tui.systems.clocks.lasting import Lasting


@immutable
class Clock:
    name: str
    size: int
    filled: int = 0
    #: Whether one segment fills as each round ends.
    per_round: bool = False
    hidden: bool = False
    until: Lasting = ""

    @property
    def full(self) -> bool:
        return self.filled >= self.size


#: The clocks by the slugs of their names.
Clocks = Mapping[str, Clock]


@immutable
class ClockChanged(Event):
    tag: ClassVar[str] = "clock-changed"
    id: str
    #: The clock as it now is; None once it is removed.
    clock: Clock | None = None


@immutable
class ClockTicked(Event):
    tag: ClassVar[str] = "clock-ticked"
    id: str
    filled: int


ClockEvent = ClockChanged | ClockTicked
CLOCK_EVENTS = (ClockChanged, ClockTicked)


def fold_clocks(clocks: Clocks, event: ClockEvent) -> Clocks:
    if isinstance(event, ClockTicked):
        return with_item(clocks, event.id, evolve(clocks[event.id], filled=event.filled))
    return with_item(clocks, event.id, event.clock) if event.clock else without_item(clocks, event.id)
