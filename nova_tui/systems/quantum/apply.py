"""What this game adds to the shared state: the fight's category. It knows no rule."""

from typing import ClassVar

from attrs import frozen

from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve, immutable
from nova_tui.systems.sheet_engine import apply as common
from nova_tui.systems.sheet_engine.state import State


@immutable
class QuantumState(State):
    #: The category of traits that decides initiative.
    category: str = "physical"


@frozen
class CategoryChosen(Event):
    tag: ClassVar[str] = "category-chosen"
    category: str


@frozen
class NightBegan(Event):
    tag: ClassVar[str] = "night-began"


EVENTS = (CategoryChosen, NightBegan)


def apply(state: QuantumState, event: Event) -> QuantumState:
    if isinstance(event, CategoryChosen):
        return evolve(state, category=event.category)
    return common.apply(state, event)
