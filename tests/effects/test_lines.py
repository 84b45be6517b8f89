"""What each word does in a Spark's line, and how a sheet words it."""

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.figures import sheets
from tests.effects.support import class_of, fight, notices
from tests.nova.support import refused, warned
from tests.support import log, play

RAT = ("enemy", {"name": "Rat", "health": 2, "harm": 1})


def counter(combat, name="charge"):
    return sheets.counter(combat.state.units["me"], name)


def text_of(combat):
    return combat.system.sheet(combat.state, "me").abilities[0].text


@pytest.mark.parametrize(
    ("line", "script"),
    [
        ("Push 1 Near enemy", "use zap b / #= me>b=far me>c=near"),
        ("Push all Close enemies, Harm 1", "use zap / #= me>a=near a.health=8 b.health=9"),
        ("Pull all Near enemies", "use zap / #= me>a=close me>b=close me>c=close"),
        ("Shield 2 to me", "use zap / #= me.shield=2 / undo / shield me 3 / use zap / #= me.shield=3"),
        ("Shield 2", "use zap / #= me.shield=2"),
        ("Harm 1 to 1 enemy, Heal 2 to 1 other ally", "harm pal 3 / use zap b pal / #= b.health=8 pal.health=5"),
        ("Harm 1 to all Close enemies, Fuel 1 to 1 Spark", "use zap me / #= a.health=8 me.fuel=6"),
        ("Harm 1 to 2 enemies, Shield 1 to 1 ally", "use zap a b next-target=pal / #= b.health=8 pal.shield=1"),
        ("Harm 2 to 1 Near enemy, Harm 1 to 1 enemy Close to it", "use zap b / #= b.health=7 c.health=8"),
        ("Harm 1 to 1 Near enemy, Harm 1 to all Close to it, Tag lit to it", "use zap b / #= b+lit c-lit"),
        ("Harm 1 to 1 Near enemy, Harm 1 to all Close to it, Tag lit to them", "use zap b / #= b-lit c+lit"),
        ("Harm 1 to a Near place, Tag lit", "use zap b / #= b.health=8 c+lit a-lit me>b=near"),
        ("Go to a Near place, Harm 1", "use zap near / #= me>a=near b.health=9 / undo / use zap b / #= c.health=8"),
        ("Go to 1 enemy, Harm 3 if moved else 1", "use zap b / #= b.health=6 / undo / use zap a / #= a.health=8"),
        ("Kill all Near enemies if marked else Harm 1", "tag b marked / use zap / #= b.status=dead c.health=8"),
        ("Harm 2 to all enemies if injured else 1", "harm b 1 / use zap / #= b.health=6 c.health=8"),
        ("Harm 1 to all enemies if not marked", "tag b marked / use zap / #= b.health=9 c.health=8"),
        ("Harm 1 to 1 enemy if moved, else Shield 1 to me", "use zap a / #= a.health=9 me.shield=1"),
        ("Shield 1 if moved, else Go to a Far place", "use zap far / #= me>a=far me.shield=0"),
        ("Shield 1 if not moved, else Go to a Far place", "use zap / #= me>a=close me.shield=1"),
        ("Go to a Far place, Harm 2 on the way", "use zap far / #= a.health=9 b.health=7 c.health=7"),
        ("Harm 3 to 1 enemy, Harm 1 on the way", "place c far / use zap c / #= a.health=9 b.health=8 c.health=6"),
        ("Harm 2 per Near enemy to 1 enemy", "use zap a / #= a.health=3"),
        ("Harm 1 to all Close units", "use zap / #= a.health=8 me.health=5 pal.health=5"),
        ("Untag locked to 1 ally", "tag pal locked / use zap pal / #= pal-locked"),
        ("Boost Sun 2 to me, Harm sun to 1 enemy", "use zap a / #= me.sun=5 a.health=4"),
        ("Summon 2 Rat", "use zap / #= r1.kind=ally r2.kind=ally me>r1=close pool.spent=27"),
        ("Tag lit to 1 enemy until my turn", "use zap a / next ! / #= a+lit / turn me / #= a-lit"),
        ("Tag lit to 1 enemy through my next turn", "use zap a / next ! / turn me / #= a+lit / end / #= a-lit"),
        ("Tag sworn to me for the mission", "use zap / finish / #= me+sworn"),
    ],
)
def test_a_line_does_what_it_says(line, script):
    fight(class_of(line), "a close, b near, c at b", script, others=[RAT])


