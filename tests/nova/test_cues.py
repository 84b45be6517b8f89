"""Cues, and the encounters that bring them."""

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.script import Script
from nova_tui.core import syntax
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.handouts.reports import replay_script
from tests.nova.support import fight, refused, warned
from tests.random_play import script_line
from tests.support import log, play

FIELD = "add 2 Hound close id=a,b health=3 / clock alarm 2 / start"


def due(command):
    return fight(f'{FIELD} / cue plan when="round 1" do="{command}" / #= cues.plan.status=due')


def test_a_due_cue_stays_due_and_waits_for_the_gm():
    combat = fight(f'{FIELD} / cue plan when="full alarm" do="kill a" say="The roof falls" / tick alarm 2')
    assert "Cue plan is due: alarm is full" in log(combat)
    play("tick alarm -2 / next ! / #= cues.plan.status=due a.status=active / cue plan", combat)
    assert log(combat).startswith("Cue plan is taken: The roof falls\n")
    play("#= cues.plan.status=taken a.status=dead drops.owed=1 / undo / #= cues.plan.status=due drops.owed=0", combat)


def test_taking_one_early_or_twice_is_a_warning():
    combat = fight(f'{FIELD} / cue plan when="round 3" do="tick alarm"')
    warned(combat, "cue plan", "not due until round 3")
    warned(play("cue plan !", combat), "cue plan", "has been taken")


def test_an_impossible_command_says_why_and_changes_nothing():
    refused(play("remove a", due("harm a 1")), "cue plan", "the cue plan cannot be taken: unknown unit 'a'")


def test_a_broken_rule_is_a_warning_unless_the_cue_overrules_it():
    warned(due("gm"), "cue plan", "had no turn")
    play("cue plan / #= phase=gm", due("gm !"))


def test_its_questions_are_asked_and_their_answers_stored():
    combat = due("harm")
    refused(combat, "cue plan", "needs an answer, as amount=")
    draft = combat.preview(syntax.command("cue"))
    for answer in ("plan", "2", "b"):
        draft = combat.preview(draft.answer(answer))
    line = script_line(combat.commit(draft.command).record)
    assert line == 'cue plan plays="harm b 2" planned=harm'
    play(f"#= b.health=1 / undo / {line} / #= b.health=1", combat)
    play("cue plan amount=1 unit=a / #= a.health=2", due("harm"))
    refused(due("tick alarm"), "cue plan amount=2", "nothing asked for")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("ad Hound far", "did you mean add"),
        ("add Scrap Runer far", "did you mean scrap-runner"),
        ("add Scrap Runner fra", "did you mean far"),
        ("harm hond 2", "did you mean hound"),
        ("tick alrm", "did you mean alarm"),
        ("kill a bye=dust", "did you mean by="),
        ("harm a two", "must be a whole number, not 'two'"),
        ("harm a -2", "at least 0"),
        ("add 5000 Scrap Runner far", "from 1 to 1000"),
        ("add Eel far health=2 keywords=Flite", "did you mean flight"),
        ("add Eel far health=2 harm=big", "whole number"),
        ("objective Win win=soon", "is not a condition"),
        ("spot pit close", "Close is the same spot"),
        ("undo", "unknown command"),
        ("cue other", "cannot play another"),
    ],
)
def test_a_command_that_could_never_be_played_is_refused(command, cause):
    refused(fight(FIELD), f'cue plan when=cleared do="{command}"', cause)


def test_one_that_is_only_impossible_for_now_is_kept_with_a_word():
    assert "could not be taken as things stand: it is no Spark's turn" in log(due("end"))


def test_conditions_and_commands_may_name_what_a_cue_will_add():
    combat = due("add Lurker near id=l health=2 spot=pool")
    play('objective hunt win="dead lurker" / cue lunge when="l at pool" do="harm l 2"', combat)
    play("#= objectives.hunt.status=open / cue plan / cue lunge / #= objectives.hunt.status=won", combat)


