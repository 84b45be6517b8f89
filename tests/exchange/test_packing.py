"""Packs hold what their entries need, and come back the same."""

import csv
import shutil
import tomllib

import pytest

from nova_tui import systems
from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from tests.content.support import FIXTURES
from tests.exchange.support import stored

OWN = """
[[enemy]]
name = "Queen"
health = 9
followers = "2 Drones"
moves = ["Lay: Summon 1 Grub"]
[[enemy]]
name = "Drone"
health = 1
[[enemy]]
name = "Grub"
health = 1
[[enemy]]
name = "Guard"
health = 1
[[enemy]]
name = "Bystander"
health = 1
[[encounter]]
name = "Hive"
group = [{ enemy = "Queen" }, { enemy = "Scrap Runner" }]
cue = [{ name = "alarm", when = "round 2", do = "add Guard near" }]
"""
AWKWARD = """
[[enemy]]
name = "=SUM(A1) (Elite)"
faction = "N/A"
harm = "none"
commands = ["+1 Harm: all"]
moves = ["Left | right"]
notes = "@home\\n'-quoted', \\"twice\\""
[[enemy.variant]]
name = "-1"
health = 2
commands = "none"
"""


def write(text):
    Folders.locate().content.mkdir(exist_ok=True)
    (Folders.locate().content / "own.toml").write_text(text, encoding="utf-8")


def names(path):
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    return {table["name"] for tables in document.values() if isinstance(tables, list) for table in tables}


def values(kind, system):
    library = Library(system, Folders.locate().content)
    return {
        entry.name: systems.load(system).rules().kinds[kind].check(entry, library) for entry in library.entries(kind)
    }


def test_a_pack_holds_all_that_is_needed_and_no_more(bring, tmp_path):
    write(OWN)
    before, pack = stored("hive", "encounter"), tmp_path / "hive.toml"
    assert bring.run("pack", "encounter", "hive", "-o", pack).status == 0
    assert names(pack) == {"Hive", "Queen", "Drone", "Grub", "Guard"}
    shutil.rmtree(Folders.locate().content)
    bring(pack)
    assert (bring.status, stored("hive", "encounter")) == (0, before)
    bring(pack)
    assert set(bring.outcomes) == {"unchanged"}


@pytest.mark.parametrize("kind", ["enemy", "class", "spark", "squad", "encounter"])
def test_each_kind_comes_back_the_same(bring, tmp_path, kind):
    shutil.copytree(FIXTURES, Folders.locate().content)
    before = values(kind, "nova")
    bring.run("pack", kind, "-o", tmp_path / "pack.toml")
    shutil.rmtree(Folders.locate().content)
    bring(tmp_path / "pack.toml", "--replace")
    assert (bring.status, values(kind, "nova")) == (0, before)


def test_a_campaigns_spark_goes_with_the_mods_that_it_has_earned(bring, tmp_path):
    write('[[campaign]]\nname = "Road"\n[[campaign.spark]]\nname = "Wick"\nclass = "pyre"\n')
    for words in ("mission Toll", "deploy", "debrief success", "unlock wick mercury", "close"):
        assert bring.run("campaign", "road", *words.split(), "--force").status == 0, bring.err
    for kind, name in (("spark", "wick"), ("squad", "road"), ("campaign", "road")):
        assert bring.run("pack", kind, name, "-o", tmp_path / f"{kind}.toml").status == 0
    shutil.rmtree(Folders.locate().content)
    for kind in ("spark", "squad", "campaign"):
        assert bring.run("import", tmp_path / f"{kind}.toml").status == 0
    for spark in (stored("wick", "spark"), stored("road", "squad").sparks[0]):
        assert "mercury" in (*spark.mods, *spark.owned)
    assert "Toll" in bring.run("campaign", "road").out


def test_a_pack_that_lacks_what_it_names_brings_in_the_rest(bring):
    bring(OWN.replace('name = "Grub"', 'name = "Grub"\nharm = "x"'), name="hive.toml")
    assert bring.outcomes == ["refused", "added", "refused", "added", "added", "refused"]
    assert bring.run("check").status == 0


@pytest.mark.parametrize("system", systems.NAMES)
def test_the_bestiary_as_a_sheet_imports_back_the_same(bring, tmp_path, system):
    if system == "nova":
        write(OWN + AWKWARD)
    before, sheet = values("enemy", system), tmp_path / "foes.csv"
    assert bring.run("pack", "enemy", *before, "--system", system, "-o", sheet).status == 0
    rows = list(csv.reader(sheet.read_text(encoding="utf-8-sig").splitlines(keepends=True)))
    assert not [cell for row in rows for cell in row if cell.startswith(tuple("=+-@\t"))]
    shutil.rmtree(Folders.locate().content, ignore_errors=True)
    bring(sheet, "--system", system)
    assert (bring.status, bring.remarks, values("enemy", system)) == (0, "", before)


def test_a_pack_replaces_only_an_earlier_pack(bring, tmp_path):
    write(OWN)
    copy = shutil.copy(Folders.locate().content / "own.toml", tmp_path / "copy.toml")
    for path in (copy, Folders.locate().content / "new.toml", tmp_path / "pack.txt"):
        assert bring.run("pack", "enemy", "drone", "-o", path).status == 1
    for name in ("Drone", "Grub"):
        bring.run("pack", "enemy", name, "-o", tmp_path / "pack.toml")
        assert names(tmp_path / "pack.toml") == {name}


@pytest.mark.parametrize("kind", ["campaign", "squad"])
def test_a_campaigns_pack_holds_its_sparks_homebrew_mods(bring, tmp_path, kind):
    mod = '[[mod]]\nname = "Hot Head"\nclass = "pyre"\nadds = { sun = 1 }\ntext = "Sun +1."\n'
    write(f'{mod}[[campaign]]\nname = "Road"\n[[campaign.spark]]\nname = "Wick"\nclass = "pyre"\nowned = ["hot-head"]')
    bring.run("pack", kind, "road", "-o", tmp_path / "pack.toml")
    assert names(tmp_path / "pack.toml") == {"Road", "Hot Head"}
