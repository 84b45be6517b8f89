"""Sparks as they are printed."""

from collections import Counter
from collections.abc import Iterator

from nova_tui.core.character_sheet import CharacterSheet, Feature, SheetAbility
from nova_tui.core.content import Lookup
from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.prep.builds import Build, Squad, assemble
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.state import Unit
from nova_tui.systems.nova.views.view import fresh_sheet


def build_sheet(lookup: Lookup, build: Build) -> CharacterSheet:
    """A Spark's sheet, at its maxima and with the mods that it owns but has not installed."""
    spark_class = load_class(lookup, build.class_name)
    spark = assemble(build, spark_class)
    spare = Counter(spark_class.mod(name).mod.id for name in build.owned)
    spare -= Counter(mod.id for mod in spark.sheet.mods)
    features = []
    for mod_id, copies in spare.items():
        mod = spark_class.mod(mod_id).mod
        features.append(Feature(mod.name if copies == 1 else f"{mod.name} ×{copies}", mod.text))
    sheet = fresh_sheet(spark)
    return evolve(
        sheet,
        byline=" · ".join(filter(None, (sheet.byline, build.player and f"played by {build.player}"))),
        abilities=tuple(_fuel_noted(spark, sheet)),
        notes=tuple(build.description.splitlines()),
        spare_mods=tuple(features),
    )


def _fuel_noted(spark: Unit, sheet: CharacterSheet) -> Iterator[SheetAbility]:
    """The sheet's abilities, with a note on any that depends on current Fuel, since paper cannot follow that."""
    emptied = fresh_sheet(evolve(spark, fuel=0))
    for full, empty in zip(sheet.abilities, emptied.abilities, strict=True):
        yield full if full == empty else evolve(full, text=f"{full.text} That is on full Fuel: 1 less for each spent.")


def spark_printout(lookup: Lookup, build: Build) -> tuple[CharacterSheet, ...]:
    return (build_sheet(lookup, build),)


def squad_printout(lookup: Lookup, squad: Squad) -> tuple[CharacterSheet, ...]:
    return tuple(build_sheet(lookup, build) for build in squad.sparks)
