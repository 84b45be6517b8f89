"""The changes to a campaign that need no file: with several missions, so that each must find the right one."""

import pytest

from nova_tui.campaign import city, edits, fights, loop, notes, planning
from nova_tui.campaign.model import (
    BetweenStep,
    Campaign,
    CityEntry,
    Mission,
    MissionFight,
    Note,
    Planned,
    campaign_table,
    read_campaign,
)
from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Objection, Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.prep.builds import load_squad

LOOKUP = ContentLookup(Library("nova"))
A, B, C = (MissionFight(name, name.lower()) for name in "ABC")
OLD, NEW = Note("old"), Note("new")


def campaign(*missions, **changes):
    return Campaign("Road", load_squad(LOOKUP, "first-light").sparks, missions, **changes)


def done(name, **changes):
    return Mission(name, phase="done", **changes)


def read(**table):
    return Fields({"name": "Road", **table}).read(lambda fields: read_campaign(LOOKUP, fields))


def test_an_edit_finds_its_mission_and_its_fight_after_others_have_moved():
    seen = edits.SeenMission(campaign(done("One"), Mission("Two", fights=(A, B, C))), 1)
    now = campaign(Mission("Two", fights=(B, C), reward="Gold"))
    assert seen.fight_in(now, C) == (0, 2)
    edited = seen.edited(evolve(seen.mission, fallout="Fire"), now).missions[0]
    assert (edited.reward, edited.fallout) == ("Gold", "Fire")
    with pytest.raises(Refusal, match="A is no longer a fight of Two"):
        seen.fight_in(now, A)


def test_of_missions_with_one_name_an_edit_finds_the_one_that_is_most_like_its_own():
    one, two = done("Raid", reward="Gold"), done("Raid", reward="Salt")
    assert edits.SeenMission(campaign(one, two), 1).index_in(campaign(two)) == 0


def test_an_edit_asks_before_it_goes_to_another_mission_and_is_refused_if_there_is_none():
    seen = edits.SeenMission(campaign(done("One"), Mission("Two")), 1)
    renamed = campaign(done("One"), Mission("Other"))
    with pytest.raises(Objection, match="would go to Other"):
        seen.index_in(renamed)
    assert seen.index_in(renamed, force=True) == 1
    with pytest.raises(Refusal, match=r"Two is no longer in Road$"):
        seen.index_in(campaign(done("One")), force=True)


@pytest.mark.parametrize(
    ("seen", "now", "cause"),
    [
        (Mission("Two"), [Mission("Two", phase="deployment")], "now in Deployment"),
        (Mission("Two"), [done("Two")], "now closed"),
        (done("Two"), [done("Two"), Mission("Three")], "Three has been briefed"),
    ],
)
def test_a_step_of_the_loop_is_refused_once_the_campaign_has_moved_on(seen, now, cause):
    before = campaign(done("One"), seen)
    edits.SeenMission(before, 1).require_latest(before)
    with pytest.raises(Refusal, match=cause):
        edits.SeenMission(before, 1).require_latest(campaign(done("One"), *now))


def test_an_edit_of_a_spark_keeps_what_was_changed_meanwhile():
    before = campaign().sparks[0]
    now = Campaign("Road", (evolve(before, player="Ana"),))
    spark = edits.edited_spark(before, evolve(before, pilot="Bo"), now)
    assert (spark.player, spark.pilot) == ("Ana", "Bo")


def test_a_note_is_written_in_the_last_mission_at_the_moment_that_it_has_reached():
    written = notes.write(campaign(done("One"), done("Two"), Mission("Three", phase="deployment", fights=(A,))), "Hi")
    (note,) = written.missions[2].journal
    assert (note.phase, note.after_fight, note.secret) == ("deployment", 1, False)
    assert notes.has(written, note) and not notes.has(written, OLD)
    with pytest.raises(Refusal, match="empty"):
        notes.write(written, "  ")


def test_a_note_is_replaced_in_its_own_chapter_or_else_wherever_it_now_is():
    def journals(changed):
        return [changed.journal, *(mission.journal for mission in changed.missions)]

    other = Note("other")
    road = campaign(done("One"), done("Two", journal=(other, OLD, other)), journal=(OLD,))
    assert journals(notes.replace(road, 2, OLD, NEW)) == [(OLD,), (), (other, NEW, other)]
    assert journals(notes.replace(road, 1, OLD)) == [(), (), (other, OLD, other)]
    with pytest.raises(Refusal, match="meanwhile"):
        notes.replace(road, 2, NEW)


