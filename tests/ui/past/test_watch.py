import pytest

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from nova_tui.ui.canvas.line import width_of
from nova_tui.ui.past.history import HistoryScreen
from nova_tui.ui.past.replay import ReplayScreen
from nova_tui.ui.past.summary import SummaryScreen
from nova_tui.ui.past.watch import WatchScreen
from tests.history.support import saved
from tests.random_play import RandomGM, demo
from tests.support import play
from tests.ui.past.support import FIGHT
from tests.ui.support import piloted, running, screen_text, text_of


async def until(pilot, wanted):
    for _ in range(200):
        if wanted in screen_text(pilot.app):
            return screen_text(pilot.app)
        await pilot.pause(0.03)
    raise AssertionError(screen_text(pilot.app))


@piloted
async def test_it_follows_the_save_and_keeps_the_gms_secrets(tmp_path):
    path = tmp_path / "fight.jsonl"
    async with running(lambda: WatchScreen(path)) as pilot:
        await until(pilot, "Waiting for fight")
        with Combat.open(path) as combat:
            play(f"{FIGHT} / add Lurker near hidden health=3 / harm boss 7", combat)
            text = await until(pilot, "badly hurt")
            assert not any(secret in text for secret in ("Lurker", "secret plan", "/20", "Step"))
            play("undo 4", combat)
            assert "badly hurt" not in await until(pilot, "ROUND 1")
        path.write_bytes(path.read_bytes() + b'{"n":15,"command":"x","events":[{"is":"lurker"}]}\n')
        assert "lurker" not in await until(pilot, "cannot be read")


@pytest.mark.parametrize("system", systems.NAMES)
def test_every_screen_fits_any_size_in_every_system(system, tmp_path):
    with demo(system, path := tmp_path / "fight.jsonl") as combat:
        list(RandomGM(combat, 2).play(15))
        title = combat.system.board(combat.state, "").title
        screens = (
            ReplayScreen(path),
            WatchScreen(path),
            SummaryScreen(CombatHistory.read(path)),
            HistoryScreen(combat),
        )
    for screen in screens:
        for width, height in ((120, 40), (80, 24), (30, 8), (3, 2)):
            rows = screen.paint(width, height)
            if width >= 80:
                assert len(rows) == height and max(map(width_of, rows)) == width
                assert title in text_of(rows[0]) or isinstance(screen, HistoryScreen)


@piloted
async def test_with_no_name_it_follows_the_gm_from_fight_to_fight():
    folders = Folders.locate()
    async with running(lambda: WatchScreen(folders)) as pilot:
        await until(pilot, "Waiting for a combat")
        for name, title in (("one", "The gate"), ("two", "The vault"), ("one", "The gate again")):
            saved(folders.save(name), f"title {title}")
            await until(pilot, title)


def test_with_a_name_it_stays_with_that_fight():
    saved(path := Folders.locate().save("one"), "title The gate")
    screen = WatchScreen(path)
    saved(Folders.locate().save("two"), "title The vault")
    screen.follow_last_played()
    assert "The gate" in text_of(screen.paint(80, 24)[0])
