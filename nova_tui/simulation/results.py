"""What the fights of a rating came to, and the grades that follow. It imports no rule, so that it loads quickly."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import sqrt
from typing import Any, Literal, NamedTuple

from nova_tui.simulation.rulings import Ruling

Style = Literal["careful", "careless", "planned"]
#: The styles that every rating plays. The third is slow, and is played only when it is needed.
QUICK_STYLES: tuple[Style, ...] = ("careful", "careless")
#: How a fight ended. `unfinished` was stopped undecided. `bug` met a fault of ours, and is left out of the figures.
Ending = Literal["won", "lost", "unfinished", "bug"]
#: The bars of a chart, from best to worst.
OUTCOMES = ("won", "won with falls", "unfinished", "lost")
#: The character that each outcome's bar is drawn with.
SHADES = "█▓▒░"

#: If careful play wins less than this share of its fights, the planned style is played too.
_GOOD_ENOUGH = 0.9
#: The strain of a fight that is not won, and the most that missing the objective adds when nobody is wiped out.
_DEFEAT, _MOST_FOR_THE_OBJECTIVE = 2.5, 1.4
_Z_95 = 1.96


class Grade(NamedTuple):
    name: str
    #: The least strain that earns the grade.
    least: float
    meaning: str


GRADES = (
    Grade("trivial", 0.0, "The squad wins, and is barely scratched."),
    Grade("easy", 0.15, "It costs some Health, but the squad should win."),
    Grade("fair", 0.45, "It costs much Health, or the objective is in some doubt."),
    Grade("hard", 0.95, "Sparks fall, or even good play may miss the objective."),
    Grade("deadly", 1.9, "The squad may be wiped out."),
)


class Size(NamedTuple):
    """How many fights a rating plays: of each quick style, and planned if that is needed."""

    quick: int
    planned: int


def size_for(fights: int) -> Size:
    return Size(fights, min(fights, round(2 * sqrt(fights))))


FULL_SIZE = size_for(100)


class Basis(NamedTuple):
    """What one fight's result rests on."""

    #: Each of the bot's rulings that the fight relied on, with the name of what the ruling was about.
    rulings: tuple[tuple[Ruling, str], ...] = ()
    #: Each Power and Move in the fight that the rules can play, as its owner's name and its own; and those used.
    powers: tuple[tuple[str, str], ...] = ()
    moves: tuple[tuple[str, str], ...] = ()
    used: frozenset[tuple[str, str]] = frozenset()
    #: What only a person can play: the Sparks' abilities and mods, named in the same way; and all else.
    by_hand: tuple[tuple[str, str], ...] = ()
    unplayed: tuple[str, ...] = ()
    #: For each Elite that any stun could hold: its name, the GM turns that it was stunned in, and all of its GM turns.
    stuns: tuple[tuple[str, int, int], ...] = ()
    #: Whether a Spark has a Power that the quick styles have no estimate for.
    needs_planning: bool = False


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
    #: Whether the fight was lost with every Spark down.
    wiped_out: bool = False
    #: Why the fight is unfinished, and whether that is because it only grew or repeated itself.
    stopped_by: str = ""
    ran_away: bool = False
    basis: Basis = Basis()
    bug: str = ""

    @property
    def outcome(self) -> str:
        return "won with falls" if self.ending == "won" and self.falls else self.ending


class Averages(NamedTuple):
    """The averages of one style's fights."""

    fights: int = 0
    won: float = 0.0
    rounds: float = 0.0
    falls: float = 0.0
    health_lost: float = 0.0
    #: The true means of Health lost and of the share won are within this much of those above, 19 times in 20.
    margin: float = 0.0
    won_margin: float = 0.0
    #: The shares of fights in which a Spark fell, and in which all were down.
    with_falls: float = 0.0
    wiped_out: float = 0.0
    #: How many fights had each of `OUTCOMES`.
    outcomes: tuple[int, ...] = (0,) * len(OUTCOMES)
    #: 0 for a walk-over, and about 1 for a fight that costs the squad all the Health that it has.
    danger: float = 0.0

    def bar(self, width: int) -> list[str]:
        """The parts of a bar, one for each of `OUTCOMES`. An outcome that happened at all gets at least a cell."""
        cells = [max(1, round(width * count / self.fights)) if count else 0 for count in self.outcomes]
        if self.fights:
            cells[cells.index(max(cells))] += width - sum(cells)
        return [shade * count for shade, count in zip(SHADES, cells, strict=True)]

    def to_json(self) -> dict[str, float]:
        keys = ("won", "rounds", "falls", "health_lost", "margin", "won_margin")
        return {key: round(getattr(self, key), 3) for key in keys}


