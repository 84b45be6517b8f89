"""The edges of conditions, and what the menus, the logs and the JSON say of objectives and cues."""

import pytest

from nova_tui.core import syntax
from nova_tui.core.questions import NONE
from nova_tui.systems.nova.objectives.goals import destination, victim
from nova_tui.systems.nova.objectives.view import reminders, verdict
from nova_tui.systems.nova.objectives.when import holds
from nova_tui.systems.nova.objectives.words import command_words, when_words
from nova_tui.systems.nova.prep.when_text import read_when
from tests.nova.support import fight, refused, warned
from tests.support import log, play

FIELD = (
    "add Ox near id=ox health=10 / add 2 Rat far id=a,b health=2 / add Oda close id=oda side=ally health=4"
    " / spot gate near behind / spot tower far behind / clock Alarm 2 / clock Bell 2 / start"
)


def asked(combat, command, *answers):
    draft = combat.preview(syntax.command(command))
    for answer in answers:
        draft = combat.preview(draft.answer(answer))
    return draft


def told(combat):
    return [line.text for line in combat.log(len(combat), players=True)]


def test_round_n_holds_in_that_round_and_in_every_later_one():
    combat, held = fight(FIELD), []
    for _ in range(4):
        held.append(holds(combat.state, read_when("round 2")))
        play("next !", combat)
    assert held == [False, True, True, True]


@pytest.mark.parametrize(
    ("when", "script", "expected"),
    [
        ("ox below 5", "harm ox 5", False),
        ("ox below 5", "harm ox 6", True),
        ("a below 1", "kill a", True),
        ("ox below half", "harm ox 5", False),
        ("ox below half", "harm ox 6", True),
        ("ox below half", "set ox max-health=11 health=5", True),
        ("down dust", "set dust health=0", True),
        ("gone dust", "set dust health=0", False),
        ("dead a", "flee a", False),
        ("hurt a", "flee a", False),
        ("any sparks at gate", "place dust at gate / set dust health=0", False),
        ("dust at a", "place dust at a / flee a", False),
        ("rat at gate", "kill a b", False),
    ],
)
def test_the_edge_of_a_condition(when, script, expected):
    assert holds(fight(f"{FIELD} / {script}").state, read_when(when)) is expected


@pytest.mark.parametrize(("script", "status"), [("kill a / next !", "open"), ("next ! / kill a", "won")])
def test_just_holds_only_in_the_step_that_brings_it_about(script, status):
    fight(f'{FIELD} / objective Win win="just dead a and round 2" / {script} / #= objectives.win.status={status}')


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("just round 2", "round 2 has just begun"),
        ("just full alarm", "Alarm has just become full"),
        ("just hurt ox", "Ox C is just then hurt"),
        ("just dead ox", "Ox C is just then dead"),
        ("hurt rat", "any Rat is hurt"),
        ("ox below 3", "Ox C is below 3 Health"),
        ("gone ox, a", "Ox C and Rat D are gone"),
        ("dead ghost", "Ghost is dead"),
    ],
)
def test_a_condition_in_words(when, words):
    assert when_words(fight(FIELD).state, read_when(when)) == words


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("", ""),
        ("note ox runs", "note: ox runs"),
        ("tick alarm 2", "Alarm +2"),
        ("tick", "tick"),
        ("harm ox", "harm Ox C"),
        ("harm 2", "harm 2"),
        ("escort oda none", "Oda F stays where it is"),
        ("escort oda hex", "Oda F goes with Hex"),
        ("add Medic near side=ally", "add Medic Near, an ally"),
        ("set ox health=3", "Ox C gets Health 3"),
    ],
)
def test_a_command_in_words(command, words):
    assert command_words(fight(FIELD).state, command) == words


