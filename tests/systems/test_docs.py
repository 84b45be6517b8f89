"""The examples in the systems' pages, and the recipe for a new system, are run as they stand."""

import re
import sys
from pathlib import Path

import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from tests.random_play import RandomGM, demo
from tests.support import play

DOCS = Path(__file__).parents[2] / "docs"
OTHERS = [system for system in systems.NAMES if system != systems.DEFAULT]


def read(page):
    return (DOCS / page).read_text(encoding="utf-8")


RECIPE = read("development/recipes.md").split("## A rule system")[1]


def block(text, language):
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


@pytest.mark.parametrize("system", OTHERS)
def test_a_page_s_file_loads_and_its_script_plays(system, tmp_path):
    page = read(f"reference/systems/{system}.md")
    (tmp_path / "example.toml").write_text(block(page, "toml"), encoding="utf-8")
    assert "#=" in block(page, "nova")
    play(block(page, "nova"), Combat(systems.load(system), tmp_path))


@pytest.fixture
def skirmish(tmp_path, monkeypatch):
    (tmp_path / "skirmish").mkdir()
    files = re.findall(r"`nova_tui/systems/(skirmish/\w+\.py)`.*?```python\n(.*?)```", RECIPE, re.S)
    for name, code in [("skirmish/__init__.py", ""), *files]:
        (tmp_path / name).write_text(code, encoding="utf-8")
    monkeypatch.setattr(systems, "__path__", [*systems.__path__, str(tmp_path)])
    monkeypatch.setitem(systems.NAMES, "skirmish", "Skirmish")
    yield "skirmish"
    for name in [name for name in sys.modules if ".skirmish" in name]:
        del sys.modules[name]


def test_the_sixth_system_plays(skirmish):
    play(block(RECIPE, "nova"), system=skirmish)
    assert len(list(RandomGM(demo(skirmish), 1).play(40))) == 40
