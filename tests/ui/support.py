"""Runs the app under Pilot from a plain test function, and reads its screen as text."""

import asyncio
import functools
import gc
import os

from textual import events
from textual.keys import _character_to_key

from nova_tui.storage.folders import Folders
from nova_tui.ui.app import TrackerApp

LARGE, SMALL = (120, 40), (80, 24)
# As the program does. At Python's own rate, a tenth of these tests' time goes on collecting garbage.
gc.set_threshold(20_000, 20, 100)


def piloted(test):
    """Lets an `async def` test run with no plugin."""

    @functools.wraps(test)
    def run(*arguments, **fixtures):
        asyncio.run(test(*arguments, **fixtures))

    return run


def running(first=None, size=LARGE):
    """`async with running(SomeScreen) as pilot:`. With no `first` it opens the home screen."""
    return TrackerApp(Folders.locate(), first).run_test(size=size)


def screen_text(app):
    return "\n".join(strip.text.rstrip() for strip in app.screen._compositor.render_strips())


def text_of(line):
    return "".join(span.text for span in line)


def check_snapshot(path, screen):
    """After a change that is meant, rewrite the snapshots with NOVA_TUI_SNAPSHOTS=update."""
    if os.environ.get("NOVA_TUI_SNAPSHOTS") == "update":
        path.write_text(screen + "\n", encoding="utf-8", newline="\n")
    assert screen + "\n" == path.read_text(encoding="utf-8")


async def type_ahead(pilot, *keys):
    """Sends keys all at once, as a fast typist does. `Pilot.press` waits after each."""
    for key in keys:
        single = len(key) == 1
        pilot.app.post_message(events.Key(_character_to_key(key) if single else key, key if single else None))
    await pilot.pause()
    await pilot.pause()


async def click_on(pilot, text):
    """Clicks the first place on the screen that shows this text, once it does: Textual paints a resize late."""
    for _ in range(50):
        if text in screen_text(pilot.app):
            break
        await pilot.pause(0.1)
    rows = screen_text(pilot.app).split("\n")
    places = [(row.index(text), y) for y, row in enumerate(rows) if text in row]
    assert places, f"{text!r} is not on the screen:\n" + "\n".join(rows)
    await pilot.click(offset=places[0])
    await pilot.pause()
