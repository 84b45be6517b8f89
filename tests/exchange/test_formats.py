"""Each format that enemies come in, as it is really saved."""

import zipfile

import pytest

from nova_tui.exchange import limits
from tests.exchange.support import ods, stored, xlsx

ROWS = [["Name", "Health", "Harm"], ["Bog Lamp", 3, 2], ["Señor Ash, Elder", 12, 1]]
WANTED = {name: {"name": name, "health": health, "harm": harm} for name, health, harm in ROWS[1:]}
CSV = 'Name,Health,Harm\nBog Lamp,3,2\n"Señor Ash, Elder",12,1\n'
TEXTS = {
    "commas": CSV,
    "excel": "\ufeff" + CSV.replace("\n", "\r\n"),
    "old-mac": CSV.replace("\n", "\r"),
    "utf-16": CSV.encode("utf-16"),
    "windows": CSV.encode("cp1252"),
    "semicolons": "Foes;;\n;;\nNAME;HEALTH;HARM\nBog Lamp;3,0;2,00\n;;\nSeñor Ash, Elder;12;1\n",
    "declared": "sep=;\nName;Health;Harm\nBog Lamp;3;2\nSeñor Ash, Elder;12;1",
    "tabs": "Damage\tHP\tMonster Name\n2\t3\tBog Lamp\n1\t12\tSeñor Ash, Elder\n",
    "bars": "name | hit_points | dmg\nBog Lamp | 3 | 2\nSeñor Ash, Elder | 12 | 1\n",
    "spaced": 'Name, Health (max), Harm\nBog Lamp, 3.0, 2\n "Señor Ash, Elder", 12, 1\n\nMade in May\n',
    "summed": CSV + "Total,15,3\n",
    "fenced": "```csv\n" + CSV.replace("12", "1.2E+01").replace("Bog L", "\x1b[32mBog\xa0L") + "```\n",
    "french": "Nom;Points de vie;Dégâts\nBog Lamp;3;2\nSeñor Ash, Elder;12;1\n",
    "two-tables": 'Name,HP,Harm\nBog Lamp,3,2\n\nBosses\nHarm,Enemy,Health\n1,"Señor Ash, Elder",12\n',
    "markdown": "# Foes\n\n| Enemy | HP | Harm |\n|:--|--:|---|\n"
    "| **Bog Lamp** | 3 | 2 |\n| [[Señor Ash, Elder]] | 12 | 1 |\n",
    "blocks": "BOG LAMP\nHealth: 3\nHarm: 2\n\nSeñor Ash, Elder\nHP 12   Harm 1\n",
    "close-blocks": "Bog Lamp\nHealth: 3\nHarm: 2\nSeñor Ash, Elder\nHealth: 12\nHarm: 1",
    "loose-blocks": "# Foes\n\n## Bog Lamp\n\n**Health:** 3\n\n**Harm:** 2\n\n"
    "## Señor Ash, Elder\n- Harm: 1\n- Health: 12",
    "labelled-blocks": "Name: Bog Lamp\nHealth: 3\nHarm: 2\n---\nName: Señor Ash, Elder\nHealth = 12\nHarm = 1",
    "stacked-blocks": "Bog Lamp\nHEALTH\n3\nHARM\n2\n\nSeñor Ash, Elder\nHEALTH\n12\nHARM\n1\n",
    "one-line-blocks": "Bog Lamp: Health 3, Harm 2\n- Señor Ash, Elder (HP 12, Harm 1)\n",
    "barred-blocks": "Bog Lamp\nHealth 3 | Harm 2\n\nSeñor Ash, Elder\nHealth: 12 | Harm: 1\n",
}


@pytest.mark.parametrize("form", TEXTS)
def test_every_form_of_text_gives_the_same_enemies(bring, form):
    assert bring(TEXTS[form]) == WANTED
    assert bring.status == 0


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Größe", "cp1252"), ("Żółty pająk", "cp1250"), ("Болотный огонь", "cp1251"), ("沼の鬼火たち", "shift_jis")],
)
def test_a_code_page_is_guessed_and_named(bring, name, encoding):
    assert list(bring(f"Name,Health\n{name},3\n".encode(encoding))) == [name]
    assert "not UTF-8" in bring.remarks


