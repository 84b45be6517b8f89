import tomllib
from functools import partial

import pytest
import tomli_w

from nova_tui.core.content import ContentLookup
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.builds import Build, read_build
from nova_tui.systems.nova.prep.encounters import read_encounter
from nova_tui.systems.nova.prep.enemies import read_enemy
from nova_tui.systems.nova.prep.tables import build_table, encounter_table, enemy_table

LIBRARY = Library("nova")
LOOKUP = ContentLookup(LIBRARY)
KINDS = {
    "enemy": (read_enemy, enemy_table),
    "spark": (read_build, build_table),
    "encounter": (partial(read_encounter, LOOKUP), partial(encounter_table, LOOKUP)),
}


def round_trip(kind, value):
    read, write = KINDS[kind]
    return Fields(tomllib.loads(tomli_w.dumps(write(value)))).read(read)


@pytest.mark.parametrize("kind", KINDS)
def test_everything_built_in_reads_back_as_itself(kind):
    values = [entry.read(KINDS[kind][0]) for entry in LIBRARY.entries(kind)]
    assert values
    assert [round_trip(kind, value) for value in values] == values


def test_a_variant_writes_only_what_differs_and_can_take_things_away():
    tame = {"name": "Tame", "elite": False, "health": "none", "harm": "none", "keywords": "none"}
    far = {"name": "Far", "range": "far"}
    table = {"name": "Eel", "elite": True, "health": 3, "harm": 0, "range": "near", "keywords": ["Flight"]}
    table["variant"] = [tame, far]
    assert enemy_table(Fields(table).read(read_enemy)) == table


def test_a_group_keeps_its_overrides_and_a_made_up_enemy_its_health():
    groups = [
        {"enemy": "Glass Moth", "count": 2, "band": "far", "behind": True, "hidden": True, "wave": 2, "health": 9},
        {"enemy": "Door", "band": "near", "spot": "gate", "health": "none", "harm": "none"},
    ]
    table = {"name": "Gate", "group": groups}
    assert encounter_table(LOOKUP, Fields(table).read(KINDS["encounter"][0])) == table


def test_a_spark_with_no_fuel_keeps_its_zero():
    build = evolve(Build("火の鳥", "Drifter"), fuel=0)
    assert round_trip("spark", build) == build
