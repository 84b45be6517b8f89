"""Whatever is in a file, reading it gives entries or refusals: never a crash, and never a hang."""

import re
import tomllib
from contextlib import suppress
from random import Random

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from nova_tui.checking import ContentChecker
from nova_tui.core.errors import Refusal
from nova_tui.storage.folders import Folders
from nova_tui.storage.toml.mending import mended, sections
from nova_tui.systems.nova.effects.stat_blocks import read_follower
from nova_tui.systems.nova.effects.words import SHORT_DURATIONS
from nova_tui.systems.nova.prep import keywords
from nova_tui.systems.nova.prep.carry import read_standing
from tests.content.support import FORMATS, fixture, written

WORDS = [
    *keywords.NAMES,
    *SHORT_DURATIONS,
    *re.split(" ", "sun moon close far all none at to and deal for health fuel dead Rat"),
    *re.split(" ", ": : , , ; [ ] ( ) . + - 0 1 2 +1 -1 3.7 ² ٣ ３ 1234567"),
]
ODD_VALUES = [
    *('""', '" "', '":"', '"/"', '"-"', '"x2"', '"none"', '"\\u0000"', '"a:b:c"', '"x.toml"', '"~nobody/x"', '"²"'),
    *("0", "-1", "3.7", "nan", "inf", "true", "1979-05-27", "[]", "[[]]", "[1]", '[""]', "{}", "[{}]", "{ a = 1 }"),
    *('{ harm = "" }', '{ "" = 1 }', f'"{"a" * 300}"'),
]
ODD_BYTES = [*(bytes([byte]) for byte in b"\"'[]{}=.,#\\\n \x00\x1b\xff"), b'"""', "“".encode(), "’".encode()]
READERS = (
    keywords.read_keyword,
    keywords.read_move,
    keywords.read_command,
    keywords.read_attack,
    read_follower,
)


def faults(tmp_path, data):
    return list(ContentChecker(Folders.locate(), [written(tmp_path, data)]).faults())


def phrases(count, seed=1):
    rng = Random(seed)
    return (rng.choice([" ", " ", " ", ""]).join(rng.choices(WORDS, k=rng.randint(1, 6))) for _ in range(count))


def test_what_a_keyword_reader_accepts_reads_back_from_its_own_wording():
    for text in phrases(2000):
        for read in (*READERS, read_standing):
            try:
                parsed = read(text)
            except Refusal:
                continue
            if isinstance(parsed, keywords.Move):
                again = keywords.read_move(str(parsed))
                assert (again.name, again.effects) == (parsed.name, parsed.effects), text
            else:
                assert read(str(parsed)) == parsed, text


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "Expire: Harm 3 Close") for typed in ("Expire - Harm 3 Close", "EXPIRE: deal 3 harm to close.")),
        ("Expire: Harm [3], Far", "Expire: Harm 3 Far"),
        ("Wound： Drain1 and Lock", "Wound: Drain 1, Lock"),
        ("Splash 1.", "Splash 1"),
    ],
)
def test_a_keyword_in_other_words_is_not_taken_for_a_reminder(typed, meant):
    assert keywords.read_keyword(typed) == keywords.read_keyword(meant)


def test_commands_and_followers_in_other_words():
    assert {str(keywords.read_command(typed)) for typed in ("+ 1 Harm: Rat", "Harm +1: Rat")} == {"+1 Harm: Rat"}
    assert {str(read_follower(typed)) for typed in ("Rat x2", "2x Rat", "2 × Rat")} == {"2 Rat"}


@pytest.mark.parametrize(
    ("read", "typed", "cause"),
    [
        (keywords.read_keyword, "Wound: Lokc", "did you mean lock"),
        (keywords.read_command, "+1 Hram: Rat", "did you mean harm"),
        (keywords.read_command, "Protcet 1: Rat", "did you mean protect"),
    ],
)
def test_a_slip_that_would_silently_do_nothing_is_refused(read, typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


def test_prose_stays_a_reminder():
    (effect,) = keywords.read_keyword("Expire: It screams, and the lights go out and stay out").effects
    assert (effect.kind, effect.detail) == ("text", "It screams, and the lights go out and stay out")


@settings(max_examples=60)
@given(st.text(max_size=30))
def test_any_text_is_a_keyword_or_is_refused(text):
    for read in (*READERS, read_standing):
        with suppress(Refusal):
            assert read(text) is not None


@pytest.mark.parametrize("name", FORMATS)
def test_odd_values_are_read_or_named(name, tmp_path):
    lines, rng = fixture(name).split("\n"), Random(1)
    for number in (number for number, line in enumerate(lines) if " = " in line):
        for odd in rng.sample(ODD_VALUES, 2):
            text = "\n".join([*lines[:number], f"{lines[number].split(' = ')[0]} = {odd}", *lines[number + 1 :]])
            assert all("typed.toml" in fault for fault in faults(tmp_path, text))


@pytest.mark.parametrize("name", FORMATS)
def test_damaged_bytes_are_read_or_named(name, tmp_path):
    rng = Random(1)
    for _ in range(25):
        data = bytearray(fixture(name).encode())
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data[at : at + rng.randrange(3)] = rng.choice(ODD_BYTES)
        assert all("typed.toml" in fault for fault in faults(tmp_path, bytes(data)))


TEXTS = st.text("a “”‘’\"'\\#=[]\n\xa0", max_size=12) | st.sampled_from(["x = True", "\n[[Enemy]]\na b = 1\n"])


@settings(max_examples=100)
@given(st.dictionaries(TEXTS, TEXTS | st.lists(TEXTS, max_size=2) | st.booleans(), max_size=3), st.booleans())
def test_mending_never_changes_what_good_toml_says(table, multiline):
    text = tomli_w.dumps({"enemy": [table]}, multiline_strings=multiline)
    assert tomllib.loads(mended(text)) == tomllib.loads(text)


@settings(max_examples=100)
@given(st.text("a.“”‘’\"'\\#=[]\n \xa0\u2028", max_size=30))
def test_mending_keeps_every_line_and_sections_keep_every_character(text):
    assert mended(text).count("\n") == text.count("\n")
    assert "".join(section.text for section in sections(text)) == text


@pytest.mark.parametrize(
    ("piece", "count", "cause"),
    [
        ("#", 1_000_001, "limit of 1 MB"),
        ("a=1\n", 200_000, "limit is 40,000"),
        ("1,", 400_000, "limit is 40,000"),
        ("[[enemy]]\n", 2_001, "limit is 2,000"),
        ("a.", 50_000, "nested more than"),
        ('"\\', 50_000, "line 1"),
        ("[[a\n", 9_000, "line 1"),
    ],
)
def test_files_that_once_took_minutes_are_refused_with_one_fault(piece, count, cause, tmp_path):
    (fault,) = faults(tmp_path, piece * count)
    assert cause in fault
