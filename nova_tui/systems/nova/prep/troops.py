"""Draws enemies from the bestiary to fill a budget of Health, and puts them in battle order."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from nova_tui.core import limits
from nova_tui.core.content import Content, ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import Arrival, Band, StatBlock
from nova_tui.systems.nova.prep.encounters import cost
from nova_tui.systems.nova.prep.enemies import load_enemy

#: The most kinds of enemy in one mix, since a GM can keep only so many stat blocks in mind.
_KINDS = 4
#: Several mixes are drawn, and the best kept.
_DRAWS = 12

#: What one of each enemy takes from the pool, Followers included.
Prices = dict[StatBlock, int]
Mix = Counter[StatBlock]


def all_prices(content: Content) -> Prices:
    """The price of each enemy in the bestiary, except those that do not load or take no Health from the pool."""
    prices = {}
    for entry in content.entries("enemy"):
        with suppress(Refusal):
            block = load_enemy(ContentLookup(content), slug(entry.name)).block
            if block.health and block.side == "enemy":
                prices[block] = cost(ContentLookup(content), Arrival(block))
    return prices


def best_mix(troops: Prices, budget: int, rng: Random) -> Mix:
    def merit(mix: Mix) -> int:
        return price(mix, troops) + len({_reach(block) for block in mix}) + min(len(mix), _KINDS - 1)

    return max((_mix(troops, budget, rng) for _ in range(_DRAWS)), key=merit)


def champion(troops: Prices, budget: int, rng: Random) -> StatBlock:
    """The enemy that a mission is about: the toughest that the budget buys, preferring one that can be harmed."""
    affordable = [block for block in troops if troops[block] <= budget]
    rng.shuffle(affordable)
    return max(affordable, key=lambda block: (not block.having("immune"), troops[block]))


def price(mix: Mix, troops: Prices) -> int:
    return sum(troops[block] * count for block, count in mix.items())


def deployed(mix: Mix, late: bool, rng: Random) -> Iterator[Arrival]:
    """A mix as arrivals, with brawlers in front and shooters behind. Late arrivals are never Close, and may flank."""
    blocks = sorted(mix, key=_reach)
    for rank, block in enumerate(blocks):
        if rank == 0:
            band = Band.CLOSE if len(blocks) > 2 and not late else Band.NEAR
        else:
            band = Band.FAR if rank == len(blocks) - 1 or _reach(block) >= Band.FAR else Band.NEAR
        flanks = band == Band.NEAR and rng.random() < (0.5 if late else 0.2)
        yield Arrival(block, mix[block], band, behind=flanks)


def _mix(troops: Prices, budget: int, rng: Random) -> Mix:
    """One random mix. Health is shared evenly among a few kinds, so the weak come in numbers and the strong alone."""
    kinds = rng.sample(list(troops), min(len(troops), _KINDS, 1 + budget // 6))
    mix: Mix = Counter()
    while mix.total() <= limits.UNITS and (affordable := [block for block in kinds if troops[block] <= budget]):
        block = min(affordable, key=lambda block: mix[block] * (troops[block] + 1))
        mix[block] += 1
        budget -= troops[block]
    return mix


def _reach(block: StatBlock) -> Band:
    return max((attack.range for attack in block.attacks), default=Band.FAR)
