"""The automatic copies of a campaign's file, and the way back to one."""

import subprocess
import sys
import time

import pytest

from nova_tui.campaign import copies
from nova_tui.campaign.file import CampaignFile
from nova_tui.cli.main import main
from tests.campaign.support import TYPED, Table


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.write(TYPED)
    return table


def test_a_copy_comes_back_byte_for_byte_and_that_can_be_taken_back(table):
    table.do("note one / note two")
    assert len(copies.list_copies(table.folders, "Ember Road")) == 1
    changed = table.text()
    table.do("restore 1")
    assert table.text() == TYPED
    table.do("restore 1")
    assert table.text() == changed


def test_only_a_few_are_kept_and_none_is_read_as_content(table):
    table.do(" / ".join(["deploy ! / back"] * 6 + [f"note {n} / deploy ! / back" for n in range(3)]))
    assert len(copies.list_copies(table.folders, "Ember Road")) == copies.KEPT
    assert main(["check"]) == 0


@pytest.mark.parametrize("damage", ["deleted", "broken entry", "emptied"])
def test_a_campaign_that_is_gone_or_broken_can_be_brought_back(table, damage):
    table.do("note one")
    if damage == "deleted":
        CampaignFile(table.folders, "ember-road").delete()
    else:
        table.write(TYPED.replace('zone = "dusk"', "zone = dusk") if damage == "broken entry" else "")
    assert main(["campaign", "Ember Road", "copies"]) == 0
    assert "mission 2, The Relay, in Briefing" in table.capsys.readouterr().out
    assert len(table.do("restore 1")["missions"]) == 2


def test_going_back_leaves_the_files_other_entries_as_they_are_now(table):
    table.write(f'{TYPED}\n[[enemy]]\nname = "Hound"\nhealth = 1\n')
    table.do("note one")
    table.write(table.text().replace("health = 1", "health = 9  # tougher"))
    assert table.do("restore 1")["missions"][-1]["journal"] == []
    assert "health = 9  # tougher" in table.text()


WRITER = """
import itertools
from nova_tui.cli.main import main

for number in itertools.count():
    for words in (["note", f"note {number}"], ["person", f"p{number}"], ["plan", f"s{number}"], ["deploy"], ["back"]):
        main(["campaign", "Ember Road", *words, "--force"])
    print("written", number, flush=True)
"""


@pytest.mark.parametrize("delay", [0.0, 0.013, 0.047])
def test_a_kill_in_the_middle_of_writing_loses_nothing_that_was_written(table, delay):
    with subprocess.Popen([sys.executable, "-c", WRITER], stdout=subprocess.PIPE, encoding="utf-8") as writer:
        next(line for line in writer.stdout if line.startswith("written 1"))
        time.sleep(delay)
        writer.kill()
    campaign = table.do("note after")
    assert [note["text"] for note in campaign["missions"][-1]["journal"]][:2] == ["note 0", "note 1"]
    assert [each["name"] for each in campaign["in_city"]][:2] == ["p0", "p1"]
    assert "# played in May" in table.text()
    for copy in copies.list_copies(table.folders, "Ember Road"):
        assert copies.read_copy(table.folders, "Ember Road", copy).name == "Ember Road"
