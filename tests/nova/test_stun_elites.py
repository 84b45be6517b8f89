"""The house rule that an Elite is not stunned in two GM turns running."""

import pytest

from tests.sparks.support import warns
from tests.support import log, play

SNARE = "turn hex / use sinners-snare b1 r1"
FIELD = "spark Hex infernal moon=2 health=6 fuel=6 / add Boss near health=9 elite / add Rat near health=9 / start"


def test_by_default_an_elite_can_always_be_stunned():
    play(f"{FIELD} / {SNARE} / next / {SNARE} / #= b1+stunned")


def test_it_shrugs_off_the_second_stun_but_not_the_third():
    combat = play(f"rule stun-elites alternate / {FIELD} / {SNARE} / #= b1+stunned / next / {SNARE}")
    assert "shrugs off the stun" in log(combat)
    play(
        f"#= b1-stunned b1+damned r1+stunned / next / {SNARE} / #= b1+stunned / next / {SNARE} / #= b1-stunned", combat
    )


@pytest.mark.parametrize("stun", ["tag b1 stunned until=round", SNARE])
def test_the_gms_own_tag_is_only_warned_of(stun):
    combat = play(f"rule stun-elites alternate / {FIELD} / {stun} / next !")
    warns(combat, "tag b1 stunned until=round", "stunned in the last GM turn")
    play("tag b1 stunned until=round ! / #= b1+stunned", combat)
