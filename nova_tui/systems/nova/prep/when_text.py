"""Reads a condition as it is typed. `reducers/missions/foreseeing.py` checks the names in it."""

import re

from nova_tui.core import limits
from nova_tui.core.errors import Malformed
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, narrow, nearest, quoted, slug, whole_number
from nova_tui.systems.nova.objectives.model import Clause, ClauseKind, When

FORMS = "round N, full CLOCK, hurt|dead|gone|down WHO, WHO below N|half, [any] WHO at SPOT or cleared"

_ABOUT_UNITS: dict[str, ClauseKind] = {"hurt": "hurt", "dead": "dead", "gone": "gone", "down": "down"}
_KEYWORDS = ("round", "full", "cleared", *_ABOUT_UNITS)
_WORD = re.compile(r'["“„][^"“”]*["”“]|,|[^\s,]+')


def read_when(text: str) -> When:
    """Reads a condition. Empty text gives the condition that never holds."""
    words = _WORD.findall(narrow(text).lower().strip().removesuffix("."))
    if not words:
        return When()
    limits.within(words, limits.NAMED, "a condition", "words")
    joiners = {word for word in words if word in ("and", "or")}
    if len(joiners) > 1:
        raise Malformed(f"{quoted(text)} has both 'and' and 'or'; a condition may use only one of them")
    parts: list[list[str]] = [[]]
    for word in words:
        if word in joiners:
            parts.append([])
        else:
            parts[-1].append(word)
    if not all(parts):
        raise Malformed(f"{quoted(text)} needs a condition on each side of '{joiners.pop()}'")
    return When(tuple(map(_clause, parts)), "or" if "or" in joiners else "and")


def _clause(words: list[str]) -> Clause:
    first, rest = words[0], words[1:]
    # A unit may be called by one of the keywords, as in `dead at gate`.
    if "at" in rest and (first not in _KEYWORDS or rest[0] in ("at", ",")):
        return _at(words)
    if first == "cleared" and not rest:
        return Clause("cleared")
    if first == "round" and rest:
        return Clause("round", round=whole_number(" ".join(rest), "the round", 1))
    if first == "full" and rest:
        return Clause("full", clock=_name(rest, "a clock"))
    if first in _ABOUT_UNITS and rest:
        return Clause(_ABOUT_UNITS[first], _who(rest))
    # `just` and `below` are tried last, since a name in a script for 1.1 may contain those words.
    if first == "just" and rest and rest[0] in _KEYWORDS:
        return evolve(_clause(rest), just=True)
    if "below" in rest:
        return _below(words)
    close = [] if first in _KEYWORDS else nearest(first, _KEYWORDS)
    hint = f"did you mean {listed(close)}?" if close else f"expected {FORMS}"
    raise Malformed(f"{quoted(' '.join(words))} is not a condition; {hint}")


def _below(words: list[str]) -> Clause:
    split = len(words) - 1 - words[::-1].index("below")
    who, limit = _who(words[:split]), " ".join(words[split + 1 :]).removesuffix(" health")
    if limit == "half":
        return Clause("below-half", who)
    return Clause("below", who, health=whole_number(limit, "the Health after 'below', unless it is half,", 1))


def _at(words: list[str]) -> Clause:
    split = words.index("at", 1)
    who, place = words[:split], _name(words[split + 1 :], "a spot")
    if who[0] == "any" and who[1:]:
        return Clause("any-at", _who(who[1:]), place)
    return Clause("at", _who(who), place)


def _who(words: list[str]) -> tuple[str, ...]:
    names = " ".join(words).split(" ,")
    return tuple(_name([name], "a unit") for name in names)


def _name(words: list[str], what: str) -> str:
    name = slug(" ".join(words))
    if not name:
        raise Malformed(f"the condition lacks the name of {what}")
    return name
