"""`Y` proposes the GM's whole turn, to take, change or undo as one."""

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.script import Script
from nova_tui.handouts.reports import replay_script
from nova_tui.storage.settings import Settings
from tests.ui.play.support import Gm

#: The keys are a Wall, b Hex, c and d the Hounds, e the Sniper and f the Brute.
READY = (
    "spark Wall warden health=8 fuel=4 / spark Hex infernal health=6 fuel=6 / add 2 Hound close health=4 harm=2"
    " / add Sniper far health=2 harm=1 range=far / add Brute beyond health=9 harm=3 / start"
    " / turn wall / turn hex / end"
)
GM_TURN = f"{READY} / gm"


def commands(combat, last):
    return [combat.history.step(number).command for number in range(len(combat) - last + 1, len(combat) + 1)]


def test_it_is_previewed_and_changes_nothing_until_it_is_taken():
    gm = Gm(GM_TURN)
    before = gm.combat.state
    gm.keys("Y").check_frame()
    assert "attacks Hex" in gm.screen and "Hex takes 2 Harm" in gm.screen and "moves toward" in gm.screen
    assert gm.keys("escape").combat.state is before
    gm.keys("Y enter").sees("hex.health=2 wall>b1=far")
    assert gm.controller.prompt is None


def test_one_undo_takes_it_all_back_and_one_redo_plays_it_again(tmp_path):
    with Combat.open(tmp_path / "fight.jsonl") as combat:
        gm = Gm(READY, combat=combat)
        before, after = combat.state, gm.keys("Y enter").combat.state
        assert after.phase == "gm" and gm.keys("u").combat.state == before
        assert gm.keys("U").combat.state == after
    with Combat.open(tmp_path / "fight.jsonl") as reopened:
        assert reopened.state == after
        reopened.play("undo")
        assert reopened.state == before


def test_a_units_key_changes_the_target_or_the_attacker_and_a_row_can_be_left_out():
    gm = Gm(GM_TURN).keys("Y a down e down - enter")
    assert [command.split()[-1] for command in commands(gm.combat, 3)[:2]] == ["wall", "hex"]
    gm.sees("wall.health=6 hex.health=5 wall>b1=beyond")


def test_a_change_that_breaks_a_rule_waits_to_be_overruled():
    gm = Gm(GM_TURN)
    steps = len(gm.combat)
    gm.keys("Y f enter")
    assert len(gm.combat) == steps and "out of range" in gm.controller.message.text
    assert gm.keys("!").combat.history.step(steps + 1).overruled


def test_it_warns_of_a_spark_that_has_had_no_turn():
    gm = Gm(READY.replace(" / turn hex", "")).keys("Y enter")
    assert gm.sees("phase=sparks").controller.message.text.startswith("Hex had no turn")


def test_it_spends_only_the_activations_that_are_left():
    gm = Gm(GM_TURN).keys("x c A escape Y enter")
    assert gm.combat.state.tally("round", "activations") == 2
    assert "nothing left" in Gm(GM_TURN).keys("Y enter Y").controller.message.text


def test_its_steps_can_be_struck_amended_and_exported():
    combat = Gm(GM_TURN).keys("Y enter").combat
    first = len(combat) - 3
    combat.play(f'amend {first} "attack {combat.history.step(first).command.split()[1]} wall"')
    combat.play('amend 1 "spark Wall warden health=7 fuel=5"')
    combat.play(f"strike {first + 1}")
    assert [spark.health for spark in combat.state.sparks] == [5, 6]
    again = Script("export", lambda name: Combat(systems.load(name)))
    list(again.play(replay_script.report(combat).splitlines()))
    assert again.combat.state == combat.state


def test_it_is_proposed_anew_if_something_else_is_committed_meanwhile():
    gm = Gm(GM_TURN).keys("Y")
    gm.combat.play("kill h1 h2")
    assert "moved on" in gm.keys("enter").controller.message.text
    gm.keys("enter").sees("hex.health=5")


