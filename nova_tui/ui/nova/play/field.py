"""NOVA's field: the squad, and the four bands from one unit's viewpoint."""

from functools import cache, partial

from nova_tui.core.display import Meter, Row
from nova_tui.systems.nova import sheets, view
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.conditions import badges
from nova_tui.systems.nova.ranges import band, is_named
from nova_tui.systems.nova.state import State, Unit
from nova_tui.ui.board.field import Column, Field, Place

_made: dict[str, tuple[object, Row]] = {}


def nova_field(state: State, viewpoint: str = "") -> Field:
    viewer, sparks = state.viewpoint(viewpoint), state.sparks
    columns = []
    for reach, units in view.by_band(state, viewpoint).items():
        company = [spark for spark in sparks if viewer and band(state, viewer, spark) == reach]
        note = f"to {viewer.label}" if viewer and reach == Band.CLOSE else ""
        columns.append(Column(str(reach), _entries(units, company), note))
    squad, rows = [spark.handle for spark in sparks], cache(partial(card_row, state))
    return Field(squad, columns, rows, state.active, state.title or "NOVA", view.status(state))


def card_row(state: State, handle: str) -> Row | None:
    """Lighter than the view's row: no sheet, and keywords apart from the conditions, which matter more."""
    if (unit := state.units.get(handle)) is None:
        return None
    if unit.kind == "spark" or unit.conditions:
        return _card_row(state, unit)
    # The rest change little from step to step, and the same row again costs nothing to draw.
    facts = (unit, view.standing(state, unit), state.aliases.get(handle))
    if handle not in _made or _made[handle][0] != facts:
        _made[handle] = (facts, _card_row(state, unit))
    return _made[handle][1]


def _card_row(state: State, unit: Unit) -> Row:
    spark = unit.kind == "spark"
    meters: tuple[Meter, ...] = (Meter("Health", unit.health, unit.max_health),) if unit.max_health else ()
    if spark:
        meters += (Meter("Fuel", unit.fuel, unit.max_fuel),)
    tags = view.tags(state, unit)
    urgent = [tag for tag in tags if spark or tag in ("Hidden", unit.status.title())]
    subtitle = " · ".join(filter(None, (view.subtitle(unit), *(tag for tag in tags if tag not in urgent))))
    marks = (*urgent, *badges(state, unit))
    details = (_attributes(state, unit),) if spark else ()
    return Row(
        unit.handle, unit.name, subtitle, meters, marks, view.standing(state, unit), spot_name(unit.spot), details
    )


def _attributes(state: State, spark: Unit) -> str:
    return " ".join(f"{name.title()} {sheets.attribute(state, spark, name)}" for name in ATTRIBUTES)


def spot_name(spot: str) -> str:
    return spot if is_named(spot) else spot.replace("-", " ")


def _entries(units: list[Unit], sparks: list[Unit]) -> list[Place | str]:
    spots: dict[str, list[str]] = {spark.spot: [] for spark in sparks}
    for unit in units:
        spots.setdefault(unit.spot, []).append(unit.handle)
    entries: list[Place | str] = []
    for spot, handles in spots.items():
        entries.append(Place(spot_name(spot), ", ".join(spark.name for spark in sparks if spark.spot == spot)))
        entries += handles
    return entries
