"""What each of an enemy's attacks and Moves is worth to a GM who plays to the objective."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nova_tui.core.questions import Pick
from nova_tui.core.run import Run
from nova_tui.core.syntax import Command
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.gains import Gains
from nova_tui.simulation.bot.play import Answer
from nova_tui.simulation.bot.profiles import MoveProfile, profile_of
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.blocks import Attack
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import ENEMY_TARGETS, State, Unit

#: How many targets a Move is tried on.
_TRIES = 2
#: A Move may do more in the real fight than against dummies, so it is tried if it comes this near to the best attack.
_NEAR_ENOUGH = 0.7


class Activation(NamedTuple):
    value: float
    #: The verb, then what follows the enemy's handle.
    words: tuple[str, ...]
    #: A Move has been tried already, and this is what came of it.
    run: Run[State] | None = None


class EnemyOptions:
    """What one enemy could do with an activation. An attack is worked out by the rules' sums, and a Move is tried."""

    def __init__(self, fight: BotFight, enemy: Unit, may_step: bool) -> None:
        state, aims = fight.state, fight.aims(fight.state)
        self._fight, self._state, self._enemy, self._may_step = fight, state, enemy, may_step
        self._gains = Gains(aims.wards, aims.travellers, fight.grudges)
        self._profile = profile_of(state, enemy)
        self._taunter = sums.taunter(state, enemy) if enemy.conditions else None
        self._targets = [self._taunter] if self._taunter else state.standing(*ENEMY_TARGETS)
        if enemy.handle in aims.sentries:
            self._targets = [target for target in self._targets if target.spot == enemy.spot]
        #: The value of attacking each target that is in reach.
        self.blows = dict(self._blows(enemy.block.attacks))

    def best(self) -> Activation | None:
        enemy = self._enemy
        if not self._targets or (enemy.conditions and enemy.has("fleeing")):
            return None
        found = [Activation(value, ("attack", target)) for target, value in self.blows.items()]
        to_beat = _NEAR_ENOUGH * max(self.blows.values(), default=0.0)
        for move in self._profile.moves:
            fancy = self._fight.fancy_for(enemy, move.id)
            # One that did nothing to the dummies may wait on a counter or a tag, so only trying it will tell.
            if move.gain + fancy >= to_beat or not move.gain or enemy.conditions:
                found += self._uses_of(move, fancy)
        best = max(found, key=lambda activation: activation.value, default=None)
        return best if best and (best.value > 0 or self._taunter) else None

    def _blows(self, attacks: tuple[Attack, ...]) -> Iterator[tuple[str, float]]:
        state, enemy, splash = self._state, self._enemy, self._profile.splash
        aimed: dict[str, tuple[Attack | None, bool]] = {}
        for target in self._targets if attacks else ():
            if target.spot not in aimed:
                aimed[target.spot] = sums.aim(state, enemy, target, attacks)
            attack, steps_in = aimed[target.spot]
            if attack and (self._may_step or not steps_in):
                value = self._harm_value(target, attack.harm)
                if splash:
                    value += splash * sum(one.spot == target.spot and one is not target for one in self._targets)
                yield target.handle, value

    def _harm_value(self, target: Unit, harm: int) -> float:
        dealt, taken = self._fight.foes.attack_on(self._state, self._enemy, harm, target)
        is_damned = self._enemy.conditions and sums.damnation(self._enemy, target)
        return self._gains.of_harm(target, taken) + (self._gains.of_harm(self._enemy, 2 * dealt) if is_damned else 0)

    def _uses_of(self, move: MoveProfile, fancy: float) -> Iterator[Activation]:
        enemy = self._enemy
        command = Command("act", (enemy.handle, move.id))
        for run in self._fight.each_way(command, lambda state, question: self._answers(move, state, question), _TRIES):
            now = run.state.units
            if self._taunter and now[self._taunter.handle] is self._taunter:
                continue
            if self._may_step or now[enemy.handle].spot == enemy.spot:
                gain = self._gains.of_run(self._state, run)
                # A Summon at the wrong time only feeds the squad, so it has to pay for itself.
                is_fancied = gain > 0 and len(now) == len(self._state.units)
                yield Activation(gain + fancy if is_fancied else gain, ("act", move.id), run)

    def _answers(self, move: MoveProfile, state: State, question: Pick) -> Sequence[Answer]:
        """The likeliest victims or patients. Any other question has its usual answer."""
        legal = [choice.value for choice in question.choices if not (choice.warning or choice.never_default)]
        is_own = question.subject.unit in ("", self._enemy.handle)
        if not (is_own and legal and all(value in state.units for value in legal)):
            return [self._fight.answer(state, question)]
        units = [state.units[value] for value in legal]
        if all(unit.kind == "enemy" for unit in units):
            units.sort(key=lambda unit: (unit.health - unit.max_health, -sums.strongest(unit)))
            own: list[Answer] = [()] if question.optional else []
            return [*own, tuple(unit.handle for unit in units[: question.most])]
        # The rules give a Move with no Harm no range. The bot keeps it to a step beyond the enemy's attack.
        reach = 1 + max((attack.range for attack in self._enemy.block.attacks), default=1)
        allowed = {target.handle for target in self._targets}
        units = [
            unit
            for unit in units
            if unit.handle in allowed
            and not (move.is_unranged and steps_apart(state, self._enemy.spot, unit.spot) > reach)
        ]
        units.sort(key=lambda unit: (move.is_unranged and unit.kind != "spark", -self._appeal(move, unit)))
        handles = [unit.handle for unit in units]
        return [tuple(handles[first : first + question.most]) for first in range(min(_TRIES, len(handles)))]

    def _appeal(self, move: MoveProfile, target: Unit) -> float:
        if move.is_unranged:
            return (target.handle in self._gains.travellers) + bool(target.fuel) - 0.5 * len(target.conditions)
        return self._gains.of_harm(target, self._profile.harm)
