"""Clocks, allies, tags and changes that outlast a fight."""

import pytest

from tests.campaign.support import Table

LASTING = (
    "clock Doom 6 until=campaign / tick doom 2 / clock Alarm 4 until=mission / clock Fuse 3"
    " / add Oda close side=ally health=5 id=oda until=campaign / harm oda 2 / tag oda sworn until=mission"
    " / add Crate close side=object health=2 id=crate until=mission / add Passer close side=ally health=1 id=passer"
    " / tag flint cursed until=campaign / tag flint wet until=mission / tag flint dazed"
    " / set anvil max-health=10 until=mission / heal anvil 2 / set juno sun=5 until=campaign"
)


@pytest.fixture
def table(capsys):
    table = Table(capsys)
    table.do("new first-light / mission Relay / deploy ! / scene")
    table.play(1, LASTING)
    return table


def state_of(table, number, mission=1):
    return table.play(number, "note looked", mission).state


def tags(unit):
    return sorted(held.name for held in unit.conditions)


def test_the_next_save_has_only_what_asked_to_last(table):
    table.do("fight")
    state = state_of(table, 2)
    assert {key: clock.filled for key, clock in state.clocks.items()} == {"alarm": 0, "doom": 2}
    assert {unit.handle: unit.health for unit in state.standing("ally", "object")} == {"oda": 3, "crate": 2}
    assert (tags(state.units["flint"]), tags(state.units["oda"])) == (["cursed", "wet"], ["sworn"])
    assert (state.units["anvil"].health, state.units["anvil"].max_health, state.units["juno"].sun) == (10, 10, 5)
    assert [each["drift"] for each in table.fights()] == [[], []]


def test_the_next_mission_has_only_what_lasts_for_the_campaign(table):
    table.do("fight / debrief success ! / close ! / mission Next / deploy ! / scene")
    state = state_of(table, 1, mission=2)
    assert (list(state.clocks), [unit.handle for unit in state.standing("ally", "object")]) == (["doom"], ["oda"])
    assert (tags(state.units["flint"]), tags(state.units["oda"])) == (["cursed"], [])
    assert (state.units["anvil"].max_health, state.units["juno"].sun) == (8, 5)


def test_what_ends_in_a_later_save_is_carried_no_further(table):
    table.do("scene")
    table.play(2, "clock doom remove / kill oda ! / untag flint cursed")
    table.do("scene")
    state = state_of(table, 3)
    assert (list(state.clocks), "oda" in state.units, tags(state.units["flint"])) == (["alarm"], False, ["wet"])


def test_it_follows_an_undo_as_health_does(table):
    table.do("scene")
    table.play(1, "tick doom 1")
    assert table.fights()[1]["drift"] == [
        "no longer Clock Doom 2/6, for the campaign",
        "now Clock Doom 3/6, for the campaign",
    ]
    table.do("carry 2")
    assert (state_of(table, 2).clocks["doom"].filled, table.fights()[1]["drift"]) == (3, [])
    table.play(1, "undo")
    assert table.fights()[1]["drift"]
    assert table.do("keep 2")["missions"][0]["fights"][1]["drift"] == []


def test_a_change_to_the_last_mission_puts_the_next_ones_first_save_out_of_step(table):
    table.do("debrief success / close ! / mission Next / deploy ! / scene")
    table.play(1, "harm oda 1")
    assert "now Ally Oda 2/5, for the campaign" in table.fights()[0]["drift"]
    table.do("carry 1")
    assert state_of(table, 1, mission=2).units["oda"].health == 2


def test_it_survives_an_absence_a_downtime_and_a_lost_save(table):
    table.do("absent flint / debrief success / close ! / scene Bar")
    table.play(2, "tick doom 1")
    table.do("mission Next / deploy ! / scene / scene")
    table.save(2, mission=2).unlink()
    table.do("present flint / scene !")
    state = state_of(table, 3, mission=2)
    assert (state.clocks["doom"].filled, tags(state.units["flint"])) == (3, ["cursed"])