def test_calling_a_mission_off_hands_its_notes_to_the_one_before():
    briefed = Mission("Three", journal=(Note("new", phase="briefing", after_fight=0),))
    road = campaign(done("One"), done("Two", journal=(OLD,)), briefed)
    with pytest.raises(Objection, match="calls Three off"):
        loop.step_back(LOOKUP, road)
    assert [one.journal for one in loop.step_back(LOOKUP, road, force=True).missions] == [(), (OLD, NEW)]
    with pytest.raises(Refusal, match="no mission yet"):
        loop.step_back(LOOKUP, campaign())


def test_going_back_takes_only_the_latest_copy_of_the_earned_mod():
    flint = evolve(campaign().sparks[0], owned=("hardy", "sweep", "hardy", "lit"))
    road = Campaign("Road", (flint,), (done("One"), done("Two", unlocked=(("flint", "hardy"),))))
    back = loop.step_back(LOOKUP, road)
    assert (back.sparks[0].owned, back.current.phase) == (("hardy", "sweep", "lit"), "debriefing")


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (lambda: loop.deploy(campaign(Mission("One"))), "lack their reward and fallout"),
        (lambda: loop.deploy(campaign(Mission("One", reward="Gold"))), "lack their fallout"),
        (lambda: loop.close(LOOKUP, campaign(Mission("One", phase="debriefing"))), "no new mod is chosen for Flint"),
        (lambda: loop.discharge(campaign(), "flint"), "Flint leaves"),
        (lambda: fights.forget(campaign(Mission("One", fights=(A,))), 0, 1), "A leaves"),
    ],
)
def test_a_step_that_may_be_a_slip_asks_first(step, cause):
    with pytest.raises(Objection, match=cause):
        step()


def test_nobody_deploys_with_no_spark_at_the_table():
    road = campaign(Mission("One"))
    with pytest.raises(Refusal, match="no Sparks"):
        loop.deploy(evolve(road, sparks=()), force=True)
    with pytest.raises(Refusal, match="every Spark is absent"):
        loop.deploy(evolve(road, sparks=road.sparks[:1], absent=("flint",)), force=True)


def test_a_new_callsign_is_followed_everywhere_but_not_given_in_mid_mission():
    tied = (CityEntry("person", "Oda", spark="flint"), CityEntry("person", "Bo", spark="anvil"))
    road = campaign(done("One", fights=(A,)), in_city=tied, absent=("anvil", "flint"))
    flint = road.spark("flint")
    ember = loop.enlist(LOOKUP, road, evolve(flint, name="Ember"), "flint")
    assert (ember.absent, [one.spark for one in ember.in_city]) == (("anvil", "ember"), ["ember", "anvil"])
    ash = loop.enlist(LOOKUP, ember, evolve(flint, name="Ash"), "ember")
    assert ash.missions[0].fights[0].renamed == (("flint", "ash"),)
    assert loop.enlist(LOOKUP, ash, flint, "ash") == road
    with pytest.raises(Refusal, match="change it afterwards"):
        loop.enlist(LOOKUP, campaign(Mission("One", phase="deployment")), evolve(flint, name="Ember"), "flint")
    with pytest.raises(Refusal, match="already has a Spark called 'Anvil'"):
        loop.enlist(LOOKUP, road, evolve(flint, name="Anvil"), "flint")


def test_a_spark_that_leaves_is_no_longer_absent_and_the_others_keep_their_choices():
    chosen = (("anvil", "hardy"), ("flint", "hardy"), ("juno", "hardy"))
    road = campaign(Mission("One", phase="debriefing", unlocked=chosen), absent=("anvil", "flint", "juno"))
    left = loop.discharge(road, "flint", force=True)
    assert (left.absent, left.current.unlocked) == (("anvil", "juno"), chosen[::2])


def test_forgetting_a_fight_keeps_later_notes_and_steps_in_their_places():
    steps = tuple(BetweenStep(number, "x") for number in range(4))
    journal = tuple(Note("x", after_fight=number) for number in (None, 0, 1, 2, 3))
    road = campaign(Mission("One", fights=(A, B, C), between=steps, journal=journal))
    mission = fights.forget(road, 0, 2, force=True).missions[0]
    assert mission.fights == (A, C)
    assert [step.after_fight for step in mission.between] == [0, 1, 1, 2]
    assert [note.after_fight for note in mission.journal] == [None, 0, 1, 1, 2]
    for number in (0, 3):
        with pytest.raises(Refusal, match=f"no fight {number}"):
            mission.fight(number)


