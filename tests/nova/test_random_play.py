"""Seeded random play over all classes, with random legal mods, against the whole bestiary."""

import os
from collections import Counter
from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.content import ContentLookup
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import SLOTS
from nova_tui.systems.nova.prep.classes import load_class
from tests.random_play import RandomGM, script_line

CLASSES = ("pyre", "scorch", "voyager", "warden", "pox", "grim", "drifter", "sanguine", "infernal")
SEEDS = range(int(os.environ.get("NOVA_TUI_TEST_SEEDS", "9")))
#: Mostly what a fight is made of, so that play gets deep into the rules.
VERBS = [*["use"] * 14, *["turn"] * 6, *["attack"] * 5, *["move", "act", "next", "claim", "drops", "harm", "add"] * 2]
VERBS += ["gm", "end", "fuel", "heal", "revive", "roll", "place", "kill", "tag", "untag", "set", "rule", "reveal"]


def random_spark(lookup, rng, class_id):
    spark_class = load_class(lookup, class_id)
    powers = [ability.id for ability in spark_class.abilities if ability.kind == "power"]
    mods, slots = [], Counter()
    for entry in rng.sample(spark_class.mods, len(spark_class.mods)):
        mod = entry.mod
        for _ in range(rng.randint(0, entry.copies)):
            if mod.slot == "persistent":
                mods.append(f"{mod.id}:{rng.choice(mod.choices)}" if mod.choices else mod.id)
            elif slots[power := mod.ability or rng.choice(powers)] < SLOTS:
                slots[power] += 1
                mods.append(f"{power}:{mod.id}")
    return f"spark {class_id[:4]} {class_id} sun=2 moon=2 shade=3 health=6 fuel=6 mods={','.join(mods) or 'none'}"


def set_up(combat, seed):
    rng = Random(seed)
    for class_id in dict.fromkeys([CLASSES[seed % 9], *rng.sample(CLASSES, 3)]):
        combat.play(random_spark(ContentLookup(combat.library), rng, class_id), sync=False)
    for entry in rng.sample(combat.library.entries("enemy"), 6):
        combat.play(f"add 2 {slug(entry.name)} {rng.choice(['close', 'close', 'near', 'near', 'far'])}", sync=False)
    assert list(RandomGM(combat, seed, ["start"]).play(1))


def assert_sound(state):
    for unit in state.units.values():
        assert 0 <= unit.health <= unit.max_health
        assert 0 <= unit.fuel <= unit.max_fuel
        assert unit.spot in state.spots
        if unit.max_health and unit.status != "fled":
            assert (unit.health == 0) == (unit.status in ("dead", "dormant")), unit
    assert min(state.drops.owed, state.drops.fuel, state.drops.health) >= 0
    assert state.active in ("", *state.units)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_keeps_the_invariants(seed, tmp_path):
    with Combat.open(tmp_path / "random.jsonl", seed=seed) as combat:
        set_up(combat, seed)
        for before, draft in RandomGM(combat, seed, VERBS).play(70):
            after = combat.state
            assert_sound(after)
            assert combat.lines(draft)
            assert combat.system.board(after, "").groups
            combat.play("undo", sync=False)
            assert combat.state == before
            assert combat.play(script_line(draft.record), sync=False).events == draft.events
        assert CombatHistory.read(combat.path).state == combat.state
        combat.play(f"undo {len(combat)}")
        assert combat.state == combat.system.initial
