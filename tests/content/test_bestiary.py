"""The promises made of the shipped enemies, Sparks and encounters."""

import pytest

from nova_tui.core.content import ContentLookup
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep import keywords
from nova_tui.systems.nova.prep.builds import broken_rules
from nova_tui.systems.nova.prep.classes import load_class
from nova_tui.systems.nova.prep.mission_tables import FACTIONS
from tests.content.support import value
from tests.support import play

LIBRARY = Library("nova")


def shipped(kind):
    return [value(entry, LIBRARY) for entry in LIBRARY.entries(kind)]


def blocks():
    return [block for enemy in shipped("enemy") for block in (enemy.block, *enemy.variants)]


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_faction_has_five_enemies_an_elite_and_an_encounter(faction):
    own = [enemy.block for enemy in shipped("enemy") if slug(enemy.block.faction) == faction]
    assert sum(not block.elite for block in own) >= 5
    assert any(block.elite and block.followers and block.lair and block.commands for block in own)
    assert faction in [slug(encounter.faction) for encounter in shipped("encounter")]


def test_ordinary_enemies_are_within_bounds_and_leave_one_word_names_free():
    for block in blocks():
        assert len(block.name.split()) > 1
        assert block.elite or (1 <= block.health <= 10 and {attack.harm for attack in block.attacks} <= {1, 2})


def test_all_thirteen_keywords_are_used():
    used = {keyword.kind for block in blocks() for keyword in block.keywords}
    used |= {
        effect.kind for block in blocks() for source in (*block.keywords, *block.moves) for effect in source.effects
    }
    assert used >= set(keywords.NAMES)


def test_the_lunar_heretic_keeps_the_books_figures():
    block = value(LIBRARY.find("enemy", "lunar-heretic"), LIBRARY).block
    assert list(map(str, (*block.attacks, *block.keywords))) == ["Harm 1 Near", "Expire: Harm 3 Close"]


def test_there_is_a_legal_starting_spark_of_each_class():
    builds = shipped("spark")
    assert sorted(build.class_name for build in builds) == sorted(entry.name for entry in LIBRARY.entries("class"))
    for build in builds:
        assert broken_rules(build, load_class(ContentLookup(LIBRARY), build.class_name)) == []
        assert (build.attribute_points_left, build.resource_points_left, len(build.mods), len(build.owned)) == (
            0,
            0,
            2,
            2,
        )


@pytest.mark.parametrize("squad", ["first-light", "long-night"])
def test_every_encounter_can_be_set_up_and_all_its_waves_released(squad):
    for encounter in shipped("encounter"):
        combat = play(f"squad {squad} / encounter {slug(encounter.name)}")
        while combat.state.waves:
            combat.play("wave !")
        assert 20 <= combat.state.enemy_health <= 75
