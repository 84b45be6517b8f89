"""The arithmetic of Harm (R17, R20), for both the rules and the GM turn's forecasts."""

from collections.abc import Iterator
from functools import lru_cache

from nova_tui.core.text import slug
from nova_tui.systems.nova.blocks import Attack, Band, Effect
from nova_tui.systems.nova.enemy_keywords import KeywordKind
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.names import ConditionName, defence
from nova_tui.systems.nova.ranges import band, steps_apart
from nova_tui.systems.nova.state import FRIENDS, Condition, Kind, State, Unit


def same_side(unit: Unit, other: Unit) -> bool:
    """Whether two units are on one side. An object is on nobody's side."""
    return unit.kind == other.kind == "enemy" or (unit.kind in FRIENDS and other.kind in FRIENDS)


def foes(unit: Unit) -> tuple[Kind, ...]:
    """The kinds of unit that a unit's Splash, Expire and Aura reach. An object's keywords reach both sides."""
    if unit.kind == "object":
        return (*FRIENDS, "enemy")
    return FRIENDS if unit.kind == "enemy" else ("enemy",)


def is_captive(unit: Unit) -> bool:
    """Whether a unit is an enemy that the GM has made an object. Of its keywords only Expire still fires."""
    return unit.kind == "object" and unit.block.side == "enemy"


def helps(unit: Unit) -> tuple[Kind, ...]:
    """The kinds of unit that a unit's keywords help when they name nobody. An object's keywords help enemies."""
    return FRIENDS if unit.kind in FRIENDS else ("enemy",)


def to_enemy(state: State, enemy: Unit, harm: Sum, origin: Unit | None) -> Sum:
    """The Harm that an enemy or an object takes.

    Flight is judged from `origin`. Harm with no origin, such as a backlash, reaches a flier (R33).
    """
    for condition in _distinct(enemy, "frail"):
        harm = harm.plus(condition.amount, condition.label or "Frail")
    harm = harm.plus(-_protection(state, enemy), "Protect").floored()
    if enemy.has("immune"):
        return harm.stopped("Immune")
    return harm.stopped("Flight") if _flies_over(enemy, origin) else harm


def to_ally(state: State, ally: Unit, harm: Sum, enemy: Unit | None) -> Sum:
    """The Harm that a Spark, a Thrall or an ally takes. Its reductions hold only against an enemy's Harm."""
    if ally.has("immune"):
        return harm.stopped("Immune")
    if enemy is None:
        return harm
    if _flies_over(ally, enemy):
        return harm.stopped("Flight")
    harm = harm.plus(-_bulwark(ally), "Bulwark").plus(-_protection(state, ally), "Protect")
    names = dict.fromkeys(condition.name for condition in enemy.conditions)
    for name in names:
        for mod in sheets.granting(state, ally, defence("less", name)):
            harm = harm.plus(-mod.adds[defence("less", name)], mod.name)
    safe = [mod for name in names for mod in sheets.granting(state, ally, defence("safe", name))]
    return harm.stopped(safe[0].name) if safe else harm.floored()


def taken(state: State, target: Unit, harm: Sum, origin: Unit | None, enemy: Unit | None) -> Sum:
    if not target.max_health:
        return harm.stopped("having no Health")
    return to_ally(state, target, harm, enemy) if target.kind in FRIENDS else to_enemy(state, target, harm, origin)


def past_shield(target: Unit, harm: Sum) -> Sum:
    """The Harm that gets past a unit's shield to its Health, once all else has been counted."""
    return harm.plus(-min(target.shield, harm.value), "Shield")


def dealt(state: State, enemy: Unit, base: int) -> Sum:
    """An enemy's Harm outside an attack of its own, such as Splash: no Berserk and no Damned."""
    return _with_ongoing_changes(state, enemy, Sum.of(base)).floored()


def attack_value(state: State, enemy: Unit, base: int, target: Unit, berserk: bool = True) -> Sum:
    value = Sum.of(base)
    if berserk:
        value = value.plus(sum(held.amount for held in enemy.held("berserk")), "Berserk")
    if damned := damnation(enemy, target):
        value = value.plus(damned.amount, "Damned")
    return _with_ongoing_changes(state, enemy, value).floored()


def damnation(enemy: Unit, target: Unit) -> Condition | None:
    """The Damned that an attack sets off, if any. Only an attack on a Spark does (R39)."""
    return next(iter(enemy.held("damned")), None) if target.kind == "spark" else None


def backlash(state: State, damned: Condition, value: int, lost: int) -> Sum:
    base = {"attack": value, "taken": lost, "bonus": damned.amount}[state.rule("backlash")]
    return Sum.of(base).times(2, "Damned")


def strongest(unit: Unit) -> int:
    return max((attack.harm for attack in unit.block.attacks), default=0)


def why_idle(state: State, enemy: Unit) -> str:
    """Why a unit cannot act or move just now, such as `stunned`; or "" (R14)."""
    if enemy.kind == "object":
        return "an object"
    if enemy.has("stunned"):
        return "stunned"
    return "haunted" if state.phase == "gm" and enemy.has("haunted") else ""


def shrugs_off_stun(state: State, enemy: Unit) -> bool:
    """Whether an Elite is spared a stun. By the house rule, it is not stunned in two GM turns running."""
    if not enemy.block.elite or state.rule("stun-elites") == "always":
        return False
    return 0 < state.tally("combat", "stunned-in", enemy.handle) == state.round - 1


def can_move(state: State, enemy: Unit) -> bool:
    return not (why_idle(state, enemy) or enemy.has("immobile"))


