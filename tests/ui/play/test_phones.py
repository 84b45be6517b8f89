"""The GM's side of the phones in the real app. Everything listens on loopback."""

import asyncio
import re
import socket
import subprocess
import sys
from contextlib import suppress
from http.client import IncompleteRead
from queue import Queue

import pytest
import segno

from nova_tui.phones.seats import FILE_NAME, Seats
from nova_tui.storage.folders import Folders
from nova_tui.storage.settings import Settings
from nova_tui.ui.play.opening import open_demo
from nova_tui.ui.play.screen import CombatScreen
from nova_tui.web.addresses import LOOPBACK, Endpoint
from tests.ui.support import SMALL, click_on, piloted, running, screen_text, type_ahead
from tests.web.serving import Client, next_event
from tests.web.support import Phone


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    """`W` finds no other address, and starts from a port that is free."""
    monkeypatch.setattr("ifaddr.get_adapters", list)
    monkeypatch.setenv("NOVA_TUI_DEBUG", "1")
    with socket.create_server((LOOPBACK, 0)) as free:
        seats = Seats(Folders.locate().saves / FILE_NAME)
        seats.stored.port = free.getsockname()[1]
    seats.save()
    return seats.stored.port


def demo(phones=None):
    return lambda: CombatScreen(open_demo(Folders.locate()), Settings(), phones=phones)


def seated(pilot):
    phone, name = Phone(pilot.app.phone_hub), next(iter(pilot.app.phone_hub.fight.known.characters))
    return phone.tap(name), name


@piloted
async def test_one_key_opens_the_phones_and_shows_a_whole_qr_code_at_80_by_24():
    async with running(demo(), SMALL) as pilot:
        await type_ahead(pilot, "]")
        assert pilot.app.phones is None and "the phones are closed" in screen_text(pilot.app)
        await type_ahead(pilot, "W")
        rows, link = screen_text(pilot.app).split("\n"), pilot.app.phones.link
        code = pilot.app.phones.seats.stored.code
        assert f" {link}" in rows and f"{code[:3]} {code[3:]}" in screen_text(pilot.app)
        wanted = [list(map(bool, row)) for row in segno.make_qr(link, "L", boost_error=False).matrix_iter(border=4)]
        drawn = [[cell in dark for cell in row[1:38]] for row in rows[1:20] for dark in (" ▄", " ▀")]
        assert drawn[:37] == wanted
        await type_ahead(pilot, "a")
        assert "no other address" in screen_text(pilot.app)
        await type_ahead(pilot, "W")
        assert "0 phones" in screen_text(pilot.app)


@piloted
async def test_the_gm_sees_who_is_here_and_trusts_frees_and_changes_the_code():
    async with running(demo()) as pilot:
        await type_ahead(pilot, "W")
        session = pilot.app.phones
        link, client = session.link, Client(session.server.endpoint.port)
        await asyncio.to_thread(lambda: client.join(link).act("sit", 1))
        with await asyncio.to_thread(client.open, "/events") as stream:
            await asyncio.to_thread(next_event, stream)
            await type_ahead(pilot, "down", "t")
            assert "trusted  ● here" in screen_text(pilot.app)
            await type_ahead(pilot, "f", "c")
            assert not session.seats.stored.seats and link not in screen_text(pilot.app)
        await type_ahead(pilot, "x")
        assert session.server is None and "Round 1" in screen_text(pilot.app)
        assert "phone" not in screen_text(pilot.app).split("\n")[0]


@piloted
async def test_a_seat_is_given_to_another_phone_on_the_phones_screen():
    async with running(demo(Endpoint(LOOPBACK, 0)), SMALL) as pilot:
        old, name = seated(pilot)
        old.goes_away()
        await type_ahead(pilot, "W")
        new = Phone(pilot.app.phone_hub).tap(name)
        await pilot.pause()
        assert f"Another phone asks for {name}'s seat" in screen_text(pilot.app)
        await type_ahead(pilot, "]")
        assert new.view.mode == "seat" and old.view.mode == "room"


