"""Every table, face by face, as the book prints it (pp. 35-42); and our readings M1-M8."""

import json
from collections import Counter
from itertools import product
from random import Random

import pytest

from nova_tui.cli.main import main
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.prep import mission_rolls as rolls
from nova_tui.systems.nova.prep.mission_tables import STRUCTURES, THEMES, ZONES
from nova_tui.systems.nova.prep.missions import Plan, plan_table, read_plan

# A row for each sum of 2d6, and a column for each of three Structures.
FIRST_LOCALES = """
CATACOMBS OR TOMBS|IRRIGATION CANAL|COLLAPSED TUNNEL
SLEEPING QUARTERS|SEWER ENTRANCE OR TUNNELS|FLOODED CHAMBER
DESCENDING STAIRS OR PIT|RUSTED TROLLEY|ROUGH-HEWN CAVE
LARGE HALL|OCCUPIED BUILDING|CRUMBLING CHAMBERS
FOUNDRY OR WORKSHOP|OVERGROWN PARK|EXCAVATED CHAMBER
CARVED PASSAGES|RUINED STREETS|DWELLING OR GATHERING PLACE
STEELYARD|CRUMBLING BUILDING|MAZE OF NARROW PASSAGES
WAREHOUSE|HIGHWAY OVERPASS|MINESHAFT
ASSEMBLY LINE|RESIDENTIAL AREA|SHRINE
LABORATORY|CRATER|PRESERVED VAULT
MINE SHAFT|BLOCKED INTERSECTION|UNEARTHED SECRET
"""
LAST_LOCALES = """
ALTAR|ELDER TREE|NEST OR DEN
CONNECTING PASSAGES|WATERWAY|ICY PEAK
TOWER|OVERGROWN PATH|OUTPOST OR CAMP
COMMAND CENTER OR LEADERSHIP|GLADE OR CLEARING|BRIDGE
BARRACKS OR COMMON QUARTERS|CAMP OR OUTPOST|TUNNEL OR CAVERN
HALL|DENSE THICKET|WINDING PATH
LADDER OR STAIRWELL|BRAMBLES|OVERLOOK
COURTYARD|OVERGROWN STRUCTURE|SUMMIT PATH
STORAGE|ROCKY OUTCROP|ALCOVE
ARCHIVE|DEN OR NEST|CRASHING WATERFALL
TEMPLE|REMAINS OR CARRION|GRAVE MARKER
"""


def die(*faces):
    return iter(faces).__next__


