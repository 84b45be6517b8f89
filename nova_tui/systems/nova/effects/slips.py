"""Notes on lines that can be played, but are unlikely to do what their author meant. None is a fault."""

from collections.abc import Iterable, Iterator

from nova_tui.core.text import quoted, titled
from nova_tui.systems.nova.conditions import FOR_ENEMIES, KNOWN
from nova_tui.systems.nova.effects import parser
from nova_tui.systems.nova.effects.model import Effect, EffectLine, Whom
from nova_tui.systems.nova.effects.names import Names, likely_meant
from nova_tui.systems.nova.effects.words import FOR_SPARKS_ONLY, HELPFUL_TAGS

_HELPFUL = ("heal", "restore", "fuel", "shield", "boost", "lose")
#: The conditions that need to be told more than a Tag can say, and the effect that gives each.
_NOT_FOR_TAG = {"weakened": "Weaken Sun 1", "disrupted": "Disrupt 1"}


def of_spark(written: EffectLine, aimed: EffectLine, names: Names, has_it: bool) -> Iterator[str]:
    """The slips in a Spark's line.

    `aimed` is `written` with its aims filled in. `has_it` says that `it` means someone from the start.
    """
    side = it_side = "enemies" if has_it else ""
    for typed, effect in zip(written.effects, aimed.effects, strict=True):
        yield from of_any(typed, names)
        whom, text = effect.to, quoted(str(typed))
        if whom is None:
            continue
        if (whom.kind in ("it", "them") or whom.where) and not it_side:
            yield f"{text} does nothing, since no aim comes before it"
        if whom.kind != "same":
            side = _side(effect, whom, it_side)
            it_side = side if whom.kind in ("units", "place") and not whom.where else it_side
        if side == "enemies" and effect.kind in FOR_SPARKS_ONLY:
            advice = "; add 'to me'" if effect.kind == "fuel" else ""
            yield f"{text} does nothing to an enemy{advice}"
        elif side == "enemies" and not typed.to and _helps(effect):
            yield f"{text} is for the enemy that it is aimed at; if it is for the Spark, add 'to me'"
        elif side in ("me", "allies") and not typed.to and effect.kind in ("harm", "kill"):
            whose = "the Spark itself" if side == "me" else "allies"
            yield f"{text} is for {whose}; if it is for an enemy, give it an aim"
        elif side == "me" and (effect.kind == "berserk" or (effect.kind == "tag" and effect.detail in FOR_ENEMIES)):
            yield f"{text} is only a label on a Spark"
        if written.host == "harmed" and effect.kind == "harm" and side == "me":
            yield f"{text} sets Harmed off again, until the Spark falls"


def of_any(effect: Effect, names: Names) -> Iterator[str]:
    """The slips that a Spark's line and an enemy's can both have."""
    text = quoted(str(effect))
    for tag in names.strange_tags(effect):
        yield f"{text}: no line gives {quoted(tag)}, so it counts only where you tag it yourself"
    if effect.kind == "tag" and effect.detail in _NOT_FOR_TAG:
        yield f"{text} is only a label; write '{_NOT_FOR_TAG[effect.detail]}'"
    elif effect.kind in ("tag", "untag") and effect.detail not in KNOWN:
        words = effect.detail.split("-")
        if meant := likely_meant(effect.detail, KNOWN) or next((word for word in words if word in KNOWN), ""):
            yield f"{text} is only a label called {titled(effect.detail)}; did you mean {meant}?{_form(words)}"


def is_ambiguous(user_is_enemy: bool, effect: Effect) -> bool:
    """An enemy's `Harm 1 to all enemies` may mean either side, so it is a reminder, as it was in 1.1."""
    return user_is_enemy and effect.hostile and effect.kind != "go" and bool(effect.to and effect.to.side == "enemies")


def _form(words: Iterable[str]) -> str:
    has_clause = any(word in parser.RESERVED for word in words)
    return " The form is 'Tag stunned to 1 Near enemy until my turn'" if has_clause else ""


def _helps(effect: Effect) -> bool:
    return effect.kind in _HELPFUL or (effect.kind == "tag" and effect.detail in HELPFUL_TAGS)


def _side(effect: Effect, whom: Whom, it_side: str) -> str:
    if whom.kind == "me":
        return "me"
    if whom.side:
        return "allies" if whom.side == "sparks" else whom.side
    if whom.kind in ("it", "them") or whom.where in ("it", "them"):
        return it_side
    return "enemies" if effect.hostile else "allies"
