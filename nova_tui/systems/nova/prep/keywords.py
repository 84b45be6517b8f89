"""Reads keywords, moves and Commands as a GM would copy them from a stat block (R38)."""

import re
from collections.abc import Iterator
from typing import cast

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import checked_name, nearest, one_of, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.blocks import (
    ATTRIBUTES,
    BANDS,
    Attack,
    Band,
    Effect,
    Follower,
    Keyword,
    Move,
)
from nova_tui.systems.nova.enemy_keywords import EffectKind, KeywordKind

EFFECTS = ("harm", "drain", "lock", "disrupt", "weaken", "berserk", "restore", "summon")
KEYWORDS = ("flight", "immune", "splash", "protect", "expire", "wound", "aura")
DURATIONS = ("round", "turn", "combat", "mission")
#: With or without "all" before them.
_EVERYONE = ("all", "enemies", "other-enemies", "others", "allies")


def read_band(word: str) -> Band:
    return BANDS[one_of(word, BANDS, "range")]


def read_keyword(text: str) -> Keyword | Move:
    """An effect that stands alone among the keywords, such as `Drain [1]`, is a move of that name."""
    head, tail = _halves(text)
    name, *rest = _words(head) or [""]
    kind = slug(name)
    _refuse_run_on(text)
    if kind == "flight" and not rest and not tail:
        return Keyword("flight")
    if kind == "immune":
        return Keyword("immune", note=" ".join(filter(None, (*rest, tail))))
    if kind == "splash":
        return Keyword("splash", _amount(text, [*rest, *_words(tail)]))
    if kind == "protect":
        return _protect(text)
    if kind in ("expire", "wound", "aura"):
        effects = read_effects(", ".join(filter(None, (" ".join(rest), tail))))
        if not effects:
            raise Refusal(f"{quoted(text)} needs an effect, as in '{kind.title()}: Harm 1'")
        return Keyword(cast(KeywordKind, kind), effects=effects)
    if kind in EFFECTS:
        effects = read_effects(f"{head} {tail}")
        if effects[0].kind != "text":
            return Move(kind.title(), effects)
    if kind in (*KEYWORDS, *EFFECTS):
        raise Refusal(f"{quoted(text)} is not a form of {kind.title()} that the tracker knows")
    raise unknown("keyword", name or text, (*KEYWORDS, *EFFECTS))


def read_move(text: str) -> Move:
    name, effects = _halves(text)
    if not effects and (bare := read_effects(name)) and bare[0].kind != "text":
        return Move(bare[0].kind.title(), bare)
    if not effects and len(name) > limits.NAME_LENGTH:
        return Move(checked_name(" ".join(name.split()[:3])[: limits.NAME_LENGTH]), (Effect("text", detail=name),))
    return Move(checked_name(name, "a move's name"), read_effects(effects))


def read_command(text: str) -> Keyword:
    head, who = _halves(_with_colon(text))
    words = _words(re.sub(r"\+\s+", "+", head))
    if len(words) == 2 and sum(map(_is_numeric, words)) == 1:
        word, amount = sorted(words, key=_is_numeric)
        if slug(word) == "harm":
            return Keyword("bonus", _amount(text, [amount]), _who(text, who))
        if slug(word) != "protect" and nearest(word, ("harm", "protect"), 0.75):
            raise unknown("Command", word, ("harm", "protect"))
    if len(words) > 1 and slug(words[0]) == "protect" and _is_numeric(words[1]):
        return _protect(text)
    return Keyword("text", note=text)


def read_effects(text: str) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    for piece in _pieces(text):
        effect = _effect(piece) or Effect("text", detail=piece)
        if effect.kind == "text" and effects and effects[-1].kind == "text":
            effect = Effect("text", detail=f"{effects.pop().detail}, {piece}")
        effects.append(effect)
    return tuple(effects)


def read_attack(text: str) -> Attack:
    """`2 Close`, with or without the word Harm."""
    words = [word for word in _words(text.replace(",", " ")) if slug(word) not in ("harm", "at", "range")]
    if len(words) not in (1, 2):
        raise Refusal(f"{quoted(text)} should be a Harm and a range, as in '2 Near'")
    return Attack(whole_number(words[0], "Harm"), read_band(words[1]) if words[1:] else Band.CLOSE)


def read_follower(text: str) -> Follower:
    """`2 Hound`, `2x Hound` or `Hound x2`."""
    text = re.sub(r"^(\D+) [x×] ?(\d+)$", r"\2 \1", re.sub(r"^(\d+)[x×]\s|^(\d+) [x×] ", r"\1\2 ", text))
    count, _, name = text.partition(" ")
    if not _is_numeric(count):
        return Follower(1, checked_name(text))
    return Follower(whole_number(count, "the number of enemies", 1, limits.UNITS), checked_name(name))


