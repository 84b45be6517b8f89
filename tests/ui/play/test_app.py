"""The screens inside Textual: home, the mouse, resizing, settings and users' text."""

import os
import subprocess
import sys

import pytest
from textual import events

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Refusal
from nova_tui.storage.folders import Folders
from nova_tui.ui.home import HomeScreen
from nova_tui.ui.play.screen import CombatScreen
from tests.support import check, play
from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.support import SMALL, click_on, piloted, running, screen_text, type_ahead


def saved(name="fight", script=SKIRMISH):
    path = Folders.locate().save(name)
    with Combat.open(path) as combat:
        play(script, combat)
    return path


@piloted
async def test_with_no_saves_enter_starts_the_demo_and_home_then_resumes_it():
    async with running(size=SMALL) as pilot:
        assert "Play the demo" in screen_text(pilot.app)
        await type_ahead(pilot, "enter")
        assert "Tip" in screen_text(pilot.app)
        await type_ahead(pilot, "2", "~")
        assert "Resume" in screen_text(pilot.app)
        await type_ahead(pilot, "enter")
        assert "Anvil's turn" in screen_text(pilot.app)


@piloted
async def test_keys_typed_ahead_pass_through_every_screen():
    path = saved()
    async with running() as pilot:
        await type_ahead(pilot, "enter", *"ShD", "E", *"hD", "?", "escape", "H", "escape", "v", "escape", *"LGhD")
        check(CombatHistory.read(path), "h2.health=1")


@piloted
async def test_a_strike_chosen_in_the_history_is_previewed_and_then_made():
    path = saved(script=f"{SKIRMISH} / harm h1 2")
    async with running() as pilot:
        await type_ahead(pilot, "enter", "H", "s")
        assert "Strike step 6" in screen_text(pilot.app)
        await type_ahead(pilot, "enter")
        check(CombatHistory.read(path), "h1.health=4")


@piloted
async def test_a_damaged_or_locked_save_gives_its_message():
    path = saved()
    async with running() as pilot:
        with Combat.open(path):
            await type_ahead(pilot, "enter")
            assert str(os.getpid()) in screen_text(pilot.app)
        path.write_text(path.read_text().replace('"events"', '"evens"', 1))
        await type_ahead(pilot, "enter")
        assert "damaged" in screen_text(pilot.app)
        assert isinstance(pilot.app.screen, HomeScreen)


@piloted
async def test_a_failed_set_up_leaves_no_file():
    async with running() as pilot:
        path = pilot.app.folders.new_save("broken")
        with pytest.raises(Refusal, match="nobody"):
            pilot.app.play(path, setup=["spark Ash pyre", "squad nobody"])
        assert not path.exists()


@piloted
async def test_the_mouse_and_a_resize_in_the_middle_of_a_question():
    path = saved(script=f"{SKIRMISH} / add 90 Rat near health=1")
    async with running() as pilot:
        await click_on(pilot, "fight  ")
        assert "Rat YZI" not in screen_text(pilot.app).split("Whose turn?")[0]
        for _ in range(40):
            pilot.app.post_message(events.MouseScrollDown(None, 40, 12, 0, 0, 0, False, False, False, 40, 12))
        await pilot.pause()
        assert "Rat YZI" in screen_text(pilot.app).split("Whose turn?")[0]
        await click_on(pilot, "h harm")
        await click_on(pilot, "Hound D")
        for size in ((20, 5), SMALL):
            await pilot.resize_terminal(*size)
        await click_on(pilot, "Enter confirm")
        check(CombatHistory.read(path), "h2.health=3 h1.health=4")


@piloted
async def test_users_text_stays_text():
    saved(script='spark "x[/b]" pyre / add "[elite] 火の鳥" close health=3 / start / note [@click=app.quit]Größe[/]')
    async with running() as pilot:
        await type_ahead(pilot, "enter")
        for text in ("x[/b]", "[elite] 火の鳥", "[@click=app.quit]Größe[/]"):
            assert text in screen_text(pilot.app)
        pilot.app.post_message(events.Paste("note a\x1b[31mb\x07"))
        await type_ahead(pilot, "enter")
        assert "Note: a[31mb" in screen_text(pilot.app)


@piloted
async def test_an_improvised_enemy_can_be_kept():
    saved()
    async with running() as pilot:
        await type_ahead(pilot, "enter", "E", "ctrl+s", "f")
        assert Combat(systems.load("nova"), pilot.app.folders.content).library.find("enemy", "moth")


@pytest.mark.parametrize("theme", ["light", "high-contrast"])
@piloted
async def test_themes_and_the_ascii_mode(tmp_path, theme):
    (tmp_path / "settings.toml").write_text(f'theme = "{theme}"\nascii = true')
    async with running() as pilot:
        for keys in ((), ("enter", "1"), ("escape", "?")):
            await type_ahead(pilot, *keys)
            assert screen_text(pilot.app).isascii()
        assert isinstance(pilot.app.screen, CombatScreen)
        assert pilot.app.current_theme.dark == (theme != "light")


def test_a_failed_write_is_never_called_saved(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    with Combat.open(Folders.locate().save("fight")) as combat:
        gm = Gm(combat=combat)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            gm.keys("h D").sees("h2.health=4")
        assert "no space left" in gm.controller.message.text
        assert "NOT SAVED" in gm.keys("escape").screen
        assert "✓ saved" in gm.does("h D").screen


@pytest.mark.parametrize(("system", "absent"), [("novus", "nova"), ("nova", "sheet_engine")])
def test_only_the_system_being_played_is_imported(system, absent):
    code = (
        f"from tests.ui.play.support import *; import sys; Gm.at_demo('{system}').keys('S E ? h'); print(*sys.modules)"
    )
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert f"nova_tui.systems.{system}" in modules
    assert f"nova_tui.systems.{absent}" not in modules


@piloted
async def test_a_step_that_cannot_be_drawn_can_still_be_undone(monkeypatch):
    monkeypatch.delenv("NOVA_TUI_DEBUG", raising=False)
    monkeypatch.setattr("nova_tui.systems.nova.views.panels.threats", lambda *_: 1 / 0)
    saved(script=f"{SKIRMISH} / gm !")
    async with running() as pilot:
        await type_ahead(pilot, "enter")
        assert "The combat is safe" in screen_text(pilot.app)
        await type_ahead(pilot, "u")
        assert "Whose turn?" in screen_text(pilot.app)


@pytest.mark.parametrize("text", ["a " + "\u3000" * 200 + "z", "火" * 80, "e\u0301 👩\u200d🚀 " * 9, "x" * 80])
def test_odd_text_keeps_the_frame(text):
    gm = Gm(f'{SKIRMISH} / add "{text[:79]}z" close health=1 / note {text}', size=SMALL)
    for key in ("h", "escape", "E", "L", "G"):
        gm.keys(key).check_frame()


@piloted
async def test_home_takes_the_gms_own_keys_for_help_and_quitting(tmp_path):
    (tmp_path / "settings.toml").write_text('[keys]\nquit = "Q"\nhelp = "f1"')
    async with running(size=SMALL) as pilot:
        await type_ahead(pilot, "q", "f1")
        assert "Q  Quit" in screen_text(pilot.app)
        assert "In a combat, F1 lists" in screen_text(pilot.app)
        await type_ahead(pilot, "Q")
        assert pilot.app.return_code == 0
