"""The board and the log as plain text, for a terminal with no screen."""

from collections.abc import Iterator, Sequence

from nova_tui.core.display import Board, LogLine, Row
from nova_tui.core.unit_keys import labelled

_MARKS = {"ready": " ", "active": ">", "done": "+", "out": "x"}


def board_text(board: Board) -> str:
    lines = [board.title, " · ".join(board.status), *goal_texts(board)]
    for group in board.groups:
        if group.rows or group.places:
            lines += ["", group.title, *map(_row_text, group.rows), *(f"   Place: {place}" for place in group.places)]
    if board.reminders:
        lines += ["", *board.reminders]
    return "\n".join(lines)


def goal_texts(board: Board) -> tuple[str, ...]:
    """A line for each objective and each clock."""
    lines: list[tuple[str, ...]] = []
    for objective in board.objectives:
        hidden = "hidden" if objective.hidden else ""
        terms = objective.terms if objective.status == "open" else ""
        lines.append((f"Objective {objective.name}: {objective.status}", terms, hidden))
    for clock in board.clocks:
        pace, hidden = "one a round" if clock.per_round else "", "hidden" if clock.hidden else ""
        until = clock.until and f"for the {clock.until}"
        lines.append((f"Clock {clock.name}: {clock.filled}/{clock.size}", pace, until, hidden))
    return tuple(" · ".join(filter(None, parts)) for parts in lines)


def log_text(number: int | None, lines: Sequence[LogLine]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"{number if number and not index else '':>4}  {line.text}"


def _row_text(row: Row) -> str:
    meters = (f"{meter.label} {meter.value}/{meter.most}" for meter in row.meters)
    place = f"at {row.place}" if row.place else ""
    parts = (labelled(row.name, row.key), row.side_label, row.subtitle, *meters, place, ", ".join(row.badges))
    return f" {_MARKS[row.standing]} " + " · ".join(filter(None, parts))
