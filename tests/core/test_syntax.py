from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.core.text import clean

AWKWARD = st.text(st.sampled_from(list("ab1 ,,==\"\\!#'“”„.-é火\u0301\u00a0\x1b\t")), max_size=14)
WORDS = (AWKWARD | st.text(max_size=6)).map(clean)
KEYS = st.sampled_from(["id", "dice", "12.slash", "max-health"])


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("USE Dash h1", Command("use", ("Dash", "h1"))),
        ('add "Glass Moth" near !', Command("add", ("Glass Moth", "near"), force=True)),
        ("add “Glass Moth” near", Command("add", ("Glass Moth", "near"))),
        (r'action "a \"big\" leap"', Command("action", ('a "big" leap',))),
        ("spark O'Neil pyre", Command("spark", ("O'Neil", "pyre"))),
        ("roll ash sun Dice = 2, 4 ,1", Command("roll", ("ash", "sun"), (("dice", "2,4,1"),))),
        ('pc Ro powers="A b",c, "D e"', Command("pc", ("Ro",), (("powers", "A b,c,D e"),))),
        ("drops dice=1, id=x", Command("drops", (), (("dice", "1,"), ("id", "x")))),
        ('note a = b "c!', Command("note", ('a = b "c!',))),
        ("\ufeff\tharm  h1\u00a02\r", Command("harm", ("h1", "2"))),
        ("  # a comment", None),
        ("", None),
    ],
)
def test_lines_as_people_type_them(line, expected):
    assert syntax.parse(line) == expected


@pytest.mark.parametrize(
    ("line", "cause"),
    [('add "Moth near', "not closed"), ("add x health=", "one side is missing"), ("a=b", "verb"), ("!", "verb")],
)
def test_nonsense_names_its_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        syntax.parse(line)


@settings(max_examples=120)
@given(st.lists(WORDS, max_size=3), st.lists(st.tuples(KEYS, WORDS), max_size=3), st.booleans())
def test_a_command_written_out_reads_back_the_same(words, options, force):
    command = Command("add", tuple(words), tuple(options), force)
    assert syntax.parse(str(command)) == command


@settings(max_examples=150)
@given(st.tuples(st.sampled_from(["", "add ", "note ", "add id="]), AWKWARD, AWKWARD).map("".join) | st.text())
@example('"" a')
@example("add ,=1")
@example("note!")
def test_any_line_is_refused_or_reads_the_same_when_written_out(line):
    command = None
    with suppress(Refusal):
        command = syntax.parse(line)
    assert command is None or syntax.parse(str(command)) == command
