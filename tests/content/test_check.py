from nova_tui.cli.main import main
from nova_tui.storage.folders import BUILT_IN_CONTENT
from tests.content.support import FIXTURES, check, written

ANT = '[[enemy]]\nname = "Ant One"\nhealth = 1\n'
HILL = '[[encounter]]\nname = "Hill"\n[[encounter.group]]\nenemy = "Ant One"\n'


def test_the_built_in_content_of_every_system_has_no_fault(capsys):
    assert check(capsys, BUILT_IN_CONTENT) == []


def test_an_empty_home_has_no_fault(capsys):
    assert main(["check"]) == 0
    assert capsys.readouterr().out == "Checked 0 files: no faults.\n"


def test_with_no_path_it_checks_content_saves_and_settings(tmp_path, capsys):
    written(tmp_path, ANT.replace("1", "x"), "content/deep/ants.toml")
    written(tmp_path, "nonsense", "content/.hidden.toml")
    written(tmp_path, 'theme = "drak"', "settings.toml")
    assert main(["run", str(FIXTURES / "fight.nova"), "--save", "raid"]) == 0
    save = tmp_path / "saves" / "raid.jsonl"
    lines = save.read_bytes().split(b"\n")
    save.write_bytes(b"\n".join([*lines[:2], b"{oops", *lines[3:]]))
    content, damage, settings = check(capsys)
    assert "ants.toml: enemy 'Ant One'" in content
    assert "raid.jsonl, line 3" in damage
    assert "did you mean dark" in settings
    assert check(capsys, "raid") == [damage]


def test_names_are_found_in_the_files_checked_and_in_the_gms_folder(tmp_path, capsys):
    hill, ants = written(tmp_path, HILL, "hill.toml"), written(tmp_path, ANT, "ants.toml")
    assert "unknown enemy 'Ant One'" in check(capsys, hill)[0]
    assert check(capsys, hill, ants, written(tmp_path, "add ant-one near", "ants.nova")) == []
    written(tmp_path, ANT, "content/ants.toml")
    assert check(capsys, hill) == []


def test_unknown_kinds_and_systems_get_the_nearest_match(tmp_path, capsys):
    path = written(tmp_path, '[[enemey]]\nname = "A"\n[[enemy]]\nname = "B"\nsystem = "miamsa"\n')
    kind, system = check(capsys, path)
    assert "enemey 'A': unknown kind of entry 'enemey'; did you mean enemy" in kind
    assert "enemy 'B': unknown system 'miamsa'; did you mean miasma" in system


def test_a_name_may_replace_a_built_in_but_not_another_of_the_gms(tmp_path, capsys):
    first = written(tmp_path, ANT + ANT.replace("Ant One", "Glass Moth"), "content/a.toml")
    assert check(capsys) == []
    second = written(tmp_path, ANT.upper(), "content/b.toml")
    for paths in ([], [first], [second]):
        (fault,) = check(capsys, *paths)
        assert all(word in fault for word in ("used twice", str(first), str(second)))


def test_every_bad_line_of_a_script_is_reported_and_nothing_is_written(tmp_path, capsys):
    script = written(tmp_path, b"spark Ash pyre\nhram ash 1\nharm ash 1\nnote caf\xe9\nharm bob 1\n", "bad.nova")
    assert [fault.removeprefix(str(script))[:8] for fault in check(capsys, script)] == [
        f", line {n}" for n in (2, 4, 5)
    ]
    assert list(tmp_path.iterdir()) == [script]


def test_missing_and_foreign_files_are_faults(tmp_path, capsys):
    missing, foreign = check(capsys, tmp_path / "gone.toml", written(tmp_path, "a,b", "enemies.csv"))
    assert "gone.toml: no such file" in missing
    assert "enemies.csv: a spreadsheet is not read as content" in foreign


def test_control_characters_in_a_file_never_reach_the_terminal(tmp_path, capsys):
    (fault,) = check(capsys, written(tmp_path, '[["\\u001b[2J"]]\nname = "A\\u001b[31m"\n'))
    assert "\x1b" not in fault


MANY = """
[[enemy]]
name = "Ant One"
helth = 1
harm = 3.7
range = "neer"
keywords = ["Flihgt", "Flight", "Splash"]
followers = "2 Nobody"
mooves = "Bite"
[[enemy.variant]]
name = "Big"
health = "lots"
elite = "maybe"

[[spark]]
name = "Ash"
class = "Pyre"
sun = 0
mods = "furry, hardy, leak"
piolt = "Ada"

[[encounter]]
name = "Hill"
[[encounter.group]]
enemy = "Nobody"
bnad = "far"
[[encounter.group]]
enemy = "Glass Moth"
count = "x"
"""


def test_every_fault_of_an_entry_is_reported_once_and_nothing_else(tmp_path, capsys):
    faults = check(capsys, written(tmp_path, MANY))
    causes = {
        "enemy 'Ant One'": ("helth", "3.7", "neer", "Flihgt", "Splash", "Nobody", "mooves", "lots", "maybe"),
        "spark 'Ash'": ("sun must", "furry", "leak", "piolt"),
        "encounter 'Hill'": ("Nobody", "bnad", "count must"),
    }
    for entry, words in causes.items():
        own = [fault for fault in faults if entry in fault]
        assert [sum(word in fault for fault in own) for word in words] == [1] * len(own)


def test_a_bad_ability_does_not_put_its_mods_at_fault(tmp_path, capsys):
    text = '[[class]]\nname = "X"\n[[class.ability]]\nname = "Zap"\nrange = "neer"\n'
    (fault,) = check(capsys, written(tmp_path, text + '[[class.mod]]\nname = "M"\nability = "zap"\n'))
    assert "neer" in fault


def test_play_says_why_the_entries_of_an_unknown_system_are_missing(tmp_path, capsys):
    path = written(tmp_path, 'system = "nvoa"\n' + ANT + HILL, "content/ants.toml")
    for line in ("add ant-one near", f'encounter "{path}"'):
        assert main(["run", str(written(tmp_path, line, "fight.nova"))]) == 1
        assert "ants.toml: unknown system 'nvoa'; did you mean nova" in capsys.readouterr().err
