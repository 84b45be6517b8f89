"""Makes up an encounter from the bestiary, for a faction and a Health budget."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.content import Content, ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug, unknown
from nova_tui.systems.nova.blocks import Arrival, Band, StatBlock
from nova_tui.systems.nova.prep.encounters import Encounter, EnemyGroup, cost
from nova_tui.systems.nova.prep.enemies import read_enemy

#: More kinds than this are more stat blocks than a GM keeps in mind at once.
_KINDS = 4
#: Several mixes are drawn, and the best kept.
_DRAWS = 12
_OCCASIONS = ("Ambush", "Patrol", "Holdout", "Crossing", "Outpost", "Hunt", "Blockade", "Vigil")

_Mix = Counter[StatBlock]


@frozen
class Request:
    faction: str
    #: The most Health to spend, Followers included.
    budget: int
    elite: bool = False
    #: How many waves follow those who are there from the start.
    waves: int = 0


def factions(content: Content) -> list[str]:
    return sorted({slug(block.faction): block.faction for block in _prices(content) if block.faction}.values())


def generate(content: Content, order: Request, rng: Random) -> Encounter:
    """Never over budget. A wave that the budget cannot fill is left out."""
    prices = {block: price for block, price in _prices(content).items() if slug(block.faction) == slug(order.faction)}
    if not prices:
        raise unknown("faction", order.faction, map(slug, factions(content)))
    leaders = [_leader(prices, order, rng)] if order.elite else []
    left = order.budget - sum(prices[leader] for leader in leaders)
    troops = {block: price for block, price in prices.items() if not block.elite}
    groups = [EnemyGroup(Arrival(leader, band=Band.FAR)) for leader in leaders]
    for wave in range(order.waves + 1):
        # Those who open the fight get a double share, unless an Elite stands with them.
        shares = 2 if wave == 0 and not leaders else 1
        mix = _best_mix(troops, left * shares // (shares + order.waves - wave), rng)
        left -= _price(mix, troops)
        number = groups[-1].wave + (wave > 0) if groups else 0
        groups += (EnemyGroup(arrival, number) for arrival in _deployed(mix, number > 0, rng))
    return _checked(groups, next(iter(prices)).faction, order, rng)


def _prices(content: Content) -> dict[StatBlock, int]:
    """An enemy that does not load, or spends no Health, is never drawn."""
    prices = {}
    for entry in content.entries("enemy"):
        with suppress(Refusal):
            block = entry.read(read_enemy).block
            if block.health and block.side == "enemy":
                prices[block] = cost(ContentLookup(content), Arrival(block))
    return prices


def _leader(prices: dict[StatBlock, int], order: Request, rng: Random) -> StatBlock:
    elites = sorted((block for block in prices if block.elite), key=prices.__getitem__)
    if not elites:
        raise Refusal(f"the bestiary has no Elite of the {order.faction}")
    if prices[elites[0]] > order.budget:
        raise Refusal(f"{elites[0].name} needs a budget of {prices[elites[0]]}, Followers included")
    return rng.choice([elite for elite in elites if prices[elite] <= order.budget])


def _best_mix(troops: dict[StatBlock, int], budget: int, rng: Random) -> _Mix:
    def merit(mix: _Mix) -> int:
        return _price(mix, troops) + len({_reach(block) for block in mix}) + min(len(mix), _KINDS - 1)

    return max((_mix(troops, budget, rng) for _ in range(_DRAWS)), key=merit)


def _mix(troops: dict[StatBlock, int], budget: int, rng: Random) -> _Mix:
    """Health is shared evenly among a few kinds, so the weak come in numbers and the strong alone."""
    kinds = rng.sample(list(troops), min(len(troops), _KINDS, 1 + budget // 6))
    mix: _Mix = Counter()
    while mix.total() <= limits.UNITS and (affordable := [block for block in kinds if troops[block] <= budget]):
        block = min(affordable, key=lambda block: mix[block] * (troops[block] + 1))
        mix[block] += 1
        budget -= troops[block]
    return mix


def _price(mix: _Mix, troops: dict[StatBlock, int]) -> int:
    return sum(troops[block] * count for block, count in mix.items())


def _reach(block: StatBlock) -> Band:
    return max((attack.range for attack in block.attacks), default=Band.FAR)


def _deployed(mix: _Mix, late: bool, rng: Random) -> Iterator[Arrival]:
    """Brawlers in front and shooters behind them. Reinforcements are never Close, and may flank."""
    blocks = sorted(mix, key=_reach)
    for rank, block in enumerate(blocks):
        if rank == 0:
            band = Band.CLOSE if len(blocks) > 2 and not late else Band.NEAR
        else:
            band = Band.FAR if rank == len(blocks) - 1 or _reach(block) >= Band.FAR else Band.NEAR
        flanks = band == Band.NEAR and rng.random() < (0.5 if late else 0.2)
        yield Arrival(block, mix[block], band, behind=flanks)


def _checked(groups: Sequence[EnemyGroup], faction: str, order: Request, rng: Random) -> Encounter:
    if not groups:
        raise Refusal(f"no ordinary enemy of the {faction} has as little as {order.budget} Health")
    if sum(group.arrival.count for group in groups) > limits.UNITS:
        raise Refusal(f"a budget of {order.budget:,} buys more than the {limits.UNITS:,} units that a combat holds")
    return Encounter(f"{faction} {rng.choice(_OCCASIONS)}", tuple(groups), faction)
