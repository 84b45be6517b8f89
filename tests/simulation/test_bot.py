"""The bot plays every class legally, and plays to the objective."""

import os
from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.history import whole_command
from nova_tui.core.text import slug
from nova_tui.simulation.bot.estimates import ESTIMATES
from nova_tui.simulation.bot.rounds import ROUND_LIMIT
from nova_tui.simulation.matchup import matchup
from nova_tui.simulation.results import QUICK_STYLES as STYLES
from nova_tui.simulation.simulator import Simulator
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.reducers import hooks
from nova_tui.systems.nova.system import SYSTEM as NOVA
from tests.nova.test_random_play import random_spark
from tests.simulation.support import SQUAD, played, simulator
from tests.sparks.support import CLASSES, spark_class

LIBRARY = Library("nova")
SEEDS = range(int(os.environ.get("NOVA_TUI_TEST_SEEDS", "18")))
each_style = pytest.mark.parametrize("style", STYLES)


def ending(script, style="careful"):
    return simulator(script).result(style, 0).ending


@pytest.mark.parametrize("name", CLASSES)
def test_every_power_has_an_estimate(name):
    assert {one.behaviour for one in spark_class(name).abilities if one.kind == "power"} <= set(ESTIMATES)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_build_is_played_legally_and_its_script_plays_the_same(seed):
    rng = Random(seed)
    classes = dict.fromkeys([CLASSES[seed % 9], *rng.sample(CLASSES, 2)])
    lines = [random_spark(ContentLookup(LIBRARY), rng, name) for name in classes]
    for entry in rng.sample(LIBRARY.entries("enemy"), 4):
        lines.append(f"add 2 {slug(entry.name)} {rng.choice(['close', 'near', 'near', 'far', 'beyond'])}")
    _, fight = played(" / ".join(lines), STYLES[seed % 2], seed)
    combat = Combat(NOVA)
    for line in lines:
        combat.play(f"{line} !")
    for step in fight.steps:
        assert not step.overruled
        combat.play(whole_command(step))
    assert combat.state == fight.state


@pytest.mark.parametrize("name", [entry.name for entry in LIBRARY.entries("encounter")])
def test_every_ready_encounter_is_played_to_an_end(name):
    commands, _ = played(f"{SQUAD} / encounter {slug(name)}")
    assert commands[-1] == "finish"


def test_care_pays():
    mass = simulator(f"{SQUAD} / encounter midnight-mass")
    careful, careless = (sum(mass.result(style, seed).health_lost for seed in range(5)) for style in STYLES)
    assert careful < careless


def test_homebrew_effects_are_played_and_manual_powers_are_named(tmp_path):
    (tmp_path / "tinker.toml").write_text(
        '[[class]]\nname = "Tinker"\n'
        '[[class.ability]]\nname = "Zap"\nrange = "far"\neffects = ["Harm 3"]\n'
        '[[class.ability]]\nname = "Parley"\ntext = "Talks."\n',
        encoding="utf-8",
    )
    script = 'spark Cog tinker health=6 fuel=6 / add Rat far health=3 moves="Squeak"'
    assert "use zap r1" in played(script, content=tmp_path)[0]
    basis = simulator(script, tmp_path).result("careful", 0).basis
    assert (basis.by_hand, basis.unplayed) == (
        (("Cog", "Parley"),),
        ("Rat: Squeak (only text)",),
    ) and basis.needs_planning


@each_style
def test_the_squad_goes_where_the_objective_says(style):
    script = f'{SQUAD} / add Rock near behind health=99 harm=1 / spot gate beyond / objective Out win="sparks at gate"'
    result = simulator(script).result(style, 0)
    assert (result.ending, result.rounds) == ("won", 3)


@each_style
def test_an_object_is_fetched_and_carried(style):
    script = (
        f'{SQUAD} / add Box far id=box side=object health=2 / spot van near behind / objective Loot win="box at van"'
    )
    commands, fight = played(script, style)
    assert any(command.startswith("escort box") for command in commands)
    assert fight.state.objectives["loot"].status == "won"


