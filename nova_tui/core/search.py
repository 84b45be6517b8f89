"""The one way in which a list is narrowed and ranked as the GM types."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from nova_tui.core.text import slug

T = TypeVar("T")


class Searchable(NamedTuple):
    name: str
    #: What a command calls the item, such as a unit's handle.
    key: str = ""
    #: Further text. A match that is only here ranks last.
    about: str = ""


def search(items: Iterable[T], typed: str, describe: Callable[[T], Searchable]) -> list[T]:
    """The items that hold every typed word, best first, and otherwise in the order given."""
    words = typed.casefold().split()
    if not words:
        return list(items)
    ranked = []
    for item in items:
        text = describe(item)
        whole = " ".join(text)
        if all(_holds(whole, word) for word in words):
            ranked.append((_rank(text, words), item))
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]


def _rank(text: Searchable, words: list[str]) -> int:
    phrase = " ".join(words)
    best_first = (
        text.key.casefold() == phrase,
        _begins(text.key, phrase) or _begins(text.name, phrase),
        _holds(text.name, phrase),
        _begins(text.name, words[0]),
        _holds(text.name, words[0]),
    )
    return best_first.index(True) if any(best_first) else len(best_first)


def _holds(text: str, typed: str) -> bool:
    return typed in text.casefold() or (_is_name(typed) and slug(typed) in slug(text))


def _begins(text: str, typed: str) -> bool:
    return text.casefold().startswith(typed) or (_is_name(typed) and slug(text).startswith(slug(typed)))


def _is_name(typed: str) -> bool:
    """Whether a word is matched without punctuation, so that `hunters` finds Hunter's. `-2` and `?` match as typed."""
    return typed[0].isalnum()
