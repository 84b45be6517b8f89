"""How lines are worded, read from a stat block, noted and completed, one case for each branch."""

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.effects import abilities, aims, stat_blocks
from nova_tui.systems.nova.effects.completion import completions
from nova_tui.systems.nova.effects.parser import read_effect
from nova_tui.systems.nova.effects.wording import worded
from nova_tui.systems.nova.effects.words import EFFECTS
from tests.effects.support import class_of, notices


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Heal 2 to 1 ally", "Heals 1 ally in range for 2."),
        ("Heal 1 to all Close", "Heals all allies at Close for 1."),
        ("Shield 1 to me, Heal 1", "Gains a shield of 1; heals 1."),
        ("Fuel Sun to all Near allies", "X Fuel to all allies out to Near (X is Sun)."),
        ("Tag lit to 2 enemies until my turn", "Lit on 2 enemies in range until its next turn."),
        ("Tag frail 2 to 1 enemy", "Frail 2 on 1 enemy in range this round."),
        ("Harm 1 to up to Sun enemies", "1 Harm to up to (Sun) enemies in range."),
        ("Harm 1 to a Near place, Tag lit", "1 Harm to all in a place out to Near; Lit on all there this round."),
        ("Go to a Far place, Harm 1 on the way", "Goes to a place out to Far; 1 Harm to all on the way."),
        ("Harm 1 to 1 enemy, Push it", "1 Harm to 1 enemy in range; pushes it one band away."),
        ("Harm 1 to 2 enemies, Push", "1 Harm to 2 enemies in range; pushes them one band away."),
        ("Kill 1 enemy, Kill all Close to it, Lock", "Kills 1 enemy in range; kills all Close to it; Locks them."),
        ("Kill 1 enemy, Kill all Close to it, Lock it", "Kills 1 enemy in range; kills all Close to it; Locks it."),
        ("Kill 2 enemies, Heal 1 to me, Push them", "Kills 2 enemies in range; heals 1; pushes them one band away."),
        ("Harmed: Harm 1", "Harmed: 1 Harm to the attacker."),
        ("At 3 Health: Boost Sun 1", "At 3 Health: gains +1 Sun for the combat."),
        ("Harm 2 to 1 enemy if moved else 1", "2 Harm to 1 enemy in range after a move (otherwise 1)."),
        ("Shield 1 if not moved, else Heal 1", "Gains a shield of 1 if it has not moved; otherwise heals 1."),
        ("Heal 1 if not injured, Heal 1 if marked", "Heals 1 unless injured; heals 1 if Marked."),
        ("Heal 1 if 2 Heat, Heal 1 if not 2 Heat", "Heals 1 with at least 2 Heat; heals 1 with under 2 Heat."),
        ("Spend all Heat, Summon 2 giant rat", "Spends all Heat; summons 2 giant rat."),
        ("Gain 1 Heat per Close enemy, Heal 1 per Heat", "Gains 1 Heat per enemy at Close; heals 1 per Heat."),
        ("Kill 2 enemies, Heal 1 per target to me", "Kills 2 enemies in range; heals 1 per target."),
        ("Kill 1 injured marked enemy", "Kills 1 injured Marked enemy in range."),
    ],
)
def test_a_line_in_words(line, words):
    assert worded([aims.for_spark(abilities.read_line(line), None)]) == words


