"""The words of one effect, as the parser steps through them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.text import clean, narrow, quoted, slug, unknown
from nova_tui.systems.nova.effects.words import EFFECTS

_JOINED_NUMBER = re.compile(rf"(?i)^({'|'.join(EFFECTS)})(?=\d)")


class Tokens:
    """Words match in any case. Brackets and a full stop are passed over, as in the book's `Drain [1].`"""

    def __init__(self, text: str) -> None:
        self.text = clean(text).strip()
        spaced = _JOINED_NUMBER.sub(r"\1 ", narrow(self.text).rstrip(". ")).replace("+", " + ")
        self._words = re.sub(r"[\[\]():]", " ", spaced).split()
        self._ids = [slug(word) or word for word in self._words]
        self._next = 0

    def __bool__(self) -> bool:
        return self._next < len(self._words)

    def typed(self, ahead: int = 0) -> str:
        """A word as it was typed; "" past the end."""
        return self._words[self._next + ahead] if self._next + ahead < len(self._words) else ""

    def peek(self, ahead: int = 0) -> str:
        return self._ids[self._next + ahead] if self._next + ahead < len(self._ids) else ""

    def take(self) -> str:
        word = self.typed()
        self._next += 1
        return word

    def at(self, *phrases: str) -> bool:
        return any(self._ids[self._next : self._next + len(words)] == words for words in map(str.split, phrases))

    def accept(self, *phrases: str) -> bool:
        """Steps past the first of these phrases that comes next, and returns whether any did."""
        for phrase in phrases:
            if self.at(phrase):
                self._next += len(phrase.split())
                return True
        return False

    def lacks(self, what: str) -> Refusal:
        return Malformed(f"{quoted(self.text)} needs {what}")

    def stray(self, what: str, known: Iterable[str]) -> Refusal:
        """The refusal for the next word, which suggests the nearest of the `known` words."""
        return self.fault(_unknown_word(what, self.typed(), tuple(known)))

    def fault(self, cause: str) -> Refusal:
        return Malformed(f"{quoted(self.text)}: {cause}")


@lru_cache(maxsize=512)
def _unknown_word(what: str, word: str, known: tuple[str, ...]) -> str:
    """Kept, since finding the nearest word is slow, and completing a line tries many that fail at the same word."""
    return str(unknown(what, word, known))
