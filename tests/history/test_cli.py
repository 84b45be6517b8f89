"""`run`, `show` and `list`: what they print, what they write, and how they exit."""

import json

import pytest

from nova_tui.cli import saves
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import RuleBug
from nova_tui.core.system import Job, Verb
from nova_tui.systems.nova.events import Titled
from tests.history.support import FIGHT, call, saved


@pytest.fixture
def script(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "fight.nova").write_bytes(text.replace(" / ", "\n").encode(encoding))
        return path

    return write


def test_run_prints_the_numbered_log_and_writes_nothing(script, capsys, tmp_path):
    result = call(capsys, "run", script(FIGHT))
    assert result.status == 0
    assert "   6  火の鳥 B takes 3 Harm · 7 → 4" in result.out
    assert not (tmp_path / "saves").exists()


def test_json_is_one_line_for_each_show_and_one_at_the_end(script, capsys):
    lines = call(capsys, "run", script(f"{FIGHT} / show / harm bird 1"), "--json").out.splitlines()
    assert [json.loads(line)["units"]["bird"]["health"] for line in lines] == [4, 3]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_windows_plays_the_same(script, capsys, encoding):
    clean = call(capsys, "run", script(FIGHT))
    assert call(capsys, "run", script(FIGHT.replace(" / ", "\r\n"), encoding)) == clean


def test_a_refused_line_is_named_and_the_lines_before_it_are_kept(script, capsys):
    path = script(f"{FIGHT} / harm brid 1 / note never")
    result = call(capsys, "run", path, "--save", "a")
    assert result.status == 1
    assert result.err.startswith(f"nova-tui: {path}, line 8: unknown") and "did you mean bird?" in result.err
    assert "7 steps" in call(capsys, "list").out


def test_two_combats_keep_separate_saves(script, capsys):
    for name, text in (("a", FIGHT), ("b", "title Other"), ("a", "harm bird 1")):
        assert call(capsys, "run", script(text), "--save", name).status == 0
    assert "Health 3/9" in call(capsys, "show", "a").out
    assert call(capsys, "show", "b").out.startswith("Other")


def test_show_gives_any_step_and_never_writes(capsys, tmp_path):
    saved(path := tmp_path / "fight.jsonl")
    before = path.read_bytes(), path.stat().st_mtime_ns
    for step, health in (("4", 9), ("5", 7), ("-2", 4)):
        assert json.loads(call(capsys, "show", path, "--step", step, "--json").out)["units"]["bird"]["health"] == health
    assert "no step 8; the log has 7 steps" in call(capsys, "show", path, "--step", "8").err
    assert (path.read_bytes(), path.stat().st_mtime_ns) == before


def test_one_bad_save_does_not_hide_the_others(capsys, tmp_path):
    saved(tmp_path / "saves" / "good.jsonl")
    (tmp_path / "saves" / "bad.jsonl").write_text("oops\n")
    result = call(capsys, "list")
    assert (result.status, "7 steps" in result.out, "not a nova-tui save" in result.out) == (0, True, True)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--version"], 0),
        (["list"], 0),
        *(([name, "nowhere"], 1) for name in ("run", "show", "export", "recover")),
        (["show", "x" * 5000], 1),
        (["show", "a\0b"], 1),
        (["frobnicate"], 2),
        (["show"], 2),
        (["show", "a", "--step", "x"], 2),
        (["export", "a", "--format", "pdf"], 2),
    ],
)
def test_exit_status(arguments, status, capsys):
    result = call(capsys, *arguments)
    assert result.status == status
    assert bool(result.err) == bool(status) and "crashed" not in result.err


def test_a_crash_is_short_and_says_that_the_combat_is_safe(capsys, monkeypatch):
    monkeypatch.setattr(saves, "list_saves", lambda *_: 1 / 0)
    result = call(capsys, "list")
    assert (result.status, "Your combat is safe" in result.err, "Traceback" in result.err) == (1, True, False)


def test_a_bug_in_a_rule_is_an_error_that_saves_nothing_and_the_combat_goes_on(tmp_path, monkeypatch):
    def half_done(run):
        run.emit(Titled("Half done"))
        raise ZeroDivisionError("oops")

    saved(path := tmp_path / "fight.jsonl")
    with Combat.open(path) as combat:
        monkeypatch.setitem(combat.system.rules().verbs, "buggy", Verb("buggy", "", "", half_done, Job.ACTIONS))
        with pytest.raises(RuleBug, match=r"a bug in the rule for 'buggy' \(ZeroDivisionError: oops\)"):
            combat.play("buggy")
        combat.play("harm bird 1")
    assert (len(past := CombatHistory.read(path)), past.state.title) == (8, "Größe")