@pytest.mark.parametrize(
    ("host", "typed", "read"),
    [
        ("use", "Lock Near", "Lock Near"),
        ("use", "Harm 2 to Near", "Harm 2 Near"),
        ("use", "Harm 3, Close", "Harm 3 Close"),
        ("use", "2 Harm at Far", "Harm 2 Far"),
        ("use", "- Harm1", "Harm 1"),
        ("use", "Weaken Sun 1 round Near", "Weaken Sun 1 round Near"),
        ("use", "Weaken Moon by 2 for the next turn", "Weaken Moon 2 turn"),
        ("use", "Summons 2 Rats", "Summon 2 Rats"),
        ("use", "Summon 2 Rat if moved", "Summon 2 Rat if moved"),
        ("use", "Harm 1 and Drain 1", "Harm 1 | Drain 1"),
        ("use", "Near Sparks take 1 Harm and lose 1 Fuel", "Harm 1 to all Near Sparks | Drain 1 to all Near Sparks"),
        ("use", "Sparks take 1 Harm", "Harm 1 to all Far Sparks"),
        ("use", "Heals an ally for 2", "Restore 2"),
        ("use", "Lose 1 to me", "Lose 1 to me"),
        ("use", "Harm 1. It roars", "Harm 1 | (It roars)"),
        ("use", "If it is angry, Harm 1, Push it", "(If it is angry) | Harm 1 | (Push it)"),
        ("use", "If it is angry, Harm 1 it", "(If it is angry, Harm 1 it)"),
        ("use", "Harm 1, else Heal 1", "Harm 1 | (else Heal 1)"),
        ("use", "Harm 1, roars, stamps", "Harm 1 | (roars, stamps)"),
        ("harmed", "Harm 1 if injured", "Harm 1 if injured"),
        ("harmed", "Near Sparks lose 1 Fuel", "Drain 1 to all Near Sparks"),
        ("aura", "Sparks take 1 Harm", "Harm 1 Close"),
        ("aura", "All Sparks take 1 Harm", "Harm 1 Far"),
    ],
)
def test_what_a_stat_blocks_text_is_read_as(host, typed, read):
    """Reminders are in brackets."""
    effects = stat_blocks.read_effects(typed, host)
    assert " | ".join(f"({one})" if one.kind == "text" else str(one) for one in effects) == read


@pytest.mark.parametrize(
    ("host", "typed"),
    [
        *(("use", text) for text in ("Lock the door", "Look around", "Weaken the walls", "Summon help", "Kill")),
        *(("use", text) for text in ("It roars. It stamps", "Harm 1 and roars", "Sparks are locked for the round")),
        *(("harmed", text) for text in ("Beckon the others to come", "Becomes angry at last", "Pish tosh")),
        *(("aura", text) for text in ("Lock to 1 Spark", "The target takes 1 Harm", "Heals an ally for 2")),
    ],
)
def test_prose_that_looks_like_an_effect_is_a_reminder(host, typed):
    assert [(one.kind, one.detail) for one in stat_blocks.read_effects(typed, host)] == [("text", typed)]


@pytest.mark.parametrize(
    ("host", "typed", "cause"),
    [
        ("use", "Harm", "needs one number"),
        ("use", "Hram 2 at Near", "did you mean harm"),
        ("use", "If it is angry, Hram 2", "did you mean harm"),
        ("use", "Lcok", "did you mean lock"),
        ("use", "Weaken 1", "needs an Attribute"),
        ("use", "Weaken Sun", "needs one number"),
        ("harmed", "Becme Very Angry", "did you mean become"),
        ("harmed", "Pushh all Near Sparks", "did you mean push"),
        ("harmed", "else Harm 1", "must follow an effect that has an 'if'"),
        ("harmed", "Boost 1", "an Attribute first"),
        ("harmed", "Tag", "a condition or a label"),
    ],
)
def test_a_near_miss_in_a_stat_block_is_refused(host, typed, cause):
    with pytest.raises(Refusal, match=cause):
        stat_blocks.read_effects(typed, host)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("Hram 2 to all", "unknown effect 'Hram'; did you mean harm?"),
        ("Hram them all", ""),
        ("Harm Rage to 1 Spark", "unknown number 'rage'"),
        ("Harm 1 to 1 soggy Spark", "none of its lines gives the tag 'soggy'"),
    ],
)
def test_why_a_line_is_only_a_reminder(typed, why):
    assert stat_blocks.why_only_a_reminder(typed, "use", stat_blocks.NO_NAMES) == why


