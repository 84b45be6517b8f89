"""Reads the language: `[TRIGGER:] EFFECT [AMOUNT] [to AIM] [DURATION] [if CONDITION]`, with commas between effects.

Any word may be a counter or a tag, so those are checked once the whole entry is known, in `names.py`.
"""

import re
from collections.abc import Sequence
from typing import Any

from nova_tui.core import limits
from nova_tui.core.errors import Malformed
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, is_number, narrow, quoted, slug, unknown, whole_number
from nova_tui.systems.nova.bands import BANDS, Band
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.conditions import KNOWN, MEASURED
from nova_tui.systems.nova.effects.model import ELSE, Effect, Proviso, Where, Whom
from nova_tui.systems.nova.effects.tokens import Tokens
from nova_tui.systems.nova.effects.words import (
    ALL,
    DURATIONS,
    EFFECTS,
    PROVISOS,
    SHORT_DURATIONS,
    SIDE_WORDS,
    TRIGGERS,
    EffectKind,
    Side,
    Trigger,
    effect_name,
)

_KINDS: dict[str, EffectKind] = {kind: kind for kind in EFFECTS}
_TRIGGERS: dict[str, Trigger] = {
    **{slug(word.written): trigger for trigger, word in TRIGGERS.items()},
    "start-of-turn": "turn-start",
    "end-of-turn": "turn-end",
    "on-a-kill": "on-kill",
    "when-harmed": "harmed",
}
_DURATIONS = {
    **{phrase: duration for duration, phrase in DURATIONS.items()},
    "for the round": "round",
    "for this round": "round",
    "until the next round": "next-round",
    "until my next turn": "my-turn",
    "through their next turn": "turn",
    "for the fight": "combat",
    **{word: word for word in SHORT_DURATIONS},
}
_SIDES: dict[str, tuple[Side, bool]] = {
    slug(noun): (side, noun == nouns[1]) for side, nouns in SIDE_WORDS.items() for noun in nouns
}
_WHERE: dict[str, Where] = {
    "close to it": "it",
    "close to them": "them",
    "close to the target": "them",
    "there": "there",
    "on the way": "way",
}
_PRONOUNS = {
    **dict.fromkeys(("me", "myself", "self", "itself"), Whom("me")),
    **dict.fromkeys(("it", "the target"), Whom("it")),
    "them": Whom("them"),
}
_TO = ("to", "on", "from")
_DURATION_STARTS = ("this", "until", "through", "for")
_CLAUSES = (*_TO, *_DURATION_STARTS, "if", "else", "per", "there")
_SMALL_WORDS = ("a", "an", "and", "at", "each", "every", "not", "one", "out", "spot", "target", "the", "up", "within")
#: The words of an aim, which are offered for a misspelt word.
AIM_WORDS = (ALL, "other", "injured", *BANDS, *_SIDES, "me", "it", "them", "place", "there")
#: No counter can have one of these names.
RESERVED = frozenset(
    (*AIM_WORDS, *_CLAUSES, *_KINDS, *_PRONOUNS, *_SMALL_WORDS, *SHORT_DURATIONS, *ATTRIBUTES, *PROVISOS, "health")
)


def read_trigger(head: str) -> tuple[Trigger, int] | None:
    """The trigger that the text before a colon names, with the Health of `At N Health`; None if it names none."""
    name = slug(head)
    if name in _TRIGGERS:
        return _TRIGGERS[name], 0
    match = re.fullmatch(r"(?i)at \[?([-−]?[\d.]+)\]? (?:health|hp)", " ".join(narrow(head).split()))
    if match and match[1] == "0":
        raise Malformed(f"{quoted(head)} would never fire, since it must live; write Expire, or a Supernova")
    return ("health", whole_number(match[1], f"the Health in {quoted(head)}", low=1)) if match else None


def unknown_trigger(head: str) -> Malformed:
    return Malformed(
        str(unknown("trigger", head, (*(slug(word.written) for word in TRIGGERS.values()), "at-n-health")))
    )


