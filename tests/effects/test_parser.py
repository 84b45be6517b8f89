"""The parser: what it reads, what it refuses, and that any text gives one or the other."""

from random import Random

import pytest

from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.abilities import read_line
from nova_tui.systems.nova.effects.completion import completions
from nova_tui.systems.nova.effects.wording import worded
from nova_tui.systems.nova.effects.words import DURATIONS, EFFECTS, TRIGGERS
from nova_tui.systems.nova.prep.keywords import read_keyword, read_move

HEADS = [
    *(word.example for word in EFFECTS.values()),
    *("Harm sun+1", "Heal fuel", "Harm Charge", "Spend all Charge", "Tag frail 2", "Tag on fire", "Boost Harm 1"),
    *("Push", "Kill", "Go to", "else Harm 1", "Summon moon Gloom Tick", "Gain 2 Dark Charge", "harm [3]"),
]
CLAUSES = [
    *DURATIONS.values(),
    *("to me", "to it", "to them", "to 1 Near enemy", "to all Close to it", "to a Far place", "there", "on the way"),
    *("to up to sun other injured marked Far allies", "to 2 Sparks", "to all enemies there", "Near", "to all"),
    *("to 1 enemy Close to them", "if moved", "if not marked", "if 2 Charge", "if injured else 1", "per Charge"),
    *(
        "per Close enemy",
        "per target",
        "if harmed",
        "per infected enemy",
        "and Lock",
        "else Push it",
        "round",
        "to Close enemies",
    ),
]
LOOSE = [word for phrase in (*HEADS, *CLAUSES) for word in phrase.split()]
NOISE = [*",:;+.-[]()&'", "0", "-1", "1.5", "1234567", "２", "²", "٣", "ß", "İ", "🔥", "\x00", "a" * 90, ""]
TRIGGER_TEXTS = [*(f"{word.written}: " for word in TRIGGERS.values()), "At 3 Health: ", "", "", "", ""]


def lines(count, seed):
    """Sound lines, and the same with words dropped, swapped or put in."""
    rng = Random(seed)
    for _ in range(count):
        effects = (
            " ".join([rng.choice(HEADS), *rng.sample(CLAUSES, rng.randint(0, 2))]) for _ in range(rng.randint(1, 2))
        )
        words = (rng.choice(TRIGGER_TEXTS) + ", ".join(effects)).split()
        for _ in range(rng.choice([0, 0, 1, 1, 3])):
            index = rng.randrange(len(words) + 1)
            words[index : index + rng.randint(0, 1)] = [rng.choice(rng.choice([LOOSE, NOISE]))]
        yield " ".join(words)


def reading(read, text):
    try:
        return read(text)
    except Refusal as refusal:
        assert len(str(refusal)) > 10, text
        return None


def test_any_text_gives_a_reading_or_an_error_and_a_reading_reads_back():
    found = {text: line for text in lines(3000, 1) if (line := reading(read_line, text)) and line.effects}
    assert len(found) > 500
    for text, line in found.items():
        assert read_line(str(line)) == line, text
        assert worded([aims.for_spark(line, None)]).endswith("."), text


