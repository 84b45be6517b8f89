"""What each effect does to one of its targets. The interpreter itself deals Harm, since hits land together."""

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import titled
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Arrival
from nova_tui.systems.nova.conditions import MEASURED
from nova_tui.systems.nova.effects import forms
from nova_tui.systems.nova.effects.model import Effect
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.names import ConditionName, typed_condition
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import auras, durations, harm
from nova_tui.systems.nova.reducers.movement import arrivals
from nova_tui.systems.nova.reducers.movement.movement import step
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import FRIENDS, Condition, Unit, Until


def do(cast: Cast, effect: Effect, target: Unit, amount: Sum) -> None:
    """Applies an effect to one target, which is standing unless the effect is only ever for the user."""
    fight, number = cast.fight, amount.value
    match effect.kind:
        case "heal" | "restore":
            # A Spark on 0 Health falls, whatever its Supernova heals.
            cast.heal([target] if target.health else [], amount)
        case "lose":
            cast.take_health(target, number)
        case "kill":
            cast.kill(target)
        case "fuel":
            harm.change_fuel(fight, target, number, cast.name)
        case "drain":
            harm.change_fuel(fight, target, -min(number, target.fuel), cast.name)
        case "shield" if target.max_health and number > target.shield:
            fight.emit(e.ShieldChanged(target.handle, target.shield, number))
        case "tag":
            name = typed_condition(effect.detail)
            usual = 1 if name in MEASURED else 0
            cast.afflict([target], name, _until(cast, effect, target, "round"), usual if effect.sum == "0" else number)
        case "untag":
            auras.suspend(fight, target, typed_condition(effect.detail))
            durations.lift(fight, target, target.held(typed_condition(effect.detail)))
        case "push" | "pull" if target.handle != cast.user.handle:
            spot = step(fight, target, cast.user.spot, away=effect.kind == "push")
            relocate(fight, {target.handle: spot}, "is pushed" if effect.kind == "push" else "is pulled")
            cast.touch([target])
        case "lock":
            durations.afflict(fight, target, _condition(cast, "locked", _until(cast, effect, target, "turn")))
        case "disrupt":
            _disrupt(cast, effect, target, number)
        case "weaken" | "boost":
            _change_figure(cast, effect, target, number)
        case "berserk":
            total = number + sum(held.amount for held in target.held("berserk"))
            durations.lift(fight, target, target.held("berserk"), quiet=True)
            durations.afflict(fight, target, Condition("berserk", durations.USED, min(total, limits.LARGEST)))
        case "gain" | "spend":
            _count(cast, effect.detail, number if effect.kind == "gain" else -number)
        case "summon" if number:
            _summon(cast, effect, number)
        case "become":
            _become(cast, effect)
        case "text":
            fight.remind(f"{cast.name} · {effect.detail}", target)


def why_not_spend(user: Unit, effect: Effect, amount: int) -> str:
    has = sheets.counter(user, effect.detail)
    return f"that spends {amount} {titled(effect.detail)}, and {user.label} has {has}" if amount > has else ""


def _until(cast: Cast, effect: Effect, target: Unit, usual: str) -> Until:
    return durations.of_effect(cast.state, effect.until or usual, cast.user, target)


def _condition(cast: Cast, name: ConditionName, until: Until) -> Condition:
    return Condition(name, until, source=cast.user.handle, label=cast.name)


def _disrupt(cast: Cast, effect: Effect, spark: Unit, number: int) -> None:
    fight = cast.fight
    optional = effect.optional and fight.in_script
    condition = _condition(cast, "disrupted", _until(cast, effect, spark, "turn"))
    if not durations.disrupt(fight, spark, number, condition, optional) and optional:
        fight.remind(f"{cast.name} · nothing is Disrupted, since no disrupt= names it", spark)


def _change_figure(cast: Cast, effect: Effect, target: Unit, number: int) -> None:
    if effect.detail != "harm" and target.kind != "spark":
        return
    name: ConditionName = "weakened" if effect.kind == "weaken" else "boosted"
    condition = _condition(cast, name, _until(cast, effect, target, "combat"))
    if cast.key == "aura":
        # One bearer's Aura never piles up (R50).
        earlier = (
            held for held in target.held(name) if (held.source, held.detail) == (condition.source, effect.detail)
        )
        durations.lift(cast.fight, target, earlier, quiet=True)
    if number or effect.kind == "weaken":
        secret = target.kind not in FRIENDS
        durations.afflict(cast.fight, target, evolve(condition, amount=number, detail=effect.detail, secret=secret))


def _count(cast: Cast, counter: str, change: int) -> None:
    """Changes one of the user's counters. A counter is a numbered label, so the GM corrects it with `tag`."""
    user, name = cast.user, typed_condition(counter)
    before = sheets.counter(user, counter)
    after = max(0, min(limits.LARGEST, before + change))
    if after != before:
        held = user.held(name)
        durations.lift(cast.fight, user, held, quiet=after > 0)
        if after:
            until = held[-1].until if held else Until()
            durations.afflict(cast.fight, user, Condition(name, until, after, secret=user.kind not in FRIENDS))


def _summon(cast: Cast, effect: Effect, number: int) -> None:
    fight, user = cast.fight, cast.user
    fight.summons += 1
    if fight.summons > limits.CASCADE:
        raise Refusal(f"this sets off a cascade that does not end: over {limits.CASCADE} Summons, and still going")
    block = arrivals.known_block(fight, effect.detail)
    if block is None:
        fight.remind(f"{cast.name} · {effect}, who is in no bestiary; add them yourself", user)
    else:
        block = arrivals.on_side_of("ally" if user.kind in FRIENDS else user.kind, block)
        arrivals.bring(fight, Arrival(block, number, hidden=user.hidden), user.spot)


def _become(cast: Cast, effect: Effect) -> None:
    form = forms.find(cast.fight, cast.user.block, effect.detail)
    if form is None:
        cast.fight.remind(f"{cast.name} · {effect}", cast.user)
    # An Expire's Become was played in place of the death.
    elif cast.user.standing and cast.key != "expire":
        forms.become(cast.fight, cast.user, form)
