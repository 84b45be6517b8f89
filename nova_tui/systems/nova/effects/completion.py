"""Completes a half-typed line, by asking the parser which words could come next."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.conditions import KNOWN
from nova_tui.systems.nova.effects import parser
from nova_tui.systems.nova.effects.model import WHERE_WORDS, Effect, formula_text
from nova_tui.systems.nova.effects.words import DURATIONS, EFFECTS, PROVISOS, SIDE_WORDS, TRIGGERS, effect_name

_BANDS = tuple(map(str, Band))
_SIDES = tuple(noun for nouns in SIDE_WORDS.values() for noun in nouns)
#: Any effect that has begun validly can be finished by one of these endings.
_ENDINGS = ("", " 1", " Near enemy", " to me", " me", " moved", " Sun 1", " x", " 1 x", " place")
_BEGUN_DURATIONS = {
    f" {phrase[:end]}" for phrase in DURATIONS.values() for end, letter in enumerate(phrase) if letter == " "
}
_LAST_WORDS = re.compile(r"(?<![^\s+])(?=[^\s+])|(?<![^\s+])$")
#: The longest phrase, `through my next turn`, has this many words.
_PHRASE_WORDS = 4


def completions(
    typed: str,
    spark: bool = True,
    others: Iterable[str] = (),
    enemies: Sequence[str] = (),
    variants: Sequence[str] = (),
    most: int | None = None,
) -> list[str]:
    """Each way to finish the last word or phrase, as the whole text. Every one begins with `typed`, but for its case.

    `typed` may hold several lines, and a move's name or a keyword before a colon. `others` are the entry's other
    lines, whose counters and tags are offered. `enemies` are for Summon, and `variants` for Become.
    Each is tried with the parser, so asking for only the first `most` is quicker.
    """
    line = re.split("[;\n]", typed)[-1]
    piece = re.split("[,:]", line)[-1].lstrip()
    everything = "\n".join((*others, typed.removesuffix(piece)))
    counters = _named(r"gain\s+\S+\s+", everything)
    terms = [*map(formula_text, (*((*ATTRIBUTES, "fuel") if spark else ()), *counters))]
    tags = [*KNOWN, *_named(r"tag\s+", everything)]
    found: dict[str, None] = {}
    for start in [match.start() for match in _LAST_WORDS.finditer(piece)][-_PHRASE_WORDS:]:
        before, half = piece[:start], piece[start:]
        if before:
            names = {"summon": enemies, "become": variants}.get(slug(before.split()[0]))
            offers = _next_words(before, terms, [*map(formula_text, counters)], tags) if names is None else names
        else:
            offers = _first_words(spark, begins_line=piece == line.lstrip())
        for word in offers:
            is_new = word.lower().startswith(half.lower()) and len(word) > len(half)
            if is_new and len(found) != most and (not before or _can_go_on(before + word)):
                found[typed[: len(typed) - len(half)] + word] = None
    return list(found)


def _named(lead: str, text: str) -> list[str]:
    return [slug(name) for name in re.findall(rf"(?i)\b{lead}([^\W\d][\w-]*)", text)]


def _first_words(spark: bool, begins_line: bool) -> list[str]:
    effects = [effect_name(kind) for kind in EFFECTS if not (spark and kind == "become")]
    triggers = [f"{word.written}:" for word in TRIGGERS.values() if begins_line and not (spark and word.enemy_only)]
    return [*effects, *triggers]


def _next_words(before: str, terms: list[str], counters: list[str], tags: list[str]) -> list[str]:
    """The words to offer next. The parser takes any word as a counter or a tag, so this narrows those down."""
    words = [slug(word) for word in before.split()]
    if any(f" {' '.join(words)}".endswith(begun) for begun in _BEGUN_DURATIONS):
        # The rest of it is offered as part of the whole phrase.
        return []
    if words[-2:] == ["close", "to"]:
        return ["it", "them", "me"]
    if words in (["tag"], ["untag"]):
        return tags
    if words[-1] in ("if", "not"):
        return [*PROVISOS, "not", *counters, *tags]
    if words in (["boost"], ["weaken"]):
        return [*map(str.title, ATTRIBUTES), "Harm"]
    if words[0] in ("gain", "spend") and len(words) == 2 and not before.rstrip().endswith("+"):
        return counters
    if len(words) == 1 and any(kind == words[0] and word.takes != "nothing" for kind, word in EFFECTS.items()):
        return [*terms, *(["all"] if words == ["spend"] else [])]
    if before.rstrip().endswith("+") or words[-1] == "else":
        return terms
    aims = ["me", "it", "them", "all", "a Near place", *_BANDS, *_SIDES, "other", "injured", *WHERE_WORDS.values()]
    clauses = ["to", *DURATIONS.values(), "if", "else", "per"]
    read = _effects(before)
    if read and not read[-1].to and len(words) > 1:
        return [*clauses, "there", "on the way"]
    if read and words[-1] not in ("all", *map(slug, _BANDS), "other", "injured") and len(words) > 1:
        return [*clauses, *WHERE_WORDS.values()]
    return [*aims, *(terms if words[-1] in ("to", "per") else tags), *clauses]


def _effects(text: str) -> list[Effect]:
    try:
        return parser.read_effect(text)
    except Refusal:
        return []


@lru_cache(maxsize=1024)
def _can_go_on(text: str) -> bool:
    return any(_effects(text + ending) for ending in _ENDINGS)
