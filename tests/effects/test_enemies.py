"""The language in a stat block: moves, triggers, phases, and what the players learn of them."""

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.for_players import players
from tests.effects.support import combat_with, notices
from tests.nova.support import SQUAD, fight, refused, warned
from tests.support import log, play


def boss(keywords, *variants, script=""):
    table = {"name": "Boss", "health": 12, "harm": 1, "keywords": keywords, "variant": list(variants)}
    return play(f"{SQUAD} / add Boss near id=b / start / {script}", combat_with(("enemy", table)))


@pytest.mark.parametrize(
    ("move", "script"),
    [
        ("Pull 1 Far Spark, Harm 1 to it", "act a m dust / #= dust>a=close dust.health=7 hex>a=near"),
        ("Harm 2 Near, Push it, Shield 1", "act a m dust / #= dust>a=far dust.health=6 a.shield=1"),
        ("Push 1 Close Spark", "act a m dust / #= hex>a=close dust>a=near"),
        ("Harm 1 to all Near Sparks, Tag lit", "act a m / #= dust+lit hex+lit"),
        ("Harm 2 Near, Harm 1 to all Close to them", "act a m dust / #= dust.health=6 hex.health=7"),
        ("Harm 1 to 2 Near Sparks", "tag a berserk / act a m dust hex / #= dust.health=6 hex.health=6"),
        ("Shield 2 to 1 other Near ally", "act a m b / #= b.shield=2 a.shield=0"),
        ("Boost Harm 1 to all Close allies", "act a m / attack b dust / #= dust.health=6"),
        ("Go to 1 Near Spark, Harm 3 if moved else 1", "act a m dust / #= dust.health=5 dust>a=close"),
        ("Gain 1 Rage, Harm Rage to 1 Near Spark", "act a m dust / act a m dust / #= dust.health=5"),
        ("Kill 1 injured Near Spark", "harm hex 1 / act a m hex / #= hex.status=dormant"),
    ],
)
def test_a_move_may_use_any_word(move, script):
    fight(f'add Foe near id=a health=9 moves="M: {move};" / add Foe at a id=b health=9 harm=1 / {script}')


def test_a_moves_aim_has_its_range_and_its_description():
    combat = fight('add Foe far id=a health=9 moves="M: Push 1 Close Spark; N: Lock to 1 injured Far Spark"')
    warned(combat, "act a m dust", "out of range")
    warned(combat, "act a n dust", "not injured")


@pytest.mark.parametrize(
    ("keywords", "script"),
    [
        ("Turn start: Harm 1 Near", "gm ! / #= dust.health=7 / next / #= dust.health=7"),
        ("Turn end: Near Sparks lose 1 Fuel", "gm ! / #= dust.fuel=4 / next / #= dust.fuel=3"),
        ("Turn start: Shield 2", "hide a / gm ! / #= a.shield=0"),
        ("Harmed: Drain 1", "harm a 1 by=dust / #= dust.fuel=3 hex.fuel=4 / harm a 9 by=dust / #= dust.fuel=3"),
        ("On kill: Restore 3", "harm a 4 / harm hex 9 by=a / #= a.health=8"),
        ("At 5 Health: Shield 1", "harm a 3 / #= a.shield=0 / harm a 1 / #= a.shield=1 / harm a 2 / #= a.shield=0"),
        ("Wound: Push it", "attack a dust / #= dust>a=near hex>a=close"),
        ("Expire: Pull 1 Far Spark", "kill a / #= dust>a=close hex>a=near"),
        ("Aura: Lock Near, Tag lit", "gm ! / #= dust+lit dust+locked"),
        ("Aura: Boost Harm 1", "next ! / next ! / attack a dust / #= dust.health=6"),
        ("Flight, At half Health: Shield 1, Berserk 1, Splash 1", "harm a 5 / #= a.shield=1 a+berserk"),
    ],
)
def test_a_keyword_may_have_any_trigger(keywords, script):
    fight(f'add Foe near id=a health=9 harm=1 keywords="{keywords}" / start / {script}')


def test_a_form_keeps_its_health_unless_it_gives_one():
    variants = ({"name": "Two", "harm": 2, "keywords": "At 4 Health: Become Three"}, {"name": "Three", "health": 12})
    combat = boss("At half Health: Become Two", *variants, script="harm b 6 / #= b.health=6 b.harm=2")
    # Three inherits the line that made it Two, which has fired already.
    play("harm b 2 / #= b.health=12 b.harm=1 pool.spent=12 / harm b 7 / #= b.health=5 b.harm=1", combat)
    boss("At half Health: Become Two", *variants, script="harm b 9 / #= b.health=12 b.variant=Three")
    boss("At half Health: Become Two", *variants, script="harm b 12 / #= b.status=dead b.harm=1")


def test_an_expire_that_becomes_is_no_death_and_its_other_effects_fire():
    combat = boss("Expire: Harm 1 Near, Become Ghost, Shield 1", {"name": "Ghost"})
    play("kill b by=dust / #= b.status=active b.health=12 b.shield=1 dust.health=7 drops.owed=0", combat)
    play("kill b by=dust / #= b.status=dead b.killer=dust dust.health=6 drops.owed=1", combat)


def test_a_form_brings_and_takes_its_aura_and_its_immunity():
    shell = {"name": "Shell", "keywords": "Immune; Aura: Lock Near; Turn end: Become Boss"}
    combat = boss("At half Health: Become Shell", shell, script="harm b 6 / #= b+immune dust+locked")
    play("next ! / #= b-immune dust-locked b.health=6", combat)


