"""What a preview and a list say before anything is spent, to the GM and to a player."""

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.flow import Flow
from tests.combat.support import drafted, known_state, phone_preview
from tests.sparks.support import fight
from tests.support import check, log, play

INFECTED = "tag a b infected"


def gm_preview(combat, command):
    return [line.text for line in Flow(combat, command).preview().lines]


def futile(combat, command):
    return {choice.value: choice.futile for choice in Flow(combat, command).question.choices if choice.futile}


def players_actions(combat, handle="me"):
    return {action.label: action for action in combat.system.player_rules().actions(known_state(combat), handle)}


@pytest.mark.parametrize(
    ("build", "foes", "script", "command", "said"),
    [
        ("drifter", "a near", "", "use duel a", "If it survives · Foe C shoots back: its Harm to Me"),
        ("drifter mods=deadeye", "a near", "", "use duel a", "On a kill · Me may Duel again"),
        ("sanguine", "a close", "set me health=3", "use transfusion a me blood", "Me heals up to 3"),
        ("sanguine", "", "harm pal 1", "use transfusion me pal blood", "Pal heals 1 · 5 → 6"),
        ("sanguine", "a close", "set me health=1", "use siphon blood", "If it takes no Harm · Me goes dormant"),
        ("pox", "a near, b at a", INFECTED, "use fight-or-flight a:fight", "its Harm to Foe D"),
        ("warden mods=intimidation", "a near", "", "use over-here intimidation", "unless it is an Elite"),
        ("warden mods=pull-pin", "a close, b near", "", "use crush-and-throw a throw=b", "On a kill · Pull Pin: 3"),
        ("infernal", "a close", "rule judge-elites off", "use final-judgement", "Foe C dies, unless it is an Elite"),
        ("voyager", "a near, b near", "", "use sos-salvo a", "uses only 1 of its"),
    ],
)
def test_a_players_preview_says_what_a_secret_decides(build, foes, script, command, said):
    assert said in phone_preview(fight(build, foes, script), command)


def test_a_homebrew_line_needs_no_preview_of_its_own(tmp_path):
    mod = '[[mod]]\nname = "Brand"\nclass = "Pyre"\nability = "dash"\neffects = ["On kill: Heal 1 to me"]\n'
    (tmp_path / "nova").mkdir()
    (tmp_path / "nova" / "mods.toml").write_text(mod, encoding="utf-8")
    combat = fight("pyre mods=brand", "a close", "set me health=3", combat=Combat(systems.load("nova"), tmp_path))
    assert "On a kill · Brand: Me heals 1 · 3 → 4" in phone_preview(combat, "use dash a")


def test_what_each_kill_repeats_is_not_promised_twice_for_one(tmp_path):
    mod = '[[mod]]\nname = "Tally"\nclass = "Pyre"\neffects = ["On kill: Gain 1 Heat"]\n'
    (tmp_path / "mods.toml").write_text(mod, encoding="utf-8")
    combat = fight("pyre mods=tally", "a close, b close", combat=Combat(systems.load("nova"), tmp_path))
    preview = phone_preview(combat, "use singe")
    assert "On a kill · Me has Heat 1" in preview and "On a further kill · Me has Heat 2" in preview


def test_fight_or_flight_shows_each_outcome_while_more_is_asked():
    flow = Flow(fight("pox", "a near, b at a, c at a", INFECTED), "use fight-or-flight")
    assert flow.preview("a:fight").lines[-1].text == "Foe C: it attacks its closest ally"
    flow.answer("a:fight")
    assert flow.preview("b:flight").lines[-1].text == "Foe D: it runs, and does not attack"


def test_whom_an_enemy_turns_on_is_asked_while_the_player_can_still_go_back():
    combat = fight("pox", "a near, b at a, c at a", "tag a infected")
    assert drafted(combat, known_state(combat), "use fight-or-flight a:fight").question.key == "closest"


@pytest.mark.parametrize(
    ("build", "script", "command"),
    [
        ("pox", INFECTED, "use infect a"),
        ("pox", INFECTED, "use spread a"),
        ("grim", "", "use pull-strings"),
        ("voyager", "", "use destroy"),
        ("pyre", "", "use finisher"),
        ("scorch", "", "use kindling pal:health"),
    ],
)
def test_a_power_that_would_do_nothing_says_so_and_a_script_goes_ahead(build, script, command):
    combat = fight(build, "a close, b close", script)
    assert "would do nothing" in phone_preview(combat, command)
    assert any("would do nothing" in lapse for lapse in Flow(combat, command).preview().lapses)
    check(play(command, combat), "me.fuel=5")


def test_a_power_that_only_sets_off_a_passive_is_not_wasted():
    assert Flow(fight("infernal", "a close keywords=Flight"), "use hellfire a").preview().lapses == ()