@piloted
async def test_the_gm_is_given_the_qr_code_as_a_picture_and_told_what_wsl_needs(monkeypatch):
    opened = Queue()
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("webbrowser.open", opened.put)
    monkeypatch.setattr("nova_tui.ui.phones.screen.is_local_only", lambda _: False)
    monkeypatch.setattr("platform.release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    async with running(demo()) as pilot:
        await type_ahead(pilot, "W", "b")
        assert opened.get(timeout=20) == f"{pilot.app.phones.link}/qr.svg"
        assert "networkingMode=mirrored" in screen_text(pilot.app)


@piloted
async def test_a_bracket_is_text_while_the_gm_types_and_a_key_otherwise():
    async with running(demo(Endpoint(LOOPBACK, 0))) as pilot:
        phone, _ = seated(pilot)
        controller = pilot.app.screen.controller
        await type_ahead(pilot, *":note a")
        phone.tap("Roll Sun", "6")
        await type_ahead(pilot, *"[b]", "enter")
        assert controller.combat.history.step(len(controller.combat)).command == "note a[b]"
        await type_ahead(pilot, "h")
        prompt = controller.prompt
        await click_on(pilot, "] take")
        assert controller.prompt is prompt and "best die 6" in phone.text("log")


@piloted
async def test_a_supernovas_question_reaches_the_phone_with_no_further_key():
    async with running(demo(Endpoint(LOOPBACK, 0))) as pilot:
        phone, name = seated(pilot)
        told = asyncio.Event()
        pilot.app.phone_hub.listeners.add(told.set)
        await type_ahead(pilot, *f":harm {name} 99", "enter")
        await asyncio.wait_for(told.wait(), 20)
        await pilot.pause()
        assert phone.view.call == "question" and f"Waiting for {name}" in screen_text(pilot.app)


@piloted
async def test_a_trusted_seat_waits_while_the_gm_is_in_the_history():
    async with running(demo(Endpoint(LOOPBACK, 0))) as pilot:
        phone, name = seated(pilot)
        pilot.app.phones.seats.trust(name, True)
        await type_ahead(pilot, "H")
        phone.tap("Roll Sun", "6")
        assert "waits for the GM" in phone.text("dock")
        await type_ahead(pilot, "escape")
        assert "best die 6" in phone.text("log")


@piloted
async def test_the_phones_follow_the_gm_home_and_into_the_next_fight():
    async with running(demo(Endpoint(LOOPBACK, 0))) as pilot:
        phone, name = seated(pilot)
        await type_ahead(pilot, "~")
        assert "Between fights" in phone.text()
        pilot.app.demo()
        await pilot.pause()
        assert phone.view.mode == "seat" and name in phone.text("top")


@piloted
async def test_a_busy_port_is_said_and_the_fight_goes_on(only_loopback):
    with socket.create_server((LOOPBACK, only_loopback)):
        async with running(demo(Endpoint(LOOPBACK, only_loopback))) as pilot:
            assert "another program is using that port" in screen_text(pilot.app)
            await type_ahead(pilot, "W")
            assert f"Port {only_loopback} is busy" in screen_text(pilot.app)


def test_the_flag_shows_the_link_and_quitting_does_not_wait_for_a_stream():
    from tests.ui.terminal import Terminal

    with Terminal("demo", "--phones", f"{LOOPBACK}:0", size=SMALL) as terminal:
        terminal.wait_for("QR code")
        link, port = re.search(r"http://127.0.0.1:(\d+)/j/\S+", terminal.text).group(0, 1)
        client = Client(int(port)).join(link)
        with client.open("/events") as stream:
            next_event(stream)
            with socket.create_connection((LOOPBACK, int(port))) as stranger:
                stranger.sendall(b"not http\r\n\r\n")
                stranger.recv(100)
            terminal.send(":change The roof falls\r")
            assert "The roof falls" in next_event(stream)[1]["parts"]["log"]
            terminal.send("q")
            assert terminal.wait_for_exit() == 0
            with suppress(IncompleteRead, ConnectionError):
                assert b"Between fights" not in stream.read1()
        assert b"Invalid HTTP" not in terminal.output and b"Traceback" not in terminal.output


def test_a_bad_address_is_refused_before_a_save_is_made():
    done = subprocess.run(
        [sys.executable, "-m", "nova_tui", "demo", "--phones", "8642"], capture_output=True, encoding="utf-8"
    )
    assert done.returncode and "--phones: " in done.stderr and not Folders.locate().list_saves()


def test_with_the_phones_closed_none_of_their_code_is_loaded():
    script = "import sys, nova_tui.cli.screens, nova_tui.ui.app, nova_tui.ui.play.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", check=True).stdout
    assert not re.search(r"nova_tui\.web|\.phones|uvicorn|starlette|jinja2|segno|ifaddr", loaded)
