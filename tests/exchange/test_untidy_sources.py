"""Sheets that were laid out for people to read, and stat blocks in people's own words."""

import pytest

from tests.exchange.support import ods, xlsx

EEL = {"name": "Eel", "health": 3, "harm": 2}


def test_a_merged_cell_counts_in_each_of_its_rows(bring, tmp_path):
    rows = [["Faction", "Name", "HP"], ["Reef", "Eel", 3], ["", "Crab", 4], ["", "Gull", 1]]
    found = bring(xlsx(tmp_path / "foes.xlsx", merged=["A2:A3"], Foes=rows))
    assert [fields.get("faction") for fields in found.values()] == ["Reef", "Reef", None]


def test_merged_cells_errors_and_bare_formulas_in_ods(bring, tmp_path):
    def text(words, more=""):
        return f'<table:table-cell office:value-type="string" {more}><text:p>{words}</text:p></table:table-cell>'

    error = text("#DIV/0!", 'table:formula="of:=1/0" office:string-value="" calcext:value-type="error"')
    covered, bare = "<table:covered-table-cell/>", '<table:table-cell table:formula="of:=1+1"/>'
    rows = [
        text("Reef", 'table:number-rows-spanned="2"') + text("Eel") + text("3") + error,
        covered + text("Crab") + text("4") + bare,
        '<table:table-cell table:formula="of:=T(0)" table:number-columns-repeated="2"><text:p/></table:table-cell>',
    ]
    extra = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    found = bring(ods(tmp_path / "foes.ods", [["Faction", "Name", "HP", "Harm"]], extra))
    assert (found["Eel"]["notes"], bring.status) == ("Harm: #DIV/0!", 0)
    assert found["Crab"] == {"name": "Crab", "health": 4, "faction": "Reef", "notes": "Harm: =1+1"}


def test_errors_and_formulas_with_no_value_are_not_taken_for_blanks(bring, tmp_path):
    name = '<c r="A{}" t="inlineStr"><is><t>{}</t></is></c>'.format
    extra = (
        f'<row r="2">{name(2, "Eel")}<c r="B2"><v>3</v></c><c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c></row>'
        f'<row r="3">{name(3, "Crab")}<c r="B3"><f>B2+1</f><v /></c></row>'
        f'<row r="4">{name(4, "Gull")}<c r="B4"><v>1</v></c><c r="C4" t="str"><f>""</f><v></v></c></row>'
    )
    found = bring(xlsx(tmp_path / "foes.xlsx", extra, Foes=[["Name", "HP", "Harm"]]))
    assert [fields.get("notes") for fields in found.values()] == ["Harm: #DIV/0!", None]
    assert "row 3, column B" in (fault := bring.result["entries"][1]["fault"])
    assert "'=B2+1' is a formula with no value" in fault


def test_a_sheet_with_no_names_is_named_in_the_question(bring, tmp_path):
    book = xlsx(tmp_path / "foes.xlsx", Foes=[["Name", "HP"], ["Eel", 3]], Levels=[["Level", "HP"], [1, 3]])
    assert not bring(book) and "no column in sheet 'Levels' is known to be Name" in bring.err


def test_a_hidden_sheet_is_read_only_when_named(bring, tmp_path):
    sheets = {"Old": [["Name", "HP"], ["Eel", 9]], "New": [["Name", "HP"], ["Eel", 3]]}
    book = xlsx(tmp_path / "foes.xlsx", hidden=["Old"], **sheets)
    assert bring(book, "--dry-run") == {"Eel": {"name": "Eel", "health": 3}}
    assert "'Old' is hidden" in bring.remarks
    assert bring(book, "--sheet", "old")["Eel"]["health"] == 9


@pytest.mark.parametrize(
    "header", ["Name,Stats,Attack\n,HP,Damage", "Name,HP,Attack\n,Max,Damage", "Name,Stats,\nName,HP,Damage"]
)
def test_a_header_of_two_rows(bring, header):
    assert bring(f"{header}\nEel,3,2\n") == {"Eel": EEL}
    assert bring.status == 0


def test_rows_with_no_header_keep_their_first(bring):
    found = bring("Eel\t3\t2\nCrab\t4\t1\n", "--map", "B=health", "--map", "C=harm")
    assert list(found) == ["Eel", "Crab"]
    assert found["Eel"] == EEL


def test_melee_and_ranged_columns_and_mixed_abilities(bring):
    found = bring("Name,HP,Melee Damage,Ranged Damage,Abilities\nEel,3/3,2,1,Flight|Slip away\n")
    more = {"range": "close", "attacks": ["1 near"], "keywords": ["Flight"], "moves": ["Slip away"]}
    assert found["Eel"] == EEL | more | {"notes": "HP: 3/3"}


@pytest.mark.parametrize(
    "block",
    [
        "Eel: 3 Health, 2 Harm. Flight.",
        "Eel (3 HP, 2 Harm)\nFlight",
        "Eel\n3 Health\n2 Harm\n◈ Flight",
        "Eel - 3 HP\nHarm: 2; Flight",
        "1. Eel — Health 3, Harm 2, Flight",
        "Eel\nHarm: 2 Health: 3 Keywords: Flight",
    ],
)
def test_figures_in_either_order_with_keywords_after_them(bring, block):
    assert bring(block) == {"Eel": EEL | {"keywords": ["Flight"]}}


@pytest.mark.parametrize("move", ["- Mend: 2 Health", "Mend - 2 Health", "Mend, 2 Health a round"])
def test_a_move_that_names_health_is_no_enemy(bring, move):
    assert list(bring(f"Eel\nHealth 3\nMoves:\n{move}\n")) == ["Eel"]
    assert bring.status == 0


def test_prose_is_kept_as_typed_and_a_title_is_listed(bring):
    found = bring(
        "# Reef\n\n## EEL\nLong, thin.\nHealth 3\nMOVES\n> Bite the\nhand that feeds\nVARIANTS\n> Giant: +2 Health\n"
    )
    assert found["Eel"]["moves"] == ["Bite the hand that feeds"]
    assert found["Eel"]["notes"] == "Long, thin.\nVARIANTS\nGiant: +2 Health"
    assert "line 1 is outside any table: 'Reef'" in bring.remarks


@pytest.mark.parametrize("text", ["{}", "```toml\r\n{}```\r\n"])
def test_a_pack_is_known_by_its_text_as_when_it_is_pasted(bring, text):
    pack = '[[enemy]]\nname = "Eel"\nhealth = 3\nharm = 2\n\n[[enemy]]\nname = "Ghost"\n'
    assert bring(text.format(pack), name="mail.txt") == {"Eel": EEL, "Ghost": {"name": "Ghost"}}


def test_a_wiki_link_for_a_name_makes_no_pack(bring):
    assert bring("[[Eel]]\nHealth = 3\nHarm = 2\n") == {"Eel": EEL}


def test_a_last_enemy_called_total_comes_back_from_a_sheet(bring, tmp_path):
    bring("Name,HP\nTotal,2\nEel,3\n")
    bring.run("pack", "enemy", "eel", "total", "-o", tmp_path / "out.csv")
    assert list(bring(tmp_path / "out.csv")) == ["Eel", "Total"]
    assert bring.outcomes == ["unchanged", "unchanged"]
