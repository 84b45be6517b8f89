"""What holds of any combat of any system, under seeded random play. NOVA_TUI_SEEDS plays more of them."""

import os
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat import copying
from nova_tui.combat.amend_choices import amendment, editable, stubs
from nova_tui.combat.audit import check_save
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import syntax
from nova_tui.handouts.reports.exporting import FORMATS, export
from tests.history.support import replayed
from tests.random_play import RandomGM, demo

SEEDS = range(int(os.environ.get("NOVA_TUI_SEEDS", "1")))


@pytest.fixture(scope="module", params=[(system, seed) for system in systems.NAMES for seed in SEEDS], ids=str)
def fight(request, tmp_path_factory):
    """A saved combat with branches and revisions, and the live state after each step of its current line."""
    system, seed = request.param
    with demo(system, tmp_path_factory.mktemp("fight") / "fight.jsonl", seed) as combat:
        gm, live = RandomGM(combat, seed), {}
        for move in ("undo 3", "strike -4 !", "undo", "note the end"):
            for _, draft in gm.play(12):
                live[combat.history.cursor] = draft.state
            gm.attempt(syntax.command(move))
        return combat, {n: live[node] for n, node in enumerate(combat.history.line, 1) if node in live}


def copy_of(combat):
    copy = Combat(combat.system, seed=99)
    for number in range(1, len(combat) + 1):
        copy.history.record(combat.history.step(number))
    return copy


def events_of(combat):
    return [combat.history.step(number).events for number in range(1, len(combat) + 1)]


def test_replaying_to_each_step_gives_the_state_that_was_live(fight):
    combat, live = fight
    past = CombatHistory.read(combat.path)
    assert len(live) > 20 and past.state == combat.state
    for number in Random(0).sample(list(live), len(live)):
        assert past.history.state_after(number) == live[number]


def test_a_sound_save_passes_the_audit_and_exports_in_every_format(fight):
    past = check_save(fight[0].path)
    assert all(export(past, kind).endswith("\n") for kind in FORMATS)


def test_an_exported_script_plays_the_same_combat(fight):
    assert events_of(replayed(export(CombatHistory.read(fight[0].path), "script"))) == events_of(fight[0])


def test_amending_a_step_to_itself_changes_nothing(fight):
    combat = copy_of(fight[0])
    for number in (1, *range(len(combat), 1, -8)):
        step = combat.history.step(number)
        for text in (step.command, editable(step))[number % 2 :]:
            draft = combat.play(amendment(number, syntax.command(text)))
            assert (events_of(combat), draft.warnings) == (events_of(fight[0]), ())


def test_any_step_can_be_struck_or_chosen_again_and_one_undo_takes_it_back(fight):
    combat = copy_of(fight[0])
    gm = RandomGM(combat, 1, overrules=1)
    for number in range(len(combat), 2, -14):
        again = [amendment(number, stub) for stub, _ in stubs(combat, number)[:1]]
        for command in (syntax.command(f"strike {number}"), *again):
            draft = gm.attempt(command)
            assert draft or command.verb == "amend"
            if draft:
                assert draft.state == combat.state == replayed(export(combat, "script")).state
                combat.play("undo")
            assert events_of(combat) == events_of(fight[0])


def test_playing_on_from_a_step_starts_a_save_of_its_own(fight, tmp_path):
    combat, before = fight[0], fight[0].path.read_bytes()
    copying.copy_up_to(CombatHistory.read(combat.path), 20, tmp_path / "new.jsonl")
    with Combat.open(tmp_path / "new.jsonl") as copy:
        assert (len(copy), copy.state) == (20, combat.history.state_after(20))
        copy.play("undo 20")
    assert combat.path.read_bytes() == before
