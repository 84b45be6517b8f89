"""Objectives, and the conditions that they share with cues."""

import pytest

from tests.nova.support import fight, refused, warned
from tests.support import log, play

FIELD = "add 2 Hound far id=a,b health=3 spot=gate / add Queen near id=q health=9 / clock alarm 2 / start"


@pytest.mark.parametrize(
    ("when", "nearly", "finally_"),
    [
        ("round 3", "next !", "next !"),
        ("full alarm", "tick alarm", "tick alarm"),
        ("hurt hound", "harm q 1", "harm b 1"),
        ("hurt a, q", "harm b 1", "harm q 1"),
        ("dead hounds", "kill a", "kill b"),
        ("dead a, b", "kill a / harm b 1", "kill b"),
        ("dead a, b", "kill a", "remove b"),
        ("dead the Queen", "set q name=Empress", "kill q"),
        ("gone hound", "flee a", "kill b"),
        ("down sparks", "kill dust", "flee hex"),
        ("squad at gate", "place dust at gate", "place hex at gate"),
        ("sparks at gate", "place dust at gate", "kill hex"),
        ("dust at q", "place hex at q", "place dust at q"),
        ("any enemy at squad", "kill a / place a at squad !", "place b at squad"),
        ("cleared", "kill a b / hide q", "flee q"),
        ("dead q and round 2", "kill q", "next !"),
        ("dead q or round 2", "kill a", "next !"),
    ],
)
def test_a_condition_holds_only_once_all_of_it_is_so(when, nearly, finally_):
    combat = fight(f'{FIELD} / objective goal win="{when}" / {nearly} / #= objectives.goal.status=open')
    play(f"{finally_} / #= objectives.goal.status=won", combat)
    play("undo / #= objectives.goal.status=open", combat)


def test_nothing_is_judged_before_the_fight_or_after_it():
    combat = fight("objective sweep win=cleared / #= objectives.sweep.status=open / add Hound far id=a health=3")
    play("start / finish / kill a / #= objectives.sweep.status=open", combat)


def test_losing_beats_winning_in_one_step_and_ends_nothing():
    combat = fight(f'{FIELD} / objective goal win="dead a" lose="round 9 or dead b" / kill a b')
    assert "Objective lost: goal (Hound D is dead)" in log(combat)
    play("#= objectives.goal.status=lost phase=sparks", combat)


def test_a_settled_objective_stays_settled():
    combat = fight(f'{FIELD} / objective goal win="full alarm" lose="dead q" / tick alarm 2 / tick alarm -2')
    play("kill q / #= objectives.goal.status=won", combat)
    fight(f'{FIELD} / objective goal win="dead q" / objective goal lost / kill q / #= objectives.goal.status=lost')


def test_a_reopened_objective_waits_for_its_condition_to_come_about_again():
    combat = fight(f'{FIELD} / objective goal lose="full alarm" / tick alarm 2 / objective goal open / harm a 1')
    play("#= objectives.goal.status=open / tick alarm -1 / tick alarm / #= objectives.goal.status=lost", combat)


def test_a_name_may_have_several_words_and_end_in_a_keyword():
    combat = fight(f'{FIELD} / objective Keep the gate open win="round 4" / objective keep the gate open won')
    play("#= objectives.keep-the-gate-open.status=won / objective keep-the-gate-open remove", combat)
    assert not combat.state.objectives


@pytest.mark.parametrize(
    ("when", "cause"),
    [
        ("dead hond", "unknown unit 'hond'; did you mean hound"),
        ("dust at gaet", "unknown spot 'gaet'; did you mean gate"),
        ("full alrm", "unknown clock 'alrm'; did you mean alarm"),
        ("deda q", "did you mean dead"),
        ("round soon", "whole number"),
        ("round 0", "at least 1"),
        ("dead", "not a condition"),
        ("dust at", "lacks the name of a spot"),
        ("dead a,", "lacks the name of a unit"),
        ("dead a and", "on each side"),
        ("dead a and dead b or cleared", "only one of them"),
    ],
)
def test_a_bad_condition_is_refused(when, cause):
    refused(fight(FIELD), f'objective goal win="{when}"', cause)


def test_slips_that_the_gm_may_mean():
    combat = fight(f'{FIELD} / objective goal lose="full alarm"')
    warned(combat, "objective goal win=cleared", "replaces the objective")
    warned(combat, "clock alarm remove", "goal would wait for ever")
    refused(combat, "objective gaol won", "did you mean goal")


def test_the_players_see_an_objective_but_not_its_conditions():
    combat = fight(f'{FIELD} / objective goal win="dead q" / objective secret lose="dead a" hidden / kill q a')
    game = combat.system
    assert game.players_json(combat.state)["objectives"] == {"goal": {"name": "goal", "status": "won"}}
    play("objective secret reveal", combat)
    rows = game.players_board(combat.state).objectives
    assert [(row.name, row.status, row.terms) for row in rows] == [("goal", "won", ""), ("secret", "lost", "")]


def test_striking_a_step_judges_the_later_ones_again():
    combat = fight(f'{FIELD} / objective goal win="dead a" / harm a 2 / harm a 1 / #= objectives.goal.status=won')
    play(f"strike {len(combat) - 1} / #= objectives.goal.status=open / undo", combat)
    play(f'amend {len(combat) - 2} "objective goal lose=\\"hurt a\\"" / #= objectives.goal.status=lost', combat)


def test_hide_and_reveal_reach_an_objective_but_prefer_a_unit_of_its_name():
    combat = fight(f"{FIELD} / objective Queen / hide queen alarm / #= q.hidden=True clocks.alarm.hidden=True")
    play("#= objectives.queen.hidden=False / hide objective queen / #= objectives.queen.hidden=True", combat)
    play("reveal objective:queen,q / #= objectives.queen.hidden=False q.hidden=False", combat)


def test_the_players_board_has_empty_places_but_not_where_the_hidden_stand():
    combat = fight("spot bridge far / add Lurker near spot=pool health=2 hidden")
    combat.play("start")
    assert [group.places for group in combat.system.players_board(combat.state).groups] == [(), (), (), ("bridge",), ()]
