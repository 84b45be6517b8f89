from random import Random

import pytest

from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.encounters import cost
from nova_tui.systems.nova.prep.generator import Request, factions, generate

LIBRARY = Library("nova")


def spent(encounter):
    return sum(cost(ContentLookup(LIBRARY), group.arrival) for group in encounter.groups)


@pytest.mark.parametrize("faction", factions(LIBRARY))
@pytest.mark.parametrize(("budget", "elite", "waves"), [(20, False, 0), (40, False, 2), (70, True, 1)])
def test_it_spends_the_budget_on_a_mix_of_the_faction_spread_over_the_bands(faction, budget, elite, waves):
    for seed in range(5):
        encounter = generate(LIBRARY, Request(faction, budget, elite, waves), Random(seed))
        arrivals = [group.arrival for group in encounter.groups]
        assert budget - 2 <= spent(encounter) <= budget
        assert {arrival.block.faction for arrival in arrivals} == {faction}
        assert sum(arrival.count for arrival in arrivals if arrival.block.elite) == elite
        assert {group.wave for group in encounter.groups} == set(range(waves + 1))
        assert len({arrival.block.name for arrival in arrivals}) >= 3
        assert len({arrival.band for arrival in arrivals}) >= 2


def test_a_seed_gives_its_own_encounter_every_time():
    first, again, other = (generate(LIBRARY, Request("hellions", 30), Random(seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_small_budget_still_opens_with_someone():
    encounter = generate(LIBRARY, Request("Haze Dwellers", 1, waves=3), Random(1))
    assert [(group.wave, group.arrival.block.name) for group in encounter.groups] == [(0, "Gloom Tick")]


def test_a_broken_enemy_is_passed_over():
    library = Library("nova")
    library.define(Entry("enemy", "Bad", {"name": "Bad", "faction": "Eels", "health": "3.7"}, "typed"))
    library.define(Entry("enemy", "Eel", {"name": "Eel", "faction": "Eels", "health": 3}, "typed"))
    [group] = generate(library, Request("Eels", 10), Random(1)).groups
    assert (group.arrival.block.name, group.arrival.count) == ("Eel", 3)


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (Request("Helions", 20), "did you mean hellions"),
        (Request("Haze Dwellers", 10, elite=True), "needs a budget of 28"),
        (Request("Lunar Cultists", 1), "as little as 1 Health"),
        (Request("Hellions", 999_999), "more than the 1,000 units"),
    ],
)
def test_what_cannot_be_made_is_refused(order, message):
    with pytest.raises(Refusal, match=message):
        generate(LIBRARY, order, Random(1))


def test_a_seed_gives_the_encounter_that_it_always_has():
    encounter = generate(LIBRARY, Request("Corvus Dominion", 70, elite=True, waves=1), Random(1))
    assert encounter.name == "Corvus Dominion Blockade"
    assert [(group.wave, group.arrival.count, group.arrival.block.name) for group in encounter.groups] == [
        (0, 1, "Carrion Legate"),
        (0, 2, "Shrike Diver"),
        (0, 1, "Rook Bulwark"),
        (0, 3, "Magpie Jammer"),
        (0, 2, "Raven Marksman"),
        (1, 1, "Rook Bulwark"),
        (1, 2, "Magpie Jammer"),
        (1, 2, "Talon Trooper"),
        (1, 3, "Raven Marksman"),
    ]
