"""Rewards, the players' proposals, and mods that a class has lost."""

import pytest

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.players import PlayersSnapshot, grant
from nova_tui.core.campaign_view import ModsWanted, RewardWanted
from nova_tui.core.errors import Refusal
from tests.campaign.support import Table

LOST = '[[campaign]]\nname = "Ember Road"\n[[campaign.spark]]\nname = "Ash"\nclass = "pyre"\n'


@pytest.fixture
def table(capsys):
    return Table(capsys)


def file_of(table):
    return CampaignFile(table.folders, "ember-road")


def flint(table):
    return PlayersSnapshot(file_of(table)).view.characters[0]


@pytest.mark.parametrize(
    ("has", "command", "mods", "owned"),
    [
        ('mods = ["hardy", "gone"]', "mods ash hardy,sweep", ["hardy", "sweep"], ["hardy", "sweep"]),
        ('mods = ["gone"]\nowned = ["gone", "hardy"]', "replace ash sweep", ["sweep"], ["sweep", "hardy"]),
        ('mods = ["hardy"]\nowned = ["gone", "hardy"]', "replace ash sweep", ["hardy"], ["sweep", "hardy"]),
        ('mods = ["gone:lethal"]', "mods ash singe:lethal", ["singe:lethal"], ["lethal"]),
        ('mods = ["gone:lethal"]', "replace ash singe:lethal", ["singe:lethal"], ["lethal"]),
    ],
)
def test_a_mod_or_a_power_that_has_gone_is_replaced_even_in_mid_mission(table, has, command, mods, owned):
    table.write(f'{LOST}{has}\n[[campaign.mission]]\nname = "Relay"\nphase = "deployment"\n')
    spark = table.do(f"{command} / fight")["sparks"][0]
    assert (spark["mods"], spark["owned"]) == (mods, owned)


def test_a_lost_mod_is_not_dropped_unasked(table):
    table.write(f'{LOST}mods = ["hardy", "gone"]\n')
    assert "no longer has gone" in table.refused("mods ash hardy")
    assert table.do("mods ash hardy !")["sparks"][0]["owned"] == ["hardy"]


def test_a_player_proposes_a_reward_and_then_installs_it_with_its_numbers_in_sight(table):
    table.do("new first-light / mission Relay / deploy !")
    assert (flint(table).rewards, flint(table).mods) == ((), ())
    table.do("debrief success")
    about = {each.value: each.about for each in flint(table).rewards}
    assert [about[mod].split(" · ")[0] for mod in ("hardy", "lethal")] == ["Persistent", "For any Power"]
    assert any(text.startswith("For Singe") for text in about.values())
    wanted = RewardWanted("flint", "hardy")
    assert PlayersSnapshot(file_of(table)).preview(wanted).changes == ("Health 6 → 7",)
    grant(file_of(table), wanted)
    table.do("close !")
    places = tuple(mod.installed or mod.places[1].value for mod in flint(table).mods)
    assert PlayersSnapshot(file_of(table)).preview(ModsWanted("flint", places)).summary == "Flint wants Hardy installed"
    grant(file_of(table), ModsWanted("flint", places))
    assert flint(table).sheet.meters[0].most == 7


@pytest.mark.parametrize(
    "wanted",
    [
        RewardWanted("flint", "hardy"),
        RewardWanted("zed", ""),
        ModsWanted("flint", ("hardy", "")),
        ModsWanted("flint", ()),
    ],
)
def test_a_player_cannot_propose_what_is_not_on_offer(table, wanted):
    table.do("new first-light")
    with pytest.raises(Refusal):
        PlayersSnapshot(file_of(table)).preview(wanted)


def test_two_campaigns_that_differ_only_in_secrets_look_the_same_to_the_players(table):
    def view(word, faction):
        table.do(f"new first-light / city Tallow secret={word} / person Oda about=Mayor secret={word}")
        table.do(f"faction {word} secret={word} / note {word} secret / note open")
        table.do(f"mission Relay factions={faction} pool={len(word)} / plan {word} notes={word} / locale / deploy !")
        table.do(f"plan Well notes={word} at=1 / next")
        table.play(1, f"note {word} / clock {word} 4 hidden until=campaign / objective {word} hidden / tell told")
        table.play(1, f"add {word} far side=ally health=2 hidden until=mission")
        table.do(f"fight {word}")
        seen = PlayersSnapshot(file_of(table)).view
        file_of(table).delete()
        for path in table.folders.list_saves():
            path.unlink()
        return seen

    first = view("Moles", "hellions")
    assert first == view("Ravens", "corvus-dominion")
    assert all(word in repr(first) for word in ("Tallow", "Mayor", "open", "Well", "told"))
