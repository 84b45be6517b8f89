"""The real program in a real pty."""

import re
import signal
import subprocess
import sys

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from tests.support import check, play
from tests.ui.play.support import SKIRMISH
from tests.ui.terminal import Terminal

LEAVES_THE_SCREEN = b"\x1b[?1049l"


@pytest.fixture
def save():
    path = Folders.locate().save("fight")
    with Combat.open(path) as combat:
        play(f"{SKIRMISH} / set h2 max-health=500 health=500", combat)
    return path


def test_a_thousand_keys_in_one_write_with_escapes_pastes_and_bad_bytes(save):
    lap = b"hd3\rSt\x1bu?\x1bh\xff2D:harm h2 1\r\xc3E\x1b\x1b[200~note \xc3\xa9\x1b\x1b[201~\r\x1b[A\x1b"
    with Terminal() as terminal:
        terminal.wait_for("Resume")
        terminal.send(b"\r" + lap * 35 + b"Nthe end\rq")
        assert terminal.wait_for_exit() == 0
    past = CombatHistory.read(save)
    check(past, f"h2.health={500 - 35 * 3} h1.health=4")
    commands = [past.history.step(number).command for number in range(7, len(past) + 1)]
    assert commands == ["harm h2 2", "harm h2 1", "note é"] * 35 + ["note the end"]


@pytest.mark.parametrize("ending", ["SIGTERM", "SIGHUP", "closed"])
def test_it_ends_cleanly_and_frees_the_save(save, ending):
    with Terminal("play", "fight") as terminal:
        terminal.wait_for("Close to Ash")
        terminal.send("h2Dh")
        terminal.wait_for("How much Harm?")
        terminal.close_window() if ending == "closed" else terminal.process.send_signal(getattr(signal, ending))
        assert terminal.wait_for_exit() == 0
        assert b"Traceback" not in terminal.output
        assert ending != "SIGTERM" or LEAVES_THE_SCREEN in terminal.output
    with Combat.open(save) as combat:
        check(combat, "h2.health=498")


def test_a_crash_exits_non_zero_and_says_that_the_combat_is_safe(save):
    code = (
        "import sys; from nova_tui.cli.main import main; from nova_tui.ui.play.controller import CombatController;"
        " CombatController.press = lambda *_: 1 / 0; sys.exit(main(['play', 'fight']))"
    )
    with Terminal(program=("-c", code), NOVA_TUI_DEBUG="") as terminal:
        terminal.wait_for("Close to Ash")
        terminal.send("h")
        assert terminal.wait_for_exit() == 1
    farewell = terminal.output.rpartition(LEAVES_THE_SCREEN)[2]
    assert b"Your combat is safe" in farewell
    assert b"Traceback" not in farewell


def test_no_color_sends_no_colours_and_names_survive_lang_c(save):
    with Terminal("play", "fight", size=(80, 24), NO_COLOR="1", LANG="C", LC_ALL="C") as terminal:
        terminal.wait_for("Close to Ash")
        terminal.send("NÆlin Größe\rh")
        terminal.wait_for("How much Harm?")
        terminal.send("\x1b")
        terminal.wait_for("Note: Ælin Größe")
    assert not re.search(rb"\x1b\[[0-9;]*\b[34]8;", terminal.output)


def test_a_bad_save_is_refused_before_the_screen_starts(save):
    save.write_text("not a save\n")
    with Terminal("play", "fight") as terminal:
        assert terminal.wait_for_exit() == 1
    assert terminal.output.startswith(b"nova-tui: ")
    assert save.read_text() == "not a save\n"


def test_with_no_terminal_it_says_so_and_makes_no_save():
    command = [sys.executable, "-m", "nova_tui", "demo"]
    result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert (result.returncode, Folders.locate().list_saves()) == (1, [])
    assert "needs a terminal" in result.stderr


def test_keys_in_one_write_reach_a_form_and_quitting_it_asks_first():
    with Terminal(size=(80, 24)) as terminal:
        terminal.wait_for("Play the demo")
        terminal.send("pbnRust Dog\x11")
        terminal.wait_for("New enemy has changes")
        terminal.send("\rs")
        terminal.wait_for("Rust Dogs")
        terminal.send("\x11\x11")
        assert terminal.wait_for_exit() == 0


def test_an_undo_repaints_only_the_rows_that_changed(save):
    with Combat.open(save) as combat:
        play("note the lamp gutters", combat)
    with Terminal("play", save) as terminal:
        terminal.wait_for("? help")
        # Two keys first, so that the launch's own painting is over.
        for key, said in (("u", "Undo:"), ("U", "Redo:")):
            terminal.send(key)
            terminal.wait_for(said)
        terminal.output = b""
        terminal.send("u")
        terminal.wait_for("Undo:")
        assert b"Health" not in terminal.output
        assert b"Beyond" not in terminal.output


def click(terminal, text):
    """What the terminal sends for a click on some text."""
    terminal.wait_for(text)
    terminal.wait_for_quiet()
    y, row = next((y, row) for y, row in enumerate(terminal.screen.display, 1) if text in row)
    return f"\x1b[<0;{row.index(text) + 1};{y}M\x1b[<0;{row.index(text) + 1};{y}m"


def test_word_editing_keys_edit_and_are_hotkeys_elsewhere(save):
    with Terminal("play", save) as terminal:
        terminal.wait_for("Close to Ash")
        terminal.send(":harm h1 oops\x1b\x7f3\x1bb\x1bb\x1bdh2\x1bf0\r" + "Nno\x1b\x7fyes\r" + "?\x1bf")
        terminal.wait_for("Fuel?")
        terminal.send("\x11")
        assert terminal.wait_for_exit() == 0
    past = CombatHistory.read(save)
    assert [past.history.step(number).command for number in range(7, len(past) + 1)] == ["harm h2 30", "note yes"]


def test_word_editing_keys_edit_in_a_form_and_f10_quits_it():
    with Terminal() as terminal:
        terminal.wait_for("Play the demo")
        terminal.send("pbnOld Dog Cat\x1b\x7f\x1bb\x1bb\x1bdRust \x1b[21~")
        terminal.wait_for("New enemy has changes")
        terminal.send("\r")
        terminal.wait_for("Rust Dog")
        assert "Cat" not in terminal.text


@pytest.mark.parametrize(("typed", "target"), [("", "Esc back"), ("Rust Dog", "Ctrl+S save"), ("Rust Dog", "[ Save ]")])
def test_keys_in_the_same_write_as_a_click_that_closes_a_form_go_to_the_screen_below(typed, target):
    with Terminal() as terminal:
        terminal.wait_for("Play the demo")
        terminal.send(f"pbn{typed}\t2" if typed else "pbn")
        terminal.wait_for("2/2" if typed else "↑↓ field")
        terminal.send(click(terminal, target) + "\t\x1b[Z\x1b\x1b")
        terminal.wait_for("Play the demo")


def test_a_key_never_overtakes_a_click_in_combat(save):
    with Terminal("play", save) as terminal:
        terminal.send(click(terminal, "h harm") + "2D\x11")
        assert terminal.wait_for_exit() == 0
    check(CombatHistory.read(save), "h2.health=498")
