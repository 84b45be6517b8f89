"""Enemies, Sparks and squads as the previews show them, with the numbers that a combat would use."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from textual.content import Content

from nova_tui.campaign.squads import own_copies_warning
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.blocks import Arrival, StatBlock
from nova_tui.systems.nova.prep.block_sheet import block_sheet
from nova_tui.systems.nova.prep.builds import Build, Squad, broken_rules
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.encounters import cost
from nova_tui.systems.nova.prep.enemies import Enemy
from nova_tui.systems.nova.prep.printing import build_sheet
from nova_tui.ui.forms import text
from nova_tui.ui.forms.cards import sheet_card


def enemy_card(lookup: Lookup, enemy: Enemy, played: Iterable[Content] = ()) -> Content:
    """An enemy's block, then `played`, and then its Variants, each showing only the rows that differ."""
    own = block_card(enemy.block)
    rows = [own, *_escort_cost(lookup, enemy.block), *played]
    shared = set(own.plain.splitlines())
    for variant in enemy.variants:
        rows += (Content(), *(row for row in block_card(variant).split() if row.plain not in shared))
    return text.lines(rows)


def block_card(block: StatBlock) -> Content:
    return sheet_card(block_sheet(block))


def block_name(block: StatBlock) -> str:
    return block.name + (f" ({block.variant})" if block.variant else "") + (" ★" if block.elite else "")


def _escort_cost(lookup: Lookup, block: StatBlock) -> Iterator[Content]:
    with suppress(Refusal):
        if block.followers:
            yield text.plain(f"Takes {cost(lookup, Arrival(block))} from the pool, Followers included.")


def spark_card(lookup: Lookup, build: Build) -> Content:
    spark_class = load_class(lookup, build.class_name)
    sheet = build_sheet(lookup, build)
    notes = [text.notes(words) for words in (build.description, spark_class.text) if words]
    return text.lines([sheet_card(evolve(sheet, notes=()), broken_rules(build, spark_class)), *text.after_gap(notes)])


def own_copies(folders: Folders, name: str) -> list[Content]:
    """What goes above the card of a Spark that a campaign has a copy of, which no edit here reaches."""
    warning = own_copies_warning(folders, name)
    return [text.warning(warning), Content()] if warning else []


def squad_card(lookup: Lookup, squad: Squad) -> Content:
    rows = [text.title(squad.name), *([text.notes(squad.notes)] if squad.notes else [])]
    for build in squad.sparks:
        sheet = build_sheet(lookup, build)
        installed = (*(mod for ability in sheet.abilities for mod in ability.mods), *sheet.mods)
        # Each Spark's meters and mods take a line each, so that the whole squad fits.
        maxima = " · ".join(f"{meter.label} {meter.most}" for meter in sheet.meters)
        mods = tuple(mod.name for mod in installed)
        brief = CharacterSheet(sheet.handle, sheet.name, sheet.subtitle, maxima, figures=sheet.figures, badges=mods)
        rows += (Content(), sheet_card(brief, broken_rules(build, load_class(lookup, build.class_name))))
    return text.lines(rows if squad.sparks else [*rows, "", text.muted("No Sparks yet. Press Enter on + Add a Spark.")])
