"""A campaign travels whole, and an archive overwrites nothing unasked."""

import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.exchange import limits
from nova_tui.exchange.sources import ARCHIVE_INDEX
from nova_tui.storage.folders import Folders
from tests.exchange.support import Importer

CAMPAIGN = """\
# Tuesdays
[[campaign]]
name = "Road"
[[campaign.spark]]
name = "Wick"  # Sam's
health = 8
class = "pyre"
"""
HOMEBREW = """\
# A secret about the Bystander
[[enemy]]
name = "Queen"
health = 9
moves = ["Lay: Summon 1 Grub"]
[[enemy]]
name = "Grub"
health = 1
[[enemy]]
name = "Guard"
health = 2
[[enemy]]
name = "Bystander"
health = 1
[[encounter]]
name = "Gate"
group = [{ enemy = "Guard" }]
[[mod]]
name = "Hot Head"
class = "pyre"
adds = { sun = 1 }
text = "Sun +1."
"""
FIXTURE = Path(__file__).parent.parent / "fixtures" / "version-1.2" / "road.zip"


class Gm:
    def __init__(self, folder, capsys):
        self.content, self.saves = folder / "content", folder / "saves"
        self._cli = Importer(folder, capsys)

    def run(self, *words, status=0):
        result = self._cli.run(*words, "--content", self.content, "--saves", self.saves)
        assert result.status == status, result.err
        return result

    def write(self, name, text):
        (self.content / name).parent.mkdir(parents=True, exist_ok=True)
        (self.content / name).write_bytes(text.encode())

    def play(self, save, script):
        (path := self.content.parent / "script.nova").write_text(script, encoding="utf-8")
        self.run("run", path, "--save", save)

    def files(self):
        paths = (path for folder in (self.content, self.saves) for path in folder.rglob("*") if path.is_file())
        names = {path.relative_to(self.content.parent).as_posix(): path for path in paths}
        return {name: path.read_bytes() for name, path in names.items() if "/." not in name}

    def campaign(self):
        shown = self.run("campaign", "road", "--json").out
        return json.loads(shown.replace(json.dumps(str(self.content.parent))[1:-1], ""))

    def wick(self, save="road-1-1"):
        with Combat.open(Folders(self.saves, self.content).save(save), self.content) as combat:
            return next(unit.health for unit in combat.state.sparks)


@pytest.fixture
def ana(tmp_path, capsys):
    gm = Gm(tmp_path / "ana", capsys)
    gm.write("road.toml", CAMPAIGN)
    gm.write("mine/brew.toml", HOMEBREW)
    for words in ("mission Toll", "plan Gate fight encounter=gate", "deploy", "fight Ambush"):
        gm.run("campaign", "road", *words.split(), "--force")
    gm.play("road-1-1", "add Queen near\nharm wick 2")
    gm.play("other", "add Bystander near")
    return gm


@pytest.fixture
def ben(tmp_path, capsys):
    (tmp_path / "ben").mkdir()
    return Gm(tmp_path / "ben", capsys)


@pytest.fixture
def road(ana, tmp_path):
    ana.run("pack", "campaign", "road", "-o", tmp_path / "road.zip")
    return tmp_path / "road.zip"


def test_a_campaign_arrives_as_it_stood_with_its_homebrew_and_no_more(ana, ben, road):
    ben.run("import", road, "--dry-run")
    assert ben.files() == {}
    entries = json.loads(ben.run("import", road, "--json").out)["entries"]
    assert {entry["name"] for entry in entries} == {"Road", "Queen", "Grub", "Gate", "Guard", "Hot Head", "road-1-1"}
    assert (ben.campaign(), ben.wick()) == (ana.campaign(), ana.wick())
    assert ben.files()["content/road.toml"] == ana.files()["content/road.toml"]
    assert not any(b"Bystander" in data for data in ben.files().values())
    before = ben.files()
    assert "7 already there" in ben.run("import", road).out
    assert ben.files() == before
    ben.run("check")


def test_a_campaign_comes_back_only_on_request(ana, ben, road):
    ben.run("import", road)
    ben.play("road-1-1", "harm wick 1")
    ben.run("campaign", "road", "fight", "--force")
    ben.run("pack", "campaign", "road", "-o", road)
    before = ana.files()
    assert "--replace" in ana.run("import", road, status=1).err
    assert ana.files() == before
    ana.run("import", road, "--replace")
    assert (ana.campaign(), ana.wick("road-1-2")) == (ben.campaign(), ben.wick())
    assert ana.files().keys() - before.keys() == {"saves/road-1-2.jsonl"}
    assert b"# Sam's" in ana.files()["content/road.toml"]


def test_a_replaced_save_with_steps_of_its_own_is_kept(ana, road):
    packed = ana.wick()
    ana.play("road-1-1", "harm wick 1")
    ana.run("import", road, status=1)
    assert "kept as road-1-1-replaced" in ana.run("import", road, "--replace").out
    assert (ana.wick(), ana.wick("road-1-1-replaced")) == (packed, packed - 1)


def test_a_save_that_is_open_is_not_replaced(ana, road):
    ana.play("road-1-1", "harm wick 1")
    with Combat.open(ana.saves / "road-1-1.jsonl", ana.content):
        before = ana.files()
        assert "already open" in ana.run("import", road, "--replace", status=1).err
        assert ana.files() == before