def test_mods_add_to_every_harm_band_and_count():
    table = class_of("Harm 2 to 1 Close enemy, Harm 1 to all Close to it")
    combat = fight(table, "a close, b near, c at b", mods="zap:finder,zap:lethal")
    assert text_of(combat) == "3 Harm to 1 enemy out to Near; 2 Harm to all Close to it."
    play("use zap b / #= b.health=6 c.health=7", combat)
    combat = fight(table, "a close, b close, c close", mods="zap:split-mind,zap:overclock")
    play("use zap a b overclock / #= a.health=5 b.health=5 c.health=7", combat)


@pytest.mark.parametrize(
    ("lines", "text"),
    [
        ("Harm 3 if moved else 2 to 1 Close enemy", "3 Harm to 1 enemy at Close after a move (otherwise 2)."),
        ("Go to 1 Far enemy, Harm sun+moon to it", "Goes to 1 enemy out to Far; 5 Harm to it."),
        (
            "Heal sun, Tag taunted to all Near enemies until my turn",
            "Heals 3; Taunted on all enemies out to Near until its next turn.",
        ),
        (
            "Harm Charge+1 to moon allies; Harmed: Gain 1 Charge",
            "X Harm to 2 allies out to Far (X is Charge + 1). Harmed: gains 1 Charge.",
        ),
        ("Harm 1 to 1 enemy; On kill: Fuel 1 to me", "1 Harm to 1 enemy out to Far. On kill: gains 1 Fuel."),
    ],
)
def test_a_sheet_words_the_lines_with_final_numbers(lines, text):
    assert text_of(fight(class_of(lines), "")) == text


def test_the_authors_own_text_wins():
    assert text_of(fight(class_of("Harm sun to 1 enemy", text="Zaps for {harm}."), "")) == "Zaps for 3."


def test_a_counter_is_gained_spent_corrected_and_shown():
    combat = fight(class_of("Spend 2 Charge, Harm 3 to 1 enemy", passive=["Turn start: Gain 1 Charge"]), "a near")
    assert "Charge 1" in map(str, combat.system.sheet(combat.state, "me").figures)
    warned(combat, "use zap a", "spends 2 Charge, and Me has 1")
    assert counter(play("tag me charge 5 / use zap a / #= a.health=6", combat)) == 3
    assert counter(play("finish", combat)) == 0


def test_a_trigger_that_cannot_spend_stops():
    combat = fight(class_of(passive=["Turn end: Gain 1 Charge, Spend 2 Charge, Shield 3"]), "", "end / #= me.shield=0")
    assert counter(play("next ! / turn me / end / #= me.shield=3", combat)) == 0


def test_a_counter_that_doubles_stays_within_the_limit():
    table = class_of(passive=["Harmed: Gain 999999 Charge, Gain Charge Charge per Charge"])
    assert counter(fight(table, "", "harm me 1 / harm me 1")) == 999_999


def test_harmed_answers_the_attacker_unless_it_falls_or_is_disrupted():
    combat = fight(class_of(passive=["Harmed: Harm 2"]), "a close harm=1", "attack a me / #= a.health=7")
    play("harm me 1 / #= a.health=7 / tag me disrupted disrupt=hum / attack a me / #= a.health=7", combat)
    play("untag me disrupted / set me health=1 / attack a me / #= a.health=7 me.status=dormant", combat)


def test_a_spark_has_thresholds_too():
    script = "harm me 2 / #= me.shield=0 / harm me 1 / #= me.shield=2 / harm me 3 / #= me.shield=0 me.health=2"
    fight(class_of(passive=["At half Health: Shield 2"]), "", script)


def test_a_powers_on_kill_counts_its_own_kills_and_a_passives_any():
    table = class_of("Harm 9 to 1 enemy", "On kill: Harm 9 to all Close to it", passive=["On kill: Gain 1 Charge"])
    combat = fight(table, "a near, b at a, c far, d at c", "use zap a / #= b.status=dead")
    assert counter(combat) == 2
    assert counter(play("kill c by=me / #= d.health=9", combat)) == 3


def test_a_choice_in_a_trigger_is_kept_when_the_step_is_played_again():
    table = class_of("Harm 9 to 1 enemy", "On kill: Harm 1 to 1 enemy")
    combat = fight(table, "a near, b near, c near", "note x / use zap a on-kill=c")
    play(f"strike {len(combat) - 1} / #= a.status=dead b.health=9 c.health=8", combat)


