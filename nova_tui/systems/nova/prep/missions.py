"""A mission as rolled or picked: reading it from typed fields, and putting it into words."""

from collections.abc import Iterable
from typing import Any

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import one_of, quoted, slug, titled
from nova_tui.systems.nova.prep.mission_tables import FACTIONS, STRUCTURES, THEMES, TYPES, ZONES


@frozen
class MissionType:
    type: str
    #: Empty if the GM named none, as the book's own example does (p. 60).
    variant: str = ""

    def __str__(self) -> str:
        return ": ".join(map(titled, filter(None, (self.type, self.variant))))

    @property
    def about(self) -> str:
        return TYPES[self.type].get(self.variant, "")


@frozen
class Plan:
    """A mission, as ids from the tables. A GM who picks may leave parts out, or take more than a zone suggests."""

    zone: str = ""
    pool: int = 0
    types: tuple[MissionType, ...] = ()
    factions: tuple[str, ...] = ()
    elite: bool = False
    themes: tuple[str, ...] = ()
    structures: tuple[str, ...] = ()
    #: Where the Sparks have been so far, in order.
    locales: tuple[str, ...] = ()

    @property
    def variants(self) -> list[str]:
        return [objective.variant for objective in self.types if objective.variant]


def read_plan(base: Plan, fields: Fields) -> Plan:
    zone = read_zone(fields.text("zone")) or base.zone
    return evolve(
        base,
        zone=zone,
        pool=fields.number("pool", base.pool if zone == base.zone else ZONES[zone].pool[0]),
        types=tuple(map(_mission_type, fields.texts("types", ";,"))) or base.types,
        factions=_ids(fields.texts("factions", ";,"), FACTIONS, "faction") or base.factions,
        elite=fields.flag("elite", base.elite),
        themes=read_themes(fields.texts("themes", ";,")) or base.themes,
        structures=_ids(fields.texts("structures", ";,"), STRUCTURES, "Structure") or base.structures,
        locales=fields.texts("locales") or base.locales,
    )


def read_zone(word: str) -> str:
    return word and one_of(slug(word).removeprefix("the-") or word, ZONES, "zone")


def read_themes(words: Iterable[str]) -> tuple[str, ...]:
    return _ids(words, THEMES, "Theme")


def theme_moves(themes: Iterable[str]) -> tuple[str, ...]:
    return tuple(f"{titled(theme)}: {move}" for theme in themes for move in THEMES[theme].moves)


def plan_json(plan: Plan) -> dict[str, Any]:
    return {
        "zone": plan.zone,
        "pool": plan.pool,
        "types": [{"type": objective.type, "variant": objective.variant} for objective in plan.types],
        "factions": list(plan.factions),
        "elite": plan.elite,
        "themes": list(plan.themes),
        "structures": list(plan.structures),
    }


def plan_table(plan: Plan) -> dict[str, Any]:
    """A plan as the table that `read_plan` reads back."""
    named = {part: [titled(name) for name in getattr(plan, part)] for part in ("factions", "themes", "structures")}
    return plan_json(plan) | named | {"types": list(map(str, plan.types)), "locales": list(plan.locales)}


def describe(plan: Plan) -> dict[str, tuple[str, str]]:
    """Each part's value in words, and a few words more about it."""
    zone = ZONES.get(plan.zone)
    return {
        "zone": (titled(plan.zone), zone.about if zone else ""),
        "pool": (f"{plan.pool} Health" if plan.pool else "", f"the zone suggests {zone.suggested}" if zone else ""),
        "types": (" + ".join(map(str, plan.types)), "; ".join(filter(None, (each.about for each in plan.types)))),
        "factions": (" + ".join(map(titled, plan.factions)), ""),
        "elite": ("Yes", "it and its Followers count against the pool") if plan.elite else ("No", ""),
        "themes": (" + ".join(map(titled, plan.themes)), "; ".join(THEMES[theme].mood for theme in plan.themes)),
        "structures": (", then ".join(map(titled, plan.structures)), ""),
        "locales": ("; ".join(plan.locales), ""),
    }


def working_title(plan: Plan) -> str:
    """Such as `Capture in the Pale Tangle`."""
    deed = titled(plan.types[0].variant or plan.types[0].type) if plan.types else "Mission"
    place = " ".join(map(titled, (*plan.themes[:1], *plan.structures[:1]) if plan.structures else ()))
    return f"{deed} in the {place}" if place else deed


def _ids(words: Iterable[str], known: Iterable[str], what: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one_of(word, known, what) for word in words))


def _mission_type(text: str) -> MissionType:
    """Reads `Recon: Capture`, or just `Recon`."""
    kind, *variants = slug(text).split("-")
    kind = one_of(kind or text, TYPES, "mission type")
    if variants[1:]:
        raise Refusal(f"{quoted(text)} should be a type and one variant, as in 'Recon: Capture'")
    return MissionType(kind, one_of(variants[0], TYPES[kind], f"variant of {titled(kind)}") if variants else "")
