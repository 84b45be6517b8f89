"""docs/commands.md keeps up with the program."""

import re
from pathlib import Path

from nova_tui.cli.parser import build_parser
from tests.support import check, play

MANUAL = (Path(__file__).parents[2] / "docs" / "commands.md").read_text(encoding="utf-8")


def test_it_gives_every_verb_with_its_keys():
    for verb, (usage, _) in play("").verbs().items():
        rows = " ".join(re.findall(rf"^\| (?:[^|\n]|\\\|)*`{verb}[ `].*", MANUAL, re.MULTILINE))
        assert rows, verb
        assert [key for key in re.findall(r"\w+=", usage) if key not in rows] in ([], ["key="]), verb


def test_it_gives_every_subcommand():
    subcommands = re.findall(r"^ {4}(\w+)", build_parser().format_help(), re.MULTILINE)
    assert "run" in subcommands
    assert [name for name in subcommands if f"`nova-tui {name}" not in MANUAL] == []


def test_its_example_plays_and_it_gives_every_key_of_the_state():
    [example] = re.findall(r"```nova\n(.*?)```", MANUAL, re.DOTALL)
    combat = play(example)
    check(combat, "round=2 h1.status=dead ash.health=4 ash.fuel=6")
    state = combat.system.to_json(combat.state)
    keys = {*state, *state["drops"], *state["units"]["ash"], *state["units"]["h2"]}
    assert [key for key in keys if f"`{key}`" not in MANUAL.split("## State as JSON")[1]] == []
