"""Importing and handing out, on screen."""

import tomllib

from textual import events

from nova_tui.storage.folders import Folders
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import SMALL, piloted, running

ROWS = "Name\tHP\tSize\nEel\t3\t1\n[b]Lamp\t4\t2\nCrow\tlots\t1\n"


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await pilot.pause()
    await pilot.pause()


@piloted
async def test_pasted_rows_are_previewed_matched_and_only_then_written():
    async with running(BestiaryScreen, SMALL) as pilot:
        await paste(pilot, ROWS)
        assert all(words in shown(pilot) for words in ("2 to add, 1 refused", "row 4, column B", "[b]Lamp"))
        await keys(pilot, "down|down|down|enter|harm|enter")
        assert not list(Folders.locate().content.rglob("*.toml"))
        await keys(pilot, "ctrl+s")
        assert "2 added, 1 refused" in shown(pilot)
    assert saved("enemies/pasted.toml")[0] == {"name": "Eel", "health": 3, "harm": 1}


@piloted
async def test_rows_pasted_into_a_new_enemys_name_are_an_import_too():
    async with running(BestiaryScreen, SMALL) as pilot:
        await keys(pilot, "n")
        await paste(pilot, ROWS)
        await keys(pilot, "enter")
        assert isinstance(pilot.app.screen, BestiaryScreen)
    assert [table["name"] for table in saved("enemies/pasted.toml")] == ["Eel", "[b]Lamp"]


@piloted
async def test_a_picked_or_dropped_file_replaces_a_name_only_on_request(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("mine.toml", '[[enemy]]\nname = "Eel"\nhealth = 1\n')
    (tmp_path / "my foes.csv").write_text("Name,HP\nEel,3", encoding="utf-8")
    async with running(BestiaryScreen, SMALL) as pilot:
        await keys(pilot, "ifoes|enter|enter")
        assert "the name is taken" in shown(pilot)
        await keys(pilot, "escape")
        await paste(pilot, f'"{tmp_path / "my foes.csv"}" ')
        assert saved("mine.toml")[0]["health"] == 1
        await keys(pilot, "r|enter")
    assert saved("mine.toml")[0]["health"] == 3


@piloted
async def test_an_entry_is_packed_and_the_bestiary_written_as_a_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("mine.toml", '[[enemy]]\nname = "Eel"\nhealth = 1\n')
    async with running(BestiaryScreen, SMALL) as pilot:
        await keys(pilot, "x|enter|enter", "xspread|enter|enter")
        assert "Written to" in shown(pilot)
    assert tomllib.loads((tmp_path / "eel.toml").read_text(encoding="utf-8"))["enemy"][0]["name"] == "Eel"
    assert (tmp_path / "bestiary.csv").read_text(encoding="utf-8-sig") == "Name,Health\nEel,1\n"


@piloted
async def test_the_preview_asks_for_the_names_and_lets_the_encoding_be_corrected(tmp_path):
    (tmp_path / "foes.csv").write_bytes("Realm,Who,HP\nFen,Café Ghoul,3\nFen,Eel,2\n".encode("cp1252"))
    async with running(BestiaryScreen, SMALL) as pilot:
        await paste(pilot, str(tmp_path / "foes.csv"))
        assert "no column is known to be Name" in shown(pilot)
        await keys(pilot, "down|down|enter|name|enter", "e1251|enter")
        assert "Cafй Ghoul" in shown(pilot)
        await keys(pilot, "e1252|enter|enter")
    assert [table["name"] for table in saved("enemies/foes.toml")] == ["Café Ghoul", "Eel"]
