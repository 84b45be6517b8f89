"""In the four sheet systems too, what is accepted and changes nothing says so."""

import pytest

from nova_tui import systems
from nova_tui.core.content import ContentLookup
from nova_tui.storage.content.library import Library
from tests.support import log, play


def notices(system, kind, **table):
    library, kind = Library(system), systems.load(system).rules().kinds[kind]
    return " ".join(kind.notices(ContentLookup(library), kind.read_table({"name": "Foe", **table}, library)))


@pytest.mark.parametrize("system", ["miasma", "novacore", "novus"])
def test_an_enemy_with_no_health(system):
    assert "first damage" in notices(system, "enemy")
    assert "first damage" in notices(system, "encounter", enemies=[{"name": "Wisp", "damage": 1}])
    assert "first damage" in log(play("add Wisp", system=system))
    assert not notices(system, "enemy", health=3)


def test_quantum_works_out_health_for_itself():
    assert not notices("quantum", "enemy")


def test_a_skill_or_a_drop_that_miasma_does_not_know():
    assert "did you mean hacking" in notices("miasma", "pc", health=5, skills="hackng:1")
    assert notices("miasma", "drop-list", drops="health 2, flare") == "Flare is only a reminder when it is picked up"


@pytest.mark.parametrize(
    ("system", "script", "notice"),
    [
        ("quantum", "pc Ace physical=8 / roll ace physical difficulty=2 throw=lose", "throw= changes nothing"),
        ("quantum", "pc Ace physical=3 / roll ace physical difficulty=5 helpers=1 throw=win", "one helper"),
        (
            "miasma",
            "pc Ace health=5 vigor=1 weapons=axe:2 / add Rat health=9 / start / turn ace"
            " / attack ace r1 vigor weapon=axe damage=3 dice=6",
            "takes the place of the weapon's 2",
        ),
    ],
)
def test_an_option_that_changes_nothing(system, script, notice):
    assert notice in log(play(script, system=system))