def _pieces(text: str) -> Iterator[str]:
    """Split at commas, but not the one in `Harm 3, Close`; and at "and", where effects stand on both sides."""
    text = re.sub(rf"(?<=[\d\]]),\s*(?=(?:{'|'.join(BANDS)})\s*(?:,|\.?$))", " ", text, flags=re.IGNORECASE)
    for piece in filter(None, map(str.strip, re.sub(r"^\s*[-–—] ", "", text).split(","))):
        parts = re.split(" and ", piece, flags=re.IGNORECASE)
        yield from parts if parts[1:] and all(map(_effect, parts)) else [piece]


def _refuse_run_on(text: str) -> None:
    """After a comma, a second keyword would be taken for a reminder and do nothing."""
    for piece in text.split(",")[1:]:
        word, *rest = _words(piece.partition(":")[0]) or [""]
        if slug(word) in KEYWORDS and all(map(_is_numeric, rest)):
            raise Refusal(f"{quoted(text)} holds two keywords; put a semicolon between them")


def _effect(text: str) -> Effect | None:
    """None for free text. What is nearly an effect is an error, since text would silently do nothing."""
    name, *rest = _words(re.sub(r"(?i)^deals? ", "", text)) or [""]
    if _is_numeric(name) and rest and slug(rest[0]) == "harm":
        name, rest = rest[0], [name, *rest[1:]]
    kind = slug(name)
    if kind not in EFFECTS:
        # Lock takes no number, so a near miss such as "Look" or "Block" is more likely real text than a typo.
        scrambled = not rest and sorted(kind) == sorted("lock")
        if scrambled or (0 < len(rest) < 4 and any(map(_is_numeric, rest)) and nearest(kind, EFFECTS, 0.75)):
            raise unknown("effect", name, EFFECTS)
        return None
    if kind == "weaken":
        return _weaken(text, rest)
    if kind == "summon":
        follower = read_follower(" ".join(rest)) if rest and _is_numeric(rest[0]) else None
        return Effect("summon", follower.count, detail=follower.enemy) if follower else None
    if kind == "lock":
        bands = [BANDS.get(slug(word)) for word in rest]
        return None if None in bands or bands[1:] else Effect("lock", band=bands[0] if bands else None)
    rest = [word for word in rest if slug(word) not in ("at", "fuel", "health")]
    if rest[2:] and slug(rest[1]) == "to" and slug(rest[2]) in BANDS:
        del rest[1]
    if len(rest) > 2 or (rest and not _is_numeric(rest[0])):
        return None
    return Effect(cast(EffectKind, kind), _amount(text, rest[:1]), read_band(rest[1]) if rest[1:] else None)


def _weaken(text: str, words: list[str]) -> Effect | None:
    amounts = [word for word in words if _is_numeric(word)]
    others = [word for word in words if word not in amounts and slug(word) not in ("for", "the", "this", "by")]
    if len(others) > 3 or not (amounts or (others and slug(others[0]) in ATTRIBUTES)):
        return None
    if not others:
        raise Refusal(f"{quoted(text)} needs an Attribute, as in 'Weaken Moon 1'")
    band = BANDS[slug(others.pop())] if others[1:] and slug(others[-1]) in BANDS else None
    until = one_of(" ".join(others[1:]).lower().removeprefix("next "), DURATIONS, "duration") if others[1:] else ""
    return Effect("weaken", _amount(text, amounts), band, one_of(others[0], ATTRIBUTES, "Attribute"), until)


def _protect(text: str) -> Keyword:
    head, who = _halves(_with_colon(text))
    _, *rest = _words(head)
    return Keyword("protect", _amount(text, rest[:1]), _who(text, who or " ".join(rest[1:])))


def _with_colon(text: str) -> str:
    """`+1 Harm to Hounds` names whom it covers; `+1 Harm to Sparks` and longer clauses are left as prose."""
    match = re.fullmatch(r"(?i)([^:]*?(?:\d|\]|harm)) (?:to|for) (?:all |the )?([^:]+?)\.?", text)
    if not match or "spark" in match[2].lower() or any(len(name.split()) > 3 for name in match[2].split(",")):
        return text
    return f"{match[1]}: {match[2]}"


def _who(text: str, who: str) -> tuple[str, ...]:
    names = [checked_name(name) for name in who.split(",") if name.strip()]
    if not names:
        raise Refusal(f"{quoted(text)} must say whom it covers, after a colon: names, handles or 'all'")
    return tuple("all" if slug(name).removeprefix("all-") in _EVERYONE else name for name in names)


def _amount(text: str, words: list[str]) -> int:
    if len(words) != 1:
        raise Refusal(f"{quoted(text)} needs one number")
    return whole_number(words[0], f"the number in {quoted(text)}")


def _halves(text: str) -> tuple[str, str]:
    head, _, tail = text.replace("：", ":").partition(":")
    return head.strip(), tail.strip()


def _words(text: str) -> list[str]:
    """The book prints amounts in brackets: `Drain [1]`."""
    spaced = re.sub(rf"(?i)^({'|'.join((*EFFECTS, *KEYWORDS))})(?=\d)", r"\1 ", text.strip().removesuffix("."))
    return re.sub(r"[\[\]()]", " ", spaced).split()


def _is_numeric(word: str) -> bool:
    return re.fullmatch(r"[-+−]?\d[\d.]*", word) is not None
