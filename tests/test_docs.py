"""The manual's links lead somewhere, its generated tables are fresh, and its examples play."""

import re
from pathlib import Path

import pytest

from docs import tables
from nova_tui import systems
from tests.support import check, play

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
DOCS = ROOT / "docs"
PAGES = sorted(DOCS.rglob("*.md"))


def page_id(page):
    return page.relative_to(ROOT).as_posix()


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def script(page):
    return re.search(r"```nova\n(.*?)```", read(DOCS / page), re.DOTALL)[1]


def links(page):
    """Each link within the repository, as its file and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name if name else page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=page_id)
def test_links_and_anchors_resolve(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.is_file() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_every_page_can_be_reached_from_the_readme():
    reached = [README.resolve()]
    for page in reached:
        reached += {file for file, _ in links(page) if file.suffix == ".md" and file.is_file()} - {*reached}
    assert [page_id(page) for page in PAGES if page.resolve() not in reached] == []


def test_the_pages_that_the_code_names_exist():
    sources = (path for folder in ("nova_tui", "benchmarks", "content") for path in (ROOT / folder).rglob("*"))
    texts = (read(path) for path in sources if path.suffix in (".py", ".toml"))
    named = {name for text in texts for name in re.findall(r"docs/[\w/-]+\.md", text)}
    assert named
    assert [name for name in named if not (ROOT / name).is_file()] == []


@pytest.mark.parametrize("page", sorted((DOCS / "development").glob("*.md")), ids=page_id)
def test_the_files_that_a_development_page_names_exist(page):
    folders = ("nova_tui", "tests", "benchmarks", "docs", "content")
    paths = [*ROOT.iterdir(), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    named = {f"/{name.rstrip('/')}" for name in re.findall(r"`([a-z_][a-z_/]*(?:\.py|/))`", prose(page))}
    missing = [name for name in named if not any(path.as_posix().endswith(name) for path in paths)]
    assert [name for name in missing if "skirmish" not in name] == []


def test_each_diff_of_a_recipe_still_finds_its_place():
    page = read(DOCS / "development/recipes.md")
    hunks = re.findall(r"^--- (\S+)\n((?:(?!---)[-+ ].*\n)+)", page, re.MULTILINE)
    assert hunks
    for name, hunk in hunks:
        old = "".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] != "+")
        assert read(ROOT / "nova_tui" / name).count(old) == 1, f"{name} has changed; mend the recipe"


@pytest.mark.parametrize("page", sorted(tables.REFERENCE.rglob("*.md")), ids=page_id)
def test_the_generated_tables_are_fresh(page):
    assert read(page) == tables.refreshed(read(page)), "run `make docs`"


def test_a_stale_table_is_rewritten_and_the_prose_is_kept():
    page = tables.refreshed("Before.\n<!-- table: keywords -->\n| `Burrow` |\n<!-- end -->\nAfter.\n")
    assert page.startswith("Before.\n") and page.endswith("\nAfter.\n")
    assert "`Flight`" in page and "Burrow" not in page


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_command_and_kind_of_content_has_its_table(system):
    names = ("commands", "files") if system == "nova" else ("systems/common", f"systems/{system}")
    manual = "".join(read(tables.REFERENCE / f"{name}.md") for name in names)
    rules = systems.load(system).rules()
    assert [verb for verb in rules.verbs if not re.search(rf"\| `{verb}[ `]", manual)] == []
    assert [kind for kind in rules.kinds if f"`[[{kind}]]`" not in manual] == []


def test_every_environment_variable_is_documented():
    manual = read(tables.REFERENCE / "commands.md")
    source = "".join(map(read, (ROOT / "nova_tui").rglob("*.py")))
    variables = set(re.findall(r"NOVA_TUI_[A-Z_]+", source))
    assert variables
    assert [name for name in variables if f"`{name}" not in manual] == []


def test_the_example_of_the_syntax_plays():
    check(play(script("reference/commands.md")), "round=2 h1.status=dead ash.health=4 ash.fuel=6")


def test_the_example_of_a_test_plays():
    assert len(play(script("development/testing.md"))) == 4


def test_the_example_of_a_mission_plays_and_every_key_of_its_json_is_documented():
    combat = play(script("reference/objectives.md"))
    state = combat.system.to_json(combat.state)
    assert state["cues"]["ambush"]["status"] == "taken"
    records = (record for part in ("units", "clocks", "objectives", "cues") for record in state[part].values())
    keys = {*state, *state["drops"], *(key for record in records for key in record)}
    manual = read(tables.REFERENCE / "json.md")
    assert [key for key in keys if f"`{key}`" not in manual] == []
