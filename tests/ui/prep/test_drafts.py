"""Leaving `running` with a form open is what a closed terminal does."""

import os
import time

from nova_tui.storage.drafts import KEPT_DAYS, Drafts, FormDraft
from nova_tui.storage.folders import Folders
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from nova_tui.ui.nova.prep.sparks import SparksScreen
from nova_tui.ui.prep.menu import PreparationScreen
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import piloted, running


def drafts():
    return [draft.title for draft in Drafts(Folders.locate()).all()]


@piloted
async def test_a_new_spark_comes_back_with_its_class_and_mods():
    async with running(SparksScreen) as pilot:
        await keys(pilot, "n", "Ash|enter|warden|enter|enter|enter|enter|enter|3", "|enter" * 5, "enter", "hardy|enter")
    async with running(PreparationScreen) as pilot:
        await pilot.pause()
        assert "New Spark Ash" in shown(pilot)
        await keys(pilot, "s", "n")
        assert "unsaved changes are back" in shown(pilot)
        await keys(pilot, "ctrl+s")
    [ash] = saved("sparks/ash.toml")
    assert (ash["class"], ash["sun"], ash["mods"], drafts()) == ("Warden", 3, ["hardy"], [])


@piloted
async def test_an_edit_and_its_open_variant_come_back_over_the_file_as_it_is_now():
    write("mine.toml", '[[enemy]]\nname = "Hound"\nhealth = 2\n')
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "enter", "down|5", "up|up|up", "enter", "Elder")
    write("mine.toml", '[[enemy]]\nname = "Hound"\nhealth = 2\nfaction = "Pack"\n')
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "enter", "up|up", "enter", "ctrl+s", "ctrl+s")
    assert saved("mine.toml") == [{"name": "Hound", "health": 5, "faction": "Pack", "variant": [{"name": "Elder"}]}]


@piloted
async def test_a_copy_leaves_a_waiting_draft_alone_and_discarding_ends_it():
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "n", "Eel", "ctrl+q", "down|enter")
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "c", "x", "ctrl+s")
        assert drafts() == ["New enemy Eel"]
        await keys(pilot, "n", "escape", "discard|enter")
    assert drafts() == []


@piloted
async def test_a_form_says_when_it_cannot_keep_a_draft_and_still_saves():
    Folders.locate().saves.write_text("a file where the folder should be", encoding="utf-8")
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "n", "Eel")
        assert "not safe from a closed" in shown(pilot)
        await keys(pilot, "ctrl+s")
    assert saved("enemies/eel.toml")[0]["name"] == "Eel"


def test_damaged_old_and_another_folders_drafts_are_not_offered(tmp_path):
    folders = Folders.locate()
    ours, theirs = Drafts(folders), Drafts(Folders(folders.saves, tmp_path / "other"))
    old, torn = ours.new_path(), ours.new_path()
    ours.keep(FormDraft(ours.new_path(), "form", "Fresh", {"name": "é"}))
    ours.keep(FormDraft(old, "form", "Old", {}))
    theirs.keep(FormDraft(theirs.new_path(), "form", "Theirs", {}))
    os.utime(old, (0, time.time() - (KEPT_DAYS + 1) * 24 * 60 * 60))
    torn.write_text('{"content": ', encoding="utf-8")
    assert (drafts(), old.exists()) == (["Fresh"], False)
