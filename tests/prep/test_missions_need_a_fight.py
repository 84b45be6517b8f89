"""No mission is won by walking, and a ward is as sturdy as its budget calls for."""

from random import Random

import pytest

from benchmarks.walking import WalkingSquad
from nova_tui.core.content import ContentLookup
from nova_tui.simulation.matchup import matchup
from nova_tui.simulation.simulator import Simulator
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.generator import Request, generate
from nova_tui.systems.nova.prep.mission_tables import VARIANTS
from nova_tui.systems.nova.prep.tables import encounter_table

LIBRARY = Library("nova")
READY = [entry.name for entry in LIBRARY.entries("encounter") if "mission" in entry.table]
#: Too sturdy to fall, so that no Supernova does the fighting for them.
WALKERS = tuple(f"spark {name} voyager health=200" for name in ("Ash", "Bo", "Cy", "Di"))


def generated(variant, budget):
    return generate(LIBRARY, Request("Hellions", budget, variants=(variant,)), Random(1))


@pytest.mark.parametrize("mission", [*READY, *VARIANTS])
def test_it_is_not_won_by_walking(mission):
    encounter = mission if mission in READY else encounter_table(ContentLookup(LIBRARY), generated(mission, 12))
    assert str(Simulator(matchup(WALKERS, encounter), WalkingSquad).result("careful", 0).ending) != "won"


def health_of(encounter, name):
    return next(group.arrival.block.health for group in encounter.groups if group.arrival.block.name == name)


def test_a_ward_grows_with_the_budget_and_an_obstacle_does_not():
    encounters = [generated("fortify", budget) for budget in (15, 30, 90)]
    assert [health_of(one, "Mason") for one in encounters] == [8, 8, 24]
    assert [health_of(one, "Landslip") for one in encounters] == [6, 6, 6]


@pytest.mark.parametrize(("variant", "figures"), [("recover", "health=24"), ("capture", "max-health=24 health=24")])
def test_so_does_a_ward_that_a_cue_brings(variant, figures):
    assert any(figures in cue.do for cue in generated(variant, 60).cues)
