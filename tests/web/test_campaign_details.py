"""A player's proposals between fights, out of their order and under the GM's changes."""

import pytest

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
