"""Handles: the short names by which commands point at units. They never change, and are never reused."""

import re
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from functools import lru_cache, partial
from itertools import count
from typing import Any

from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.immutable import EMPTY
from nova_tui.core.run import Run
from nova_tui.core.text import checked_name, is_number, nearest, quoted, slug, unknown
from nova_tui.core.unit_keys import UnitKeys, labelled

#: Words of the command language itself.
RESERVED = frozenset({"none", "all", "close", "near", "far", "beyond", "at", "to", "toward", "away", "behind"})


def initial(name: str) -> str:
    # A capital may lower to several characters, as the Turkish İ does.
    letter = name.split()[-1][0].lower()[0]
    return letter if "a" <= letter <= "z" else "e"


def next_handle(letter: str, used: Collection[str], reserved: Container[str] = ()) -> str:
    """The letter, and the next number never yet used with it."""
    numbers = (handle[1:] for handle in used if handle[0] == letter)
    last = max((int(number) for number in numbers if number.isascii() and number.isdigit()), default=0)
    return next(handle for number in count(last + 1) if (handle := f"{letter}{number}") not in reserved)


def free_handle(word: str, used: Container[str]) -> str:
    handle = slug(checked_name(word, "a handle"))
    if handle in RESERVED or is_number(handle):
        raise Malformed(f"{quoted(word)} already means something in commands, so it cannot be a handle")
    if handle in used:
        raise Refusal(f"the handle {quoted(handle)} has been used in this combat, and is never given twice")
    return handle


def new_handles(
    run: Run[Any], name: str, number: int, used: Collection[str], promised: Collection[str] = ()
) -> list[str]:
    """Handles for new units of one name: those given by `id=`, or else the name's initial with the next numbers.

    Handles that are `promised` to units still to come are passed over.
    """
    letter = initial(name)
    first = int(next_handle(letter, used)[1:])
    free = (handle for number in count(first) if (handle := f"{letter}{number}") not in run.context.reserved)

    def fresh(coined: list[str]) -> str:
        return next(handle for handle in free if handle not in coined and handle not in promised)

    return run.coin("id", number, fresh, partial(free_handle, used={*used, *promised}))


def alias(handle: str, used: Sequence[str], aliases: Mapping[str, str]) -> str:
    """The handle by which the players know a unit that they now see for the first time.

    The players' handles are numbered without the hidden units, since a gap would give one away. `used` is every handle
    so far, and `aliases` has the players' handle for each unit that they have seen.
    """
    if not re.fullmatch("[a-z][0-9]+", handle):
        return handle
    letter, taken = handle[0], set(aliases.values())
    if handle not in taken and aliases.keys() >= set(used):
        return handle
    if handle == next_handle(letter, used[: used.index(handle)] if handle in used else used):
        # The handle simply follows the one before, but that may be a hidden unit's, given a high number by id=.
        return next_handle(letter, taken)
    unseen = (other for other in used if other not in aliases and re.fullmatch(f"{letter}[0-9]+", other))
    number = int(handle[1:]) - sum(int(other[1:]) < int(handle[1:]) for other in unseen)
    return next(name for free in count(number) if (name := f"{letter}{free}") not in taken)


def opening_aliases(
    used: Sequence[str],
    in_sight: Container[str],
    alias_of: Callable[[str, Sequence[str], Mapping[str, str]], str] = alias,
) -> dict[str, str]:
    """The players' handles as the fight starts, numbered as if the units out of sight had never been added."""
    aliases: dict[str, str] = {}
    for place, handle in enumerate(used):
        if handle in in_sight:
            aliases[handle] = alias_of(handle, used[:place], aliases)
    return aliases


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    """Lower case, without the combining dot that lowering İ leaves."""
    return slug(name).casefold().replace("i\u0307", "i")


def called(word: str, names: Mapping[str, str], keys: UnitKeys = EMPTY) -> list[str]:
    """The handles of the units that a word could mean: by handle, else by name, else by key or by name and key."""
    wanted = _folded(word)
    matches = [handle for handle in names if _folded(handle) == wanted] or [
        handle for handle, name in names.items() if _folded(name) == wanted
    ]
    # The handle of a unit that was removed is still its handle.
    if matches or wanted in keys:
        return matches
    keyed = ((handle, keys[handle]) for handle in names if handle in keys)
    return [handle for handle, key in keyed if wanted in (key, _folded(labelled(names[handle], key)))]


def find_handle(word: str, names: Mapping[str, str], standing: Container[str], keys: UnitKeys = EMPTY) -> str:
    """The handle that a word means, given each handle's name. Among namesakes, the only one `standing` wins."""
    matches = called(word, names, keys)
    if len(matches) > 1:
        matches = [handle for handle in matches if handle in standing] or matches
    if len(matches) > 1:
        which = (f"{keys[handle].upper()} ({handle})" if handle in keys else handle for handle in matches[:8])
        raise Refusal(f"{quoted(word)} could be {', '.join(which)}; use one of these keys or handles")
    if not matches:
        named = nearest(word, map(slug, names.values()))
        close = [*nearest(word, names), *named]
        raise unknown("unit", word, close or (labelled(name, keys.get(handle, "")) for handle, name in names.items()))
    return matches[0]
