"""A whole evening by keys alone, and the ways into a campaign."""

import pytest

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.story import story
from nova_tui.cli.main import main
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from nova_tui.web.addresses import Endpoint
from tests.campaign.support import Table
from tests.ui.prep.support import keys, latest_combat, shown
from tests.ui.support import SMALL, click_on, piloted, running
from tests.web.support import Phone


def seen(pilot, *texts):
    words = " ".join(shown(pilot).split())
    assert [text for text in texts if text not in words] == [], shown(pilot)


async def until_seen(pilot, text):
    for _ in range(200):
        if text in shown(pilot):
            break
        await pilot.pause(0.05)
    seen(pilot, text)


def read(name="ember-road"):
    return CampaignFile(Folders.locate(), name).read()


@piloted
async def test_from_session_0_to_the_next_briefing():
    async with running(size=SMALL) as pilot:
        await keys(pilot, "c|n|Ash|ctrl+s", "enter")
        await keys(pilot, "enter|Bugs|ctrl+s", "enter|Wick|ctrl+s", "enter|Sam|ctrl+s")
        await keys(pilot, "enter|Iva|enter|Nurse|enter|Ill|ctrl+s", "enter|Guild|ctrl+s")
        seen(pilot, "✓ Bugs", "✓ Wick", "✓ Sam", "✓ Iva", "✓ Guild")

        await keys(pilot, "escape", "n|ctrl+s", "Rain|enter|Dust|ctrl+s")
        await keys(pilot, "enter|tab|tab|enter|sunken|enter|ctrl+s", "enter|Well|ctrl+s", "up|<")
        await keys(pilot, "down|down|enter|Camp|ctrl+s")
        seen(pilot, "· Well scene", "· Sunken Relay", "planned")

        await keys(pilot, "n", "n", ":clock Sun 6 until=campaign|enter", "N|Map|enter|P", "~")
        await keys(pilot, "n", ":start|enter", ":set anvil health=0|enter", ":finish !|enter", "~")
        seen(pilot, "0/8", "Next: Camp")
        await keys(pilot, "n", ":revive anvil|enter", "~", "N|Lie|enter|right|enter")
        seen(pilot, "4/8")

        await keys(pilot, "d|enter|Wet|ctrl+s", *["enter|hardy|enter"] * 4, "n")
        seen(pilot, "Downtime", "install Hardy")
        await keys(pilot, "J")
        seen(pilot, "Note Map", "Secret Lie", "Fight 2 Sunken Relay", "Outcome Success", "Hardy for Flint")
        await keys(pilot, "escape", "n|ctrl+s", "Oil|enter|Dark|ctrl+s", "n")
        seen(pilot, "Flint has not installed Hardy")
        await keys(pilot, "enter")
        seen(pilot, "Every earned mod is installed", "Clock Sun 0/6")
    campaign = read("ash")
    assert [mission.phase for mission in campaign.missions] == ["done", "briefing"]
    assert all("hardy" in build.mods for build in campaign.sparks)
    told = story(CampaignFile(Folders.locate(), "ash"), "md", players=True)
    assert [word for word in ("Bugs", "Wick", "Nurse", "Map", "Wet", "Ill", "Lie") if word not in told] == [
        "Ill",
        "Lie",
    ]


@piloted
async def test_the_sample_opens_from_home_and_plays_through(capsys):
    async with running(size=SMALL) as pilot:
        await keys(pilot, "s")
        seen(pilot, "Tallow Reach", "Last time", "Pim's wagon")
        await keys(
            pilot, "n", "n", ":clock Nightfall 4 until=mission|enter", "~", "n", ":start|enter", ":finish !|enter"
        )
        await keys(pilot, "~", "n", ":add Pim close side=ally health=3 until=mission|enter", "~", "n")
    state = latest_combat().state
    assert ("nightfall" in state.clocks, "Pim" in [unit.name for unit in state.standing("ally")]) == (True, True)
    assert read("tallow-reach").current.next_planned is None
    assert main(["check"]) == 0


