"""Following a save that is being written, and seeking in a finished one."""

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.log_index import LogIndex
from nova_tui.combat.save_follower import SaveFollower
from nova_tui.core.errors import Damaged
from tests.history.support import saved
from tests.support import play


def test_a_follower_waits_for_the_file_and_then_sees_each_step_and_undo(tmp_path):
    follower = SaveFollower(path := tmp_path / "fight.jsonl")
    assert (follower.poll(), follower.poll(), follower.past) == (True, False, None)
    with Combat.open(path) as combat:
        for line in ("spark Ash pyre", "title One", "undo", "redo", 'amend 1 "spark Hex infernal"', "undo"):
            combat.play(line)
            assert (follower.poll(), follower.poll(), follower.past.state) == (True, False, combat.state)


def test_a_line_half_written_is_taken_in_once_it_is_whole(tmp_path):
    saved(path := tmp_path / "fight.jsonl")
    data, follower = path.read_bytes(), SaveFollower(path)
    for length, steps in ((10, None), (len(data) - 9, 6), (len(data) - 1, 7), (len(data), 7)):
        path.write_bytes(data[:length])
        follower.poll()
        assert (None if follower.past is None else len(follower.past)) == steps


def test_a_save_that_is_replaced_damaged_mended_or_deleted_is_followed(tmp_path):
    saved(path := tmp_path / "fight.jsonl", "title One")
    (follower := SaveFollower(path)).poll()
    other = saved(tmp_path / "other.jsonl", "title Two / note x", system="novus")
    other.path.replace(path)
    assert follower.poll() and follower.past.state == other.state
    path.write_bytes((good := path.read_bytes()) + b"oops\n")
    with pytest.raises(Damaged):
        follower.poll()
    assert not follower.poll()
    path.write_bytes(good)
    assert follower.poll() and follower.past.state == other.state
    path.unlink()
    assert follower.poll() and follower.past is None


def test_a_reel_reads_no_further_than_it_is_asked_to_look():
    log_index = LogIndex(
        play("spark Ash pyre / add Rat near health=1 / start / note Größe / kill r1 / next ! / note größe")
    )
    assert (log_index.nearest(0, 1, "round"), log_index.read) == (3, 3)
    assert [log_index.nearest(*where, "round") for where in ((3, 1), (6, 1), (6, -1), (3, -1))] == [6, 7, 3, 0]
    assert log_index.marks == {"climax": [], "round": [3, 6], "kill": [5]}
    assert [log_index.search(*where, "GRÖSSE") for where in ((0, 1), (4, 1), (7, 1), (4, -1))] == [4, 7, 4, 7]
    assert log_index.search(0, 1, "absent") is None
