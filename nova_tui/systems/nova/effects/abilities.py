"""Reads the lines of a Spark's ability or mod."""

import re
from collections.abc import Iterable, Mapping, Sequence

from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, narrow, quoted, slug
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.effects import parser
from nova_tui.systems.nova.effects.aims import basic_line
from nova_tui.systems.nova.effects.model import Effect, EffectLine
from nova_tui.systems.nova.effects.words import NUMBER_NAMES, TRIGGERS, Host

#: All that a Power could do in 1.0 and 1.1.
_BASIC = ("harm", "heal", "fuel", "tag")


def read_line(text: str) -> EffectLine:
    head, colon, tail = narrow(text).partition(":")
    host: Host = "use"
    health = 0
    if colon and not parser.is_effect_word(next(iter(head.split()), "")):
        found = parser.read_trigger(head)
        if found is None:
            raise parser.unknown_trigger(head)
        if TRIGGERS[found[0]].enemy_only:
            raise Malformed(f"{quoted(text)}: only an enemy has {TRIGGERS[found[0]].written}")
        (host, health), text = found, tail
    pieces = [piece.strip() for piece in text.split(",") if piece.strip()]
    if not pieces and host != "use":
        raise Malformed(f"{quoted(head + colon)} needs an effect, such as 'Harm 1'")
    effects = _read_pieces(pieces, host)
    if any(effect.kind == "become" for effect in effects):
        raise Malformed(f"{quoted(text.strip())}: only an enemy has Variants to Become")
    return EffectLine(host, effects, health)


def joined(lines: Sequence[EffectLine]) -> tuple[EffectLine, ...]:
    """The lines, with those that have no trigger joined into one, which comes first."""
    use = tuple(effect for line in lines if line.host == "use" for effect in line.effects)
    found = (*([EffectLine("use", use)] if use else ()), *(line for line in lines if line.host != "use"))
    for line in found:
        parser.check_order(line.effects)
    return found


def is_basic(lines: Sequence[EffectLine]) -> bool:
    """Whether the lines say no more than release 1.1 could read. Such lines keep their meaning in 1.1."""
    return all(line.host == "use" and all(map(_is_basic, line.effects)) for line in lines)


def with_numbers_named(lines: Sequence[EffectLine]) -> tuple[tuple[EffectLine, ...], dict[str, str]]:
    """Makes the first amount of each kind one of the ability's numbers. Returns the lines and those numbers."""
    numbers: dict[str, str] = {}

    def bind(effect: Effect) -> Effect:
        name = next((name for name in NUMBER_NAMES.get(effect.kind, ()) if name not in numbers), "")
        if not name or effect.per or effect.times:
            return effect
        numbers[name] = effect.sum
        if effect.otherwise:
            numbers[f"else-{name}"] = effect.otherwise
        return evolve(effect, number=name)

    return tuple(evolve(line, effects=tuple(map(bind, line.effects))) for line in lines), numbers


def as_basic(line: EffectLine, numbers: Mapping[str, str]) -> tuple[EffectLine, dict[str, str]]:
    """A basic line and its numbers, as 1.1 read them: order is ignored, and the last amount of a kind wins."""
    amounts = {NUMBER_NAMES[effect.kind][0]: effect.sum for effect in line.effects if effect.kind != "tag"}
    tags = [effect.detail for effect in line.effects if effect.kind == "tag"]
    return basic_line({**numbers, **amounts}, tags), {**numbers, **amounts}


def effects_of(lines: Iterable[EffectLine]) -> list[Effect]:
    return [effect for line in lines for effect in line.effects]


def _read_pieces(pieces: list[str], host: Host) -> tuple[Effect, ...]:
    effects: list[Effect] = []
    for piece in pieces:
        # People also write `Deal 2 Harm`.
        piece = re.sub(r"(?i)^(?:deals? )?(\d+) harm\b", r"Harm \1", piece)
        word, _, label = piece.partition(" ")
        try:
            effects += parser.read_effect(piece)
        except Refusal:
            # 1.1 took all the words after Tag for a label, as in `Tag hard to hit`.
            if slug(word) != "tag" or host != "use" or not label:
                raise
            effects.append(Effect("tag", detail=slug(checked_name(label, "the condition"))))
    return tuple(effects)


def _is_basic(effect: Effect) -> bool:
    plain = Effect(effect.kind, detail=effect.detail)
    if effect.kind != "tag":
        plain = evolve(plain, amount=effect.amount, formula=effect.formula)
    terms = [term for term in effect.sum.split("+") if not term.isdecimal()]
    return effect.kind in _BASIC and effect == plain and all(term in (*ATTRIBUTES, "fuel") for term in terms)