def test_a_chain_that_cannot_end_is_refused():
    table = class_of(passive=["Harmed: Heal 9 to me, Harm 1 to it"])
    combat = fight(table, 'a close keywords="Harmed: Restore 9, Harm 1"')
    refused(combat, "harm a 1 by=me", "cascade that does not end")
    combat = fight(
        table,
        " | ".join(
            f'{foe} close health=9999 keywords="Harmed: Restore 9999, Harm 1 to all Close units"' for foe in "abc"
        ),
    )
    refused(combat, "harm a 1", "cascade that does not end")


def test_the_gm_gives_a_boost():
    combat = fight(class_of("Harm sun to 1 enemy"), "a close harm=1", "boost me sun / boost me harm 2 until=round")
    play("#= me.sun=4 / use zap a / #= a.health=3 / next ! / turn me / heal a 9 / use zap a / #= a.health=5", combat)
    play("boost a harm 2 / attack a me / #= me.health=3 / boost me moon until=mission", combat)
    refused(combat, "boost a sun", "only its Harm")
    play("finish / #= me.sun=3 me.moon=3", combat)


def test_a_boost_until_used_lasts_for_one_use():
    combat = fight(class_of("Harm 1 to 2 enemies"), "a close harm=1, b close", "boost me a harm until=used")
    play(
        "boost me moon until=used / use zap a b / #= a.health=7 b.health=7 me.moon=3 / use zap a ! / #= a.health=6",
        combat,
    )
    play("roll me moon dice=6,6,6 / #= me.moon=2 me-boosted / attack a me / attack a me / #= me.health=3", combat)


def test_boosted_is_still_a_label():
    assert "Boosted" in log(fight(class_of("Harm 1"), "", "tag me boosted / #= me+boosted me.sun=3"))


@pytest.mark.parametrize(
    ("lines", "script", "note"),
    [
        (["Harm 2", "Heal 1"], "use zap a / #= a.health=8", "add 'to me'"),
        (["Tag frail", "Harm 1"], "use zap a / #= a.health=8 a+frail", "it plays as 'Harm 1, Tag frail'"),
        (["Harm 1", "Harm 2"], "use zap a / #= a.health=7", "it plays as 'Harm 2'"),
        (["Tag stuned"], "use zap a / #= a+stuned", "did you mean stunned"),
        (["Tag stunned for 2 rounds"], "use zap a / #= a+stunned-for-2-rounds", "is only a label"),
    ],
)
def test_a_power_for_the_first_release_plays_as_it_did_with_a_note(lines, script, note):
    fight(class_of(*lines), "a near", script)
    [found] = notices("class", class_of(*lines))
    assert note in found


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Harm 2 to 1 enemy, Shield 1", "add 'to me'"),
        ("Harm 2 to 1 enemy, Fuel 1", "does nothing to an enemy"),
        ("Heal 1 to me, Harm 2", "is for the Spark itself"),
        ("Harm 1 to it", "no aim comes before it"),
        ("Harm 1 to 1 burning enemy", "only where you tag it yourself"),
        ("Tag weakened to 1 ally", "write 'Weaken Sun 1'"),
        ("Turn start: Shield 1", "using it does nothing"),
    ],
)
def test_a_likely_slip_gets_a_note(line, note):
    [found] = notices("class", class_of(line))
    assert note in found


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (class_of("Harm snu to 1 enemy"), "ability 'Zap': effects: .*unknown number 'snu'; did you mean sun"),
        (class_of("Harm 1 to 1 Clsoe enemy"), "unknown word 'clsoe'; did you mean close"),
        (class_of("Harm 1 to 1 Near enmy"), "did you mean enemy"),
        (class_of("Harm 1 if mvoed"), "did you mean moved"),
        (class_of("Spend 1 Chrage", passive=["Harmed: Gain 1 Charge"]), "did you mean charge"),
        (class_of("Spend 1 Charge"), "no line gains 'charge'"),
        (class_of("Summon 1 Gloom Tik"), "did you mean gloom-tick"),
        (class_of("Harm 1, else Harm 2"), "must follow an effect that has an 'if'"),
        (class_of(passive=["Harm 1"]), "needs a trigger"),
    ],
)
def test_a_class_with_a_bad_line_is_refused_once(table, cause):
    with pytest.raises(Refusal, match=cause) as refusal:
        notices("class", table)
    assert len(refusal.value.args) == 1
