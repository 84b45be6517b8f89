"""The readers of numbers, attacks, names and cells, each at its edges."""

import pytest

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.core.limits import NAME_LENGTH, NESTING
from nova_tui.exchange import attacks, cells, limits, names, numbers, sources
from nova_tui.exchange.formats import data, delimited, grid, workbook_survey
from nova_tui.exchange.formats.markup import DataBlock, TextLine, read_markup
from nova_tui.exchange.headers import Headers
from nova_tui.storage.content.library import Library

ENEMY = systems.load("nova").rules().kinds["enemy"]
RANGES = ("close", "near", "far", "beyond")
HEADERS, READER = Headers(ENEMY, {}), cells.CellReader(ENEMY, Library("nova"))


def results(function, cases):
    return {case: function(case) for case in cases}


def test_plain_numbers():
    cases = {"−3": -3, "3.00": 3, "3.000": None, "1 200": 1200, "1,2E+3": 1200, "1.25e+1": None, "9" * 10: None}
    assert results(numbers.plain_number, cases) == cases


def test_leading_numbers():
    cases = {"3/3": 3, "3/4": None, "[3]": 3, "3 slashing": 3, "3 or 4": None, "3k": None, "3*": 3}
    assert results(numbers.leading_number, cases) == cases


def test_a_roll_is_its_average_rounded_down_and_never_below_nothing():
    cases = {"d6": "3", "3d6": "10", "2d8+3": "12", "2d6-1d4": "4", "1d4-9": "0", "a 1d2 b": "a 1 b"}
    assert results(numbers.with_averages, cases) == cases


def test_attacks_in_another_games_words():
    cases = {
        "Beak (Close): 1 damage": "1 Close",
        "Bite, damage: 2": "2",
        "Claw 2d6": "7",
        "3 (near or far)": "3 Far",
        "3 slashing, 1 at Far": "3 Close, 1 Far",
        "3 slashing, 2 times": "3 Close",
        "Bite 2-4 damage": "",
        "Grab 2": "",
    }
    assert results(lambda text: attacks.plain_attack(text, RANGES, harm_first=True), cases) == cases
    assert attacks.plain_attack("3 bites", RANGES, harm_first=False) == ""
    assert attacks.ranges_in("Far or close, melee, at Arm", RANGES) == (
        ["close", "far"],
        "unknown range 'melee' and 'Arm'",
    )


@pytest.mark.parametrize(
    ("key", "cell", "value", "kept"),
    [
        ("health", "HP: 3", 3, ""),
        ("health", "Big.\nHP: 3", 3, "Big.\nHP: 3"),
        ("health", "=B2", None, "=B2"),
        ("harm", "has none", "none", ""),
        ("harm", "2 at Close\n1 at Near", "2 at Close, 1 at Near", ""),
        ("harm", "Bite 2 damage", 2, "Bite 2 damage"),
        ("harm", "-1", None, "-1"),
        ("range", "none", None, ""),
        ("range", "close or far", "far", "close or far"),
        ("elite", "Elite", True, ""),
        ("elite", "1.0", True, ""),
        ("elite", "0.0", False, ""),
        ("elite", "2", None, "2"),
        ("keywords", "None", "none", ""),
        ("keywords", "- Flight\n- Splash 1", ["Flight", "Splash 1"], ""),
        ("keywords", "Sly, Flight, Shy", ["Flight"], "Sly, Shy"),
        ("attacks", "Bite (Far): 2 damage; Roar", ["2 Far"], "Bite (Far): 2 damage; Roar"),
    ],
)
def test_what_a_cell_gives_its_field_and_what_goes_to_the_notes(key, cell, value, kept):
    reading = READER.read(key, cell)
    assert (reading.value, reading.kept, bool(reading.why)) == (value, kept, bool(kept))


@pytest.mark.parametrize("text", ["=1", "-", "Total", "'=1", "'tis", "Eel", "", "'"])
def test_a_guarded_cell_comes_back_the_same(text):
    assert cells.unguarded(cells.guarded(text)) == text
    assert (cells.guarded(text) == text) is (text in ("'tis", "Eel", "", "'"))


