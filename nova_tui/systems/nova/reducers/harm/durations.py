"""Giving and ending conditions, and the durations of R11."""

from collections.abc import Callable, Container, Iterable

from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.conditions import SINGLE
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import Condition, Ends, State, Unit, Until

USED = Until(Ends.USED)


def for_rounds(state: State, rounds: int = 1) -> Until:
    """A duration of this many rounds, counting the present one. Before the fight, it counts from round 1."""
    return Until(Ends.ROUND_END, round=max(state.round, 1) + rounds - 1)


def through_next_turn(state: State, owner: Unit) -> Until:
    return Until(Ends.TURN_END, owner.handle, state.turn)


def through_this_turn(state: State, owner: Unit) -> Until:
    """A duration to the end of the owner's present turn, or of its next if this turn is another's."""
    return Until(Ends.TURN_END, owner.handle, state.turn - 1 if state.active == owner.handle else state.turn)


def named(state: State, word: str, unit: Unit) -> Until:
    """The duration that `until=` names. Only Sparks have turns, so any other unit uses the viewpoint Spark's."""
    owner = unit if unit.kind == "spark" else state.viewpoint()
    if word == "turn" and owner:
        return through_next_turn(state, owner)
    if word in ("round", "turn"):
        return for_rounds(state)
    return Until({"mission": Ends.MISSION, "campaign": Ends.CAMPAIGN, "used": Ends.USED}.get(word, Ends.COMBAT))


def of_effect(state: State, word: str, user: Unit, target: Unit) -> Until:
    """The duration that an effect names. An enemy's turn is the GM turn, which ends with the round."""
    if word == "next-round":
        return Until(Ends.ROUND_START)
    if word not in ("my-turn", "my-next-turn"):
        return named(state, word, target)
    if user.kind != "spark":
        return for_rounds(state, 2 if state.phase == "gm" else 1)
    return Until(Ends.TURN_START, user.handle) if word == "my-turn" else through_next_turn(state, user)


def afflict(fight: Fight, unit: Unit, condition: Condition) -> None:
    unit = fight.now(unit)
    if unit.status in ("dead", "fled"):
        return
    if condition.name in SINGLE and (earlier := unit.held(condition.name)):
        if _lasting_rank(condition.until) <= max(_lasting_rank(held.until) for held in earlier):
            return
        lift(fight, unit, earlier, quiet=True)
    if condition.name == "taunted":
        # Others' taunts wait beneath the latest, and hold again when it ends (R16).
        lift(fight, unit, (held for held in unit.held("taunted") if held.source == condition.source), quiet=True)
    elif condition in unit.conditions and condition.name not in ("weakened", "boosted", "berserk"):
        return
    fight.emit(e.ConditionBegan(unit.handle, condition))


def _lasting_rank(until: Until) -> int:
    """How far a duration outlasts the fight, as a number to compare."""
    return ("", "mission", "campaign").index(until.lasting)


def lift(fight: Fight, unit: Unit, conditions: Iterable[Condition], quiet: bool = False) -> None:
    """Ends conditions with no triggers."""
    fight.emit(*(e.ConditionEnded(unit.handle, condition, quiet) for condition in conditions))


def disrupt(fight: Fight, spark: Unit, number: int, condition: Condition, optional: bool = False) -> bool:
    """Blocks `number` Powers or mods, which the GM names (R37). Returns whether any was named."""
    abilities = (ability for ability in spark.sheet.abilities if ability.kind != "supernova")
    choices = {ability.id: Choice(ability.id, ability.name, ability.kind.title()) for ability in abilities}
    choices |= {mod.id: Choice(mod.id, mod.name, " ".join(mod.text.split())) for mod in spark.sheet.mods}
    if not (number and choices):
        return False
    prompt = f"Disrupt what of {spark.name}'s?"
    question = Pick("disrupt", prompt, tuple(choices.values()), most=number, optional=optional, for_gm=True)
    named = fight.run.pick(question)
    for blocked in named:
        afflict(fight, spark, evolve(condition, detail=blocked))
    return bool(named)


def use_up_boosts(fight: Fight, unit: Unit, figures: Container[str]) -> None:
    """Ends a unit's Boosts and Weakens of these figures that last `until used`.

    `unit` is as it was before the roll or the action, so that a Boost which the action gave is kept for the next.
    """
    changes = (*unit.held("boosted"), *unit.held("weakened"))
    for held in changes:
        if held.until == USED and held.detail in figures and held in fight.now(unit).conditions:
            lift(fight, unit, [held])


def held_anywhere(state: State, matches: Callable[[Condition], bool]) -> list[tuple[Unit, Condition]]:
    bearers = [unit for unit in state.units.values() if unit.conditions]
    return [(unit, held) for unit in bearers for held in unit.conditions if matches(held)]
