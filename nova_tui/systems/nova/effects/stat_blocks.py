"""Reads the effects of an enemy's keyword or move.

Stat blocks are copied from books, so besides the language there are the book's short forms, such as `Harm 2 Near`,
and plain sentences. Anything else is a reminder. A move, Wound, Expire or Aura was read before there was a language:
there, the older readings come first, and what the parser refuses is still a reminder.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, nearest, one_of, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.bands import read_band
from nova_tui.systems.nova.blocks import ATTRIBUTES, BANDS, Effect, Follower
from nova_tui.systems.nova.effects import parser
from nova_tui.systems.nova.effects.names import Names, likely_meant
from nova_tui.systems.nova.effects.sentences import read_sentence
from nova_tui.systems.nova.effects.words import BOOK_EFFECTS, EFFECTS, ONGOING, SHORT_DURATIONS, Host
from nova_tui.systems.nova.enemy_keywords import KEYWORDS

BOOK_HOSTS = ("use", "wound", "expire", "aura")
SHORT_FORMS = {str(kind): kind for kind in BOOK_EFFECTS}
NO_NAMES = Names()
#: An effect that hangs on a condition is for the GM to judge.
_CONDITION = re.compile(r"(?i)\b(?:if|unless|when|whenever|once|after|while|may|roll|rolls|either|or|instead)\b")
_WHEN_IT_FIRES = re.compile(r"(?i)when (?:it dies|killed|it is killed|it (?:causes|deals) harm)")


def read_follower(text: str) -> Follower:
    """Reads `2 Hound`, `2x Hound` or `Hound x2`."""
    text = re.sub(r"^(\D+) [x×] ?(\d+)$", r"\2 \1", re.sub(r"^(\d+)[x×]\s|^(\d+) [x×] ", r"\1\2 ", text))
    count, _, name = text.partition(" ")
    if not is_numeric(count):
        return Follower(1, checked_name(text))
    return Follower(whole_number(count, "the number of enemies", 1, limits.UNITS), checked_name(name))


def read_effects(text: str, host: Host = "use", names: Names | None = NO_NAMES) -> tuple[Effect, ...]:
    """Reads a list of effects. `names` are the enemy's counters and tags; with None, only book forms are read."""
    pieces = list(_pieces(text, host))
    if host in BOOK_HOSTS:
        readings = _read_book_first(pieces, host, names)
    else:
        readings = [_read_language_first(piece, host) for piece in pieces]
    effects: list[Effect] = []
    for piece, reading in zip(pieces, readings, strict=True):
        if reading:
            effects += reading
        elif effects and effects[-1].kind == "text":
            effects.append(Effect("text", detail=f"{effects.pop().detail}, {piece}"))
        else:
            effects.append(Effect("text", detail=piece))
    if host not in BOOK_HOSTS:
        parser.check_order(effects)
    return tuple(effects)


def why_only_a_reminder(text: str, host: Host, names: Names) -> str:
    """What is wrong with a reminder that begins like an effect; "" for plain prose."""
    first = next(iter(words_of(text)), "")
    if not parser.is_effect_word(first):
        meant = likely_meant(slug(first), EFFECTS) if any(map(str.isdigit, text)) else ""
        return f"unknown effect {quoted(first)}; did you mean {meant}?" if meant else ""
    try:
        for effect in _parse(text.partition(",")[0], host):
            names.check(effect)
            for tag in names.strange_tags(effect):
                return f"none of its lines gives the tag {quoted(tag)}"
    except Refusal as refusal:
        return str(refusal).partition("': ")[2] or str(refusal)
    return ""


def in_language(text: str, host: Host = "use", names: Names = NO_NAMES) -> list[Effect]:
    """The effects that the parser reads in a piece; empty if it refuses the piece, or a name in it is unknown."""
    effects = list(_parsed_or_nothing(text, host))
    return effects if all(map(names.adding(effects).knows_all_of, effects)) else []


def is_effect(text: str, host: Host = "use") -> bool:
    """Whether the text is a short form or a sentence. A misspelt effect counts, so that it is refused."""
    try:
        return bool(_read_piece(text, host))
    except Refusal:
        return True


def is_short_form(text: str) -> bool:
    try:
        return _short_form(text) is not None
    except Refusal:
        return False


def read_amount(text: str, words: list[str]) -> int:
    if len(words) != 1:
        raise Refusal(f"{quoted(text)} needs one number")
    return whole_number(words[0], f"the number in {quoted(text)}")


