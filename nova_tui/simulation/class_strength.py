"""How strong a class is beside the book's nine: each in turn is the fourth Spark of the same squads and fights."""

from collections.abc import Callable
from functools import cached_property
from itertools import product
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.simulation.jobs import Memory
from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.rater import Order, Rater
from nova_tui.simulation.results import FightResult, margin_of_mean
from nova_tui.simulation.squads import prepared_sparks

THE_NINE = ("Drifter", "Grim", "Infernal", "Pox", "Pyre", "Sanguine", "Scorch", "Voyager", "Warden")
#: Stands for the class that is measured, which may have the name of one of the nine.
MEASURED = "Class being measured"
_COMPANIONS = (("flint", "anvil", "juno"), ("cinder", "lark", "nettle"))
_ENCOUNTERS = ("sunken-relay", "spire-picket", "hollow-nest")
_PAIRINGS = tuple(product(_COMPANIONS, _ENCOUNTERS))
SEEDS = 5
_GUEST = "Guest"
#: Equal Attributes favour no class, and each is as high as a new Spark would have the one that its class uses most.
_BUILD = (("sun", "3"), ("moon", "3"), ("shade", "3"), ("health", "6"), ("fuel", "6"))
#: The Health that a fight which is not won counts for, beyond what it cost.
_DEFEAT = 10


class Standing(NamedTuple):
    name: str
    #: The Health that the class's squads lose in a fight, so less is stronger; and the 95% margin of that.
    cost: float
    margin: float


class Strength:
    """The figures so far. Only the seeds that every class has finished are compared."""

    def __init__(self, fights: dict[str, list[FightResult]], seeds: int) -> None:
        self.played = sum(map(len, fights.values()))
        self.wanted = len(fights) * len(_PAIRINGS) * seeds
        whole = min(map(len, fights.values())) // len(_PAIRINGS) * len(_PAIRINGS)
        self._fights = {name: results[:whole] for name, results in fights.items() if whole}

    @cached_property
    def standings(self) -> list[Standing]:
        """The classes, the strongest first. Empty until each class has played every pairing once."""
        return sorted((_standing(*pair) for pair in self._fights.items()), key=lambda standing: standing.cost)

    @property
    def verdict(self) -> str:
        own = next(standing for standing in self.standings if standing.name == MEASURED)
        nine = [standing for standing in self.standings if standing is not own]
        if own.cost + own.margin < nine[0].cost:
            return "stronger than any of the nine"
        if own.cost - own.margin > nine[-1].cost:
            return "weaker than any of the nine"
        return f"about as strong as {min(nine, key=lambda standing: abs(standing.cost - own.cost)).name}"

    @property
    def unused(self) -> list[str]:
        """The Powers of the measured class that the rules can play, and that it never chose."""
        bases = [result.basis for result in self._fights[MEASURED]]
        used = set().union(*(basis.used for basis in bases))
        return [name for owner, name in bases[0].powers if owner == _GUEST and (owner, name) not in used]

    @property
    def unplayed(self) -> list[str]:
        """The measured class's abilities that only a person can play."""
        return [name for owner, name in self._fights[MEASURED][0].basis.by_hand if owner == _GUEST]


def measure(
    rater: Rater,
    memory: Memory,
    content: Path | None,
    table: Table,
    watch: Callable[[Strength], object] = lambda _: None,
    seeds: int = SEEDS,
) -> Strength:
    """Measures a class from its `[[class]]` table, which need not be saved. `watch` may raise to cancel."""
    entry = Entry("class", MEASURED, {**table, "name": MEASURED}, "the class")
    fights: dict[str, list[FightResult]] = {name: [] for name in (MEASURED, *THE_NINE)}
    matchups = [
        (name, _matchup(name, *pairing, content, (entry,) if name == MEASURED else ()))
        for name in fights
        for pairing in _PAIRINGS
    ]
    remembered = [memory.of(wanted) for _, wanted in matchups]
    orders = [
        (name, Order(wanted, "careful", seed, played))
        for seed in range(seeds)
        for (name, wanted), played in zip(matchups, remembered, strict=True)
    ]
    results = rater.play((order for _, order in orders), lambda: watch(Strength(fights, seeds)))
    for (name, _), result in zip(orders, results, strict=True):
        if result.ending == "bug":
            raise Refusal(f"a bug stopped one of its fights: {result.bug}")
        fights[name].append(result)
    return Strength(fights, seeds)


def _matchup(
    name: str, companions: tuple[str, ...], encounter: str, content: Path | None, entries: tuple[Entry, ...]
) -> Matchup:
    """A fight with a class as the fourth Spark. It tries out its turns, so the nine gain nothing from estimates."""
    guest = Command("spark", (_GUEST, name), _BUILD)
    lines = (*prepared_sparks(companions), str(guest), f"encounter {encounter}")
    return Matchup(lines, content, entries, triers=(_GUEST.lower(),))


def _standing(name: str, fights: list[FightResult]) -> Standing:
    """A class's standing. Every class has the same pairings, so only differences within a pairing widen the margin."""
    costs = [fight.health_lost + _DEFEAT * (fight.ending != "won") for fight in fights]
    count = len(_PAIRINGS)
    if len(costs) == count:
        return Standing(name, mean(costs), margin_of_mean(costs))
    usual = [mean(costs[pairing::count]) for pairing in range(count)]
    correction = ((len(costs) - 1) / (len(costs) - count)) ** 0.5
    spread = [cost - usual[index % count] for index, cost in enumerate(costs)]
    return Standing(name, mean(costs), correction * margin_of_mean(spread))
