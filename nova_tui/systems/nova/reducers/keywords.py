"""What an enemy's keywords and moves do (R36-R38). Harm from a move is an attack, and is in `activations`."""

from collections.abc import Sequence
from functools import partial

from attrs import evolve

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova.blocks import Band, Effect, KeywordKind
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import arrivals, durations
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import Hit, change_fuel, heal, strike
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.state import Condition, Unit

#: The effects that are done to a Spark. The others are for the enemy's own side.
HOSTILE = ("harm", "drain", "lock", "disrupt", "weaken")


def expire(fight: Fight, corpse: Unit) -> None:
    """From wherever the corpse lies by then, since it may be thrown (R45)."""
    if corpse.kind == "enemy" and corpse.block.having("expire"):
        fight.later(Order.EXPIRE, lambda: _radiate(fight, evolve(corpse, spot=fight.now(corpse).spot), "expire"))


def aura_and_commands(fight: Fight, enemy: Unit) -> None:
    """What an enemy does as each GM turn begins, without being activated."""
    if fight.now(enemy).standing:
        _radiate(fight, fight.now(enemy), "aura")
        for command in enemy.block.having("text"):
            fight.remind(f"Command · {command}", enemy)


def wound(fight: Fight, enemy: Unit, victim: Unit) -> None:
    for keyword in enemy.block.having("wound"):
        for effect in keyword.effects:
            inflict(fight, enemy, effect, [victim if effect.kind in HOSTILE else enemy], "Wound")


def inflict(fight: Fight, enemy: Unit, effect: Effect, targets: Sequence[Unit], why: str) -> None:
    if effect.kind == "text":
        fight.remind(f"{why} · {effect.detail}", enemy)
    elif effect.kind == "summon":
        _summon(fight, fight.now(enemy), effect, why)
    elif effect.kind == "harm":
        strike(fight, (Hit(target, Sum.of(effect.amount), why, enemy.handle, enemy, enemy) for target in targets))
    else:
        for target in map(fight.now, targets):
            if target.standing and effect.kind not in HOSTILE:
                _help(fight, effect, target, why)
            elif target.standing and target.kind == "spark":
                _hinder(fight, enemy, effect, target, why)


def disrupt(fight: Fight, spark: Unit, number: int, condition: Condition) -> None:
    """Blocks that many Powers or mods, which the GM names (R37)."""
    abilities = (ability for ability in spark.sheet.abilities if ability.kind != "supernova")
    choices = {ability.id: Choice(ability.id, ability.name, ability.kind.title()) for ability in abilities}
    choices |= {mod.id: Choice(mod.id, mod.name, mod.text) for mod in spark.sheet.mods}
    if number and choices:
        question = Pick("disrupt", f"Disrupt what of {spark.name}'s?", tuple(choices.values()), most=number)
        for blocked in fight.run.pick(question):
            durations.afflict(fight, spark, evolve(condition, detail=blocked))


def _radiate(fight: Fight, enemy: Unit, kind: KeywordKind) -> None:
    for keyword in enemy.block.having(kind):
        for effect in keyword.effects:
            allies = fight.state.standing("spark", "thrall")
            reached = [ally for ally in allies if band(fight.state, enemy, ally) <= (effect.band or Band.CLOSE)]
            inflict(fight, enemy, effect, reached if effect.kind in HOSTILE else [enemy], kind.title())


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
        arrivals.bring(fight, block, effect.amount, enemy.spot, enemy.hidden)