def aim(state: State, enemy: Unit, target: Unit, attacks: tuple[Attack, ...]) -> tuple[Attack | None, bool]:
    """The strongest attack that reaches, and whether the enemy must first move a band for it (R6)."""

    def best(distance: int) -> Attack | None:
        limit = Band.CLOSE if enemy.has("close-only") else Band.BEYOND
        reaching = (attack for attack in attacks if min(attack.range, limit) >= min(distance, Band.BEYOND))
        return max(reaching, key=lambda attack: attack.harm, default=None)

    if attack := best(band(state, enemy, target)):
        return attack, False
    attack = best(steps_apart(state, enemy.spot, target.spot) - 1) if can_move(state, enemy) else None
    return attack, attack is not None


def taunter(state: State, enemy: Unit) -> Unit | None:
    """The unit that an enemy must attack: the latest of its taunters that is still standing (R16)."""
    sources = (state.units.get(held.source) for held in reversed(enemy.held("taunted")))
    return next((source for source in sources if source and source.standing), None)


def aura_effects(state: State) -> list[tuple[Unit, Effect]]:
    """Each effect of each Aura that is at work, with its bearer."""
    if not state.aura_bearers:
        return []
    units = (state.units[handle] for handle in state.aura_bearers)
    bearers = [unit for unit in units if unit.standing and not unit.hidden and not is_captive(unit)]
    return [(bearer, effect) for bearer in bearers for aura in bearer.block.having("aura") for effect in aura.effects]


def in_band(state: State, enemy: Unit, effect: Effect, unit: Unit) -> bool:
    """Whether an effect that spreads from an enemy reaches a unit (R38)."""
    return band(state, enemy, unit) <= (effect.band or Band.CLOSE)


def _flies_over(unit: Unit, origin: Unit | None) -> bool:
    return origin is not None and origin.spot == unit.spot and bool(unit.block.having("flight"))


def _protection(state: State, unit: Unit) -> int:
    if not state.granters:
        return 0
    return max((*_granted(state, unit, "protect"), *_aura_protects(state, unit)), default=0)


def _aura_protects(state: State, unit: Unit) -> Iterator[int]:
    for bearer, effect in aura_effects(state):
        covers = effect.kind == "protect" and bearer.handle != unit.handle and unit.kind in helps(bearer)
        if covers and in_band(state, bearer, effect, unit):
            yield effect.amount


def _bulwark(ally: Unit) -> int:
    """The ally's total Bulwark, in which each Warden's highest counts once (R20)."""
    by_source: dict[str, int] = {}
    for held in ally.held("bulwark"):
        by_source[held.source] = max(held.amount, by_source.get(held.source, 0))
    return sum(by_source.values())


def _with_ongoing_changes(state: State, enemy: Unit, harm: Sum) -> Sum:
    harm = harm.plus(sum(_granted(state, enemy, "bonus")), "Commands").plus(sheets.boost(enemy, "harm"), "Boost")
    for condition in _distinct(enemy, "weak"):
        harm = harm.plus(-condition.amount, condition.label or "Weak")
    return harm


def _distinct(unit: Unit, name: ConditionName) -> list[Condition]:
    """A unit's conditions of this name, one for each cause, since the same cause does not count twice."""
    return list({held.detail or held.label: held for held in unit.held(name)}.values())


def _granted(state: State, enemy: Unit, kind: KeywordKind) -> list[int]:
    """The amounts of the Protects or Commands that name an enemy, each counted once."""
    if not state.granters:
        return []
    grants = _grants(_GrantersKey(map(state.units.__getitem__, state.granters)), kind)
    if not grants:
        return []
    names = {enemy.handle, slug(enemy.name), slug(enemy.block.name)}
    found: dict[tuple[str, int], int] = {}
    for name in (f"#{enemy.handle}", *names, *(f"{name}s" for name in names)):
        found |= grants.get(name, {})
    # An object is on no side, so it gives to any unit that it names, and gets from any giver that names it.
    by_name = {line for line in found if "object" in (enemy.kind, state.units[line[0]].kind)}
    found |= grants.get("all", {})
    return [
        amount
        for (giver, line), amount in found.items()
        if giver != enemy.handle and ((giver, line) in by_name or enemy.kind in helps(state.units[giver]))
    ]


class _GrantersKey(tuple[Unit, ...]):
    """A cache key. Units are slow to hash, so it goes by their identity; equal copies only miss the cache."""

    __slots__ = ()

    def __hash__(self) -> int:
        return hash(tuple(map(id, self)))


@lru_cache(maxsize=16)
def _grants(granters: _GrantersKey, kind: KeywordKind) -> dict[str, dict[tuple[str, int], int]]:
    """Amounts by the name that they are for, then by giver and keyword.

    Hidden givers give nothing, or the players would notice them.
    """
    grants: dict[str, dict[tuple[str, int], int]] = {}
    for giver in granters:
        if giver.standing and not giver.hidden and not is_captive(giver):
            for line, keyword in enumerate(giver.block.grants):
                for name in _readings(keyword.who) if keyword.kind == kind else ():
                    grants.setdefault(name, {})[giver.handle, line] = keyword.amount
    return grants


def _readings(who: tuple[str, ...]) -> Iterator[str]:
    """Every way to read a keyword's list of names: whole, split at "and", or as handles (marked here with #)."""
    for name in who:
        yield slug(name)
        yield from slug(name).split("-and-")
        yield from (f"#{slug(word)}" for word in name.split())
