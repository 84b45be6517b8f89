"""Saves that released versions wrote. If one of these fails, mend the code: the files are never made again."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from nova_tui.cli.main import main
from nova_tui.combat.audit import check_save
from nova_tui.combat.combat import Combat
from nova_tui.combat.log_index import LogIndex
from nova_tui.core.errors import Refusal
from nova_tui.phones.seats import Seats
from nova_tui.storage.folders import EXAMPLE_SAVE
from tests.history.support import replayed, saved
from tests.systems.support import FIRST_SYSTEMS

ROOT = Path(__file__).parents[2]
SAVES = ROOT / "tests" / "fixtures" / "saves"


def known_part(found, expected):
    """A later version may add keys to the JSON, but not units."""
    if not (isinstance(found, dict) and isinstance(expected, dict)):
        return found
    assert found.get("units", {}).keys() == expected.get("units", {}).keys()
    return {key: known_part(found.get(key), value) for key, value in expected.items()}


@pytest.mark.parametrize("system", FIRST_SYSTEMS)
def test_a_format_1_save_gives_the_states_that_it_gave_and_plays_on(system, tmp_path):
    (path := tmp_path / "old.jsonl").write_bytes((SAVES / f"{system}.jsonl").read_bytes())
    past, states = check_save(path), json.loads((SAVES / f"{system}.json").read_text(encoding="utf-8"))
    assert len(past) == max(map(int, states))
    for number, expected in states.items():
        state = past.system.to_json(past.history.state_after(int(number)))
        assert known_part(json.loads(json.dumps(state)), expected) == expected
    assert len(saved(path, "note on we go")) == len(past) + 1


def test_the_manuals_save_opens(tmp_path):
    manual = (ROOT / "docs" / "reference" / "files.md").read_text(encoding="utf-8")
    (path := tmp_path / "manual.jsonl").write_text(re.search("```json\n(.*?)```", manual, re.DOTALL)[1])
    assert check_save(path).state.title == "The vault"


def test_the_example_is_a_finished_read_only_fight_with_a_supernova():
    example = check_save(EXAMPLE_SAVE)
    (log_index := LogIndex(example)).read_to(len(example))
    assert example.state.phase == "over" and all(log_index.marks.values())
    assert len(replayed((ROOT / "docs" / "example.nova").read_text(encoding="utf-8"))) == len(example)
    with pytest.raises(Refusal, match="read-only"):
        Combat.open(EXAMPLE_SAVE)


def test_replaying_imports_no_rules_and_no_content():
    code = (
        "import sys, pathlib; from nova_tui.ui.past.replay import ReplayScreen;"
        "[ReplayScreen(pathlib.Path(path)).paint(80, 24) for path in sys.argv[1:]]; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code, *SAVES.glob("*.jsonl")], text=True)
    assert "nova_tui.systems.quantum.view" in modules
    assert not re.findall(r"nova_tui\S*\.(?:reducers|sparks|prep|library|content_files)\b", modules)


def test_the_files_of_version_1_1_open_whole(tmp_path):
    folder = shutil.copytree(SAVES.with_name("version-1.1"), tmp_path / "stored")
    past = check_save(folder / "mission.jsonl")
    for number, expected in json.loads((folder / "mission.json").read_text(encoding="utf-8")).items():
        state = past.system.to_json(past.history.state_after(int(number)))
        assert known_part(json.loads(json.dumps(state)), expected) == expected
    assert past.history.step(6).by == "Ash"
    assert main(["check", str(folder / "mission.toml")]) == 0
    assert Seats(folder / "phones.json").is_trusted("ash")
