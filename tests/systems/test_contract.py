"""What every rule system promises, checked over seeded random play from its demo."""

import json
import subprocess
import sys

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal, RuleBug
from nova_tui.core.syntax import Command
from tests.random_play import RandomGM, demo, script_line

STEPS = 150
APP_KEYS = {*"uUq?:HLSEGv", "tab", "escape", "enter", "space", "up", "down", "left", "right"}

each_system = pytest.mark.parametrize("system", systems.NAMES)


@pytest.fixture(scope="module", params=list(systems.NAMES))
def played(request, tmp_path_factory):
    """A saved combat after random play, and its state after each step as it was live."""
    system, seed = request.param, 2
    with demo(system, tmp_path_factory.mktemp(system) / "save.jsonl", seed) as combat:
        states = [combat.history.state_after(number) for number in range(len(combat) + 1)]
        states += [draft.state for _, draft in RandomGM(combat, seed).play(STEPS)]
    return combat, states


def steps(combat):
    return [combat.history.step(number) for number in range(1, len(combat) + 1)]


def copy_of(combat):
    copy = Combat(combat.system)
    for step in steps(combat):
        copy.history.record(step)
    return copy


def test_events_round_trip(played):
    combat, _ = played
    for step in steps(combat):
        for event in step.events:
            assert combat.codec.read(json.loads(json.dumps(combat.codec.write(event)))) == event


def test_reload_equals_live_at_every_step(played):
    combat, states = played
    reloaded = CombatHistory.read(combat.path)
    assert [reloaded.history.state_after(number) for number in range(len(states))] == states


def test_undo_restores_each_state_and_redo_the_last(played):
    combat, states = copy_of(played[0]), played[1]
    for state in reversed(states[:-1]):
        combat.play("undo")
        assert combat.state == state
    combat.play(f"redo {len(states) - 1}")
    assert combat.state == states[-1]


def test_each_step_plays_as_a_script_line(played):
    again = Combat(played[0].system, seed=99)
    for step in steps(played[0]):
        assert again.play(script_line(step)).events == step.events, script_line(step)


def test_amending_a_step_to_itself_changes_nothing(played):
    combat, states = copy_of(played[0]), played[1]
    for number in (1, *range(len(combat) - 19, len(combat) + 1)):
        combat.play(Command("amend", (str(number), combat.history.step(number).command)))
        assert combat.state == states[-1], combat.history.step(number).command


def test_the_log_the_boards_and_the_summary_can_be_shown(played):
    combat, system = played[0], played[0].system
    for number, step, before, after in combat.walk():
        assert combat.log(number)
        combat.log(number, players=True)
        if number % 5 == 0:
            for board in (system.board(after, ""), system.players_board(after)):
                handles = [row.handle for group in board.groups for row in group.rows]
                assert len(handles) == len(set(handles))
            json.dumps([system.to_json(after), system.players_json(after), dict(system.sides(after))])
        for event in step.events:
            assert all(credit.column in system.columns for credit in system.credits(before, event))
            before = system.apply(before, event)


@each_system
def test_nonsense_is_refused_and_changes_nothing(system):
    combat = demo(system)
    before, unit = combat.state, next(iter(combat.system.to_json(combat.state)["units"]))
    for verb in set(combat.system.rules().verbs) - syntax.PROSE_VERBS:
        for words in ("", "nobody", unit, f"{unit} x", f"{unit} {unit} -1 9999999"):
            with pytest.raises(Refusal) as refusal:
                combat.play(f"{verb} {words} misspelt=1 !")
            assert not isinstance(refusal.value, RuleBug), refusal.value
    assert combat.state == before


def as_players_see(combat):
    log = [line for number in range(1, len(combat) + 1) for line in combat.log(number, players=True)]
    return combat.system.players_board(combat.state), combat.system.players_json(combat.state), log


@each_system
@pytest.mark.parametrize("before_start", [True, False])
def test_a_hidden_enemy_and_notes_change_nothing_that_the_players_see(system, before_start):
    band = "near" if system == "nova" else ""
    secrets = [f"add Zealot {band} health=7 hidden", "note The zealot waits", "harm z1 2", "tag z1 patient until=round"]
    *setup, start = systems.load(system).demo
    plain, secret = Combat(systems.load(system), seed=1), Combat(systems.load(system), seed=1)
    for line in [*setup, *([*secrets, start] if before_start else [start, *secrets])]:
        secret.play(f"{line} !" if line in secrets[::2] else line)
    for line in [*setup, start]:
        plain.play(line)
    assert as_players_see(secret) == as_players_see(plain)
    secret.rng.setstate(plain.rng.getstate())
    for combat in (plain, secret):
        combat.play(f"add Zealot {band} health=3 !")
    assert as_players_see(secret) == as_players_see(plain)


@pytest.mark.parametrize("system", [system for system in systems.NAMES if system != "nova"])
def test_a_hidden_enemy_stays_secret_through_a_whole_fight(system):
    """In NOVA an area Power can hit what nobody sees, so the same commands need not play the same."""
    plain, secret = demo(system), demo(system)
    secret.play("add Zealot health=5 hidden")
    verbs = [verb for verb in plain.system.rules().verbs if verb not in ("start", "finish", "mission", "night")]
    for _, draft in RandomGM(plain, 3, verbs + ["end"] * 8).play(STEPS):
        secret.play(script_line(draft.record))
        assert secret.log(len(secret), players=True) == plain.log(len(plain), players=True)
        assert secret.system.players_board(secret.state) == plain.system.players_board(plain.state)
    assert as_players_see(secret) == as_players_see(plain)


@each_system
def test_a_hidden_enemy_s_own_number_leaves_no_gap(system):
    combat, band = demo(system), "near" if system == "nova" else ""
    combat.play(f"add Zealot {band} id=z5 health=7 hidden !")
    combat.play(f"add Zealot {band} health=7 !")
    assert [handle for handle in combat.system.players_json(combat.state)["units"] if handle[0] == "z"] == ["z1"]


@each_system
def test_the_players_see_no_enemy_figures(system):
    combat = demo(system)
    combat.play(f"add Zealot {'near' if system == 'nova' else ''} health=7391 !")
    combat.play("harm z1 1")
    shown = repr(as_players_see(combat))
    assert "Zealot" in shown
    assert "739" not in shown


@each_system
def test_hotkeys_are_known_verbs_on_free_keys(system):
    combat = Combat(systems.load(system))
    hotkeys = combat.system.hotkeys
    assert {syntax.command(key.command).verb for key in hotkeys} <= set(combat.verbs())
    assert len({key.id for key in hotkeys}) == len({key.key for key in hotkeys}) == len(hotkeys)
    assert not {key.key for key in hotkeys} & APP_KEYS


@each_system
def test_the_demo_starts_a_fight_that_can_be_titled(system):
    combat = demo(system)
    combat.play("title A night out")
    board = combat.system.board(combat.state, "")
    assert (board.round, board.title) == (1, "A night out")


@each_system
def test_the_shipped_content_is_valid(system):
    combat = Combat(systems.load(system))
    assert not combat.library.unreadable()
    for kind in combat.system.rules().kinds.values():
        for entry in combat.library.entries(kind.id):
            kind.check(entry, combat.library)


def test_loading_a_system_imports_no_rules_and_no_other_system():
    code = "import sys; from nova_tui import systems; systems.load('quantum'); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "nova_tui.systems.quantum.view" in modules
    assert not [name for name in modules if "reducers" in name or name.startswith("nova_tui.systems.nov")]
