"""What a Power asks of its player, and what it leaves to the rules."""

import pytest

from tests.web.support import Host, label_of

FIELD = "spark Ash pyre / spark Wall warden / add 2 Hound close health=9"
TURN = "start / turn ash slash=none"


def test_a_computed_set_with_nothing_to_add_is_not_asked():
    gm = Host(f"{FIELD} / {TURN}")
    phone = gm.phone("Ash", trusted=True).tap("Singe")
    assert "1 Harm to Hound D" in phone.text("ask") and "Back" not in phone.text("ask")
    phone.tap("Do it")
    gm.sees("h1.health=8 h2.health=8")


def test_a_power_that_reaches_nobody_says_so():
    gm = Host("spark Ash pyre / add Hound far health=3 / start / turn ash")
    assert "Singe would do nothing" in gm.phone("Ash").tap("Singe").text("ask")


def test_a_player_adds_an_object_to_a_computed_set_and_can_spare_nobody():
    gm = Host(f"{FIELD} / add Crate close health=4 side=object id=crate / {TURN}")
    phone = gm.phone("Ash", trusted=True).tap("Singe")
    crate = [choice.label for choice in gm.hub.fight.proposals[0].plan.question.choices].index(
        label_of(gm.combat, "crate")
    )
    assert phone.request("answer", crate).status == 200
    phone.tap("Do it")
    gm.sees("h1.health=8 h2.health=8 crate.health=3")


def test_the_blast_of_a_trusted_seats_kill_needs_no_tap_and_no_key():
    gm = Host("spark Hex infernal / add Hound close health=1 / add Moth close health=9 / start / turn hex")
    gm.phone("Hex", trusted=True).tap("Hellfire", "<h1>", "Do it")
    gm.sees("h1.status=dead m1.health=8")


def test_a_supernovas_question_says_what_it_does():
    gm = Host(f"{FIELD} / start")
    phone = gm.phone("Ash")
    gm.keys(": h a r m space a s h space 9 9 enter")
    assert "goes Close to it" in phone.text("ask")


def test_the_field_has_the_squads_ranges_and_the_places_where_nobody_stands():
    gm = Host("squad first-light / encounter the-salt-road / start / turn flint / move flint toward verge")
    field = gm.phone("Anvil").text("field")
    assert (
        "Vesper, Juno: Close · Flint: Near" in field and "Beyond, from Anvil gate" in field and "Anvil (you)" in field
    )


def test_a_long_proposal_is_whole_at_80_by_24():
    gm = Host(f"spark Ash pyre / add 6 Hound close health=9 / {TURN}")
    gm.phone("Ash").tap("Singe", "Ask the GM")
    screen = "\n".join("".join(span.text for span in row) for row in gm.layout.paint(80, 24))
    assert "Hound G takes 1 Harm" in screen


@pytest.mark.parametrize("keys", ["", "h"])
def test_a_very_long_proposal_leaves_enemies_in_sight_at_80_by_24(keys):
    gm = Host(f"spark Ash pyre / add 9 Hound close health=1 / add Moth far health=3 / {TURN}", size=(80, 24))
    gm.phone("Ash").tap("Singe", "Ask the GM")
    board, _, proposal = gm.keys(keys).screen.partition("] take")
    assert "Hound B" in board and "Moth L" in board and "more" in proposal