def test_workbooks(bring, tmp_path):
    empty_rows = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    assert bring(ods(tmp_path / "foes.ods", ROWS, empty_rows)) == WANTED
    styled = '<row r="900000"><c r="XFD900000" s="1"/></row>'
    first, second = [["Foes"], [], *ROWS[:2]], [row[::-1] for row in (ROWS[0], ROWS[2])]
    first[3] = ["Bog Lamp", "=1+2", 2]
    book = xlsx(tmp_path / "foes.xlsx", styled, Notes=[["Read me", "first"]], Small=first, Big=second)
    assert bring(book) == WANTED
    assert "'Notes'" in bring.remarks
    assert list(bring(book, "--sheet", "big")) == ["Señor Ash, Elder"]
    bring(book, "--sheet", "Smal")
    assert "did you mean small" in bring.err


def test_a_stat_block_keeps_its_lists_and_its_prose(bring):
    bring(
        "Reed Queen (Elite)\nHealth: 9\nHarm: 2 (Far) / 1 Close\nFlight, Splash [1]\nExpire: Harm 3\n"
        "She sings, and the harm 2 boats did is remembered.\n"
        "Moves:\n- Drown: Drain 1\n- Harm 1\nFollowers: 2 Bog Lamps\n\n"
        "Bog Lamp\nHealth 1"
    )
    block = stored("reed-queen").block
    assert (block.elite, [str(attack) for attack in block.attacks]) == (True, ["Harm 2 Far", "Harm 1 Close"])
    assert [keyword.kind for keyword in block.keywords] == ["flight", "splash", "expire"]
    assert ([move.name for move in block.moves], block.followers[0].count) == (["Drown", "Harm"], 2)
    assert "She sings, and the harm 2 boats did is remembered." in block.notes


def test_a_block_with_no_health_is_refused_and_not_merged(bring):
    assert bring("Bog Lamp\nHealth 3\nHarm 2\n\nEel\nHarm: 4\n") == {"Bog Lamp": WANTED["Bog Lamp"]}
    assert "line 5, Health: 'Eel' has no Health" in bring.err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('Name,Health\nEel,1\n"Lamp,3\nCrow,2\n', "row 3: a quotation mark is not closed"),
        ("Just some words.", "holds no table"),
        (b"PK\x03\x04broken", "not a workbook"),
        (b"\xd0\xcf\x11\xe0", "save it again"),
        (bytes(range(256)), "not text"),
        ("Name,Health\n" + "Eel,1\n" * limits.ROWS, "20,000 rows"),
        ("Name,Health\nEel,1" + ",x" * limits.COLUMNS, "200 columns"),
        (b"x" * (limits.BYTES + 1), "10 MB"),
    ],
    ids=range(8),
)
def test_a_file_of_no_use_is_refused_with_its_cause(bring, data, cause):
    assert bring(data) == {}
    assert (bring.status, "foes.csv" in bring.err, cause in bring.err) == (1, True, True)


