"""A class written in TOML alone: reused behaviours, basic effects and manual abilities."""

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from tests.sparks.support import NEXT_TURN, fight, shown, warns
from tests.support import check, log, play

PRISM = """
[[class]]
name = "Prism"
shared-mods = "Lethal, Finder, Split Mind, Overclock"
ability = [
  { name = "Glint", behaviour = "pyre/slash", range = "near", numbers = { harm = 2 } },
  { name = "Dry Cell", behaviour = "drifter/empty-clip" },
  { name = "Hum", kind = "passive", text = "Glass nearby cracks." },
  { name = "Lance", behaviour = "scorch/erupt", numbers = { harm = "sun+1", cost = 2 } },
  { name = "Flash", effects = "Harm 1; Tag Stunned", range = "near" },
  { name = "Mend", effects = "Heal moon; Fuel 1", aim = "allies", range = "close" },
  { name = "Focus", effects = "Tag Bulwark", aim = "self" },
  { name = "Mirage", text = "Fools {targets enemy}." },
  { name = "Shatter", kind = "supernova", effects = "Harm shade", aim = "enemies", range = "near" },
]
mod = [
  { name = "Echo", ability = "glint", behaviour = "pyre/retaliate" },
  { name = "Wide", ability = "lance", adds = { blast = 2 } },
]
"""


@pytest.fixture
def prism(tmp_path):
    (tmp_path / "prism.toml").write_text(PRISM)

    def begin(mods, foes, script=""):
        combat = Combat(systems.load("nova"), tmp_path)
        return fight(f"prism mods={mods}", foes, script, "start / turn me glint=none", combat)

    return begin


def test_a_reused_power_takes_new_numbers_and_shared_mods(prism):
    combat = prism("lance:lethal", "a near, b at a", "use lance a / #= a.health=4 b.health=7 me.fuel=4")
    assert shown(combat, "Lance") == "5 Harm out to Near; 2 to all Close to it."


def test_a_mod_adds_to_any_of_an_abilitys_numbers(prism):
    assert "+2 Wide" in log(prism("wide", "a near, b at a", "use lance a / #= a.health=5 b.health=6"))


def test_a_reused_passive_and_mod_ask_under_their_own_names(prism):
    prism("echo", "a near, b near", f"{NEXT_TURN} glint=a / harm me 1 echo=b / #= a.health=7 b.health=7")


def test_basic_effects_on_enemies(prism):
    combat = prism("flash:split-mind,flash:overclock", "a near, b close, c far")
    warns(combat, "use flash c", "out of range")
    play("use flash a b overclock / #= a.health=7 b+stunned / next ! / #= b-stunned", combat)
    assert shown(combat, "Flash") == "1 Harm to 2 enemies out to Near; Stunned on them this round."


def test_basic_effects_on_allies_and_itself(prism):
    prism("none", "", "set pal health=1 fuel=1 / use mend / #= pal.health=3 pal.fuel=2 me.fuel=6")
    prism("none", "", "use focus / #= me+bulwark / undo / use focus none / #= me-bulwark me.fuel=5")


def test_a_manual_ability_takes_its_cost_and_shows_its_text(prism):
    combat = prism("none", "a near")
    assert "Hum · Glass nearby cracks." in log(combat)
    assert f"Mirage on {combat.state.label('a')} · Fools 1 enemy." in log(play("use mirage a", combat))
    check(play("undo / use mirage none", combat), "me.fuel=5 a.health=9")


def test_a_homebrew_supernova_fires_on_a_fall_or_an_empty_clip(prism):
    prism("none", "a near, b far", "harm me 6 / #= a.health=7 b.health=9 me.status=dormant")
    prism("none", "a near", "fuel me -6 / end dry-cell=yes / #= a.health=7 me.fuel=3")
