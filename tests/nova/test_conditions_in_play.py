"""`below`, `just` and `repeat`; what counts as being somewhere and as a clear field; and all of it in words."""

import pytest

from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.objectives.words import command_words, when_words
from nova_tui.systems.nova.prep.when_text import read_when
from tests.support import log, play

FIELD = (
    "spark Ash pyre health=6 / spark Wall warden health=8 / add Ox near id=ox health=10 / add 2 Rat far health=2"
    " / add Door close id=door side=object health=4 / spot gate near behind / clock Alarm 3"
)


@pytest.mark.parametrize(("harm", "status"), [(5, "waiting"), (6, "due"), (10, "due")])
def test_below_half_is_strictly_below_and_counts_the_dead(harm, status):
    play(f'{FIELD} / cue Rage when="ox below half" / start / harm ox {harm} / #= cues.rage.status={status}')


def test_below_holds_for_any_one_of_a_group():
    play(f'{FIELD} / cue Low when="sparks below 3" / start / harm ash 3 / #= cues.low.status=waiting')
    play(f'{FIELD} / cue Low when="sparks below 3" / start / harm ash 4 / #= cues.low.status=due')


def test_a_round_holds_from_then_on():
    play(f'{FIELD} / cue Late when="round 2 and dead ox" / start / next ! / next ! / kill ox / #= cues.late.status=due')


@pytest.mark.parametrize("text", ["ox below 5", "ox, rat below half", "just dead ox and round 2", "just cleared"])
def test_a_condition_reads_back_as_it_prints(text):
    assert str(read_when(text)) == text


@pytest.mark.parametrize("text", ["ox below", "ox below lots", "ox below 0", "just"])
def test_a_condition_that_is_cut_short_is_refused(text):
    with pytest.raises(Refusal):
        read_when(text)


def test_the_new_words_take_over_no_name():
    assert read_when("sparks at deck below 2").clauses[0].place == "deck-below-2"
    assert read_when("dead ox below half").clauses[0].who == ("ox-below-half",)
    assert read_when("just man at gate").clauses[0].who == ("just-man",)
    play(f'{FIELD} / cue Repeat when="round 2" / cue Volley repeat when="round 2" / #= cues.repeat.repeat=False')
    combat = play(f'{FIELD} / cue Volley repeat when="round 2" / #= cues.volley-repeat.repeat=False')
    assert "put repeat at the end" in log(combat)


def test_a_repeating_cue_is_due_again_only_after_its_condition_has_lapsed():
    combat = play(f'{FIELD} / cue Sore when="hurt ox" repeat / start / harm ox 1 / cue sore / harm ox 1')
    play("#= cues.sore.status=taken / heal ox 2 / #= cues.sore.status=waiting", combat)
    assert "Cue" not in log(combat)
    play('harm ox 1 / #= cues.sore.status=due / amend 1 "spark Ash pyre" / #= cues.sore.repeat=True', combat)


def test_a_word_after_the_options_stays_there():
    assert str(syntax.command('cue Sore when="hurt ox" repeat')) == 'cue Sore when="hurt ox" repeat'


def test_the_crane_falls_on_the_truck_that_is_under_it():
    script = "spark Ash pyre health=9 / encounter dam-run / start / next ! / cue round-the-bend / next !"
    play(f"{script} / cue under-the-crane / kill crane / #= cues.the-crane-falls.status=due")


def test_nobody_is_at_a_place_while_banished_nor_with_one_who_is():
    combat = play("spark Hex infernal fuel=4 / add Ox near id=ox health=9 spot=pit / add Rat near health=1")
    play('cue A when="ox at pit and round 2" / cue B when="any sparks at ox" / start / turn hex', combat)
    play("use banish ox ! / place hex at pit / next ! / #= cues.a.status=waiting cues.b.status=waiting", combat)


@pytest.mark.parametrize("win", ["cleared", "gone enemies", "dead ox"])
def test_nothing_is_won_while_a_due_cue_would_undo_it(win):
    combat = play(f'spark Ash pyre / add Ox near health=1 / objective Win win="{win}" / cue Cheer when=cleared')
    play('cue Twin when="dead o1" do="add Ox near health=1" / start / kill o1', combat)
    play("#= objectives.win.status=open cues.cheer.status=waiting", combat)
    play("cue twin remove / #= objectives.win.status=won cues.cheer.status=due", combat)


def test_a_due_cue_that_brings_no_enemy_delays_nothing():
    combat = play("spark Ash pyre / add Ox near health=1 / objective Win win=cleared")
    play('cue Help when="dead o1" do="add Medic near side=ally health=1" / start / kill o1', combat)
    play("#= objectives.win.status=won", combat)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("cleared and gone wave 1", "the field is clear and Wave 1 is gone"),
        ("dead door or down sparks", "Door F is destroyed or every Spark is down"),
        ("any sparks at gate and round 2", "any Spark is at Gate and round 2 has begun"),
        ("dead rat", "every Rat is dead"),
        ("ox, door at ash", "Ox C and Door F are with Ash"),
        (
            "hurt enemies or full alarm or ox below half",
            "any enemy is hurt, Alarm is full or Ox C is below half Health",
        ),
    ],
)
def test_a_condition_in_words(text, words):
    assert when_words(play(FIELD).state, read_when(text)) == words


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tick alarm", "Alarm +1"),
        ("tick alarm -2", "Alarm -2"),
        ("harm ox r1 6", "6 Harm to Ox C and Rat D"),
        ("place ox at gate", "place Ox C at Gate"),
        ("set ox alias=none side=object", "Ox C loses its alias and becomes an object"),
        ("escort door", "Door F goes with a Spark"),
        ("add 2 Bat far behind health=3 id=x,y", "add 2 Bat Far behind"),
        ("tag ox frail until=round", "tag Ox C frail (until round)"),
    ],
)
def test_a_cues_command_in_words(text, words):
    assert command_words(play(FIELD).state, text) == words


def test_a_key_names_its_unit_in_a_condition_and_a_cue_even_if_start_changes_it():
    combat = play(f'{FIELD} / cue Fall when="hurt d" do="harm e 1" / hide ox / start / harm r1 1 / cue fall')
    play("#= r2.health=1", combat)


def test_cues_fall_due_in_a_scene_but_an_empty_one_is_not_cleared():
    combat = play('spark Ash pyre / clock Alarm 1 / cue Bell when="full alarm" / objective Win win=cleared / scene')
    play("tick alarm / #= cues.bell.status=due objectives.win.status=open", combat)
