"""A player's phone in a campaign: the sheet, the journal and the city, their reward and their mods."""

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.ui.phones.proposals import Proposals
from tests.campaign.support import Table
from tests.ui.play.support import Gm
from tests.web.browser import tap
from tests.web.serving import Client, Served
from tests.web.support import CampaignHost, Host

DEBRIEFING = "mission Relay / deploy ! / debrief success"


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.do("new first-light")
    return table


def reward(gm):
    return dict(gm.file.read().current.unlocked).get("flint")


def test_a_player_reads_the_journal_and_the_city_chooses_a_reward_and_installs_it(table, serve, expect):
    table.do(f"city Tallow / person Oda about=Mayor spark=flint / note '<b>Rain</b> at last' / {DEBRIEFING}")
    served, join = serve(CampaignHost(table))
    page = join("Flint")
    page.get_by_role("button", name="Journal").tap()
    expect(page.get_by_text("<b>Rain</b> at last")).to_be_visible()
    page.get_by_role("button", name="City").tap()
    expect(page.get_by_text("Mayor")).to_be_visible()
    tap(page, "Choose your reward", "Hardy")
    expect(page.get_by_role("dialog")).to_contain_text("Health 6 → 7")
    tap(page, "Ask the GM")
    assert reward(served.gm) is None
    served.keys("]")
    served.runs("close !")
    tap(page, "Install mods")
    page.get_by_label("Hardy", exact=True).select_option(index=1)
    tap(page, "Next", "Ask the GM")
    served.keys("]")
    expect(page.locator("#top .amount").first).to_have_text("7/7")


def test_a_declined_reward_is_told_and_a_trusted_seats_is_written_at_once(table):
    table.do(DEBRIEFING)
    gm = CampaignHost(table)
    phone = gm.phone("Flint").tap("Choose your reward", "Hardy", "Ask the GM")
    assert "Health 6 → 7" in [line.text for line in gm.hub.players.show_first().preview.lines]
    gm.keys("[")
    assert "The GM declined: Flint takes Hardy" in phone.text("dock") and reward(gm) is None
    gm.hub.seats.trust("Flint", True)
    gm.hub.publish()
    phone.tap("Choose your reward", "Lethal", "Back", "Hardy", "Do it")
    assert reward(gm) == "hardy" and "Change your reward" in phone.text("dock")


def test_a_reward_that_the_gm_changes_or_closes_meanwhile_is_not_written(table):
    table.do(DEBRIEFING)
    gm = CampaignHost(table)
    flint = gm.phone("Flint").tap("Choose your reward", "Hardy", "Ask the GM")
    juno = gm.phone("Juno").tap("Choose your reward", "Hardy", "Ask the GM")
    gm.runs("unlock flint lethal")
    assert "Look again" in flint.text("ask") and "waits for the GM" in juno.text("dock")
    gm.runs("close !")
    assert "Reward was not done" in juno.text("dock")
    with pytest.raises(Refusal, match="no phone is waiting"):
        gm.keys("]")


def test_a_seat_follows_a_spark_that_is_renamed_in_its_campaign(table):
    gm = CampaignHost(table)
    phone = gm.phone("Flint", trusted=True)
    table.write(table.text().replace('name = "Flint"', 'name = "Ember"'))
    gm.show()
    assert "Ember Pyre" in phone.text("top") and gm.hub.seats.is_trusted("Ember")


def test_a_phone_can_name_only_the_rewards_and_places_that_it_was_shown(table):
    phone = CampaignHost(table).phone("Flint", trusted=True).tap("Install mods")
    text = table.text()
    for do, values in [("answer", []), ("answer", ["hardy"]), ("answer", ["99"] * 9), ("send", []), ("toggle", ["0"])]:
        assert phone.request(do, *values).status == 422
    assert table.text() == text


def test_a_seat_goes_from_the_campaign_into_a_scene_and_back_with_the_journal_at_hand(table):
    table.do("note 'Rain at last'")
    gm = CampaignHost(table)
    phone = gm.phone("Flint", trusted=True)
    scene = Gm("squad first-light / add Door close side=object health=4 id=door / scene")
    proposals = Proposals(scene.controller, gm.hub)
    assert "Rain at last" in phone.text("journal") and "Field" in phone.text("tabs")
    phone.tap("Roll Sun", "6")
    scene.sees("last_roll.total=6")
    proposals.detach()
    assert "Install mods" in phone.text("dock")


def test_a_player_rolls_uses_a_power_and_revives_in_a_scene():
    gm = Host("spark Ash pyre / spark Wall warden / add Door close side=object health=4 id=door / scene / harm wall 9")
    phone = gm.phone("Ash", trusted=True)
    assert not any("turn" in label for label, do, _ in phone.controls() if do == "begin" and "Fuel" not in label)
    phone.tap("Dash", "<door>", "Do it", "Revive Wall", "Do it", "Something else")
    assert phone.request("answer", "listens").status == 200
    phone.tap("Do it")
    gm.sees("door.health=2 wall.status=active")


def test_two_campaigns_that_differ_only_in_secrets_send_a_phone_the_same(table):
    def received(word):
        table.do(f"city Tallow secret={word} / person Oda about=Mayor secret={word} / faction {word} secret={word}")
        table.do(f"note {word} secret / note open / mission Relay pool={len(word)} / plan {word} notes={word}")
        gm = CampaignHost(table)
        phones, views = [gm.phone("Flint"), gm.phone()], []
        for commands in ("deploy !", f"note {word} secret", "debrief success"):
            gm.runs(commands)
            views += [phone.view for phone in phones]
        views.append(phones[0].tap("Choose your reward", "Hardy").view)
        with Served(gm) as served:
            views.append(Client(served.port).join(served.server.link).fetch("/journal").text)
            assert Client(served.port).fetch("/journal").status == 303
        gm.file.delete()
        table.do("new first-light")
        return views

    first = received("Moles")
    assert first == received("Ravens") and first[0] == first[2]
    assert "Mayor" in first[0].parts["city"] and "open" in first[-1]
