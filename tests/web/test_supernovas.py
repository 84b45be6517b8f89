"""A Supernova is its own player's to aim, in the middle of whichever command felled the Spark."""

import re

import pytest

from tests.support import play
from tests.web.support import Host

FALLING = "spark Ash pyre health=2 sun=2 moon=1 / spark Wall warden / add 2 Hound close health=9 harm=3 / start / gm !"


def felled(trusted):
    gm = Host(FALLING)
    phone = gm.phone("Ash", trusted)
    return gm.type(":attack h1 ash").keys("enter"), phone


def test_the_question_says_what_felled_the_spark_and_has_a_preview_and_a_way_back():
    gm, phone = felled(trusted=True)
    assert phone.view.call == "question" and "Waiting for Ash" in gm.screen and not gm.phone("Wall").text("ask")
    assert "Hound C attacks Ash" in phone.text("ask") and "goes Close to it" in phone.text("ask")
    assert "3 Harm to Hound C" in phone.tap("<h1>").text("ask")
    assert "3 Harm to Hound D" in phone.tap("Back", "<h2>").text("ask")
    assert phone.request("cancel").status == 422
    gm.sees("ash.health=2")


def test_a_trusted_player_fires_it_with_no_key():
    gm, phone = felled(trusted=True)
    phone.tap("<h2>", "Do it")
    gm.sees("ash.status=dormant h1.health=9 h2.health=6")
    assert not gm.controller.busy and not phone.text("ask") and "Ash is down" in phone.text("dock")


@pytest.mark.parametrize("key", ["]", "enter"])
def test_either_key_fires_it_as_an_untrusted_player_aimed(key):
    gm, phone = felled(trusted=False)
    phone.tap("<h2>", "Do it")
    assert "Hound D takes 3 Harm" in gm.screen and "Supernova waits for the GM" in phone.text("dock")
    gm.does(key).sees("ash.status=dormant h1.health=9 h2.health=6")


def test_enter_by_habit_does_not_aim_it_for_the_player():
    gm, phone = felled(trusted=True)
    gm.keys("enter").sees("ash.health=2")
    assert "Ash is choosing" in gm.screen and phone.view.call == "question"


@pytest.mark.parametrize("aimed", [False, True])
def test_the_gm_can_aim_it_and_the_player_is_told(aimed):
    gm, phone = felled(trusted=False)
    if aimed:
        phone.tap("<h2>", "Do it")
    gm.keys("[")
    assert not phone.text("ask") and "The GM answers for you" in phone.text("dock") and "Waiting" not in gm.screen
    gm.does("<h1> enter").sees("h1.health=6 h2.health=9")


@pytest.mark.parametrize("aimed", [False, True])
def test_the_player_is_told_if_the_gm_gives_the_command_up(aimed):
    gm, phone = felled(trusted=False)
    if aimed:
        phone.tap("<h2>", "Do it")
    gm.keys("escape").sees("ash.health=2")
    assert not phone.text("ask") and "Supernova is off" in phone.text("dock")


def test_nobody_is_waited_for_once_the_phones_are_closed():
    gm = Host(FALLING)
    gm.phone("Ash")
    gm.hub.players.close_phones()
    gm.type(":attack h1 ash").keys("enter").does("enter").sees("ash.status=dormant")


def test_two_sparks_that_fall_together_aim_in_turn_and_one_untrusted_seat_needs_a_key():
    gm = Host("spark Ash pyre health=1 / spark Cinder pyre health=1 / add 2 Hound close health=9 / start")
    ash, cinder = gm.phone("Ash"), gm.phone("Cinder", trusted=True)
    gm.type(":harm ash cinder 1").keys("enter")
    ash.tap("<h1>", "Do it")
    cinder.tap("<h2>", "Do it")
    gm.sees("ash.status=active").does("]").sees("h1.health=7 h2.health=7 cinder.status=dormant")


@pytest.mark.parametrize("trusted", [False, True])
def test_one_that_another_player_sets_off_goes_to_its_own_player(trusted):
    gm = Host(
        "spark Ash pyre health=1 sun=2 moon=1 / spark Dust drifter / add 2 Moth close health=9"
        ' / add Hound near health=1 keywords="Expire: Harm 1 Near" / start / turn dust'
    )
    ash, dust = gm.phone("Ash", trusted), gm.phone("Dust", trusted=True).tap("Hip-Fire", "<h1>", "Do it")
    assert not dust.text("ask") and "waits for Ash" in dust.text("dock")
    ash.tap("<m2>", "Do it")
    if not trusted:
        gm.sees("h1.status=active").keys("]")
    gm.sees("h1.status=dead ash.status=dormant m2.health=6")


def test_the_suggested_turn_leaves_it_to_its_player():
    gm = Host("spark Ash pyre health=1 / add 2 Hound close health=9 harm=3 / start / turn ash slash=none / gm")
    phone = gm.phone("Ash", trusted=True)
    gm.keys("Y enter").sees("h1.health=9 h2.health=9")
    phone.tap("<h2>", "Do it")
    gm.sees("ash.status=dormant h1.health=9 h2.health=7")


@pytest.mark.parametrize("name", [entry.name for entry in play("").library.entries("class")])
def test_every_class_sees_its_supernova_through_from_a_phone_and_is_shown_no_handle(name):
    gm = Host(f"spark Kit {name} / spark Wall warden / add 2 Hound close health=9 / add 2 Moth near health=9")
    gm.runs("start virulent=none" if name == "Pox" else "start")
    phone = gm.phone("Kit", trusted=True)
    gm.type(":harm kit 99").keys("enter")
    for _ in range(8):
        assert not re.search(r"\b[hm][12]\b", phone.text())
        if offered := [(do, values) for _, do, values in phone.controls() if do in ("answer", "send")]:
            assert phone.request(offered[0][0], *offered[0][1]).status == 200
        elif phone.text("ask"):
            assert phone.request("answer", 0).status == 200
    gm.sees("kit.status=dormant")