def words_of(text: str) -> list[str]:
    """The words of an effect or a keyword, without the brackets that the book prints, as in `Drain [1]`."""
    spaced = re.sub(rf"(?i)^({'|'.join((*BOOK_EFFECTS, *KEYWORDS))})(?=\d)", r"\1 ", text.strip().removesuffix("."))
    return re.sub(r"[\[\]()]", " ", spaced).split()


def is_numeric(word: str) -> bool:
    return re.fullmatch(r"[-+−]?\d[\d.]*", word) is not None


@lru_cache(maxsize=1024)
def _parsed_or_nothing(text: str, host: Host) -> tuple[Effect, ...]:
    """Cached, since wording the fault in a piece of prose is slow, and a form reads each piece at every key."""
    with suppress(Refusal):
        return tuple(_parse(text, host))
    return ()


def _parse(text: str, host: Host) -> list[Effect]:
    effects = parser.read_effect(text)
    for effect in effects:
        is_plain = effect == Effect(effect.kind, effect.amount, detail=effect.detail)
        if host == "aura" and effect.kind in ONGOING and not is_plain:
            raise Refusal(f"{quoted(text)}: in an Aura, {effect.kind.title()} takes only a number and a band")
        if host in BOOK_HOSTS and effect.kind in ("lose", "kill") and effect.to is None:
            raise Refusal(f"{quoted(text)}: it must say whom it is for, as in 'to me' or 'to it'")
    return [evolve(effect, optional=host in BOOK_HOSTS and effect.kind == "disrupt") for effect in effects]


def _read_book_first(pieces: list[str], host: Host, names: Names | None) -> list[list[Effect]]:
    parsed = [in_language(piece, host, names) if names else [] for piece in pieces]
    readings: list[list[Effect]] = []
    for piece, language in zip(pieces, parsed, strict=True):
        before = [effect for reading in readings for effect in reading]
        if parser.stray_else(language, readings[-1][-1] if readings and readings[-1] else None):
            language = []
        if language and _needs_the_parser(language[0], before):
            readings.append(language)
            continue
        try:
            readings.append(_read_piece(piece, host) or _as_printed(language, host))
        except Refusal:
            if not language:
                raise
            readings.append(_as_printed(language, host))
    prose = (piece for piece, reading in zip(pieces, readings, strict=True) if not reading)
    if any(_CONDITION.search(piece) and not _WHEN_IT_FIRES.fullmatch(piece) for piece in prose):
        return [_read_despite_prose(piece, language) for piece, language in zip(pieces, parsed, strict=True)]
    return readings


def _read_despite_prose(piece: str, language: list[Effect]) -> list[Effect]:
    """Reads a piece that stands beside a condition in prose. There, only a short form takes effect."""
    try:
        return _read_piece(piece, None)
    except Refusal:
        if language:
            return []
        raise


def _needs_the_parser(effect: Effect, before: list[Effect]) -> bool:
    """Whether the older readings would get an effect wrong.

    A short form takes `if moved` for part of a Summon's name, and a sentence takes `it` for the enemy itself.
    """
    if effect.kind == "summon":
        return bool(effect.proviso or effect.per or effect.times)
    return effect.to is not None and effect.to.where == "it" and any(earlier.to for earlier in before)


def _as_printed(effects: list[Effect], host: Host) -> list[Effect]:
    """The effects, each in the book's form if the book has one, so that an effect has only one reading."""
    found = []
    for effect in effects:
        try:
            found.append(_read_effect(str(effect), host) or effect)
        except Refusal:
            found.append(effect)
    return found


def _read_language_first(piece: str, host: Host) -> list[Effect]:
    """Reads a piece of a newer trigger. A piece that begins with an effect's word, or nearly, must be an effect."""
    if is_short_form(piece) and not re.search(r"(?i)\b(?:if|per|and|else)\b", piece):
        return _read_piece(piece, None)
    try:
        return parser.read_effect(piece)
    except Refusal:
        if not is_short_form(piece) and (sentences := _read_piece(piece, host)):
            return [_short_form(str(read)) or parser.read_effect(str(read))[0] for read in sentences]
        first, *rest = words_of(piece) or [""]
        if parser.is_effect_word(first) or slug(first) == "else" or _is_near_miss(first, rest):
            raise
        return []


def _is_near_miss(first: str, rest: list[str]) -> bool:
    meant = likely_meant(slug(first), EFFECTS)
    if meant == "become":
        return len(rest) <= 2
    return bool(meant and rest) and bool(in_language(" ".join((meant, *rest))))


