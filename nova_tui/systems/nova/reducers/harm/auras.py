"""Keeps each Spark's conditions in step with the Auras that it stands in (R38)."""

from collections.abc import Iterator

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Effect
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.names import ConditionName
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.state import Condition, Ends, State, Unit, Until

_CONDITIONS: dict[str, ConditionName] = {"weaken": "weakened", "lock": "locked", "disrupt": "disrupted"}
_LABEL = "Aura"


def refresh(fight: Fight) -> None:
    state = fight.state
    if not state.aura_bearers and not any(spark.conditions for spark in state.sparks):
        return
    hostile = ((bearer, effect) for bearer, effect in sums.aura_effects(state) if bearer.kind != "ally")
    effects = [(bearer, effect) for bearer, effect in hostile if effect.kind in _CONDITIONS]
    for spark in state.sparks:
        if effects or any(held.label == _LABEL or is_from_aura(held) for held in spark.conditions):
            _refresh_spark(fight, spark, list(_wanted(state, spark, effects)))


def name_disrupted(fight: Fight) -> None:
    """As the GM turn begins, asks what each Aura Disrupts if that is not yet named. A script may name it anew."""
    for spark in fight.state.awake:
        for condition in dict.fromkeys(_as_given(held) for held in spark.held("disrupted") if is_from_aura(held)):
            held = [one for one in spark.conditions if _as_given(one) == condition]
            if not all(one.detail for one in held) or fight.args.options.peek("disrupt") is not None:
                durations.lift(fight, spark, held, quiet=True)
                _disrupt(fight, spark, condition, optional=False)


def suspend(fight: Fight, unit: Unit, name: ConditionName) -> None:
    """Lets `untag` overrule an Aura, which would otherwise lay its condition again at once."""
    if any(map(is_from_aura, unit.held(name))):
        fight.count("round", "aura-lifted", unit.handle, name)
        fight.remind("the Aura takes hold again next round", unit)


def is_from_aura(condition: Condition) -> bool:
    return condition.until.ends == Ends.AURA


def _wanted(state: State, spark: Unit, effects: list[tuple[Unit, Effect]]) -> Iterator[Condition]:
    if state.phase == "over" or not spark.standing:
        return
    for bearer, effect in effects:
        name = _CONDITIONS[effect.kind]
        if sums.in_band(state, bearer, effect, spark) and not state.tally("round", "aura-lifted", spark.handle, name):
            until = Until(Ends.AURA, bearer.handle)
            yield Condition(name, until, effect.amount, bearer.handle, label=_LABEL, detail=effect.detail)


def _refresh_spark(fight: Fight, spark: Unit, wanted: list[Condition]) -> None:
    durations.lift(fight, spark, _laid_by_older_rules(fight.state, spark), quiet=True)
    held = [condition for condition in spark.conditions if is_from_aura(condition)]
    durations.lift(fight, spark, [one for one in held if _as_given(one) not in wanted], quiet=not spark.standing)
    for condition in dict.fromkeys(wanted):
        if condition in map(_as_given, held):
            continue
        if condition.name == "disrupted":
            # A script may wait until the GM turn to say what an Aura disrupts, as scripts for 1.0 do.
            _disrupt(fight, spark, condition, optional=not fight.on_screen or fight.run.context.again)
        else:
            durations.afflict(fight, spark, condition)


def _disrupt(fight: Fight, spark: Unit, condition: Condition, optional: bool) -> None:
    """Asks what an Aura Disrupts. If the GM names nothing, the condition is given bare, so as not to ask again."""
    if not durations.disrupt(fight, spark, condition.amount, condition, optional):
        fight.emit(e.ConditionBegan(spark.handle, condition))


def _as_given(condition: Condition) -> Condition:
    """The condition as the Aura gives it, without what the GM has named as Disrupted."""
    return evolve(condition, detail="") if condition.name == "disrupted" else condition


def _laid_by_older_rules(state: State, spark: Unit) -> list[Condition]:
    """The timed conditions that a save of release 1.0 holds, one for each GM turn that a Spark spent in an Aura."""
    ongoing = (held for held in spark.conditions if held.name in _CONDITIONS.values())
    timed = (held for held in ongoing if held.label == _LABEL and not is_from_aura(held))
    return [held for held in timed if held.source in state.units and state.units[held.source].block.having("aura")]
