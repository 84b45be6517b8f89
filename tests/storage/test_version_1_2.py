"""Files that version 1.2 wrote. If one of these fails, mend the code: the files are never made again."""

import json
import shutil
from pathlib import Path

from nova_tui.cli.main import main
from nova_tui.combat.audit import check_save
from nova_tui.phones.seats import Seats
from tests.history.support import saved
from tests.storage.test_compatibility import known_part

STORED = Path(__file__).parents[1] / "fixtures" / "version-1.2"


def test_a_save_with_a_scene_lines_of_effects_and_an_insertion_opens_whole_and_plays_on(tmp_path):
    path = shutil.copy(STORED / "workshop.jsonl", tmp_path)
    past, expected = check_save(Path(path)), json.loads((STORED / "workshop.json").read_text(encoding="utf-8"))
    assert known_part(json.loads(json.dumps(past.system.to_json(past.state))), expected) == expected
    assert len(saved(Path(path), "turn ochre ! / use vent !")) == len(past) + 2


def test_its_content_and_its_seats_open(tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "stored")
    assert main(["check", str(folder / "workshop.toml")]) == 0
    assert Seats(folder / "phones.json").is_trusted("Ash")
