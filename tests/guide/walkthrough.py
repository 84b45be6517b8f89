"""Reads a page of the guide as a reader follows it, and does the same in the app.

In a numbered list, a code span is keys to press, or text to type if it follows the word "type". Words in double quotes
must be on the screen by then. A picture shows the screen as it is at that point of the page.
"""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from tests.ui.support import screen_text, type_ahead

GUIDE = Path(__file__).parents[2] / "docs" / "guide"
PAGES = sorted(GUIDE.glob("*.md"))
_KEY_NAMES = {"Esc": "escape", "↑": "up", "↓": "down", "←": "left", "→": "right"}
_PATIENCE, _PAUSE = 100, 0.1


class Press(NamedTuple):
    keys: list[str]


class Type(NamedTuple):
    text: str


class See(NamedTuple):
    words: str


class Picture(NamedTuple):
    path: Path


def tokens(page):
    return MarkdownIt().parse(page.read_text(encoding="utf-8"))


def code_blocks(page):
    """Each fenced block's language and text."""
    return [(token.info, token.content) for token in tokens(page) if token.type == "fence"]


def code_spans(page):
    return [part.content for token in tokens(page) for part in token.children or () if part.type == "code_inline"]


def key_names(keys):
    """`r s 4 Enter`, as Textual names those keys."""
    return [_KEY_NAMES.get(key, key if len(key) == 1 else key.lower()) for key in keys.split()]


def steps(page):
    """Nothing, for a page with no numbered list."""
    found, numbered, words_before = [], False, ""
    for token in tokens(page):
        if token.type in ("ordered_list_open", "ordered_list_close"):
            numbered = token.type == "ordered_list_open"
        for part in token.children or ():
            if part.type == "image" and found:
                found.append(Picture((page.parent / part.attrs["src"]).resolve()))
            elif numbered and part.type == "text":
                words_before = part.content
                found += map(See, re.findall(r'"([^"]+)"', part.content))
            elif numbered and part.type == "code_inline":
                typed = words_before.lower().endswith("type ")
                found.append(Type(part.content) if typed else Press(key_names(part.content)))
    return found


async def follow(pilot, page):
    """Takes the page's steps, starting on the home screen, and yields the path of each picture as it comes to it."""
    for step in steps(page):
        match step:
            case Press(keys):
                for key in keys:
                    await type_ahead(pilot, key)
            case Type(text):
                await type_ahead(pilot, *text)
            case See(words):
                await _wait_for(pilot, words)
            case Picture(path):
                yield path


async def _wait_for(pilot, words):
    for _ in range(_PATIENCE):
        if words in screen_text(pilot.app):
            return
        await pilot.pause(_PAUSE)
    raise AssertionError(f"{words!r} is not on the screen:\n{screen_text(pilot.app)}")
