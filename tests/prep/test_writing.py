import codecs
import os
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import delete_entry, is_built_in, save_entry
from nova_tui.storage.toml.editing import rewritten, same
from nova_tui.storage.writing import write_atomically

TYPED = """\
# Tuesday's monsters

[[Enemy]]  # the first
Name = 'Ash Hound'
"Health" = "4"   # was 3
keywords = [
  "Flight",    # wings
  "Splash 1",  # acid # really
]
notes = "a # is no comment"

# the big one
[[Enemy.variant]]
name = "Alpha"
health = 6  # ouch

# the small one
[[Enemy.variant]]
name = "Pup"
health = 1

[[spark]]
name = "Ælin"
class = "pyre"

# about the crow
[[Enemy]]
name = "Crow"
"""
COMMENTS = [line[line.index("#") :] for line in TYPED.splitlines() if "#" in line and "no comment" not in line]


@pytest.fixture
def library(tmp_path):
    (tmp_path / "mine.toml").write_bytes(TYPED.encode())
    return Library("nova", tmp_path)


def edit(library, which, **changes):
    entry = library.find("enemy", which)
    table = {key.lower(): value for key, value in entry.table.items()} | changes
    return save_entry(library, "enemy", {key: value for key, value in table.items() if value is not None}, entry)


def text(library):
    return (library.own / "mine.toml").read_text(encoding="utf-8")


def test_a_new_entry_gets_a_tidy_file(library):
    entry = save_entry(library, "enemy", {"name": "Salt Eel", "variant": [{"name": "Big", "health": 9}], "health": 4})
    assert entry.source == str(library.own / "enemies" / "salt-eel.toml")
    assert (library.own / "enemies" / "salt-eel.toml").read_text() == (
        '[[enemy]]\nname = "Salt Eel"\nhealth = 4\n\n[[enemy.variant]]\nname = "Big"\nhealth = 9\n'
    )


def test_an_edit_changes_only_its_value(library):
    edit(library, "ash-hound", health=5)
    assert text(library) == TYPED.replace('"4"', "5")


def test_a_list_and_a_sub_table_keep_their_comments_in_place(library):
    variants = [{"name": "Alpha", "health": 7}, {"name": "Pup", "health": 1}]
    edit(library, "ash-hound", keywords=["Flight", "Splash 2"], variant=variants)
    assert text(library) == TYPED.replace("Splash 1", "Splash 2").replace("health = 6", "health = 7")


@pytest.mark.parametrize(
    "changes",
    [
        {"health": None, "keywords": None, "variant": None},
        {"keywords": ["Immune"], "harm": 2},
        {"keywords": "Flight"},
        {"variant": [{"name": "Pup", "health": 2}]},
        {"variant": [{"name": "New"}, {"name": "Pup", "health": 1}, {"name": "Alpha"}]},
        {"name": "Ember Hound"},
    ],
)
def test_no_edit_loses_a_comment_or_touches_a_neighbour(library, changes):
    saved = {key.lower(): value for key, value in edit(library, "ash-hound", **changes).table.items()}
    assert {key: saved.get(key) for key in changes} == changes
    assert [comment for comment in COMMENTS if comment not in text(library)] == []
    assert text(library).endswith(TYPED[TYPED.index("[[spark]]") :])


def test_deleting_keeps_the_comments_and_the_other_entries(library):
    delete_entry(library, library.find("enemy", "ash-hound"))
    assert library.find("enemy", "ash-hound") is None
    assert text(library).startswith("# Tuesday's monsters\n")
    assert text(library).endswith(TYPED[TYPED.index("[[spark]]") :])


def test_deleting_a_files_only_entry_removes_the_file(library):
    delete_entry(library, save_entry(library, "squad", {"name": "Con"}))
    assert list((library.own / "squads").iterdir()) == []


@pytest.mark.parametrize("typed", ['[enemy]\nname = "Crow"', 'enemy = [{name = "Crow"}, {name = "Rook"}] # two'])
def test_other_ways_to_write_an_entry(library, typed):
    (library.own / "mine.toml").write_text(typed)
    assert edit(library, "crow", health=3).table == {"name": "Crow", "health": 3}
    delete_entry(library, library.find("enemy", "crow"))
    assert library.find("enemy", "crow") is None
    assert bool(library.find("enemy", "rook")) == ("Rook" in typed)


@pytest.mark.parametrize(("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])
def test_encoding_and_line_endings_are_kept(library, mark, encoding):
    path = library.own / "mine.toml"
    path.write_bytes(mark + TYPED.replace("\n", "\r\n").encode(encoding))
    edit(library, "crow", health=2)
    assert path.read_bytes() == mark + (TYPED + "health = 2\n").replace("\n", "\r\n").encode(encoding)


def test_a_file_that_does_not_load_is_never_written(library):
    entry = library.find("enemy", "crow")
    (library.own / "enemies").mkdir()
    for name in ("mine.toml", "enemies/rook.toml"):
        (library.own / name).write_text("[[enemy")
    with pytest.raises(Refusal, match="left as it is"):
        save_entry(library, "enemy", {"name": "Crow", "health": 1}, entry)
    assert save_entry(library, "enemy", {"name": "Rook"}).source.endswith("rook-2.toml")
    assert text(library) == (library.own / "enemies/rook.toml").read_text() == "[[enemy"


def test_a_name_in_use_is_refused(library):
    with pytest.raises(Refusal, match="exists already"):
        save_entry(library, "enemy", {"name": "CROW"})
    with pytest.raises(Refusal, match="exists already"):
        edit(library, "crow", name="ash hound")
    assert text(library) == TYPED


def test_a_change_made_in_an_editor_meanwhile_survives(library):
    entry = library.find("enemy", "crow")
    (library.own / "mine.toml").write_text(TYPED + "harm = 2\n", encoding="utf-8")
    saved = save_entry(library, "enemy", {"name": "Crow", "health": 3}, entry)
    assert saved.table == {"name": "Crow", "harm": 2, "health": 3}


def test_editing_a_built_in_entry_saves_an_override(library):
    original = library.find("class", "pyre")
    override = save_entry(library, "class", {**original.table, "text": "Ours"}, original)
    assert (is_built_in(override), override.table["text"]) == (False, "Ours")
    delete_entry(library, override)
    assert library.find("class", "pyre") == original
    with pytest.raises(Refusal, match="built in"):
        delete_entry(library, original)


def test_a_failed_write_leaves_the_old_file_and_no_litter(library, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(Refusal, match="no space left"):
        write_atomically(library.own / "mine.toml", "new")
    assert (text(library), os.listdir(library.own)) == (TYPED, ["mine.toml"])


KEYS = st.sampled_from(["name", "health", "keywords", "variant", "notes"])
WORDS = st.text("ab #\"'\\\n[]é", max_size=5)
VALUES = st.one_of(WORDS, st.integers(0, 9), st.booleans(), st.lists(WORDS, max_size=3))
FLAT = st.dictionaries(KEYS, VALUES)
TABLES = st.lists(st.dictionaries(KEYS, VALUES | FLAT | st.lists(FLAT, max_size=3)), max_size=3)


@settings(max_examples=60)
@given(TABLES, TABLES)
def test_any_two_rewrites_say_what_was_asked_and_keep_every_comment(first, second):
    result = rewritten(rewritten(TYPED, {"enemy": first}), {"enemy": second})
    assert same(tomllib.loads(result), {"enemy": second})
    assert [comment for comment in COMMENTS if comment not in result] == []
