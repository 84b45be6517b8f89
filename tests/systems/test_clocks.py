"""Clocks work alike in all five systems."""

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import syntax
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from tests.random_play import demo, script_line
from tests.support import log, play

pytestmark = pytest.mark.parametrize("system", systems.NAMES)


def end_round(combat):
    def round_():
        return combat.system.board(combat.state, "").round

    ending = round_()
    while round_() == ending:
        combat.play("next !" if "next" in combat.verbs() else "end !")


def answered(combat, stub, *answers):
    draft = combat.preview(syntax.command(stub))
    for answer in answers:
        draft = combat.preview(draft.answer(answer))
    return combat.commit(draft.command)


def test_a_clock_stays_between_empty_and_full(system):
    combat = play("clock Reactor Meltdown 4 / tick reactor meltdown", demo(system))
    play("#= clocks.reactor-meltdown.filled=1 clocks.reactor-meltdown.size=4 / tick reactor-meltdown +9", combat)
    assert log(combat) == "Clock Reactor Meltdown is full · 1 → 4 of 4"
    play("tick reactor-meltdown -9 / #= clocks.reactor-meltdown.filled=0", combat)


def test_one_segment_fills_as_each_round_ends(system, tmp_path):
    with demo(system, tmp_path / "save.jsonl") as combat:
        play("clock tide 2 per=round / clock alarm 3", combat)
        for filled in (1, 2, 2):
            end_round(combat)
            play(f"#= clocks.tide.filled={filled} clocks.alarm.filled=0", combat)
        assert CombatHistory.read(combat.path).state == combat.state


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("tick alrm", "did you mean alarm"),
        ("clock alrm remove", "did you mean alarm"),
        ("clock fuse 0", "at least 1"),
        ("clock fuse", "needs an answer"),
        ("clock fuse 3 per=rond", "did you mean round"),
        ("clock fuse 3 filled=4", "from 0 to 3"),
        ("clock 7 3", "cannot be a name"),
        ("clock alarm reveal", "not hidden"),
        ("clock alarm 6", "replaces the clock"),
    ],
)
def test_a_slip_is_refused(system, command, cause):
    with pytest.raises(Refusal, match=cause):
        play("clock alarm 4", demo(system)).play(command)


def test_the_players_learn_of_a_hidden_clock_only_when_it_is_revealed(system):
    combat = demo(system)
    game = combat.system
    before = game.players_json(combat.state), game.players_board(combat.state)
    for command in ("clock doom 4 hidden", "tick doom 2", "clock other 2 hidden", "clock other remove"):
        state = combat.state
        [event] = combat.play(command).events
        assert game.players_narrate(state, event) is None
        assert (game.players_json(combat.state), game.players_board(combat.state)) == before
    play("clock doom reveal", combat)
    assert game.players_json(combat.state)["clocks"]["doom"]["filled"] == 2
    assert [(row.name, row.filled, row.size) for row in game.players_board(combat.state).clocks] == [("doom", 2, 4)]


def test_the_one_key_starts_ticks_and_removes_a_clock(system):
    combat = demo(system)
    steps = [
        answered(combat, "tick", "Old Fuse", "3", "round"),
        answered(combat, "tick", "old-fuse", "2"),
        answered(combat, "tick hidden", "+new", "Doom", "6", "hand"),
        answered(combat, "tick", "+change", "doom", "remove"),
    ]
    assert [script_line(step.record) for step in steps] == [
        'clock "Old Fuse" 3 per=round',
        "tick old-fuse 2",
        "clock Doom 6 hidden",
        "clock doom remove",
    ]


def test_an_encounter_brings_its_clocks(system):
    combat = Combat(systems.load(system))
    table = {"name": "Flood", "clock": [{"name": "Tide", "size": 6, "per": "round", "filled": 1, "hidden": True}]}
    if system != "nova":
        table["enemies"] = [{"name": "Eel", "health": 3}]
    combat.library.define(Entry("encounter", "Flood", table, "flood.toml"))
    play("encounter flood / #= clocks.tide.size=6 clocks.tide.filled=1 clocks.tide.per=round", combat)
    play("#= clocks.tide.hidden=True", combat)


def test_hide_and_reveal_reach_a_clock(system):
    combat = play('clock "Rising Tide" 4 / hide rising tide / #= clocks.rising-tide.hidden=True', system=system)
    with pytest.raises(Refusal, match="already hidden"):
        combat.play("hide rising-tide")
    with pytest.raises(Refusal, match="did you mean rising-tide"):
        combat.play("reveal risng-tide")
    draft = combat.preview(syntax.command("reveal"))
    [choice] = draft.question.choices
    line = script_line(combat.commit(combat.preview(draft.answer(choice.value)).command).record)
    play(f"#= clocks.rising-tide.hidden=False / undo / {line} / #= clocks.rising-tide.hidden=False", combat)
