"""Seeded random play with clocks, objectives and cues."""

from random import Random

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.script import Script
from nova_tui.handouts.reports import replay_script
from nova_tui.systems.nova.objectives.when import holds
from nova_tui.systems.nova.system import SYSTEM
from tests.nova.test_random_play import SEEDS, VERBS, assert_sound, set_up
from tests.random_play import RandomGM, script_line

COMMANDS = ("harm", "add", "tick alarm", "use", "attack", "roll", "kill", "next !", "add 2 scrap-runner far")
COMMANDS += ("clock", "tick", "tag", "move", "place", "set", "drops", "claim", "change", "objective")


def plans(combat, rng, hidden=""):
    """Lines that set up clocks, objectives and cues, on conditions that a short fight may well meet."""
    units = list(combat.state.units)

    def clause():
        who = rng.choice([*units, "sparks", "enemies"])
        forms = (f"round {rng.randint(1, 4)}", "full alarm", "full tide", "cleared", f"any {who} at squad")
        return rng.choice([*forms, *(f"{word} {who}" for word in ("hurt", "hurt", "dead", "gone", "down"))])

    def when():
        return rng.choice([" and ", " or "]).join(clause() for _ in range(rng.randint(1, 2)))

    return [
        f"clock alarm 3 {hidden}",
        f"clock tide 2 per=round {hidden}",
        *(f'objective goal{number} win="{when()}" lose="{when()}" {hidden}' for number in range(3)),
        *(f'cue plan{number} when="{when()}" do="{rng.choice(COMMANDS)}"' for number in range(6)),
    ]


def assert_judged(before, after, step):
    verb = step.command.split()[0]
    by_hand = verb in ("objective", "hide", "reveal") or 'plays="objective' in step.command
    for clock in after.clocks.values():
        assert 0 <= clock.filled <= clock.size
    for key, objective in after.objectives.items():
        if objective.status == "open":
            assert all(outcome in objective.overruled for outcome, when in objective.endings if holds(after, when))
        if not by_hand and before.objectives[key].status != "open":
            assert objective == before.objectives[key]
    for key, cue in after.cues.items():
        assert not (cue.status == "waiting" and holds(after, cue.when))
        if verb != "cue":
            assert (before.cues[key].status, cue.status) in {("waiting", "due"), (cue.status, cue.status)}


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_keeps_the_invariants(seed, tmp_path):
    with Combat.open(tmp_path / "random.jsonl", seed=seed) as combat:
        set_up(combat, seed)
        for line in plans(combat, Random(seed)):
            combat.play(line, sync=False)
        verbs = [*VERBS, *["cue"] * 12, *["tick", "objective"] * 5, "clock"]
        for before, draft in RandomGM(combat, seed, verbs).play(50):
            assert_sound(combat.state)
            assert_judged(before, combat.state, draft.record)
            assert combat.lines(draft)
            combat.play("undo", sync=False)
            assert combat.state == before
            assert combat.play(script_line(draft.record), sync=False).events == draft.events
        assert CombatHistory.read(combat.path).state == combat.state
        script = Script("export", lambda _: Combat(combat.system))
        list(script.play(replay_script.report(combat).splitlines()))
        assert script.combat.state == combat.state


def as_players_see(state, draft):
    lines = []
    for event in draft.events:
        lines.append(SYSTEM.players_narrate(state, event))
        state = SYSTEM.apply(state, event)
    return SYSTEM.players_json(state), SYSTEM.players_board(state), list(filter(None, lines))


@pytest.mark.parametrize("seed", SEEDS)
def test_what_is_hidden_leaves_the_players_view_unchanged(seed):
    plain, secret = Combat(SYSTEM, seed=seed), Combat(SYSTEM)
    set_up(plain, seed)
    for number in range(1, len(plain) + 1):
        secret.play(script_line(plain.history.step(number)))
    pending = plans(secret, Random(seed), "hidden")
    pending += ("tick alarm 3", "tick tide -1", "objective errand hidden", "objective errand won")
    pending += ('cue aside when=cleared do="tick alarm -1" say=Psst', "cue aside !")
    pending += ("cue plan0 remove", "objective goal1 remove")
    for before, draft in RandomGM(plain, seed, VERBS).play(30):
        seen = as_players_see(before, draft)
        assert as_players_see(secret.state, secret.play(script_line(draft.record))) == seen
        if pending:
            assert as_players_see(secret.state, secret.play(pending.pop(0))) == (*seen[:2], [])
