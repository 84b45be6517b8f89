"""The files in tests/fixtures/content are as first released, and must read the same for ever."""

import re
import shlex

import pytest

from nova_tui.cli.main import main
from nova_tui.systems.nova.prep.carry import Carry, Standing
from tests.content.support import FIXTURES, ROOT, check, fixture, loaded, written
from tests.support import play


def test_enemies():
    moth, warlord = loaded(FIXTURES / "enemies.toml")
    assert (moth.block.health, moth.variant("aged").health, warlord.variant("wounded").health) == (4, 6, 9)
    words = (*moth.block.attacks, *moth.block.keywords, *moth.block.moves)
    assert "; ".join(map(str, words)) == (
        "Harm 1 Near; Harm 2 Close; Flight; Wound: Drain 1; Dazzle: Weaken Moon 1; Circle overhead"
    )
    elite = warlord.block
    assert (elite.elite, elite.lair, *map(str, (*elite.followers, *elite.commands))) == (
        (True, "Ravaged Tundra", "2 Große Motte", "+1 Harm: Große Motte")
    )


def test_classes():
    (eclair,) = loaded(FIXTURES / "classes.toml")
    assert [(each.behaviour, each.kind, each.numbers.get("harm")) for each in eclair.abilities] == [
        ("pyre/dash", "power", "1"),
        ("effects", "power", "1"),
        ("manual", "power", None),
        ("effects", "supernova", "sun+1"),
    ]
    assert [(each.mod.id, each.copies) for each in eclair.mods] == [("hardy", 2), ("lethal", 1), ("magnesium", 2)]


def test_squads():
    zoe, squad = loaded(FIXTURES / "squads.toml")
    assert (zoe.sun, zoe.health, zoe.mods, zoe.owned[-1], zoe.pronouns) == (
        3,
        6,
        ("hardy", "dash:lethal"),
        "sweep",
        "she/her",
    )
    assert [(each.name, each.fuel) for each in squad.sparks] == [("Zoë", 6), ("Anvil", 4), ("Brisk", 7)]


def test_encounters():
    (gate,) = loaded(FIXTURES / "encounters.toml")
    arrivals = [(group.arrival, group.wave) for group in gate.groups]
    assert [(a.count, a.block.health, a.band.id, a.behind, a.spot, a.hidden, wave) for a, wave in arrivals] == [
        (3, 1, "near", False, "barricade", False, 0),
        (1, 5, "far", True, "", True, 0),
        (1, 7, "beyond", False, "", False, 1),
    ]


def test_campaigns():
    (route,) = loaded(FIXTURES / "campaigns.toml")
    toll, relay = route.missions
    assert (toll.status, toll.unlocked, toll.reward) == ("Success", (("zoë", "sweep"),), "The road opens.")
    assert (route.current, relay.plan.pool, relay.plan.structures[1]) == (relay, 80, "underground-factory")
    (fight,) = relay.fights
    assert (fight.save, fight.carried) == ("route-2-2", Carry(20, (Standing("zoë", 3, 2, (("sun", 1),)),)))
    assert fight.declined == Carry(24, (Standing("zoë", 0, 2),))


def test_a_campaign_with_steps_between_fights_and_a_renamed_spark():
    (road,) = loaded(FIXTURES / "campaign-between-fights.toml")
    (mission,) = road.missions
    roll, harm = mission.between
    assert (mission.notes, mission.fights[0].renamed) == ("Clues:\n  * the priest lies", (("flint", "zoë"),))
    assert (roll.after_fight, roll.log, roll.now) == (0, "Flint rolls Sun: 2 4 1 · success, with a consequence", ())
    assert (harm.after_fight, harm.was, harm.now) == (1, (Standing("zoë", 6, 6),), (Standing("zoë", 4, 6),))


def test_scripts():
    play(fixture("fight.nova") + "#= g1.health=1 zoë.health=5 zoë.fuel=4")


def examples(page, language):
    text = (ROOT / "docs" / "reference" / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    assert found
    return found


@pytest.mark.parametrize("page", ["files.md", "campaigns.md"])
def test_the_examples_in_the_docs_have_no_fault(page, tmp_path, capsys):
    for number, example in enumerate(examples(page, "toml")):
        written(tmp_path, example, f"content/{number}.toml")
    assert check(capsys) == []


def test_the_script_in_the_docs_plays_with_the_examples_above_it(tmp_path, capsys):
    written(tmp_path, "\n".join(examples("files.md", "toml")), "content/all.toml")
    (script,) = examples("files.md", "nova")
    assert main(["run", str(written(tmp_path, script, "doc.nova"))]) == 0
    assert "Flashbang" in capsys.readouterr().out


def test_the_campaign_commands_in_the_docs_run(capsys):
    for line in "".join(examples("campaigns.md", "sh")).splitlines():
        assert main(shlex.split(line, comments=True)[1:]) == 0, capsys.readouterr().err
    assert "1 mission done" in capsys.readouterr().out
