import pytest

from nova_tui.core.errors import Refusal, RuleBug
from tests.support import play

#: Two Sparks whose passives never fire by themselves.
SQUAD = "spark Dust drifter sun=3 health=8 fuel=4 / spark Hex infernal health=8 fuel=4"


def fight(script):
    return play(f"{SQUAD} / {script}")


def refused(combat, command, cause):
    """Even when forced."""
    _fails(combat, f"{command} !", cause)


def warned(combat, command, cause):
    """Refused as it stands, and accepted when overruled; the combat is left as it was."""
    _fails(combat, command, cause)
    play(f"{command} ! / undo", combat)


def _fails(combat, command, cause):
    before, steps = combat.state, len(combat)
    with pytest.raises(Refusal, match=cause) as refusal:
        combat.play(command)
    assert not isinstance(refusal.value, RuleBug)
    assert (combat.state, len(combat)) == (before, steps)
