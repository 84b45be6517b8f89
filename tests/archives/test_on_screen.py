"""Packing and restoring by keys."""

import shutil

from nova_tui.storage.folders import Folders
from nova_tui.ui.nova.campaign.campaign_list import CampaignsScreen
from tests.archives.test_archives import FIXTURE
from tests.ui.prep.support import keys, shown
from tests.ui.support import SMALL, piloted, running


@piloted
async def test_a_campaign_is_restored_and_packed_again_in_the_list_of_campaigns(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FIXTURE, "sent.zip")
    save = Folders.locate().save("road-1-1")
    async with running(CampaignsScreen, SMALL) as pilot:
        await keys(pilot, "isent|enter")
        assert ("road-1-1" in shown(pilot), save.exists()) == (True, False)
        await keys(pilot, "enter")
        assert ("7 added" in shown(pilot), save.exists()) == (True, True)
        await keys(pilot, "xas text|enter|enter")
        assert "leaves out its 1 save" in shown(pilot)
        for choice, name in (("whole", "road.zip"), ("everything", "nova-tui")):
            await keys(pilot, f"x{choice}|enter|enter", f"i{name}|enter")
            assert "7 already there" in shown(pilot)
            await keys(pilot, "escape")
