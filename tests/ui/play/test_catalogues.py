"""Things in a catalogue are picked by typing: the bestiary, conditions and commands."""

import pytest

from nova_tui import systems
from nova_tui.core.system import Job
from tests.ui.play.support import SKIRMISH, Gm

SMALL = (80, 24)


@pytest.mark.parametrize("typed", ["glass", "/glass", "GLASS MO", "glass mothh\b"])
def test_typing_picks_from_the_bestiary(typed):
    gm = Gm().keys("a")
    for character in typed:
        gm.press({"\b": "backspace", " ": "space"}.get(character, character))
    assert "Glass Moth" in gm.does("enter N").last.title().replace("-", " ")


def test_a_name_is_pasted_and_a_switch_keeps_it():
    gm = Gm().keys("a")
    gm.controller.paste("gloom\n")
    gm.does("* enter N").sees("t1.hidden=True")


def test_what_matches_nothing_adds_nothing_and_backspace_and_escape_leave():
    gm = Gm().keys("a").type("qqq").keys("enter")
    assert "nothing matches 'qqq'" in gm.screen
    assert gm.keys("escape").controller.prompt is None
    assert gm.keys("a q backspace backspace").controller.prompt is None


def test_the_start_of_a_condition_is_enough_and_any_other_label_is_taken_as_typed():
    Gm().keys("k c enter").type("stu").does("enter enter").sees("h1+stunned")
    Gm().keys("k c enter").type("wet").does("enter enter").sees("h1+wet")
    Gm().keys("k c enter").type("stunn").keys("up enter enter !").sees("h1+stunn")
    Gm(f"{SKIRMISH} / tag h1 burning / tag h1 blind").keys("K c enter").type("bl").does("enter").sees("h1-blind")


def test_a_question_before_a_catalogue_is_asked_even_if_it_has_one_answer():
    gm = Gm(f"{SKIRMISH} / tag h1 burning / tag h1 blind").keys("K")
    assert gm.screen.splitlines()[-1].startswith(" ANSWER ")
    assert gm.keys("c enter").screen.splitlines()[-1].startswith(" TYPE ")


@pytest.mark.parametrize("system", systems.NAMES)
def test_the_palette_says_what_each_command_does_under_its_job(system):
    gm = Gm.at_demo(system, size=(200, 140)).keys("space")
    rows = [row.strip("│ ›") for row in gm.screen.splitlines()]
    headings = [row for row in rows if row in list(Job)]
    assert headings == [job for job in Job if job in headings]
    for verb in gm.combat.system.rules().verbs.values():
        place = next(y for y, row in enumerate(rows) if row.startswith(f"{verb.name} "))
        assert rows[place].endswith(verb.help)
        assert [row for row in rows[:place] if row in headings][-1] == verb.job


def test_the_palette_keeps_its_highlight_in_sight_and_finds_a_command_by_what_it_does():
    gm = Gm(size=SMALL).keys("space end")
    assert "›quit" in gm.screen
    assert "Turns and rounds" in gm.keys("home").screen
    assert gm.type("dormant").keys("enter").controller.message.text.startswith("Revive whom?")
    assert gm.keys("space").type("harm").click("Deals Harm").does("C").last == "harm h1 1"