@pytest.mark.parametrize(
    ("build", "command", "price"),
    [
        ("pyre mods=dash:overclock", "use dash", "+1 Fuel"),
        ("sanguine", "use siphon", "1 Health"),
        ("sanguine mods=siphon:blood-soaked", "use siphon", "free"),
        ("warden mods=intimidation", "use over-here", "not taunted"),
    ],
)
def test_a_switch_shows_its_price(build, command, price):
    [toggle] = Flow(fight(build, "a close"), command).toggles()
    assert price in toggle.label


@pytest.mark.parametrize(
    ("build", "script", "command", "marked"),
    [
        ("pyre", "next !", "turn me", {"a": "0 Harm: Flight"}),
        ("pyre", "", "harm me 99", {"a": "0 Harm: Flight", "c": "0 Harm: Flight"}),
        ("drifter", "tag b immune", "use hip-fire", {"a": "0 Harm: Flight", "b": "0 Harm: Immune"}),
        ("pox", "tag b infected", "use infect", {"b": "already Infected"}),
        ("pox mods=adrenal", "tag b infected", "use infect", {}),
    ],
)
def test_a_choice_that_would_do_nothing_says_so(build, script, command, marked):
    combat = fight(build, "a close keywords=Flight, b close, c near keywords=Flight", script)
    assert futile(combat, command) == marked


@pytest.mark.parametrize(
    ("script", "command", "cause"),
    [
        ("", "attack a me", "Me fell to 9 Harm from Foe C"),
        ("set a alias=Stranger", "attack a me", "Me fell to 9 Harm from Stranger C"),
        ("hide a", "harm me 7 by=a", "Me fell to 7 Harm)"),
    ],
)
def test_a_supernovas_question_says_what_felled_its_spark(script, command, cause):
    assert cause in Flow(fight("pyre", "a close harm=9, b near, c far", script), command).question.prompt


def test_a_player_can_try_a_supernova_out():
    combat = fight("drifter", "a close, b near")
    flow = Flow(combat, "harm me 99")
    known, action = combat.system.player_rules().occasion(flow.draft.state, flow.question)
    tried = drafted(combat, known, action.command)
    assert tried.question.id == flow.question.id and not tried.warnings and action.label == "Supernova"


def test_a_bare_move_is_the_active_sparks_and_a_thralls_is_a_switch():
    combat = fight("grim mods=danse-macabre", "a near, t close", "kill t / use raise-dead t")
    flow = Flow(combat, "move ask=place")
    assert (flow.question.key, flow.question.subject.unit) == ("place", "me")
    flow.toggle("ask=mover")
    assert (flow.question.key, flow.question.likely) == ("unit", "t")
    check(play("move unit=t way=toward place=a", combat), "me>t=near")


def test_all_the_way_warns_of_the_places_that_take_too_many_moves():
    choices = Flow(fight("pyre", "a near, b far"), "move me to").question.choices
    assert [choice.unit or choice.value for choice in choices if not choice.warning] == ["a", "near"]


def test_a_moves_preview_says_whose_range_changes_and_the_log_does_not():
    combat = fight("pyre", "a near, b at a, c far, d near hidden")
    assert gm_preview(combat, "move me toward a")[1:] == [
        "Now Close, was Near: Foe C D",
        "Now Near, was Close: Pal",
        "Now Near, was Far: Foe E",
    ]
    assert gm_preview(combat, "move c toward me")[1:] == ["Now Near, was Far: Me, Pal"]
    assert "Now" not in log(play("move me toward a", combat))


def test_a_player_may_ask_for_an_ally_that_no_other_spark_escorts():
    allies = "add Guard close side=ally health=3 id=guard / add Scout close side=ally health=3 id=scout escort=pal"
    combat = fight("pyre", "a close", allies)
    mine, pals = players_actions(combat), players_actions(combat, "pal")
    assert {"Guard D attacks", "Move Guard D"} <= mine.keys() and "Scout E attacks" in pals.keys() - mine.keys()
    check(play(mine["Guard D attacks"].command, combat), "a.health=8")
    assert players_actions(combat)["Guard D attacks"].blocked


def test_a_player_may_ask_to_change_their_own_health_or_fuel():
    combat = fight("pyre", "a near")
    for label, amount in (("Take Harm", "3"), ("Regain Health", "1"), ("Gain or lose Fuel", "-2")):
        flow = Flow(combat, players_actions(combat)[label].command)
        flow.answer(amount)
        assert flow.commit()
    check(combat, "me.health=4 me.fuel=4")


def test_a_scenes_actions_are_accepted_as_they_stand():
    combat = fight("pyre", "a close, b far", "harm pal 9 bullet-hell=far", opening="scene")
    actions = combat.system.rules().actions
    assert [action.command for action in actions(combat.state, "")] == ["start", "finish"]
    mine = players_actions(combat)
    assert not any(
        action.blocked for action in (mine["Revive Pal"], mine["Something else"], *actions(combat.state, "a"))
    )
    check(play(f"{mine['Revive Pal'].command} / {mine['Something else'].command} text=waves", combat), "pal.health=3")
