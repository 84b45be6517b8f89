"""The manual's links lead somewhere, and it leaves out no page, flag, variable or key."""

import re
from pathlib import Path

import pytest

from nova_tui import systems
from nova_tui.cli.parser import build_parser

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").rglob("*.md"))


def read(path):
    return path.read_text(encoding="utf-8")


def prose(page):
    return re.sub(r"^```.*?^```", "", read(page), flags=re.DOTALL | re.MULTILINE)


def links(page):
    """Each link within the repository, as its file and its anchor."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name if name else page).resolve(), anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    for file, anchor in links(page):
        assert file.is_file()
        assert not anchor or anchor in anchors(file), file.name


def test_the_readme_links_to_every_page():
    linked = {file for file, _ in links(README)}
    assert [page.name for page in PAGES if page.resolve() not in linked] == []


def test_every_flag_is_beside_its_subcommand(capsys):
    manual = read(ROOT / "docs/commands.md")
    parser = build_parser()
    for name in re.findall(r"^ {4}(\w+)", parser.format_help(), re.MULTILINE):
        with pytest.raises(SystemExit):
            parser.parse_args([name, "--help"])
        usage = capsys.readouterr().out.split("\n\n")[0]
        flags = set(re.findall(r"--[\w-]+", usage)) - {"--saves", "--content"}
        documented = " ".join(re.findall(rf"`nova-tui {name}\b[^`]*`", manual))
        assert [flag for flag in flags if flag not in documented] == [], name


def test_every_environment_variable_is_documented():
    manual = read(ROOT / "docs/commands.md")
    source = "".join(map(read, (ROOT / "nova_tui").rglob("*.py")))
    variables = set(re.findall(r"NOVA_TUI_[A-Z_]+", source))
    assert variables
    assert [name for name in variables if f"`{name}" not in manual] == []


def test_the_settings_page_gives_each_of_nova_s_ids_with_its_key():
    page = read(ROOT / "docs/settings.md")
    assert [key.id for key in systems.load("nova").hotkeys if f"`{key.id}` {key.key}" not in page] == []
