"""What Windows and macOS do differently. Where it can be, each is imitated on any system."""

import errno
import io
import os
import sys
from types import SimpleNamespace

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.storage import disk, file_names
from nova_tui.storage.decoding import read_bytes, read_up_to
from nova_tui.storage.folders import Folders
from tests.history.support import call, saved

WINDOWS, MAC = SimpleNamespace(platform="win32"), SimpleNamespace(platform="darwin")


def test_a_read_asks_for_little_more_than_the_file_holds():
    asked = []

    class Watched(io.BytesIO):
        def read(self, size):
            asked.append(size)
            return super().read(size)

    assert len(read_up_to(Watched(b"x" * 300_000), 200_000_000, expected=100_000)) == 300_000
    assert max(asked) == 100_000
    assert len(read_up_to(Watched(b"x" * 300_000), 70_000)) == 70_000


def test_a_file_at_the_limit_is_read_and_one_over_it_is_refused(tmp_path):
    (path := tmp_path / "file").write_bytes(b"x" * 10)
    assert read_bytes(path, 10) == b"x" * 10
    with pytest.raises(Refusal, match="over the limit"):
        read_bytes(path, 9)


@pytest.mark.parametrize("title", ["Con", "AUX", "nul", "Com1", "lpt9"])
def test_a_made_up_name_is_never_a_windows_device(title):
    assert Folders.locate().new_save(title).name == f"{title.lower()}-2.jsonl"


@pytest.mark.parametrize("name", ["con", "Aux.old", "act 1: ambush", "a:b", "what?", "nul .x"])
def test_windows_refuses_a_name_that_would_not_be_a_file(name, tmp_path, capsys, monkeypatch):
    saved(fight := tmp_path / "fight.jsonl")
    (script := tmp_path / "script.nova").write_text("note x", encoding="utf-8")
    monkeypatch.setattr(file_names, "sys", WINDOWS)
    for arguments in (
        ("run", script, "--save", name),
        ("run", script, "--save", f"{tmp_path}/{name}.jsonl"),
        ("export", fight, "-o", f"{tmp_path}/{name}.md"),
    ):
        result = call(capsys, *arguments)
        assert result.status == 1 and "on this system" in result.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["fight.jsonl", "script.nova"]


@pytest.mark.skipif(sys.platform == "win32", reason="these are the names that Windows lacks")
@pytest.mark.parametrize("name", ["con", "act 1: ambush"])
def test_other_systems_keep_such_names(name):
    assert len(saved(Folders.locate().save(name), "note x")) == 1


@pytest.mark.parametrize(("busy_for", "expected"), [(3, "new"), (99, "old")])
def test_windows_waits_a_while_for_a_file_that_a_scanner_has_open(tmp_path, monkeypatch, busy_for, expected):
    (source := tmp_path / "source").write_text("new")
    (target := tmp_path / "target").write_text("old")
    pauses, replace = [], os.replace

    def replace_unless_busy(*paths):
        if len(pauses) < busy_for:
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr(disk, "sys", WINDOWS)
    monkeypatch.setattr(disk, "time", SimpleNamespace(sleep=pauses.append))
    monkeypatch.setattr(os, "replace", replace_unless_busy)
    if expected == "new":
        disk.replace_file(source, target)
    else:
        with pytest.raises(PermissionError):
            disk.replace_file(source, target)
    assert target.read_text() == expected and sum(pauses) < 2


@pytest.mark.parametrize("supported", [True, False])
def test_a_mac_syncs_past_the_drives_cache_where_it_can(tmp_path, monkeypatch, supported):
    calls = []

    def control(descriptor, request):
        if not supported:
            raise OSError(errno.ENOTSUP, "not supported")
        calls.append(request)

    with Combat.open(tmp_path / "fight.jsonl") as combat:
        monkeypatch.setattr(disk, "sys", MAC)
        monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
        monkeypatch.setattr(os, "fsync", lambda descriptor: calls.append("plain"))
        combat.play("note x")
    assert calls == ["full" if supported else "plain"]


def test_a_closed_pipe_on_windows_ends_quietly(monkeypatch, capsys, tmp_path):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

        def fileno(self):
            return stand_in.fileno()

    system = SimpleNamespace(platform="win32", stdout=ClosedPipe(), stderr=sys.stderr)
    with (tmp_path / "out").open("w") as stand_in, monkeypatch.context() as patch:
        patch.setattr("nova_tui.cli.main.sys", system)
        patch.setattr(sys, "stdout", system.stdout)
        assert call(capsys, "list") == (1, "", "")
