"""Lines as they are played by keys, from a phone, and from a save of 1.1."""

import shutil

from nova_tui.combat.combat import Combat
from tests.content.support import ROOT
from tests.effects.support import class_of, combat_with
from tests.support import check, play
from tests.web.support import Host

FIELD = (
    "spark Me maker health=6 fuel=6 / spark Pal drifter health=6 / add Foe near id=a health=3 /"
    " add Foe at a id=b health=9 / add Foe far id=c health=9 / start / turn me / note to be struck"
)


def host(*lines):
    return Host(FIELD, combat=combat_with(("class", class_of(*lines))))


def holds_when_played_again(combat, claims):
    check(combat, claims)
    play(f"strike {len(combat) - 1} / #= {claims}", combat)


def test_two_aims_and_an_edited_area_by_keys():
    gm = host("Harm 1 to all Near enemies, Harm 2 to 1 enemy, Shield 1 to 1 ally")
    gm.keys("1 <b> enter <C> <PAL> enter")
    holds_when_played_again(gm.combat, "a.health=2 b.health=9 c.health=7 pal.shield=1")


def test_two_aims_from_a_phone():
    gm = host("Harm 3 to 1 enemy, Shield 1 to 1 ally", "On kill: Fuel 1 to me")
    phone = gm.phone("Me").tap("Zap", "<a>")
    assert "Zap's Shield on whom?" in phone.text("ask")
    assert "On a kill" in phone.tap("Pal").text("ask")
    phone.tap("Ask the GM")
    gm.keys("]")
    holds_when_played_again(gm.combat, "a.status=dead pal.shield=1 me.fuel=6")


def test_a_save_of_the_second_release_plays_on_as_it_would_have(tmp_path):
    path = shutil.copy(ROOT / "tests" / "fixtures" / "version-1.1" / "homebrew.jsonl", tmp_path / "old.jsonl")
    combat = Combat.open(path)
    play("use flashbang / #= a.health=6 a+frail / act a bite / #= prism.health=4 prism.fuel=2 a.health=7", combat)
    play("act a shove / #= prism>a=near / use mend ! / #= prism.health=6 prism.fuel=2", combat)
    combat.close()