def test_it_stops_at_a_supernova_and_asks_its_player():
    gm = Gm(
        "spark Ash pyre health=6 fuel=6 / spark Wall warden health=8 fuel=4 / place wall beyond behind"
        " / add 2 Ogre close health=9 harm=6 / start / gm !"
    )
    assert "Ash's Supernova is its player's to aim" in " ".join(gm.keys("Y").screen.replace("│", " ").split())
    gm.keys("enter").sees("ash.health=6 o1.health=9 o2.health=9")
    assert "Firestorm on whom?" in gm.screen
    gm.keys("d enter").sees("ash.health=0 o1.health=9 o2.health=7")


@pytest.mark.parametrize(("order", "sniper"), [("Attack the Sniper", 0), ("drop your weapon", 2)])
def test_it_obeys_possess(order, sniper):
    gm = Gm(
        "spark Omen grim health=6 fuel=6 / add Ogre close health=9 harm=3 / add Sniper near health=2 harm=none"
        f' / start / turn omen / use possess o1 order="{order}" / gm'
    )
    assert ("is Possessed" in gm.keys("Y").screen) == bool(sniper)
    gm.keys("enter").sees(f"omen.health=6 s1.health={sniper}")


def test_an_ally_stops_at_a_barricade_and_what_a_cue_moves_is_not_walked():
    gm = Gm(
        "spark Wall warden / spot block near / spot gate beyond / spot bend far behind"
        " / add Wagon at block id=wagon side=ally health=4 harm=none / add Logs at block id=logs side=object health=8"
        " / add Truck beyond behind id=truck spot=road health=30 harm=2"
        ' / objective Through win="wagon at gate and dead logs" / cue Bend when="round 3" do="place truck at bend"'
        " / start / gm !"
    )
    units = gm.keys("Y enter").combat.state.units
    assert (units["wagon"].spot, units["truck"].spot) == ("block", "road")
    for line in ("kill logs", "next !", "gm !"):
        gm.combat.play(line)
    assert gm.keys("Y enter").combat.state.units["wagon"].spot != "block"


def test_it_goes_for_what_protects_a_ward_and_leaves_in_place_an_enemy_that_a_cue_waits_at():
    gm = Gm(
        "spark Wall warden health=8 / add Beds close id=beds side=object health=9 / add Moth close health=2 harm=1"
        ' / add Lamp close id=lamp side=object health=4 keywords="Protect 1: Beds" / objective Keep lose="dead beds"'
        ' / add Hood beyond id=hood spot=nave health=3 harm=1 / cue Unmask when="any sparks at hood" / start / gm !'
    )
    assert gm.keys("Y enter").sees("lamp.health=3 wall.health=8").combat.state.units["hood"].spot == "nave"


def test_it_proposes_a_meaningful_change_and_the_arrows_pick_another():
    script = 'spark Wall warden / add Rig close health=9 harm=1 moves="Plough through a wall" / start / gm !'
    assert commands(Gm(script).keys("Y enter").combat, 1) == ["change Rig: Plough through a wall"]
    assert "Plough" not in commands(Gm(script).keys("Y down right enter").combat, 1)[0]
    assert not commands(Gm(f"{script} / change Rain").keys("Y enter").combat, 1)[0].startswith("change")


def test_it_takes_due_cues_plays_to_the_objective_and_leaves_the_hidden_alone(tmp_path):
    script = (
        f"{READY} / add Oda close id=oda side=ally health=9 harm=none / add Lurker close health=3 harm=5 hidden"
        ' / objective Guard lose="dead oda" / clock Doom 4 / cue Bell when="round 1" do="tick doom" / gm'
    )
    with Combat.open(tmp_path / "fight.jsonl") as combat:
        Gm(script, combat=combat).keys("Y enter").sees("oda.health=5 clocks.doom.filled=1 l1.hidden=True")
    assert CombatHistory.read(tmp_path / "fight.jsonl").state == combat.state


@pytest.mark.parametrize(
    ("system", "script", "why"), [("nova", "squad first-light", "has not started"), ("novus", "", "only NOVA")]
)
def test_it_says_why_there_is_no_suggestion(system, script, why):
    assert why in Gm(script, system).keys("Y").controller.message.text


def test_its_key_gives_way_to_a_settings_file():
    gm = Gm(GM_TURN, settings=Settings(keys={"": {"next": ("Y",)}})).keys("Y")
    assert gm.controller.keymap.keys["suggest"] == () and "Suggested" not in gm.screen
