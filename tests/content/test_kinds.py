"""What follows from describing each kind of content once."""

import pytest

from nova_tui import systems
from nova_tui.cli.main import main
from nova_tui.combat.combat import Combat
from nova_tui.core.content_kinds import all_fields
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.storage.content.library import Library
from tests.content.support import written
from tests.support import play

each_system = pytest.mark.parametrize("system", systems.NAMES)


def faults(system, kind, table):
    try:
        systems.load(system).rules().kinds[kind].read_table({"name": "Rat", **table}, Library(system))
    except Refusal as refusal:
        return list(refusal.args)
    return []


@pytest.mark.parametrize(
    ("system", "kind", "stray", "meant"),
    [
        ("nova", "enemy", "damage", "harm"),
        ("nova", "enemy", "damge", "harm"),
        ("nova", "enemy", "hit-points", "health"),
        ("nova", "enemy", "helth", "health"),
        ("nova", "encounter", "enemies", "group"),
        ("miasma", "enemy", "harm", "damage"),
        ("novus", "pc", "hp", "health"),
        ("novus", "squad", "players", "members"),
    ],
)
def test_another_name_for_a_key_suggests_that_key(system, kind, stray, meant):
    assert faults(system, kind, {stray: 2}) == [f"unknown key '{stray}'; did you mean {meant}?"]


@pytest.mark.parametrize(
    ("system", "script", "meant"),
    [
        ("nova", "add Rat near health=3 damage=2", "harm"),
        ("nova", "add Rat hp=3", "health"),
        ("nova", "add Rat near health=3 / set r1 dmg=2", "harm"),
        ("nova", "spark Ash pyre hp=4", "health"),
        ("novus", "add Rat hp=3", "health"),
        ("novus", "pc Ada health=3 / set ada hit-points=2", "health"),
    ],
)
def test_another_name_for_an_option_suggests_that_option(system, script, meant):
    with pytest.raises(Refusal, match=f"did you mean {meant}="):
        play(script, system=system)


def test_a_nested_table_suggests_its_own_keys():
    assert faults("nova", "enemy", {"variant": [{"name": "Big", "HP": 9}]}) == [
        "variant 'Big': unknown key 'hp'; did you mean health?"
    ]


@each_system
def test_an_enemys_fields_are_found_by_a_spreadsheets_headings(system):
    enemy = systems.load(system).rules().kinds["enemy"]
    assert [enemy.field(heading).key for heading in ("Monster Name", "HP", "hit points")] == ["name", *["health"] * 2]
    assert enemy.field("Size") is None


@each_system
def test_every_described_key_is_read_and_every_named_kind_exists(system):
    kinds = systems.load(system).rules().kinds
    for kind in (kind for kind in kinds.values() if kind.fields):
        [entry, *_] = Library(system).entries(kind.id)
        blanks = {spec.key: "" for spec in kind.fields}
        assert faults(system, kind.id, blanks | dict(entry.table)) == []
        assert {spec.refers_to for spec in all_fields(kind.fields)} <= {"", *kinds}


def test_check_prints_notices_and_still_passes(tmp_path, capsys):
    path = written(tmp_path, '[[spark]]\nname = "Ash"\nclass = "pyre"\nsun = 4\nowned = "hardy, sweep"\nmods = "hardy"')
    assert main(["check", str(path)]) == 0
    output = capsys.readouterr()
    assert not output.err
    assert [line.removeprefix(f"{path}: spark 'Ash': note: ") for line in output.out.splitlines()] == [
        "1 Attribute point not spent",
        "8 Health and Fuel points not spent",
        "Sweep owned but not installed",
        "Checked 1 file: no faults.",
    ]


@each_system
def test_a_fight_offers_the_gms_own_enemies_first(system, tmp_path):
    written(tmp_path, f'system = "{system}"\n[[enemy]]\nname = "Zeal Rat"\nhealth = 2')
    question = Combat(systems.load(system), tmp_path).preview(Command("add")).question
    names = getattr(question, "suggestions", None) or [choice.label for choice in question.choices]
    built_in = {entry.name for entry in Library(system).entries("enemy")}
    assert next(name for name in names if name in {"Zeal Rat", *built_in}) == "Zeal Rat"