def test_amending_a_cue_changes_what_taking_it_did():
    combat = play("cue plan / harm b 1", due("harm a 1"))
    play(f'amend {len(combat) - 2} "cue plan when=\\"round 1\\" do=\\"kill a\\"" / #= a.status=dead b.health=2', combat)


def test_an_exported_script_needs_no_content_file():
    combat = fight(FIELD)
    combat.library.define(Entry("enemy", "Gnasher", {"name": "Gnasher", "health": 4}, "mine.toml"))
    play('cue plan when="round 1" do="add 2 Gnasher far" / cue more when="hurt gnasher" do="roll dust sun"', combat)
    play("cue plan / harm g1 1 / cue more !", combat)
    script = Script("export", lambda _: Combat(combat.system, seed=99))
    list(script.play(replay_script.report(combat).splitlines()))
    assert script.combat.state == combat.state


RAID = {
    "name": "Raid",
    "group": [
        {"enemy": "Guard", "health": 2, "spot": "door"},
        {"enemy": "Captain", "health": 5, "band": "far", "spot": "stairs", "wave": 1, "when": "hurt guard"},
        {"enemy": "Dog", "health": 1, "wave": 1},
    ],
    "clock": [{"name": "Alarm", "size": 2}],
    "objective": [{"name": "Silence", "win": "dead wave 1", "lose": "any sniper at stairs"}],
    "cue": [
        {"name": "Climb", "when": "round 3", "do": "place sniper at stairs"},
        {"name": "Backup", "when": "full alarm", "do": "add Sniper far health=2"},
    ],
}


def raid(**changes):
    combat = fight("")
    combat.library.define(Entry("encounter", "Raid", RAID | changes, "raid.toml"))
    return combat


def test_a_wave_with_a_when_is_a_cue():
    combat = play("encounter raid / start / harm guard 1 / #= cues.wave-1.status=due waves=1 / cue wave 1", raid())
    play("#= cues.wave-1.status=taken waves=0 / kill captain / #= objectives.silence.status=open", combat)
    play("kill dog / #= objectives.silence.status=won", combat)


def test_wave_releases_it_early_with_no_warning_however_often_the_encounter_is_added():
    combat = fight("encounter sunken-relay / encounter sunken-relay / start / wave")
    play("#= cues.wave-1.status=taken cues.wave-1-2.status=waiting waves=1 / wave / #= waves=0", combat)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"objective": [{"name": "X", "win": "dead captian"}]}, "objective 'X': unknown unit .*mean captain"),
        ({"objective": [{"name": "X", "lose": "soon"}]}, "objective 'X': lose: 'soon' is not a condition"),
        ({"objective": [{"name": "X"}, {"name": "x"}]}, "two objectives are called"),
        ({"cue": [*RAID["cue"], {"name": "X", "when": "cleared", "do": "tick alrm"}]}, "cue 'X': .*mean alarm"),
        ({"cue": [*RAID["cue"], {"name": "X", "when": "cleared", "do": "harm guard two"}]}, "cue 'X': .*whole number"),
        ({"cue": [{"name": "X", "do": "tick alarm"}]}, "'when' is missing"),
        ({"clock": [{"name": "Alarm"}]}, "'size' is missing"),
        ({"group": [*RAID["group"], {"enemy": "Cat", "health": 1, "when": "round 2"}]}, "when needs a wave"),
        ({"group": [*RAID["group"], {"enemy": "Cat", "health": 1, "wave": 1, "when": "round 2"}]}, "two different"),
        ({"group": [*RAID["group"], {"enemy": "Cat", "health": 1, "wave": 2, "when": "dead gaurd"}]}, "wave 2: when"),
    ],
)
def test_check_and_play_both_find_a_fault_in_a_file(changes, cause):
    combat = raid(**changes)
    refused(combat, "encounter raid", f"raid.toml: encounter 'Raid': .*{cause}")
    with pytest.raises(Refusal, match=f"raid.toml: encounter 'Raid': .*{cause}"):
        combat.system.rules().kinds["encounter"].check(combat.library.find("encounter", "raid"), combat.library)
