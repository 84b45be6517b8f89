"""Text as people type it: cleaning, matching names, and reading numbers."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterable
from functools import lru_cache

from nova_tui.core import limits
from nova_tui.core.errors import Malformed, Refusal, Unknown

_BREAKS = re.compile("[\t\n\v\f\r\x85\u2028\u2029]+")
# Controls, bidirectional overrides, lone surrogates and variation selectors all upset a terminal.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufe00-\ufe0f\ufeff]")
_APOSTROPHES = re.compile("['`’‘]")
_SEPARATORS = re.compile(r"[\s!-/:-@\[-`{-~“”–—]+")
_WHOLE = re.compile(r"([+-]?)([0-9]+)(?:\.0+)?")
_COMPARED = 100


def clean(text: str) -> str:
    """One line of composed text that is safe to send to a terminal."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNSAFE.sub("", _BREAKS.sub(" ", text))
    # The text is composed in pieces, since a run of accents takes time by the square of its length.
    return "".join(unicodedata.normalize("NFC", piece) for piece in re.findall(" ?[^ ]{1,400}| ", text))


def paragraphs(text: str) -> str:
    """As `clean`, but it keeps the line breaks and each line's indent."""
    if text.isascii() and text.isprintable():
        return text.strip()
    lines = [clean(line.expandtabs(4)).rstrip() for line in text.splitlines()]
    return "\n".join(lines).strip("\n") if len(lines) > 1 else clean(text).strip()


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    """The id of a name: `Crush & Throw` is `crush-and-throw`."""
    lowered = _APOSTROPHES.sub("", clean(name).translate(_WIDE).lower()).replace("&", " and ")
    return _SEPARATORS.sub("-", lowered).strip("-")


def narrow(text: str) -> str:
    """The text with full-width letters, digits and signs in their ASCII forms."""
    return text.translate(_WIDE)


def titled(identifier: str) -> str:
    return identifier.replace("-", " ").title()


def plural(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def listed(words: Iterable[str], joiner: str = "or") -> str:
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def quoted(text: str) -> str:
    """A user's word in quotes for a message, cut short if it is very long."""
    text = clean(text)
    return f"'{text}'" if len(text) <= 60 else f"'{text[:57]}...'"


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> list[str]:
    from difflib import get_close_matches

    wanted, names = slug(word[: limits.NAME_LENGTH]), list(dict.fromkeys(known))
    # Comparing is slow, so a very long list is cut to the names that sort nearest.
    if len(names) > _COMPARED:
        middle = max(_COMPARED // 2, bisect(names := sorted(names), wanted))
        names = names[middle - _COMPARED // 2 : middle + _COMPARED // 2]
    close = get_close_matches(wanted, names, n=3, cutoff=cutoff)
    containing = [name for name in names if len(wanted) > 2 and wanted in name and name not in close]
    return (close + containing)[:3]


def unknown(what: str, word: str, known: Iterable[str]) -> Refusal:
    """The refusal for a name that matches nothing, with the nearest matches or a short list of all."""
    names = list(dict.fromkeys(known))
    message = f"unknown {what} {quoted(word)}"
    if close := nearest(word, names):
        refusal = Unknown(f"{message}; did you mean {listed(close)}?")
    else:
        refusal = Unknown(f"{message}; expected {listed(names)}" if 0 < len(names) <= 12 else message)
    refusal.without_suggestions = message
    return refusal


def one_of(word: str, known: Iterable[str], what: str) -> str:
    names = list(known)
    if slug(word) not in names:
        raise unknown(what, word, names)
    return slug(word)


def is_number(word: str) -> bool:
    return _WHOLE.fullmatch(_plain_digits(word)) is not None


def whole_number(word: str, what: str, low: int = 0, high: int = limits.LARGEST) -> int:
    match = _WHOLE.fullmatch(_plain_digits(word))
    if not match:
        raise Malformed(f"{what} must be a whole number, not {quoted(word)}")
    if len(match[2]) > limits.DIGITS:
        raise Malformed(f"{what} has {len(match[2]):,} digits; the limit is {limits.DIGITS}")
    number = int(match[1] + match[2])
    if not low <= number <= high:
        bounds = f"at least {low}" if high == limits.LARGEST else f"from {low} to {high}"
        raise Malformed(f"{what} must be {bounds}, not {number}")
    return number


def _plain_digits(word: str) -> str:
    """A number in ASCII. Word processors turn a minus into a dash, and East Asian keyboards type wide digits."""
    return re.sub("[−–]", "-", word.strip()).translate(_WIDE)


_WIDE = {code + 0xFEE0: code for code in range(0x21, 0x7F)}


def checked_name(name: str, what: str = "the name") -> str:
    name = " ".join(clean(name).split())
    limits.within(name, limits.NAME_LENGTH, what)
    if not slug(name):
        raise Malformed(f"{what} needs a letter or a digit, and {quoted(name)} has none")
    return name
