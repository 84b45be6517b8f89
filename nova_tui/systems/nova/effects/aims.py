"""Gives each effect the aim that goes without saying, so that the interpreter and the wording never have to guess."""

from collections.abc import Container, Mapping, Sequence
from functools import lru_cache

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.blocks import Ability, Band, Mod
from nova_tui.systems.nova.effects.model import Effect, EffectLine, Whom
from nova_tui.systems.nova.effects.words import ALL, BOOK_EFFECTS, NUMBER_NAMES, EffectKind, Host

ME, IT, SAME = Whom("me"), Whom("it"), Whom("same")
#: What an ability's `aim` may be.
ENTRY_AIMS = {
    "enemy": Whom(side="enemies"),
    "enemies": Whom(count=ALL, side="enemies"),
    "ally": Whom(side="allies"),
    "allies": Whom(count=ALL, side="allies"),
    "self": ME,
}


def basic_line(numbers: Mapping[str, str], tags: Sequence[str]) -> EffectLine:
    """A Power as 1.1 stored and played it: Harm, then Heal, then Fuel, then each tag."""
    kinds: tuple[EffectKind, ...] = ("harm", "heal", "fuel")
    named = ((kind, NUMBER_NAMES[kind][0]) for kind in kinds)
    amounts = (Effect(kind, formula=numbers[name], number=name) for kind, name in named if name in numbers)
    return EffectLine("use", (*amounts, *(Effect("tag", detail=tag) for tag in tags)))


def of_ability(ability: Ability) -> list[EffectLine]:
    if ability.behaviour != "effects":
        return []
    lines = ability.lines or (basic_line(ability.numbers, ability.tags),)
    return [for_spark(line, ENTRY_AIMS.get(ability.aim)) for line in lines]


def of_mod(mod: Mod) -> list[EffectLine]:
    return [for_spark(line, None, follows_a_use=line.host == "use") for line in mod.lines]


@lru_cache(maxsize=256)
def for_spark(line: EffectLine, entry_aim: Whom | None, follows_a_use: bool = False) -> EffectLine:
    """A Spark's line with its aims filled in.

    An effect with no aim keeps that of the effect before it. The first effect takes `entry_aim`, or else the aim that
    suits it.
    """
    effects: list[Effect] = []
    for effect in line.effects:
        if effect.aimed and not effect.to:
            if any(earlier.to for earlier in effects):
                whom = SAME
            elif entry_aim or not effect.hostile:
                whom = entry_aim or ME
            else:
                whom = IT if follows_a_use or line.host == "harmed" else ENTRY_AIMS["enemy"]
            effect = evolve(effect, to=whom)
        effects.append(effect)
    return evolve(line, effects=tuple(effects))


@lru_cache(maxsize=256)
def for_block(effects: tuple[Effect, ...], host: Host) -> tuple[Effect, ...]:
    """The effects of a keyword, or of a move if `host` is `use`, with their aims filled in (R38, R51)."""
    aimed: list[Effect] = []
    last: Effect | None = None
    for effect in effects:
        whom = effect.to
        if effect.aimed and whom is None:
            whom = SAME if last and _keeps_aim(effect, last) else _usual_aim(effect, host)
        elif whom and host == "use" and _names_victim(effect, whom) and not any(map(_has_victim, aimed)):
            whom = evolve(whom, kind="victim")
        if effect.aimed and whom != SAME:
            last = effect
        aimed.append(evolve(effect, to=whom))
    return tuple(aimed)


def without(effects: Sequence[Effect], kinds: Container[EffectKind]) -> list[Effect]:
    """The effects that are not of these kinds. An effect that kept the aim of one left out is given that aim."""
    kept, lost_aim = [], None
    for effect in effects:
        if effect.kind in kinds:
            lost_aim = lost_aim if effect.to == SAME else effect.to
            continue
        kept.append(evolve(effect, to=lost_aim) if lost_aim and effect.to == SAME else effect)
        lost_aim = None if effect.to else lost_aim
    return kept


def _keeps_aim(effect: Effect, last: Effect) -> bool:
    """Whether an effect keeps the last aim. The book's forms do not: `Harm 2, Restore 1` heals the user."""
    in_book_form = effect.kind in BOOK_EFFECTS and last.to is None
    return effect.band is None and effect.hostile == last.hostile and not in_book_form


def _usual_aim(effect: Effect, host: Host) -> Whom:
    if effect.area or (effect.hostile and host not in ("use", "wound", "harmed")):
        return Whom(count=ALL, band=effect.band or Band.CLOSE)
    if effect.hostile:
        return Whom("victim")
    return Whom("helped") if host == "use" and effect.kind != "lose" else ME


def _names_victim(effect: Effect, whom: Whom) -> bool:
    if whom.kind in ("it", "them"):
        return effect.hostile
    is_foe = whom.side == "sparks" or (whom.side == "" and effect.hostile)
    return whom.kind == "units" and whom.count == "1" and is_foe and not whom.where


def _has_victim(effect: Effect) -> bool:
    return effect.to is not None and effect.to.kind == "victim"
