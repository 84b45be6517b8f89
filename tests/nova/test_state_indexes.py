"""The state keeps a few figures that could be worked out from its units, for speed. They must agree."""

import pytest

from tests.random_play import RandomGM, demo
from tests.support import play


def assert_indexes_agree(state):
    units = state.units.values()
    assert set(state.squad) == {unit.handle for unit in units if unit.kind == "spark"}
    assert set(state.granters) >= {unit.handle for unit in units if unit.block.grants}
    assert set(state.granters) <= set(state.units)


@pytest.mark.parametrize("seed", range(3))
def test_in_random_play(seed):
    combat = demo("nova", seed=seed)
    for _ in RandomGM(combat, seed).play(120):
        assert_indexes_agree(combat.state)


def test_as_a_unit_with_an_aura_leaves_and_comes_back():
    combat = play('spark Ash pyre / add Rat near health=3 keywords="Aura: Lock"')
    for command in ("remove r1", "rejoin r1"):
        assert_indexes_agree(play(command, combat).state)
    assert combat.state.granters == ("r1",)
