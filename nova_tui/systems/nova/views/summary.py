"""What each event adds to the after-fight summary."""

from collections.abc import Iterator

from nova_tui.core.display import Credit
from nova_tui.core.events import Event
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.state import State

COLUMNS = DEALT, TAKEN, KILLS, FUEL, SUPERNOVAS = ("Harm dealt", "Harm taken", "Kills", "Fuel spent", "Supernovas")


def credits(state: State, event: Event) -> Iterator[Credit]:
    """The credits that one event earns. Harm counts as the Health really lost, so overkill is left out."""

    def to(handle: str, column: str, amount: int = 1) -> Iterator[Credit]:
        unit = state.units.get(handle)
        if unit and unit.kind in ("spark", "ally") and not unit.hidden:
            yield Credit(handle, unit.name if unit.kind == "spark" else f"{unit.known_label} (ally)", column, amount)

    match event:
        case e.UnitAdded(unit=unit) if unit.kind == "spark":
            yield Credit(unit.handle, unit.name, DEALT, 0)
        case e.HealthChanged(cause="harm"):
            yield from to(event.unit, TAKEN, event.before - event.after)
            if state.units[event.unit].kind == "enemy":
                yield from to(event.by, DEALT, event.before - event.after)
        case e.StatusChanged(status="dead") if state.units[event.unit].kind == "enemy":
            yield from to(event.by, KILLS)
        case e.FuelChanged(spent=True):
            yield from to(event.unit, FUEL, event.before - event.after)
        case e.Used(supernova=True):
            yield from to(event.unit, SUPERNOVAS)


def sides(state: State) -> dict[str, int]:
    on_field = [unit for unit in state.units.values() if unit.status in ("active", "banished")]
    return {
        "Sparks": sum(unit.health for unit in on_field if unit.kind == "spark"),
        "Enemies": sum(unit.health for unit in on_field if unit.kind == "enemy"),
    }