def _pieces(text: str, host: Host) -> Iterator[str]:
    """Splits text at commas, except in `Harm 3, Close`; and between sentences, if one of them is an effect."""
    lone_range = rf"(?:at )?(?:{'|'.join(BANDS)})(?: range)?\s*(?:,|\.?$)"
    text = re.sub(rf"(?i)(?:(?<=[\d\]])|(?<=harm))\s*[,.]\s*(?={lone_range})", " ", text)
    for piece in filter(None, map(str.strip, re.sub(r"^\s*[-–—] ", "", text).split(","))):
        sentences = list(filter(None, map(str.strip, piece.split(". "))))
        if sentences[1:] and _hold_an_effect(sentences, host):
            yield from sentences
        else:
            yield piece


def _hold_an_effect(sentences: list[str], host: Host) -> bool:
    try:
        readings = [_read_piece(sentence, host) for sentence in sentences]
    except Refusal:
        return False
    return any(readings)


def _read_piece(piece: str, host: Host | None) -> list[Effect]:
    """Reads one effect, or several joined by "and"; prose gives none. With no host, sentences are not read."""
    parts = re.split(" and ", piece, flags=re.IGNORECASE)
    if parts[1:] and (joined := _read_joined(parts, host)):
        return joined
    effect = _read_effect(piece, host)
    return [effect] if effect else []


def _read_joined(parts: list[str], host: Host | None) -> list[Effect]:
    """Reads effects joined by "and". In `Close Sparks take 1 Harm and lose 1 Fuel`, both have the first's aim."""
    effects: list[Effect] = []
    sentences: list[Effect] = []
    for part in parts:
        effect = _read_effect(part, host)
        if effect is None:
            return []
        effects.append(effect)
        if not is_short_form(part):
            sentences.append(effect)
    model = next((effect for effect in sentences if effect.band is not None), None)
    return [
        evolve(effect, band=model.band, area=model.area)
        if model and effect.band is None and effect.hostile and model.hostile
        else effect
        for effect in effects
    ]


def _read_effect(text: str, host: Host | None) -> Effect | None:
    try:
        return _short_form(text) or (read_sentence(text, host) if host else None)
    except Refusal:
        # What looks like a slip in a short form may be a sound sentence, as `Drains 1 Fuel` is.
        if effect := read_sentence(text, host or "use"):
            return effect if host else None
        raise


def _short_form(text: str) -> Effect | None:
    """Reads a short form; None for other text. A near miss is refused, since as a reminder it would do nothing."""
    name, *rest = words_of(re.sub(r"(?i)^deals? ", "", text)) or [""]
    if is_numeric(name) and rest and slug(rest[0]) == "harm":
        name, rest = rest[0], [name, *rest[1:]]
    word = slug(name)
    if word not in SHORT_FORMS:
        # Lock takes no number, so a near miss such as "Look" or "Block" is more likely real text than a typo.
        scrambled = not rest and sorted(word) == sorted("lock")
        if scrambled or (0 < len(rest) < 4 and any(map(is_numeric, rest)) and nearest(word, SHORT_FORMS, 0.75)):
            raise unknown("effect", name, SHORT_FORMS)
        return None
    kind = SHORT_FORMS[word]
    if kind == "weaken":
        return _weaken(text, rest)
    if kind == "summon":
        follower = read_follower(" ".join(rest)) if rest and is_numeric(rest[0]) else None
        return Effect("summon", follower.count, detail=follower.enemy) if follower else None
    if kind == "lock":
        bands = [BANDS.get(slug(word)) for word in rest]
        return None if None in bands or bands[1:] else Effect("lock", band=bands[0] if bands else None)
    rest = [word for word in rest if slug(word) not in ("at", "fuel", "health")]
    if rest[2:] and slug(rest[1]) == "to" and slug(rest[2]) in BANDS:
        del rest[1]
    if len(rest) > 2 or (rest and not is_numeric(rest[0])):
        return None
    return Effect(kind, read_amount(text, rest[:1]), read_band(rest[1]) if rest[1:] else None)


def _weaken(text: str, words: list[str]) -> Effect | None:
    amounts = [word for word in words if is_numeric(word)]
    others = [word for word in words if word not in amounts and slug(word) not in ("for", "the", "this", "by")]
    if len(others) > 3 or not (amounts or (others and slug(others[0]) in ATTRIBUTES)):
        return None
    if not others:
        raise Refusal(f"{quoted(text)} needs an Attribute, as in 'Weaken Moon 1'")
    band = BANDS[slug(others.pop())] if others[1:] and slug(others[-1]) in BANDS else None
    until = (
        one_of(" ".join(others[1:]).lower().removeprefix("next "), SHORT_DURATIONS, "duration") if others[1:] else ""
    )
    return Effect("weaken", read_amount(text, amounts), band, one_of(others[0], ATTRIBUTES, "Attribute"), until)
