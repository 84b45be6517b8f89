"""Mods for any class, and following the renaming of a mod or a Power."""

import pytest

from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.references import fault_of, follow_rename, users_of
from nova_tui.storage.content.writing import save_entry
from tests.effects.support import combat_with, notices
from tests.nova.support import refused
from tests.support import play


def pyre_with(script, mods="mine", **mod):
    combat = combat_with(("mod", {"name": "Mine", "class": "Pyre", **mod}))
    foes = "add Foe close id=a health=3 / add Foe near id=b health=9"
    return play(f"spark Ash pyre health=6 fuel=4 mods={mods} / {foes} / start / {script}", combat)


def test_a_mods_line_follows_its_power_and_keeps_its_own_amount():
    script = "set a max-health=9 health=9 / turn ash slash=none / use dash a / #= a.health=5 a+stunned ash.shield=1"
    pyre_with(script, "mine,dash:lethal", ability="dash", effects="Harm 1, Tag stunned, Shield 1 to me")


def test_a_mod_on_a_passive_follows_it_when_it_fires():
    pyre_with(
        "turn ash slash=none / #= ash>a=close / next ! / turn ash / #= ash>a=near", ability="slash", effects="Push"
    )


def test_a_mod_on_a_power_counts_only_that_powers_kills():
    script = (
        "harm a 2 / turn ash / #= a.status=dead ash.shield=0 / place b close / harm b 8 / use dash b / #= ash.shield=2"
    )
    pyre_with(script, ability="dash", effects="On kill: Shield 2")


def test_a_mod_may_fit_any_power_or_be_on_the_spark():
    pyre_with("turn ash slash=none / use singe / #= a+lit b-lit", "singe:mine", slot="power", effects="Tag lit")
    combat = pyre_with("harm ash 1 by=b / #= b.health=8 ash.sun=2", effects="Harmed: Harm 1", adds="sun = 1")
    assert combat.system.sheet(combat.state, "ash").mods[0].text == "Sun +1. Harmed: 1 Harm to the attacker."


def test_it_is_for_its_own_class_and_a_bad_one_harms_only_its_own_sparks():
    refused(pyre_with("", adds={"sun": 1}), "spark Wall warden mods=mine", "unknown Warden mod")
    refused(pyre_with("", "hardy", effects="Harmed: Hram 1"), "spark Ember pyre mods=mine", "did you mean harm")


def test_a_step_keeps_the_mod_that_it_used():
    combat = pyre_with("", adds={"sun": 2})
    combat.library.forget("mod", "Mine")
    play('amend 1 "spark Ash pyre health=5 mods=mine" / #= ash.sun=3 ash.health=5', combat)


@pytest.mark.parametrize(
    ("mod", "cause"),
    [
        ({"class": "Pyer"}, "did you mean pyre"),
        ({"class": "Pyre", "ability": "dsah"}, "did you mean dash"),
        ({"ability": "dash"}, "needs a `class`"),
        ({"class": "Pyre", "effects": "Harm 1"}, "needs a trigger"),
        ({"class": "Pyre", "adds": "harm"}, "a name and a number"),
    ],
)
def test_a_bad_mod_is_refused(mod, cause):
    with pytest.raises(Refusal, match=cause):
        notices("mod", {"name": "Mine", **mod})


def test_a_mod_that_nobody_can_have_says_so():
    assert "no Spark can have" in notices("mod", {"name": "Mine", "adds": {"sun": 1}})[0]


OWN = """
[[mod]]
name = "Spur"
class = "Pyre"
adds = { sun = 1 }

[[mod]]
name = "Keen"
slot = "power"
adds = { harm = 1 }

[[mod]]
name = "Long"
class = "Maker"
ability = "Zap"
adds = { range = 1 }

[[class]]
name = "Maker"
shared-mods = "Keen x2, Hardy"
ability = [{ name = "Zap", effects = "Harm 1" }, { name = "Hum", effects = "Shield 1" }]
mod = [{ name = "Spur", adds = { moon = 1 } }]

[[spark]]
name = "Ash"
class = "Pyre"
mods = "hardy, spur"  # earned

[[squad]]
name = "Crew"
spark = [{ name = "Mo", class = "Maker", mods = ["zap:keen", "spur", "long"], owned = ["keen", "spur", "long"] }]

[[campaign]]
name = "Road"
spark = [{ name = "Flint", class = "Pyre", mods = ["spur"] }, { name = "Jo", class = "Maker", mods = ["zap:keen"] }]
mission = [{ name = "One", phase = "done", unlocked = ["flint: spur", "jo: keen"] }]
"""


@pytest.fixture
def edit(tmp_path):
    """Saves an edit as a form does, and returns the file."""
    (tmp_path / "own.toml").write_text(OWN, encoding="utf-8")
    library, kinds = Library("nova", tmp_path), kinds_with_campaign("nova")

    def save(kind, name, /, **changes):
        old = library.find(kind, name)
        users = users_of(kinds, library, old) if "name" in changes else []
        saved = save_entry(library, kind, {**old.table, **changes}, old)
        assert follow_rename(kinds, library, users, old, saved.name) == []
        assert [fault for entry in library.own_entries() if (fault := fault_of(kinds, library, entry))] == []
        return (tmp_path / "own.toml").read_text(encoding="utf-8")

    return save


def test_renaming_a_mod_follows_into_sparks_and_campaigns_of_its_class_only(edit):
    text = edit("mod", "Spur", name="Hot Spur")
    for kept in (
        '"hardy, hot-spur"  # earned',
        'mods = ["hot-spur"]',
        '"flint: hot-spur"',
        '["zap:keen", "spur", "long"]',
    ):
        assert kept in text


def test_renaming_a_shared_mod_follows_into_classes_too(edit):
    text = edit("mod", "Keen", name="Sharp")
    assert "keen" not in text.lower()
    assert '"Sharp x2, Hardy"' in text


def test_renaming_a_classs_power_and_mod_follows(edit):
    abilities = [{"name": "Hum", "effects": "Shield 1"}, {"name": "Big Zap", "effects": "Harm 1"}]
    text = edit("class", "Maker", ability=abilities, mod=[{"name": "Goad", "adds": {"moon": 2}}])
    for kept in ('["big-zap:keen", "goad", "long"]', 'mods = ["big-zap:keen"]', 'ability = "big-zap"', '"hardy, spur"'):
        assert kept in text