@piloted
async def test_home_leads_to_the_campaign_where_it_left_off(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / scene Well / note Rumours / fight Gate")
    async with running(size=SMALL) as pilot:
        seen(pilot, "Gate Ember Road", "Ember Road mission 1")
        assert "ember-road-1" not in shown(pilot) and "Well" not in shown(pilot)
        await keys(pilot, "enter")
        seen(pilot, "Setting up")
        await keys(pilot, "~")
        seen(pilot, "Last time", "Scene 1 Well", "Rumours")


@pytest.mark.parametrize("way", ["", "c", "p", "enter|C", "enter|J", "c|m", "r|enter"])
@piloted
async def test_the_same_key_writes_a_note_on_any_screen(capsys, way):
    Table(capsys).do("new first-light")
    async with running(size=SMALL) as pilot:
        await keys(pilot, way)
        screen = pilot.app.screen
        await keys(pilot, "N|No|enter|enter")
        assert pilot.app.screen is screen
    assert [(note.text, note.secret) for note in read().journal] == [("No", False)]


@piloted
async def test_a_note_of_long_ago_is_found_changed_shared_and_deleted(capsys):
    table = Table(capsys)
    table.do("new first-light / note Ancient secret / note Spare")
    table.do(" / ".join(["mission / deploy ! / debrief success / close !"] * 4))
    async with running(size=SMALL) as pilot:
        await keys(pilot, "enter|J")
        assert "Ancient" not in shown(pilot)
        await keys(pilot, "/|ancient|enter", "enter|s|ctrl+s", "s", "down|-|down|enter")
    assert [(note.text, note.secret) for note in read().journal] == [("Ancients", False)]


@piloted
async def test_a_late_player_joins_the_fight_as_the_spark_stands(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / scene")
    table.play(1, "harm anvil 3 / tag anvil blessed until=campaign")
    table.do("absent anvil / fight")
    table.play(2, "start !")
    async with running(size=SMALL) as pilot:
        await keys(pilot, "down|enter")
        await click_on(pilot, "absent")
        await keys(pilot, "a|enter")
    anvil = CombatHistory.read(table.save(2)).state.units["anvil"]
    assert (anvil.health, anvil.has("blessed"), table.fights()[1]["drift"]) == (5, True, [])


@piloted
async def test_a_lost_mod_is_replaced_and_a_copy_is_gone_back_to(capsys):
    table = Table(capsys)
    typed = '[[campaign]]\nname = "Ember Road"\n[[campaign.spark]]\nname = "Ash"\nclass = "pyre"\nmods = ["gone"]\n'
    table.write(typed)
    async with running(size=SMALL) as pilot:
        await keys(pilot, "c|enter")
        await click_on(pilot, "does not load")
        await keys(pilot, "enter|hardy|enter")
        assert read().sparks[0].mods == ("hardy",)
        await keys(pilot, "escape|b|enter")
    assert table.text() == typed


@piloted
async def test_the_gm_takes_a_reward_that_a_phone_proposes(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / debrief success")
    async with running(size=SMALL) as pilot:
        await keys(pilot, "enter")
        pilot.app.open_phones(Endpoint("127.0.0.1", 0))
        hub = pilot.app.phone_hub
        while hub.players.campaign is None:
            await pilot.pause(0.05)
        Phone(hub).tap("Flint", "reward", "Hardy", "Ask the GM")
        await until_seen(pilot, "Health 6 → 7")
        await keys(pilot, "]")
        seen(pilot, "+ Hardy")
    assert read().current.unlocked == (("flint", "hardy"),)


@piloted
async def test_a_reward_can_be_a_mod_made_up_on_the_spot(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / debrief success")
    async with running(size=SMALL) as pilot:
        await keys(pilot, "enter")
        await click_on(pilot, "pick a mod")
        await keys(pilot, "enter|a new mod|enter", "Ember Heart|ctrl+s")
        seen(pilot, "+ Ember Heart")
    assert table.do("close ! / mods flint ember-heart")["sparks"][0]["mods"] == ["ember-heart"]
