"""A unit's key: the letter that picks it on screen, and that follows its name at the table, as in `Heretic G`.

A unit that the players have never seen has a secret key instead, so the letters that they know have no gap.
"""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from itertools import count, filterfalse, repeat
from typing import Protocol

#: The keys in the order given. There is no u, which is undo. h and n come last, so that places can have them.
LETTERS = "abcdefgijklmopqrstvwhn"
#: Once the letters run out, a key is a letter after one or more of these prefixes.
PREFIXES = "yz"
SECRET_PREFIX = "x"
#: No unit's key starts with this, so it is always free for other choices.
SPARE_PREFIX = "."

#: Each unit's key by its handle. A removed unit keeps its key, so that no two units of a fight share one.
UnitKeys = Mapping[str, str]


class Keyed(Protocol):
    """The part of any system's state that holds the units' keys."""

    @property
    def keys(self) -> UnitKeys: ...

    @property
    def former_keys(self) -> tuple[str, ...]:
        """The secret keys of units since revealed. They are not reused, since striking a reveal brings one back."""


def labelled(name: str, key: str) -> str:
    return f"{name} {key.upper()}" if key else name


def is_secret(key: str) -> bool:
    return key.startswith(SECRET_PREFIX)


def is_key(word: str) -> bool:
    letter = word.removeprefix(SECRET_PREFIX).lstrip(PREFIXES)
    return len(letter) == 1 and letter in LETTERS


@cache
def nth_key(number: int, hidden: bool = False) -> str:
    """The keys in order from 0: `a` to `n`, then `ya`, `za`, `yya` and so on. No key is the start of another."""
    page, place = divmod(number, len(LETTERS))
    prefix = ""
    while page:
        page, sign = divmod(page - 1, len(PREFIXES))
        prefix = PREFIXES[sign] + prefix
    return (SECRET_PREFIX if hidden else "") + prefix + LETTERS[place]


def taken_keys(state: Keyed) -> set[str]:
    return {*state.keys.values(), *state.former_keys}


def free_key(taken: Container[str], hidden: bool) -> str:
    return next(filterfalse(taken.__contains__, map(nth_key, count(), repeat(hidden))))


def usual_key(state: Keyed, handle: str, hidden: bool) -> str:
    """The key of a unit that arrives, is revealed or comes back: the one that it has if usable, or else a free one."""
    own = state.keys.get(handle, "")
    return own if own and (hidden or not is_secret(own)) else free_key(taken_keys(state), hidden)


def given_up(keys: UnitKeys, handle: str, key: str) -> tuple[str, ...]:
    """The secret key that a unit gives up for this one, if any."""
    old = keys.get(handle, key)
    return (old,) if old != key and is_secret(old) else ()


def opening_keys(state: Keyed, in_sight: Container[str]) -> dict[str, str]:
    """The keys as the fight starts. Units in sight are relettered in order with no gaps; the rest get secret keys."""
    keys = state.keys
    shown = _in_order(keys, (handle for handle in keys if handle in in_sight))
    opening = {handle: nth_key(number) for number, handle in enumerate(shown)}
    taken = taken_keys(state)
    for handle, key in keys.items():
        if handle not in opening:
            opening[handle] = key if is_secret(key) else free_key(taken, hidden=True)
            taken.add(opening[handle])
    return opening


def relettering(names: Mapping[str, str], keys: UnitKeys, changed: UnitKeys) -> str:
    """A line telling the GM which keys change as the fight starts; "" if no unit on the field changes its key."""
    moved = ((names[handle], keys[handle], key) for handle, key in changed.items() if handle in names)
    text = ", ".join(f"{labelled(name, old)} is now {new.upper()}" for name, old, new in moved)
    return text and f"So that the players see no gap in the keys: {text}"


def _in_order(keys: UnitKeys, handles: Iterable[str]) -> list[str]:
    return sorted(handles, key=lambda handle: (len(keys[handle]), keys[handle][:-1], LETTERS.index(keys[handle][-1])))
