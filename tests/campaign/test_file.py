"""A campaign's file: only what was asked is changed, and no writer loses another's change."""

import subprocess
import sys
from contextlib import ExitStack
from difflib import ndiff

import pytest

from nova_tui.campaign import fights, loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.model import Planned
from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from tests.campaign.support import TYPED, Table


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.write(TYPED)
    return table


def changed_lines(table):
    return [line for line in ndiff(TYPED.splitlines(), table.text().splitlines()) if line[0] in "+-"]


def test_a_step_writes_only_what_it_changed(table):
    table.do("stakes reward=Radio")
    assert changed_lines(table) == ['+ reward = "Radio"']
    table.do("deploy !")
    assert changed_lines(table) == ['+ reward = "Radio"', '+ phase = "deployment"']


def test_a_whole_mission_leaves_every_typed_line_but_the_squads_name(table):
    table.do("deploy ! / harm flint 1 / locale tundra / fight / debrief success ! / unlock flint hardy / close !")
    assert [line for line in changed_lines(table) if line[0] == "-"] == ['- squad = "first-light"']
    assert [spark["name"] for spark in table.do()["sparks"]] == ["Flint", "Anvil", "Vesper", "Juno", "Ember"]


def test_paragraphs_are_read_written_and_printed_as_paragraphs(table):
    table.do("stakes reward=One / stakes 'reward=One\n\nTwo'")
    assert 'reward = """\nOne\n\nTwo"""' in table.text()
    assert main(["campaign", "Ember Road"]) == 0
    printed = table.capsys.readouterr().out
    assert "  Reward      One\n\n              Two\n" in printed
    assert "  Notes       Clues:\n                * the key is under the altar\n" in printed


def test_a_default_that_would_follow_a_changed_key_is_written_out(table):
    file = CampaignFile(table.folders, "ember-road")
    file.change(lambda now: loop.edit(now, plan=evolve(now.current.plan, zone="crimson")))
    assert (file.read().current.plan.zone, file.read().current.plan.pool) == ("crimson", 75)


def test_a_misspelt_field_of_a_mission_fails_at_once(table):
    with pytest.raises(TypeError, match="phaze"):
        loop.edit(CampaignFile(table.folders, "ember-road").read(), phaze="done")


def test_commands_run_at_once_all_take_effect(table):
    table.do("deploy !")
    commands = ("stakes reward=Radio", "stakes fallout=Dark", "fight One !", "fight Two !")
    program = [sys.executable, "-m", "nova_tui", "campaign", "Ember Road"]
    running = [subprocess.Popen([*program, *each.split()], stdout=subprocess.DEVNULL) for each in commands]
    assert [process.wait() for process in running] == [0] * 4
    mission = table.do()["missions"][-1]
    assert (mission["reward"], mission["fallout"]) == ("Radio", "Dark")
    assert sorted((fight["name"], fight["fault"]) for fight in mission["fights"]) == [("One", None), ("Two", None)]


def test_a_fight_that_fails_deletes_no_save_but_its_own(table):
    table.do("deploy !")
    with Combat.open(table.save(1, mission=2)) as other:
        other.play("title Theirs")
        file = CampaignFile(table.folders, "ember-road")
        file.change = lambda change: change(evolve(file.read(), missions=()))
        with pytest.raises(Refusal, match="no mission"):
            fights.start(file, Planned("", "fight"))
        assert table.folders.list_saves() == [table.save(1, mission=2)]
        assert table.do("fight")["missions"][-1]["fights"][0]["save"] == "ember-road-2-2"


def test_a_fight_that_is_refused_the_lock_leaves_the_save_to_its_holder(table, monkeypatch):
    table.do("deploy !")
    open_save = Combat.open
    with ExitStack() as others:

        def overtaken(path, content):
            others.enter_context(open_save(path)).play("title Theirs")
            return open_save(path, content)

        monkeypatch.setattr(Combat, "open", overtaken)
        with pytest.raises(Refusal, match="already open"):
            fights.start(CampaignFile(table.folders, "ember-road"), Planned("", "fight"))
    assert CombatHistory.read(table.save(1, mission=2)).state.title == "Theirs"
    assert table.fights() == []


def test_a_backup_copy_is_named_and_never_takes_a_change(table):
    table.do("deploy !")
    backup = table.path.with_name("ember-road_backup.toml")
    backup.write_bytes(table.path.read_bytes())
    for command in ("stakes reward=Radio --force", "fight"):
        message = table.refused(command)
        assert str(backup) in message
        assert str(table.path) in message
    assert main(["campaign", "Ember Road"]) == 0
    assert "defined twice" in table.capsys.readouterr().err
    assert main(["campaign", str(table.path), "stakes", "reward=Radio"]) == 0
    assert "Radio" in table.text()
