"""Typed values as the TOML tables that read back as them. What goes without saying is left out."""

from typing import Any

from nova_tui.core.content import Table
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep.builds import Build
from nova_tui.systems.nova.prep.encounters import Encounter, Group, improvised
from nova_tui.systems.nova.prep.enemies import Enemy, find_enemy
from nova_tui.systems.nova.prep.lookup import Lookup


def enemy_table(enemy: Enemy) -> dict[str, Any]:
    block = enemy.block
    variants = [{"name": variant.variant, **_overrides(block, variant)} for variant in enemy.variants]
    return _filled({"name": block.name, **_overrides(StatBlock(block.name), block), "variant": variants})


def build_table(build: Build) -> dict[str, Any]:
    names = {"name": build.name, "class": build.class_name, "pilot": build.pilot, "pronouns": build.pronouns}
    figures = {"sun": build.sun, "moon": build.moon, "shade": build.shade, "health": build.health, "fuel": build.fuel}
    return _filled({**names, **figures, "mods": list(build.mods), "owned": list(build.owned)})


def encounter_table(lookup: Lookup, encounter: Encounter) -> dict[str, Any]:
    groups = [_group_table(lookup, group) for group in encounter.groups]
    return _filled({"name": encounter.name, "faction": encounter.faction, "notes": encounter.notes, "group": groups})


def _group_table(lookup: Lookup, group: Group) -> dict[str, Any]:
    arrival, block = group.arrival, group.arrival.block
    if enemy := find_enemy(lookup, block.name):
        overrides = _overrides(enemy.variant(block.variant), block)
    else:
        # Its Health is what marks it as made up, and not misspelt.
        overrides = {"health": block.health or "none", **_overrides(improvised(block.name), block)}
    place = {"band": arrival.band.id, "behind": arrival.behind or "", "spot": arrival.spot}
    table = {"enemy": block.name, "variant": block.variant, "count": arrival.count if arrival.count > 1 else ""}
    return _filled({**table, **place, "hidden": arrival.hidden or "", "wave": group.wave or "", **overrides})


def _overrides(base: StatBlock, block: StatBlock) -> dict[str, Any]:
    """The fields in which a block differs from the one that it is laid over."""
    old, new = _block_table(base), _block_table(block)
    changed = {key: value for key, value in new.items() if value != old[key]}
    if "harm" in changed and block.attacks:
        changed["range"] = new["range"]
    return {key: "none" if changed[key] == [] else changed[key] for key in new if key in changed and new[key] != ""}


def _block_table(block: StatBlock) -> dict[str, Any]:
    first = block.attacks[0] if block.attacks else None
    return {
        "faction": block.faction,
        "elite": block.elite,
        "health": block.health or "none",
        "harm": first.harm if first else "none",
        "range": first.range.id if first else "",
        "attacks": [f"{attack.harm} {attack.range}" for attack in block.attacks[1:]],
        "keywords": list(map(str, block.keywords)),
        "moves": list(map(str, block.moves)),
        "commands": list(map(str, block.commands)),
        "followers": list(map(str, block.followers)),
        "lair": block.lair,
        "notes": block.notes,
    }


def _filled(table: Table) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value not in ("", [])}


def plain_keys(table: Table) -> dict[str, Any]:
    """A typed table with its keys as the readers know them."""
    return {slug(key): value for key, value in table.items()}
