"""The keys that print and export."""

import pytest

from nova_tui.storage.folders import Folders
from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen
from nova_tui.ui.nova.prep.encounters import EncountersScreen
from nova_tui.ui.nova.prep.sparks import SparksScreen, SquadsScreen
from tests.campaign.support import Table
from tests.history.support import saved
from tests.ui.prep.support import keys, shown
from tests.ui.support import SMALL, click_on, piloted, running, screen_text


@pytest.fixture
def out(tmp_path, monkeypatch):
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return lambda: {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()}


@pytest.mark.parametrize(
    ("screen", "part"), [(SparksScreen, "Supernova"), (SquadsScreen, "Supernova"), (EncountersScreen, "Run sheet")]
)
@piloted
async def test_a_list_prints_its_entry(screen, part, out):
    async with running(screen, SMALL) as pilot:
        await keys(pilot, "x|enter|enter")
        [(name, page)] = out().items()
        assert name.endswith(".html") and part in page and "Written to" in shown(pilot)


@piloted
async def test_a_campaign_is_handed_out_from_the_list_and_from_its_screen(out, capsys):
    Table(capsys).do("new first-light")
    async with running(CampaignsScreen, SMALL) as pilot:
        await keys(pilot, "x|enter|enter", "x|down|down|down|down|down|enter|enter", "enter")
        await keys(pilot, "x|down|down|enter|enter", "down|down|down|down|p|enter|enter", "x")
        assert "The story, for the players" in shown(pilot), "x hands out on a Spark's row too"
    files = out()
    assert files.keys() == {"ember-road-story.html", "ember-road-pack.toml", "ember-road.html", "flint.html"}
    assert "The story so far" in files["ember-road-story.html"] and "[[campaign]]" in files["ember-road-pack.toml"]
    assert [files[name].count("<article") for name in ("ember-road.html", "flint.html")] == [4, 1]


@piloted
async def test_the_recap_is_offered_on_the_home_screen_and_in_a_replay(out):
    saved(Folders.locate().save("chapel"), "spark Ash pyre / note a trap")
    async with running(size=SMALL) as pilot:
        await pilot.press("x", "escape", "x")
        await click_on(pilot, "players' recap, Markdown")
        assert "Wrote" in screen_text(pilot.app)
        await pilot.press("r", "enter", "e", "p", "e", "m")
    secrets = {name: "a trap" in text for name, text in out().items()}
    assert secrets == {"chapel-recap.md": False, "chapel-recap.html": False, "chapel.md": True}
