"""Faults that only a real process shows. NOVA_TUI_KILLS=200 kills it that many times instead of three."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import SaveError
from tests.history.support import FIGHT, PROGRAM, saved, spawn
from tests.support import play

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX limits and permissions")
NOBODY = 65534


def start(path, source=subprocess.PIPE):
    return subprocess.Popen([*PROGRAM, "run", "-", "--save", path], stdin=source, stdout=subprocess.PIPE)


@pytest.mark.parametrize("seed", range(int(os.environ.get("NOVA_TUI_KILLS", "3"))))
def test_a_killed_process_loses_no_step_that_it_showed(tmp_path, seed):
    rng, path, script = Random(seed), tmp_path / "fight.jsonl", tmp_path / "script"
    script.write_text("".join(f"note {number} {'x' * rng.randrange(3000)}\n" for number in range(1, 900)))
    with script.open() as source, start(path, source) as process:
        shown = [process.stdout.readline() for _ in range(rng.randrange(1, 100))]
        time.sleep(rng.random() / 200)
        process.kill()
        shown += process.stdout.readlines()
    assert process.returncode != 0
    combat = saved(path, "title On we go")
    assert len(combat) - 1 >= len(shown) > 0
    assert [combat.history.step(n).command.split()[1] for n in range(1, len(combat))] == [
        str(n) for n in range(1, len(combat))
    ]
    assert CombatHistory.read(path).state == combat.state


def test_a_second_writer_is_told_who_holds_the_save_and_readers_are_not(tmp_path):
    path = tmp_path / "fight.jsonl"
    with start(path) as first:
        first.stdin.write(b"note mine\n")
        first.stdin.flush()
        first.stdout.readline()
        with pytest.raises(SaveError, match=rf"already open in another nova-tui \(process {first.pid}\)"):
            Combat.open(path)
        assert len(CombatHistory.read(path)) == 1
        first.communicate(b"note still mine\n")
    assert len(saved(path, "note yours")) == 3
    assert [file.name for file in tmp_path.iterdir()] == ["fight.jsonl"]


@posix
def test_a_full_disk_is_reported_at_once_and_only_saved_steps_are_shown(tmp_path):
    import resource

    path = tmp_path / "fight.jsonl"
    result = spawn(
        *("run", "-", "--save", path),
        text=f"note {'x' * 200}\n" * 9,
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1300, 1300)),
    )
    assert result.status == 1
    assert "line 3: not saved, so not done" in result.err
    assert result.out.count("Note") == len(CombatHistory.read(path)) == 2
    assert path.read_bytes().endswith(b"\n")


@posix
def test_a_read_only_folder_is_reported_and_its_saves_can_still_be_read():
    # Permissions do not hold for root, and only root may enter its tmp_path.
    with tempfile.TemporaryDirectory() as name:
        old, user = Path(name) / "old.jsonl", os.geteuid()
        saved(old)
        old.chmod(0o444)
        old.parent.chmod(0o555)
        os.seteuid(user or NOBODY)
        try:
            for path in (old, old.with_name("new.jsonl"), old.parent / "deeper" / "new.jsonl"):
                with pytest.raises(SaveError, match="cannot be opened for writing: permission denied"):
                    Combat.open(path)
            assert len(CombatHistory.read(old)) == 7
        finally:
            os.seteuid(user)
            old.parent.chmod(0o755)


def test_names_are_saved_shown_targeted_and_exported_whole_in_an_ascii_locale(tmp_path):
    env = {"LANG": "C", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    played = spawn("run", "-", "--save", "火", text=f"{FIGHT} / harm 火の鳥 1 / show", env=env)
    assert "火の鳥 B · Health 3/9" in played.out, played.err
    assert spawn("export", "火", "-o", tmp_path / "Größe.html", env=env).status == 0
    for text in (played.out, (tmp_path / "Größe.html").read_text(encoding="utf-8")):
        assert all(name in text for name in ("Ælin", "Größe", "火の鳥"))
    assert spawn("list", env=env).out.startswith("火 ")


def test_a_combat_killed_in_mid_round_comes_back_whole_and_numbers_on(tmp_path):
    script = (
        "spark Ash pyre health=9 / spark Hex infernal / spark Wall warden / add 12 Rat close health=5 / remove r2"
        " / start / turn wall / use bulwark / gm ! / attack r1 ash / attack r3 ash / attack r4 hex / note shown"
    )
    with start(path := tmp_path / "fight.jsonl") as process:
        process.stdin.write(script.replace(" / ", "\n").encode() + b"\n")
        process.stdin.flush()
        assert any(b"Note: shown" in line for line in process.stdout)
        process.kill()
    assert CombatHistory.read(path).state == play(script).state
    saved(path, "remove r12 / add Rat near health=1\n#= r2.health=absent r12.health=absent r13.health=1")
