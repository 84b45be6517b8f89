"""Typed values as the TOML tables that read back as them. What goes without saying is left out."""

from typing import Any

from nova_tui.core.content import Lookup, Table
from nova_tui.core.content_kinds import write_values
from nova_tui.systems.clocks.reading import clock_table
from nova_tui.systems.nova.blocks import ANY_SPARK, StatBlock
from nova_tui.systems.nova.prep.builds import DETAILS, Build
from nova_tui.systems.nova.prep.encounters import IDENTITY, PLACEMENT, SPOT_FIELDS, Encounter, EnemyGroup, improvised
from nova_tui.systems.nova.prep.enemies import Enemy, block_values, find_enemy
from nova_tui.systems.nova.prep.enemy_fields import STAT_BLOCK
from nova_tui.systems.nova.prep.objectives import cue_table, objective_table

ENCOUNTER_ROWS = ("spot", "group", "objective", "clock", "cue")


def enemy_table(enemy: Enemy) -> dict[str, Any]:
    block = enemy.block
    variants = [{"name": variant.variant, **_overrides(block, variant)} for variant in enemy.variants]
    return _filled({"name": block.name, **_overrides(StatBlock(block.name), block), "variant": variants})


def build_table(build: Build) -> dict[str, Any]:
    values = {spec.key: getattr(build, spec.key) for spec in DETAILS}
    # A Spark's figures are written even when they are the defaults, for the player to raise.
    details = {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}
    return _filled({"name": build.name, "class": build.class_name, **details})


def encounter_table(lookup: Lookup, encounter: Encounter) -> dict[str, Any]:
    groups = [_group_table(lookup, group) for group in encounter.groups]
    spots = [
        write_values(SPOT_FIELDS, {"name": spot.name, "band": spot.band.id, "behind": spot.behind})
        for spot in encounter.spots
    ]
    about = {"name": encounter.name, "faction": encounter.faction, "mission": list(encounter.mission)}
    plans = {
        "objective": list(map(objective_table, encounter.objectives)),
        "clock": list(map(clock_table, encounter.clocks)),
        "cue": list(map(cue_table, encounter.cues)),
    }
    return _filled({**about, "notes": encounter.notes, "spot": spots, "group": groups, **plans})


def with_rows_of(encounter: Table, other: Table) -> dict[str, Any]:
    """An encounter's table with another's places, groups, objectives, clocks and cues after its own."""
    return _filled({**encounter, **{key: [*encounter.get(key, ()), *other.get(key, ())] for key in ENCOUNTER_ROWS}})


def _group_table(lookup: Lookup, group: EnemyGroup) -> dict[str, Any]:
    arrival, block = group.arrival, group.arrival.block
    if enemy := find_enemy(lookup, block.name):
        overrides = _overrides(enemy.variant(block.variant), block)
    else:
        # A `health` key is what marks the enemy as made up, and not misspelt.
        overrides = {"health": block.health or "none", **_overrides(improvised(block.name, side=block.side), block)}
    values = {
        "count": arrival.count,
        "behind": arrival.behind,
        "spot": arrival.spot,
        "hidden": arrival.hidden,
        "wave": group.wave,
        "when": str(group.when),
        "say": group.say,
    }
    escort = "yes" if arrival.escort == ANY_SPARK else arrival.escort
    identity = {"name": arrival.name, "alias": arrival.alias, "id": arrival.ids, "escort": escort}
    who = {"enemy": block.name, "variant": block.variant, **write_values(IDENTITY, identity)}
    return _filled({**who, "band": arrival.band.id, **write_values(PLACEMENT, values), **overrides})


def _overrides(base: StatBlock, block: StatBlock) -> dict[str, Any]:
    """The fields in which a block differs from the one that it is laid over."""
    old, new = block_values(base), block_values(block)
    if old["harm"] != new["harm"]:
        # A Harm is written with its range, as the book prints it.
        old["range"] = ""
    return write_values(STAT_BLOCK, new, old)


def _filled(table: Table) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in ("", [])}
