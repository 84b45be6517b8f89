"""The figures of a whole combat, in one pass over its steps. Screens and reports only lay them out."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from attrs import frozen

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.plain_text import goal_texts
from nova_tui.core.text import plural


@frozen
class Chart:
    """Each side's total Health as the fight began, and then at the end of each round."""

    labels: tuple[str, ...]
    sides: Mapping[str, tuple[int, ...]]

    @property
    def highest(self) -> int:
        return max([1, *(max(healths) for healths in self.sides.values())])


@frozen
class Summary:
    title: str
    #: The system, how far the fight got, and its length.
    about: str
    columns: tuple[str, ...]
    #: A name and a figure for each column.
    rows: tuple[tuple[str, tuple[int, ...]], ...]
    chart: Chart
    #: How each objective and clock stands.
    goals: tuple[str, ...] = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(figures[index] for _, figures in self.rows) for index in range(len(self.columns)))


def summarise(past: CombatHistory) -> Summary:
    system, state = past.system, past.system.initial
    names: dict[str, str] = {}
    figures: defaultdict[str, Counter[str]] = defaultdict(Counter)
    round_starts = []
    for number in range(1, len(past) + 1):
        for event in past.history.step(number).events:
            for credit in system.credits(state, event):
                names[credit.handle] = credit.name
                figures[credit.handle][credit.column] += credit.amount
            if (line := system.narrate(state, event)) and line.tone == "round":
                round_starts.append(system.sides(state))
            state = system.apply(state, event)
    board = system.board(state, "")
    about = " · ".join((system.name, *board.status[:2], plural(len(past), "step")))
    rows = tuple((name, tuple(figures[handle][column] for column in system.columns)) for handle, name in names.items())
    return Summary(
        board.title, about, system.columns, rows, _chart([*round_starts, system.sides(state)]), goal_texts(board)
    )


def _chart(points: list[Mapping[str, Any]]) -> Chart:
    sides = dict.fromkeys(side for point in points for side in point)
    return Chart(
        ("Start", *map(str, range(1, len(points)))),
        {side: tuple(max(0, point.get(side, 0)) for point in points) for side in sides},
    )
