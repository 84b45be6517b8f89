"""What the squad takes from one fight to the next, and what happens to it in between."""

import pytest

from nova_tui.campaign import loop
from nova_tui.campaign.file import CampaignFile
from nova_tui.cli.main import main
from nova_tui.core.immutable import evolve
from tests.campaign.support import Table
from tests.support import play


@pytest.fixture
def table(capsys):
    """Flint ends the first fight on 4 of 6 Health, with Sun weakened from 3 to 2."""
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / fight")
    table.play(1, "start / harm flint 2 / tag flint weakened 1 attribute=sun until=mission / finish !")
    return table


def health(table, spark="flint"):
    return table.do()["missions"][-1]["carry"]["sparks"][spark]["health"]


def edit_spark(table, spark, **changes):
    file = CampaignFile(table.folders, "ember-road")
    file.change(lambda now: loop.enlist(file.lookup, now, evolve(now.spark(spark), **changes), spark, force=True))


def test_carried_figures_are_cut_to_the_maxima(table):
    edit_spark(table, "flint", health=3, fuel=2)
    table.do("fight")
    combat = table.play(2, "#= flint.health=3 flint.fuel=2")
    assert any("flint: Health 3, Fuel 2" in step.command for _, step, _, _ in combat.walk())
    assert table.fights()[1]["drift"] == []
    play('squad first-light / mission Relay carry="flint: Health 99, Fuel 99" / #= flint.health=6 flint.fuel=6')


def test_a_spark_removed_from_a_fight_keeps_the_figures_it_left_with(table):
    table.play(1, "harm anvil 5 / remove anvil")
    table.do("fight")
    table.play(2, "#= anvil.health=3")


def test_harm_healing_and_fuel_carry_into_the_next_fight_and_only_once(table):
    table.do("harm Flint anvil 3 / heal flint 1 / fuel juno -3 / fuel juno +1 / fight")
    table.play(2, "#= flint.health=2 anvil.health=5 juno.fuel=2")
    table.do("fight !")
    table.play(3, "#= flint.health=2 anvil.health=5 juno.fuel=2")
    assert [fight["drift"] for fight in table.fights()] == [[], [], []]


def test_they_can_come_before_the_first_fight_and_end_with_the_mission(table):
    table.do("harm flint 1 / debrief success / close ! / mission / deploy ! / harm anvil 2 / fight")
    table.play(1, "#= flint.health=6 anvil.health=6", mission=2)


def test_a_roll_uses_the_weakened_attribute_and_any_typed_dice(table):
    assert "2 dice" in table.refused("roll flint sun dice=1,2,3")
    (step,) = table.do("roll flint sun dice=2,6")["missions"][-1]["between"]
    assert step == {"after_fight": 1, "log": ["Flint rolls Sun: 2 6 · total success"]}


def test_a_roll_takes_a_bonus_or_the_best_die_alone(table):
    steps = table.do("roll flint sun bonus=+1 dice=1,2,3 / roll flint sun best=6")["missions"][-1]["between"]
    assert "1 2 3" in steps[0]["log"][0]
    assert "total success" in steps[1]["log"][0]


def test_harm_can_leave_a_spark_dormant_and_healing_wakes_it(table):
    table.do("harm flint anvil 9 / heal flint 2 / fight")
    table.play(2, "#= flint.health=2 flint.status=active anvil.status=dormant")


def test_a_spark_of_any_class_can_fall_between_fights(table):
    file = CampaignFile(table.folders, "ember-road")
    for entry in file.library.entries("class"):
        edit_spark(table, "juno", class_name=entry.name, mods=(), owned=())
        steps = table.do("harm juno 99")["missions"][-1]["between"]
        assert "Juno takes" in steps[-1]["log"][0]
        table.do("undo")


def test_an_amended_fight_keeps_what_happened_after_it(table):
    table.do("heal flint 1 / harm flint 2 / fight")
    table.play(1, "heal flint 2")
    assert table.fights()[1]["drift"] == ["flint: Health 3 is now 4"]


def test_undo_takes_back_only_what_came_after_the_last_fight(table):
    table.do("harm flint 1 / harm flint 2 / undo")
    assert health(table) == 3
    table.do("fight")
    assert "nothing has happened" in table.refused("undo")
    table.do("forget 1 ! / forget 1 !")
    assert health(table) == 3


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("harm flnt 1", "did you mean flint"),
        ("harm flint", "should read"),
        ("harm flint anvil", "whole number"),
        ("heal flint lots", "whole number"),
        ("heal anvil 1", "changes nothing"),
        ("roll flint luck", "luck"),
        ("harm flint 1 by=anvil", "unknown key"),
    ],
)
def test_a_bad_command_is_refused(table, command, cause):
    assert cause in table.refused(command)


def test_it_waits_for_an_unfinished_fight_and_belongs_to_deployment(table):
    table.do("fight")
    assert "fight 2 is not finished" in table.refused("harm flint 1")
    table.do("debrief success !")
    assert "belongs to Deployment" in table.refused("harm flint 1")


def test_a_renamed_spark_gives_its_mod_back_and_keeps_its_figures(table):
    table.do("harm flint 1 / debrief success / unlock flint hardy / close !")
    edit_spark(table, "flint", name="Ash")
    edit_spark(table, "ash", name="Ember")
    assert table.do("back")["sparks"][0]["owned"] == ["mercury", "lethal"]
    assert table.do()["missions"][0]["unlocked"] == {"ember": "hardy"}
    table.do("back / fight")
    table.play(2, "#= ember.health=3 ember.sun=2")
    assert main(["check"]) == 0


@pytest.mark.parametrize("steps", ["leave flint !", "close ! / leave flint ! / back"])
def test_a_spark_that_leaves_takes_its_choice_of_mod_along(table, steps):
    table.do(f"debrief success / unlock flint hardy / {steps}")
    assert main(["check"]) == 0


def test_a_spark_that_changes_class_chooses_its_mod_afresh(table):
    table.do("debrief success / unlock anvil ramming")
    edit_spark(table, "anvil", class_name="Pox", mods=(), owned=())
    assert table.do()["missions"][0]["unlocked"] == {}
