"""Objectives, clocks and cues, by keys alone."""

import pytest

from nova_tui import systems
from nova_tui.combat.plain_text import board_text
from nova_tui.handouts.reports.exporting import export
from nova_tui.ui.past.replay import ReplayScreen
from nova_tui.ui.past.watch import WatchScreen
from tests.random_play import demo
from tests.support import play
from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.support import SMALL, piloted, running, screen_text

PLANS = (
    'clock Tide 4 / clock Doom 6 hidden / objective "Hold x[/b] <i>" win="round 3" lose="full doom"'
    ' / objective Secret hidden / cue Ambush when="round 2" do="tick tide" say="They were waiting"'
)


@pytest.mark.parametrize("system", systems.NAMES)
def test_one_key_starts_a_clock_and_ticks_it(system):
    gm = Gm.at_demo(system, size=SMALL).keys("T").type("Alarm").does("enter 3 enter enter")
    gm.does("T <alarm> enter").does("T <alarm> 2 enter").sees("clocks.alarm.filled=3")
    assert "Alarm ●●● 3/3 FULL" in gm.screen.split("\n")[1]
    gm.check_frame()


def test_an_objective_is_set_won_and_acted_on():
    gm = Gm(size=SMALL).keys("J").type("Swat it").keys("enter").type("dead mo").keys("tab enter").does("enter")
    assert gm.last == 'objective "Swat it" win="dead moth"'
    assert "◆ Swat it Win: Moth F is dead" in gm.screen
    gm.does("z <m1> enter")
    assert "✓ Swat it WON" in gm.screen and "Won: Swat it.  F finish the fight" in gm.screen
    gm.does("J <swat-it> <open> enter").sees("objectives.swat-it.status=open phase=sparks")


def test_a_misspelt_condition_stays_to_be_corrected():
    gm = Gm().keys("J").type("Hunt").keys("enter").type("dead hond").keys("enter")
    assert "did you mean hound" in gm.screen
    gm.keys("backspace backspace").type("und").keys("enter").does("enter")


def test_a_cue_is_planned_announced_previewed_and_taken():
    gm = Gm(size=SMALL).keys("y").type("Ambush").keys("enter").type("round 2").keys("enter")
    gm.type("add Lurker near health=2").keys("enter").type("The pool stirs").does("enter enter")
    assert "is due" not in gm.screen
    play("next !", gm.combat)
    assert " y  Ambush is due  The pool stirs" in gm.screen
    assert "Lurker G appears" in gm.keys("y").screen
    assert " y  Ambush is due" not in gm.does("enter").sees("l1.health=2 cues.ambush.status=taken").screen


def test_too_many_to_show_are_counted():
    gm = Gm(SKIRMISH + "".join(f" / clock Generator-number-{n}-west 4" for n in range(20)), size=SMALL)
    assert gm.screen.split("\n")[2].endswith(" more")
    gm.check_frame()


def test_reports_say_how_they_stand():
    combat = play(f"{SKIRMISH} / {PLANS} / tick doom 6")
    assert "Objective Hold x[/b] <i>: lost" in board_text(combat.system.board(combat.state, ""))
    assert "- Clock Tide: 0/4" in export(combat, "md")
    assert "<li>Objective Hold x[/b] &lt;i&gt;: lost" in export(combat, "html")


@piloted
async def test_replay_shows_them_all_and_the_players_only_their_own(tmp_path):
    with demo("nova", tmp_path / "fight.jsonl") as combat:
        play(f"{PLANS} / next !", combat)
    async with running(lambda: ReplayScreen(combat.path), SMALL) as pilot:
        await pilot.press("end")
        assert "Doom" in "".join(screen_text(pilot.app).split("\n")[1:3])
    async with running(lambda: WatchScreen(combat.path), SMALL) as pilot:
        await pilot.pause()
        screen = screen_text(pilot.app)
        assert "◆ Hold x[/b] <i>" in screen and "Tide ○○○○ 0/4" in screen
        assert not any(secret in screen for secret in ("Doom", "doom", "Secret", "Ambush", "round 3"))


def test_enter_alone_walks_the_wagons_to_the_gate_and_attacks_them():
    gm = Gm("squad first-light / encounter the-salt-road / start", size=SMALL)
    assert gm.does("B enter enter enter enter").last == "ally water move toward gate"
    assert gm.does("B enter enter enter enter").last == "ally seed move toward gate"
    play("gm ! / place r1 at water", gm.combat)
    assert gm.does("x <r1> enter").last == "attack r1 water"


def test_a_move_in_the_gm_turn_opens_on_the_enemy_that_has_somewhere_to_be():
    plans = 'objective Halt lose="moth at dam" / cue Orders when="round 1" say="It flies on" / cue orders'
    gm = Gm(f"{SKIRMISH} / spot dam far behind / {plans} / gm !")
    assert gm.does("m enter enter enter").last.startswith("move m1 toward dam")
    assert "Lose: Moth F is at Dam" in gm.keys("G").screen
    assert "Orders  It flies on" in gm.screen


def test_an_escort_opens_on_the_spark_who_is_there_and_then_leads_the_way():
    gm = Gm("squad first-light / encounter mirror-wall / start / place juno at cart / turn juno")
    gm.does("y <lift-the-small-one> enter").sees("small.escort=juno")
    assert gm.keys("m enter enter").last.startswith("move juno toward rampart")
