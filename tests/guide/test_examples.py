"""The guide's files load, and its commands and scripts run."""

import asyncio
import shlex

import pytest

from nova_tui.campaign.sample import open_sample
from nova_tui.cli import screens
from nova_tui.cli.main import main
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.effects.abilities import read_line
from nova_tui.ui.app import TrackerApp
from tests.guide.walkthrough import PAGES, code_blocks
from tests.ui.support import screen_text


def open_and_close(folders, first):
    """Stands in for the terminal."""
    app = TrackerApp(folders, lambda: first(app))

    async def paint():
        async with app.run_test():
            assert screen_text(app).strip()

    asyncio.run(paint())
    return 0


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The folder of a reader who has a save called demo and the sample campaign."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(screens, "_has_terminal", lambda: True)
    monkeypatch.setattr(screens, "_run", open_and_close)
    (tmp_path / "content").mkdir()
    (tmp_path / "demo.nova").write_text("squad first-light\nencounter sunken-relay\nstart\n")
    assert main(["run", "demo.nova", "--save", "demo"]) == 0
    open_sample(Folders.locate())
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if code_blocks(page)], ids=lambda page: page.stem)
def test_the_examples_of_a_page_work_in_their_order(page, home):
    for number, (language, text) in enumerate(code_blocks(page)):
        match language:
            case "sh":
                for command in text.splitlines():
                    program, *arguments = shlex.split(command)
                    assert (program, main(arguments)) == ("nova-tui", 0), command
            case "nova":
                (home / "example.nova").write_text(text, encoding="utf-8")
                assert main(["run", "example.nova", "--save", "demo"]) == 0
            case "toml":
                name = f"content/{number}.toml" if text.startswith("[[") else "settings.toml"
                (home / name).write_text(text, encoding="utf-8")
                assert main(["check"]) == 0
            case "csv":
                (home / "foes.csv").write_text(text, encoding="utf-8")
            case "text":
                (home / "pasted.txt").write_text(text, encoding="utf-8")
                assert main(["import", "pasted.txt"]) == 0
            case "effects":
                for line in text.splitlines():
                    read_line(line)
            case _:
                pytest.fail(f"nothing runs a block of {language!r}")
