import json

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.ui.past.replay import ReplayScreen
from nova_tui.web.addresses import LOOPBACK, Endpoint
from tests.history.support import saved
from tests.ui.past.support import FIGHT, fight
from tests.ui.support import SMALL, click_on, piloted, running, screen_text, type_ahead
from tests.web.support import Phone


@piloted
async def test_keys_seek_by_step_turn_round_mark_text_and_number_and_nothing_is_written(tmp_path):
    path = fight(tmp_path)
    before = path.read_bytes()
    async with running(lambda: ReplayScreen(path), SMALL) as pilot:
        screen = pilot.app.screen
        assert "Step 5 of 11" in screen_text(pilot.app) and "The x[/b] vault" in screen_text(pilot.app)
        walk = [("down", 6), ("pagedown", 10), ("pagedown", 11), ("right", 11), ("[", 7), ("left", 6), ("home", 0)]
        walk += [("left", 0), ("/ B O S S enter", 3), ("n", 8), ("b", 3), ("/ 9 enter", 9), ("/ q escape end", 11)]
        for keys, step in walk:
            for key in keys.split():
                screen.press(key)
            assert screen.step == step, keys
        await type_ahead(pilot, "/", *"zebra", "enter")
        assert "'zebra' is not in the log" in screen_text(pilot.app)
    assert path.read_bytes() == before


@piloted
async def test_the_board_shows_what_a_step_changed_and_the_mouse_scrubs(tmp_path):
    async with running(lambda: ReplayScreen(fight(tmp_path))) as pilot:
        await type_ahead(pilot, "right", "right")
        board, log = screen_text(pilot.app).split("Step 7 of 11")
        assert "Rat C" in board and "1→0" in board and "Rat C dies" in log
        await type_ahead(pilot, "right")
        assert "Rat" not in screen_text(pilot.app).split("Step 8")[0] and "20→16" in screen_text(pilot.app)
        await click_on(pilot, "◆2")
        assert pilot.app.screen.step == 10
        bar = next(y for y, row in enumerate(screen_text(pilot.app).split("\n")) if "━●" in row)
        await pilot.click(offset=(1, bar))
        assert "Nothing has happened yet" in screen_text(pilot.app)


@piloted
async def test_playing_runs_to_the_end_and_stops(tmp_path):
    async with running(lambda: ReplayScreen(fight(tmp_path)), SMALL) as pilot:
        await type_ahead(pilot, "pagedown", "space", "space")
        assert "paused at 1/s" in screen_text(pilot.app)
        await type_ahead(pilot, *"+++++", "space")
        for _ in range(200):
            if "Step 11 of 11 · paused at 16/s" in screen_text(pilot.app):
                return
            await pilot.pause(0.05)
        raise AssertionError(screen_text(pilot.app))


@piloted
async def test_summary_export_and_playing_on_with_keys_typed_ahead(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = fight(tmp_path)
    async with running(lambda: ReplayScreen(path), SMALL) as pilot:
        await type_ahead(pilot, "s", "e", "h", "e", "h")
        text = screen_text(pilot.app)
        assert "Ash ★ 5 ★ 2 ★ 1 ★ 1 0" in " ".join(text.split()) and "R2" in text
        assert sorted(file.name for file in tmp_path.glob("*.html")) == ["fight-2.html", "fight.html"]
        await type_ahead(pilot, "q", "right", "p", ":", *"title", "space", "B", "enter")
    copy = CombatHistory.read(tmp_path / "saves" / "fight-from-6.jsonl")
    assert (len(copy), copy.state.title, len(CombatHistory.read(path))) == (7, "B", 11)


@piloted
async def test_an_impossible_step_gives_a_message_instead_of_a_crash(tmp_path):
    path = fight(tmp_path, "place boss far")
    lost_spot = [{"is": "spot-changed", "spot": "squad"}]
    with path.open("a") as file:
        file.write(json.dumps({"n": 13, "command": "note x", "events": lost_spot}) + "\n")
    async with running(lambda: ReplayScreen(path), SMALL) as pilot:
        await type_ahead(pilot, "end")
        assert "line 14: the save is damaged" in " ".join(screen_text(pilot.app).split())


SECRETS = "add Assassin near health=5 hidden / note the key is under the mat / harm a1 1 / clock Doom 3 hidden"


async def every_page(path):
    async with running(lambda: ReplayScreen(path, players=True)) as pilot:
        pages = []
        for key in ("home", *["right"] * 8, "s", "e", "p", "[", "pageup", "/", *"mat", "enter"):
            await type_ahead(pilot, key)
            pages.append(screen_text(pilot.app))
        return pages


@piloted
async def test_the_players_replay_is_the_same_with_secrets_and_without(tmp_path):
    plain = await every_page(saved(tmp_path / "plain.jsonl", f"{FIGHT} / harm ash 1").path)
    secret = await every_page(saved(tmp_path / "secret.jsonl", f"{FIGHT} / {SECRETS} / harm ash 1").path)
    assert plain == secret
    assert any("Ash takes 1 Harm" in page for page in plain)
    assert not any("secret plan" in page or "20" in page for page in plain)


@piloted
async def test_a_key_switches_views_at_the_same_moment_and_the_room_follows_only_the_players(tmp_path):
    path = fight(tmp_path)
    async with running(lambda: ReplayScreen(path, phones=Endpoint(LOOPBACK, 0))) as pilot:
        room = Phone(pilot.app.phone_hub)
        await type_ahead(pilot, "right", "right", "right")
        assert "Boss" not in room.text()
        await type_ahead(pilot, "v")
        assert "PLAYERS' REPLAY" in screen_text(pilot.app) and "Boss B is hit" in room.text("room")
        await type_ahead(pilot, "left")
        assert "Rat C dies" in room.text("room") and "Boss B is hit" not in room.text("room")
        await type_ahead(pilot, "v")
        assert "Step 7 of 11" in screen_text(pilot.app) and "Boss" not in room.text()
