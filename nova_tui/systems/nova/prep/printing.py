"""Sparks and stat blocks as they are printed."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve

from nova_tui.core.character_sheet import CharacterSheet, Feature, Figure, SheetAbility
from nova_tui.core.content import Lookup
from nova_tui.core.display import Meter
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep.builds import Build, Squad, assemble
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.state import Unit
from nova_tui.systems.nova.view import fresh_sheet


def build_sheet(lookup: Lookup, build: Build) -> CharacterSheet:
    """At its maxima, with the mods that it owns but has not installed."""
    spark_class = load_class(lookup, build.class_name)
    spark = assemble(build, spark_class)
    spare = Counter(spark_class.mod(name).mod.id for name in build.owned)
    spare -= Counter(mod.id for mod in spark.sheet.mods)
    features = []
    for mod_id, copies in spare.items():
        mod = spark_class.mod(mod_id).mod
        features.append(Feature(mod.name if copies == 1 else f"{mod.name} ×{copies}", mod.text))
    sheet = fresh_sheet(spark)
    return evolve(sheet, abilities=tuple(_fuel_noted(spark, sheet)), spare_mods=tuple(features))


def _fuel_noted(spark: Unit, sheet: CharacterSheet) -> Iterator[SheetAbility]:
    """Adds a note that a number which is the Spark's current Fuel will fall, since paper cannot follow it."""
    emptied = fresh_sheet(evolve(spark, fuel=0))
    for full, empty in zip(sheet.abilities, emptied.abilities, strict=True):
        yield full if full == empty else evolve(full, text=f"{full.text} That is on full Fuel: 1 less for each spent.")


def spark_printout(lookup: Lookup, build: Build) -> tuple[CharacterSheet, ...]:
    return (build_sheet(lookup, build),)


def squad_printout(lookup: Lookup, squad: Squad) -> tuple[CharacterSheet, ...]:
    return tuple(build_sheet(lookup, build) for build in squad.sparks)


def block_sheet(block: StatBlock, handle: str = "", name: str = "") -> CharacterSheet:
    """`name` is what a reskin is called."""
    reskinned = f"as {block.name}" if name not in ("", block.name) else ""
    side = "" if block.side == "enemy" else block.side.title()
    about = (side, "Elite" if block.elite else "", block.variant, reskinned)
    lists = (
        *(Feature("", str(keyword)) for keyword in block.keywords),
        *(Feature("Move", str(move)) for move in block.moves),
        *(Feature("Command", str(command)) for command in block.commands),
        Feature("Followers", ", ".join(map(str, block.followers))),
        Feature("Lair", block.lair),
    )
    return CharacterSheet(
        handle,
        name or block.name,
        " · ".join(filter(None, about)),
        meters=(Meter("Health", block.health, block.health),) if block.health else (),
        figures=tuple(Figure("Harm", f"{attack.harm} {attack.range}") for attack in block.attacks),
        lists=tuple(feature for feature in lists if feature.text),
        notes=tuple(block.notes.splitlines()),
    )
