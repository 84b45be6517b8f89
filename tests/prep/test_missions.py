"""The twelve templates and the twelve ready missions."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.encounters import cost, load_encounter
from nova_tui.systems.nova.prep.generator import Request, factions, generate
from nova_tui.systems.nova.prep.mission_tables import FACTIONS, VARIANTS
from nova_tui.systems.nova.prep.tables import encounter_table
from tests.prep.mission_play import bring_about, make_hold, take
from tests.support import play

LIBRARY = Library("nova")
LOOKUP = ContentLookup(LIBRARY)
KINDS = systems.load("nova").rules().kinds
ENCOUNTERS = [load_encounter(LOOKUP, entry.name) for entry in LIBRARY.entries("encounter")]
READY = [encounter for encounter in ENCOUNTERS if encounter.mission]
GENERATED = [
    generate(LIBRARY, Request(FACTIONS[number % 4], 50, number % 3 == 0, variants=(variant,)), Random(number))
    for number, variant in enumerate(VARIANTS)
]
each_mission = pytest.mark.parametrize("encounter", [*READY, *GENERATED], ids=lambda encounter: slug(encounter.name))


def started(encounter):
    """By way of its table, as it would be saved."""
    combat = Combat(systems.load("nova"), seed=1)
    combat.library = LIBRARY.with_entry(Entry("encounter", "It", encounter_table(LOOKUP, encounter), "typed"))
    return play("squad first-light / encounter it / start", combat)


def spent(encounter, lookup=LOOKUP):
    return sum(cost(lookup, group.arrival) for group in encounter.groups)


def enemies(encounter):
    return [group.arrival for group in encounter.groups if group.arrival.block.side == "enemy"]


def with_entry(kind, **table):
    return LIBRARY.with_entry(Entry(kind, table["name"], table, "typed"))


def test_there_is_a_ready_mission_for_each_variant_and_three_for_each_faction():
    assert sorted(slug(*encounter.mission) for encounter in READY) == sorted(VARIANTS)
    assert Counter(slug(encounter.faction) for encounter in READY) == dict.fromkeys(FACTIONS, 3)
    assert all("nova-tui original" in encounter.notes for encounter in READY)


def test_the_released_encounters_come_first_and_share_no_word_with_a_later_one():
    released = ["Sunken Relay", "Overpass Toll", "Spire Picket", "Hollow Nest", "Midnight Mass"]
    assert [encounter.name for encounter in ENCOUNTERS[:5]] == released
    assert not set(" ".join(released).split()) & {word for encounter in READY for word in encounter.name.split()}


def test_a_gms_own_encounter_replaces_a_ready_one(tmp_path):
    (tmp_path / "mine.toml").write_text('[[encounter]]\nname = "dam run"\n', encoding="utf-8")
    library = Library("nova", tmp_path)
    assert library.find("encounter", "Dam Run") == library.entries("encounter")[0]
    assert len(library.entries("encounter")) == len(ENCOUNTERS)


@each_mission
def test_it_opens_by_saying_what_to_do_and_every_wave_has_its_cue(encounter):
    state = started(encounter).state
    assert any(cue.status == "due" and cue.say for cue in state.cues.values())
    assert all(state.cues[wave.cue].say for wave in state.waves)
    assert {objective.status for objective in state.objectives.values()} == {"open"}


@each_mission
def test_each_cue_comes_due_and_can_be_taken(encounter):
    combat = started(encounter)
    start = len(combat)
    for key in combat.state.cues:
        take(combat, key)
        combat.play(f"undo {len(combat) - start}")


@each_mission
def test_each_objective_is_won_and_lost_in_every_way_by_its_conditions_alone(encounter):
    combat = started(encounter)
    start = len(combat)
    for key, objective in combat.state.objectives.items():
        bring_about(combat, objective.win)
        assert combat.state.objectives[key].status == "won"
        for clause in objective.lose.clauses:
            combat.play(f"undo {len(combat) - start}")
            make_hold(combat, clause)
            assert combat.state.objectives[key].status == "lost", clause
        combat.play(f"undo {len(combat) - start}")


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_template_is_filled_from_the_faction_within_any_budget(variant):
    for faction in factions(LIBRARY):
        for budget, elite in ((10, False), (30, False), (60, True)):
            encounter = generate(LIBRARY, Request(faction, budget, elite, variants=(variant,)), Random(budget))
            assert budget - 4 <= spent(encounter) <= budget
            assert {arrival.block.faction for arrival in enemies(encounter)} == {faction}
            assert sum(arrival.count for arrival in enemies(encounter) if arrival.block.elite) == elite
            assert KINDS["encounter"].read_table(encounter_table(LOOKUP, encounter), LIBRARY) == encounter


def test_any_two_variants_share_a_fight_between_two_factions():
    for seed, pair in enumerate(combinations(VARIANTS, 2)):
        encounter = generate(LIBRARY, Request("Hellions", 40, False, 1, pair, "Haze Dwellers"), Random(seed))
        assert {arrival.block.faction for arrival in enemies(encounter)} == {"Hellions", "Haze Dwellers"}
        assert spent(encounter) <= 40
        assert len(encounter.objectives) == 2
        if seed % 6 == 0:
            assert len(started(encounter).state.objectives) == 2


def test_the_second_variant_waits_for_its_own_wave():
    encounter = generate(LIBRARY, Request("Hellions", 40, variants=("defense", "halt")), Random(1))
    assert str(encounter.objectives[1].win) == "cleared and gone wave-3"


def test_two_factions_share_a_plain_fight():
    encounter = generate(LIBRARY, Request("Hellions", 30, second_faction="lunar-cultists"), Random(1))
    assert {arrival.block.faction for arrival in enemies(encounter)} == {"Hellions", "Lunar Cultists"}
    assert (encounter.faction, spent(encounter)) == ("Hellions and Lunar Cultists", 30)


def test_a_gms_own_enemies_fill_a_template():
    library = with_entry("enemy", name="Eel", faction="Eels", health=3)
    encounter = generate(library, Request("Eels", 21, variants=("capture",)), Random(1))
    assert {arrival.block.name for arrival in enemies(encounter)} == {"Eel"}
    assert (spent(encounter, ContentLookup(library)), enemies(encounter)[0].ids) == (21, ("quarry",))


@pytest.mark.parametrize(
    ("order", "message"),
    [
        (Request("Hellions", 5, variants=("convoy",)), "Convoy needs a budget of at least 6"),
        (Request("Hellions", 27, True, variants=("convoy",)), "Cinder Queen needs a budget of 30"),
        (Request("Hellions", 30, variants=("convy",)), "did you mean convoy"),
    ],
)
def test_what_a_template_cannot_have_is_refused(order, message):
    with pytest.raises(Refusal, match=message):
        generate(LIBRARY, order, Random(1))


def test_a_gms_own_template_is_checked_and_generated():
    duel = {"name": "Duel", "force": [{"id": "rival"}], "objective": [{"name": "Win", "win": "dead rivl"}]}
    with pytest.raises(Refusal, match="did you mean rival"):
        KINDS["template"].read_table(duel, LIBRARY)
    duel["objective"][0]["win"] = "dead rival"
    encounter = generate(with_entry("template", **duel), Request("Hellions", 12, variants=("duel",)), Random(1))
    assert [(arrival.block.name, arrival.ids) for arrival in enemies(encounter)] == [("Wreck Rig", ("rival",))]


def test_templates_that_use_one_name_cannot_share_a_fight():
    library = with_entry("template", name="Siege", force=[{}], clock=[{"name": "Relief", "size": 2}])
    with pytest.raises(Refusal, match="cannot share a fight: two clocks are called 'Relief'"):
        generate(library, Request("Hellions", 30, variants=("siege", "defense")), Random(1))
