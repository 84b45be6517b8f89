"""What becomes of each row and cell, and of the GM's files."""

import pytest

from nova_tui.core.limits import CONTENT_PIECES
from nova_tui.storage.folders import Folders
from tests.exchange.support import content_bytes, stored


@pytest.mark.parametrize(
    ("cell", "health"),
    [
        ("7 (2d6)", 7),
        ("2d6", 7),
        ("1d4+1", 3),
        ("d8 - 1", 3),
        ("2W6+1d4", 9),
        ("12 HP", 12),
        ("1,200", 1200),
        ("３", 3),
    ],
)
def test_numbers_and_dice(bring, cell, health):
    assert bring(f"Name;Health\nEel;{cell}")["Eel"]["health"] == health


@pytest.mark.parametrize("cell", ["lots", "VARIES", "None", "null", "", "3-5", "2.5", "3,000", "0", "#REF!", "2k"])
def test_an_unreadable_health_refuses_its_row_alone(bring, cell):
    assert list(bring(f"Title\nName;Harm;Health\nEel;1;{cell}\nLamp;1;2")) == ["Lamp"]
    assert (bring.status, stored("lamp").block.health) == (1, 2)
    assert "foes.csv, row 3, column C (Health): 'Eel'" in bring.err


def test_a_row_with_no_name_is_refused(bring):
    assert list(bring("HP,Name\n3,\n2,Lamp")) == ["Lamp"]
    assert "row 2, column B (Name): it has no name" in bring.err


def test_what_no_field_takes_goes_to_the_notes_and_is_listed(bring):
    fields = bring(
        'Name,HP,Harm,Range,Keywords,Size,Notes,Followers\nEel,3,VARIES,Melee,Flight | Sly,Big,"Wet.\nCold.",2 Elvers'
    )["Eel"]
    notes = "Wet.\nCold.\nHarm: VARIES\nRange: Melee\nKeywords: Sly\nSize: Big\nFollowers: 2 Elvers"
    assert fields == {"name": "Eel", "health": 3, "keywords": ["Flight"], "notes": notes}
    assert all(word in bring.remarks.lower() for word in ("varies", "melee", "sly", "'size'", "elvers"))
    assert (bring.status, stored("eel").block.notes) == (0, notes)


def test_several_attack_columns_are_several_attacks(bring):
    bring("Name,HP,Attack 1 Damage,Range 1,Attack 2 Damage,Range 2\nEel,3,1d6,Close,1,Far")
    assert [(attack.harm, attack.range.id) for attack in stored("eel").block.attacks] == [(3, "close"), (1, "far")]


def test_columns_can_be_matched_by_hand(bring):
    sheet = "Namn,Kroppspoäng,Harm,Nr\nEel,3,2,7"
    assert bring(sheet) == {}
    assert "--map" in bring.err
    flags = ("--map", "kroppspoäng=HP", "--map", "C=notes", "--map", "Nr=none")
    assert bring(sheet, *flags) == {"Eel": {"name": "Eel", "health": 3, "notes": "Harm: 2"}}
    bring(sheet, "--map", "Kropspoäng=health")
    assert "did you mean kroppspoäng" in bring.err
    bring(sheet, "--map", "Nr=helth")
    assert "did you mean health" in bring.err


def test_a_repeated_name_is_numbered_and_an_exact_copy_comes_once(bring):
    sheet = "Name,HP\nEel,3\nEel,4\nEel,3\nEel 2,9"
    assert {name: fields["health"] for name, fields in bring(sheet).items()} == {"Eel": 3, "Eel 3": 4, "Eel 2": 9}
    assert "imported once" in bring.remarks


def test_a_dry_run_and_a_second_import_change_nothing(bring):
    sheet = "Name,HP,Size,Keywords\nEel,1d6,Big,Flight\nEel,4"
    bring(sheet, "--dry-run")
    assert (bring.outcomes, content_bytes()) == (["added"] * 2, {})
    bring(sheet)
    before = content_bytes()
    for flags in ((), ("--replace",)):
        bring(sheet, *flags)
        assert (bring.status, bring.outcomes, content_bytes()) == (0, ["unchanged"] * 2, before)


def test_a_taken_name_is_replaced_only_on_request_and_in_its_own_place(bring):
    own = Folders.locate().content / "mine.toml"
    own.parent.mkdir()
    own.write_bytes(b'# Mine\n[[enemy]]\nname = "Eel"\nhealth = 1 # frail\n\n[[enemy]]\nname = "Crow"\nhealth = 2\n')
    before, sheet = own.read_bytes(), "Name,HP\nEel,5\nScrap Runner,9\nLamp,1"
    bring(sheet)
    assert (bring.status, bring.outcomes, own.read_bytes()) == (1, ["taken", "taken", "added"], before)
    assert "--replace" in bring.err
    bring(sheet, "--replace")
    assert (bring.status, own.read_bytes()) == (0, before.replace(b"= 1", b"= 5"))
    assert stored("scrap-runner").block.health == 9


def test_thousands_of_rows_go_into_files_that_load(bring):
    bring("Name,HP,Notes\n" + "".join(f'Eel {n},{n},"a, b, c, d, e, f, g, h"\n' for n in range(1, 3_101)))
    assert (bring.status, stored("eel-3100").block.health) == (0, 3_100)
    assert bring.run("check").status == 0


@pytest.mark.parametrize("system", ["miasma", "novacore", "novus", "quantum"])
def test_the_other_systems_take_their_enemies_too(bring, system):
    bring("Monster,Hit Points,Colour\nEel,7,Grey", "--system", system)
    sheet = stored("eel", system=system)
    assert (sheet.numbers["health"], sheet.about) == (7, "Colour: Grey")


def test_check_points_out_a_spreadsheet_in_the_content_folder(bring):
    Folders.locate().content.mkdir()
    (Folders.locate().content / "foes.xlsx").write_bytes(b"")
    assert bring.run("check").status == 0
    assert "nova-tui import" in bring.out


def test_a_write_never_makes_a_file_too_long_to_read(bring):
    own = Folders.locate().content / "mine.toml"
    own.parent.mkdir()
    own.write_text(before := f'# {"," * (CONTENT_PIECES - 9)}\n[[enemy]]\nname = "Eel"\nhealth = 1\n')
    bring(f"Name;HP;Notes\nEel;2;{'a, ' * 20}", "--replace")
    assert (bring.status, own.read_text(), "lines and commas" in bring.err) == (1, before, True)
