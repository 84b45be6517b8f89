"""A combat as the players know it. Only the system's `players_` functions are asked what happened."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.plain_text import goal_texts
from nova_tui.combat.players_log import told
from nova_tui.core.display import Board, Credit, LogLine, Row
from nova_tui.core.events import Json
from nova_tui.handouts.reports.summary import Chart, Figures, Summary


def recap(past: CombatHistory) -> tuple[Summary, list[tuple[LogLine, ...]]]:
    """The players' summary and log. A step that they were not told of is left out, and leaves no gap in the numbers."""
    system, state = past.system, past.system.initial
    figures, log, healths = Figures(system.players_columns), [], []
    for number in range(1, len(past) + 1):
        lines = []
        for event in past.history.step(number).events:
            before, state = state, system.apply(state, event)
            if system.begun(state) and not system.begun(before):
                figures.add(Credit(row.handle, row.name, "", 0) for row in _squad(system.players_board(state)))
            if new := told(system, before, event, state):
                lines += new
                figures.add(system.credits(before, event))
                if new[-1].tone == "round":
                    healths.append(_squad_health(system.players_board(before)))
        if lines:
            log.append(tuple(lines))
    board = system.players_board(state)
    summary = Summary(
        board.title,
        " · ".join((system.name, *board.status[:2], "the players' recap")),
        system.players_columns,
        figures.rows,
        Chart.of([{"The squad": health} for health in (*healths, _squad_health(board))]),
        goal_texts(board),
        tuple(_enemies(system.players_json(state))),
    )
    return summary, log


def _squad(board: Board) -> list[Row]:
    return [row for group in board.groups for row in group.rows if row.side == "squad"]


def _squad_health(board: Board) -> int:
    return sum(max(0, meter.value) for row in _squad(board) if row.standing != "out" for meter in row.meters[:1])


def _enemies(data: Json) -> Iterator[str]:
    """A line for each name, such as `Hound ×3: 2 dead, 1 hurt`."""
    fates: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for unit in data["units"].values():
        if unit["kind"] == "enemy":
            # To the players, an enemy's Health is a word.
            wounds = unit.get("wounds") or unit["health"]
            fates[unit["name"]][wounds if unit["status"] == "active" else unit["status"]] += 1
    for name, counts in fates.items():
        if counts.total() == 1:
            yield f"{name}: {next(iter(counts))}"
        else:
            yield f"{name} ×{counts.total()}: {', '.join(f'{count} {fate}' for fate, count in counts.items())}"