def is_effect_word(word: str) -> bool:
    return slug(word) in _KINDS


def read_effect(text: str) -> list[Effect]:
    """Reads the text between two commas: one effect, or several with `and` or `else` between them."""
    tokens = Tokens(text)
    tokens.accept("and then", "and", "then")
    effects = [_effect(tokens)]
    while tokens:
        tokens.accept("and then", "and")
        effects.append(_effect(tokens))
    return effects


def stray_else(effects: Sequence[Effect], previous: Effect | None = None) -> Effect | None:
    """The first `else` that follows no `if`."""
    for before, effect in zip((previous, *effects), effects, strict=False):
        if effect.proviso == ELSE and (before is None or before.proviso in (None, ELSE) or before.otherwise):
            return effect
    return None


def check_order(effects: Sequence[Effect]) -> None:
    if effect := stray_else(effects):
        raise Malformed(f"{quoted(str(effect))} must follow an effect that has an 'if', and no other 'else'")


def _effect(tokens: Tokens) -> Effect:
    proviso = ELSE if tokens.accept("else") else None
    if not tokens:
        raise tokens.lacks("an effect, such as 'Harm 1'")
    if tokens.peek() not in _KINDS:
        raise tokens.stray("effect", _KINDS)
    kind = _KINDS[slug(tokens.take())]
    effect = evolve(_operands(tokens, kind), proviso=proviso)
    while tokens and not _at_next_effect(tokens):
        changes = _clause(tokens, effect)
        if any(getattr(effect, field) for field in changes):
            raise tokens.fault("an effect has at most one aim, one duration, one 'per', one 'if' and one 'else'")
        effect = evolve(effect, **changes)
    if kind == "go" and (effect.to is None or effect.to.kind == "me"):
        raise tokens.lacks("somewhere to go, as in 'Go to a Near place' or 'Go to 1 Far enemy'")
    return effect


def _at_next_effect(tokens: Tokens) -> bool:
    if tokens.at("else"):
        # `else fuel` is an amount, and `else Fuel 1` an effect.
        return tokens.peek(1) in _KINDS and (tokens.peek(1) != "fuel" or _is_term(tokens.typed(2)))
    return tokens.at("and")


def _operands(tokens: Tokens, kind: EffectKind) -> Effect:
    word, effect = EFFECTS[kind], Effect(kind)
    match word.takes:
        case "amount":
            effect = _with_amount(effect, _sum(tokens, f"an amount, as in '{word.example}'"))
            tokens.accept({"drain": "fuel", "harm": "harm"}.get(kind, "health"))
        case "tag":
            effect = _tag(tokens, effect)
        case "figure and amount":
            figures = (*ATTRIBUTES, "harm") if kind == "boost" else ATTRIBUTES
            if not tokens or is_number(tokens.typed()):
                raise tokens.lacks(f"an Attribute first, as in '{word.example}'")
            if tokens.peek() not in figures:
                raise tokens.stray("Attribute", figures)
            figure = slug(tokens.take())
            tokens.accept("by", "+")
            effect = _with_amount(evolve(effect, detail=figure), _sum(tokens, f"an amount, as in '{word.example}'"))
        case "amount and name":
            spends_all = kind == "spend" and tokens.accept(ALL)
            effect = _with_amount(effect, ALL if spends_all else _sum(tokens, f"an amount, as in '{word.example}'"))
            name = _name(tokens, word.example)
            effect = evolve(effect, detail=name if kind == "summon" else _counter(tokens, name))
        case "name":
            effect = evolve(effect, detail=_name(tokens, word.example))
    if kind == "summon" and effect.amount > limits.UNITS:
        raise tokens.fault(f"the field holds at most {limits.UNITS:,} units")
    return effect


def _with_amount(effect: Effect, formula: str) -> Effect:
    return evolve(effect, amount=int(formula)) if re.fullmatch("[0-9]+", formula) else evolve(effect, formula=formula)


