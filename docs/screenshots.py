"""Plays the real app and writes docs/images/*.svg. `make screenshots` runs it."""

import asyncio
import os
import tempfile
from html import escape
from pathlib import Path

from rich.cells import cell_len

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.storage.folders import Folders
from nova_tui.ui.app import TrackerApp
from nova_tui.ui.play.screen import CombatScreen
from nova_tui.ui.prep.new_combat import NewCombatScreen

IMAGES = Path(__file__).parent / "images"
WIDTH, HEIGHT, MARGIN = 9, 19, 12
#: What the rating panel says once it has finished, and how long that may take.
RATED, RATING_SECONDS = "From 200 fights", 300
FONTS = "'DejaVu Sans Mono',Menlo,Consolas,'Liberation Mono',monospace"
#: Borders and pips are drawn as shapes, so that they join up in any font. Each path starts at its cell's corner.
STROKES = {
    "─": "m0 9.5h9",
    "│": "m4.5 0v19",
    "╭": "m9 9.5q-4.5 0-4.5 4.5v5",
    "╮": "m0 9.5q4.5 0 4.5 4.5v5",
    "╰": "m4.5 0v5q0 4.5 4.5 4.5",
    "╯": "m4.5 0v5q0 4.5-4.5 4.5",
    "□": "m1.5 6.5h6v7h-6z",
    "○": "m1.3 10a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0",
}
FILLS = {
    "■": "m1 6h7v8h-7z",
    "●": "m.8 10a3.7 3.7 0 1 0 7.4 0a3.7 3.7 0 1 0-7.4 0",
    "█": "h9v19h-9z",
    "▀": "h9v9.5h-9z",
    "▄": "m0 9.5h9v9.5h-9z",
}

OPENING = (
    "turn anvil",
    "use bulwark",
    "turn vesper",
    "use brimstone p1 p2 !",
    "turn flint slash=p1",
    "move flint to pumps",
)
GM_TURN = (*OPENING, "use dash h1 !", "turn juno", "gm !")
MISSION = (
    "add Engineer close id=oda health=4 harm=1 side=ally",
    "add Relay at mast id=relay health=6 side=object",
    "clock Flood 4 per=round",
    'objective "Wreck the relay" win="dead relay" lose="dead oda"',
    "next !",
    "escort oda anvil",
    "turn anvil",
)
#: Each picture's system, theme, size, the commands played after the demo's set-up, and the keys then pressed.
PICTURES = {
    "combat": ("nova", "dark", (120, 34), OPENING, "1"),
    "gm-turn": ("nova", "dark", (120, 36), GM_TURN, ""),
    "drops": ("nova", "dark", (100, 28), (*GM_TURN, "kill p2 h2", "drops dice=3,6,4,5"), "D"),
    "mission": ("nova", "dark", (120, 34), MISSION, ""),
    "map": ("nova", "dark", (120, 34), OPENING[:-1], "Mm"),
    "squad": ("nova", "light", (120, 36), OPENING, "S"),
    "small": ("nova", "dark", (80, 24), OPENING, ""),
    "novus": ("novus", "dark", (120, 36), (), "x"),
}


def svg(app):
    strips = app.screen._compositor.render_strips()
    ground = app.look.palette["background"]
    width, height = app.size.width * WIDTH + 2 * MARGIN, len(strips) * HEIGHT + 2 * MARGIN
    behind, texts, paths = [], [], {}
    for row, strip in enumerate(strips):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for text, style, _ in strip.simplify():
            if (colour := style.bgcolor.get_truecolor().hex) != ground:
                behind.append(
                    f'<rect x="{x}" y="{y}" width="{cell_len(text) * WIDTH}" height="{HEIGHT}" fill="{colour}"/>'
                )
            texts += _drawn(text, style, x, y, paths)
            x += cell_len(text) * WIDTH
    shapes = (f'<path {paint} d="{"".join(steps)}"/>' for paint, steps in paths.items())
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
            f' font-family="{FONTS}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="10" fill="{ground}"/>',
            '<g shape-rendering="crispEdges">',
            *behind,
            "</g>",
            *shapes,
            *texts,
            "</svg>\n",
        )
    )


def _drawn(text, style, x, y, paths):
    """A <text> for each word. Shapes go into `paths`, by their paint."""
    if not text.strip():
        return []
    colour = style.color.get_truecolor().hex
    font = ' font-weight="bold"' * bool(style.bold) + ' font-style="italic"' * bool(style.italic)
    words = [[x, ""]]
    for character in text:
        if character in STROKES or character in FILLS:
            paint = f'fill="{colour}"' if character in FILLS else f'fill="none" stroke="{colour}"'
            paths.setdefault(paint, []).append(f"M{x} {y}{(STROKES | FILLS)[character]}")
        elif character != " ":
            words[-1][1] += character
        x += cell_len(character) * WIDTH
        if not words[-1][1].endswith(character) or not character.isascii():
            words.append([x, ""])
    return [
        f'<text x="{start}" y="{y + 14.5}" fill="{colour}"{font} textLength="{cell_len(word) * WIDTH}">'
        f"{escape(word)}</text>"
        for start, word in words
        if word
    ]


def folders_in(folder, theme):
    settings = folder / "settings.toml"
    settings.write_text(f'theme = "{theme}"')
    os.environ["NOVA_TUI_SETTINGS"] = str(settings)
    os.environ.pop("NO_COLOR", None)
    return Folders(folder / "saves", folder / "content")


async def picture(folder, system_id, theme, size, commands, keys):
    folders = folders_in(folder, theme)
    with Combat.open(folders.new_save("picture"), system=system_id, seed=3) as combat:
        for command in (*systems.load(system_id).demo, *commands):
            combat.play(command)
        app = TrackerApp(folders, lambda: CombatScreen(combat, app.settings))
        async with app.run_test(size=size) as pilot:
            await pilot.press(*keys)
            await pilot.pause()
            return svg(app)


async def rating_picture(folder):
    """It waits for the last fight to be played, so that the figures are the same every time."""
    os.environ.pop("NOVA_TUI_RATINGS", None)
    app = TrackerApp(folders_in(folder, "dark"), lambda: NewCombatScreen(encounter="Sunken Relay"))
    async with app.run_test(size=(120, 34)) as pilot, asyncio.timeout(RATING_SECONDS):
        while not any(RATED in strip.text for strip in app.screen._compositor.render_strips()):
            await pilot.pause(0.5)
        return svg(app)


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for name, scene in PICTURES.items():
            (IMAGES / f"{name}.svg").write_text(asyncio.run(picture(Path(folder), *scene)), encoding="utf-8")
        (IMAGES / "rating.svg").write_text(asyncio.run(rating_picture(Path(folder))), encoding="utf-8")


if __name__ == "__main__":
    main()
