"""A damaged or a newer save is named by line, never changed, and can be recovered."""

import json
import os
from pathlib import Path
from random import Random

import pytest

from nova_tui.combat.audit import audit
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.errors import Damaged, SaveError
from nova_tui.storage.saves.save_file import SaveFile
from tests.history.support import call, saved

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures" / "saves").glob("*.jsonl"))
#: Each takes line 6, which is the fifth step: Harm to the bird.
DAMAGE = {
    "cut short": lambda line: line[:30],
    "not UTF-8": lambda line: line.replace(b"bird", b"b\xffrd"),
    "zeroed": lambda line: b"\0" * len(line),
    "missing": lambda line: b"",
    "not an object": lambda line: b"[1]",
    "nested without end": lambda line: b"[" * 100_000,
    "unknown event": lambda line: line.replace(b"health-changed", b"exploded"),
    "unknown field": lambda line: line.replace(b'"after"', b'"aftre"'),
    "unknown unit": lambda line: line.replace(b'"unit":"bird"', b'"unit":"fish"'),
    "a fraction": lambda line: line.replace(b'"after":7', b'"after":7.5'),
    "a huge number": lambda line: line.replace(b'"after":7', b'"after":' + b"9" * 400),
    "no command": lambda line: b'{"n":5,"command":"","events":[]}',
    "undo too far": lambda line: b'{"n":5,"undo":99}',
    "jump to nowhere": lambda line: b'{"n":5,"jump":-1}',
    "revision of nothing": lambda line: b'{"n":5,"revision":"x","kept":40,"steps":[]}',
}


@pytest.fixture
def path(tmp_path):
    saved(path := tmp_path / "fight.jsonl")
    return path


def rewrite(path, number, change):
    lines = path.read_bytes().split(b"\n")
    lines[number - 1] = change(lines[number - 1])
    path.write_bytes(data := b"\n".join(filter(None, lines)) + b"\n")
    return data


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named_by_line_and_the_part_before_it_is_recovered(path, kind, capsys, tmp_path):
    good = CombatHistory.read(path).history.state_after(4)
    data = rewrite(path, 6, DAMAGE[kind])
    (script := tmp_path / "more.nova").write_text("note more")
    for arguments in (("show", path), ("export", path), ("run", script, "--save", path)):
        result = call(capsys, *arguments)
        assert result.status == 1
        assert "line 6: the save is damaged" in result.err and "nova-tui recover" in result.err
    assert "Recovered 4 steps" in call(capsys, "recover", path).out
    assert CombatHistory.read(tmp_path / "saves" / "fight-recovered.jsonl").state == good
    assert path.read_bytes() == data


def test_a_line_that_folds_but_cannot_be_shown_is_damage_too(path, capsys):
    roll = {"spark": "ælin", "attribute": "sun", "dice": [], "outcome": "failure"}
    line = {"n": 5, "command": "roll", "events": [{"is": "rolled", "roll": roll}]}
    rewrite(path, 6, lambda _: json.dumps(line).encode())
    for arguments in (("show", path, "--json"), ("export", path, "--format", "toml"), ("check", path)):
        result = call(capsys, *arguments)
        assert result.status == 1
        assert "line 6: the save is damaged: it describes something impossible" in result.err + result.out
    assert "Recovered 4 steps" in call(capsys, "recover", path).out


def test_a_save_that_cannot_be_shown_is_not_opened_for_play(path):
    rewrite(path, 6, lambda _: b'{"n":5,"command":"x","events":[{"is":"spot-changed","spot":"squad"}]}')
    with pytest.raises(Damaged, match="line 6"):
        Combat.open(path)


@pytest.mark.parametrize(
    "change",
    [lambda line: line[:20], lambda line: b"", lambda line: line.replace(b"1", b"0"), lambda line: b"# mine\n" + line],
)
def test_a_damaged_header_loses_nothing(path, change, capsys, tmp_path):
    data = path.read_bytes()
    rewrite(path, 1, change)
    with pytest.raises(Damaged, match="line 1"):
        CombatHistory.read(path)
    assert "no line was lost" in call(capsys, "recover", path, "-o", tmp_path / "new.jsonl").out
    assert (tmp_path / "new.jsonl").read_bytes() == data


def test_recover_overwrites_nothing(path, capsys, tmp_path):
    (other := tmp_path / "other.jsonl").write_text("mine")
    for target in (path, other):
        assert "already exists" in call(capsys, "recover", path, "-o", target).err
    assert other.read_text() == "mine"
    call(capsys, "recover", path)
    assert "fight-recovered-2.jsonl" in call(capsys, "recover", path).out


@pytest.mark.parametrize(
    ("old", "new", "advice"), [(b'"version":1', b'"version":2', "upgrade"), (b'"nova"', b'"chess"', "A newer nova-tui")]
)
def test_a_save_from_a_newer_version_says_so_and_is_left_alone(path, old, new, advice, capsys, tmp_path):
    data = rewrite(path, 1, lambda line: line.replace(old, new))
    (script := tmp_path / "more.nova").write_text("note more")
    for arguments in (("show", path), ("recover", path), ("run", script, "--save", path)):
        result = call(capsys, *arguments)
        assert (result.status, advice in result.err) == (1, True)
    assert path.read_bytes() == data


def test_control_characters_in_a_save_never_reach_the_terminal(path, capsys):
    path.write_bytes(path.read_bytes().replace("火の鳥".encode(), rb"a\u001b[2J\ud800\u2028b"))
    assert "a[2J b" in call(capsys, "show", path).out


def mutated(rng, value):
    """The same JSON with one value changed, or taken out."""
    if isinstance(value, dict | list) and value and rng.random() < 0.93:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        key = "events" if isinstance(value, dict) and "events" in value and rng.random() < 0.8 else key
        copy = value.copy()
        copy[key] = mutated(rng, value[key])
        if rng.random() < 0.08:
            del copy[key]
        return copy
    likely = {int: [0, -1, 10**15], str: ["", "x", " ", "\x1b", "h1"], list: [[]], bool: [not value]}.get(type(value))
    return rng.choice(likely if likely and rng.random() < 0.8 else [None, {}, [[]], 1.5, "x", 3])


def mutants(path, count, seed=0):
    lines, rng = path.read_text(encoding="utf-8").splitlines(), Random(seed)
    for _ in range(count):
        index = rng.randrange(1, len(lines))
        changed = json.dumps(mutated(rng, json.loads(lines[index])))
        yield index + 1, "\n".join([*lines[:index], changed, *lines[index + 1 : index + 4], ""]).encode()


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_any_changed_value_is_harmless_or_is_damage_on_or_after_its_line(fixture):
    refused = 0
    for line, data in mutants(fixture, 6 * int(os.environ.get("NOVA_TUI_FUZZ", "1"))):
        try:
            audit(SaveFile(fixture, data), boards=20)
        except SaveError as error:
            refused += 1
            assert error.line >= line and str(error).isprintable()
    assert refused
