"""Files as people type and save them give the same result as clean ones, or an error that names the cause."""

import re
import unicodedata

import pytest

from nova_tui.cli.main import main
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.writing import save_entry
from tests.content.support import FIXTURES, FORMATS, check, fixture, loaded, value, written


def on_lines(pattern, change):
    return lambda text: re.sub(pattern, change, text, flags=re.MULTILINE)


def every_other_heading(text):
    cases = iter([str.upper, str.lower, str.title] * 20)
    return re.sub(r"^\[.*", lambda heading: next(cases)(heading[0]), text, flags=re.MULTILINE)


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be-unmarked": lambda text: text.encode("utf-16-be"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no-last-newline": str.rstrip,
    "indented": on_lines("^", "\t "),
    "curly": on_lines('"([^"]*)"', r"“\1”"),
    "german-quotes": on_lines('"([^"]*)"', r"„\1“"),
    "no-break-spaces": lambda text: text.replace(" ", "\xa0"),
    "upper": str.upper,
}
TYPED = SAVED | {
    "keys-titled": on_lines(r"^[\w-]+ =", lambda key: key[0].title()),
    "keys-spaced": on_lines(r"^([\w-]+) =", r'" \1 " ='),
    "keys-of-two-words": on_lines(r"^(\w+)-(\w+) =", r"\1 \2 ="),
    "keys-underscored": on_lines(r"^(\w+)-(\w+) =", r"\1_\2 ="),
    "headings-mixed": every_other_heading,
    "values-spaced": on_lines('"([^"]*)"', r'"  \1 "'),
    "numbers-quoted": on_lines(r"= (\d+)", r'= "\1"'),
    "numbers-with-a-point": on_lines(r"= (\d+)", r"= \1.0"),
    "python-true": on_lines("= true", "= True"),
    "yes": on_lines("= true", "= yes"),
    "brackets": on_lines(r"(Drain|Harm|Splash|Moon|Sun) (\d)", r"\1 [\2]"),
    "one-string": on_lines(r'= \["(.*)"\]', lambda items: '= "' + items[1].replace('", "', "; ") + '"'),
    "fenced": lambda text: f"```toml\n{text}```\n",
    "wide-letters": on_lines('"near"', '"ｎｅａｒ"'),
    "curly-singles": on_lines('"([^"]*)"', r"‘\1’"),
    "curly-closing": on_lines(r'= "([^"]*)"$', r'= "\1”'),
}


@pytest.mark.parametrize("form", TYPED)
def test_each_format_reads_as_the_clean_file_does(form, tmp_path):
    for name in FORMATS:
        clean, typed = loaded(FIXTURES / f"{name}.toml"), loaded(written(tmp_path, TYPED[form](fixture(name))))
        assert repr(typed).casefold() == repr(clean).casefold() if form == "upper" else typed == clean


@pytest.mark.parametrize("form", SAVED)
def test_a_script_plays_as_the_clean_one_does(form, tmp_path, capsys):
    states = []
    for path in (FIXTURES / "fight.nova", written(tmp_path, SAVED[form](fixture("fight.nova")), "typed.nova")):
        assert main(["run", str(path), "--json"]) == 0
        states.append(capsys.readouterr().out.lower())
    assert states[0] == states[1]