def test_an_ally_fights_and_walks_to_its_place():
    script = f"{SQUAD} / add Oda close id=oda side=ally health=9 harm=2 range=far / add Rock far health=99 harm=none"
    commands, _ = played(f'{script} / spot gate far behind / objective Home win="oda at gate"')
    assert "attack oda r1" in commands and commands.count("move oda toward gate") == 2


@each_style
def test_the_squad_destroys_what_it_must_and_spares_what_it_must(style):
    script = (
        f"{SQUAD} / add Mast far id=mast side=object health=12 / add Spy close id=spy health=1 / add 3 Rat close"
        ' health=2 / objective Raid win="dead mast" lose="dead spy"'
    )
    assert ending(script, style) == "won"


def test_the_squad_follows_cues_to_a_winning_clock():
    script = (
        f'{SQUAD} / spot east far / spot west far behind / clock Search 2 / objective Find win="full search"'
        ' / cue East when="any sparks at east" do="tick search" / cue West when="any sparks at west" do="tick search"'
    )
    result = simulator(script).result("careful", 0)
    assert result.ending == "won" and result.rounds <= 2


def test_a_clock_that_nothing_ticks_is_worked_on_once_a_round():
    commands, fight = played(f'{SQUAD} / clock Hack 3 / objective Hack win="full hack"')
    assert sum(command.startswith("tick hack") for command in commands) == 3 <= fight.state.round


def test_the_gm_attacks_what_the_squad_must_keep_and_runs_for_the_exit():
    guard = "spark Dust drifter / add Oda close id=oda side=ally health=2 harm=none / add Ogre close health=99 harm=2"
    assert "attack o1 oda" in played(f'{guard} / objective Guard lose="dead oda"')[0]
    chase = 'spark Dust drifter / add Thief near health=99 / spot exit beyond / objective Stop lose="thief at exit"'
    result = simulator(chase).result("careful", 0)
    assert (result.ending, result.rounds) == ("lost", 2)


def test_the_squad_turns_on_whoever_locks_its_carrier():
    script = (
        f"{SQUAD} / add Box close id=box side=object health=none escort=anvil / spot van beyond"
        ' / add Net near behind id=net health=9 harm=1 range=far moves="Snag: Lock" / objective Loot win="box at van"'
    )
    assert simulator(script).result("careful", 0).rounds <= 5


def test_the_careful_squad_revives_however_rich_the_target():
    script = (
        "spark Ash pyre / spark Dust drifter / harm dust 99 / add Idol close id=idol side=object health=9"
        ' / add Ogre close health=40 harm=1 / objective Smash win="dead idol" / objective Twice win="gone idol"'
    )
    commands, _ = played(script)
    assert commands[commands.index("turn ash") + 1] == "revive dust"


def test_fights_differ_by_seed():
    relay = simulator(f"{SQUAD} / encounter sunken-relay")
    assert len({relay.result("careful", seed).health_lost for seed in range(8)}) > 1


@pytest.mark.parametrize(("band", "attacks"), [("near behind", False), ("close", True)])
def test_a_sentry_attacks_only_at_close(band, attacks):
    script = (
        f"spark Ash pyre / set ash fuel=0 / add Guard {band} health=9 harm=1 range=far / clock Alarm 9"
        ' / cue Noise when="hurt enemies" do="tick alarm" / objective Lurk win="round 3" lose="full alarm"'
    )
    commands, _ = played(script, "careless")
    assert ("attack g1 ash" in commands) is attacks
    assert not any(command.startswith("move g1") for command in commands)


def test_a_squad_that_must_clear_the_field_attacks_a_sentry():
    alarm = 'clock Alarm 9 / cue Noise when="hurt enemies" do="tick alarm"'
    assert (
        ending(f'{SQUAD} / add Guard near health=9 / {alarm} / objective Raid win=cleared lose="full alarm"') == "won"
    )


