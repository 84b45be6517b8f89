"""A player's proposals between fights, out of their order and under the GM's changes."""

import pytest

from nova_tui.core.errors import Refusal
from tests.campaign.support import Table
from tests.web.support import CampaignHost


@pytest.fixture
def gm(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / debrief success")
    return CampaignHost(table)


def test_requests_out_of_their_order_are_refused(gm):
    phone = gm.phone("Flint")
    for request, message in [
        (("send",), "Choose what to do first."),
        (("begin", 0), ""),
        (("begin", 0), "One thing at a time: the last is not settled yet."),
        (("send",), "Answer the question first."),
        (("toggle", 0), "That is not on the list."),
        (("answer", 0), ""),
        (("answer", 1), "Nothing is being asked."),
        (("back",), ""),
        (("answer", 1), ""),
        (("send",), ""),
        (("back",), "It has been sent already."),
    ]:
        assert not gm.hub.players.waiting or request == ("back",)
        assert phone.request(*request).message == message, request
    assert "Reward waits for the GM" in phone.text("dock") and not phone.text("ask")
    assert phone.request("cancel").status == 200 and not gm.hub.players.waiting


def test_proposals_wait_in_the_order_sent_outlast_anothers_and_end_with_their_seat_or_the_campaign(gm):
    flint, anvil, juno = phones = [gm.phone(name) for name in ("Flint", "Anvil", "Juno")]
    for phone in phones:
        phone.request("begin", 0)
        phone.request("answer", 0)
    for phone in (juno, flint, anvil):
        phone.request("send")
    assert [one.card().name for one in gm.hub.players.waiting] == ["Juno", "Flint", "Anvil"]
    gm.keys("]")
    gm.hub.free("Flint")
    assert [one.card().name for one in gm.hub.players.waiting] == ["Anvil"] and "Reward was not done" in flint.text()
    gm.hub.show_campaign(None, None)
    assert "The GM has moved on" in anvil.text("dock") and "Between fights" in anvil.text("top")


def test_only_an_absent_spark_is_marked_so(gm):
    gm.runs("absent flint")
    assert "Absent" in gm.phone("Flint").text("top") and "Absent" not in gm.phone("Anvil").text("top")


def test_a_trusted_seats_reward_waits_for_the_gm_if_it_cannot_be_written(gm):
    def refuse(_):
        raise Refusal("the disk is full")

    phone = gm.phone("Flint", trusted=True)
    gm.hub.players.campaign.grant = refuse
    phone.request("begin", 0)
    phone.request("answer", 0)
    assert phone.request("send").message == "It could not be done at once, and waits for the GM."
    assert len(gm.hub.players.waiting) == 1


def test_mods_are_proposed_with_a_place_for_each_and_must_change_something(gm):
    gm.runs("unlock flint hardy / close !")
    phone = gm.phone("Flint")
    mods = gm.hub.players.campaign.characters["Flint"].mods
    now = [[place.value for place in mod.places].index(mod.installed) for mod in mods]
    phone.request("begin", 0)
    assert phone.request("answer", *now[1:]).message == "Say where each mod goes."
    assert phone.request("answer", *now).message == "that changes nothing"
    assert phone.request("answer", *now[:-1], 1).status == 200 and "Hardy installed" in phone.text("ask")


def test_no_seat_moves_if_several_sparks_change_at_once(gm):
    phone = gm.phone("Flint")
    gm.table.write(gm.table.text().replace('"Flint"', '"Ember"').replace('"Anvil"', '"Tongs"'))
    gm.show()
    assert gm.hub.seats.seat_of(phone.device).name == "Flint"