def test_evidence_of_names():
    longest = "x" * NAME_LENGTH
    cases = {"Eel 2": True, "e017": False, "12": False, longest: True, f"{longest}x": False}
    assert results(names.is_words, cases) == cases
    cases = {"a b c c": True, "a b b b": False, "a b 1 2": True, "a 1 2": False, "": False}
    assert results(lambda column: names.are_names(column.split()), cases) == cases
    assert [names.are_names(["x " * count]) for count in (8, 9)] == [True, False]
    assert [names.is_sentence("x " * count) for count in (10, 11)] == [False, True]
    cases = {"bog lamp": True, "Lamp of the Bog": True, "Bog lamp": False, "iron Lamp": True}
    assert results(names.is_titled, cases) == cases
    cases = {"Combat stats": True, "Tier 1": True, "Tier 1 Solo": False, "Eel": False}
    assert results(names.is_section, cases) == cases


def test_columns_are_lettered_as_in_a_spreadsheet():
    cases = {0: "A", 25: "Z", 26: "AA", 52: "BA", 702: "AAA"}
    assert results(grid.column_letter, cases) == cases and list(map(grid.column_index, cases.values())) == list(cases)


def test_a_header_scores_by_its_fields_if_one_is_the_name_or_the_health():
    cases = {"Name": 0, "Name HP": 2, "Harm Range": 0, "HP Harm x Range": 3}
    assert results(lambda header: HEADERS.score(header.split()), cases) == cases


def test_the_delimiter_of_an_unknown_table_is_that_of_most_rows():
    cases = {"a;b\nc;d,e\nf;g": ";", "a,b\nc": "", "a,b\nc,d\ne": ",", "a|b|c,d\ne|f|g,h": "|"}
    assert results(delimited.commonest_delimiter, cases) == cases
    assert delimited.find_delimiter("sep=^\nName,HP", HEADERS) == "^"
    assert delimited.read_delimited("sep=^\na^ b\n\nc^", "^").rows == [(1, ["a", "b"]), (3, ["c"])]
    assert delimited.read_delimited('"a\tb', "\t").rows == [(1, ['"a', "b"])]


@pytest.mark.parametrize(
    ("check", "most"),
    [
        (limits.check_size, limits.ROWS),
        (lambda count: limits.check_size(0, columns=count), limits.COLUMNS),
        (lambda count: limits.check_size(0, cells=count), limits.CELLS),
        (lambda count: read_markup("x" * count), limits.LINE_LENGTH),
        (limits.check_unpacked, limits.UNPACKED_BYTES),
        (limits.check_data, NESTING),
        (lambda count: limits.check_data(0, values=count), limits.CELLS),
        (lambda count: limits.check_data(0, characters=count), limits.BYTES),
        (lambda count: data.parse_json("[" * count + "1" + "]" * count), NESTING),
        (lambda count: data.parse_yaml("[" * count + "]" * count), NESTING),
        (lambda count: delimited.read_delimited("x," * count, ","), limits.COLUMNS),
        (lambda count: sources.from_bytes(bytes(count), "big", "big"), limits.BYTES),
    ],
)
def test_a_limit_is_allowed_and_one_more_is_not(check, most):
    check(most)
    with pytest.raises(Refusal, match="limit"):
        check(most + 1)


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("- {name: Eel, hp: 3}\n- {name: Ox, health: 4}", [["name", "hp"], ["Eel", "3"], ["Ox", "4"]]),
        ("bog_eel: {hp: 3}", [["name", "hp"], ["Bog Eel", "3"]]),
        ("e017: {hp: 3}", [["key", "hp"], ["e017", "3"]]),
        ("{name: Eel, body: {hp: 3}}", [["name", "hp"], ["Eel", "3"]]),
        ("{name: Eel, day: {hp: 3}, night: {hp: 4}}", [["name", "hp"], ["Day", "3"], ["Night", "4"]]),
        ("{name: Eel, hp: 3, stats: {hp: 9, x: 1}}", [["name", "hp", "x"], ["Eel", "3", "1"]]),
        ("{name: Eel, hp: {value: 0, max: 3}}", [["name", "hp", "hp details"], ["Eel", "3", "value: 0"]]),
        ("{name: Eel, hp: {min: 2, max: 3}}", [["name", "hp details"], ["Eel", "min 2, max 3"]]),
        (
            "{hp: 3, moves: {Bite: Harm 1}, x: [a, b], y: ~}",
            [["hp", "moves", "x", "y"], ["3", "Bite: Harm 1", "a; b", ""]],
        ),
        (
            "{hp: 3, moves: [{name: Bite, text: Ow, cost: 1}, {name: Hide}]}",
            [["hp", "moves"], ["3", "Bite: Ow, cost 1\nHide"]],
        ),
        ("defaults: &d {hp: 3, x: 1}\nEel: {<<: [*d], x: 2}", [["name", "hp", "x"], ["Eel", "3", "2"]]),
        ("a: [{x: 1}]\nb: [{y: 1}, {y: 2}]", [["y"], ["1"], ["2"]]),
    ],
)
def test_data_as_a_table(text, table):
    assert [row.cells for row in data.read_data(data.parse_yaml(text), HEADERS).rows] == table


