"""Undo on a letter that is also a unit's key."""

from nova_tui.storage.settings import Settings
from tests.ui.play.support import SKIRMISH, Gm

UNDO_ON_D = Settings(keys={"": {"undo": ("d",), "drops": ("l",)}})


def test_the_letter_undoes_with_no_question_open_and_picks_its_unit_in_one():
    gm = Gm(SKIRMISH, settings=UNDO_ON_D)
    assert gm.does("z D").json["units"]["h2"]["status"] == "dead"
    gm.keys("d").sees("h2.status=active")


def test_a_question_keeps_the_default_undo_key_and_shows_it():
    gm = Gm(f"{SKIRMISH} / kill h2", settings=UNDO_ON_D).keys("z")
    assert "u undo" in gm.screen.splitlines()[-1]
    gm.keys("u").sees("h2.status=active")
