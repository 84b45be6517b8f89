"""Hotkeys, questions and previews."""

import pytest

from tests.ui.play.support import SKIRMISH, Gm

WALLS_TURN = f"{SKIRMISH} / turn wall"
ASHS_TURN = f"{SKIRMISH} / turn ash slash=h3"


@pytest.mark.parametrize(
    ("script", "keys", "claims"),
    [
        (SKIRMISH, "t b", "active=wall"),
        (SKIRMISH, "2", "active=wall"),
        (WALLS_TURN, "e", "active=None"),
        (ASHS_TURN, "2 enter", "h1.health=3 h2.health=3 h3.health=2 m1.health=2"),
        (ASHS_TURN, "1 d enter", "h2.health=2 ash.fuel=5"),
        (ASHS_TURN, "1 D", "h2.health=2"),
        (f"{ASHS_TURN} / kill h1 h3", "1 D", "h2.health=2"),
        (f"{ASHS_TURN} / kill h1 h3", "1 d enter", "h2.health=2"),
        (ASHS_TURN, "1 enter", "h1.health=2"),
        (WALLS_TURN, "3 d enter", "h2.health=2 h2.spot=squad"),
        (f"{SKIRMISH} / gm !", "x c b enter", "wall.health=7"),
        (SKIRMISH, "h d enter", "h2.health=3 h1.health=4"),
        (SKIRMISH, "h 2 D", "h2.health=2"),
        (SKIRMISH, "h d 2 enter", "h2.health=2"),
        (SKIRMISH, "h 3 d 2 enter", "h2.health=2"),
        (SKIRMISH, "h 2 enter d enter", "h2.health=2 h1.health=4"),
        (SKIRMISH, "h d 1 0 enter", "h2.status=dead"),
        (SKIRMISH, "h 2 c d e enter", "h1.health=2 h2.health=2 h3.health=2"),
        (SKIRMISH, "f - 2 A", "ash.fuel=4"),
    ],
)
def test_the_keys_of_common_steps(script, keys, claims):
    Gm(script).does(keys).sees(claims)


def test_the_highlighted_answer_is_previewed_and_nothing_changes():
    gm = Gm(ASHS_TURN)
    before = gm.json
    gm.keys("1 down down")
    assert "Hound E takes 2 Harm" in gm.screen
    assert "3→1" in gm.screen
    assert gm.keys("escape").json == before


def test_a_computed_set_can_be_edited():
    Gm(ASHS_TURN).does("2 <h2> enter").sees("h1.health=3 h2.health=4")


def test_a_broken_rule_waits_for_one_key():
    gm = Gm(ASHS_TURN).keys("1 <m1> enter enter").sees("m1.health=2")
    assert "out of range" in gm.screen
    assert "! overrule" in gm.screen
    gm.does("!").sees("m1.status=dead")
    assert "Overruled" in gm.screen


def test_overruling_early_does_not_cover_warnings_not_yet_shown():
    gm = Gm(f"{SKIRMISH} / gm !").keys("x !")
    assert gm.controller.prompt.answer_input.question.key == "target"
    assert not gm.controller.prompt.flow.draft.command.force


@pytest.mark.parametrize("keys", ["1 * d enter", "1 d * enter", "1 * * * D"])
def test_a_toggle_keeps_the_answers_so_far(keys):
    Gm(ASHS_TURN).does(keys).sees("h2.status=dead ash.fuel=4")


def test_harm_can_be_credited_to_the_active_spark():
    Gm(WALLS_TURN).does("h 4 c * enter").sees("h1.killer=wall")


def test_a_power_can_be_aimed_at_nothing():
    Gm(ASHS_TURN).does("1 - enter").sees("ash.fuel=5 h1.health=4")


def test_backspace_unticks_and_then_goes_back_a_question():
    Gm().does("h c d backspace enter").sees("h1.health=3 h2.health=4")
    Gm(f"{SKIRMISH} / gm !").does("x c backspace d B")
    assert Gm().keys("t backspace").controller.prompt is None


def test_dice_are_not_rolled_until_enter():
    gm = Gm(WALLS_TURN)
    dice = gm.combat.rng.getstate()
    gm.keys("r <sun>")
    assert gm.combat.rng.getstate() == dice
    assert len(gm.does("enter").json["last_roll"]["dice"]) == 1


def test_the_tables_dice_and_the_consequence_of_a_low_roll():
    gm = Gm(WALLS_TURN).does("r <sun> 3 enter").sees("last_roll.outcome=partial")
    assert "Consequence" in gm.screen


def test_a_bad_die_is_refused_and_can_be_mended():
    gm = Gm(WALLS_TURN).keys("r <sun> 9 enter")
    assert "from 1 to 6" in gm.screen
    gm.does("backspace 6 enter").sees("last_roll.outcome=success")


