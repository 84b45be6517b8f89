"""Plays the real app and writes docs/images/*.svg. `make screenshots` runs it.

Most pictures are taken by following the guide's own numbered steps, so that they cannot differ from its words.
"""

import asyncio
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from docs.terminal_svg import Frame, moving, still
from nova_tui.ui.prep.new_combat import NewCombatScreen
from tests.guide.walkthrough import PAGES, follow, key_names, steps
from tests.ui.support import running, screen_text

IMAGES = Path(__file__).parent / "images"
#: The README's picture is narrower, so that GitHub does not shrink its text.
SIZE, TOUR_SIZE = (120, 34), (96, 31)
#: What the rating panel says once it has finished, and how long that may take.
RATED, RATING_SECONDS = "From 200 fights", 300
#: The README's picture begins after these keys: the demo, and Flint's turn with its Slash.
OPENING = "d t a E"
#: Each of its frames: the keys pressed, the caption, and the seconds for which it stays.
TOUR = (
    ("", "It is Flint's turn. Her Powers show their final numbers.", 2.5),
    ("M", "shows the map.", 2),
    ("m g", "previews a move toward Heretic G.", 3),
    ("Enter", "makes the move.", 1.5),
    ("1 g", "previews Dash: the sum, the kill, and the Expire that will hit Flint.", 4.5),
    ("Enter", "plays it.", 2.5),
    ("u", "takes it back.", 3),
)
POSTER = 4


@contextmanager
def new_user(ratings):
    """Empty folders, and dice that fall the same way each time, so that a picture changes only when the app does."""
    seeded = patch("nova_tui.combat.combat.Random", lambda seed: Random(3 if seed is None else seed))
    with tempfile.TemporaryDirectory() as folder, seeded:
        for name in ("saves", "content", "settings"):
            os.environ[f"NOVA_TUI_{name.upper()}"] = str(Path(folder, name))
        os.environ["NOVA_TUI_RATINGS"] = ratings
        os.environ.pop("NO_COLOR", None)
        yield


def screen_of(app):
    return app.screen._compositor.render_strips()


def write_still(path, app):
    path.write_text(still(screen_of(app), app.look.palette["background"]), encoding="utf-8")


def caption(app, keys, words):
    """Two rows to go under the screen: a gap, and the keys that were just pressed with what they did."""
    palette = app.look.palette
    plain = Style(color=palette["accent"], bgcolor=palette["background"], bold=True)
    key = Style(color=palette["background"], bgcolor=palette["accent"], bold=True)
    keycaps = (part for name in keys.split() for part in (Segment(f" {name} ", key), Segment(" ", plain)))
    return [Strip([]), Strip([Segment(" ", plain), *keycaps, Segment(words, plain)])]


async def draw_page(page):
    async with running(size=SIZE) as pilot:
        async for path in follow(pilot, page):
            await pilot.pause(1)
            write_still(path, pilot.app)


async def draw_rating():
    """Waits for the last fight to be played, so that the figures are the same every time."""
    async with running(NewCombatScreen, SIZE) as pilot, asyncio.timeout(RATING_SECONDS):
        while RATED not in screen_text(pilot.app):
            await pilot.pause(0.5)
        write_still(IMAGES / "rating.svg", pilot.app)


async def draw_tour():
    async with running(size=TOUR_SIZE) as pilot:
        app, frames = pilot.app, []
        await pilot.press(*key_names(OPENING))
        for keys, words, seconds in TOUR:
            await pilot.press(*key_names(keys))
            await pilot.pause()
            frames.append(Frame([*screen_of(app), *caption(app, keys, words)], seconds))
        (IMAGES / "tour.svg").write_text(moving(frames, app.look.palette["background"], POSTER), encoding="utf-8")


def main():
    for page in filter(steps, PAGES):
        with new_user(ratings="off"):
            asyncio.run(draw_page(page))
    with new_user(ratings="off"):
        asyncio.run(draw_tour())
    with new_user(ratings="on"):
        asyncio.run(draw_rating())


if __name__ == "__main__":
    main()
