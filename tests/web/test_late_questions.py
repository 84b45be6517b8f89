"""A question that only the real fight brings has a preview and a way back, unless a secret led to it."""

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from tests.web.support import Host
from tests.web.test_proposal_stages import asked_about_the_ricochet

RISING = "spark Red sanguine mods=mobile-grave / add 2 Hound near health=5 spot=pit"
FALL = "start / harm red 9 / gm !"


def test_a_ricochet_is_previewed_and_can_be_aimed_again():
    gm, phone = asked_about_the_ricochet()
    assert "Ricochet: 1 Harm to Hound C" in phone.tap("<h2>").text("ask")
    assert phone.text("ask").count("Juno spends 1 Fuel") == 1
    assert "Ricochet: 1 Harm to Moth D" in phone.tap("Back", "<m1>").text("ask")
    gm.sees("h1.status=active")
    phone.tap("Do it")
    gm.sees("h1.status=dead h2.health=1 m1.health=8")


def test_back_does_not_reach_the_choice_that_told_of_the_kill():
    _, phone = asked_about_the_ricochet()
    assert phone.tap("<h2>", "Back").request("back").status == 422


def test_an_answer_in_preview_outlasts_a_step_and_is_shown_again_if_it_changes():
    gm, phone = asked_about_the_ricochet()
    view = phone.tap("<m1>").view
    gm.runs("note an ambush")
    assert phone.view == view
    gm.runs("tag m1 frail")
    assert "2 Harm to Moth D" in phone.text("ask") and "Look again" in phone.text("ask")


@pytest.mark.parametrize("trusted", [False, True])
def test_mobile_grave_and_its_siphon_are_planned_together(trusted):
    gm = Host(f"{RISING} / {FALL}")
    phone = gm.phone("Red", trusted)
    gm.keys("n enter")
    assert "Red rises at pit" in phone.tap("pit", "<h1>").text("ask")
    assert "Siphon: 1 Harm to Hound C" in phone.tap("Back", "Back", "pit", "<h2>").text("ask")
    phone.tap("Do it")
    gm.keys("" if trusted else "enter").sees("round=2 red>h1=close h1.health=5 h2.health=4")


def test_the_footer_does_not_offer_enter_while_a_player_chooses():
    gm = Host(f"{RISING} / {FALL}")
    gm.phone("Red")
    footer = gm.keys("n enter").screen.splitlines()[-1]
    assert "[ choose for them" in footer and "Enter" not in footer
    assert "Enter" in gm.keys("[").screen.splitlines()[-1]


def test_secrets_that_do_not_show_make_no_difference_to_the_preview():
    def views(hound, lurker):
        gm = Host(f"{RISING} / set h1 {hound} / {lurker} / {FALL}")
        phone = gm.phone("Red")
        gm.keys("n enter")
        return [phone.view, phone.tap("pit").view, phone.tap("<h1>").view]

    plain = views("harm=1", "note nothing")
    assert plain == views('health=1 max-health=1 keywords="Flight; Expire 4"', "add Spy at pit health=2 hidden")


def test_there_is_no_preview_where_a_secret_has_changed_what_it_would_start_from():
    burning = 'set h1 keywords="Turn end: Harm 1 to all Near Sparks"'
    gm = Host(f"{RISING} / spark Wall warden / {burning} / {FALL}")
    phone = gm.phone("Red", trusted=True)
    gm.keys("n enter")
    assert "Back" not in phone.tap("pit").text("ask")
    phone.tap("<h2>")
    gm.sees("wall.health=1 h2.health=4")


def test_a_homebrew_question_after_a_kill_has_a_preview(tmp_path):
    mod = '[[mod]]\nname = "Arc"\nclass = "Pyre"\nability = "dash"\neffects = ["On kill: Harm 1 to 1 Near enemy"]\n'
    (tmp_path / "mods.toml").write_text(mod, encoding="utf-8")
    script = "spark Ash pyre mods=arc / add Moth close health=1 / add 2 Hound near health=5 / start"
    gm = Host(f"{script} / turn ash slash=none", combat=Combat(systems.load("nova"), tmp_path))
    phone = gm.phone("Ash", trusted=True).tap("Dash", "<m1>", "Do it", "<h1>")
    assert "1 Harm to Hound C" in phone.text("ask")
    phone.tap("Back", "<h2>", "Do it")
    gm.sees("m1.status=dead h1.health=5 h2.health=4")
