"""Allies, objects, places and names in content files."""

import tomllib

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.systems import load
from nova_tui.systems.nova.prep.encounters import cost
from nova_tui.systems.nova.prep.kinds import KINDS
from nova_tui.systems.nova.prep.tables import encounter_table
from tests.nova.support import SQUAD, refused
from tests.support import log, play

FILE = """
[[enemy]]
name = "Mule"
health = 5
side = "Ally"

[[encounter]]
name = "Haul"
spot = [{ name = "Far Gate", band = "far", behind = true }, { name = "Ford" }]
group = [
  { enemy = "Mule", id = "bess", band = "close", escort = true },
  { enemy = "Winch", health = 3, side = "object", spot = "Far Gate" },
  { enemy = "Scrap Runner", count = 2, name = "Deckhand", alias = "Shape" },
  { enemy = "Scrap Runner", id = ["d1", "late"], wave = 1 },
  { enemy = "Scrap Runner", id = "last", wave = 2 },
]
"""


@pytest.fixture
def combat(tmp_path):
    (tmp_path / "haul.toml").write_text(FILE, encoding="utf-8")
    return Combat(load("nova"), tmp_path, seed=1)


def read(combat, table):
    return KINDS["encounter"].read_table(table, combat.library)


def test_an_encounter_brings_its_sides_places_names_and_escort(combat):
    play(
        f"{SQUAD} / encounter haul / #= bess.kind=ally bess.escort=dust w1.kind=object w1.spot=far-gate w1.harm=0"
        " dust>w1=far spots.ford.range=near d2.name=Deckhand d3.alias=Shape d1.name=absent",
        combat,
    )
    play("undo / encounter haul escort=hex / #= bess.escort=hex", combat)


def test_an_escort_with_no_squad_says_so(combat):
    assert "no Spark to go with" in log(play("encounter haul", combat))


def test_waves_come_in_any_order_and_their_ids_are_kept_free(combat):
    play(f"{SQUAD} / encounter haul", combat)
    refused(combat, "add Rat near health=1 id=last", "has been used|is kept")
    play("wave 2 / #= last.status=active late.status=absent waves=1", combat)
    refused(combat, "wave 2", "unknown waiting wave")
    play("wave / #= late.status=active d1.status=active waves=0", combat)


def test_it_is_written_back_as_it_was_read_and_only_enemies_cost(combat):
    encounter, lookup = read(combat, tomllib.loads(FILE)["encounter"][0]), ContentLookup(combat.library)
    assert read(combat, encounter_table(lookup, encounter)) == encounter
    assert [cost(lookup, group.arrival) > 0 for group in encounter.groups] == [False, False, True, True, True]


@pytest.mark.parametrize(
    ("groups", "cause"),
    [
        ([{"enemy": "Mule", "side": "aly"}], "did you mean ally"),
        ([{"enemy": "Mule", "count": 2, "id": "a"}], "id needs 2 handles"),
        ([{"enemy": "Mule", "id": "near"}], "cannot be a handle"),
        ([{"enemy": "Mule", "id": "a"}, {"enemy": "Mule", "id": "A"}], "two things"),
        ([{"enemy": "Mule", "id": "gate"}], "two things"),
        ([{"enemy": "Mule", "spot": "gate", "band": "near"}], "two different places"),
        ([{"enemy": "Scrap Runner", "escort": True}], "only an ally or an object"),
    ],
)
def test_a_bad_group_is_refused(combat, groups, cause):
    with pytest.raises(Refusal, match=cause):
        read(combat, {"name": "Bad", "spot": [{"name": "gate", "band": "far"}], "group": groups})
