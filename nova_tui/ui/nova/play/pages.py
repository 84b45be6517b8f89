"""The Squad and Enemies screens: whole sheets and whole stat blocks."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby

from attrs import evolve

from nova_tui.systems.nova import sheets, view
from nova_tui.systems.nova.blocks import ATTRIBUTES, Ability, StatBlock
from nova_tui.systems.nova.conditions import badges
from nova_tui.systems.nova.state import State, Unit
from nova_tui.ui.board.cards import Card, entry
from nova_tui.ui.canvas.line import Line, Span, flow, joined, line, spread, styled, wrap
from nova_tui.ui.canvas.parts import meter
from nova_tui.ui.nova.play.field import card_row, spot_name
from nova_tui.ui.play.keys import Act, Keymap
from nova_tui.ui.play.presenter import Pane


def squad(state: State) -> list[Pane]:
    return [
        Pane(_title(spark, spark.sheet.class_name, spark.handle == state.active), partial(_sheet, state, spark))
        for spark in state.sparks
    ]


def enemies(state: State, keys: Keymap) -> list[Pane]:
    bands = view.by_band(state)
    if not any(bands.values()):
        return [Pane(line("No enemies", "bold"), lambda *_: [keys.hint("add", "add enemies")])]
    return [
        Pane(line(str(band), "bold"), partial(_blocks, state, units), slim=not units) for band, units in bands.items()
    ]


def block_pane(state: State, unit: Unit, threats: list[Line]) -> Pane:
    def body(width: int, height: int) -> list[Line]:
        held = [line(badge, "badge bold") for badge in badges(state, unit)]
        now = (*((Span("→ ", "faint"), *threat) for threat in threats), *flow(held, width, " · "))
        return [*(part for whole in now for part in wrap(whole, width, 2)), *_stat_block(unit.block, width)]

    return Pane(_title(unit, ""), body)


def _title(unit: Unit, about: str, active: bool = False) -> Line:
    return joined((line(unit.label, "accent bold" if active else "bold"), line(about, "muted") if about else ()))


def _sheet(state: State, spark: Unit, width: int, height: int) -> list[Line]:
    row, sheet = view.row(state, spark), spark.sheet
    pilot = " · ".join(filter(None, (sheet.pilot, sheet.pronouns)))
    lines = [line(pilot, "muted italic")] if pilot else []
    for index, gauge in enumerate(row.meters):
        lines.append((Span(f"{gauge.label:7}", "muted"), *meter(gauge, min(12, width - 13), vital=not index)))
    lines.append(joined((_attribute(state, spark, name) for name in ATTRIBUTES), "  "))
    lines += wrap(line(" · ".join(row.badges), "badge"), width) if row.badges else ()
    for ability in sheet.abilities:
        lines += _ability(state, spark, ability, width)
    if persistent := [mod for mod in sheet.mods if not mod.ability]:
        lines += [(), line("Mods", "bold")]
        lines += (part for mod in persistent for part in _mod(mod.name, mod.text, width))
    return lines


def _attribute(state: State, spark: Unit, name: str) -> Line:
    spans = (Span(f"{name.title()} ", "muted"), Span(str(sheets.attribute(state, spark, name)), "bold"))
    return styled(spans, action=Act("command", f"roll {spark.handle} {name}"))


def _ability(state: State, spark: Unit, ability: Ability, width: int) -> list[Line]:
    figures, power = sheets.Figures(state, spark, ability), ability.kind == "power"
    kind = line(f"{figures.cost} Fuel", "fuel") if power else line(ability.kind.title(), "muted")
    head = spread(line(ability.name, "accent bold"), kind, width)
    use = Act("command", f"use {ability.id} by={spark.handle}") if power else None
    mods = (part for mod in figures.mods for part in _mod(mod.name, mod.text, width))
    return [(), styled(head, action=use), *wrap(line(figures.text()), width), *mods]


def _mod(name: str, text: str, width: int) -> tuple[Line, ...]:
    return wrap((Span(f"+ {name} ", "badge"), Span(text, "muted")), width, 2)


def _blocks(state: State, units: list[Unit], width: int, height: int) -> list[Line]:
    """Enemies of one kind in one spot share their stat block."""
    lines: list[Line] = []
    for spot, there in groupby(units, lambda unit: unit.spot):
        lines.append(line(spot_name(spot), "muted italic"))
        for block, alike in groupby(there, lambda unit: unit.block):
            for row in filter(None, (card_row(state, unit.handle) for unit in alike)):
                bare = evolve(row, subtitle="") if row.badges else row
                lines += entry(Card(bare, bare), width, 9 if row.badges else 0)
            lines += [*((Span("  "), *part) for part in _stat_block(block, width - 2)), ()]
    return lines


def _stat_block(block: StatBlock, width: int) -> list[Line]:
    def labelled(label: str, things: Iterable[object]) -> Iterator[Line]:
        return ((Span(f"{label} ", "fuel"), Span(str(thing))) for thing in things)

    kind = " · ".join(filter(None, ("Elite" if block.elite else "", block.variant, block.faction)))
    lines = [
        line(kind, "muted"),
        line(" · ".join(map(str, block.attacks)), "harm"),
        *(line(str(keyword), "badge") for keyword in block.keywords),
        *labelled("Move", block.moves),
        *labelled("Command", block.commands),
        *labelled("Followers", block.followers),
        *labelled("Lair", [block.lair] if block.lair else []),
    ]
    notes = wrap(line(block.notes, "muted italic"), width) if block.notes else ()
    return [*(part for whole in lines if whole[-1].text for part in wrap(whole, width, 2)), *notes]
