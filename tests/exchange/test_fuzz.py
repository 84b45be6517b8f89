"""Whatever comes in is refused with a cause, or gives entries that read."""

import csv
import io
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.exchange.formats.delimited import read_delimited
from nova_tui.exchange.formats.grid import filled_rows
from nova_tui.exchange.importing import Choices, plan_import
from nova_tui.exchange.sources import from_bytes
from nova_tui.storage.content.library import Library
from tests.exchange.support import xlsx
from tests.exchange.test_formats import ROWS, TEXTS
from tests.exchange.test_layouts import LAYOUTS

KINDS = systems.load("nova").rules().kinds
PIECES = [
    *("\n", "\n\n", ",", ";", "\t", "|", '"', "'", ":", "(", ")", "**", "- ", "#", "|---|", "\0", "\x1b[2J", "İ", "²"),
    *("Name", "Health", "HP 3", "Harm", "Moves:", "Variant of", "Elite", "2d6", "9" * 30, "has none", "a.toml", "ſ"),
    *("<table>", "</td>", "<tr>", "<li>", "<!--", "<![x", "> ", "---\n", "```", "&a ", "*a", "<<: ", "{", "]", "? "),
]
EDITS = st.lists(st.tuples(st.integers(0, 200), st.integers(0, 6), st.sampled_from(PIECES) | st.text(max_size=3)))


def attempt(data, suffix=""):
    library = Library("nova")
    with suppress(Refusal):
        for entry in plan_import(from_bytes(data, "fuzz", "fuzz", suffix), library, KINDS, Choices()).entries:
            assert bool(entry.fault) == (entry.outcome in ("refused", "taken"))
            assert entry.fault or (entry.name and "health" in entry.table and "\\x1b" not in repr(entry.table))


@settings(max_examples=400)
@given(st.sampled_from([pair for pair in (TEXTS | LAYOUTS).items() if isinstance(pair[1], str)]), EDITS)
def test_damaged_text(sample, edits):
    name, text = sample
    for place, length, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + length :]
    attempt(text.encode(errors="replace"), Path(name).suffix)


@settings(max_examples=60)
@given(st.binary(max_size=200), st.integers(0, 2_000))
def test_damaged_bytes(tmp_path, noise, place):
    book = xlsx(tmp_path / "foes.xlsx", Foes=ROWS).read_bytes()
    attempt(noise)
    attempt(book[:place] + noise + book[place + len(noise) :])


@given(st.lists(st.lists(st.text('ab ,;"\n\t', max_size=5), min_size=1, max_size=4)), st.sampled_from(",;\t"))
def test_any_cells_that_a_spreadsheet_writes_come_back(rows, delimiter):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator="\n").writerows(rows)
    assert read_delimited(file.getvalue(), delimiter).rows == filled_rows(list(enumerate(rows, 1)))