def test_each_change_to_an_objective_is_logged_and_the_players_hear_only_of_one_that_is_shown():
    combat = fight(FIELD)
    for command, gms, players in [
        ('objective Hunt win="dead ox" hidden', "Hidden objective: Hunt · Win: Ox C is dead", []),
        ("objective hunt reveal", "Objective Hunt is revealed", ["Objective: Hunt"]),
        ('objective Hunt lose="round 9" !', "Objective: Hunt · Lose: round 9 has begun", []),
        ("objective hunt won", "Objective won: Hunt", ["Objective won: Hunt"]),
        ("objective hunt open", "Objective Hunt is open again", ["Objective Hunt is open again"]),
        ("objective hunt hide", "Objective Hunt is hidden · the players have already seen its name", []),
        ("objective hunt lost", "Objective lost: Hunt", []),
        ("objective hunt reveal", "Objective Hunt is revealed", ["Objective lost: Hunt"]),
        ("objective hunt remove", "Objective Hunt is removed", ["Objective Hunt is removed"]),
    ]:
        play(command, combat)
        assert (log(combat).split("\n")[0], told(combat)) == (gms, players), command


def test_a_win_names_only_the_clauses_that_held():
    combat = fight(f'{FIELD} / objective Hunt win="dead ox or dead a" / kill a')
    assert "Objective won: Hunt (Rat D is dead)" in log(combat)


def test_the_verdict_names_this_rounds_news_until_nothing_is_open():
    combat = fight(f"{FIELD} / objective One / objective Two / objective Three / objective one won")
    assert reminders(combat.state) == ["Won: One. To end the fight: finish"]
    assert verdict(play("next ! / objective two lost", combat).state) == "Lost: Two."
    assert verdict(play("objective three won", combat).state) == "Lost: Two. Won: One and Three."
    assert verdict(play("finish !", combat).state) == ""


def test_the_json_has_each_condition_or_null():
    combat = fight(
        f'{FIELD} / objective Hunt win="dead ox" / cue Roar when="round 3" say=Boo / cue Go when=cleared do=gm'
    )
    state = combat.system.to_json(combat.state)
    assert state["objectives"]["hunt"] == {
        "name": "Hunt",
        "status": "open",
        "win": "dead ox",
        "lose": None,
        "hidden": False,
    }
    assert [(cue["when"], cue["do"], cue["say"], cue["repeat"]) for cue in state["cues"].values()] == [
        ("round 3", None, "Boo", False),
        ("cleared", "gm", None, False),
    ]


def test_the_menu_of_objectives_offers_only_what_would_change_one():
    combat = fight(f'{FIELD} / objective Hunt win="dead ox" hidden')
    assert asked(combat, "objective").question.choices[0].detail == "open · hidden · Win: Ox C is dead"
    assert [one.value for one in asked(combat, "objective", "hunt").question.choices] == [
        "won",
        "lost",
        "reveal",
        "remove",
    ]
    refused(combat, "objective hunt hide", "already hidden")
    refused(combat, "objective hunt open", "already open")


def test_a_new_objective_is_asked_for_part_by_part_with_suggestions_from_the_field():
    combat = fight(f"{FIELD} / objective Hunt / kill a b")
    new = asked(combat, "objective").question.choices[-1].value
    suggested = asked(combat, "objective", new, "Run").question.suggestions
    assert {"round 3", "full alarm", "dead oda", "hurt ox", "oda at gate", "ox below half"} <= set(suggested)
    assert not any(word in one for one in suggested for word in ("rat", "dust", "at squad", "ox at"))
    combat.commit(asked(combat, "objective", new, "Run", "round 3", "dead oda").command)
    assert str(combat.state.objectives["run"].lose) == "dead oda"


def test_the_menu_of_cues_takes_removes_and_plans_them():
    combat = fight(f'{FIELD} / cue Old when="round 1" / cue old / cue Now when="round 1" say=Boo')
    play('cue Late when="round 3" do="tick alarm" repeat', combat)
    now, new, remove, late = asked(combat, "cue").question.choices
    assert (now.detail, now.warning) == ("due · Boo", "")
    assert late.detail == "each time round 3 has begun · Alarm +1" and "not due" in late.warning
    combat.commit(asked(combat, "cue", remove.value, "old").command)
    assert log(combat) == "Cue Old is removed"
    combat.commit(asked(combat, "cue", new.value, "Roar", "round 4", "tick bell", "Grr", "yes").command)
    assert log(combat) == "Cue Roar · each time round 4 has begun · Grr · Bell +1"