def test_a_small_workbook_that_unpacks_large_is_refused(bring, tmp_path):
    repeated = (
        '<table:table-row table:number-rows-repeated="900000">'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    books = {
        "rows": ods(tmp_path / "a.ods", ROWS, repeated),
        "columns": xlsx(tmp_path / "b.xlsx", '<row r="9"><c r="XFD9"><v>1</v></c></row>', Foes=ROWS),
        "30 MB": xlsx(tmp_path / "c.xlsx", " " * limits.UNPACKED_BYTES, Foes=ROWS),
    }
    for cause, path in books.items():
        assert bring(path) == {}
        assert cause in bring.err


def test_one_sheet_is_read_however_large_the_others_are(bring, tmp_path):
    book = xlsx(tmp_path / "a.xlsx", Foes=ROWS, Log=[[""] * limits.COLUMNS + [1]])
    huge = (
        '</table:table><table:table table:name="Log"><table:table-row table:number-rows-repeated="900000">'
        '<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    )
    for path in (book, ods(tmp_path / "b.ods", ROWS, huge)):
        assert not bring(path) and "in sheet 'Log'" in bring.err
        assert bring(path, "--sheet", "foes") == WANTED


def test_one_sheet_is_read_though_the_others_are_over_the_limits_in_bytes(bring, tmp_path):
    bulk = " " * limits.UNPACKED_BYTES
    others = f'</table:table><table:table table:name="Q&amp;A">{bulk}</table:table><table:table table:name="End">'
    book = xlsx(tmp_path / "a.xlsx", Foes=ROWS, Log=[[bulk]])
    with zipfile.ZipFile(book, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst>{bulk}</sst>")
    for path in (book, ods(tmp_path / "b.ods", ROWS, others)):
        assert not bring(path) and "30 MB" in bring.err
        assert bring(path, "--sheet", "foes") == WANTED
    assert not bring(path, "--sheet", "Q&A") and "30 MB" in bring.err


@pytest.mark.parametrize("before_end", [0, 1, 20, 40, 2_010])
def test_an_ods_sheet_is_found_wherever_its_tag_falls_in_the_stream(bring, tmp_path, before_end):
    with zipfile.ZipFile(path := ods(tmp_path / "a.ods", ROWS)) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    head, tag, tail = parts["content.xml"].partition("<table:table ")
    head = f'{head}<table:table table:name="Empty"/><table:table table:name="Log">'
    parts["content.xml"] = f"{head}{'</table:table>'.rjust(1_000_000 - before_end - len(head))}{tag}{tail}"
    with zipfile.ZipFile(path, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    assert bring(path, "--sheet", "foes") == WANTED


def test_a_workbooks_pictures_do_not_count_towards_its_size(bring, tmp_path):
    with zipfile.ZipFile(book := xlsx(tmp_path / "a.xlsx", Foes=ROWS), "a") as archive:
        archive.writestr("xl/media/map.png", bytes(limits.UNPACKED_BYTES + 1))
    assert bring(book) == WANTED


def test_the_encoding_can_be_named(bring):
    sheet = "Name,Health\nCafé Ghoul,3\n".encode("cp1252")
    assert (list(bring(sheet, "--encoding", "Windows-1252")), bring.remarks) == (["Café Ghoul"], "")
    bring(sheet, "--encoding", "utf-8")
    assert "line 2: byte 0xE9 is not utf-8" in bring.err
    for name in ("cp1525", "hex"):
        bring(sheet, "--encoding", name)
        assert "unknown encoding" in bring.err


LAUGHS = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '[\n{"name": "Eel",, "hp": 3}]', "line 2 is not JSON"),
        ("a.json", "[" * 17 + "1" + "]" * 17, "16 deep"),
        ("a.json", "[" * 100_000, "16 deep"),
        ("a.json", "[" + "0," * limits.CELLS + "0]", "500,000 values"),
        ("a.yaml", "Eel:\n  hp: 3\n harm: 2", "line 3 is not YAML"),
        ("a.yaml", "- " * 100_000, "16 deep"),
        ("a.yaml", "&a [*a]", "recursive"),
        ("a.yaml", "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(30)), "16 deep"),
        ("a.yaml", LAUGHS, "500,000 values"),
        ("a.yaml", f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 200}]", "10,000,000 characters"),
        ("a.pdf", "Eel\nHealth 3", ".pdf files are not read"),
        ("a.docx", "PK\x03\x04", ".docx files are not read"),
        ("a.txt", "{\\rtf1 Eel\nHealth 3}", "word processor"),
    ],
    ids=range(13),
)
def test_data_beyond_the_limits_and_other_formats_are_refused(bring, name, text, cause):
    assert bring(text, name=name) == {}
    assert (bring.status, name in bring.err, cause in bring.err) == (1, True, True)


def test_a_yaml_tag_runs_nothing(bring, tmp_path):
    text = f"Eel:\n  hp: 3\n  notes: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']"
    assert (list(bring(text, name="a.yaml")), (tmp_path / "made").exists()) == (["Eel"], False)
