"""What the GM gains by an activation, read from the events that it caused. Values are in Harm to a Spark."""

from collections.abc import Container, Mapping
from typing import NamedTuple

from nova_tui.core.immutable import EMPTY
from nova_tui.core.run import Run
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.state import Condition, State, Unit

#: What a point of Harm is worth, by its victim.
_HARM_TO = {"spark": 1.0, "ally": 0.5, "thrall": 0.3, "enemy": -0.3}
_HARM_TO_A_WARD = 2.5
#: What a point of each condition is worth. Fights are short, so a hindrance seldom pays as Harm does.
#: The rules may have other conditions, which get `_ANY_CHANGE`.
_CONDITIONS = {"berserk": 0.35, "disrupted": 0.3, "weakened": 0.25, "locked": 0.2}
_ANY_CHANGE = 0.35
_HOLDING_UP = 1.3
_DRAINED, _LAST_FUEL, _HEALED = 0.3, 0.5, 0.35
#: A summoned enemy takes some killing, but it also leaves the squad a drop.
_SUMMONED_HEALTH, _DROP = 0.15, 0.4


class Gains(NamedTuple):
    #: The units that the objectives need alive, and the Sparks that have somewhere to get to.
    wards: Container[str] = ()
    travellers: Container[str] = ()
    #: How keen the GM is on each Spark.
    grudges: Mapping[str, float] = EMPTY

    def of_harm(self, target: Unit, harm: int) -> float:
        """The gain from Harm to a target. It counts for more on one that is nearly down."""
        weight = _HARM_TO_A_WARD if target.handle in self.wards else _HARM_TO.get(target.kind, 0.0)
        health = target.health + target.shield
        return (
            weight * self.grudges.get(target.handle, 1.0) * min(harm, health) * (1 + 0.5 / (1 + max(0, health - harm)))
        )

    def of_run(self, before: State, run: Run[State]) -> float:
        """The gain from a run. Each unit is compared before and after, so even an effect unknown to the bot counts."""
        after = run.state
        if after.units is before.units:
            return 0.0
        novae = sum(isinstance(event, e.Used) and event.supernova for event in run.events)
        arrivals = [unit for handle, unit in after.units.items() if handle not in before.units and unit.kind == "enemy"]
        changed = ((old, after.units.get(handle, old)) for handle, old in before.units.items())
        # A Supernova is the price of felling a Spark in any way, so what it does to the enemies is left out.
        counted = ((old, new) for old, new in changed if new is not old and not (novae and old.kind == "enemy"))
        return sum(self._of_change(old, new) for old, new in counted) + _of_arrivals(before, after, arrivals)

    def _of_change(self, old: Unit, new: Unit) -> float:
        is_enemy = old.kind == "enemy"
        lost = old.health + old.shield - new.health - new.shield
        value = self.of_harm(old, lost) if lost > 0 else _HEALED * (-lost if is_enemy else lost)
        if new.fuel < old.fuel:
            value += _DRAINED * (old.fuel - new.fuel) + (0.0 if new.fuel else _LAST_FUEL)
        if new.conditions is not old.conditions:
            held = {(one.name, one.detail): max(1, one.amount) for one in old.conditions}
            for one in new.conditions:
                value += self._per_point(old, one) * max(0, max(1, one.amount) - held.get((one.name, one.detail), 0))
        if new.block is not old.block or (new.spot != old.spot and not is_enemy):
            value += _ANY_CHANGE
        return value

    def _per_point(self, bearer: Unit, condition: Condition) -> float:
        if condition.name == "locked" and bearer.handle in self.travellers:
            return _HOLDING_UP
        return _CONDITIONS.get(condition.name, _ANY_CHANGE)


def _of_arrivals(before: State, after: State, arrivals: list[Unit]) -> float:
    """The gain from new enemies: the attacks that they can make with activations which would otherwise go unspent."""
    if not arrivals or len(before.enemies) > 2 * before.budget:
        return 0.0
    value = sum(_SUMMONED_HEALTH * unit.health - _DROP for unit in arrivals)
    for unit in arrivals[: max(0, before.budget - len(before.enemies))]:
        attacks = (sums.aim(after, unit, spark, unit.block.attacks)[0] for spark in after.awake)
        harm = max((attack.harm for attack in attacks if attack), default=0)
        value += sums.dealt(after, unit, harm).value if harm else 0.3 * sums.strongest(unit)
    return value
