"""Seeded random play with allies, objects and the rulings of the moment."""

from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.text import slug
from nova_tui.handouts.reports import replay_script
from tests.nova.test_random_play import SEEDS, assert_sound, set_up
from tests.random_play import RandomGM, script_line
from tests.support import play

SECRET = "Zyzzyva"
VERBS = [*["use"] * 8, *["turn", "attack", "ally"] * 4, *["move", "escort", "next", "rejoin", "set", "shield"] * 2]
VERBS += ["use ask=bonus", "attack ask=bonus", "act ask=bonus", "add ask=side ask=names", "tag ask=amount"]
VERBS += ["gm", "harm", "heal", "kill", "flee", "remove", "tag", "spot", "place", "hide", "reveal", "revive", "drops"]


def add_mission(combat, seed):
    """The allies and objects are drawn from the bestiary, so that they have every keyword."""
    rng = Random(seed)
    for side, entry in zip(
        ("ally", "ally", "object", "object"), rng.sample(combat.library.entries("enemy"), 4), strict=True
    ):
        assert list(
            RandomGM(combat, seed, [f"add {slug(entry.name)} {rng.choice(['close', 'near'])} side={side}"], 1).play(1)
        )
    assert list(RandomGM(combat, seed, [f"add {SECRET} close id=zyzzyva health=30 harm=1 alias=Stranger"], 1).play(1))
    combat.play("spot gate far", sync=False)


def assert_mission_sound(before, after, draft):
    for handle, spark in after.escorts.items():
        assert after.units[handle].kind in ("ally", "object") and after.units[spark].standing
        if before.units[spark].spot != after.units[spark].spot and draft.command.verb == "move":
            assert after.units[handle].spot == after.units[spark].spot or not after.units[handle].standing
    assert all(unit.shield >= 0 for unit in after.units.values())
    assert set(after.landmarks) <= set(after.spots)
    if not any(
        unit.kind == "thrall" for unit in (*after.units.values(), *(one.unit for one in after.departed.values()))
    ):
        assert after.enemy_health == sum(unit.max_health for unit in after.units.values() if unit.kind == "enemy")
    deaths = [event.unit for event in draft.events if event.tag == "status-changed" and event.status == "dead"]
    if not any(after.units[handle].kind == "enemy" for handle in deaths):
        assert after.drops.owed <= before.drops.owed
    if draft.command.verb == "ally":
        assert after.tally("round", "activations") == before.tally("round", "activations")
    assert not any(event.tag == "acted" and after.units[event.unit].kind == "object" for event in draft.events)


def told_to_players(system, state, events):
    told = []
    for event in events:
        told.append(system.players_narrate(state, event))
        state = system.apply(state, event)
    return repr((told, system.players_board(state), system.players_json(state))).lower()


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_random_missions_keep_the_invariants(seed, tmp_path):
    with Combat.open(tmp_path / "random.jsonl", seed=seed) as combat:
        set_up(combat, seed)
        add_mission(combat, seed)
        secret = True
        for before, draft in RandomGM(combat, seed, VERBS).play(60):
            after = combat.state
            assert_sound(after)
            assert_mission_sound(before, after, draft)
            assert combat.lines(draft) and combat.system.board(after, "").groups
            secret = secret and not any(event.tag == "alias-changed" and not event.name for event in draft.events)
            assert SECRET.lower() not in told_to_players(combat.system, before, draft.events) or not secret
            combat.play("undo", sync=False)
            assert combat.state == before
            assert combat.play(script_line(draft.record), sync=False).events == draft.events
        past = CombatHistory.read(combat.path)
        assert past.state == combat.state
        again = Combat(combat.system)
        for line in replay_script.report(past).splitlines()[2:]:
            again.play(line)
        assert again.state == combat.state


def test_strike_and_amend_carry_the_later_steps_along():
    play(
        "spark Dust drifter health=8 / add Engineer close id=oda health=4 side=ally / add Hound far id=a health=9"
        " harm=2 range=far / spot gate near / escort oda dust / shield oda 1 / start / turn dust / move dust to gate"
        " / attack a oda bonus=1 / flee oda / rejoin oda / #= oda.health=2 oda.spot=gate"
        " / strike 6 / #= oda.health=1 / strike 5 / #= oda.spot=squad"
        ' / amend 2 "add Engineer close id=oda health=9 side=object" / #= oda.kind=object oda.health=6'
    )
