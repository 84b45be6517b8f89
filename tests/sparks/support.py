"""A small fight around one Spark, `me`, with an ally, `pal`, whose passive stays out of the way."""

import re
from functools import cache

import pytest

from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.views import panels
from tests.support import play

MY_TURN = "turn me slash=none marked=none stun=none"
#: The rest of this round, and the start of my next turn.
NEXT_TURN = f"next ! / {MY_TURN}"
CLASSES = ("pyre", "scorch", "voyager", "warden", "pox", "grim", "drifter", "sanguine", "infernal")


def fight(build, foes, script="", opening=f"start virulent=none / {MY_TURN}", combat=None):
    """`me` has Sun 3, Moon 2, Shade 2, 6 Health and 6 Fuel, and each of `a close, b at a` 9 Health and 1 Harm."""
    lines = [f"spark Me {_with(build, sun=3, moon=2, shade=2, health=6, fuel=6)} !"]
    lines += ["spark Pal drifter sun=3 health=6 fuel=6"]
    lines += (f"add Foe {_with(foe[2:], id=foe[0], health=9)}" for foe in foes.split(", ") if foe)
    return play("\n".join((*lines, opening, script)), combat)


@cache
def spark_class(name):
    return load_class(ContentLookup(Library("nova", None)), name)


def warns(combat, line, text):
    """A broken rule, which the GM could overrule."""
    with pytest.raises(Refusal, match=f"{re.escape(text)}.*overrule"):
        combat.play(line)


def refuses(combat, line, text):
    with pytest.raises(Refusal, match=re.escape(text)):
        combat.play(f"{line} !")


def shown(combat, name):
    """A Power's text in my turn panel."""
    return next(power.text for power in panels.powers(combat.state, combat.state.units["me"]) if power.name == name)


def _with(words, **defaults):
    return " ".join((words, *(f"{key}={value}" for key, value in defaults.items() if f" {key}=" not in words)))
