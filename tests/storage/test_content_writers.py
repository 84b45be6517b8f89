"""Content files that are changed by several hands: other processes, an editor, and a stray copy."""

import os
import stat
import subprocess
import sys

import pytest

from nova_tui.core.errors import Objection, Refusal
from nova_tui.storage.content import lock, writing
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.merging import merged
from nova_tui.storage.content.writing import delete_entry, save_entry

HOUND = '''\
[[enemy]]
name = "Hound"
health = 4
notes = """
Hunts at dusk. ☀️

\t- fears fire
"""  # ours

[[enemy.variant]]
name = "Alpha"
health = 6
'''
WRITER = """
import sys
from pathlib import Path
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import save_entry

library = Library("nova", Path(sys.argv[1]))
entry = library.find("enemy", "hound")
print(flush=True)
sys.stdin.readline()
for number in range(4):
    entry = save_entry(library, "enemy", {**entry.table, f"{sys.argv[2]}-{number}": 1}, entry)
"""


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "own" / "hound.toml"
    path.parent.mkdir()
    path.write_bytes(HOUND.encode())
    return path


def editing(path):
    """Reads the entry now, and gives a function that saves changes to it later."""
    library = Library("nova", path.parent)
    entry = library.find("enemy", "hound")
    return lambda force=False, **changes: save_entry(library, "enemy", {**entry.table, **changes}, entry, force)


def test_writers_in_several_processes_all_take_effect_and_leave_no_litter(path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, str(path.parent), name], **pipes) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.close()
    for writer in writers:
        with writer:
            assert writer.wait() == 0
    table = Library("nova", path.parent).find("enemy", "hound").table
    assert {f"{name}-{number}" for name in "abc" for number in range(4)} <= table.keys()
    assert os.listdir(path.parent) == ["hound.toml"]


def test_a_writer_that_never_gets_its_turn_says_so(path, monkeypatch):
    monkeypatch.setattr(lock, "_PATIENCE_SECONDS", 0)
    with lock.locked(path.parent):
        with monkeypatch.context() as another_process:
            another_process.setattr(lock, "_held", set())
            with pytest.raises(Refusal, match="still writing"):
                editing(path)(health=5)
        assert path.read_bytes() == HOUND.encode()


def test_a_file_that_an_editor_saves_during_the_write_is_left_alone(path, monkeypatch):
    def overtaken(old, text):
        path.write_bytes(old + b"harm = 3\n")
        return text.encode()

    monkeypatch.setattr(writing, "_encoded_like", overtaken)
    with pytest.raises(Refusal, match="has just changed"):
        editing(path)(health=5)
    assert path.read_bytes() == HOUND.encode() + b"harm = 3\n"


@pytest.mark.skipif(sys.platform == "win32", reason="POSIX permissions")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_rewritten_file_keeps_its_permissions(path, mode):
    path.chmod(mode)
    editing(path)(health=5)
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_editing_one_line_of_a_text_leaves_the_others_as_typed(path):
    editing(path)(notes="Hunts at dusk. ☀\n\n    - fears fire\n- and bells")
    assert path.read_bytes().decode() == HOUND.replace("fire\n", "fire\n- and bells\n")


def test_edits_to_different_parts_of_a_list_of_tables_are_both_kept(path):
    save = editing(path)
    path.write_bytes(f'{HOUND}harm = 3\n\n[[enemy.variant]]\nname = "Pup"\n'.encode())
    saved = save(variant=[{"name": "Alpha", "health": 7}, {"name": "Old"}])
    assert saved.table["variant"] == [{"name": "Alpha", "health": 7, "harm": 3}, {"name": "Old"}, {"name": "Pup"}]


@pytest.mark.parametrize(
    ("before", "after", "current", "result"),
    [("ab", "abx", "aby", "abyx"), ("ab", "a", "aby", "ay"), ("", "abx", "aby", "abyx"), ("aa", "a", "aay", "ay")],
)
def test_a_list_takes_the_changes_of_both_sides(before, after, current, result):
    assert merged(*({"mods": list(items)} for items in (before, after, current))) == {"mods": list(result)}


def test_a_value_changed_on_both_sides_is_replaced_only_if_the_gm_insists(path):
    save = editing(path)
    path.write_bytes(HOUND.replace("health = 4", "health = 9").encode())
    with pytest.raises(Objection, match="health was changed in the file meanwhile, to '9'"):
        save(health=5)
    assert save(force=True, health=5).table["health"] == 5


def test_an_entry_whose_file_was_moved_meanwhile_is_changed_there(path):
    save = editing(path)
    moved = path.rename(path.with_name("beasts.toml"))
    assert save(health=5).source == str(moved)
    assert os.listdir(path.parent) == ["beasts.toml"]


@pytest.mark.parametrize("name", ["hound_backup.toml", "hound copy.toml", "hound.toml"])
def test_an_entry_defined_twice_is_neither_changed_nor_deleted(path, name):
    with path.with_name(name).open("ab") as copy:
        copy.write(HOUND.encode())
    files = {each: each.read_bytes() for each in path.parent.iterdir()}
    library = Library("nova", path.parent)
    with pytest.raises(Refusal, match="defined twice") as refused:
        editing(path)(health=5)
    assert all(str(each) in str(refused.value) for each in files)
    with pytest.raises(Refusal, match="defined twice"):
        delete_entry(library, library.find("enemy", "hound"))
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == files