def _is_term(word: str) -> bool:
    name = slug(word)
    return is_number(word) or name in (*ATTRIBUTES, "fuel") or (word[:1].isalpha() and name not in RESERVED)


def _sum(tokens: Tokens, wanted: str) -> str:
    terms: list[str] = []
    while not terms or tokens.accept("+"):
        if re.match(r"[-−–]?\d", tokens.typed()):
            terms.append(str(whole_number(tokens.take(), f"the number in {quoted(tokens.text)}")))
        elif _is_term(tokens.typed()) and not is_number(tokens.typed()):
            terms.append(slug(tokens.take()))
        else:
            raise tokens.lacks(wanted)
    return "+".join(terms)


def _name(tokens: Tokens, example: str) -> str:
    words = []
    while tokens and not tokens.at("if", "per", "else") and not (tokens.at("and") and tokens.peek(1) in _KINDS):
        words.append(tokens.take())
    if not words:
        raise tokens.lacks(f"a name, as in '{example}'")
    return checked_name(" ".join(words).rstrip(". "))


def _counter(tokens: Tokens, name: str) -> str:
    counter = slug(name)
    if counter in ("fuel", "health"):
        raise tokens.fault(f"{name} is no counter; write Fuel or Drain for Fuel, and Heal or Lose for Health")
    if counter in RESERVED or counter in KNOWN or not counter[0].isalpha():
        raise tokens.fault(f"{quoted(name)} means something else, so it cannot name a counter")
    if any(slug(word) in _CLAUSES for word in name.split()):
        raise tokens.fault("a counter is the user's own and lasts for the combat, so it takes no aim or duration")
    return counter


def _tag(tokens: Tokens, effect: Effect) -> Effect:
    """Reads a tag's name. A number after it is an amount if the condition has one, or else part of the label."""
    if not tokens:
        raise tokens.lacks(f"a condition or a label, as in '{EFFECTS[effect.kind].example}'")
    words = [tokens.take()]
    if effect.kind == "tag" and slug(words[0]) in MEASURED and _is_term(tokens.typed()):
        return _with_amount(evolve(effect, detail=slug(words[0])), _sum(tokens, "an amount"))
    while tokens and not tokens.at(*_CLAUSES, "and"):
        words.append(tokens.take())
    return evolve(effect, detail=slug(checked_name(" ".join(words), "the condition")))


def _clause(tokens: Tokens, effect: Effect) -> dict[str, Any]:
    word, name = EFFECTS[effect.kind], effect_name(effect.kind)
    has_amount = word.takes not in ("nothing", "tag", "name") and effect.formula != ALL
    for phrase, duration in _DURATIONS.items():
        if tokens.accept(phrase):
            if not word.lasts:
                raise tokens.fault(f"{name} takes no duration")
            return {"until": duration}
    if tokens.at(*_DURATION_STARTS):
        phrase = " ".join(tokens.typed(ahead) for ahead in range(4)).partition(" if ")[0].strip()
        raise tokens.fault(str(unknown("duration", phrase, DURATIONS.values())))
    if tokens.accept("if"):
        return {"proviso": _proviso(tokens)}
    if tokens.accept("else"):
        if effect.proviso in (None, ELSE) or not has_amount:
            raise tokens.fault("an amount after 'else' needs an effect with an amount, and an 'if' before it")
        return {"otherwise": _sum(tokens, "an amount or an effect after 'else'")}
    if tokens.accept("per"):
        if not has_amount or effect.per or effect.times:
            raise tokens.fault(f"{name} has no amount for 'per' to multiply")
        return _per(tokens)
    if not word.aimed:
        raise tokens.stray("word", ("if", "per"))
    said_to = not tokens.at("on the way") and tokens.accept(*_TO)
    if effect.to and not said_to:
        raise tokens.stray("word", ("if", *_DURATION_STARTS, *AIM_WORDS))
    return {"to": _aim(tokens)}


