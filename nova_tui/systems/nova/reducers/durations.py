"""Giving and ending conditions, and the durations of R11."""

from collections.abc import Callable, Iterable

from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.conditions import SINGLE
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import Condition, Ends, State, Unit, Until

USED = Until(Ends.USED)


def for_rounds(state: State, rounds: int = 1) -> Until:
    """Lasts this many rounds, counting the present one. Before the fight, it counts from round 1."""
    return Until(Ends.ROUND_END, round=max(state.round, 1) + rounds - 1)


def through_next_turn(state: State, owner: Unit) -> Until:
    return Until(Ends.TURN_END, owner.handle, state.turn)


def through_this_turn(state: State, owner: Unit) -> Until:
    """Lasts to the end of the owner's present turn, or of its next if this turn is another's."""
    return Until(Ends.TURN_END, owner.handle, state.turn - 1 if state.active == owner.handle else state.turn)


def named(state: State, word: str, unit: Unit) -> Until:
    """`round`, `turn`, `combat` or `mission`. An enemy has no turn, so it borrows the viewpoint's."""
    owner = unit if unit.kind == "spark" else state.viewpoint()
    if word == "turn" and owner:
        return through_next_turn(state, owner)
    if word in ("round", "turn"):
        return for_rounds(state)
    return Until(Ends.MISSION if word == "mission" else Ends.COMBAT)


def afflict(fight: Fight, unit: Unit, condition: Condition) -> None:
    unit = fight.now(unit)
    if unit.status in ("dead", "fled") or (condition.name in SINGLE and unit.has(condition.name)):
        return
    if condition.name == "taunted":
        # Others' taunts wait beneath the latest, and hold again when it ends (R16).
        lift(fight, unit, (held for held in unit.held("taunted") if held.source == condition.source), quiet=True)
    elif condition in unit.conditions and condition.name not in ("weakened", "berserk"):
        return
    fight.emit(e.ConditionBegan(unit.handle, condition))


def lift(fight: Fight, unit: Unit, conditions: Iterable[Condition], quiet: bool = False) -> None:
    """Ends conditions with no triggers."""
    fight.emit(*(e.ConditionEnded(unit.handle, condition, quiet) for condition in conditions))


def held_anywhere(state: State, matches: Callable[[Condition], bool]) -> list[tuple[Unit, Condition]]:
    bearers = [unit for unit in state.units.values() if unit.conditions]
    return [(unit, held) for unit in bearers for held in unit.conditions if matches(held)]
