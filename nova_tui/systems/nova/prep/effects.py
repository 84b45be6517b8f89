"""Reads the effects of a keyword or a move: in short form, such as `Harm 2 Near`, as a sentence, or as a reminder."""

import re
from collections.abc import Iterator

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, nearest, one_of, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.blocks import ATTRIBUTES, BANDS, Band, Effect, Follower
from nova_tui.systems.nova.enemy_keywords import EFFECTS, KEYWORDS
from nova_tui.systems.nova.prep.plain_effects import Host, read_plain_effect

DURATIONS = ("round", "turn", "combat", "mission")
#: The effects that have a short form. Protect is a keyword wherever it is not part of an Aura.
SHORT_FORMS = {str(kind): kind for kind in EFFECTS if kind != "protect"}
#: An effect that hangs on a condition is for the GM to judge.
_CONDITION = re.compile(r"(?i)\b(?:if|unless|when|whenever|once|after|while|may|roll|rolls|either|or|instead)\b")
_WHEN_IT_FIRES = re.compile(r"(?i)when (?:it dies|killed|it is killed|it (?:causes|deals) harm)")


def read_band(word: str) -> Band:
    return BANDS[one_of(word, BANDS, "range")]


def read_follower(text: str) -> Follower:
    """`2 Hound`, `2x Hound` or `Hound x2`."""
    text = re.sub(r"^(\D+) [x×] ?(\d+)$", r"\2 \1", re.sub(r"^(\d+)[x×]\s|^(\d+) [x×] ", r"\1\2 ", text))
    count, _, name = text.partition(" ")
    if not is_numeric(count):
        return Follower(1, checked_name(text))
    return Follower(whole_number(count, "the number of enemies", 1, limits.UNITS), checked_name(name))


def read_effects(text: str, host: Host = "move") -> tuple[Effect, ...]:
    pieces = list(_pieces(text, host))
    readings = [_read_piece(piece, host) for piece in pieces]
    prose = (piece for piece, reading in zip(pieces, readings, strict=True) if not reading)
    if any(_CONDITION.search(piece) and not _WHEN_IT_FIRES.fullmatch(piece) for piece in prose):
        readings = [_read_piece(piece, None) for piece in pieces]
    effects: list[Effect] = []
    for piece, reading in zip(pieces, readings, strict=True):
        if reading:
            effects += reading
        elif effects and effects[-1].kind == "text":
            effects.append(Effect("text", detail=f"{effects.pop().detail}, {piece}"))
        else:
            effects.append(Effect("text", detail=piece))
    return tuple(effects)


def is_effect(text: str, host: Host = "move") -> bool:
    """Whether the text is an effect. A misspelt one counts, so that it is refused and not taken for a name."""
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
    """The book prints amounts in brackets: `Drain [1]`."""
    spaced = re.sub(rf"(?i)^({'|'.join((*EFFECTS, *KEYWORDS))})(?=\d)", r"\1 ", text.strip().removesuffix("."))
    return re.sub(r"[\[\]()]", " ", spaced).split()


def is_numeric(word: str) -> bool:
    return re.fullmatch(r"[-+−]?\d[\d.]*", word) is not None


def _pieces(text: str, host: Host) -> Iterator[str]:
    """Split at commas, but not the one in `Harm 3, Close`; and between sentences, if one of them is an effect."""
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
    """One effect, several joined by "and", or none for prose. With no host, sentences are not read."""
    parts = re.split(" and ", piece, flags=re.IGNORECASE)
    if parts[1:] and (joined := _read_joined(parts, host)):
        return joined
    effect = _read_effect(piece, host)
    return [effect] if effect else []


def _read_joined(parts: list[str], host: Host | None) -> list[Effect]:
    """In `Close Sparks take 1 Harm and lose 1 Fuel`, whom one part is for goes for the others too."""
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
        return _short_form(text) or (read_plain_effect(text, host) if host else None)
    except Refusal:
        # What looks like a slip in a short form may be a sound sentence, as `Drains 1 Fuel` is.
        if effect := read_plain_effect(text, host or "move"):
            return effect if host else None
        raise


def _short_form(text: str) -> Effect | None:
    """None for anything else. What is nearly an effect is an error, since a reminder would do nothing."""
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
    until = one_of(" ".join(others[1:]).lower().removeprefix("next "), DURATIONS, "duration") if others[1:] else ""
    return Effect("weaken", read_amount(text, amounts), band, one_of(others[0], ATTRIBUTES, "Attribute"), until)
