"""The squad that plans, and bots that learn what a unit does by asking the rules."""

import pytest

from benchmarks.walking import WalkingSquad
from nova_tui.combat.combat import Combat
from nova_tui.core.history import whole_command
from nova_tui.simulation.bot.profiles import ANY_RANGE, profile_of
from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.simulator import Simulator
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.system import SYSTEM as NOVA
from tests.simulation.support import SQUAD, played, simulator


def test_a_planned_fight_is_legal_and_its_script_plays_the_same():
    lines = ["squad long-night", "encounter dam-run"]
    _, fight = played(" / ".join(lines), "planned")
    combat = Combat(NOVA)
    for line in lines:
        combat.play(line)
    for step in fight.steps:
        assert not step.overruled
        combat.play(whole_command(step))
    assert combat.state == fight.state


def test_a_plan_does_not_depend_on_a_hidden_enemy_or_on_what_a_cue_will_do():
    script = "spark Ash pyre / spark Dust drifter / add 2 Ogre near health=14 harm=1"
    firsts = []
    for band, amount in (("close", 1), ("beyond", 5)):
        secrets = f'add Lurker {band} health=2 harm={amount} hidden / cue Trap when="round 2" do="harm ash {amount}"'
        commands, _ = played(f"{script} / {secrets}", "planned")
        firsts.append(commands[: commands.index("gm")])
    assert firsts[0] == firsts[1]


@pytest.mark.parametrize("style", ["careful", "planned"])
def test_what_protects_the_enemy_is_shot_first(style):
    script = (
        "spark Dust drifter fuel=6 health=6 / add Ogre near health=6 harm=1"
        ' / add Generator near id=gen side=object health=1 keywords="Protect 9: all"'
    )
    assert simulator(script).result(style, 0).ending == "won"


def test_a_defence_that_the_bot_has_never_heard_of_is_respected(monkeypatch):
    taken = sums.taken

    def with_a_new_keyword(state, target, harm, origin, enemy):
        return harm.stopped("Ghostly") if target.name == "Ghost" else taken(state, target, harm, origin, enemy)

    monkeypatch.setattr(sums, "taken", with_a_new_keyword)
    commands, _ = played("spark Dust drifter / add Ghost near health=2 harm=2 / add Rat near health=5 harm=none")
    assert next(command for command in commands if command.startswith("use")).endswith("r1")


def test_a_stat_block_is_learnt_by_trying_it():
    state = simulator(
        f'{SQUAD} / add Rig near health=9 harm=2 keywords="Splash 1; Expire: Harm 3 Near; Aura: Harm 1"'
        ' moves="Shell: Harm 1 Beyond; Jam: Disrupt 1; Honk"'
    ).start
    profile = profile_of(state, state.units["r1"])
    assert (profile.harm, profile.range, profile.splash) == (3, ANY_RANGE, 1)
    assert (profile.expire, profile.aura) == ((3, 1), (1, 0))
    assert [(move.name, move.is_unranged) for move in profile.moves] == [("Shell", False), ("Jam", True)]


@pytest.mark.parametrize(
    "move", ["Drain 5", "Disrupt 5", "Berserk 6", "Harm 2 to all Near Sparks", "Summon 3 Talon Trooper"]
)
def test_the_gm_uses_a_move_that_beats_the_attack(move):
    squad = "spark A drifter health=9 fuel=6 / spark B drifter health=9"
    commands, _ = played(f'{squad} / add Boss near health=60 harm=1 range=near moves="Trick: {move}"')
    assert any(command.startswith("act b1 trick") for command in commands)


def test_the_summoned_act_in_the_same_gm_turn():
    commands, _ = played(
        'spark A drifter / spark B drifter / add Boss close health=30 moves="Call: Summon 1 Wreck Rig" harm=none'
    )
    assert commands[commands.index("act b1 call") + 1].startswith(("attack r1", "act r1"))


def test_the_gm_chooses_for_fight_or_flight():
    fight = simulator("spark Nettle pox / add 2 Ogre far health=3 harm=3").played("careful", 0)
    fight.state = simulator(
        "spark Nettle pox / add 2 Ogre beyond health=3 harm=3 / start / tag o1 infected / turn nettle"
    ).start
    assert fight.do("use", "fight-or-flight")
    # Fighting would have killed the other, and running costs it nothing.
    assert fight.state.units["o1"].has("fleeing") and fight.state.units["o2"].standing


@pytest.mark.parametrize(
    "deadline", ['clock Road 3 per=round / objective Wait win="full road"', 'objective Wait win="round 4"']
)
def test_a_round_that_never_began_is_not_counted(deadline):
    assert simulator(f"{SQUAD} / {deadline}").result("careful", 0).rounds == 3


def test_a_walking_squad_reaches_a_place_but_clears_no_field():
    field = ("spark Dust drifter", "add Rat near behind health=1 harm=none", "spot gate far")
    for win, ending in (("sparks at gate", "won"), ("cleared", "lost")):
        walk = Simulator(Matchup((*field, f'objective Go win="{win}" lose="round 5"')), WalkingSquad)
        assert walk.result("careful", 0).ending == ending


@pytest.mark.parametrize("encounter", ["spire-picket", "glasshouse"])
def test_a_fight_does_not_depend_on_those_played_before_it(encounter):
    script = f"squad long-night / encounter {encounter}"
    seasoned = simulator(script)
    results = [seasoned.result("careful", seed) for seed in range(4)]
    assert results[-1] == simulator(script).result("careful", 3)
