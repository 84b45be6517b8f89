"""What `-o` may and may not replace."""

import os

import pytest

from nova_tui import systems
from nova_tui.handouts.reports.exporting import FORMATS
from nova_tui.storage.folders import BUILT_IN_CONTENT
from tests.history.support import call, saved
from tests.random_play import demo

ENEMY = '[[enemy]]\nname = "Rat"\nhealth = 2\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("dusk.toml", '# Ours\r\n[[campaign]]\r\nname = "Dusk"\r\n', "a campaign"),
        ("rat.TOML", ENEMY, "a content file"),
        ("rat.toml.bak", ENEMY, "a content file"),
        ("slip.toml", "[[enemy]\nnmae = Rat", "a content file"),
        ("inline.toml", 'enemy = [{name = "Rat"}]', "a content file"),
        ("waves.toml", '[[encounter]]\nname = "Late"\nround = 2\n', "a content file"),
        ("settings.toml", 'theme = "light"', "a settings file"),
    ],
)
def test_the_gms_own_files_are_never_replaced(capsys, tmp_path, name, text, kind, encoding):
    saved(fight := tmp_path / "fight.jsonl", "note x")
    (target := tmp_path / name).write_bytes(before := text.encode(encoding))
    result = call(capsys, "export", fight, "-o", target)
    assert (result.status, target.read_bytes()) == (1, before)
    assert f"{name} is {kind}" in result.err


def test_every_built_in_file_would_be_known_for_content(capsys, tmp_path):
    saved(fight := tmp_path / "fight.jsonl", "note x")
    for path in BUILT_IN_CONTENT.rglob("*.toml"):
        (copy := tmp_path / path.name).write_bytes(path.read_bytes())
        assert call(capsys, "export", fight, "-o", copy).status == 1, path


@pytest.mark.parametrize("system", systems.NAMES)
def test_an_earlier_export_is_replaced(capsys, tmp_path, system):
    demo(system, fight := tmp_path / "fight.jsonl").close()
    for suffix in FORMATS.values():
        (target := tmp_path / f"report{suffix}").touch()
        for _ in range(2):
            assert call(capsys, "export", fight, "-o", target) == (0, "", "")
    assert call(capsys, "export", fight, "-o", os.devnull) == (0, "", "")
