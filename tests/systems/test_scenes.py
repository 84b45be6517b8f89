"""Scenes, what outlasts a fight, and a player who leaves."""

import os

import pytest

from nova_tui.handouts.reports.exporting import export
from tests.history.support import replayed
from tests.random_play import RandomGM
from tests.support import check, log, play
from tests.systems.support import on_screen, refused, starter, then, warned

SQUAD = "spark Ash pyre health=7 fuel=5 / spark Wall warden health=8"
set_up = starter("nova", SQUAD)
scene = starter("nova", f"{SQUAD} / scene")
in_mission = starter("nova", f"{SQUAD} / mission Relay / scene")


def players_lines(combat):
    return [line.text for line in combat.log(len(combat), players=True)]


def badges(combat, handle):
    rows = (row for group in combat.system.board(combat.state, "").groups for row in group.rows)
    return next(row.badges for row in rows if row.handle == handle)


def unit_json(combat, handle):
    return combat.system.to_json(combat.state)["units"][handle]


def test_a_scene_has_no_budget_of_actions_or_moves():
    combat = scene("add Door close side=object health=9 id=door / use dash door by=ash / use dash door by=ash")
    then(combat, "move ash to near / move ash to near / roll ash sun action", "phase=scene round=0 ash.fuel=3")


@pytest.mark.parametrize(("line", "cause"), [("gm", "no rounds"), ("next", "no rounds"), ("end", "no turns")])
def test_a_scene_has_no_rounds_or_turns(line, cause):
    refused(scene(), line, cause)


def test_a_turn_in_a_scene_starts_a_fight_only_if_the_gm_overrules():
    warned(scene(), "turn ash", "starts a fight")
    scene("turn ash !", "phase=sparks round=1 active=ash")


def test_what_happens_once_a_round_can_happen_again_in_a_scene():
    combat = play("spark Mort grim shade=3 fuel=5 / add 2 Rat close health=1 / scene")
    then(combat, "use possess r1 by=mort / use raise-dead by=mort / use possess r2 by=mort / use raise-dead by=mort")
    check(combat, "r1.kind=thrall r2.kind=thrall")


def test_start_makes_a_fight_of_a_scene_where_it_stands():
    combat = scene("add Hound far health=3 / harm h1 1 / tag h1 stunned / clock Alarm 4 per=round / start")
    check(combat, "phase=sparks round=1 h1.health=2 h1+stunned ash>h1=far clocks.alarm.filled=0")
    assert players_lines(combat) == ["Round 1"]
    refused(combat, "scene", "finish the fight")


def test_a_scene_is_finished_and_another_may_follow_a_fight():
    combat = scene("tag ash soaked / finish", "phase=over round=0 ash-soaked")
    assert players_lines(combat) == ["The scene is over"]
    assert combat.system.board(combat.state, "").status == ("Scene over",)
    then(combat, "start / finish / scene", "phase=scene round=0")


def test_in_a_scene_any_ally_revives_a_spark_with_half_rounded_up():
    combat = scene("set ash health=0 fuel=0 / place wall far / revive ash by=wall")
    check(combat, "ash.status=active ash.health=4 ash.fuel=3")
    assert log(combat).startswith("Wall revives Ash")
    scene("set ash health=0 / revive ash", "ash.health=4")
    warned(scene("set ash health=0 / set wall health=0"), "revive ash", "none is standing")
    warned(scene("set ash health=0"), "revive ash by=ash", "dormant")


def test_any_spark_can_act_in_a_scene():
    combat = scene()
    assert on_screen(combat, "action", "wall", "lifts the gate") == ["by", "text"]
    assert log(combat) == log(replayed(export(combat, "script"))) == "Wall acts: lifts the gate"


@pytest.mark.parametrize("until", ["mission", "campaign"])
def test_what_should_outlast_a_fight_says_so_on_the_board_and_in_the_json(until):
    combat = set_up(
        f"clock Heat 6 until={until} / add Mara near side=ally health=4 until={until} / start"
        f" / tag wall wanted until={until} / set ash max-health=9 until={until} / finish",
        f"clocks.heat.until={until} m1.until={until} wall+wanted ash.max_health=9",
    )
    assert combat.system.board(combat.state, "").clocks[0].until == until
    assert [badges(combat, handle) for handle in ("m1", "wall", "ash")] == [
        (f"Stays for the {until}",),
        (f"Wanted ({until})",),
        (f"Max Health +2 ({until})",),
    ]
    assert unit_json(combat, "wall")["lasting"] == [{"name": "wanted", "detail": None, "amount": 0, "until": until}]
    assert unit_json(combat, "ash")["lasting"] == [{"name": "set", "detail": "max_health", "amount": 2, "until": until}]


