"""What the fights of a rating came to, and the grade that follows. It imports no rule, so a screen can at once."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Any, Literal, NamedTuple

Style = Literal["careful", "careless"]
STYLES: tuple[Style, ...] = ("careful", "careless")
#: `unfinished` reached the round limit. `bug` met a fault of ours, and is left out of the figures.
Ending = Literal["won", "lost", "unfinished", "bug"]
#: The bars of a chart, from best to worst.
OUTCOMES = ("won", "won with falls", "unfinished", "lost")
#: What each is drawn with.
SHADES = "█▓▒░"

CAVEAT = "Bots are not people: they never improvise, talk or run. Take it as a guide."


class Grade(NamedTuple):
    name: str
    #: The strain from which it is given.
    least: float
    meaning: str


GRADES = (
    Grade("trivial", 0.0, "The squad is barely scratched."),
    Grade("easy", 0.15, "It costs some Health, but the squad is in little danger."),
    Grade("fair", 0.45, "The squad should win, and a Spark may fall."),
    Grade("hard", 0.95, "Expect falls. Careless play may lose it."),
    Grade("deadly", 1.9, "Even careful play may lose it."),
)


class FightResult(NamedTuple):
    style: Style
    seed: int
    ending: Ending
    rounds: int = 0
    #: All the Health that the Sparks lost, whatever they won back; and the Health that they began with.
    health_lost: int = 0
    health: int = 1
    #: A Spark's name for each time that it fell.
    falls: tuple[str, ...] = ()
    #: The Harm that the Sparks took from each kind of enemy.
    harm_by: tuple[tuple[str, int], ...] = ()
    unplayed: tuple[str, ...] = ()
    bug: str = ""

    @property
    def outcome(self) -> str:
        return "won with falls" if self.ending == "won" and self.falls else self.ending


class Averages(NamedTuple):
    """The averages of one style's fights."""

    fights: int
    won: float
    rounds: float
    falls: float
    health_lost: float
    #: The true mean of Health lost is within this much of `health_lost`, 19 times in 20.
    margin: float
    #: How many fights had each of `OUTCOMES`.
    outcomes: tuple[int, ...]
    #: 0 for a walk-over, and about 1 for a fight that costs the squad all the Health that it has.
    strain: float

    def bar(self, width: int) -> list[str]:
        """A stretch of its shade for each of `OUTCOMES`. One that happened at all gets at least a cell."""
        cells = [max(1, round(width * count / self.fights)) if count else 0 for count in self.outcomes]
        if self.fights:
            cells[cells.index(max(cells))] += width - sum(cells)
        return [shade * count for shade, count in zip(SHADES, cells, strict=True)]


class Rating:
    """It is the same in whatever order the fights came in."""

    def __init__(self, results: Iterable[FightResult], wanted: int) -> None:
        """`wanted` is how many fights of each style there will be."""
        ordered = sorted(results, key=lambda result: (result.seed, result.style))
        self.wanted, self.played = wanted, len(ordered)
        self.bugs = [result for result in ordered if result.ending == "bug"]
        self.results = [result for result in ordered if result.ending != "bug"]
        self.careful, self.careless = (_figures(self._of(style)) for style in STYLES)

    @property
    def progress(self) -> float:
        return self.played / (len(STYLES) * self.wanted)

    @property
    def strain(self) -> float:
        strains = [figures.strain for figures in (self.careful, self.careless) if figures.fights]
        return sum(strains) / len(strains) if strains else 0.0

    @property
    def grade(self) -> Grade | None:
        """None until a fight has been played."""
        return next(grade for grade in reversed(GRADES) if self.strain >= grade.least) if self.results else None

    @property
    def fallers(self) -> list[tuple[str, float]]:
        """Each Spark that fell, with its falls a fight, the most first."""
        falls = Counter(name for result in self.results for name in result.falls)
        return [(name, count / len(self.results)) for name, count in falls.most_common()]

    @property
    def harmers(self) -> list[tuple[str, float]]:
        """Each kind of enemy, with its share of the Harm that enemies dealt to the Sparks, the most first."""
        harm: Counter[str] = Counter()
        for result in self.results:
            harm.update(dict(result.harm_by))
        return [(name, amount / harm.total()) for name, amount in harm.most_common()]

    @property
    def unplayed(self) -> list[str]:
        return list(dict.fromkeys(text for result in self.results for text in result.unplayed))

    def typical(self) -> FightResult | None:
        """The careful fight with the commonest ending whose Health lost and length are nearest the averages."""
        fights, mean = self._of("careful"), self.careful
        if not fights:
            return None
        usual = Counter(fight.ending for fight in fights).most_common(1)[0][0]
        return min(
            (fight for fight in fights if fight.ending == usual),
            key=lambda fight: abs(fight.health_lost - mean.health_lost) + abs(fight.rounds - mean.rounds),
        )

    def to_json(self) -> dict[str, Any]:
        keys = ("won", "rounds", "falls", "health_lost", "margin")
        styles: dict[str, Any] = {
            style: {key: round(getattr(getattr(self, style), key), 3) for key in keys} for style in STYLES
        }
        return {"fights": self.wanted, "grade": self.grade and self.grade.name, **styles}

    def _of(self, style: Style) -> list[FightResult]:
        return [result for result in self.results if result.style == style]


def _figures(fights: Sequence[FightResult]) -> Averages:
    if not (count := len(fights)):
        return Averages(0, 0.0, 0.0, 0.0, 0.0, 0.0, (0,) * len(OUTCOMES), 0.0)
    won = sum(fight.ending == "won" for fight in fights) / count
    falls = sum(len(fight.falls) for fight in fights) / count
    lost = sum(fight.health_lost for fight in fights) / count
    variance = sum((fight.health_lost - lost) ** 2 for fight in fights) / max(1, count - 1)
    outcomes = Counter(fight.outcome for fight in fights)
    return Averages(
        count,
        won,
        sum(fight.rounds for fight in fights) / count,
        falls,
        lost,
        _t_value(count) * sqrt(variance / count),
        tuple(outcomes[outcome] for outcome in OUTCOMES),
        min(1.5, lost / fights[0].health) + 0.1 * min(5, falls) + 2.5 * (1 - won),
    )


def _t_value(count: int) -> float:
    """Student's t for 95%: exact for the smallest samples, and within 2% after them."""
    freedom = max(1, count - 1)
    return {1: 12.71, 2: 4.3, 3: 3.18}.get(freedom, 1.96 + 2.37 / freedom + 2.82 / freedom**2)
