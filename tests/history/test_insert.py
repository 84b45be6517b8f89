"""A forgotten step: `insert`, the combat as it was then, and `redo again`."""

import pytest

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.earlier import Earlier
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from tests.history.support import saved
from tests.support import check, play

#: The Dash is step 6.
DUEL = (
    "spark Ash pyre sun=2 / add Boss close id=boss health=20 / add Guard close id=guard health=2 / start"
    " / turn ash slash=none / use dash boss / add Hound near health=3 / harm h1 1"
)


def commands(combat):
    return [combat.history.step(number).command for number in range(1, len(combat) + 1)]


def test_the_step_goes_just_before_the_one_named_and_one_undo_takes_it_back(tmp_path):
    combat = play(DUEL)
    before = commands(combat)
    play('insert 6 "tag boss frail 1" / #= boss.health=17', combat)
    assert commands(combat) == [*before[:5], "tag boss frail 1", *before[5:]]
    assert commands(play("undo", combat)) == before


def test_the_preview_shows_the_new_step_and_what_it_changes():
    draft = play(DUEL).preview(syntax.command('insert 6 "tag boss frail 1"'))
    lines = [line.text for line in draft.lines]
    assert lines[0] == "Insert before step 6: Ash uses Dash"
    assert "Frail" in lines[1]
    assert "Step 6 changes: Ash uses Dash" in lines


def test_an_inserted_enemy_takes_no_later_enemys_handle():
    play(f'{DUEL} / insert 5 "add Hound far health=9" / #= h1.health=2 h2.health=9')


def test_a_step_made_impossible_is_dropped_only_when_overruled():
    combat = play(DUEL)
    with pytest.raises(Refusal, match=r"step 6 \(Ash uses Dash\) is now impossible"):
        combat.play('insert 6 "remove boss"')
    assert "use dash boss" not in commands(play('insert 6 "remove boss" !', combat))


def test_an_inserted_step_that_breaks_a_rule_must_be_overruled():
    combat = play(DUEL)
    with pytest.raises(Refusal, match="overrule"):
        combat.play('insert 7 "use dash guard"')
    play('insert 7 "use dash guard" ! / #= guard.status=dead', combat)


def test_the_new_step_and_the_one_after_it_are_answered_apart():
    combat = play(DUEL)
    draft = combat.preview(syntax.command('insert 6 "harm boss"'))
    assert draft.question.key == "new.amount"
    assert combat.commit(draft.answer("4")).committed
    check(combat, "boss.health=14")


@pytest.mark.parametrize("line", ["insert", "insert 6", 'insert 0 "end"', 'insert 9 "end"', 'insert 6 "undo"'])
def test_nonsense_is_refused(line):
    with pytest.raises(Refusal):
        play(DUEL).play(line)


def test_a_step_given_in_the_past_is_inserted_with_its_dice_and_a_free_handle():
    combat = play(DUEL)
    for line in ("roll ash sun", "add Hound far health=9"):
        records, earlier = combat.records, Earlier(combat, 6)
        check(earlier, "boss.health=20 h1=absent")
        draft = earlier.commit(syntax.command(line), on_screen=False)
        assert combat.records == records
        combat.play(earlier.insertion(draft))
        assert combat.history.step(6).events == draft.record.events
    check(combat, "h1.health=2 h2.health=9")


def test_steps_stranded_by_acting_after_an_undo_are_played_again_once(tmp_path):
    with saved(tmp_path / "fight.jsonl", f"{DUEL} / undo 3 / tag boss frail 1 / note seen") as combat:
        assert len(CombatHistory.read(combat.path).history.stranded()) == 3
    combat = play(f"{DUEL} / undo 3 / tag boss frail 1 / note seen / redo again / #= boss.health=17 h1.health=2")
    with pytest.raises(Refusal, match="left behind"):
        combat.play("redo again")
    play("undo / #= boss.health=20 boss+frail", combat)


def test_stranded_steps_follow_their_enemy_when_its_handle_has_been_given_again():
    play(f"{DUEL} / undo 2 / add Hound far health=9 / redo again / #= h1.health=9 h2.health=2")


def test_steps_undone_before_an_amendment_are_played_again_without_the_amended_ones():
    combat = play(f'{DUEL} / undo 2 / amend 6 "use dash guard" / redo again / #= h1.health=2 boss.health=20')
    assert len(combat) == 8


@pytest.mark.parametrize(
    "revision", ["strike 2 !", 'amend 2 "add 2 Bat near health=1" !', 'insert 2 "add Bat near health=1"']
)
def test_no_revision_gives_anybody_another_key(revision):
    combat = play(DUEL)
    keys = dict(combat.state.keys)
    now = play(revision, combat).state.keys
    assert all(now[handle] == keys[handle] for handle in ("ash", "guard", "h1"))
    assert len(set(now.values())) == len(now)


def test_the_preview_of_stranded_steps_tells_what_they_do():
    draft = play(f"{DUEL} / undo 2 / note late").preview(syntax.command("redo again"))
    assert "Hound D takes 1 Harm · 3 → 2" in [line.text for line in draft.lines]
