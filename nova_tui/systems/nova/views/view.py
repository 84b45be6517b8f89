"""The GM's board and the state's JSON."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from nova_tui.core.allow_list import injury
from nova_tui.core.character_sheet import CharacterSheet, Feature, Figure, SheetAbility
from nova_tui.core.display import Board, Group, Meter, Row, Side
from nova_tui.core.events import Json
from nova_tui.core.immutable import evolve
from nova_tui.core.text import plural, titled
from nova_tui.systems.clocks.view import clock_rows, clocks_json
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band, Mod
from nova_tui.systems.nova.conditions import KNOWN, badges
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.objectives import view as objectives
from nova_tui.systems.nova.ranges import band, band_between, is_named
from nova_tui.systems.nova.state import HOUSE_RULES, SQUAD_SPOT, Kind, State, Unit
from nova_tui.systems.nova.views import panels

SQUAD = "Squad"
_SIDES: dict[Kind, Side] = {"spark": "squad", "enemy": "enemy", "thrall": "minion", "ally": "ally"}


def board(state: State, viewpoint: str = "") -> Board:
    reminders = (f"{offer.name} may {offer.text}: {offer.command}" for offer in panels.offers(state))
    return Board(
        state.title or "NOVA",
        state.round,
        status(state),
        groups(state, viewpoint, partial(row, state)),
        state.active,
        state.phase == "over",
        (*reminders, *objectives.reminders(state)),
        clock_rows(state.clocks),
        objectives.objective_rows(state),
    )


def groups(state: State, viewpoint: str, row_of: Callable[[Unit], Row]) -> tuple[Group, ...]:
    """The squad, and then each band as seen from one unit."""
    bands = (
        Group(str(band), tuple(map(row_of, units)), _empty_places(state, viewpoint, band, units))
        for band, units in by_band(state, viewpoint).items()
    )
    return Group(SQUAD, tuple(map(row_of, state.sparks))), *bands


def _empty_places(state: State, viewpoint: str, reach: Band, units: list[Unit]) -> tuple[str, ...]:
    """The named spots in one band at which no unit stands."""
    viewer, held = state.viewpoint(viewpoint), {SQUAD_SPOT, *(unit.spot for unit in units)}
    origin = viewer.spot if viewer else SQUAD_SPOT
    empty = (spot for spot in state.spots if is_named(spot) and spot not in held)
    return tuple(spot for spot in empty if band_between(state, origin, spot) == reach)


def by_band(state: State, viewpoint: str = "") -> dict[Band, list[Unit]]:
    """Every unit on the field but the Sparks, by its band from the viewpoint. Units in one spot come together."""
    viewer = state.viewpoint(viewpoint)
    by_spot: dict[str, list[Unit]] = {}
    for unit in state.units.values():
        if unit.kind != "spark" and unit.status in ("active", "banished"):
            by_spot.setdefault(unit.spot, []).append(unit)
    bands: dict[Band, list[Unit]] = {band: [] for band in Band}
    for spot, units in by_spot.items():
        bands[band_between(state, viewer.spot if viewer else SQUAD_SPOT, spot)] += units
    return bands


def status(state: State) -> tuple[str, ...]:
    spent = state.mission.spent + state.enemy_health
    pool = f"Pool {spent}/{state.mission.pool}" if state.mission.pool else ""
    return tuple(filter(None, (*phase_text(state), panels.drops_text(state), pool)))


def phase_text(state: State) -> tuple[str, ...]:
    if not state.fighting:
        if state.phase == "over":
            return ("Fight over", plural(state.round, "round")) if state.round else ("Scene over",)
        return ("Scene",) if state.phase == "scene" else ("Setting up",)
    if state.phase == "gm":
        return f"Round {state.round}", "GM turn", f"{state.tally('round', 'activations')} of {state.budget} activated"
    done = sum(standing(state, spark) == "done" for spark in state.sparks)
    whose = f"{state.label(state.active)}'s turn" if state.active else "Sparks' turn"
    return f"Round {state.round}", whose, f"{done} of {len(state.awake)} done"


def standing(state: State, unit: Unit) -> Literal["ready", "active", "done", "out"]:
    if not unit.standing:
        return "out"
    if unit.handle == state.active:
        return "active"
    return "done" if state.tally("round", "turns" if unit.kind == "spark" else "acted", unit.handle) else "ready"


def row(state: State, unit: Unit) -> Row:
    meters = [Meter("Health", unit.health, unit.max_health)] if unit.max_health else []
    if unit.kind == "spark":
        meters.append(Meter("Fuel", unit.fuel, unit.max_fuel))
    details = (" · ".join(map(str, _attributes(state, unit))),) if unit.kind == "spark" else ()
    marks = (*tags(state, unit), *marks_of(state, unit))
    return Row(
        unit.handle,
        unit.name,
        subtitle(unit),
        tuple(meters),
        marks,
        standing(state, unit),
        unit.spot,
        details,
        side(unit),
        unit.key,
        injury(unit.health, unit.max_health),
        hidden=unit.hidden,
    )


def side(unit: Unit) -> Side:
    return _SIDES.get(unit.kind, "object")


def subtitle(unit: Unit) -> str:
    if unit.kind == "enemy":
        return " ".join(filter(None, ("Elite" if unit.block.elite else "", unit.block.variant)))
    return unit.sheet.class_name or unit.kind.title()


def tags(state: State, unit: Unit) -> list[str]:
    """A unit's status, alias and keywords. Immune is left to show as a condition, since the GM lifts it."""
    found = [
        "" if unit.status in ("active", "banished") else unit.fate.title(),
        "Hidden" if unit.hidden else "",
        f"{unit.alias} to the players" if unit.alias else "",
    ]
    keywords = (
        str(keyword).replace(": Harm", "") if keyword.kind in ("expire", "aura", "wound") else str(keyword)
        for keyword in unit.block.keywords
        if keyword.kind != "immune"
    )
    return [*filter(None, found), *keywords]


