"""What each of an enemy's attacks and Moves is worth to a GM who plays to the objective."""

from collections.abc import Iterator
from typing import NamedTuple

from nova_tui.core.text import slug
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.blocks import Attack, Effect, Move
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import activations, keywords
from nova_tui.systems.nova.state import ENEMY_TARGETS, Unit

#: What a point of Harm is worth to the GM, by its victim.
_HARM_TO = {"spark": 1.0, "ally": 0.5, "thrall": 0.3, "decoy": 0.0, "object": 0.0}
_HARM_TO_A_WARD = 2.5
#: What a point of each hindrance is worth, against a point of Harm.
_HINDRANCES = {"drain": 0.6, "disrupt": 0.4, "weaken": 0.3, "lock": 0.2}


class Activation(NamedTuple):
    value: float
    #: The verb, then what follows the enemy's handle.
    words: tuple[str, ...]


class EnemyOptions:
    """What one enemy could do with an activation."""

    def __init__(self, fight: BotFight, enemy: Unit, may_step: bool) -> None:
        state = fight.state
        self._state, self._aims, self._enemy, self._may_step = state, fight.aims(state), enemy, may_step
        self._grudges = fight.grudges
        self._taunter = sums.taunter(state, enemy) if enemy.conditions else None
        self._targets = [self._taunter] if self._taunter else state.standing(*ENEMY_TARGETS)
        if enemy.handle in self._aims.sentries:
            self._targets = [target for target in self._targets if target.spot == enemy.spot]
        #: Worked out once, so that the usual attack needs no sum of its own.
        self._commanded = sums.dealt(state, enemy, 0).value if state.granters else 0
        self._squad_is_protected = any(state.units[handle].kind != "enemy" for handle in state.granters)

    def best(self) -> Activation | None:
        enemy = self._enemy
        if not self._targets or (enemy.conditions and enemy.has("fleeing")):
            return None
        found = [Activation(value, ("attack", target.handle)) for target, value in self._blows(enemy.block.attacks)]
        for move in enemy.block.moves:
            if move.effects:
                found += self._uses_of(move)
        best = max(found, key=lambda activation: activation.value, default=None)
        return best if best and (best.value > 0 or self._taunter) else None

    def _blows(self, attacks: tuple[Attack, ...]) -> Iterator[tuple[Unit, float]]:
        state, enemy = self._state, self._enemy
        aimed: dict[str, tuple[Attack | None, bool]] = {}
        splash = sum(keyword.amount for keyword in enemy.block.keywords if keyword.kind == "splash")
        for target in self._targets if attacks else ():
            if target.spot not in aimed:
                aimed[target.spot] = sums.aim(state, enemy, target, attacks)
            attack, steps_in = aimed[target.spot]
            if attack and (self._may_step or not steps_in):
                value = self._harm_value(target, attack.harm)
                if splash:
                    value += splash * sum(one.spot == target.spot and one is not target for one in self._targets)
                yield target, value

    def _harm_value(self, target: Unit, harm: int) -> float:
        """Harm counts for more on one who is nearly down."""
        state, enemy, backlash = self._state, self._enemy, 0.0
        if target.kind == "spark" and not (enemy.conditions or target.conditions or self._squad_is_protected):
            harm += self._commanded
        else:
            value = sums.attack_value(state, enemy, harm, target)
            harm = sums.taken(state, target, value, enemy, enemy).value
            if sums.damnation(enemy, target):
                backlash = 0.3 * min(enemy.health, 2 * value.value)
        weight = _HARM_TO_A_WARD if target.handle in self._aims.wards else _HARM_TO[target.kind]
        weight *= self._grudges.get(target.handle, 1.0)
        left = max(0, target.health + target.shield - harm)
        return weight * min(harm, target.health + target.shield) * (1 + 0.5 / (1 + left)) - backlash

    def _uses_of(self, move: Move) -> Iterator[Activation]:
        state, enemy = self._state, self._enemy
        harms = activations.aimed_harms(enemy, move)
        if harms is None and self._taunter:
            return
        words, value, helped = ("act", slug(move.name)), 0.0, ""
        for effect in move.effects:
            if effect.area and effect.hostile:
                value += sum(self._effect_value(effect, one) for one in keywords.reached(state, enemy, effect))
            elif effect.kind == "restore":
                patient = (
                    enemy if harms is not None else min(state.enemies, key=lambda one: one.health - one.max_health)
                )
                value += 0.4 * min(effect.amount, patient.max_health - patient.health)
                helped = "" if effect.area or patient is enemy else patient.handle
            elif effect.kind == "berserk" and not enemy.has("berserk"):
                value += 0.3 * effect.amount
            elif effect.kind == "summon" and len(state.enemies) <= state.budget + 1:
                value += 0.9 * effect.amount
        if harms is None:
            # Preparing is no reason to stay out of the fight.
            if value > 1 or not enemy.block.attacks or any(True for _ in self._blows(enemy.block.attacks)):
                yield Activation(value, (*words, helped) if helped else words)
            return
        hindrances = [effect for effect in move.effects if effect.kind in _HINDRANCES and not effect.area]
        for target, blow in self._blows(harms) if harms else self._within_reach():
            extra = sum(self._effect_value(effect, target) for effect in hindrances)
            yield Activation(value + blow + extra, (*words, target.handle))

    def _within_reach(self) -> Iterator[tuple[Unit, float]]:
        """A Move with no Harm has no range in the rules. The bot keeps it to the reach of the enemy's attack."""
        reach = 1 + max((attack.range for attack in self._enemy.block.attacks), default=1)
        return ((one, 0.0) for one in self._targets if steps_apart(self._state, self._enemy.spot, one.spot) <= reach)

    def _effect_value(self, effect: Effect, target: Unit) -> float:
        if effect.kind == "harm":
            return self._harm_value(target, effect.amount)
        if target.kind != "spark":
            return 0.0
        if effect.kind == "drain":
            return _HINDRANCES["drain"] * min(effect.amount, target.fuel)
        if effect.kind == "lock":
            errand = self._aims.errands.get(target.handle)
            on_its_way = errand is not None and errand.spot != target.spot
            return 0.0 if target.has("locked") else 1.3 if on_its_way else _HINDRANCES["lock"]
        return _HINDRANCES.get(effect.kind, 0.0) * effect.amount
