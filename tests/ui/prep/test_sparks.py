import re

from nova_tui.core.content import ContentLookup
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.ui.forms import text
from nova_tui.ui.forms.form import Form
from nova_tui.ui.nova.prep.mods_field import ModsField
from nova_tui.ui.nova.prep.sparks import SparksScreen, SquadsScreen
from tests.ui.prep.support import keys, saved, shown, write
from tests.ui.support import SMALL, click_on, piloted, running

ASH = '[[spark]]\nname = "Ash"\nclass = "pyre"\nmods = "hardy, sweep"\n'


@piloted
async def test_points_and_a_powers_numbers_are_live_and_a_broken_rule_only_warns():
    async with running(SparksScreen, SMALL) as pilot:
        await keys(pilot, "n", "Ash|tab|sanguine|pyre", "tab|tab|tab|tab|tab|3")
        assert "2 of 4 points left" in shown(pilot)
        await keys(pilot, "down|4|down|down|right")
        assert "1 point too many" in shown(pilot)
        assert "7 of 8 points left" in shown(pilot)
        await keys(pilot, "down|down|down|down", "enter", "leth|enter")
        assert re.search(r"Dash  1 Fuel  \+Lethal  3 Harm .*4 after", shown(pilot))
        await keys(pilot, "ctrl+s")
    [ash] = saved("sparks/ash.toml")
    assert (ash["sun"], ash["moon"], ash["health"], ash["mods"], ash["owned"]) == (3, 4, 3, ["dash:lethal"], ["lethal"])


@piloted
async def test_a_mod_taken_out_stays_owned_and_trying_another_class_loses_none():
    write("ash.toml", ASH)
    write("bard.toml", '[[class]]\nname = "Bard"\n[[class.ability]]\nname = "Sing"\ntext = "La"')
    async with running(SparksScreen) as pilot:
        await keys(pilot, "enter", "down|b")
        assert "Sing  1 Fuel" in shown(pilot)
        await keys(pilot, "pyre|enter")
        await click_on(pilot, "×")
        assert "Owned, spare    Hardy" in shown(pilot)
        await keys(pilot, "ctrl+s")
    assert saved("ash.toml") == [{"name": "Ash", "class": "pyre", "mods": ["sweep"], "owned": ["hardy", "sweep"]}]


@piloted
async def test_at_briefing_the_rack_offers_only_owned_mods_and_moves_the_last_copy():
    class Briefing(Form):
        def fields(self):
            yield ModsField(load_class(ContentLookup(Library("nova")), "pyre"), unlocking=False)

        def read(self, table):
            return table

        def card(self, value):
            return text.plain("")

    async with running(lambda: Briefing("", {"mods": ["dash:lethal"], "owned": ["lethal"]})) as pilot:
        await keys(pilot, "down|down|down", "enter")
        assert "Finder" not in shown(pilot)
        await keys(pilot, "enter")
        assert pilot.app.screen.table == {"mods": ["singe:lethal"], "owned": ["lethal"]}


@piloted
async def test_renames_are_followed_from_spark_to_squad_to_campaign():
    write("ash.toml", ASH)
    write("squad.toml", '[[squad]]\nname = "Ours"\nsparks = "Ash, Flint, Anvil"\n')
    write("war.toml", '[[campaign]]\nname = "War"\nsquad = "ours"\n')
    async with running(SquadsScreen, SMALL) as pilot:
        await keys(pilot, "enter", " Too|down", "enter", "en", "ctrl+s", "down", "delete", "ctrl+s")
        assert "Ashen, Anvil" in shown(pilot)
    assert saved("squad.toml") == [{"name": "Ours Too", "sparks": ["Ashen", "Anvil"]}]
    assert saved("war.toml") == [{"name": "War", "squad": "Ours Too"}]


@piloted
async def test_enter_goes_on_after_a_typed_class_and_after_a_mod():
    async with running(SparksScreen, SMALL) as pilot:
        await keys(pilot, "n", "Ash|enter|warden|enter|enter|Ada|enter", "|enter" * 7)
        await keys(pilot, "enter", "hardy|enter", "enter", "wellspring|enter", "ctrl+s")
    [ash] = saved("sparks/ash.toml")
    assert (ash["class"], ash["pilot"], ash["mods"]) == ("Warden", "Ada", ["hardy", "wellspring"])


@piloted
async def test_a_spark_saved_with_a_mod_unspent_says_so():
    write("ash.toml", ASH.replace("hardy, sweep", "hardy"))
    async with running(SparksScreen) as pilot:
        await keys(pilot, "enter")
        assert "1 of 2 left to choose" in shown(pilot)
        await keys(pilot, "en", "ctrl+s")
        message = shown(pilot).split("Ashen is saved")[1]
        assert "1 of a new Spark's 2 mods not chosen" in message