def marks_of(state: State, unit: Unit) -> tuple[str, ...]:
    """A unit's shield, escort and conditions, and what it has that outlasts the fight."""
    shield = [f"Shield {unit.shield}"] if unit.shield else []
    escort = [f"With {state.label(state.escorts[unit.handle])}"] if unit.handle in state.escorts else []
    stays = [f"Stays for the {unit.until}"] if unit.until else []
    changes = (f"{change} ({change.until})" for change in unit.changes)
    return (*shield, *escort, *badges(state, unit), *changes, *stays)


def sheet(state: State, handle: str) -> CharacterSheet | None:
    spark = state.units.get(handle)
    return spark_sheet(state, spark) if spark and spark.kind == "spark" else None


def spark_sheet(state: State, spark: Unit) -> CharacterSheet:
    card = row(state, spark)
    counters = (Figure(titled(name), str(sheets.counter(spark, name))) for name in sheets.counters(spark))
    return CharacterSheet(
        spark.handle,
        spark.name,
        spark.sheet.class_name,
        " · ".join(filter(None, (spark.sheet.pilot, spark.sheet.pronouns))),
        card.meters,
        (*_attributes(state, spark), *counters),
        card.badges,
        tuple(_ability(sheets.Figures(state, spark, ability)) for ability in spark.sheet.abilities),
        tuple(_mod(mod) for mod in spark.sheet.mods if not mod.ability),
    )


def fresh_sheet(spark: Unit) -> CharacterSheet:
    """The sheet of a Spark that is in no combat, as it is built or printed."""
    return spark_sheet(State(units={spark.handle: spark}), spark)


def _attributes(state: State, spark: Unit) -> tuple[Figure, ...]:
    return tuple(
        Figure(name.title(), str(sheets.attribute(state, spark, name)), f"roll {spark.handle} {name}")
        for name in ATTRIBUTES
    )


