"""Strike and amend."""

import pytest

from nova_tui.combat.amend_choices import amendment, editable, editable_with_keys, stubs
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from tests.support import check, log, play

DUEL = (
    "spark Ash pyre sun=2 / add Boss close id=boss health=20 / add Guard close id=g health=2 / start"
    " / turn ash slash=none / use dash boss / harm boss 1 / roll ash sun dice=2,5"
)


def preview(combat, line):
    return combat.preview(syntax.command(line))


def told(draft):
    return [line.text for line in draft.lines]


def test_the_preview_says_what_changes_and_what_does_not():
    combat = play(DUEL)
    lines = told(preview(combat, 'amend 6 "use dash g"'))
    assert lines[0].startswith("Amend step 6")
    assert lines[-4:] == [
        "Step 7 changes",
        "was: Boss B takes 1 Harm · 18 → 17",
        "now: Boss B takes 1 Harm · 20 → 19",
        "1 later step unchanged",
    ]
    check(combat, "boss.health=17 g.health=2")


def test_choosing_again_asks_as_the_step_first_did():
    combat = play(DUEL)
    (stub, _), *others = stubs(combat, 6)
    assert [str(stub), *(str(other) for other, _ in others)] == ["use dash", "use"]
    draft = combat.preview(amendment(6, stub))
    assert {choice.value for choice in draft.question.choices} >= {"boss", "g"}
    assert combat.commit(combat.preview(draft.answer("g")).command).committed
    check(combat, "g.status=dead boss.health=19 last_roll.dice=2,5")


def test_choosing_again_keeps_a_flag_and_offers_to_toggle_it():
    combat = play(
        "spark Dust drifter mods=take-aim:overclock / add 2 Rat far health=9 / start / turn dust"
        " / use take-aim r1 overclock\n#= r1.health=7 dust.fuel=0"
    )
    stub = stubs(combat, 5)[0][0]
    draft = combat.preview(combat.preview(amendment(5, stub)).answer("r2"))
    assert (str(stub), [toggle.on for toggle in draft.toggles]) == ("use take-aim overclock", [True])
    combat.commit(draft.command.toggled("overclock"))
    check(combat, "r1.health=9 r2.health=8 dust.fuel=1")


def test_the_text_to_edit_has_the_dice_but_not_the_handles():
    combat = play(f"{DUEL} / add 2 Rat near health=1")
    assert editable(combat.history.step(8)) == "roll ash sun dice=2,5"
    assert "id=" not in editable(combat.history.step(9))


@pytest.mark.parametrize(
    ("line", "text"),
    [("harm r1 r2 1", "harm b c 1"), ("turn ash slash=r2", "turn ash slash=c"), ("note r1", "note r1")],
)
def test_the_text_to_edit_names_enemies_by_their_keys(line, text):
    combat = play(f"spark Ash pyre / add 2 Rat close health=5 / start / {line}")
    assert editable_with_keys(combat, len(combat)) == text


def test_a_roll_that_needs_fewer_dice_drops_the_last():
    play(f'{DUEL} / amend 1 "spark Ash pyre sun=1"\n#= last_roll.dice=2')


def test_a_roll_that_needs_more_dice_asks_for_only_those():
    combat = play(DUEL)
    draft = preview(combat, 'amend 1 "spark Ash pyre sun=3"')
    assert (draft.question.count, draft.question.rolled) == (1, (2, 5))
    assert draft.question.prompt.startswith("Step 8")
    assert combat.commit(draft.answer("6")).committed
    check(combat, "last_roll.dice=2,5,6")


def test_an_answer_on_the_line_serves_the_step_that_lacks_one():
    play(f'{DUEL} / amend 1 "spark Ash pyre sun=3" dice=6\n#= last_roll.dice=2,5,6')


def test_an_answer_keeps_its_place_when_an_earlier_question_had_lost_its_point():
    combat = play(
        "spark Mort grim / add Rat close health=1 / add Ogre close health=9 / start / turn mort"
        " / use possess r1 o1 order=none order=kneel !"
    )
    assert "Ogre C must obey: kneel" in log(combat)
    assert told(combat.play('amend 5 "turn mort"'))[-1] == "1 later step unchanged"


def test_later_enemies_keep_their_handles():
    combat = play("spark Ash pyre / add Hound near health=2 / add Hound far health=3 / harm h2 1")
    play('amend 2 "add 2 Hound near health=2"\n#= h1.health=2 h3.health=2 h2.health=2 h2.max_health=3', combat)


def test_an_impossible_step_is_listed_and_dropped_only_when_overruled():
    combat = play(DUEL)
    draft = combat.commit(syntax.command("strike 2"))
    assert not draft.committed
    assert [warning.split(" is now impossible")[0] for warning in draft.warnings] == [
        "step 6 (Ash uses Dash)",
        "step 7 (Boss B takes 1 Harm · 18 → 17)",
    ]
    assert combat.commit(draft.command.forced()).committed
    assert len(combat) == 5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("strike", "number of one step"),
        ("strike 0", "no step 0"),
        ("strike -9", "no step -9"),
        ("strike x", "whole number"),
        ("amend 6 use dash g", "in quotes"),
        ('amend 6 ""', "no command"),
        ('amend 6 "undo"', "not a step"),
        ('amend 6 "use dash nobody"', "nobody"),
        ("strike 7 slash=g", "nothing asked"),
        ("strike 7 3.slash=g", "not played again"),
    ],
)
def test_nonsense_is_refused_and_changes_nothing(line, cause):
    combat = play(DUEL)
    with pytest.raises(Refusal, match=cause):
        combat.play(line)
    assert combat.records == 8


def test_undo_and_redo_keep_the_trackers_dice():
    combat = play("spark Ash pyre / add 9 Rat near health=1 / start / kill r1 r2 r3 r4 r5 r6 r7 r8 / gm ! / drops")
    rolled = combat.history.step(6), combat.state
    play("next ! / undo / undo / redo", combat)
    assert (combat.history.step(6), combat.state) == rolled


def test_an_abandoned_branch_can_be_taken_up_again():
    combat = play(f"{DUEL} / jump 5 / use dash g\n#= g.status=dead")
    play("branch 1\n#= g.health=2 boss.health=17\nbranch 2\n#= g.status=dead", combat)


def test_an_add_amended_to_another_enemy_keeps_only_handles_that_later_steps_use():
    combat = play('spark Ash pyre / add Hound near health=5 / amend 2 "add Rat near health=2" / #= r1.health=2')
    play('harm r1 1 / amend 2 "add Wolf near health=4" / #= r1.name=Wolf r1.health=3', combat)
    play('add Foe near id=a health=1 / amend -1 "add Foe far health=1" / #= ash>a=far', combat)
