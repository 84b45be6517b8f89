"""Rolls a mission, or one part of it again, on the book's tables.

Our readings of the open points are M1-M8 in docs/reference/campaigns.md.
"""

from collections.abc import Callable, Iterable
from random import Random

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.prep.mission_tables import FACTIONS, STRUCTURES, THEMES, TYPES, ZONES
from nova_tui.systems.nova.prep.missions import MissionType, Plan

#: Gives one face of a d6.
Die = Callable[[], int]

_ELITE, _TWICE = 5, 6


def d6(rng: Random) -> Die:
    return lambda: rng.randint(1, 6)


def roll_plan(rng: Random, zone: str = "") -> Plan:
    die = d6(rng)
    factions, elite = roll_factions(die)
    return in_zone(Plan(types=roll_types(die), factions=factions, elite=elite), zone or roll_zone(die), rng)


def reroll(plan: Plan, part: str, rng: Random) -> Plan:

    die, zone = d6(rng), ZONES[plan.zone or "crimson"]
    match part:
        case "zone":
            return in_zone(plan, roll_zone(die), rng)
        case "pool":
            return evolve(plan, pool=rng.randint(*zone.pool))
        case "types":
            return evolve(plan, types=roll_types(die))
        case "factions":
            factions, elite = roll_factions(die)
            return evolve(plan, factions=factions, elite=elite)
        case "elite":
            return evolve(plan, elite=roll_factions(die)[1])
        case "themes":
            return evolve(plan, themes=_different(die, THEMES, zone.themes))
        case "structures":
            return evolve(plan, structures=_different(die, STRUCTURES, zone.structures), locales=())
    raise ValueError(part)


def in_zone(plan: Plan, zone: str, rng: Random) -> Plan:
    """The plan in another zone. It keeps as much of the location as the zone has room for, and rolls the rest."""
    die, shape = d6(rng), ZONES[zone]
    structures = _different(die, STRUCTURES, shape.structures, plan.structures)
    return evolve(
        plan,
        zone=zone,
        pool=plan.pool if shape.pool[0] <= plan.pool <= shape.pool[1] else rng.randint(*shape.pool),
        themes=_different(die, THEMES, shape.themes, plan.themes),
        structures=structures,
    )


def roll_zone(die: Die) -> str:
    face = die()
    return next(name for name, zone in ZONES.items() if face in zone.faces)


def roll_types(die: Die) -> tuple[MissionType, ...]:
    """Rolls the mission's types. With no GM to ask, "GM's choice" is rolled again until it gives a type (M2)."""
    face, names = die(), list(TYPES)
    kinds = _different(die, names, 2 if face == _TWICE else 1, names[face - 1 : face])
    return tuple(MissionType(kind, list(TYPES[kind])[(die() - 1) // 2]) for kind in kinds)


def roll_factions(die: Die) -> tuple[tuple[str, ...], bool]:
    """Rolls the factions, and whether there is an Elite. There are at most two factions and one Elite (M3, M4)."""
    factions: list[str] = []
    wanted, elite = 1, False
    while len(factions) < wanted:
        face = die()
        if face == _ELITE:
            elite = True
        elif face == _TWICE:
            wanted = 2
        elif FACTIONS[face - 1] not in factions:
            factions.append(FACTIONS[face - 1])
    return tuple(factions), elite


def roll_locale(die: Die, structure: str) -> str:
    return STRUCTURES[structure][die() + die()]


def _different(die: Die, table: Iterable[str], count: int, kept: Iterable[str] = ()) -> tuple[str, ...]:
    """Rolls `count` different rows. Repeats, and faces past the table's end, are rolled again (M4, M5)."""
    rows, found = list(table), list(kept)[:count]
    while len(found) < count:
        face = die()
        found += (row for row in rows[face - 1 : face] if row not in found)
    return tuple(found)
