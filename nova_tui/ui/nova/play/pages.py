"""The Squad and Enemies screens: whole sheets and whole stat blocks."""

from functools import partial
from itertools import groupby

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.conditions import badges
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.views import view
from nova_tui.ui.board.cards import Card, entry
from nova_tui.ui.canvas.line import Line, Span, flow, line, wrap
from nova_tui.ui.nova.play.field import card_row, spot_name
from nova_tui.ui.play.keys import Keymap
from nova_tui.ui.play.presenter import Pane, sheet_pane
from nova_tui.ui.play.views.sheet import UNWRAPPED, sheet_lines


def squad(state: State) -> list[Pane]:
    return [sheet_pane(view.spark_sheet(state, spark), spark.handle == state.active) for spark in state.sparks]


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
        return [*(part for whole in now for part in wrap(whole, width, 2)), *stat_block_lines(unit.block, width)]

    return Pane(line(unit.label, "bold"), body)


def _blocks(state: State, units: list[Unit], width: int, height: int) -> list[Line]:
    """The stat blocks of some units. Enemies of one kind in one spot share a block."""
    lines: list[Line] = []
    for spot, there in groupby(units, lambda unit: unit.spot):
        lines.append(line(spot_name(spot), "muted italic"))
        for block, alike in groupby(there, lambda unit: unit.block):
            for row in filter(None, (card_row(state, unit.handle) for unit in alike)):
                bare = evolve(row, subtitle="") if row.badges else row
                lines += entry(Card(bare, bare), width, 9 if row.badges else 0)
            lines += [*((Span("  "), *part) for part in stat_block_lines(block, width - 2)), ()]
    return lines


def stat_block_lines(block: StatBlock, width: int = UNWRAPPED) -> list[Line]:
    """A stat block without its name and its Health, which each unit's own row has."""
    # Imported only now, so that the board does not wait for the content readers.
    from nova_tui.systems.nova.prep.block_sheet import block_sheet

    sheet = block_sheet(block)
    kind = wrap(line(sheet.subtitle, "muted"), width, 2) if sheet.subtitle else ()
    return [*kind, *sheet_lines(evolve(sheet, meters=()), width)]
