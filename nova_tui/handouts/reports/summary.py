"""The figures of a whole combat, in one pass over its steps. Screens and reports only lay them out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from attrs import frozen

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.plain_text import goal_texts
from nova_tui.core.display import Credit
from nova_tui.core.text import plural


@frozen
class Chart:
    """Each side's total Health as the fight began, and then at the end of each round."""

    labels: tuple[str, ...]
    sides: Mapping[str, tuple[int, ...]]

    @classmethod
    def of(cls, points: Sequence[Mapping[str, int]]) -> "Chart":
        sides = dict.fromkeys(side for point in points for side in point)
        return cls(
            ("Start", *map(str, range(1, len(points)))),
            {side: tuple(max(0, point.get(side, 0)) for point in points) for side in sides},
        )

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
    #: What became of the enemies. Only the players' recap has this.
    enemies: tuple[str, ...] = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(figures[index] for _, figures in self.rows) for index in range(len(self.columns)))


class Figures:
    """Adds up each character's credits. A credit in a column that is not shown still gives the character a row."""

    def __init__(self, columns: tuple[str, ...]) -> None:
        self._columns = columns
        self._names: dict[str, str] = {}
        self._sums: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, credits: Iterable[Credit]) -> None:
        for credit in credits:
            self._names[credit.handle] = credit.name
            self._sums[credit.handle][credit.column] += credit.amount

    @property
    def rows(self) -> tuple[tuple[str, tuple[int, ...]], ...]:
        return tuple(
            (name, tuple(self._sums[handle][column] for column in self._columns))
            for handle, name in self._names.items()
        )


def summarise(past: CombatHistory) -> Summary:
    system, state = past.system, past.system.initial
    figures = Figures(system.columns)
    round_starts = []
    for number in range(1, len(past) + 1):
        for event in past.history.step(number).events:
            figures.add(system.credits(state, event))
            if (line := system.narrate(state, event)) and line.tone == "round":
                round_starts.append(system.sides(state))
            state = system.apply(state, event)
    board = system.board(state, "")
    about = " · ".join((system.name, *board.status[:2], plural(len(past), "step")))
    chart = Chart.of([*round_starts, system.sides(state)])
    return Summary(board.title, about, system.columns, figures.rows, chart, goal_texts(board))