@pytest.mark.parametrize(("guards", "fights_back"), [(1, False), (6, True)])
def test_a_stealthy_squad_shoots_back_only_under_heavy_fire(guards, fights_back):
    patrol = {"enemy": "Guard", "count": guards, "health": 5, "harm": 1, "range": "far", "wave": 1, "when": "round 1"}
    encounter = {
        "group": [patrol],
        "clock": [{"name": "Alarm", "size": 9}],
        "cue": [{"name": "Noise", "when": "hurt enemies", "do": "tick alarm"}],
        "objective": [{"name": "Lurk", "win": "round 3", "lose": "full alarm"}],
    }
    fight = Simulator(matchup(("squad long-night",), encounter)).played("careful", 0)
    assert fight.state.clocks["alarm"].filled == int(fights_back)


def test_pox_does_not_infect_a_sentry():
    _, fight = played(
        "spark Nettle pox / add 3 Guard near health=5 / clock Alarm 9"
        ' / cue Noise when="hurt enemies" do="tick alarm" / objective Lurk win="round 3" lose="full alarm"'
    )
    assert fight.state.clocks["alarm"].filled == 0


def test_courier_carries_a_friend_on_its_way():
    script = "spark Wall warden mods=courier / add Oda close id=oda side=ally health=2 / spot gate near"
    _, fight = played(f'{script} / objective Out win="oda at gate"')
    assert any("courier=oda" in str(whole_command(step)) for step in fight.steps)


def test_matchmaker_swaps_a_friend_to_where_it_is_wanted():
    script = "spark Lark voyager mods=matchmaker / spark Wall warden / spot gate far / add Ogre at gate health=99"
    _, fight = played(f'{script} / objective Out win="wall at gate"')
    assert any("matchmaker=wall" in str(whole_command(step)) for step in fight.steps)


def test_mobile_grave_rises_away_from_the_crowd():
    _, fight = played(
        "spark Thorn sanguine mods=mobile-grave / spark Wall warden health=30 / place wall beyond / spot ditch near"
        " / add 4 Ogre close health=30 range=beyond harm=1 / add Rat at ditch health=30 harm=none"
        " / start / harm thorn 99"
    )
    assert any("mobile-grave=ditch" in str(whole_command(step)) for step in fight.steps)


@each_style
def test_danse_macabre_moves_a_thrall_to_the_enemy(style):
    script = "spark Omen grim mods=danse-macabre / add Rat close health=1 / add Idol far health=12 harm=none"
    commands, _ = played(script, style)
    assert any(command.startswith("move r1 toward") for command in commands)


def test_waves_and_hidden_enemies_come_and_immunity_is_lifted():
    commands, _ = played(f'{SQUAD} / add Idol near health=2 keywords="Immune" / add Lurker near health=2 hidden')
    assert {"untag i1 immune", "reveal l1", "finish"} <= set(commands)


def test_with_no_fuel_a_spark_rolls_to_attack():
    commands, _ = played("spark Ash pyre / set ash fuel=0 / add Rat near health=9 harm=none")
    assert "harm r1 1 by=ash" in commands


def test_a_fight_that_cannot_end_stops_at_the_round_limit():
    result = simulator(f'{SQUAD} / clock Ages 99 per=round / objective Wait win="full ages"').result("careful", 0)
    assert (result.ending, result.rounds) == ("unfinished", ROUND_LIMIT)


def test_an_empty_field_is_not_rated():
    with pytest.raises(Refusal, match="nothing to rate"):
        simulator(SQUAD)


def test_a_wiped_squad_has_lost():
    result = simulator("spark Dust drifter health=6 fuel=6 / add Titan close health=999 harm=9").result("careless", 0)
    assert (result.ending, result.falls, result.health_lost, result.harm_by) == ("lost", ("Dust",), 6, (("Titan", 6),))


def test_a_rule_bug_is_reported_with_its_seed(monkeypatch):
    monkeypatch.setitem(hooks.POWERS, "pyre/dash", lambda cast: 1 // 0)
    result = simulator("spark Ash pyre / add Ogre near health=20").result("careful", 77)
    assert (result.ending, result.seed) == ("bug", 77)
    assert "ZeroDivisionError" in result.bug and "use dash o1" in result.bug