def _mod(mod: Mod) -> Feature:
    return Feature(mod.name, f"{mod.text} Chosen: {mod.choice.title()}." if mod.choice else mod.text)


def _ability(figures: sheets.Figures) -> SheetAbility:
    ability = figures.ability
    mods = tuple(evolve(_mod(mod), name=figures.mod_name(mod)) for mod in figures.mods)
    shown = SheetAbility(ability.id, ability.name, figures.paragraphs(), ability.kind.title(), mods=mods)
    if ability.kind != "power":
        return shown
    return evolve(shown, cost=f"{figures.cost} Fuel", command=f"use {ability.id} by={figures.user.handle}")


def to_json(state: State) -> Json:
    drops, roll, mission = state.drops, state.last_roll, state.mission
    viewer = state.viewpoint()
    origin = viewer.spot if viewer else SQUAD_SPOT
    return {
        "system": "nova",
        "title": state.title,
        "round": state.round,
        "phase": state.phase,
        "active": state.active or None,
        "units": {handle: unit_json(state, unit) for handle, unit in state.units.items()},
        "drops": {"owed": drops.owed, "fuel": drops.fuel, "health": drops.health},
        "last_roll": roll and {"dice": list(roll.dice), "total": max(roll.dice), "outcome": roll.outcome},
        "offers": [
            {"ability": offer.ability or "any", "spark": offer.spark, "target": offer.target or None}
            for offer in panels.open_offers(state)
        ],
        "rules": {name: state.rule(name) for name in HOUSE_RULES},
        "pool": {"size": mission.pool, "spent": mission.spent + state.enemy_health},
        "waves": len(state.waves),
        "clocks": clocks_json(state.clocks),
        "objectives": objectives.objectives_json(state),
        "cues": objectives.cues_json(state),
        "spots": {spot: {"range": band_between(state, origin, spot).id} for spot in state.spots if is_named(spot)},
    }


def unit_json(state: State, unit: Unit) -> Json:
    data: Json = {"name": unit.name, "key": unit.key or None, "kind": unit.kind, "status": unit.status}
    data |= {"health": unit.health if unit.max_health else None, "max_health": unit.max_health or None}
    if unit.kind == "spark":
        data |= {"class": unit.sheet.class_name, "fuel": unit.fuel, "max_fuel": unit.max_fuel}
        data |= {name: sheets.attribute(state, unit, name) for name in ATTRIBUTES}
    else:
        data |= {"harm": max((attack.harm for attack in unit.block.attacks), default=0), "elite": unit.block.elite}
        data["variant"] = unit.block.variant or None
    conditions = list(dict.fromkeys(condition.name for condition in unit.conditions))
    data |= {"spot": unit.spot, "conditions": conditions, "hidden": unit.hidden, "killer": unit.killer or None}
    data |= {"shield": unit.shield, "alias": unit.alias or None, "escort": state.escorts.get(unit.handle)}
    counted = (held for held in unit.conditions if held.amount and not held.detail and held.name not in KNOWN)
    data["counters"] = {held.name: held.amount for held in counted}
    data |= {"until": unit.until or None, "lasting": _lasting_json(unit)}
    if unit.kind == "spark":
        others = (other for other in state.units.values() if other is not unit)
        data["range"] = {other.handle: band(state, unit, other).id for other in others}
    return data


def _lasting_json(unit: Unit) -> list[Json]:
    """A unit's conditions and changes of figures that outlast the fight."""
    conditions = [
        {"name": held.name, "detail": held.detail or None, "amount": held.amount, "until": held.until.lasting}
        for held in unit.conditions
        if held.until.lasting
    ]
    return conditions + [
        {"name": "set", "detail": change.figure, "amount": change.amount, "until": change.until}
        for change in unit.changes
    ]