@pytest.mark.parametrize("flags", [(), ("--replace",)])
def test_a_strangers_save_of_the_same_name_is_neither_used_nor_lost(ana, ben, road, flags):
    ben.play("road-1-1", "title Mine")
    mine = ben.files()
    for _ in range(2):
        ben.run("import", road, *flags)
    assert (mine.items() <= ben.files().items(), ben.wick("road-1-1-2")) == (True, ana.wick())
    assert ben.files()["content/road.toml"] == ana.files()["content/road.toml"].replace(b"road-1-1", b"road-1-1-2")


def test_a_save_outside_the_folder_comes_along_and_a_lost_one_is_named(ana, ben, tmp_path):
    os.rename(ana.saves / "road-1-1.jsonl", tmp_path / "far.jsonl")
    assert "'road-1-1' of Road is missing" in ana.run("pack", "campaign", "-o", tmp_path / "a.zip").err
    ana.run("campaign", "road", "link", "1", tmp_path / "far.jsonl")
    ana.run("pack", "campaign", "-o", tmp_path / "a.zip")
    ben.run("import", tmp_path / "a.zip")
    assert b'save = "far"' in ben.files()["content/road.toml"]
    assert ben.files()["saves/far.jsonl"] == (tmp_path / "far.jsonl").read_bytes()


def test_everything_comes_back_byte_for_byte(ana, ben, tmp_path):
    ana.write("other.toml", 'system = "miasma"\n[[enemy]]\nname = "Eel"\nhealth = 2\n')
    ana.write("override.toml", '[[enemy]]\r\nname = "Scrap Runner"\r\nhealth = 9\r\n')
    ana.write("broken.toml", '[[enemy]]\nname = "Half"\nhealth = = 1\n')
    ana.write("fights/gate.nova", "encounter gate\n")
    os.utime(ana.saves / "other.jsonl", (1e9, 1e9))
    ana.run("pack", "all", "-o", tmp_path / "all.zip")
    for _ in range(2):
        ben.run("import", tmp_path / "all.zip")
        assert ben.files() == ana.files()
    assert [path.stem for path in Folders(ben.saves, ben.content).list_saves()] == ["road-1-1", "other"]


def test_what_is_there_already_stays(ana, ben, tmp_path):
    ben.write("road.toml", '[[enemy]]\nname = "Grub"\nhealth = 5\n')
    ben.play("other", "title Mine")
    mine = ben.files()
    ana.run("pack", "all", "-o", tmp_path / "all.zip")
    err = ben.run("import", tmp_path / "all.zip", status=1).err
    assert (mine.items() <= ben.files().items(), "'Grub'" in err, "save 'other'" in err) == (True, True, True)
    assert ben.campaign() == ana.campaign()


def test_a_toml_pack_says_what_it_leaves_out_to_both_gms(ana, ben, tmp_path):
    assert "arrive healed" in ana.run("pack", "campaign", "road", "-o", tmp_path / "road.toml").err
    assert "arrive healed" in ben.run("import", tmp_path / "road.toml").out
    assert ".zip" in ana.run("pack", "all", "-o", tmp_path / "all.toml", status=1).err


@pytest.mark.parametrize("name", ["../x.toml", "content/../../x.toml", "content/..\\x.toml", "/x.toml", "saves/C:x"])
def test_a_name_that_leads_outside_refuses_the_archive(ben, road, name):
    with zipfile.ZipFile(road, "a") as archive:
        archive.writestr(name, "")
    assert "outside" in ben.run("import", road, status=1).err
    assert ben.files() == {}


@pytest.mark.skipif(sys.platform == "win32", reason="It needs links")
def test_a_link_in_the_content_folder_is_not_followed_out_of_it(ana, ben, tmp_path):
    ben.content.mkdir()
    (outside := tmp_path / "outside").mkdir()
    (ben.content / "mine").symlink_to(outside)
    ana.run("pack", "all", "-o", tmp_path / "all.zip")
    ben.run("import", tmp_path / "all.zip")
    assert (list(outside.iterdir()), "content/brew.toml" in ben.files()) == ([], True)


def test_an_archive_that_is_too_large_damaged_or_newer_writes_nothing(ana, ben, road, tmp_path, monkeypatch):
    (tmp_path / "cut.zip").write_bytes(road.read_bytes()[:-30])
    assert "damaged" in ben.run("import", tmp_path / "cut.zip", status=1).err
    with zipfile.ZipFile(tmp_path / "new.zip", "w") as archive:
        archive.writestr(ARCHIVE_INDEX, '{"format": "nova-tui-archive", "version": 2}')
    assert "newer" in ben.run("import", tmp_path / "new.zip", status=1).err
    monkeypatch.setattr(limits, "ZIP_BYTES", road.stat().st_size + 1)
    assert "limit" in ben.run("import", road, status=1).err
    assert "limit" in ana.run("pack", "all", "-o", road, status=1).err
    assert ben.files() == {}


def test_a_released_archive_still_opens(ben):
    ben.run("import", FIXTURE)
    assert [fight["name"] for fight in ben.campaign()["missions"][0]["fights"]] == ["Ambush"]
    ben.run("check")


@pytest.mark.parametrize(
    "words", ["export other -o", "campaign road export -o", "export other --format md -o", "recover other -o"]
)
@pytest.mark.parametrize("name", ["x.pdf", "x.DOCX"])
def test_no_command_writes_text_under_another_formats_name(ana, tmp_path, words, name):
    assert "writes no" in ana.run(*words.split(), tmp_path / name, status=1).err
    assert not (tmp_path / name).exists()
