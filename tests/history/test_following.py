"""Following a save that is being written, and seeking in a finished one."""

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.following import Follower
from nova_tui.combat.reel import Reel
from nova_tui.core.errors import Damaged
from tests.history.support import saved
from tests.support import play


def test_a_follower_waits_for_the_file_and_then_sees_each_step_and_undo(tmp_path):
    follower = Follower(path := tmp_path / "fight.jsonl")
    assert (follower.poll(), follower.poll(), follower.chronicle) == (True, False, None)
    with Combat.open(path) as combat:
        for line in ("spark Ash pyre", "title One", "undo", "redo", 'amend 1 "spark Hex infernal"', "undo"):
            combat.play(line)
            assert (follower.poll(), follower.poll(), follower.chronicle.state) == (True, False, combat.state)


def test_a_line_half_written_is_taken_in_once_it_is_whole(tmp_path):
    saved(path := tmp_path / "fight.jsonl")
    data, follower = path.read_bytes(), Follower(path)
    for length, steps in ((10, None), (len(data) - 9, 6), (len(data) - 1, 7), (len(data), 7)):
        path.write_bytes(data[:length])
        follower.poll()
        assert (None if follower.chronicle is None else len(follower.chronicle)) == steps


def test_a_save_that_is_replaced_damaged_mended_or_deleted_is_followed(tmp_path):
    saved(path := tmp_path / "fight.jsonl", "title One")
    (follower := Follower(path)).poll()
    other = saved(tmp_path / "other.jsonl", "title Two / note x", system="novus")
    other.path.replace(path)
    assert follower.poll() and follower.chronicle.state == other.state
    path.write_bytes((good := path.read_bytes()) + b"oops\n")
    with pytest.raises(Damaged):
        follower.poll()
    assert not follower.poll()
    path.write_bytes(good)
    assert follower.poll() and follower.chronicle.state == other.state
    path.unlink()
    assert follower.poll() and follower.chronicle is None


def test_a_reel_reads_no_further_than_it_is_asked_to_look():
    reel = Reel(play("spark Ash pyre / add Rat near health=1 / start / note Größe / kill r1 / next ! / note größe"))
    assert (reel.nearest(0, 1, "round"), reel.read) == (3, 3)
    assert [reel.nearest(*where, "round") for where in ((3, 1), (6, 1), (6, -1), (3, -1))] == [6, 7, 3, 0]
    assert reel.marks == {"climax": [], "round": [3, 6], "kill": [5]}
    assert [reel.search(*where, "GRÖSSE") for where in ((0, 1), (4, 1), (7, 1), (4, -1))] == [4, 7, 4, 7]
    assert reel.search(0, 1, "absent") is None
