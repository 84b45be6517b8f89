"""Mends TOML as people type it, where only one meaning is possible. Every line keeps its number."""

import re
from collections.abc import Iterator
from functools import lru_cache

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.text import slug

# Strings and comments come first, so that nothing inside them is ever touched. No text is scanned more than twice.
_TOKEN = re.compile(
    r"""(?P<kept>\#[^\n]*+
          | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5}|\Z) | '''(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)
          | (?<!\\)"(?:[^"\\\n]++|\\[^\n])*+" | '[^'\n]*+')
      | ^[^\S\n]*+(?P<open>\[\[?)(?P<heading>[^\S\n]*+[^\W\d_](?:[\w.-]|[^\S\n])*+)(?P<close>\]{0,2})
          (?=[^\S\n]*+(?:\#|$))
      | ^(?P<indent>[^\S\n]*+)(?P<key>\w(?:[\w-]|[^\S\n]++(?=\w))*+)(?=[^\S\n]*+=)
      | (?<!\\)[“”„"](?P<double>[^“”„"\n]*+)[“”"](?!\#)
      | [‘’‚](?P<single>(?:[^‘’\n]++|’(?=\w|[ ]\w))*+)[‘’](?!\#)
      | =[^\S\n]*+(?P<flag>(?i:true|false|yes|no))(?=[^\S\n]*+(?:[\#,}]|$))
      | ^(?P<fence>```[a-z]*+)[^\S\n]*+$
      | (?P<unclosed>["'][^\n]*+)
      | (?P<space>[^\S\n\t ]|[\u200b\ufeff])""",
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)
_DOTS = re.compile(r"^(?:[^.\n]*+\.){200}", re.MULTILINE)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


@frozen
class Section:
    """A heading, and the lines up to the next."""

    #: The ids in the heading, such as `enemy` and `variant`. Empty for the lines above the first heading.
    path: tuple[str, ...]
    first_line: int
    text: str


@lru_cache(maxsize=16)
def mended(text: str) -> str:
    """Mends curly quotes round a value, odd spaces, `True`, keys of two words, mixed-case headings, Markdown fences."""
    spellings: dict[tuple[str, ...], str] = {}

    def mend(token: re.Match[str]) -> str:
        if token["heading"]:
            return _heading(token, spellings)
        if token["key"]:
            return re.sub(r"[^\t ]", " ", token["indent"]) + _key(token["key"])
        if token["double"] is not None:
            return f'"{token["double"]}"'
        if token["single"] is not None:
            return '"' + token["single"].replace("\\", "\\\\").replace('"', '\\"') + '"'
        if flag := token["flag"]:
            return _flag(token[0], flag)
        return " " if token["space"] or token["fence"] else token[0]

    return _TOKEN.sub(mend, text)


def sections(text: str) -> Iterator[Section]:
    path: tuple[str, ...] = ()
    start, line = 0, 1
    for token in _TOKEN.finditer(text):
        if token["heading"]:
            yield Section(path, line, text[start : token.start()])
            line += text.count("\n", start, token.start())
            path, start = tuple(map(slug, token["heading"].split("."))), token.start()
    yield Section(path, line, text[start:])


def has_endless_key(text: str) -> bool:
    """Whether a key has so many dots that tomllib would take minutes over it."""
    return bool(_DOTS.search(text) and _DOTS.search(_TOKEN.sub(lambda token: "" if token["kept"] else token[0], text)))


def _heading(token: re.Match[str], spellings: dict[tuple[str, ...], str]) -> str:
    """Spells a heading as it was first spelt, since TOML would not put `[[enemy.variant]]` under `[[Enemy]]`."""
    parts = [part.strip() for part in token["heading"].split(".")]
    if not all(parts) or len(parts) > limits.NESTING or slug(parts[0]) in ("true", "false"):
        return token[0]
    ids = tuple(map(slug, parts))
    spelt = [spellings.setdefault(ids[:depth], _key(part)) for depth, part in enumerate(parts, 1)]
    if spelt == parts and token[0].isascii():
        return token[0]
    return f"{token['open']}{'.'.join(spelt)}{token['close']}"


def _flag(typed: str, flag: str) -> str:
    """Mends a true or false. Any spelling but TOML's own becomes text, which a flag's reader still accepts."""
    return re.sub(r"[^\w\t=]", " ", typed) if flag in ("true", "false") else f'= "{flag}"'


def _key(key: str) -> str:
    key = "-".join(key.split())
    return key if _BARE_KEY.fullmatch(key) else f'"{key}"'
