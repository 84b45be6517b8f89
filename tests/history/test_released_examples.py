"""The scripts that each release's manual gave, beside the state that the release printed. Never regenerate them."""

import json
from pathlib import Path

import pytest

from nova_tui.cli.main import main
from tests.support import play

EXAMPLES = sorted((Path(__file__).parents[1] / "fixtures" / "examples").glob("*/*.nova"))


def with_the_keys_of(released, now):
    """Later releases may add keys."""
    if isinstance(released, dict) and isinstance(now, dict):
        return {key: with_the_keys_of(released[key], value) for key, value in now.items() if key in released}
    return now


@pytest.mark.parametrize("script", EXAMPLES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_runs_and_ends_as_it_did(script, capsys):
    assert main(["run", str(script), "--json", "--seed", "1", "--content", str(script.parent / "content")]) == 0
    released = json.loads(script.with_suffix(".json").read_text(encoding="utf-8"))
    assert with_the_keys_of(released, json.loads(capsys.readouterr().out.splitlines()[-1])) == released


def test_a_script_for_1_1_can_still_name_an_effect_that_it_took_for_a_move():
    combat = play('spark Ash pyre health=6 / add Hound close health=3 moves="Bite: Harm 2, Kill it" / start / gm !')
    play('act h1 "Kill it" / #= ash.health=6', combat)