def rolled(*arguments, capsys):
    assert main(["mission", "--json", *arguments]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_zones():
    assert [rolls.roll_zone(die(face)) for face in range(1, 7)] == ["crimson"] * 2 + ["dusk"] * 3 + ["umbral"]
    assert [(zone.pool, zone.themes, zone.structures) for zone in ZONES.values()] == [
        ((50, 50), 1, 1),
        ((75, 100), 1, 2),
        ((125, 125), 2, 1),
    ]


@pytest.mark.parametrize(
    ("face", "kind", "variants"),
    [
        (1, "assault", "halt halt eliminate eliminate expel expel"),
        (2, "recon", "monitor monitor infiltrate infiltrate capture capture"),
        (3, "supply", "fortify fortify recover recover relay relay"),
        (4, "support", "convoy convoy defense defense bolster bolster"),
    ],
)
def test_types_and_variants(face, kind, variants):
    found = [(each.type, each.variant) for second in range(1, 7) for each in rolls.roll_types(die(face, second))]
    assert found == [(kind, variant) for variant in variants.split()]


def test_the_gms_choice_is_one_of_the_four_types():
    assert list(map(str, rolls.roll_types(die(5, 5, 6, 3, 6)))) == ["Supply: Relay"]


def test_rolling_twice_gives_two_different_types_each_with_a_variant():
    assert list(map(str, rolls.roll_types(die(6, 2, 2, 6, 5, 1, 5, 1)))) == ["Recon: Capture", "Assault: Halt"]


@pytest.mark.parametrize(
    ("faces", "factions", "elite"),
    [
        ((1,), "hellions", False),
        ((2,), "corvus-dominion", False),
        ((3,), "haze-dwellers", False),
        ((4,), "lunar-cultists", False),
        ((5, 5, 2), "corvus-dominion", True),
        ((5, 6, 1, 3), "hellions haze-dwellers", True),
        ((6, 4, 4, 6, 1), "lunar-cultists hellions", False),
        ((6, 5, 1, 2), "hellions corvus-dominion", True),
    ],
)
def test_factions(faces, factions, elite):
    assert rolls.roll_factions(die(*faces)) == (tuple(factions.split()), elite)


def test_themes_and_their_moves():
    assert [f"{name}: {' '.join(theme.moves).upper()}" for name, theme in THEMES.items()] == [
        "pale: GUIDE DECEIVE SHADOW PREDICT ENCHANT PACIFY",
        "fortified: DEFEND REPEL TRAP CAPTURE BOLSTER CHALLENGE",
        "wild: STALK ROT BEWITCH NURTURE ENVENOM SNARE",
        "ravaged: RUIN DEFILE SCREAM HAUNT TRAMPLE REAP",
        "radiant: BLESSED WARM SCORCH SHINE DAWN BLIND",
        "grotesque: WARP BAFFLE LURE TORMENT DISPLACE FEED",
    ]


def test_structures_and_their_locales():
    assert list(STRUCTURES) == ["underground-factory", "metropolis", "old-sunwell", "stronghold", "tangle", "tundra"]
    halves = zip(FIRST_LOCALES.strip().splitlines(), LAST_LOCALES.strip().splitlines(), strict=True)
    rows = [f"{first}|{last}".split("|") for first, last in halves]
    for one, other in product(range(1, 7), repeat=2):
        assert [rolls.roll_locale(die(one, other), name).upper() for name in STRUCTURES] == rows[one + other - 2]


def test_rolled_missions_fit_their_zones_and_the_dice(capsys):
    missions = rolled("--count", "2000", "--seed", "1", capsys=capsys)
    assert list(missions[0]) == ["zone", "pool", "types", "factions", "elite", "themes", "structures"]
    shapes = {(each["zone"], len(set(each["themes"])), len(set(each["structures"]))) for each in missions}
    assert shapes == {("crimson", 1, 1), ("dusk", 1, 2), ("umbral", 2, 1)}
    assert {each["pool"] for each in missions} == {50, *range(75, 101), 125}
    zones = Counter(each["zone"] for each in missions)
    assert [zones[zone] / 2000 for zone in ZONES] == pytest.approx([2 / 6, 3 / 6, 1 / 6], abs=0.03)
    assert sum(len(each["types"]) == 2 for each in missions) / 2000 == pytest.approx(1 / 6, abs=0.03)
    assert sum(len(each["factions"]) == 2 for each in missions) / 2000 == pytest.approx(1 / 5, abs=0.03)


def test_a_seed_repeats_and_a_zone_is_kept(capsys):
    first, second = (rolled("--zone", "The Umbral", "--seed", "7", "--count", "5", capsys=capsys) for _ in range(2))
    assert first == second
    assert [each["zone"] for each in first] == ["umbral"] * 5


@pytest.mark.parametrize(("arguments", "cause"), [("--zone dsuk", "did you mean dusk"), ("--count 0", "at least 1")])
def test_bad_arguments_are_refused(arguments, cause, capsys):
    assert main(["mission", *arguments.split()]) == 1
    assert cause in capsys.readouterr().err


def test_a_new_zone_keeps_what_it_has_room_for():
    dusk = Plan("dusk", 80, themes=("pale",), structures=("tangle", "tundra"))
    umbral = rolls.in_zone(dusk, "umbral", Random(1))
    assert (umbral.pool, umbral.structures, umbral.themes[0], len(set(umbral.themes))) == (125, ("tangle",), "pale", 2)


def test_a_rolled_mission_reads_back_as_written():
    for seed in range(50):
        plan = rolls.roll_plan(Random(seed))
        assert read_plan(Plan(), Fields(plan_table(plan))) == plan


def test_a_variant_belongs_to_its_type():
    with pytest.raises(Refusal, match="unknown variant of Recon 'halt'; expected monitor"):
        read_plan(Plan(), Fields({"types": "Recon: Halt"}))