def test_so_does_an_enemys_keyword_or_move():
    played = 0
    for text in lines(1200, 2):
        read = read_keyword if ":" in text else lambda text: read_move(f"Bite: {text}")
        found = reading(read, text)
        if found and found.effects and all(effect.kind != "text" for effect in found.effects):
            played += 1
            again = read_move if hasattr(found, "name") else read_keyword
            assert again(str(found)).effects == found.effects, text
    assert played > 200


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("harm 3 if moved else 2 to 1 close enemy", "Harm 3 to 1 Close enemy if moved else 2"),
        ("Deal 2 Harm to an enemy at Near.", "Harm 2 to 1 Near enemy"),
        ("HARM [2] to each injured enemy within Far", "Harm 2 to all injured Far enemies"),
        ("Heal sun + 1 to Close allies", "Heal Sun+1 to all Close allies"),
        ("Ｈａｒｍ ２ to myself", "Harm 2 to me"),
        ("start of turn：gain 1 charge", "Turn start: Gain 1 Charge"),
        ("at 4 hp: shield 2 and then push all close enemies", "At 4 Health: Shield 2, Push all Close enemies"),
        ("Tag close only for the fight", "Tag close-only for the combat"),
        ("Kill it if marked else Harm 1", "Kill it if marked, else Harm 1"),
        ("Boost sun +1 until my next turn", "Boost Sun 1 until my turn"),
        ("Harm 1 if Charge 3", "Harm 1 if 3 charge"),
    ],
)
def test_a_line_may_be_typed_in_many_ways(typed, meant):
    assert read_line(typed) == read_line(meant)
    assert str(read_line(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Hram 2", "unknown effect 'Hram'; did you mean harm"),
        ("Turn strat: Harm 1", "unknown trigger 'Turn strat'; did you mean turn-start"),
        ("Harm 2 to 1 enmy", "unknown side 'enmy'; did you mean enemy"),
        ("Harm 2 to tehm", "unknown aim 'tehm'; did you mean them"),
        ("Boost Snu 1", "unknown Attribute 'Snu'; did you mean sun"),
        ("Lock until my trun", "did you mean until my turn"),
        ("Harm 2 to 1 enemy at Naer", "unknown range 'Naer'; did you mean near"),
        ("Harm", "needs an amount"),
        ("Harm 1.5", "whole number"),
        ("Push 2", "needs an aim"),
        ("Shield 2 this round", "Shield takes no duration"),
        ("Gain 1 Fuel", "Fuel is no counter"),
        ("Gain 1 Charge to it", "takes no aim"),
        ("Go to", "needs an aim"),
        ("Harm 1 to me to it", "at most one aim"),
        ("Harm 1 else 2", "an 'if' before it"),
        ("Expire: Harm 1", "only an enemy has Expire"),
        ("Become Cracked", "only an enemy has Variants"),
        ("At 0 Health: Harm 1", "would never fire"),
        ("On kill:", "needs an effect"),
    ],
)
def test_an_error_names_the_word_and_the_nearest(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_line(typed)


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("Ha", "Harm"),
        ("Turn s", "Turn start:"),
        ("Harm s", "Harm Sun"),
        ("Harm 2 t", "Harm 2 to"),
        ("Harm 2 to 1 N", "Harm 2 to 1 Near"),
        ("Harm 2 to 1 Near e", "Harm 2 to 1 Near enemy"),
        ("Harm 1 to all Close t", "Harm 1 to all Close to it"),
        ("Harm 1; On kill: Fu", "Harm 1; On kill: Fuel"),
        ("Harm 1, Tag st", "Harm 1, Tag stunned"),
        ("Tag stunned until m", "Tag stunned until my turn"),
        ("Gain 1 Charge; Spend all C", "Gain 1 Charge; Spend all Charge"),
        ("Harm 3 if m", "Harm 3 if moved"),
        ("Go to a N", "Go to a Near place"),
        ("Boost H", "Boost Harm"),
    ],
)
def test_a_half_typed_word_is_completed(typed, first):
    assert completions(typed)[0] == first


def test_only_what_could_follow_is_offered():
    assert completions("Shield 2 un") == completions("Exp") == completions("Bec") == []
    assert completions("Exp", spark=False) == ["Expire:"]
    assert completions("Expire: Become B", spark=False, variants=["Bare Clapper"]) == ["Expire: Become Bare Clapper"]
    assert completions("Summon 2 Gloom T", enemies=["Gloom Tick", "Hound"]) == ["Summon 2 Gloom Tick"]
    assert completions("Harm C", others=["Turn start: Gain 1 Charge"]) == ["Harm Charge"]
    for text in lines(60, 3):
        assert all(found.lower().startswith(text.lower()) for found in completions(text))
