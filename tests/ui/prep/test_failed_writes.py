"""A form whose write fails, or clashes with an edit of the file, stays open with what was typed."""

import os

import pytest

from nova_tui.storage.content.library import Library
from nova_tui.storage.folders import Folders
from nova_tui.ui.forms.entry_form import form_for
from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen
from nova_tui.ui.prep.new_combat import NewCombatScreen
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import piloted, running


async def saves_only_once_there_is_room(pilot, monkeypatch):
    def full(*paths):
        raise OSError(28, "No space left on device")

    form = pilot.app.screen
    with monkeypatch.context() as disk:
        disk.setattr(os, "replace", full)
        await keys(pilot, "ctrl+s")
        assert pilot.app.screen is form
        assert "no space left" in " ".join(shown(pilot).split())
    await keys(pilot, "ctrl+s")
    assert pilot.app.screen is not form


@pytest.mark.parametrize(("system", "kind"), [("nova", "spark"), ("nova", "encounter"), ("miasma", "enemy")])
@piloted
async def test_an_entry(monkeypatch, system, kind):
    async with running() as pilot:
        await pilot.app.push_screen(form_for(system, kind))
        await keys(pilot, "Zed")
        await saves_only_once_there_is_room(pilot, monkeypatch)
    assert Library(system, Folders.locate().content).find(kind, "zed")


@piloted
async def test_a_new_campaign(monkeypatch):
    async with running(CampaignsScreen) as pilot:
        await keys(pilot, "n", "Zed")
        await saves_only_once_there_is_room(pilot, monkeypatch)
    assert saved("campaigns/zed.toml")[0]["name"] == "Zed"


@piloted
async def test_a_generated_encounter(monkeypatch):
    async with running(NewCombatScreen) as pilot:
        pilot.app.screen.go_to(pilot.app.screen.named["encounter"].input)
        await keys(pilot, "enter", "generate", "enter")
        await saves_only_once_there_is_room(pilot, monkeypatch)
    assert len(list((Folders.locate().content / "encounters").iterdir())) == 1


@piloted
async def test_a_value_that_the_file_changed_too_is_put_to_the_gm():
    write("hound.toml", '[[enemy]]\nname = "Hound"\nhealth = 3\nnotes = "Bites"')
    entry = Library("nova", Folders.locate().content).find("enemy", "hound")
    async with running() as pilot:
        await pilot.app.push_screen(form_for("nova", "enemy", entry))
        pilot.app.screen.go_to(pilot.app.screen.named["notes"].input)
        await keys(pilot, " hard")
        write("hound.toml", '[[enemy]]\nname = "Hound"\nhealth = 5\nnotes = "Barks"')
        await keys(pilot, "ctrl+s")
        assert "meanwhile, to 'Barks'" in shown(pilot)
        await keys(pilot, "down|enter")
    assert saved("hound.toml") == [{"name": "Hound", "health": 5, "notes": "Bites hard"}]
