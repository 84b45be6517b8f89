"""Enemies, Sparks and squads as the previews show them, with the numbers that a combat would use."""

from collections.abc import Iterator
from contextlib import suppress

from textual.content import Content

from nova_tui.core.character_sheet import CharacterSheet, SheetAbility
from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.blocks import Arrival, StatBlock
from nova_tui.systems.nova.prep.builds import Build, Squad, assemble, broken_rules
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.encounters import cost
from nova_tui.systems.nova.prep.enemies import Enemy
from nova_tui.systems.nova.view import fresh_sheet
from nova_tui.ui.forms import text

_MOST_PIPS = 12


def enemy_card(lookup: Lookup, enemy: Enemy) -> Content:
    rows = [*_block_rows(enemy.block), *_escort_cost(lookup, enemy.block)]
    base = {row.plain for row in rows}
    for variant in enemy.variants:
        differing = (row for row in _block_rows(variant) if row.plain not in base)
        rows += (Content(), *differing)
    return text.lines(rows)


def block_card(block: StatBlock) -> Content:
    return text.lines(_block_rows(block))


def block_name(block: StatBlock) -> str:
    return block.name + (f" ({block.variant})" if block.variant else "") + (" ★" if block.elite else "")


def _block_rows(block: StatBlock) -> Iterator[Content]:
    yield text.title(block_name(block))
    side = "" if block.side == "enemy" else block.side.title()
    if kind := " · ".join(filter(None, (side, "Elite" if block.elite else "", block.faction))):
        yield text.muted(kind)
    yield Content()
    yield _figure("Health", block.health, "■") if block.health else text.muted("No Health: it cannot be harmed")
    if block.attacks:
        yield text.strong(" · ".join(map(str, block.attacks)))
    for keyword in block.keywords:
        aside = "(reminder)" if any(effect.kind == "text" for effect in keyword.effects) else ""
        yield text.joined(text.plain(str(keyword)).stylize("$secondary"), text.muted(aside), between=" ")
    for move in block.moves:
        yield _labelled("Move", str(move), "reminder" if all(effect.kind == "text" for effect in move.effects) else "")
    yield from (
        _labelled("Command", str(order), "reminder" if order.kind == "text" else "") for order in block.commands
    )
    if block.followers:
        yield _labelled("Followers", ", ".join(map(str, block.followers)))
    if block.lair:
        yield _labelled("Lair", block.lair)
    if block.notes:
        yield from (Content(), text.notes(block.notes))


def _escort_cost(lookup: Lookup, block: StatBlock) -> Iterator[Content]:
    with suppress(Refusal):
        if block.followers:
            yield text.plain(f"Takes {cost(lookup, Arrival(block))} from the pool, Followers included.")


def spark_card(lookup: Lookup, build: Build) -> Content:
    sheet, warnings = _assembled(lookup, build)
    rows = [_title(sheet), *([text.muted(sheet.byline)] if sheet.byline else []), *warnings]
    rows += (_figure(meter.label, meter.most, "●" if index else "■") for index, meter in enumerate(sheet.meters))
    rows.append(_figures(sheet))
    rows += (row for ability in sheet.abilities for row in (Content(), *ability_rows(ability)))
    if sheet.mods:
        rows += (Content(), text.strong("Mods"), *(_labelled(mod.name, text.prose(mod.text)) for mod in sheet.mods))
    if about := load_class(lookup, build.class_name).text:
        rows += (Content(), text.notes(about))
    return text.lines(rows)


def ability_rows(ability: SheetAbility) -> tuple[Content, Content]:
    mods = text.plain(" ".join(f"+{mod.name}" for mod in ability.mods)).stylize("$secondary")
    head = text.joined(text.strong(ability.name), text.muted(ability.cost or ability.kind), mods, between="  ")
    return head, text.prose(ability.text)


def squad_card(lookup: Lookup, squad: Squad) -> Content:
    rows = [text.title(squad.name), *([text.notes(squad.notes)] if squad.notes else [])]
    for build in squad.sparks:
        sheet, warnings = _assembled(lookup, build)
        installed = (*(mod for ability in sheet.abilities for mod in ability.mods), *sheet.mods)
        mods = ", ".join(mod.name for mod in installed)
        rows += (Content(), _title(sheet), text.plain(" · ".join(f"{m.label} {m.most}" for m in sheet.meters)))
        rows += filter(None, (_figures(sheet), text.plain(mods).stylize("$secondary"), *warnings))
    return text.lines(rows if squad.sparks else [*rows, "", text.muted("No Sparks yet. Press Enter on + Add a Spark.")])


def _assembled(lookup: Lookup, build: Build) -> tuple[CharacterSheet, list[Content]]:
    spark_class = load_class(lookup, build.class_name)
    return fresh_sheet(assemble(build, spark_class)), list(map(text.warning, broken_rules(build, spark_class)))


def _title(sheet: CharacterSheet) -> Content:
    return text.joined(text.title(sheet.name), sheet.subtitle, between=" · ")


def _figures(sheet: CharacterSheet) -> Content:
    return text.plain(" · ".join(map(str, sheet.figures)))


def _figure(label: str, value: int, pip: str) -> Content:
    pips = text.plain(pip * min(value, _MOST_PIPS) + ("…" if value > _MOST_PIPS else ""))
    return text.joined(text.strong(f"{label:<6} {value}"), pips.stylize("$success"), between=" ")


def _labelled(label: str, words: text.Words, aside: str = "") -> Content:
    return text.joined(text.muted(f"{label} ·"), words, text.muted(aside and f"({aside})"), between=" ")
