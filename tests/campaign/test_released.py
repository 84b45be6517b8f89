"""Campaigns as each release stored them, with their saves, and what that release printed of them."""

import json
import shutil
from pathlib import Path

import pytest

from nova_tui.cli.main import main
from nova_tui.storage.folders import Folders

RELEASES = sorted((Path(__file__).parent.parent / "fixtures" / "campaigns").iterdir())


def without_new_keys(now, then):
    if isinstance(then, dict):
        return {key: without_new_keys(now[key], value) for key, value in then.items()}
    if isinstance(then, list) and len(now) == len(then):
        return list(map(without_new_keys, now, then))
    return now


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_it_opens_whole_and_goes_on(release, capsys):
    def run(*words):
        assert main(["campaign", "Halcyon", *words]) == 0
        return capsys.readouterr().out

    folders = Folders.locate()
    shutil.copytree(release / "saves", folders.saves)
    shutil.copytree(release / "content", folders.content)
    then = json.loads((release / "campaign.json").read_text(encoding="utf-8"))
    assert without_new_keys(json.loads(run("--json")), then) == then
    assert all(words in run("journal") for words in ("The gate was open", "Music", "Hardy for Flint"))
    last = json.loads(run("scene", "--json"))["missions"][-1]["fights"][-1]
    assert (last["carried"], last["drift"]) == (then["missions"][-1]["carry"], [])