@pytest.mark.parametrize(("typed", "count"), [("Hound", 1), ("2 Hound", 2), ("3x Hound", 3), ("Hound x4", 4)])
def test_a_follower_is_counted_as_people_write_it(typed, count):
    follower = stat_blocks.read_follower(typed)
    assert (follower.count, follower.enemy) == (count, "Hound")


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("Harm 1 to 1 enemy, Fuel 1", "does nothing to an enemy; add 'to me'"),
        ("Drain 1 to all Close", "does nothing to an enemy"),
        ("Harm 1 to 1 enemy, Drain 1 to all Close to it", "does nothing to an enemy"),
        ("Harm 1 to 1 enemy, Tag bulwark", "if it is for the Spark, add 'to me'"),
        ("Heal 1 to all Close, Harm 1", "is for allies; if it is for an enemy, give it an aim"),
        ("Heal 1 to 1 Spark, Kill", "is for allies; if it is for an enemy, give it an aim"),
        ("Shield 1 to me, Harm 1", "is for the Spark itself; if it is for an enemy, give it an aim"),
        ("Berserk 1", "is only a label on a Spark"),
        ("Harmed: Harm 1 to me", "sets Harmed off again, until the Spark falls"),
        ("Tag stuned to 1 enemy", "did you mean stunned?"),
    ],
)
def test_a_slip_gets_its_note(line, note):
    assert notices("class", class_of(line))[-1].endswith(note)


@pytest.mark.parametrize(
    "line", ["Harm 1 to 1 enemy, Heal 1 to it", "Harm 1 to me", "Tag sworn to me", "Berserk 1 to 1 enemy"]
)
def test_an_aim_that_is_spelt_out_gets_no_note(line):
    assert notices("class", class_of(line)) == []


@pytest.mark.parametrize(
    ("typed", "context", "endings"),
    [
        ("Boost ", {}, "Sun|Moon|Shade|Harm"),
        ("Spend ", {}, "Sun|Moon|Shade|Fuel|all"),
        ("Spend 1 ", {"others": ["Gain 1 Heat"]}, "Heat"),
        ("Gain 1+", {}, "Sun|Moon|Shade|Fuel"),
        ("Harm 1 ", {}, "to|if|per|there|on the way"),
        ("Harm 1 to 1 enemy ", {}, "if|per|Close to it|Close to them|there|on the way"),
        ("Harm 1 to all N", {}, "ear"),
        ("Harm 1 to 1 enemy if moved else ", {}, "Sun|Moon|Shade|Fuel"),
        ("Heal 1 if not mo", {}, "ved"),
        ("Heal 1 per He", {"others": ["Gain 1 Heat"]}, "at"),
        ("Summon 1 ", {"enemies": ["Rat"]}, "Rat"),
        ("Become ", {"spark": False, "variants": ["Big"]}, "Big"),
        ("Untag so", {"others": ["Tag soggy"]}, "ggy"),
        ("Tag lit through my next t", {}, "urn"),
        ("Be", {}, "rserk"),
        ("Be", {"spark": False}, "come|rserk"),
        ("Ex", {}, ""),
        ("Ex", {"spark": False}, "pire:"),
        ("Harm 1; Tu", {}, "rn start:|rn end:"),
        ("Harm 1, Tu", {}, ""),
        ("Harm S", {"spark": False}, ""),
        ("Heal 1 if moved", {}, ""),
    ],
)
def test_all_that_is_offered(typed, context, endings):
    assert "|".join(whole.removeprefix(typed) for whole in completions(typed, **context)) == endings


@pytest.mark.parametrize("kind", EFFECTS)
def test_whom_each_effect_is_for_when_it_has_no_aim_and_whether_it_takes_a_duration(kind):
    typed = {"go": "Go to 1 Near", "kill": "Kill", "push": "Push", "pull": "Pull"}.get(kind, EFFECTS[kind].example)
    (effect,) = read_effect(typed)
    assert effect.hostile is (
        kind in ["harm", "tag", "kill", "go", "push", "pull", "drain", "lock", "disrupt", "weaken"]
    )
    assert effect.aimed is (kind not in ("summon", "gain", "spend", "become"))
    if kind in ("tag", "boost", "lock", "disrupt", "weaken"):
        assert read_effect(f"{typed} this round")[0].until == "round"
    elif effect.aimed:
        with pytest.raises(Refusal, match="takes no duration"):
            read_effect(f"{typed} this round")


@pytest.mark.parametrize("trigger", ["Wound", "Expire", "Aura"])
def test_the_books_triggers_are_for_enemies_alone(trigger):
    with pytest.raises(Refusal, match="only an enemy has"):
        abilities.read_line(f"{trigger}: Harm 1")
