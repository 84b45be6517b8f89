"""The players know only what is listed, and nothing that gives a hidden unit away."""

from typing import ClassVar

import pytest

from nova_tui import systems
from nova_tui.core.allow_list import AllowList, quarters
from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve, immutable
from tests.random_play import demo
from tests.support import play

SHEET_GAMES = [system for system in systems.NAMES if system != "nova"]


def seen(combat):
    system, state = combat.system, combat.state
    log = [line for number in range(1, len(combat) + 1) for line in combat.log(number, players=True)]
    sheets = [system.players_sheet(state, handle) for handle in state.units]
    return system.players_board(state), system.players_json(state), log, list(filter(None, sheets))


@immutable
class Whispered(Event):
    tag: ClassVar[str] = "whispered"
    text: str = ""
    secret: str = ""


def test_an_event_a_field_and_a_key_are_secret_until_listed():
    event, data = Whispered("psst", "the butler"), {"round": 1, "plot": 2, "units": {"h1": {"kind": "enemy", "hp": 3}}}
    assert AllowList().event(event) is None
    allowed = AllowList(events={Whispered: "text"}, json="round", unit_json="kind", friend_json="hp")
    assert allowed.event(event) == Whispered("psst")
    assert allowed.data(data) == {"round": 1, "units": {"h1": {"kind": "enemy"}}}


def test_health_in_quarters_keeps_only_what_the_words_need():
    assert [quarters(health, 8) for health in range(-1, 9)] == [0, 0, 1, 1, 2, 2, 3, 3, 3, 4]


@pytest.mark.parametrize("system", SHEET_GAMES)
def test_the_about_text_of_a_character_or_an_enemy_never_reaches_the_players(system):
    combat = demo(system)
    play('pc Mole health=5 about="a traitor" ! / add Zealot health=5 about="fears fire" !', combat)
    assert [unit.about for unit in combat.state.units.values()][-2:] == ["a traitor", "fears fire"]
    assert "Mole" in repr(seen(combat))
    assert "traitor" not in repr(seen(combat)) and "fears" not in repr(seen(combat))


@pytest.mark.parametrize(
    "deed", ["attack h1 l1 !", "tag h1 taunted by=l1 !", "harm l1 1 by=h1", "tag l1 stunned until=round"]
)
def test_what_is_done_to_or_for_a_hidden_enemy_is_not_told(deed):
    script = "spark Ash pyre / add Hound near health=5 harm=1 / add Lurker at h1 health=9 hidden / start"
    assert seen(play(f"{script} / {deed}")) == seen(play(script))


def test_a_hidden_enemy_s_keyword_is_not_given_as_a_reason():
    combat = play(
        'spark Ash pyre fuel=4 / add Lurker close health=1 hidden keywords="Expire: Drain 1" / start / kill l1'
    )
    assert "Ash loses 1 Fuel" in repr(seen(combat)) and "Expire" not in repr(seen(combat))


def test_a_hidden_enemy_s_drops_are_not_shown_in_miasma():
    script = "pc Vex health=5 / add Zealot health=1 / {} / start / kill z1 / gm / drops dice={} / next / next"
    lurker = "add Lurker health=1 hidden / kill l1"
    for end in (" / next / next", ""):
        played = script.removesuffix(end)
        assert seen(play(played.format(lurker, "1,2"), system="miasma")) == seen(
            play(played.format("", "1"), system="miasma")
        )


@pytest.mark.parametrize("system", systems.NAMES)
def test_the_players_have_a_sheet_for_each_character_and_none_for_an_enemy(system):
    combat = demo(system)
    for handle, unit in combat.system.to_json(combat.state)["units"].items():
        sheet = combat.system.players_sheet(combat.state, handle)
        if unit["kind"] == "enemy":
            assert sheet is None
        else:
            assert sheet == evolve(combat.system.sheet(combat.state, handle), notes=sheet.notes)
            assert (sheet.name, sheet.meters[0].value) == (unit["name"], unit["health"]) and sheet.figures


@pytest.mark.parametrize("then", ["", "claim ash fuel", "next !", "claim ash fuel / next !"])
def test_a_hidden_enemy_s_drops_are_not_shown_in_nova(then):
    script = "spark Ash pyre / add Hound near health=1 / {} / start / fuel ash -2 / kill h1 / gm ! / drops dice={} / {}"
    secret = play(script.format("add Lurker far health=1 hidden / kill l1", "3,6", then))
    assert seen(secret) == seen(play(script.format("", "3", then)))
    assert secret.state.drops.health == (0 if "next" in then else 1)


@pytest.mark.parametrize("system", systems.NAMES)
def test_a_typed_handle_that_follows_a_hidden_one_leaves_no_gap(system):
    band = "near" if system == "nova" else ""
    combat = play(f"add Yeti {band} health=5 hidden ! / add Yeti {band} health=5 id=y2 !", demo(system))
    assert "y1" in seen(combat)[1]["units"] and "y2" not in repr(seen(combat))
