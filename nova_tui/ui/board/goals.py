"""The rows above the board that keep objectives and clocks in sight."""

from collections.abc import Sequence
from functools import lru_cache

from nova_tui.core.display import ClockRow, ObjectiveRow
from nova_tui.ui.board.field import Battlefield
from nova_tui.ui.canvas.line import Line, Span, cut, flow, line, spread, width_of

_TALL = 30
_MOST_PIPS = 12
_GAP = "   "
_STATUSES = {"open": ("◆", "accent"), "won": ("✓", "heal"), "lost": ("✗", "harm")}
#: From the fullest form to the briefest: whether conditions are shown, whether pips are, and the longest name.
_FORMS = ((True, True, 80), (False, True, 80), (False, False, 80), (False, False, 16), (False, False, 9))


def goal_rows(field: Battlefield, width: int, height: int) -> Sequence[Line]:
    """For a screen of this size. There are none in a fight with no objective or clock."""
    if not (field.objectives or field.clocks):
        return []
    return _rows(field.objectives, field.clocks, width, 3 if height >= _TALL else 2)


@lru_cache(maxsize=16)
def _rows(objectives: tuple[ObjectiveRow, ...], clocks: tuple[ClockRow, ...], width: int, most: int) -> Sequence[Line]:
    """In the fullest form that fits `most` rows. What is left out even so is counted."""
    for terms, pips, longest in _FORMS:
        parts = [_objective(objective, terms, longest) for objective in objectives]
        parts += (_clock(clock, pips, longest) for clock in clocks)
        rows = flow(parts, width - 2, _GAP)
        # The conditions are not worth taking the board's last spare row.
        room = max(1, most - 1) if terms else most
        if len(rows) <= room and all(width_of(row) <= width - 2 for row in rows):
            return [(Span(" "), *row) for row in rows]
    shown = len(parts)
    while shown and len(flow(parts[:shown], width - 12, _GAP)) > most:
        shown -= 1
    *rows, last = ((Span(" "), *row) for row in flow(parts[:shown], width - 12, _GAP) or [()])
    return [*rows, spread(last, line(f"+{len(parts) - shown} more ", "accent"), width)]


def _objective(objective: ObjectiveRow, terms: bool, longest: int) -> Line:
    sign, colour = _STATUSES[objective.status]
    spans = [Span(f"{sign} ", f"{colour} bold"), *cut(line(objective.name, "bold"), longest)]
    if objective.status != "open":
        spans.append(Span(f" {objective.status.upper()}", f"{colour} bold"))
    if objective.hidden:
        spans.append(Span(" (hidden)", "muted"))
    if terms and objective.terms and objective.status == "open":
        spans.append(Span(f" {objective.terms}", "muted"))
    return tuple(spans)


def _clock(clock: ClockRow, pips: bool, longest: int) -> Line:
    full = clock.filled >= clock.size
    colour = "harm" if full else "warning"
    spans = [*cut(line(clock.name, "bold"), longest), Span(" ")]
    if pips and clock.size <= _MOST_PIPS:
        spans += (Span("●" * clock.filled, colour), Span("○" * (clock.size - clock.filled) + " ", "muted"))
    spans += (Span(str(clock.filled), f"{colour} bold"), Span(f"/{clock.size}", "muted"))
    if full:
        spans.append(Span(" FULL", "harm bold"))
    elif clock.per_round and pips:
        spans.append(Span(" +1 a round", "muted"))
    if clock.hidden:
        spans.append(Span(" (hidden)", "muted"))
    return tuple(spans)