def test_a_fault_in_data_names_its_line():
    for parse, text in ((data.parse_json, "[\n1,\n}"), (data.parse_yaml, "a: 1\nb: 2\nc: ]")):
        with pytest.raises(Refusal, match="line 3 is not"):
            parse(text)
    assert data.parse_json('[true, null, 1.50, {"a": "b"}]') == [True, None, "1.50", (("a", "b"),)]


def test_each_line_of_markup_knows_where_it_stands():
    text = (
        "---\na: 1\n---\n## Eel\nOne\nTwo ![x](y)\n\n- Three\n  - **HP** 4\n\n> Five\n\n"
        "```\n• Six\n```\n| a | b |\n|-|\n| c<br>d | [[e]] |\n\n<script>no</script>\n<h3>Seven <odd></h3>"
    )
    assert read_markup(text) == [
        DataBlock(2, "a: 1"),
        TextLine(4, "Eel", heading=2, opens=True),
        TextLine(5, "One"),
        TextLine(6, "Two"),
        TextLine(8, "Three", bullet=True, depth=1, opens=True),
        TextLine(9, "HP\t4", bullet=True, depth=2),
        TextLine(11, "Five", quoted=True, opens=True),
        TextLine(14, "Six", bullet=True, depth=1, opens=True),
        [(16, ["a", "b"]), (18, ["c\nd", "e"])],
        TextLine(21, "Seven <odd>", heading=3, opens=True),
    ]


def test_only_an_indented_line_stays_in_the_item_above_it():
    lines = read_markup("> - One\n>   two\n\n- One\n two\nthree")
    assert [line.depth for line in lines] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("rows", "size", "texts"),
    [
        ("<row><c><v>1</v></c><c><v>1</v></c><c/></row>", (1, 2), {}),
        ("<row/><row><c/><c><f>A1</f></c></row><row><c/></row>", (2, 2), {(1, 1): "=A1"}),
        ('<row r="4"><c><v>1</v></c></row><row><c r="C5" t="e"><v>#REF!</v></c></row>', (5, 3), {}),
        ('<row r="2"><c t="str"><f>A1</f></c></row>', (2, 1), {}),
    ],
)
def test_an_xlsx_sheet_is_measured_to_its_last_value_with_or_without_addresses(rows, size, texts):
    survey = workbook_survey.survey_xlsx("A", f"<sheetData>{rows}</sheetData>".encode())
    assert ((survey.height, survey.width), survey.formulas) == (size, texts)


def test_an_ods_sheet_is_measured_with_its_repeats():
    xml = (
        '<x><table name="A"><table-row number-rows-repeated="3"><table-cell value="1"/></table-row><table-row>'
        '<table-cell number-columns-repeated="4"/><table-cell number-rows-spanned="2" formula="of:=A1"/>'
        '<table-cell number-columns-repeated="900"/></table-row></table>'
        '<table name="B"><table-row><table-cell value-type="error">#N/A</table-cell></table-row></table></x>'
    )
    assert workbook_survey.survey_ods(xml.encode()) == {
        "A": workbook_survey.Survey("A", 4, 5, {(3, 4): "=A1"}, [(4, 3, 4)]),
        "B": workbook_survey.Survey("B", 1, 1),
    }
