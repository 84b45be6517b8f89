"""The key that picks a unit in every question. It is given as the unit arrives, so it is part of the state."""

from collections.abc import Mapping, Set

from nova_tui.core.immutable import with_item, without_item

#: h, n, u and x come last, so that harm, next, undo and attack still work while a follow-up question waits.
LETTERS = "abcdefgijklmopqrstvwyzhnux"
#: Beyond the alphabet a key is a letter after one or more of these.
PREFIXES = ";,"
#: No unit's key starts with this, so it is always free for other choices.
SPARE_PREFIX = "."

UnitKeys = Mapping[str, str]


def nth_key(number: int) -> str:
    """From 0: `a` to `x`, then `;a`, `,a`, `;;a` and so on. No key is the start of another."""
    page, place = divmod(number, len(LETTERS))
    prefix = ""
    while page:
        page, sign = divmod(page - 1, len(PREFIXES))
        prefix = PREFIXES[sign] + prefix
    return prefix + LETTERS[place]


def with_key(keys: UnitKeys, handle: str, present: Set[str]) -> UnitKeys:
    """Gives a unit a key, unless it has one. Once every letter has been used, it takes that of one not `present`."""
    if handle in keys:
        return keys
    if len(keys) >= len(LETTERS) and not present >= keys.keys():
        freed = min((other for other in keys if other not in present), key=lambda other: len(keys[other]))
        return with_item(without_item(keys, freed), handle, keys[freed])
    return with_item(keys, handle, nth_key(len(keys)))
