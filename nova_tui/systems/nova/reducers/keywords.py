"""What an enemy's keywords and moves do (R36-R38). Harm from a move is an attack, and is in `activations`."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.blocks import Arrival, Effect
from nova_tui.systems.nova.enemy_keywords import ONGOING, KeywordKind
from nova_tui.systems.nova.reducers import arrivals, durations
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import Hit, LandedHit, change_fuel, heal, strike
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.state import Condition, State, Unit


def expire(fight: Fight, corpse: Unit) -> None:
    """Queues a dead enemy's Expire. It fires from wherever the corpse lies by then, as it may be thrown (R45)."""
    if corpse.block.having("expire"):
        fight.later(Order.EXPIRE, partial(_expire, fight, corpse))


def aura_and_commands(fight: Fight, enemy: Unit) -> None:
    """What an enemy does as each GM turn begins, without being activated."""
    if fight.now(enemy).standing:
        falling = [effect for effect in _effects(enemy, "aura") if effect.kind not in ONGOING]
        wound(fight, enemy, _radiate(fight, fight.now(enemy), falling, "Aura"))
        for command in enemy.block.having("text"):
            fight.remind(f"Command · {command}", enemy)


def wound(fight: Fight, enemy: Unit, landed: Sequence[LandedHit], target: Unit | None = None) -> None:
    """Queues Wound, once for all these hits. Its victim is `target` if that was harmed, or else whoever was."""
    harmed = {one.target.handle: one.target for one in landed if one.harm}
    if harmed and enemy.block.having("wound"):
        victims = [target] if target and target.handle in harmed else list(harmed.values())
        fight.later(Order.WOUND, partial(_wound, fight, enemy, victims))


def inflict(fight: Fight, enemy: Unit, effect: Effect, targets: Sequence[Unit], why: str) -> list[LandedHit]:
    if effect.area:
        targets = reached(fight.state, enemy, effect)
    if effect.kind == "harm":
        hits = (Hit(target, Sum.of(effect.amount), why, enemy.handle, enemy, enemy) for target in targets)
        return strike(fight, hits)
    if effect.kind == "text":
        fight.remind(f"{why} · {effect.detail}", enemy)
    elif effect.kind == "summon":
        _summon(fight, fight.now(enemy), effect, why)
    else:
        for target in map(fight.now, targets):
            if target.standing and not effect.hostile:
                _help(fight, effect, target, why)
            elif target.standing and target.kind == "spark":
                _hinder(fight, enemy, effect, target, why)
    return []


def reached(state: State, enemy: Unit, effect: Effect) -> list[Unit]:
    """Those out to an effect's band: the other side if it is hostile, or else the rest of its own."""
    side = state.standing(*(sums.foes(enemy) if effect.hostile else sums.helps(enemy)))
    return [unit for unit in side if unit.handle != enemy.handle and sums.in_band(state, enemy, effect, unit)]


def disrupt(fight: Fight, spark: Unit, number: int, condition: Condition, optional: bool = False) -> bool:
    """Blocks that many Powers or mods, which the GM names (R37). Says whether any was named."""
    abilities = (ability for ability in spark.sheet.abilities if ability.kind != "supernova")
    choices = {ability.id: Choice(ability.id, ability.name, ability.kind.title()) for ability in abilities}
    choices |= {mod.id: Choice(mod.id, mod.name, " ".join(mod.text.split())) for mod in spark.sheet.mods}
    if not (number and choices):
        return False
    prompt = f"Disrupt what of {spark.name}'s?"
    named = fight.run.pick(
        Pick("disrupt", prompt, tuple(choices.values()), most=number, optional=optional, for_gm=True)
    )
    for blocked in named:
        durations.afflict(fight, spark, evolve(condition, detail=blocked))
    return bool(named)


def _effects(enemy: Unit, kind: KeywordKind) -> list[Effect]:
    return [effect for keyword in enemy.block.having(kind) for effect in keyword.effects]


def _expire(fight: Fight, corpse: Unit) -> None:
    _radiate(fight, evolve(corpse, spot=fight.now(corpse).spot), _effects(corpse, "expire"), "Expire")


def _wound(fight: Fight, enemy: Unit, victims: Sequence[Unit]) -> None:
    for effect in _effects(enemy, "wound"):
        inflict(fight, fight.now(enemy), effect, victims if effect.hostile else [enemy], "Wound")


def _radiate(fight: Fight, enemy: Unit, effects: Sequence[Effect], why: str) -> list[LandedHit]:
    landed = []
    for effect in effects:
        landed += inflict(fight, enemy, effect, reached(fight.state, enemy, effect) if effect.hostile else [enemy], why)
    return landed


def _help(fight: Fight, effect: Effect, target: Unit, why: str) -> None:
    if effect.kind == "restore":
        heal(fight, target, Sum.of(effect.amount), why)
        return
    total = effect.amount + sum(held.amount for held in target.held("berserk"))
    durations.lift(fight, target, target.held("berserk"), quiet=True)
    durations.afflict(fight, target, Condition("berserk", durations.USED, total))


def _hinder(fight: Fight, enemy: Unit, effect: Effect, spark: Unit, why: str) -> None:
    laid = partial(Condition, source=enemy.handle, label=why)
    next_turn = durations.through_next_turn(fight.state, spark)
    match effect.kind:
        case "drain":
            change_fuel(fight, spark, -min(effect.amount, spark.fuel), why)
        case "lock":
            durations.afflict(fight, spark, laid("locked", next_turn))
        case "disrupt":
            disrupt(fight, spark, effect.amount, laid("disrupted", next_turn))
        case "weaken":
            until = durations.named(fight.state, effect.until, spark)
            durations.afflict(fight, spark, laid("weakened", until, effect.amount, detail=effect.detail))


def _summon(fight: Fight, enemy: Unit, effect: Effect, why: str) -> None:
    fight.summons += 1
    if fight.summons > limits.CASCADE:
        raise Refusal(f"this sets off a cascade that does not end: over {limits.CASCADE} Summons, and still going")
    block = arrivals.known_block(fight, effect.detail)
    if block is None:
        fight.remind(f"{why} · {effect}, who is in no bestiary; add them yourself", enemy)
    else:
        summoned = Arrival(arrivals.on_side_of(enemy.kind, block), effect.amount, hidden=enemy.hidden)
        arrivals.bring(fight, summoned, enemy.spot)