def test_text_takes_any_key_and_offers_suggestions():
    gm = Gm().keys("N").type("quit! u 2?").does("enter")
    assert (gm.last, gm.left) == ("note quit! u 2?", [])
    assert gm.keys("C").type("ground").does("down enter").last == "change The ground gives way"


def test_a_long_list_scrolls_and_can_be_searched():
    gm = Gm("spark Ash pyre / add 60 Hound near health=3", size=(80, 24)).keys("z")
    assert "more" in gm.screen
    gm.keys("/").type("h57").does("enter enter").sees("h57.status=dead h1.status=active")


def test_an_offer_is_in_sight_and_one_key_away():
    gm = Gm("spark Mort grim / add 2 Hound close health=1 / start / turn mort / kill h1 by=mort")
    assert " 5  Mort may" in gm.screen
    gm.does("5 enter").sees("h1.kind=thrall")


def test_the_selection_changes_only_the_viewpoint():
    gm = Gm(f"{SKIRMISH} / place wall at m1")
    before = gm.json
    assert "Close to Wall" in gm.keys("tab tab").screen
    assert gm.json == before
    gm.does("p <h1> enter <near> enter").sees("wall>h1=near ash>h1=beyond")


def test_an_undo_says_what_it_undid():
    gm = Gm().does("h D").keys("u").sees("h2.health=4")
    assert "Undo: Hound D takes 1 Harm" in gm.screen
    gm.keys("ctrl+y").sees("h2.health=3")
    assert "nothing to redo" in gm.keys("U").screen


def test_every_verb_is_in_the_menu():
    gm = Gm()
    values = {choice.value for choice in gm.keys("space").controller.prompt.chooser.choices}
    assert values >= {gm.controller.keymap.id_of(verb) for verb in gm.combat.verbs()}
    gm.type("remove").does("enter <h1> enter").sees("h1=absent")
    assert gm.keys("space").type("strike").keys("enter").left == ["history"]


def test_a_fight_can_be_set_up_from_an_empty_screen():
    gm = Gm("")
    gm.does("1 enter").click("add a prepared encounter").does("enter").does("s")
    assert gm.sees("round=1").combat.state.enemies


def test_house_rules_are_set_and_shown_on_screen():
    gm = Gm().does("O f r i enter <on> enter").sees("rules.friendly-fire=on")
    assert "friendly-fire on" in gm.screen


def test_the_gm_panel_forecasts_harm_and_backlash():
    gm = Gm(f"{SKIRMISH} / spark Hex infernal / turn hex / use hellfire h1 / gm !")
    assert "2 Harm, backlash 4" in gm.screen
    assert "▶ Activate" in gm.screen
    assert "2 Harm, backlash 4" in gm.keys("G").screen


def test_everything_can_be_clicked():
    gm = Gm().click(" Ash").click("Hound E").sees("active=None").click("confirm").sees("h3.health=3")
    gm.click("Dash").click("verclock").click("Hound D").click("confirm").sees("h2.status=dead")
    gm.click("undo").sees("h2.status=active")


def test_a_bug_in_a_rule_leaves_the_combat_running(monkeypatch):
    gm = Gm()
    with monkeypatch.context() as patch:
        patch.setattr("nova_tui.systems.nova.reducers.harm.harm.strike", lambda *_: 1 / 0)
        assert "a bug in the rule" in gm.keys("h D").screen
    gm.does("enter").sees("h2.health=3")


def test_the_whole_log_scrolls_line_by_line_from_end_to_end():
    gm = Gm("spark Ash pyre / add 40 Rat near health=1 / note the last", size=(80, 24)).keys("L")
    assert "the last" in gm.screen
    assert "Rat H " in gm.keys("up up").screen
    assert "the last" not in gm.screen
    assert "Ash" in gm.keys("home").screen
    assert "the last" in gm.keys("end").screen


@pytest.mark.parametrize("keys", ["1", "h", "g", "r s"])
def test_a_command_typed_over_an_open_question_is_not_taken_for_its_answers(keys):
    gm = Gm(ASHS_TURN).keys(keys)
    before = len(gm.combat)
    gm.type(":note back").keys("enter")
    assert (gm.last, len(gm.combat)) == ("note back", before + 1)


def test_a_colon_is_text_where_text_is_asked_for():
    assert Gm().keys("N").type("a:b").keys("enter").last.endswith("a:b")


@pytest.mark.parametrize(
    ("keys", "advice"),
    [("1 2", "a letter from the list"), ("1 d n", "Enter confirms it"), ("g x", "! overrules"), ("r s x", "dice")],
)
def test_a_key_that_means_nothing_in_a_question_says_what_would(keys, advice):
    gm = Gm(ASHS_TURN).keys(keys)
    assert advice in gm.controller.message.text
    assert gm.controller.prompt is not None
