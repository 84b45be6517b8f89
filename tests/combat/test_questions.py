"""A question's id, subject and secrets. Nothing here depends on how a prompt is worded."""

from random import Random

import pytest

from nova_tui.core.questions import Subject
from tests.combat.support import answered, any_answer, builds, drafted
from tests.sparks.support import CLASSES, fight
from tests.support import play

#: For each game: a character `me`, and an enemy `foe` with two different sets of figures.
SHEET_GAMES = {
    "novus": ("pc Me health=30 ap=9 initiative=30", "health=500 def=23 ar=1", "health=600 def=24 ar=2"),
    "novacore": ("pc Me health=30 damage=1 initiative=30", "health=500 agl=10", "health=600 agl=30"),
    "miasma": ("pc Me", "health=500 damage=1", "health=600 damage=2"),
    "quantum": ("pc Me physical=9 mental=9 social=9", "physical=3 mental=3", "physical=4 mental=4"),
}


def put_to_players(combat, commands, actor="me"):
    """Each question of the real fight that a player would be asked, as they would read it."""
    rules, read = combat.system.player_rules(), []
    for command in commands:
        rng = Random(command)
        for draft in answered(combat, combat.state, command, lambda question, rng=rng: any_answer(question, rng)):
            if draft.question and (player := rules.answerer(draft.state, draft.events, draft.question, actor)):
                told = rules.reword(draft.state, draft.question, player)
                legal = [choice for choice in getattr(told, "choices", ()) if not choice.warning]
                read.append((told.id, told.gm_prompt, legal))
    return read


def own_commands(combat):
    rules = combat.system.player_rules()
    return [action.command for action in rules.actions(rules.known(combat.state), "me") if not action.blocked]


@pytest.mark.parametrize("system", SHEET_GAMES)
def test_no_question_to_a_player_depends_on_an_enemys_figures(system):
    character, *enemies = SHEET_GAMES[system]
    turn = "turn me" if system == "miasma" else ""
    fights = [play(f"{character} / add Foe id=foe {figures} / start / {turn}", system=system) for figures in enemies]
    one, other = (put_to_players(combat, own_commands(combat)) for combat in fights)
    assert one == other != []


@pytest.mark.parametrize("name", CLASSES)
def test_no_question_to_a_player_depends_on_a_true_name_or_on_health(name):
    def read(build, true_name, health):
        places = ("close id=a", "close id=b", "near id=c", "at c id=d", "far id=f", "at f id=g")
        foes = [f"add {true_name} {place} health={health} alias=Stranger" for place in places]
        thrall = f"add {true_name} close id=t health=3 alias=Stranger / kill t / use raise-dead t"
        ready = "harm a b c d f 1 / tag a c infected / tag a c marked / set f health=1"
        combat = fight(build, "", " / ".join((*foes, thrall if name == "grim" else "", ready)))
        return put_to_players(combat, [*own_commands(combat), "harm me 99 by=a"])

    for build in (build for build, _, is_plain in builds(name) if not is_plain):
        assert read(build, "Assassin", 50) == read(build, "Bishop", 60) != []


def test_a_real_question_does_not_say_who_has_flight():
    fights = (fight("pyre", f"a close {keywords}, b close") for keywords in ("keywords=Flight", ""))
    one, other = (put_to_players(combat, ["harm me 99"], actor="") for combat in fights)
    assert one == other != []


def test_the_gm_reads_the_defence_that_a_player_does_not():
    combat = play(f"{SHEET_GAMES['novus'][0]} / add Foe id=foe health=9 def=23 / start", system="novus")
    question = drafted(combat, combat.state, "attack me foe").question
    assert "23" in question.gm_prompt and "23" not in question.prompt


def test_questions_of_one_key_have_different_ids():
    combat = fight("pox", "a near, b at a, c at a", "tag a b infected")
    drafts = answered(combat, combat.state, "use fight-or-flight", lambda question: question.choices[0].value)
    assert [(draft.question.key, draft.question.subject) for draft in drafts[:-1]] == [
        (key, Subject("me", "fight-or-flight", target)) for key in ("fight-or-flight", "closest") for target in "ab"
    ]


def test_a_question_that_comes_again_is_counted():
    combat = play("pc Me physical=9 / add Foe id=foe physical=9 / start", system="quantum")
    command = "challenge me foe physical bid=trait defender-bid=trait"
    first = drafted(combat, combat.state, command).question
    again = drafted(combat, combat.state, f"{command} throw=lose retest=ability").question
    assert (again.key, again.subject) == (first.key, first.subject) and again.id != first.id


@pytest.mark.parametrize(
    ("build", "script", "command", "player"),
    [
        ("pyre", "", "harm me 99", "me"),
        ("pyre mods=retaliate", "", "harm me 1", ""),
        ("sanguine mods=mobile-grave", "harm me 99 / gm !", "next", "me"),
        ("sanguine", "harm me 99 / gm !", "next", "me"),
    ],
)
def test_a_supernova_is_its_players_even_in_the_gms_command(build, script, command, player):
    combat = fight(build, "a close, b close", script)
    draft = drafted(combat, combat.state, command)
    assert combat.system.player_rules().answerer(draft.state, draft.events, draft.question, "") == player
