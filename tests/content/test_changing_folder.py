"""The content folder as it is now: links followed, and edits seen by an open fight."""

import sys

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.storage.content import library
from nova_tui.storage.content.library import Library, content_paths
from nova_tui.storage.content.writing import save_entry
from tests.support import check

makes_links = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets only an administrator make links")


def write_rat(path, health):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'[[enemy]]\nname = "Rat"\nhealth = {health}\n', encoding="utf-8")


@makes_links
def test_what_is_written_through_a_linked_folder_is_read(tmp_path):
    (content := tmp_path / "content").mkdir()
    (synced := tmp_path / "synced").mkdir()
    (content / "enemies").symlink_to(synced)
    save_entry(Library("nova", content), "enemy", {"name": "Rat", "health": 2})
    assert (synced / "rat.toml").exists()
    assert Library("nova", content).find("enemy", "rat").table["health"] == 2


@makes_links
def test_links_that_loop_repeat_or_dangle_give_each_file_once(tmp_path):
    content = tmp_path / "content"
    for path in (content / "own/rat.toml", tmp_path / "synced/rat.toml", tmp_path / "unrelated.toml"):
        write_rat(path, 2)
    links = {"a": "own", "b": "../synced", "c": "../synced", "own/up": "..", "out": "..", "self": "self", "x": "gone"}
    for name, target in links.items():
        (content / name).symlink_to(target)
    (tmp_path / "synced/back").symlink_to(content)
    assert content_paths(content) == [content / "b/rat.toml", content / "own/rat.toml"]


def test_an_open_fight_sees_content_that_is_added_edited_and_removed(tmp_path):
    combat = Combat(systems.load("nova"), tmp_path)
    combat.play("spark Ash pyre")
    for health in (2, 13):
        write_rat(tmp_path / "new/rat.toml", health)
        assert combat.preview(syntax.command("add Rat near")).question is None
        combat.play("add Rat near")
    check(combat, "r1.health=2 r2.health=13")
    (tmp_path / "new/rat.toml").unlink()
    with pytest.raises(Refusal, match="unknown enemy"):
        combat.play("add Rat near")


def test_only_the_files_that_changed_are_read_again(tmp_path, monkeypatch):
    for name in "ab":
        write_rat(tmp_path / f"{name}.toml", 2)
    own = Library("nova", tmp_path)
    own.find("enemy", "rat")
    read, reader = [], library.read_content_file
    monkeypatch.setattr(library, "read_content_file", lambda path: read.append(path.name) or reader(path))
    write_rat(tmp_path / "b.toml", 13)
    own.refresh()
    assert (own.find("enemy", "rat").table["health"], read) == (13, ["b.toml"])
