"""`rejoin`: returns a unit that fled, left or was removed, with the figures that it had."""

from nova_tui.core.errors import Refusal
from nova_tui.core.handles import find_handle
from nova_tui.core.lettering import give_key
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.movement import arrivals, places
from nova_tui.systems.nova.state import Condition, Departure, Ends, State


def rejoin(fight: Fight) -> None:
    menu = _Departed(fight.state)
    if not fight.args.words and not menu.choices():
        raise Refusal("nobody has fled or been removed")
    handle = fight.run.choose(Pick("unit", "Who comes back?", automatic=False), fight.args.take(), menu)
    left = fight.state.departed[handle]
    arrivals.check_limit(fight, 1)
    spot = _spot(fight, left)
    held = tuple(condition for condition in left.unit.conditions if _still_holds(fight.state, left, condition))
    hidden = fight.now(left.unit).hidden
    key = give_key(fight.run, handle, hidden)
    fight.emit(e.Rejoined(handle, spot, held, key, "" if hidden else arrivals.first_players_handle(fight, left.unit)))
    if left.unit.status == "dormant" and fight.state.units[handle].health:
        # The Spark's Health was set while it was away.
        fight.emit(e.StatusChanged(handle, "active"))
    if (unit := fight.state.units[handle]).standing and not unit.hidden:
        fight.fire(Hook.ARRIVED, [unit])


class _Departed:
    def __init__(self, state: State) -> None:
        self._state = state
        self._away = {
            handle: state.units.get(handle, left.unit)
            for handle, left in state.departed.items()
            if handle not in state.units or state.units[handle].status == "fled"
        }

    def choices(self) -> list[Choice]:
        """The units that are away, with the last to leave first."""
        return [self._choice(handle) for handle in reversed(self._away)]

    def resolve(self, word: str) -> Choice:
        names = {handle: unit.name for handle, unit in {**self._state.units, **self._away}.items()}
        handle = find_handle(word, names, self._away, self._state.keys)
        if handle not in self._away:
            raise Refusal(f"{self._state.label(handle)} has not fled or been removed")
        return self._choice(handle)

    def _choice(self, handle: str) -> Choice:
        unit = self._away[handle]
        how = "fled" if handle in self._state.units else "left" if self._state.departed[handle].left else "removed"
        health = f" · {unit.health}/{unit.max_health}" if unit.max_health else ""
        return Choice(handle, unit.label, how + health, handle)


def _spot(fight: Fight, left: Departure) -> str:
    """The spot that the unit left, or a new one on the same step if that spot has been forgotten or reused."""
    state = fight.state
    if left.unit.handle in state.units:
        return state.units[left.unit.handle].spot
    if state.spots.get(left.unit.spot) == left.step:
        return left.unit.spot
    return places.new_spot(fight, left.step)


def _still_holds(state: State, left: Departure, condition: Condition) -> bool:
    """Whether a condition that the unit left with has outlasted its absence."""
    until = condition.until
    if until.lasting:
        return True
    if condition.name == "banished" or state.phase == "over":
        return False
    if until.owner not in ("", left.unit.handle, *state.units):
        return False
    if until.ends in (Ends.COMBAT, Ends.USED):
        return True
    if until.ends == Ends.ROUND_END:
        return state.round <= until.round
    if state.round != left.round:
        return False
    if until.ends == Ends.ROUND_START or (state.turn, state.active) == (left.turn, left.active):
        return True
    owner_is_still_to_go = state.phase == "sparks" and not state.tally("round", "turns", until.owner)
    return bool(until.owner) and owner_is_still_to_go