@pytest.mark.parametrize(
    ("name", "old", "new", "words"),
    [
        ("enemies", "health = 18", "helth = 18", "enemy 'Ælin Café Warlord'|unknown key 'helth'|mean health"),
        ("enemies", "health = 18", "health = 3.7", "Warlord'|health must be a whole number, not '3.7'"),
        ("enemies", "health = 9", "health = 3.7", "Warlord'|variant 'Wounded'|'3.7'"),
        ("enemies", "health = 18", "health = true", "Warlord'|health must be a whole number"),
        ("enemies", "health = 18", "health = 18\nHealth = 2", "Warlord'|'Health' is given twice"),
        ("enemies", "health = 18", "health = 18\nhealth = 2", "Warlord'|line 22|given twice"),
        ("enemies", 'range = "far"', 'range = "fra"', "Warlord'|unknown range 'fra'"),
        ("enemies", 'range = "far"', "range = far", "Warlord'|line 23|double quotes"),
        ("enemies", '["2 Große Motte"]', '["2 Grosse Mote"]', "Warlord'|unknown enemy|große-motte"),
        ("enemies", '"Splash 1"', '"Splsh 1"', "Warlord'|unknown keyword 'Splsh'|splash"),
        ("enemies", '"Ravaged Tundra"', "“The “Pit” below”", "Warlord'|line 28|curly quotes"),
        ("enemies", '"Ravaged Tundra"', "“Pit “#1” below”", "Warlord'|line 28|curly quotes"),
        ("enemies", 'name = "Ælin', 'nmae = "Ælin', "enemy number 2|unknown key 'nmae'|mean name"),
        ("classes", 'range = "near"', 'rnage = "near"', "class 'Éclair'|ability 'Flashbang'|mean range"),
        ("classes", "pyre/dash", "pyre/dsah", "class 'Éclair'|pyre/dash"),
        ("classes", "harm = 1, moved", "harm = 3.7, moved", "class 'Éclair'|'3.7'"),
        ("squads", "health = 5", "health = 3.7", "squad 'Crépuscule'|spark 'Brisk'|'3.7'"),
        ("squads", '"Anvil"', '"Anvill"', "squad 'Crépuscule'|mean anvil"),
        ("squads", 'class = "Pox"', 'class = "Pocks"', "squad 'Crépuscule'|unknown class 'Pocks'"),
        ("encounters", '"Wreck Rig"\nhealth = 7', '"Wrek Rig"', "encounter 'Château Gate'|mean wreck-rig"),
        ("encounters", 'band = "beyond"', 'band = "yonder"', "encounter 'Château Gate'|unknown range 'yonder'"),
        ("encounters", "count = 3", "cuont = 3", "encounter 'Château Gate'|mean count"),
        ("campaigns", "pool = 80", "pool = 3.7", "campaign 'Route Dorée'|mission 'The Relay'|'3.7'"),
        ("campaigns", "fallout =", "falout =", "campaign 'Route Dorée'|mission 'The Toll'|mean fallout"),
        ("campaigns", '["Radiant"]', '["Radient"]', "campaign 'Route Dorée'|mean radiant"),
        ("campaigns", '["hardy"]', '["hardie"]', "campaign 'Route Dorée'|spark 'Zoë'|mean hardy"),
        ("campaigns", "Health 3, Fuel 2", "Health 3", "campaign 'Route Dorée'|should read like"),
        ("campaigns", 'phase = "done"', "", "mission 'The Toll'|another follows it"),
        ("fight.nova", "gm", "add Gate-Dog near health=3.7\ngm", "line 9|'3.7'"),
        ("fight.nova", "gm", "add Gate-Dog near helth=3\ngm", "line 9|health"),
        ("fight.nova", "gm", "add glass-mth near\ngm", "line 9|glass-moth"),
    ],
)
def test_a_fault_is_named_by_file_entry_and_cause(name, old, new, words, tmp_path, capsys):
    assert old in fixture(name)
    path = written(tmp_path, fixture(name).replace(old, new), name if "." in name else "typed.toml")
    (fault,) = check(capsys, path)
    assert [word for word in (str(path), *words.split("|")) if word not in fault] == [], fault


THREE = '[[enemy]]\nname = "Ant One"\nhealth = 1\n\n{}\n\n[[enemy]]\nname = "Ant Three"\nhealth = 3\n'


