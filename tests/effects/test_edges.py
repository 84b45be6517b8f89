"""What lines do at their edges: several effects together, odd targets, and amounts of nothing."""

import pytest

from nova_tui.core.errors import Refusal
from tests.effects.support import class_of, combat_with
from tests.effects.support import fight as fight_of_class
from tests.nova.support import SQUAD, fight
from tests.support import log, play

FOE = "add Foe near id=a health=9 harm=1"


@pytest.mark.parametrize(
    ("line", "script"),
    [
        ("Shield 2 to me", "shield me 1 / use zap / #= me.shield=2"),
        ("Tag frail to 1 enemy", "use zap a / harm a 1 by=me / #= a.health=7"),
        ("Tag frail 2 to 1 enemy", "use zap a / harm a 1 by=me / #= a.health=6"),
        ("Tag lit to 1 enemy", "use zap a / next ! / #= a-lit"),
        ("Boost Sun 1 to 1 enemy", "use zap a / #= a-boosted"),
        ("Boost Sun 1 per Far marked enemy", "use zap / #= me-boosted"),
        ("Summon 1 Scrap Runner per Far marked enemy", "use zap / #= r1=absent"),
        ("Drain 9 to me, Fuel 1 to me", "use zap / #= me.fuel=1"),
        ("Push all Close units", "use zap / #= me>a=near me>b=near me>pal=near"),
        ("Gain 2 Heat, Spend 1 Heat, Harm Heat to 1 enemy", "use zap a / #= a.health=8"),
        ("Gain 2 Heat, Spend all Heat, Shield 1 if not Heat", "use zap / #= me.shield=1"),
        ("Gain 2 Heat, Shield 1 if 2 Heat, Lose 1 if 3 Heat", "use zap / #= me.shield=1 me.health=6"),
        ("Harm 1 to 1 enemy if moved", "use zap / #= a.health=9"),
        ("Harm 1 to all Near enemies, Tag lit if harmed", "tag b immune / use zap / #= b-lit c+lit"),
        ("Harm 1 to all injured enemies", "harm b 1 / use zap / #= a.health=9 b.health=7"),
        ("Kill 1 enemy, Heal 1 to it", "use zap a / #= a.status=dead a.health=0"),
        ("Harm 1 to all other Close units", "use zap / #= me.health=6 pal.health=5"),
    ],
)
def test_a_sparks_line(line, script):
    fight_of_class(class_of(line), "a close, b near, c at b", script)


def test_a_hit_and_its_blast_are_worked_out_together_whatever_follows_them():
    """If the hit landed first, the Aura would be gone and the blast would do its whole Harm."""
    power = class_of("Harm 9 to 1 Near enemy, Harm 2 to all Close to it, Shield 1 to me")
    foes = 'b near keywords="Aura: Allies take 1 less Harm" health=2 | c at b'
    fight_of_class(power, foes, "use zap b / #= b.status=dead c.health=8")


@pytest.mark.parametrize(
    ("keywords", "script"),
    [
        ("At half Health: Shield 5", "harm a 4 / #= a.shield=0 / harm a 1 / #= a.shield=5"),
        ("At 6 Health: Shield 1", "harm a 2 / #= a.shield=0 / harm a 1 / #= a.shield=1 / harm a 2 / #= a.shield=0"),
        ("Harmed: Harm 1", "harm a 1 by=a / #= a.health=8"),
        ("On kill: Shield 2", "add Rat near id=r health=1 / harm r 1 by=a / #= a.shield=0"),
        ("Turn start: Harm 1 to all Close units", "gm ! / #= a.health=9"),
        ("Harmed: Berserk 1", "harm a 1 / harm a 1 / place a at dust / gm ! / attack a dust / #= dust.health=5"),
        ("Turn start: Summon 1 Scrap Runner", "gm ! / #= r1.kind=enemy dust>r1=near"),
    ],
)
def test_an_enemys_keyword(keywords, script):
    fight(f'{FOE} keywords="{keywords}" / start / {script}')


def test_half_of_an_even_health_is_low_enough():
    fight('add Foe near id=a health=8 keywords="At half Health: Shield 5" / start / harm a 4 / #= a.shield=5')


def test_a_move_stops_once_its_user_has_died():
    fight(f'{FOE} moves="M: Kill me, Harm 2 to all Far Sparks" / start / gm ! / act a m / #= dust.health=8')


def test_a_move_says_when_its_target_is_no_spark():
    combat = fight(f'{FOE} moves="M: Drain 1" / add Oda at a id=oda side=ally health=3 / start / gm ! / act a m oda')
    assert "is no Spark, so Drain does nothing" in log(combat)


@pytest.mark.parametrize(("script", "status"), [("tag b marked", "active"), ("", "dead")])
def test_an_expire_becomes_only_if_its_condition_holds(script, status):
    table = {"name": "Boss", "health": 4, "keywords": "Expire: Become Risen if marked", "variant": [{"name": "Risen"}]}
    play(
        f"{SQUAD} / add Boss near id=b / start / {script} / kill b / #= b.status={status}",
        combat_with(("enemy", table)),
    )


def test_a_summon_that_summons_without_end_is_refused():
    table = {"name": "Imp", "health": 1, "keywords": "Expire: Summon 1 Imp, Kill all Close allies"}
    with pytest.raises(Refusal, match="does not end"):
        play(f"{SQUAD} / add Imp near id=i / start / kill i", combat_with(("enemy", table)))


def test_an_expire_that_becomes_changes_the_form_only_once():
    variants = [{"name": "Ghost", "keywords": "Flight"}, {"name": "Ghoul"}]
    table = {"name": "Boss", "health": 4, "keywords": "Expire: Become Ghost, Become Ghoul", "variant": variants}
    combat = play(f"{SQUAD} / add Boss near id=b / start / kill b", combat_with(("enemy", table)))
    assert combat.state.units["b"].block.variant == "Ghost"


def test_a_powers_own_trigger_plays_for_its_spark_only_while_it_stands():
    power = class_of("Harm 1 to 1 enemy", "Turn start: Harm 1 to 1 enemy")
    with pytest.raises(Refusal, match="turn-start="):
        fight_of_class(power, "a close, b close")
    fight(f'{FOE} keywords="Turn start: Kill me; Turn start: Harm 2 Near" / start / gm ! / #= dust.health=8')