def _proviso(tokens: Tokens) -> Proviso:
    tokens.accept("it is", "they are", "it has", "i have", "i am")
    negated = tokens.accept("not")
    least = _least(tokens)
    if not (_is_term(tokens.typed()) or tokens.at(*PROVISOS)) or is_number(tokens.typed()):
        raise tokens.lacks("a condition after 'if': moved, injured, harmed, a tag or a counter")
    name = slug(tokens.take())
    least = least or _least(tokens)
    if least and (name in PROVISOS or name in KNOWN):
        raise tokens.fault(f"{name} is no counter, so it takes no number")
    return Proviso(name, least, negated)


def _least(tokens: Tokens) -> int:
    return whole_number(tokens.take(), f"the number in {quoted(tokens.text)}", 1) if is_number(tokens.typed()) else 0


def _per(tokens: Tokens) -> dict[str, Any]:
    """Reads what follows `per`, as in `per infected enemy`, `per target` or `per Charge`."""
    if tokens.accept("target"):
        return {"per": Whom("them")}
    describes = (*AIM_WORDS, "at", "within", "out")
    if _is_term(tokens.typed()) and tokens.peek() not in KNOWN and tokens.peek(1) not in describes:
        return {"times": _sum(tokens, "something to count after 'per'")}
    whom = _description(tokens, ALL)
    if whom.kind == "place" or not (whom.side or whom.where):
        raise tokens.lacks("a side or a counter after 'per', as in 'per Close enemy'")
    return {"per": whom}


def _aim(tokens: Tokens) -> Whom:
    for phrase, whom in _PRONOUNS.items():
        if tokens.accept(phrase):
            return whom
    up_to, count, first = tokens.accept("up to"), "", tokens.typed()
    if not up_to and tokens.accept(ALL, "every", "each"):
        count = ALL
    elif tokens.accept("a", "an", "one"):
        count = "1"
    elif up_to or re.match(r"[-−–]?\d", first) or (_is_term(first) and slug(first) not in KNOWN):
        count = _sum(tokens, "a number of targets")
    whom = evolve(_description(tokens, count), up_to=up_to)
    if whom.kind == "place" and (up_to or whom != Whom("place", "1", band=whom.band)):
        raise tokens.fault("a place has only a band, as in 'a Near place'")
    if whom.kind == "units" and not (whom.side or whom.where or whom.band is not None or count == ALL):
        if _is_term(first) and not is_number(first):
            raise tokens.fault(str(unknown("aim", first, AIM_WORDS)))
        if whom.tag:
            raise tokens.fault(str(unknown("side", whom.tag, _SIDES)))
        raise tokens.lacks("an aim, such as 'me', 'it', '1 Near enemy' or 'all Close allies'")
    return whom


def _description(tokens: Tokens, count: str) -> Whom:
    """Reads what follows an aim's count. With no count, a plural means all the units, and a singular means one."""
    whom, several = Whom(), False
    while tokens and whom.kind == "units":
        where = next((where for phrase, where in _WHERE.items() if not whom.where and tokens.accept(phrase)), None)
        if where:
            whom, several = evolve(whom, where=where), several or not whom.side
        elif whom.band is None and tokens.accept("close to me"):
            whom = evolve(whom, band=Band.CLOSE)
        elif whom.band is None and (tokens.accept("at", "within", "out to") or tokens.peek() in BANDS):
            if tokens.peek() not in BANDS:
                raise tokens.stray("range", BANDS)
            whom = evolve(whom, band=BANDS[slug(tokens.take())])
        elif whom.side or whom.where:
            break
        elif tokens.peek() in _SIDES:
            side, several = _SIDES[slug(tokens.take())]
            whom = evolve(whom, side=side)
        elif tokens.accept("place", "spot"):
            whom = evolve(whom, kind="place")
        elif tokens.at("other", "injured"):
            whom = evolve(whom, other=True) if slug(tokens.take()) == "other" else evolve(whom, injured=True)
        elif not whom.tag and _is_term(tokens.typed()) and not is_number(tokens.typed()):
            whom = evolve(whom, tag=slug(tokens.take()))
        else:
            break
    return evolve(whom, count=count or (ALL if several else "1"))
