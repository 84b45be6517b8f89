"""Saves as crashes, editors and other programs leave them."""

import codecs
import os
import sys

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import SaveError
from nova_tui.storage.saves import journal
from nova_tui.storage.saves.save_file import SaveFile
from tests.history.support import saved

NOTES = "note Größe / note 火の鳥 / undo"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "fight.jsonl"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_save_torn_at_any_byte_keeps_its_whole_lines(path, encoding):
    saved(path, NOTES)
    lines = path.read_text(encoding="utf-8").splitlines()
    data = "".join(line + "\n" for line in lines).encode(encoding)
    ends = [len("\n".join(lines[:count]).encode(encoding)) for count in range(1, len(lines) + 1)]
    for length in range(0 if encoding == "utf-8" else ends[0] + 2, len(data) + 1):
        # Half of a UTF-16 line end tears the line before it.
        whole = sum(end <= length and (encoding == "utf-8" or length != end + 1) for end in ends)
        assert SaveFile(path, data[:length]).lines == lines[:whole]


def test_a_save_torn_at_any_byte_plays_on(path, monkeypatch):
    monkeypatch.setattr(journal, "sync_file", lambda descriptor: None)
    saved(path, "note 火の鳥")
    data = path.read_bytes()
    for length in range(len(data) + 1):
        path.write_bytes(data[:length])
        combat = saved(path, "title Again")
        assert len(combat) == (2 if length >= len(data) - 1 else 1)
        assert CombatHistory.read(path).state == combat.state


def test_reading_a_torn_save_leaves_it_alone(path):
    saved(path)
    path.write_bytes(torn := path.read_bytes()[:-9] + b"\0" * 40)
    with Combat.open(path) as combat:
        assert len(combat) == 6
    assert path.read_bytes() == torn


@pytest.mark.parametrize(
    ("mark", "encoding", "line_end"),
    [
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (b"", "utf-8", "\r\r\n"),
        (b"", "utf-8", "\r"),
        (b"\n", "utf-8", " \n\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\r\n"),
    ],
)
@pytest.mark.parametrize("ended", [True, False])
def test_a_save_that_went_through_an_editor_opens_and_plays_on(path, mark, encoding, line_end, ended):
    state = saved(path).state
    text = line_end.join(path.read_text(encoding="utf-8").splitlines()) + line_end * ended
    path.write_bytes(before := mark + text.encode(encoding))
    assert CombatHistory.read(path).state == state
    combat = saved(path, "set bird name=Größe")
    assert CombatHistory.read(path).state == combat.state != state
    assert path.read_bytes().startswith(before)


@pytest.mark.parametrize(
    "text", ["shopping list", "{}", '{"format":"other"', "[" * 5000, '{"format":"nova-tui-save","version":1}{"n":1']
)
def test_another_file_is_never_taken_for_a_torn_save(path, text):
    path.write_text(text)
    with pytest.raises(SaveError, match="line 1"):
        Combat.open(path)
    assert path.read_text() == text


def test_a_folder_or_a_pipe_is_refused_at_once(tmp_path):
    with pytest.raises(SaveError, match="is a folder"):
        Combat.open(tmp_path)
    if sys.platform != "win32":
        os.mkfifo(tmp_path / "pipe")
        for opening in (Combat.open, CombatHistory.read):
            with pytest.raises(SaveError, match="is a pipe"):
                opening(tmp_path / "pipe")


def test_a_step_is_synced_before_it_is_applied(path, monkeypatch):
    with Combat.open(path) as combat:
        synced = []
        monkeypatch.setattr(journal, "sync_file", lambda _: synced.append((len(CombatHistory.read(path)), len(combat))))
        combat.play("note one")
    assert synced == [(1, 0)]


def test_a_step_that_cannot_be_synced_is_not_done_and_can_be_tried_again(path, monkeypatch):
    def fail(_):
        raise OSError(5, "Input/output error")

    with Combat.open(path) as combat:
        before = path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(journal, "sync_file", fail)
            with pytest.raises(SaveError, match=r"not saved, so not done.*input/output error"):
                combat.play("note one")
        assert (len(combat), path.read_bytes()) == (0, before)
        combat.play("note one")
    assert len(CombatHistory.read(path)) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be deleted")
def test_a_save_deleted_in_play_is_not_claimed_to_be_saved(path):
    with Combat.open(path) as combat:
        path.unlink()
        with pytest.raises(SaveError, match="deleted or replaced"):
            combat.play("note lost")
        assert len(combat) == 0


def test_lines_added_by_another_program_are_never_cut(path):
    with Combat.open(path) as combat:
        combat.play("note mine")
        with path.open("a") as file:
            file.write('{"n":2,"undo":1}\n')
        with pytest.raises(SaveError, match="another program added"):
            combat.play("note more")
    assert path.read_text().endswith('"undo":1}\n')


moves_open_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows does not let an open file be moved")


def swap_for_a_copy(path, data=None):
    old = path.rename(path.with_suffix(".old"))
    path.write_bytes(old.read_bytes() if data is None else data)
    return old


@moves_open_files
def test_play_goes_on_in_an_exact_copy_put_in_the_saves_place(path):
    with Combat.open(path) as combat:
        combat.play("note one")
        old = swap_for_a_copy(path)
        combat.play("note two")
        assert (len(CombatHistory.read(path)), len(CombatHistory.read(old))) == (2, 1)
        with pytest.raises(SaveError, match="already open"):
            Combat.open(path)


@moves_open_files
def test_an_older_copy_put_in_the_saves_place_refuses_the_step(path):
    with Combat.open(path) as combat:
        older = path.read_bytes()
        combat.play("note one")
        old = swap_for_a_copy(path, older)
        with pytest.raises(SaveError, match=r"not saved.*a different file"):
            combat.play("note two")
        assert (len(combat), len(CombatHistory.read(old)), path.read_bytes()) == (1, 1, older)
        old.replace(path)
        combat.play("note two")
    assert len(CombatHistory.read(path)) == 2


@moves_open_files
def test_a_copy_that_another_process_plays_is_left_to_it(path):
    with Combat.open(path) as combat:
        swap_for_a_copy(path)
        with Combat.open(path), pytest.raises(SaveError, match=r"not saved.*already open"):
            combat.play("note one")


@moves_open_files
def test_a_swap_during_the_write_is_not_called_saved(path, monkeypatch):
    with Combat.open(path) as combat:
        before = path.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(journal, "sync_file", lambda _: swap_for_a_copy(path, before))
            with pytest.raises(SaveError, match="not saved"):
                combat.play("note one")
        combat.play("note one")
    assert len(CombatHistory.read(path)) == 1
