"""NOVA's field: the squad, and the four bands from one unit's viewpoint."""

from collections.abc import Sequence
from functools import cache

from nova_tui.core.display import Meter, Row
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.clocks.view import clock_rows
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.conditions import badges
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.objectives.view import objective_rows
from nova_tui.systems.nova.ranges import band_between, is_named
from nova_tui.systems.nova.state import SQUAD_SPOT, State, Unit
from nova_tui.systems.nova.views import view
from nova_tui.ui.board.field import Battlefield, Column, Place

_made: dict[str, tuple[object, Row]] = {}


def nova_field(state: State, viewpoint: str = "") -> Battlefield:
    viewer, sparks = state.viewpoint(viewpoint), state.sparks
    origin = viewer.spot if viewer else SQUAD_SPOT
    # These spots are drawn even with nobody else there: where the Sparks stand, and the named places.
    marked = [spark.spot for spark in sparks] + [spot for spot in state.spots if _has_name(spot)]
    columns = []
    for reach, units in view.by_band(state, viewpoint).items():
        spots = [spot for spot in marked if band_between(state, origin, spot) == reach]
        note = f"to {viewer.label}" if viewer and reach == Band.CLOSE else ""
        columns.append(Column(str(reach), _entries(units, sparks, spots), note))

    @cache
    def row(handle: str) -> Row | None:
        found, unit = card_row(state, handle), state.units.get(handle)
        if found and unit and unit.kind == "spark" and not _has_name(unit.spot):
            # The board leaves out a spot's number, so the card gives its band.
            return evolve(found, place=str(band_between(state, origin, unit.spot)))
        return found

    def range_to(name: str) -> str:
        spot = state.units[name].spot if name in state.units else slug(name)
        return str(band_between(state, origin, spot))

    squad = [spark.handle for spark in sparks]
    return Battlefield(
        squad,
        columns,
        row,
        state.active,
        state.title or "NOVA",
        view.status(state),
        objective_rows(state),
        clock_rows(state.clocks),
        viewer.label if viewer else "",
        range_to,
    )


def card_row(state: State, handle: str) -> Row | None:
    """A unit's row for the board. Unlike the view's row it has no sheet, and keeps keywords apart from conditions."""
    if (unit := state.units.get(handle)) is None:
        return None
    if unit.kind == "spark" or unit.conditions or handle in state.escorts:
        return _card_row(state, unit)
    # Other units change little from step to step, and a row that is the same object costs nothing to draw again.
    facts = (unit, view.standing(state, unit))
    if handle not in _made or _made[handle][0] != facts:
        _made[handle] = (facts, _card_row(state, unit))
    return _made[handle][1]


def _card_row(state: State, unit: Unit) -> Row:
    spark = unit.kind == "spark"
    meters: tuple[Meter, ...] = (Meter("Health", unit.health, unit.max_health),) if unit.max_health else ()
    if spark:
        meters += (Meter("Fuel", unit.fuel, unit.max_fuel),)
    tags = view.tags(state, unit)
    # A unit's fate, Hidden and an alias are always in sight, since the GM must not let a secret slip.
    urgent = tags if spark else view.tags(state, evolve(unit, block=evolve(unit.block, keywords=())))
    # Flight decides whether an attack does anything at all, so it comes first, where it is the last to be cut.
    urgent = [*map(str, unit.block.having("flight")[:1]), *urgent]
    subtitle = " · ".join(filter(None, (view.subtitle(unit), *(tag for tag in tags if tag not in urgent))))
    marks = (*urgent, *_marks(state, unit))
    details = (_attributes(state, unit),) if spark else ()
    standing, place = view.standing(state, unit), spot_name(unit.spot)
    return Row(unit.handle, unit.name, subtitle, meters, marks, standing, place, details, view.side(unit), unit.key)


def _marks(state: State, unit: Unit) -> tuple[str, ...]:
    """A unit's badges. Disrupted Powers come first and are named together, so that a small card shows them."""
    marks = view.marks_of(state, unit)
    if not (held := unit.held("disrupted")):
        return marks
    own = [badge for one, badge in zip(unit.conditions, badges(state, unit), strict=True) if one in held]
    lost = sheets.disrupted(state, unit)
    powers = [power.name for power in unit.sheet.powers if power.id in lost]
    first = [f"Disrupted: {', '.join(powers)}"] if len(powers) == len(held) > 1 else own
    return (*first, *(mark for mark in marks if mark not in own))


def _attributes(state: State, spark: Unit) -> str:
    return " ".join(f"{name.title()} {sheets.attribute(state, spark, name)}" for name in ATTRIBUTES)


def _has_name(spot: str) -> bool:
    """Whether a spot is shown by name. The one where the squad began is not, since the squad moves on."""
    return is_named(spot) and spot != SQUAD_SPOT


def spot_name(spot: str) -> str:
    return spot if is_named(spot) else spot.replace("-", " ")


def _entries(units: list[Unit], sparks: Sequence[Unit], marked: list[str]) -> list[Place | str]:
    """A band's places and units. Spots with a Spark come first, and empty places last."""
    company: dict[str, list[str]] = {}
    for spark in sparks:
        company.setdefault(spark.spot, []).append(spark.name)
    spots: dict[str, list[str]] = {spot: [] for spot in marked if spot in company}
    for unit in units:
        spots.setdefault(unit.spot, []).append(unit.handle)
    for spot in marked:
        spots.setdefault(spot, [])
    entries: list[Place | str] = []
    for spot, handles in spots.items():
        entries.append(_place(spot, company.get(spot, []), len(sparks)))
        entries += handles
    return entries


def _place(spot: str, names: list[str], squad_size: int) -> Place:
    """A spot's heading. A squad that is all together is called "the squad", which always fits one row."""
    if 1 < len(names) == squad_size:
        return Place(spot_name(spot), "the squad", _has_name(spot))
    return Place(spot_name(spot), ", ".join(names), _has_name(spot))
