"""Draws the app's screen as SVG, still or moving. A screen is a list of Textual's strips, one for each row."""

from html import escape
from itertools import accumulate
from typing import NamedTuple

from rich.cells import cell_len

WIDTH, HEIGHT, MARGIN = 9, 19, 12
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


class Frame(NamedTuple):
    screen: list
    seconds: float


def still(screen, ground):
    return _document(screen, ground, [_row(strip, row, ground) for row, strip in enumerate(screen)])


def moving(frames, ground, poster):
    """Loops by CSS alone, which GitHub plays. A viewer that plays no animation shows frame number `poster`.

    To keep the file small, a row is drawn once for all the frames that have it.
    """
    frames_by_row = {}
    for number, frame in enumerate(frames):
        for row, strip in enumerate(frame.screen):
            frames_by_row.setdefault(_row(strip, row, ground), []).append(number)
    rows_by_frames = {}
    for drawing, numbers in frames_by_row.items():
        rows_by_frames.setdefault(tuple(numbers), []).append(drawing)
    *starts, length = accumulate((frame.seconds for frame in frames), initial=0)
    styles, groups = [], []
    for numbers, drawings in rows_by_frames.items():
        name = "in-" + "-".join(map(str, numbers))
        stops = (f"{start / length:.2%}{{opacity:{int(number in numbers)}}}" for number, start in enumerate(starts))
        styles.append(f"@keyframes {name}{{{''.join(stops)}}}#{name}{{animation:{name} {length}s step-end infinite}}")
        groups += [f'<g id="{name}" opacity="{int(poster in numbers)}">', *drawings, "</g>"]
    return _document(frames[0].screen, ground, ["<style>", *styles, "</style>", *groups])


def _document(screen, ground, parts):
    width, height = screen[0].cell_length * WIDTH + 2 * MARGIN, len(screen) * HEIGHT + 2 * MARGIN
    return "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" height="{height}"'
            f' font-family="{FONTS}" font-size="15">',
            f'<rect width="{width}" height="{height}" rx="10" fill="{ground}"/>',
            "<style>rect[x]{shape-rendering:crispEdges}</style>",
            *parts,
            "</svg>\n",
        )
    )


def _row(strip, row, ground):
    x, y = MARGIN, MARGIN + row * HEIGHT
    behind, texts, paths = [], [], {}
    for text, style, _ in strip.simplify():
        width = cell_len(text) * WIDTH
        ink, paper = (style.bgcolor, style.color) if style.reverse else (style.color, style.bgcolor)
        if (fill := paper.get_truecolor().hex) != ground:
            behind.append(f'<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" fill="{fill}"/>')
        if text.strip():
            texts += _drawn(text, ink.get_truecolor().hex, style, x, y, paths)
        x += width
    shapes = (f'<path {paint} d="{"".join(steps)}"/>' for paint, steps in paths.items())
    return "".join((*behind, *shapes, *texts))


def _drawn(text, colour, style, x, y, paths):
    """A <text> for each word. Shapes go into `paths`, by their paint."""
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
