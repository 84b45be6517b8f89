"""`run -` at a terminal."""

import io
import json
import sys

import pytest

from nova_tui import systems
from nova_tui.cli.line_questions import answer_to, question_lines
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.questions import Choice, Pick
from nova_tui.storage.folders import Folders
from nova_tui.storage.saves import journal
from tests.history.support import call, saved, spawn
from tests.random_play import demo
from tests.support import check

FIGHT = "spark Ash pyre sun=3 / add Rat near health=5 / add Rat near health=5 / start"


class Keyboard(io.StringIO):
    def isatty(self):
        return True

    def readline(self, *_):
        if (line := super().readline()) == "^C\n":
            raise KeyboardInterrupt
        return line


@pytest.fixture
def path():
    saved(path := Folders.locate().save("fight"), FIGHT)
    return path


@pytest.fixture
def typed(capsys, monkeypatch):
    def typed(lines, *options, save="fight"):
        monkeypatch.setattr(sys, "stdin", Keyboard(lines.replace("|", "\n") + "\n"))
        result = call(capsys, "run", "-", "--save", save, *options)
        assert result.status == 0, result.err
        return result

    return typed


def test_it_goes_on_after_a_refusal(path, typed):
    result = typed('hram r1 2|harm "r1|harm r1 2|quit|harm r1 2')
    assert "Resuming" in result.err and "did you mean harm" in result.err
    check(CombatHistory.read(path), "r1.health=3")


def test_it_asks_and_asks_again_and_goes_back(path, typed):
    result = typed("harm|lots|4|back|2|nobody|?|r1 r2")
    assert "How much Harm?" in result.err and result.err.count("Refused") == 2
    check(CombatHistory.read(path), "r1.health=3 r2.health=3")


@pytest.mark.parametrize("way_out", ["cancel", "^C", "back|back"])
def test_a_command_can_be_given_up(path, typed, way_out):
    assert "Cancelled" in typed(f"harm|2|{way_out}|note on").err
    past = CombatHistory.read(path)
    assert (len(past), past.history.step(5).command) == (5, "note on")


def test_input_that_ends_at_a_question_changes_nothing(path, typed):
    typed("harm|2")
    assert len(CombatHistory.read(path)) == 4


@pytest.mark.parametrize(("reply", "steps"), [("y", 7), ("what|YES", 7), ("no", 6), ("", 6)])
def test_a_warning_can_be_overruled(path, typed, reply, steps):
    assert "Warning: " in typed(f"turn ash|end|turn ash|{reply}").err
    assert len(CombatHistory.read(path)) == steps


def test_dice_are_typed_or_rolled(path, typed):
    result = typed("roll ash sun|9 1 1|6 2, 1|show|roll ash sun|", "--json")
    by_hand, rolled = (json.loads(line)["last_roll"] for line in result.out.splitlines())
    assert by_hand["dice"] == [6, 2, 1] and len(rolled["dice"]) == 3
    assert len(CombatHistory.read(path)) == 6


def test_a_flag_is_switched_at_a_question(path, typed):
    assert "hidden switches on" in typed("add Lurker health=2|hidden|far").err
    assert "hidden" in CombatHistory.read(path).history.step(5).command


def test_a_step_that_could_not_be_saved_keeps_its_answers(path, typed, monkeypatch):
    failures = [OSError(28, "No space left on device")]

    def sync(descriptor):
        if failures:
            raise failures.pop()

    monkeypatch.setattr(journal, "sync_file", sync)
    assert "no space left" in typed("harm|2|r1|yes").err
    check(CombatHistory.read(path), "r1.health=3")


def test_help_does_not_settle_the_system(typed):
    assert "Deals Harm" in typed("help|help harm|help hram|system novus|note x", save="new").err
    assert CombatHistory.read(Folders.locate().save("new")).system.id == "novus"


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_command_can_be_begun_with_its_first_word_alone(typed, system):
    demo(system, path := Folders.locate().save("demo")).close()
    before = len(CombatHistory.read(path))
    verbs = sorted(Combat(systems.load(system)).verbs().keys() - {"undo", "jump", "branch", "finish"})
    result = typed("|".join(f"{verb}|1||1|y||^C" for verb in verbs), "--seed", 1, save="demo")
    assert "a bug" not in result.err and len(CombatHistory.read(path)) > before + 5


def test_choices_are_picked_by_place_value_or_label():
    question = Pick("unit", "Whom?", (Choice("r1", "Rat 1"), Choice("og", "Old Grey")), most=2)
    assert [answer_to(question, reply) for reply in ("2", "2 1", "old grey, R1", "Rat 1")] == [
        "og",
        "og,r1",
        "og,r1",
        "r1",
    ]
    steps = Pick("step", "Which?", (Choice("2", "turn"), Choice("1", "start")))
    assert (answer_to(steps, "1"), list(question_lines(steps))[1]) == ("1", "  2 turn")


def test_a_piped_script_still_stops_at_a_question(path):
    result = spawn("run", "-", "--save", path, text="harm / note never")
    assert (result.status, result.out, len(CombatHistory.read(path))) == (1, "", 4)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pty")
def test_in_a_real_terminal_it_draws_nothing(path):
    from tests.ui.terminal import Terminal

    with Terminal("run", "-", "--save", path, LANG="C", LC_ALL="C") as terminal:
        terminal.wait_for("quit leaves")
        terminal.send("note Größe\rharm\r")
        terminal.wait_for("amount>")
        terminal.wait_for_quiet()
        terminal.send("\x03")
        terminal.wait_for("Cancelled")
        terminal.wait_for_quiet()
        terminal.send("\x04")
        assert terminal.wait_for_exit() == 0
    assert b"\x1b[?1049h" not in terminal.output
    assert CombatHistory.read(path).history.step(5).command == "note Größe"


def test_an_offer_that_would_lapse_is_mentioned_first(path, typed):
    typed("spark Mort grim|place r1 at mort|turn mort|kill r1|end|no")
    check(CombatHistory.read(path), "active=mort")
    typed("end|yes")
    check(CombatHistory.read(path), "active=None")
