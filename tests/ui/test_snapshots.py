"""The preparation, campaign and replay screens as plain text, each reached by keys from the home screen."""

import shlex
from pathlib import Path

import pytest

from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.storage.folders import Folders
from tests.support import play
from tests.ui.past.support import FIGHT
from tests.ui.prep.support import keys
from tests.ui.support import LARGE, SMALL, check_snapshot, piloted, running, screen_text


def a_fight():
    folders = Folders.locate()
    with Combat.open(folders.new_save("vault"), folders.content) as combat:
        play(FIGHT, combat)


def a_campaign():
    for command in ("new first-light", "mission Relay", "deploy !", "fight"):
        assert main(["campaign", "Ember Road", *shlex.split(command), "--seed", "1"]) == 0


SCENES = {
    "preparation": (None, SMALL, "p"),
    "quantum-character-form": (None, LARGE, "p|left|c|enter"),
    "bestiary": (None, LARGE, "p|b"),
    "enemy-form": (None, SMALL, "p|b|n|Ash Hound"),
    "spark-form": (None, LARGE, "p|s|n|Zed"),
    "squads": (None, SMALL, "p|u"),
    "encounters": (None, SMALL, "p|e"),
    "new-combat": (None, LARGE, "n"),
    "campaigns": (a_campaign, SMALL, "c"),
    "campaign": (a_campaign, LARGE, "c|enter"),
    "replay": (a_fight, SMALL, "r|enter|right|right"),
    "history": (a_fight, SMALL, "enter|H"),
    "summary": (a_fight, SMALL, "enter|v"),
}


@pytest.mark.parametrize("name", SCENES)
@piloted
async def test_snapshot(name, tmp_path, monkeypatch):
    # The preparation menu shows this path, so it must be the same in every run.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NOVA_TUI_CONTENT", "content")
    prepare, size, typed = SCENES[name]
    if prepare:
        prepare()
    async with running(size=size) as pilot:
        await keys(pilot, typed)
        # A key bar that takes a second line lays the screen out again, a frame or two later.
        await pilot.pause(0.5)
        await pilot.pause()
        check_snapshot(Path(__file__).parent / "snapshots" / f"{name}.txt", screen_text(pilot.app))
