"""What a Power would be worth from a place, worked out from the state and without running it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from nova_tui.core.syntax import Pairs
from nova_tui.simulation.bot.foes import Foe, Position
from nova_tui.simulation.bot.survey import Survey
from nova_tui.systems.nova.blocks import Ability, Band
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.state import State, Unit


class Use(NamedTuple):
    """One way to use a Power: its value, and the words and answers that aim it."""

    value: float
    words: tuple[str, ...] = ()
    options: Pairs = ()


NO_USE = Use(0.0)


class Power:
    """A Power's final numbers, with or without its Overclock or its Blood effect."""

    def __init__(self, state: State, spark: Unit, ability: Ability, overclocks: int = 0, blood: bool = False) -> None:
        figures = sheets.Figures(state, spark, ability)
        figures.overclocks = overclocks
        self.ability, self.overclocks, self.pays_blood, self.cost = ability, overclocks, blood, figures.cost
        self.numbers = {name: figures.number(name) for name in figures.formulas}
        #: Each mod's own number, by the mod's behaviour.
        self.mods = {mod.behaviour: mod.amount for mod in figures.mods}
        self.blood = blood or "sanguine/blood-soaked" in self.mods
        self.nearest = int(ability.nearest)
        self.furthest = 99 if figures.reach == Band.BEYOND else int(figures.reach)


class Casting:
    """A Power as it would be used from a place: the vocabulary in which estimates are written."""

    def __init__(self, survey: Survey, spark: Unit, power: Power, place: Position, moved: bool) -> None:
        self.survey, self.spark, self.power, self.place, self.moved = survey, spark, power, place, moved
        self.numbers, self.mods = power.numbers, power.mods

    def reaches(self, spot: str) -> bool:
        steps = 0 if spot == self.place.spot else abs(self.survey.state.spots[spot] - self.place.step) or 1
        return self.power.nearest <= steps <= self.power.furthest

    def spots(self) -> list[str]:
        """The spots in range where foes stand."""
        return [spot for spot in self.survey.by_spot if self.reaches(spot)]

    def targets(self) -> list[Foe]:
        return [foe for spot, there in self.survey.by_spot.items() if self.reaches(spot) for foe in there]

    def area(self) -> list[Foe]:
        return [foe for foe in self.targets() if foe.unit.kind == "enemy"]

    def beside(self, foe: Foe) -> list[Foe]:
        return [other for other in self.survey.at(foe.spot) if other is not foe]

    def friends(self) -> list[Unit]:
        """The friends in range, the Spark among them. A careless Spark thinks of no other."""
        if not self.survey.careful:
            return [self.spark]
        return [
            friend for friend in self.survey.friends if friend.handle == self.spark.handle or self.reaches(friend.spot)
        ]

    def hit(self, foe: Foe, harm: int) -> float:
        return self.survey.hit(foe, harm, self.place, self.spark)

    def hit_all(self, foes: Iterable[Foe], harm: int) -> float:
        return sum([self.survey.hit(foe, harm, self.place, self.spark) for foe in foes])

    def kills(self, foe: Foe, harm: int) -> bool:
        return foe.takes(harm, self.place) >= foe.health

    def heal(self, unit: Unit, amount: int) -> float:
        """The value of healing a unit. Health matters more to one that is about to fall."""
        return min(amount, unit.max_health - unit.health) * (0.9 if unit.health <= 3 else 0.45)

    def bleed(self, amount: int) -> float:
        """The cost of paying with Health."""
        left = self.spark.health - amount
        return 0.0 if not amount else 99.0 if left < 1 else amount * (1.0 if left > 2 else 1.8)

    def detour(self, landing: Position) -> float:
        """The cost of a Power's carrying the Spark further from where it is wanted. Nearer is a gain."""
        return self.survey.way_left(self.spark, landing) - self.survey.way_left(self.spark, self.place)

    def best(self, value_of: Callable[[Foe], float], among: Iterable[Foe] | None = None, most: int = -1) -> Use:
        """The best targets, as many as the Power takes."""
        ranked = [(value_of(foe), foe.handle) for foe in (self.targets() if among is None else among)]
        if not ranked:
            return NO_USE
        ranked.sort(reverse=True)
        chosen = [pair for pair in ranked[: self.numbers["targets"] if most < 0 else most] if pair[0] > 0]
        return Use(sum([value for value, _ in chosen]), tuple([handle for _, handle in chosen]))

    def strike(self, harm: int, blast: int = 0, among: Iterable[Foe] | None = None, most: int = -1) -> Use:
        """Harm to the best targets, and a blast to the enemies Close to each."""
        if not blast:
            return self.best(lambda foe: self.hit(foe, harm), among, most)
        blasts = {spot: self.hit_all(self.survey.at(spot), blast) for spot in self.spots()}

        def value_of(foe: Foe) -> float:
            own_share = self.hit(foe, blast) if foe.unit.kind == "enemy" else 0.0
            return self.hit(foe, harm) + blasts[foe.spot] - own_share

        return self.best(value_of, among, most)


Estimate = Callable[[Casting], Use]
#: Each Power's estimate, by its behaviour.
ESTIMATES: dict[str, Estimate] = {}


def estimate(*behaviours: str) -> Callable[[Estimate], Estimate]:
    def register(function: Estimate) -> Estimate:
        ESTIMATES.update(dict.fromkeys(behaviours, function))
        return function

    return register
