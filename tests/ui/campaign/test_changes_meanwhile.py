"""A campaign's file changes behind the open screen, or cannot be written, and nobody's edit is lost."""

import os
import re
from random import Random

import pytest

from nova_tui.campaign.file import CampaignFile
from nova_tui.cli.main import main
from nova_tui.storage.folders import Folders
from nova_tui.ui.forms.dialog import Dialog
from nova_tui.ui.forms.form import Form
from nova_tui.ui.nova.campaign.campaign_screen import CampaignScreen
from tests.campaign.support import TYPED, Table
from tests.ui.prep.support import keys, shown
from tests.ui.support import SMALL, piloted, running

STAKES = "down|down|down|enter"


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.write(TYPED)
    return table


def campaign_file():
    return CampaignFile(Folders.locate(), "ember-road")


def on_screen(size=SMALL):
    return running(lambda: CampaignScreen(campaign_file()), size)


def retype(table, old, new):
    assert old in table.text()
    table.write(table.text().replace(old, new))


async def go_to(pilot, row):
    pilot.app.screen.list_entries(row)
    await pilot.pause()


@piloted
async def test_notes_are_shown_and_edited_as_paragraphs(table):
    async with on_screen((120, 40)) as pilot:
        await keys(pilot, STAKES, "enter|enter|enter")
        assert len(re.findall(r"Clues:.*\n.*\* the key", shown(pilot))) == 2
        await pilot.press("ctrl+n")
        await keys(pilot, "The priest lies", "up|up", "!", "ctrl+s")
    assert table.text() == TYPED.replace("Clues:", "Clues:!").replace("altar\n", "altar\nThe priest lies\n")


@piloted
async def test_a_form_keeps_what_was_typed_and_commanded_while_it_was_open(table):
    async with on_screen() as pilot:
        await keys(pilot, STAKES, "Radio")
        retype(table, "altar", "crypt")
        table.do("stakes fallout=Dark")
        await keys(pilot, "ctrl+s")
    mission = campaign_file().read().current
    assert (mission.reward, mission.fallout, mission.notes[-5:]) == ("Radio", "Dark", "crypt")


@piloted
async def test_a_spark_edited_on_screen_keeps_a_mod_earned_meanwhile(table):
    async with on_screen() as pilot:
        await go_to(pilot, "spark-0")
        await keys(pilot, "e", "lock")
        table.do("deploy ! / debrief success / unlock flint hardy / close !")
        await keys(pilot, "ctrl+s")
    campaign = campaign_file().read()
    assert campaign.spark("flintlock").owned[-1] == "hardy"
    assert campaign.missions[-1].unlocked == (("flintlock", "hardy"),)


@piloted
async def test_a_form_writes_to_its_own_mission_though_another_was_briefed(table):
    async with on_screen() as pilot:
        await keys(pilot, STAKES, "Radio")
        table.do("deploy ! / debrief success / close ! / mission Next")
        await keys(pilot, "ctrl+s")
    assert [each.reward for each in campaign_file().read().missions] == ["", "Radio", ""]


@piloted
async def test_a_form_whose_mission_is_gone_stays_open_and_writes_to_no_other_unasked(table):
    async with on_screen() as pilot:
        await keys(pilot, STAKES, "Radio")
        table.do("back !")
        await keys(pilot, "ctrl+s")
        assert "The Relay is no longer in Ember Road" in shown(pilot)
        table.do("mission Other")
        await keys(pilot, "ctrl+s")
        assert "would go to Other" in shown(pilot)
        assert "Radio" not in table.text()
        await keys(pilot, "down|enter")
    assert (campaign_file().read().current.name, campaign_file().read().current.reward) == ("Other", "Radio")


@piloted
async def test_a_text_changed_on_both_sides_is_put_to_the_gm(table):
    async with on_screen() as pilot:
        await keys(pilot, STAKES, "Radio")
        table.do("stakes reward=Bread")
        await keys(pilot, "ctrl+s")
        assert "meanwhile, to 'Bread'" in shown(pilot)
        await keys(pilot, "enter")
        assert campaign_file().read().current.reward == "Bread"
        await keys(pilot, " and bread|ctrl+s", "down|enter")
    assert campaign_file().read().current.reward == "Radio and bread"


