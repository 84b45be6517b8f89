"""The command bar."""

from tests.ui.play.support import Gm


def test_a_line_is_previewed_as_typed_and_enter_commits_it():
    gm = Gm().type(":harm h1 3").sees("h1.health=4")
    assert "Hound C takes 3 Harm" in gm.screen
    gm.does("enter").sees("h1.health=1")


def test_a_missing_answer_opens_the_picker():
    Gm().type(":turn ash").does("enter D").sees("h2.health=3")


def test_warnings_wait_unless_the_line_overrules():
    Gm().type(":gm").keys("enter").sees("phase=sparks").does("!").sees("phase=gm")
    Gm().type(":gm !").does("enter").sees("phase=gm")


def test_a_refused_line_is_kept_for_editing():
    gm = Gm().type(":harm h9 2").keys("enter")
    assert "unknown" in gm.screen
    gm.does("left left backspace 1 enter").sees("h1.health=2")


def test_tab_completes_verbs_then_the_choices_of_the_question():
    gm = Gm().type(":tur").keys("tab").type("w").keys("tab")
    assert gm.controller.prompt.editor.text == "turn wall "
    gm.keys("escape").type(":turn ash slash=").keys("tab tab")
    assert gm.controller.prompt.editor.text == "turn ash slash=d"


def test_up_recalls_earlier_lines():
    Gm().type(":harm h1 1").keys("enter").does(": up enter").sees("h1.health=2")


def test_pasted_lines_play_in_order_and_stop_at_a_refused_one():
    gm = Gm()
    gm.controller.paste("harm h1 1\r\n# a comment\r\nharm h9 1\r\nshow\r\nharm h3 1\r\n")
    gm.sees("h1.health=4").keys("enter").sees("h1.health=3 h3.health=4")
    gm.keys("ctrl+u").type("harm h2 1").keys("enter").sees("h2.health=3 h3.health=3")
    assert gm.controller.prompt is None


def test_show_goes_back_to_the_board():
    gm = Gm().keys("S").type(":show").keys("enter")
    assert "Close to Ash" in gm.screen


def test_a_unit_is_completed_and_clicked_as_its_key():
    gm = Gm().type(":kill mo").keys("tab")
    assert gm.controller.prompt.editor.text == "kill f "
    assert gm.click("Hound").does("enter").last == "kill m1 h1"