class Rating:
    """The figures of some fights, whatever order they came in. Each figure is worked out when it is first read."""

    def __init__(self, results: Iterable[FightResult], size: Size, done: bool = True) -> None:
        self.size, self.done = size, done
        self._all = list(results)
        self.played = len(self._all)

    @cached_property
    def results(self) -> list[FightResult]:
        counted = (result for result in self._all if result.ending != "bug")
        return sorted(counted, key=lambda result: (result.seed, result.style))

    @property
    def bugs(self) -> list[FightResult]:
        return [result for result in self._all if result.ending == "bug"]

    @cached_property
    def styles(self) -> dict[Style, Averages]:
        """The averages of each style. The planned style is here only if it is needed."""
        figures = {style: averages(self._of(style)) for style in QUICK_STYLES}
        is_beaten = figures["careful"].fights and figures["careful"].won < _GOOD_ENOUGH
        is_needed = is_beaten or any(result.basis.needs_planning for result in self.results)
        if self._of("planned") or (is_needed and not self.done):
            figures["planned"] = averages(self._of("planned"))
        return figures

    @property
    def careful(self) -> Averages:
        return self.styles["careful"]

    @property
    def careless(self) -> Averages:
        return self.styles["careless"]

    @property
    def wanted(self) -> int:
        """How many fights the rating will have in the end, as far as is known."""
        if self.done:
            return self.played
        return len(QUICK_STYLES) * self.size.quick + (self.size.planned if "planned" in self.styles else 0)

    @property
    def good_play(self) -> Style:
        """Careful or planned: whichever wins more, or else costs less."""
        careful, planned = self.careful, self.styles.get("planned")
        is_better = planned and planned.fights and (planned.won, -planned.danger) > (careful.won, -careful.danger)
        return "planned" if is_better else "careful"

    @property
    def best_style(self) -> Style:
        """The style that wins most. That any style wins is evidence that a squad can."""
        return "careless" if self.careless.won > self.styles[self.good_play].won else self.good_play

    @property
    def best(self) -> Averages:
        return self.styles[self.best_style]

    @property
    def danger_strain(self) -> float:
        """The mean danger of good and of careless play, since a real table plays somewhere between the two."""
        strains = [figures.danger for figures in (self.styles[self.good_play], self.careless) if figures.fights]
        return sum(strains) / len(strains) if strains else 0.0

    @property
    def strain(self) -> float:
        """The danger, and how often the best style misses the objective although the Sparks are on their feet."""
        missed = 1 - self.best.won - self.best.wiped_out if self.best.fights else 0.0
        return self.danger_strain + min(_MOST_FOR_THE_OBJECTIVE, _DEFEAT * missed)

    @property
    def danger(self) -> Grade | None:
        """How dangerous the encounter is for the Sparks. None until a fight has been played."""
        return _grade(self.danger_strain) if self.results else None

    @property
    def grade(self) -> Grade | None:
        """How hard the encounter is as a whole, which is what a search for a difficulty goes by."""
        return _grade(self.strain) if self.results else None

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

    def typical(self) -> FightResult | None:
        """The fight of good play with the commonest ending whose Health lost and length are nearest the averages."""
        fights, mean = self._of(self.good_play), self.styles[self.good_play]
        if not fights:
            return None
        usual = Counter(fight.ending for fight in fights).most_common(1)[0][0]
        return min(
            (fight for fight in fights if fight.ending == usual),
            key=lambda fight: abs(fight.health_lost - mean.health_lost) + abs(fight.rounds - mean.rounds),
        )

    def to_json(self) -> dict[str, Any]:
        planned = self.styles.get("planned")
        return {
            "fights": sum(result.style == "careful" for result in self._all),
            "grade": self.grade and self.grade.name,
            **{style: self.styles[style].to_json() for style in QUICK_STYLES},
            "planned": planned and planned.to_json(),
            "planned_fights": sum(result.style == "planned" for result in self._all),
            "danger": self.danger and self.danger.name,
            "best": self.best_style,
        }

    def _of(self, style: Style) -> list[FightResult]:
        return [result for result in self.results if result.style == style]


def averages(fights: Sequence[FightResult]) -> Averages:
    if not (count := len(fights)):
        return Averages()
    won = sum(fight.ending == "won" for fight in fights) / count
    wiped_out = sum(fight.wiped_out for fight in fights) / count
    falls = sum(len(fight.falls) for fight in fights) / count
    lost = [fight.health_lost for fight in fights]
    outcomes = Counter(fight.outcome for fight in fights)
    return Averages(
        count,
        won,
        sum(fight.rounds for fight in fights) / count,
        falls,
        sum(lost) / count,
        margin_of_mean(lost),
        margin_of_share(won, count),
        sum(bool(fight.falls) for fight in fights) / count,
        wiped_out,
        tuple(outcomes[outcome] for outcome in OUTCOMES),
        min(1.5, sum(lost) / count / fights[0].health) + 0.1 * min(5, falls) + _DEFEAT * wiped_out,
    )


def margin_of_mean(values: Sequence[float]) -> float:
    """The 95% margin of a mean, by Student's t: exact for the smallest samples, and within 2% for the rest."""
    count, freedom = len(values), max(1, len(values) - 1)
    mean = sum(values) / count
    t_value = {1: 12.71, 2: 4.3, 3: 3.18}.get(freedom, _Z_95 + 2.37 / freedom + 2.82 / freedom**2)
    return t_value * sqrt(sum((value - mean) ** 2 for value in values) / freedom / count)


def margin_of_share(share: float, count: int) -> float:
    """The distance to the further end of Wilson's 95% interval, which is not 0 even if every fight went one way."""
    spread = _Z_95**2 / count
    centre = (share + spread / 2) / (1 + spread)
    return abs(centre - share) + sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)


def _grade(strain: float) -> Grade:
    return next((grade for grade in reversed(GRADES) if strain >= grade.least), GRADES[0])