@piloted
async def test_a_step_is_not_taken_on_a_mission_that_has_moved_on(table):
    async with on_screen() as pilot:
        await keys(pilot, "down|down|b")
        table.do("deploy !")
        await keys(pilot, "down|enter")
        assert "has moved on meanwhile" in shown(pilot)
        assert "Next fight" in shown(pilot)
    assert campaign_file().read().current.phase == "deployment"


@pytest.mark.parametrize(
    ("commands", "row", "typing", "written"),
    [
        ("", "stakes", "enter|Radio", "Radio"),
        ("", "mission", "enter|down|enter|91|ctrl+s", "91"),
        ("", "spark-0", "e|lock", "Flintlock"),
        ("back !", "next", "n|enter|umbral|enter", "umbral"),
        ("deploy !", "next", "n|down|Gate", "Gate"),
        ("deploy !", "next", "d|enter|Ashes", "Ashes"),
        ("deploy !", "next", "s|Well", "Well"),
        ("", "add", "enter|Bridge", "Bridge"),
        ("", "next", "N|The mayor lies", "The mayor lies"),
        ("", "next", "C|down|down|enter|Oda", "Oda"),
    ],
)
@piloted
async def test_a_form_stays_open_on_a_full_disk(table, monkeypatch, commands, row, typing, written):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    table.do(commands)
    async with on_screen() as pilot:
        await go_to(pilot, row)
        await keys(pilot, typing)
        form = pilot.app.screen
        with monkeypatch.context() as disk:
            disk.setattr(os, "replace", lambda *paths: full(None))
            await keys(pilot, "ctrl+s")
        assert pilot.app.screen is form
        assert "no space left" in " ".join(shown(pilot).split())
        assert not table.folders.list_saves()
        await keys(pilot, "ctrl+s")
        assert pilot.app.screen is not form
    assert written in table.text()


_COMMANDS = (
    *("deploy !", "fight !", "forget 1 !", "debrief success !", "unlock flint hardy", "close !", "back !", "back !"),
    *("mission", "harm anvil 1 !", "leave juno !", "join juno", "locale"),
)
_WANDERING = ("up", "down", "down", "enter", "escape", "b", "l", "-", "d", "a", "k", "e", "ctrl+s")


@pytest.mark.parametrize("seed", range(int(os.environ.get("NOVA_TUI_TEST_SEEDS", "3"))))
@piloted
async def test_random_changes_behind_the_screen_lose_neither_sides_edit(table, seed):
    rng = Random(seed)

    def behind_the_screen(word):
        """Runs some commands, any of which may be refused, and then types a line into the notes."""
        for command in rng.choices(_COMMANDS, k=rng.randrange(3)):
            main(["campaign", "Ember Road", *command.split(), "--seed", str(rng.randrange(99))])
        if rng.random() < 0.2:
            retype(
                table,
                "[[campaign.mission]]",
                f'[[campaign.mission]]\nname = "{word}"\nphase = "done"\n\n[[campaign.mission]]',
            )
        retype(table, "The city:\n", f"The city:\n{word}\n")

    async def back_to(screen):
        while pilot.app.screen is not screen:
            pilot.app.screen.dismiss()
            await pilot.pause()

    async with on_screen() as pilot:
        screen = pilot.app.screen
        for number in range(4):
            mine, theirs = f"mine{number}", f"theirs{number}"
            if not campaign_file().read().current:
                table.do(f"mission 'Mission {number}'")
            name = campaign_file().read().current.name
            await go_to(pilot, "stakes")
            await keys(pilot, "enter", mine)
            behind_the_screen(theirs)
            await keys(pilot, "ctrl+s")
            campaign = campaign_file().read()
            holders = [mission.name for mission in campaign.missions if mine in mission.reward]
            if pilot.app.screen is screen:
                assert holders == [name]
            else:
                assert isinstance(pilot.app.screen, Form | Dialog)
                assert not holders
                assert mine in pilot.app.screen_stack[pilot.app.screen_stack.index(screen) + 1].table["reward"]
            await back_to(screen)
            for key in rng.choices(_WANDERING, k=5):
                if key != "escape" or pilot.app.screen is not screen:
                    await keys(pilot, key)
                if rng.random() < 0.3:
                    behind_the_screen(f"also{number}")
            await back_to(screen)
            assert all(f"theirs{each}\n" in table.text() for each in range(number + 1))
    assert "# played in May" in table.text()