def test_a_part_of_the_plan_moves_among_the_unplayed_and_no_two_of_those_share_a_name():
    def names(mission):
        return "".join(one.name for one in mission.planned)

    mission = Mission("One", planned=(Planned("A"), Planned("B", save="b"), Planned("C"), Planned("D")))
    assert [names(planning.move(mission, "d", place)) for place in (-1, 0, 1, 2)] == ["DBAC", "DBAC", "ABDC", "ABCD"]
    assert names(planning.replace(mission, "c", Planned("B"))) == "ABBD"
    for change in (lambda: planning.add(mission, Planned("c")), lambda: planning.replace(mission, "c", Planned("A"))):
        with pytest.raises(Refusal, match="already has"):
            change()


def test_the_city_is_kept_by_kind_and_a_name_is_used_once_in_each():
    place, person = CityEntry("place", "Oda"), CityEntry("person", "Oda")
    road = city.put(city.put(campaign(), place), person)
    assert road.in_city == (person, place) and city.remove(road, "place", "oda").in_city == (person,)
    with pytest.raises(Refusal, match="already has a person"):
        city.put(road, CityEntry("person", "oda"))
    with pytest.raises(Refusal, match="unknown faction"):
        city.remove(road, "faction", "oda")
    with pytest.raises(Refusal, match="unknown Spark"):
        city.put(road, evolve(person, spark="nobody"), person)


def test_an_entry_that_is_tied_to_a_spark_who_has_left_can_still_be_changed():
    oda = CityEntry("person", "Oda", spark="gone")
    assert city.put(campaign(in_city=(oda,)), evolve(oda, about="Old"), oda).in_city[0].about == "Old"


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"squad": "first-light", "spark": [{"name": "flint", "class": "pyre"}]}, "two Sparks are called 'flint'"),
        ({"mission": [{"name": "A", "phase": "done"}, {"name": "B"}, {"name": "C"}]}, "'B': another follows it"),
        ({"place": [{"name": "Well"}, {"name": "well"}]}, "listed twice"),
        ({"mission": [{"name": "A", "unlocked": "Flint"}]}, "a Spark and a mod"),
        ({"mission": [{"name": "A", "fight": [{"save": "a", "renamed": "Flint"}]}]}, "an old callsign and a new one"),
        ({"mission": [{"name": "A", "between": [{"was": ["flint: Health 1, Fuel 1"]}]}]}, "the same Sparks"),
    ],
)
def test_a_typed_campaign_that_contradicts_itself_is_refused(table, cause):
    with pytest.raises(Refusal, match=cause):
        read(**table)


def test_what_a_typed_campaign_leaves_out():
    mission = {"name": "A", "plan": [{"name": "Gate", "encounter": "x"}, {"name": "Well"}], "between": [{"log": "x"}]}
    road = read(city="Vell", mission=[mission | {"fight": [{"save": "a"}], "journal": [{"text": "old"}]}])
    (read_back,) = road.missions
    assert (road.city.name, read_back.fights, read_back.journal) == ("Vell", (MissionFight("a", "a"),), (OLD,))
    assert read_back.planned == (Planned("Gate", "fight", "x"), Planned("Well"))
    assert read_back.between == (BetweenStep(0, "x"),)
    assert read(**campaign_table(road)) == road


def test_a_campaigns_progress_in_words():
    won = done("One", outcome="success")
    assert [one.status for one in (won, done("One"), evolve(won, phase="debriefing"))] == [
        "Success",
        "Done",
        "Debriefing",
    ]
    assert [campaign(*missions).progress for missions in ((), (won, won), (won, won, Mission("Last")))] == [
        "no mission yet",
        "2 missions done",
        "mission 3, Last, in Briefing",
    ]


def test_a_rule_that_a_spark_already_broke_is_not_objected_to_again():
    strong = evolve(campaign().spark("flint"), sun=9)
    with pytest.raises(Objection):
        loop.enlist(LOOKUP, campaign(), strong, "flint")
    road = loop.enlist(LOOKUP, campaign(), strong, "flint", force=True)
    assert loop.enlist(LOOKUP, road, evolve(strong, player="Ana"), "flint").spark("flint").player == "Ana"