def test_nothing_outlasts_a_fight_unasked():
    combat = scene("clock Heat 6 / add Mara near side=ally health=4 / set ash max-health=9")
    check(combat, "clocks.heat.until=None m1.until=None ash.lasting=")


def test_a_clock_or_an_ally_is_kept_or_let_go_later():
    combat = scene("clock Heat 6 / tick heat / add Mara near side=ally health=4")
    then(combat, "clock heat until=campaign / set m1 until=mission", "clocks.heat.until=campaign m1.until=mission")
    on_screen(combat, "clock", "heat", "combat")
    assert combat.history.step(len(combat)).command == "clock heat until=combat"
    then(combat, "set m1 until=combat", "clocks.heat.until=None clocks.heat.filled=1 m1.until=None")


@pytest.mark.parametrize(
    ("script", "shown"),
    [
        ("set ash max-fuel=6 / set ash max-fuel=6 until=mission", ("Max Fuel +1 (mission)",)),
        ("set ash max-fuel=7 until=mission / set ash max-fuel=5 until=mission", ()),
        ("set ash max-fuel=7 until=mission / set ash max-fuel=6 until=campaign", ("Max Fuel +1 (campaign)",)),
        (
            "set ash max-fuel=6 until=campaign / set ash max-fuel=4 until=mission",
            ("Max Fuel +1 (campaign)", "Max Fuel -2 (mission)"),
        ),
    ],
)
def test_a_lasting_figure_is_the_one_last_set(script, shown):
    assert badges(scene(script), "ash") == shown


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Hound near health=3 until=mission", "only an ally or an object"),
        ("set ash health=3 until=campaign", "goes with max-health"),
        ("clock Heat 4 until=round", "duration"),
    ],
)
def test_what_cannot_outlast_a_fight_is_refused(line, cause):
    refused(scene(), line, cause)


def test_a_game_with_no_campaign_keeps_no_clock():
    refused(play("", system="novus"), "clock Heat 4 until=mission", "nothing asked for")


def test_in_a_mission_a_note_may_be_shared():
    combat = in_mission("note a traitor")
    assert players_lines(combat) == []
    assert on_screen(combat, "note", "The gate is open!", "tell") == ["text", "readers"]
    assert combat.history.step(len(combat)).command == "tell The gate is open!"
    assert players_lines(replayed(export(combat, "script"))) == ["Shared note: The gate is open!"]


def test_a_player_who_leaves_has_not_fled_and_may_come_back():
    combat = set_up("start / turn ash / harm ash 2 / tag ash wanted until=mission / leave ash", "active=None")
    assert log(combat) == "Ash leaves" and players_lines(combat) == ["Ash leaves"] and combat.state.budget == 1
    then(combat, "turn wall / gm / rejoin ash", "ash.health=5 ash+wanted ash.key=a")


def test_ranges_are_from_a_spark_that_is_standing():
    combat = set_up("add Hound close health=3 / start / place ash far / set ash health=0")
    groups = {group.title: [row.label for row in group.rows] for group in combat.system.board(combat.state, "").groups}
    assert groups["Close"] == ["Hound C"]
    assert combat.system.players_board(combat.state).groups[1].title == "Close to Wall"


@pytest.mark.parametrize("seed", range(2 * int(os.environ.get("NOVA_TUI_SEEDS", "1"))))
def test_random_play_in_a_scene_stays_a_scene_and_can_be_played_again_and_shown(seed):
    combat = play("squad first-light / mission Relay / encounter sunken-relay / scene")
    verbs = [verb for verb in combat.system.rules().verbs if verb not in ("start", "turn", "finish", "cue")]
    for _, draft in RandomGM(combat, seed, [*verbs, *["use"] * 12]).play(50):
        assert (draft.state.phase, draft.state.round, draft.state.active) == ("scene", 0, "")
    play("finish", combat)
    assert replayed(export(combat, "script")).state == combat.state
    assert "Scene over" in export(combat, "md", players=True) and "Scene over" in export(combat, "html")
