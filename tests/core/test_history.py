"""The history tree, over a toy system whose state is the tuple of its events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nova_tui.core.errors import Refusal
from nova_tui.core.history import CHECKPOINT_EVERY, History, Moved, Revised, Step


def step(name):
    return Step(name, (name,))


def history_of(*records):
    history = History((), lambda state, event: (*state, event))
    for record in records:
        history.record(step(record) if isinstance(record, str) else record)
    return history


def told(history):
    return "".join(history.state)


def test_acting_after_an_undo_starts_a_branch_and_destroys_nothing():
    history = history_of(*"abc", Moved("undo", 2), "x")
    assert told(history) == "ax"
    old, new = history.tips()
    assert (history.fork(old), history.fork(new)) == (1, 2)
    history.record(Moved("jump", old))
    assert told(history) == "abc"


def test_redo_follows_the_branch_last_left():
    history = history_of(*"ab", Moved("undo", 1), "x", Moved("undo", 2))
    assert [history.nodes[node].command for node in history.ahead()] == ["a", "x"]


def test_redo_after_a_jump_leads_back_to_where_it_left():
    history = history_of(*"abcd", Moved("jump", 1), Moved("redo", 3))
    assert told(history) == "abcd"


def test_one_undo_takes_a_revision_back_and_one_redo_makes_it_again():
    history = history_of(*"abc", Revised("amend", 1, (step("x"), step("c"))))
    assert (told(history), len(history.line)) == ("axc", 3)
    history.record(Moved("undo", 1))
    assert told(history) == "abc"
    history.record(Moved("redo", 1))
    assert told(history) == "axc"


def test_redo_after_a_jump_into_a_revised_line_ends_where_one_undo_still_takes_the_revision_back():
    history = history_of(*"abc", Revised("amend", 1, (step("x"), step("c"))), "d", Moved("jump", 1))
    history.record(Moved("redo", len(list(history.ahead()))))
    assert told(history) == "axcd"
    history.record(Moved("undo", 2))
    assert told(history) == "abc"


def test_striking_the_only_step_leaves_an_empty_line():
    history = history_of("a", Revised("strike", 0, ()))
    assert (told(history), history.line) == ("", [])


@pytest.mark.parametrize(
    ("move", "message"),
    [(Moved("undo", 3), "only 2 steps to undo"), (Moved("redo", 1), "nothing to redo"), (Moved("jump", 9), "no node")],
)
def test_a_move_past_the_end_is_refused_and_changes_nothing(move, message):
    history = history_of(*"ab")
    with pytest.raises(Refusal, match=message):
        history.record(move)
    assert told(history) == "ab"


def test_seeking_folds_no_more_than_the_gap_between_checkpoints():
    folds = []
    history = History(0, lambda state, event: folds.append(event) or state + 1)
    for _ in range(1000):
        history.record(step("a"))
    assert history.state == 1000
    for number in (999, 3, 511, 640):
        folds.clear()
        assert history.state_after(number) == number
        assert len(folds) < CHECKPOINT_EVERY


@given(st.lists(st.tuples(st.sampled_from(["step", "step", "undo", "redo", "jump", "strike"]), st.integers(0, 50))))
def test_any_walk_keeps_the_line_the_state_and_every_branch(walk):
    history, seen = history_of(), {}
    for index, (how, number) in enumerate(walk):
        before, line = history.state, [history.nodes[node].step for node in history.line]
        if how == "step":
            history.record(step(str(index)))
        elif how == "jump":
            history.record(Moved("jump", number % len(history.nodes)))
        elif how == "strike" and line:
            history.record(Revised("strike", number % len(line), tuple(line[number % len(line) + 1 :])))
        elif how == "redo" and next(history.ahead(), None):
            history.record(Moved("redo", 1))
        elif how == "undo" and history.cursor:
            history.record(Moved("undo", 1))
            assert history.state_at(history.destination(Moved("redo", 1))) == before
        assert history.state == tuple(history.nodes[node].command for node in history.line)
        assert len(list(history.ahead())) < len(history.nodes)
        seen[history.cursor] = history.state
    assert all(history.state_at(node) == state for node, state in seen.items())
