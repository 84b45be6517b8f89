"""Sources and packs that are refused whole, each with its cause."""

import zipfile

import pytest

from nova_tui.core.limits import CONTENT_BYTES, TEXT_LENGTH
from nova_tui.exchange import limits
from nova_tui.storage.folders import Folders
from tests.exchange.support import xlsx

EEL = '[[enemy]]\nname = "Eel"\nhealth = 3\n'
SHEET = [["Name", "HP"], ["Eel", 3]]


@pytest.mark.parametrize(
    ("name", "text", "flags", "cause"),
    [
        ("a.toml", EEL, "--sheet x", "no columns or sheets to choose"),
        ("a.toml", "", "", "holds no entries"),
        ("a.toml", '[[enmy]]\nname = "Eel"', "", "did you mean enemy"),
        ("a.toml", "#" * (CONTENT_BYTES + 1), "", "over a pack's limit"),
        ("a.csv", "Name,HP\nEel,3", "--sheet x", "it has no sheets"),
        ("a.csv", f'Name,HP\nEel,3\n"{"x" * 200_000}', "", "row 3: a cell is far too long"),
        ("a.txt", "\n" * (limits.LINES + 1), "", "lines, which is the limit"),
        ("a.yaml", "hp: \x07", "--encoding utf-8", "it is not YAML"),
        ("a.zip", "PK\x03\x04", "", "not an archive"),
    ],
    ids=lambda value: value[:20],
)
def test_a_source_is_refused(bring, name, text, flags, cause):
    assert not bring(text, *flags.split(), name=name) and cause in bring.err


def test_a_workbook_is_refused_for_its_form_or_for_the_cells_of_all_its_sheets(bring, tmp_path):
    path = xlsx(tmp_path / "a.xlsx", Foes=SHEET)
    assert not bring(path, "--encoding", "cp1252") and "says its own encoding" in bring.err
    for part, method, cause in (("xl/workbook.bin", 0, "binary .xlsb"), ("x", zipfile.ZIP_BZIP2, "unusual way")):
        with zipfile.ZipFile(path, "a", method) as archive:
            archive.writestr(part, "x")
        assert not bring(path) and cause in bring.err
    far_corner = '<row r="3000"><c r="CV3000"><v>1</v></c></row>'
    assert not bring(xlsx(path, far_corner, One=SHEET, Two=SHEET)) and "cells, which is the limit" in bring.err


def test_notes_that_are_too_long_are_cut_with_a_remark(bring):
    for length, is_cut in ((TEXT_LENGTH, False), (TEXT_LENGTH + 1, True)):
        notes = bring(f"Name,HP,Notes\nEel,3,{'x' * length}", "--dry-run")["Eel"]["notes"]
        assert (len(notes), "is left out" in bring.remarks) == (TEXT_LENGTH, is_cut)


def test_a_name_that_the_gm_has_twice_is_not_replaced(bring):
    (folder := Folders.locate().content).mkdir()
    for name in ("one.toml", "two.toml"):
        (folder / name).write_text(EEL)
    assert not bring("Name,HP\nEel,4", "--replace") and bring.outcomes == ["refused"]
