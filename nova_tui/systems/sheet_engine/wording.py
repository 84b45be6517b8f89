"""Phrases that the board, the log and the pickers share."""

from collections.abc import Iterable, Mapping

from nova_tui.core.character_sheet import Figure
from nova_tui.core.text import titled
from nova_tui.systems.sheet_engine.layout import Layout, Stat
from nova_tui.systems.sheet_engine.state import Condition, State, Unit

#: The parts of a sum: each a signed amount and its name.
Terms = Iterable[tuple[int, str]]

_ENDS = {"turn": "to turn's end", "next-turn": "to next turn"}


def sum_text(first: object, terms: Terms) -> str:
    return " ".join((str(first), *(f"{amount:+} {name}" for amount, name in terms if amount)))


def total_of(terms: Terms) -> int:
    return sum(amount for amount, _ in terms)


def items_text(items: Mapping[str, int]) -> str:
    return ", ".join(f"{titled(name)} {rank}" if rank else titled(name) for name, rank in items.items())


def condition_text(state: State, condition: Condition) -> str:
    other = state.label(condition.other)
    ends = f"to end of round {condition.last}" if condition.until == "round" else _ENDS.get(condition.until)
    parts = (titled(condition.name), other, str(condition.amount or ""), f"({ends})" if ends else "")
    return " ".join(filter(None, parts))


def stat_figure(stat: Stat, unit: Unit) -> Figure:
    return Figure(stat.label, f"{unit[stat.key]}/{unit.most(stat.key)}" if stat.pool else str(unit[stat.key]))


def vitals(layout: Layout, unit: Unit) -> str:
    """A unit's status and main figures. What matters most comes first, since a narrow list cuts the end."""
    notes = ([unit.status] if unit.status != layout.fresh else []) + (["hidden"] if unit.hidden else [])
    shown = (stat for stat in layout.stats if stat.key == "health" or (stat.vital and unit.has(stat.key)))
    return " · ".join((*notes, *(str(stat_figure(stat, unit)) for stat in shown)))
