"""The rows above the board that keep objectives and clocks in sight."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nova_tui.core.display import ClockRow, ObjectiveRow
from nova_tui.ui.board.field import Battlefield
from nova_tui.ui.canvas.line import Line, Span, cut, flow, line, spread, width_of

_TALL = 30
_MOST_PIPS = 12
_COUNT_WIDTH = 12
_GAP = "   "
_STATUSES = {"open": ("◆", "accent"), "won": ("✓", "heal"), "lost": ("✗", "harm")}


class _Detail(NamedTuple):
    """How much is said, and on how many rows."""

    rows: int
    conditions: bool = False
    pace: bool = False
    pips: bool = False
    longest_name: int = 80


#: The forms for a short screen, where a row of the board is worth more than any detail. The first that fits is used.
_SHORT_FORMS = (
    _Detail(1, conditions=True, pace=True, pips=True),
    _Detail(1, pace=True, pips=True),
    _Detail(1, pips=True),
    _Detail(1),
    _Detail(2, pips=True),
    _Detail(2),
    _Detail(2, longest_name=16),
    _Detail(2, longest_name=9),
)
_TALL_FORMS = (
    _Detail(2, conditions=True, pace=True, pips=True),
    _Detail(2, pace=True, pips=True),
    _Detail(3, pips=True),
    _Detail(3, longest_name=16),
    _Detail(3, longest_name=9),
)


def goal_rows(field: Battlefield, width: int, height: int) -> Sequence[Line]:
    """The rows of objectives and clocks for a screen of this size. There are none if the fight has neither."""
    if not (field.objectives or field.clocks):
        return []
    return _rows(field.objectives, field.clocks, width, _TALL_FORMS if height >= _TALL else _SHORT_FORMS)


@lru_cache(maxsize=16)
def _rows(
    objectives: tuple[ObjectiveRow, ...], clocks: tuple[ClockRow, ...], width: int, forms: tuple[_Detail, ...]
) -> Sequence[Line]:
    for form in forms:
        parts = [*(_objective(objective, form) for objective in objectives), *(_clock(one, form) for one in clocks)]
        rows = flow(parts, width - 2, _GAP)
        if len(rows) <= form.rows and all(width_of(row) <= width - 2 for row in rows):
            return [(Span(" "), *row) for row in rows]
    return _with_count(parts, width, forms[-1].rows)


def _with_count(parts: list[Line], width: int, most: int) -> list[Line]:
    """As many parts as fit in `most` rows, and the number left out."""
    shown = len(parts)
    while shown and len(flow(parts[:shown], width - _COUNT_WIDTH, _GAP)) > most:
        shown -= 1
    *rows, last = ((Span(" "), *row) for row in flow(parts[:shown], width - _COUNT_WIDTH, _GAP) or [()])
    return [*rows, spread(last, line(f"+{len(parts) - shown} more ", "accent"), width)]


def _objective(objective: ObjectiveRow, form: _Detail) -> Line:
    sign, colour = _STATUSES[objective.status]
    spans = [Span(f"{sign} ", f"{colour} bold"), *cut(line(objective.name, "bold"), form.longest_name)]
    if objective.status != "open":
        spans.append(Span(f" {objective.status.upper()}", f"{colour} bold"))
    if objective.hidden:
        spans.append(Span(" (hidden)", "muted"))
    if form.conditions and objective.terms and objective.status == "open":
        spans.append(Span(f" {objective.terms}", "muted"))
    return tuple(spans)


def _clock(clock: ClockRow, form: _Detail) -> Line:
    full = clock.filled >= clock.size
    colour = "harm" if full else "warning"
    spans = [*cut(line(clock.name, "bold"), form.longest_name), Span(" ")]
    if form.pips and clock.size <= _MOST_PIPS:
        spans += (Span("●" * clock.filled, colour), Span("○" * (clock.size - clock.filled) + " ", "muted"))
    spans += (Span(str(clock.filled), f"{colour} bold"), Span(f"/{clock.size}", "muted"))
    if full:
        spans.append(Span(" FULL", "harm bold"))
    elif clock.per_round and form.pace:
        spans.append(Span(" +1 a round", "muted"))
    if clock.until and form.pace:
        spans.append(Span(f" for the {clock.until}", "muted"))
    if clock.hidden:
        spans.append(Span(" (hidden)", "muted"))
    return tuple(spans)