def test_a_fight_keeps_the_forms_when_the_file_goes():
    combat = boss(
        "At half Health: Become Two", {"name": "Two", "keywords": "Expire: Become Three"}, {"name": "Three", "harm": 3}
    )
    combat.library.forget("enemy", "Boss")
    play("harm b 6 / kill b / #= b.status=active b.harm=3", combat)


def test_the_players_learn_only_that_it_changes():
    variant = {"name": "Zealot", "health": 77, "keywords": "Turn start: Gain 31 Spite, Boost Harm 13"}
    combat = boss("At 11 Health: Harm 1 Near, Become Zealot", variant)
    seen = []
    for command in ("harm b 1", "gm !"):
        state = combat.state
        combat.play(command)
        for event in combat.history.nodes[-1].step.events:
            seen.append(players.narrate(state, event))
            state = combat.system.apply(state, event)
    told = (
        f"{seen} {players.board(combat.state)} {players.to_json(combat.state)} {players.public(combat.state)}".lower()
    )
    assert "changes form" in told
    assert [secret for secret in ("zealot", "77", "spite", "31", "13", "11") if secret in told] == []


def test_set_changes_a_variant_and_keywords_with_no_triggers():
    combat = boss("Flight", {"name": "Big", "health": 20, "harm": 4}, {"name": "Sly", "keywords": "Aura: Lock Near"})
    play("harm b 2 / set b variant=sly / #= b.health=10 dust+locked / set b variant=big harm=5", combat)
    play("#= b.health=20 b.harm=5 dust-locked pool.spent=20 / harm b 3 / set b variant=none / #= b.health=9", combat)
    play('set b keywords="Immune; Expire: Harm 1 Near" / #= b+immune / kill b / #= dust.health=7', combat)
    refused(combat, "set b variant=bgi", "did you mean big")
    refused(combat, "set b keywords=Flihgt", "did you mean flight")
    refused(fight("add Foe near id=a health=1"), "set a variant=big", "no Variants")
    assert "only a reminder" in log(play('set b keywords="Wound: it laughs"', combat))


@pytest.mark.parametrize(
    ("table", "script", "note"),
    [
        ({"moves": "Push"}, "act b push", "only a reminder"),
        ({"moves": "Bite: Harm 2 if flanking"}, "act b bite", "none of its lines gives the tag 'flanking'"),
        ({"moves": "Bite: Harm everyone nearby"}, "act b bite", "only a reminder"),
        ({"moves": "Shove: Push 1 Clsoe Spark"}, "act b shove", "did you mean close"),
        ({"moves": "Gulp: Kill"}, "act b gulp", "must say whom"),
        ({"moves": "Bite: Harm 0, Become Mist"}, "act b become-mist", "is a move's name"),
        ({"keywords": "Expire: Become a ghost"}, "kill b / #= b.status=dead", "has no Variants"),
        (
            {"keywords": "Aura: Harm 1 to all Far enemies"},
            "add Foe near id=c health=1 / gm ! / #= c.health=1",
            "write Sparks",
        ),
    ],
)
def test_what_was_a_name_or_is_in_doubt_stays_a_reminder(table, script, note):
    table = {"name": "Boss", "health": 5, **table}
    play(f"{SQUAD} / add Boss near id=b / start / {script} / #= dust.health=8", combat_with(("enemy", table)))
    assert any(note in found for found in notices("enemy", table))


@pytest.mark.parametrize("move", ["Shove: Push it", "Shove: deals 2 Harm to a Near Spark"])
def test_a_script_need_not_name_a_target_for_what_was_once_a_reminder(move):
    combat = fight(f'add Foe near id=a health=9 moves="{move}" / act a shove / #= dust.health=8 dust>a=near')
    assert "no target was named" in log(combat)


@pytest.mark.parametrize(
    ("keyword", "cause"),
    [
        ("At half Health: Become Crackd", "did you mean cracked"),
        ("At half Health: Becom Cracked", "did you mean become"),
        ("At haf Health: Become Cracked", "did you mean at-half-health"),
        ("Harmd: Drain 1", "did you mean harmed"),
        ("Turn start: Push 1 Clsoe Spark", "did you mean close"),
        ("Turn start: Harm sun", "only a Spark has Sun"),
        ("Harmed:", "needs an effect"),
    ],
)
def test_a_slip_under_a_new_trigger_is_an_error(keyword, cause):
    with pytest.raises(Refusal, match=cause):
        notices("enemy", {"name": "Boss", "health": 5, "keywords": [keyword], "variant": [{"name": "Cracked"}]})


@pytest.mark.parametrize(
    ("keywords", "command"),
    [
        ("Wound: Disrupt one Power or mod", "attack a dust"),
        ("Expire: Disrupt 1 to 1 Far Spark for the combat", "kill a"),
        ("Aura: Harm 1 Near; Wound: Disrupt 1", "gm !"),
        ("Splash 1; Wound: Disrupt 1", "tag dust immune / attack a dust"),
        ("Wound: Disrupt 1", "turn dust / use duel a"),
    ],
)
def test_a_script_need_not_answer_a_disrupt_that_its_release_did_not_ask(keywords, command):
    combat = fight(f'add Foe near id=a health=9 harm=1 keywords="{keywords}" / start / {command}')
    assert "nothing is Disrupted" in log(combat)


def test_prose_under_a_trigger_is_a_reminder_when_it_fires():
    assert "the roof falls in" in log(boss("At half Health: the roof falls in", script="harm b 6"))
