"""Makes up an encounter from the bestiary, for a faction and a Health budget, in the shape of a mission's variant."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from random import Random

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.content import Content, ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, slug, titled, unknown
from nova_tui.systems.nova.blocks import Arrival, Band, StatBlock
from nova_tui.systems.nova.objectives.model import Clause, When
from nova_tui.systems.nova.prep import troops
from nova_tui.systems.nova.prep.encounters import Encounter, EnemyGroup, cost
from nova_tui.systems.nova.prep.mission_tables import VARIANTS
from nova_tui.systems.nova.prep.templates import Force, Template, joined, load_template
from nova_tui.systems.nova.prep.troops import Mix, Prices
from nova_tui.systems.nova.prep.wards import scaled_to

_OCCASIONS = ("Ambush", "Patrol", "Holdout", "Crossing", "Outpost", "Hunt", "Blockade", "Vigil")


@frozen
class Request:
    faction: str
    #: The most Health to spend, Followers included.
    budget: int
    elite: bool = False
    #: How many further waves come after the first enemies, or after a template's own waves.
    waves: int = 0
    #: The templates that give the encounter its shape. With none it is a plain fight.
    variants: tuple[str, ...] = ()
    second_faction: str = ""


def factions(content: Content) -> list[str]:
    return sorted(
        {slug(block.faction): block.faction for block in troops.all_prices(content) if block.faction}.values()
    )


def generate(content: Content, request: Request, rng: Random) -> Encounter:
    """An encounter for the request, which is never over budget."""
    rosters = _rosters(content, request)
    names = [next(iter(roster)).faction for roster in rosters]
    faction = " and ".join(names)
    if request.variants:
        encounter = _shaped(ContentLookup(content), rosters, request, rng)
        encounter = evolve(encounter, name=f"{names[0]} {encounter.name}")
    else:
        groups = _plain_fight_groups(rosters, request, rng)
        if not groups:
            raise Refusal(f"no ordinary enemy of the {faction} has as little as {request.budget} Health")
        encounter = Encounter(f"{names[0]} {rng.choice(_OCCASIONS)}", groups)
    if sum(group.arrival.count for group in encounter.groups) > limits.UNITS:
        raise Refusal(f"a budget of {request.budget:,} buys more than the {limits.UNITS:,} units that a combat holds")
    return evolve(encounter, faction=faction)


def _rosters(content: Content, request: Request) -> list[Prices]:
    """The enemies of each faction."""
    prices, rosters = troops.all_prices(content), {}
    for faction in (request.faction, request.second_faction or request.faction):
        rosters[slug(faction)] = {block: prices[block] for block in prices if slug(block.faction) == slug(faction)}
        if not rosters[slug(faction)]:
            raise unknown("faction", faction, map(slug, factions(content)))
    return list(rosters.values())


def _ordinary(roster: Prices) -> Prices:
    return {block: price for block, price in roster.items() if not block.elite}


def _elite(rosters: Sequence[Prices], request: Request, kept: int, rng: Random) -> Prices:
    """The Elite with its price, if one is wanted. `kept` is the part of the budget that others need."""
    if not request.elite:
        return {}
    prices = {block: price for roster in rosters for block, price in roster.items()}
    elites = sorted((block for block in prices if block.elite), key=prices.__getitem__)
    if not elites:
        raise Refusal(
            f"the bestiary has no Elite of the {listed(filter(None, (request.faction, request.second_faction)))}"
        )
    if prices[elites[0]] + kept > request.budget:
        company = "Followers and the mission's other enemies" if kept else "Followers"
        raise Refusal(f"{elites[0].name} needs a budget of {prices[elites[0]] + kept}, {company} included")
    chosen = rng.choice([elite for elite in elites if prices[elite] + kept <= request.budget])
    return {chosen: prices[chosen]}


def _plain_fight_groups(rosters: Sequence[Prices], request: Request, rng: Random) -> tuple[EnemyGroup, ...]:
    """The groups of a fight with no template. A wave that the budget cannot fill is left out."""
    elite = _elite(rosters, request, 0, rng)
    left = request.budget - sum(elite.values())
    groups = [EnemyGroup(Arrival(block, band=Band.FAR)) for block in elite]
    for wave in range(request.waves + 1):
        # The enemies that open the fight get a double share, unless an Elite stands with them.
        shares = 2 if wave == 0 and not elite else 1
        mix, price = _mixed(rosters, left * shares // (shares + request.waves - wave), rng)
        left -= price
        number = groups[-1].wave + (wave > 0) if groups else 0
        groups += (EnemyGroup(arrival, number) for arrival in troops.deployed(mix, number > 0, rng))
    return tuple(groups)


def _mixed(rosters: Sequence[Prices], budget: int, rng: Random) -> tuple[Mix, int]:
    """A mix with an even part from each faction, and its whole price."""
    mix: Mix = Counter()
    spent = 0
    for number, roster in enumerate(rosters):
        part = troops.best_mix(_ordinary(roster), (budget - spent) // (len(rosters) - number), rng)
        mix += part
        spent += troops.price(part, roster)
    return mix, spent


def _shaped(lookup: ContentLookup, rosters: Sequence[Prices], request: Request, rng: Random) -> Encounter:
    """An encounter from the request's templates.

    Every force gets at least one enemy, since conditions name the forces. Two factions take the forces in turn.
    """
    variants = list(dict.fromkeys(map(slug, request.variants)))
    templates = (scaled_to(load_template(lookup, name), request.budget) for name in variants)
    template = _with_waves(reduce(joined, templates), request.waves)
    forces, fixed = template.forces, template.fixed
    ranks = [roster for roster in map(_ordinary, rosters) if roster]
    if not ranks:
        raise Refusal(f"the bestiary has no ordinary enemy of the {request.faction}")
    drawn_from = [ranks[number % len(ranks)] for number in range(len(forces))]
    least = [min(roster.values()) for roster in drawn_from]
    led = next((number for number, force in enumerate(forces) if force.elite), 0) if request.elite else None
    if led is not None:
        least[led] = 0
    kept = sum(least) + sum(cost(lookup, group.arrival) for group in fixed.groups)
    elite = _elite(rosters, request, kept, rng)
    if kept > request.budget:
        raise Refusal(f"{fixed.name} needs a budget of at least {kept}")

    spare = request.budget - kept - sum(elite.values())
    # The Elite fills its force alone. Single units are bought first, so that the others get what they leave.
    to_fill = [number for number in range(len(forces)) if number != led]
    to_fill.sort(key=lambda number: not forces[number].place.arrival.ids)
    filled = {led: list(_groups_of_force(forces[led], Counter(elite.keys()), rng))} if led is not None else {}
    for done, number in enumerate(to_fill):
        extra = spare * forces[number].share // sum(forces[later].share for later in to_fill[done:])
        mix = _drawn(forces[number], drawn_from[number], least[number] + extra, rng)
        spare -= troops.price(mix, drawn_from[number]) - least[number]
        filled[number] = list(_groups_of_force(forces[number], mix, rng))
    groups = (*fixed.groups, *(group for number in sorted(filled) for group in filled[number]))
    return evolve(fixed, groups=groups, mission=tuple(titled(name) for name in variants if name in VARIANTS))


def _with_waves(template: Template, waves: int) -> Template:
    """The template with further waves, which come every other round after the fight has opened."""
    forces = list(template.forces)
    for number in range(1, waves + 1):
        when = When((Clause("round", round=2 * number),))
        forces.append(Force(EnemyGroup(Arrival(StatBlock("")), template.last_wave + number, when), spread=True))
    return evolve(template, forces=tuple(forces))


def _drawn(force: Force, roster: Prices, budget: int, rng: Random) -> Mix:
    affordable = {block: price for block, price in roster.items() if price <= budget}
    if force.place.arrival.ids:
        return Counter([troops.champion(affordable, budget, rng)])
    return troops.best_mix(affordable, budget, rng)


def _groups_of_force(force: Force, mix: Mix, rng: Random) -> Iterator[EnemyGroup]:
    """The groups of one force. The first group says when the wave is due, for them all."""
    place = force.place
    if force.spread:
        arrivals = [evolve(one, hidden=place.arrival.hidden) for one in troops.deployed(mix, place.wave > 0, rng)]
    else:
        arrivals = [evolve(place.arrival, block=block, count=count) for block, count in mix.items()]
    yield evolve(place, arrival=arrivals[0])
    yield from (EnemyGroup(arrival, place.wave) for arrival in arrivals[1:])