def test_a_cue_needs_only_its_condition_and_an_objective_only_its_name():
    combat = fight(FIELD)
    cue_answers, objective_answers = ("Roar", "round 4", NONE, NONE), ("Talk", NONE)
    cue_questions = [asked(combat, "cue", *cue_answers[:count]).question for count in (1, 2, 3)]
    assert [question.optional for question in cue_questions] == [False, True, True]
    assert all(asked(combat, "objective", *objective_answers[:count]).question.optional for count in (1, 2))


@pytest.mark.parametrize(
    ("command", "key", "repeats"),
    [
        ('cue Big Roar when="round 2"', "big-roar", False),
        ('cue Big Roar when="round 2" repeat', "big-roar", True),
        ('cue Roar when="round 2" repeat=yes', "roar", True),
        ('cue Roar when="round 2" repeat=no', "roar", False),
    ],
)
def test_only_the_word_repeat_makes_a_cue_repeat(command, key, repeats):
    assert "put repeat" not in log(fight(f"{FIELD} / {command} / #= cues.{key}.repeat={repeats}"))


def test_a_cue_whose_name_ends_in_remove_is_taken_and_not_removed():
    combat = fight(f'{FIELD} / cue Remove when="round 1" / cue Go remove when="round 1" / cue Go when="round 1"')
    play("cue remove / cue go remove / #= cues.remove.status=taken cues.go-remove.status=taken", combat)
    play("cue go remove remove / #= cues.go-remove=absent cues.go.status=due", combat)


def test_a_waves_cue_cannot_repeat_and_a_command_of_its_own_replaces_the_wave():
    combat = fight("encounter sunken-relay")
    refused(combat, 'cue wave-1 when="round 2" repeat', "only once")
    assert (
        play('cue wave-1 when="round 2" say=Boo ! / cue wave-1 when="round 3" !', combat).state.cues["wave-1"].say
        == "Boo"
    )
    assert play('cue wave-1 remove / cue wave-1 when="round 2"', combat).state.cues["wave-1"].wave
    assert not play('cue wave-1 when="round 2" do=gm !', combat).state.cues["wave-1"].wave


def test_removing_a_clock_warns_only_of_what_still_waits_for_it():
    combat = fight(f'{FIELD} / objective Quiet lose="full alarm" / cue Ring when="full alarm"')
    warned(combat, "clock alarm remove", "Quiet and Ring would wait for ever on the clock Alarm")
    play("clock bell remove / objective quiet won / cue ring ! / clock alarm remove", combat)


@pytest.mark.parametrize(
    ("script", "wanted"),
    [
        ('objective A win="oda at tower or oda at gate"', {"oda": "gate"}),
        ('objective A win="oda at tower or oda at gate" / escort oda hex', {"oda": "gate", "hex": "gate"}),
        ('objective A win="oda at gate and round 9" / place oda at gate', {}),
        ('objective A win="oda at gate" / objective a lost', {}),
        ('objective A lose="ox at tower" win="ox at gate"', {"ox": "tower"}),
        ('cue A when="oda, ox at gate" do="tick alarm"', {"oda": "gate"}),
        ('cue A when="oda at gate" say=Boo', {}),
    ],
)
def test_where_the_objectives_want_each_unit(script, wanted):
    state = fight(f"{FIELD} / {script}").state
    assert {handle: spot for handle, unit in state.units.items() if (spot := destination(state, unit))} == wanted


@pytest.mark.parametrize(
    ("script", "attacker", "wanted"), [("", "ox", "oda"), ("", "dust", ""), ("hide oda", "ox", "")]
)
def test_an_enemy_goes_for_the_ally_whose_death_would_lose_the_objective(script, attacker, wanted):
    state = fight(f'{FIELD} / objective A lose="dead hex or dead oda" / {script}').state
    assert victim(state, state.units[attacker], lambda _: True) == wanted
    assert victim(state, state.units[attacker], lambda _: False) == ""