@pytest.mark.parametrize(
    "middle",
    [
        b'[[enemy]]\nname = "Ant Two"\nhealth = 3.7',
        b'[[enemy]]\nname = "Ant Two"\nhealth = ',
        b'[[enemy]]\nname = "Ant Two\nhealth = 2',
        b'[[enemy]\nname = "Ant Two"\nhealth = 2',
        b'[[enemy]]\nname = "Ant Two"\nkeywords = ["Flight",\n',
        b'[[enemy]]\nname = "Ant Two"\n[[enemy.variant]\nname = "Big"',
        b'[[enemy]]\nname = "Ant Two"\nnotes = "caf\xe9"',
        b'[[enemy]]\nname = "Ant Two"\nnotes = """\n[[enemy]]\nname = "Quoted"\n"""\nhealth = ?',
        b'[[enemy]]\nname = "Ant Two"\nhealth = ' + b"9" * 5000,
        b'[[enemy]]\nname = "Ant Two"\nmoves = ' + b"[" * 5000 + b"]" * 5000,
        b"[[enemy]]\nhealth = 2",
    ],
    ids=lambda middle: middle[-24:].decode("latin-1"),
)
def test_one_bad_entry_never_hides_the_others(middle, tmp_path, capsys):
    path = written(tmp_path / "content", THREE.encode().replace(b"{}", middle))
    library = Library("nova", path.parent)
    assert [value(library.find("enemy", name), library).block.health for name in ("ant-one", "ant-three")] == [1, 3]
    assert library.find("enemy", "quoted") is None
    (fault,) = check(capsys)
    assert str(path) in fault


def test_a_subtable_stays_with_its_entry_when_another_is_broken(tmp_path):
    text = '[[enemy]]\nname = "Ant One"\n[[spark]]\nname = \n[[enemy.variant]]\nname = "Big"\nhealth = 9\n'
    library = Library("nova", written(tmp_path, text).parent)
    assert value(library.find("enemy", "ant-one"), library).variant("big").health == 9
    assert "line 4" in library.unreadable()[0]


def test_a_broken_override_is_not_silently_replaced_by_the_built_in(tmp_path, capsys):
    written(tmp_path / "content", '[[enemy]]\nname = "Glass Moth"\nhealth = 9 9\n')
    assert main(["run", str(written(tmp_path, "add glass-moth near", "add.nova"))]) == 1
    assert "typed.toml: enemy 'Glass Moth', line 3" in capsys.readouterr().err


def test_nothing_is_read_under_a_system_line_that_is_broken(tmp_path):
    library = Library("nova", written(tmp_path, 'system = miasma\n[[enemy]]\nname = "Ant One"\n').parent)
    assert library.find("enemy", "ant-one") is None
    assert "line 1" in library.unreadable()[0]


def test_curly_quotes_inside_text_are_kept(tmp_path):
    text = '[[enemy]]\nname = “Sinner’s Moth”\nnotes = "It says “hello”." # “so” = True\nlair = ‘The moths’ den’\n'
    (enemy,) = loaded(written(tmp_path, text))
    assert (enemy.block.name, enemy.block.notes) == ("Sinner’s Moth", "It says “hello”.")
    assert enemy.block.lair == "The moths’ den"


@pytest.mark.parametrize("name", [*FORMATS, "fight.nova"])
def test_another_encoding_is_refused_by_line(name, tmp_path, capsys):
    path = written(tmp_path, fixture(name).encode("cp1252"), name if "." in name else "typed.toml")
    assert re.search(r", line \d+: byte 0x.. is not UTF-8 text; save the file again", check(capsys, path)[0])


def test_a_mended_file_can_be_edited_and_keeps_its_comments(tmp_path):
    path = written(tmp_path, "# Mine\n[[Enemy]]\nname = “Ant One” # the first\nelite = True\nhealth = 1\n")
    library = Library("nova", tmp_path)
    entry = library.find("enemy", "ant-one")
    save_entry(library, "enemy", {**entry.table, "health": 2}, entry)
    assert loaded(path)[0].block.health == 2
    assert re.findall("#.*", path.read_text(encoding="utf-8")) == ["# Mine", "# the first"]
