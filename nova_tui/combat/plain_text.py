"""The board and the log as plain text, for a terminal with no screen."""

from collections.abc import Iterator, Sequence

from nova_tui.core.display import Board, LogLine, Row

_MARKS = {"ready": " ", "active": ">", "done": "+", "out": "x"}


def board_text(board: Board) -> str:
    lines = [board.title, " · ".join(board.status)]
    for group in board.groups:
        if group.rows:
            lines += ["", group.title, *map(_row_text, group.rows)]
    if board.reminders:
        lines += ["", *board.reminders]
    return "\n".join(lines)


def log_text(number: int | None, lines: Sequence[LogLine]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"{number if number and not index else '':>4}  {line.text}"


def _row_text(row: Row) -> str:
    handle = "" if row.handle == row.name.lower() else row.handle
    meters = (f"{meter.label} {meter.value}/{meter.most}" for meter in row.meters)
    place = f"at {row.place}" if row.place else ""
    parts = (f"{handle} {row.name}".strip(), row.subtitle, *meters, place, ", ".join(row.badges))
    return f" {_MARKS[row.standing]} " + " · ".join(filter(None, parts))
