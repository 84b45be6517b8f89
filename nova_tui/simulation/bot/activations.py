"""What each of an enemy's attacks and Moves is worth to a GM who plays to the objective."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from nova_tui.core.questions import Pick
from nova_tui.core.run import Run
from nova_tui.core.syntax import Command
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.gains import Gains
from nova_tui.simulation.bot.play import Answer
from nova_tui.simulation.bot.profiles import MoveProfile, profile_of
from nova_tui.systems.nova.blocks import Attack
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import ENEMY_TARGETS, State, Unit

#: The hope for a Move that did nothing to the dummies. It may wait on a counter or a tag, which only a try shows.
_WORTH_A_TRY = 1.0
#: How often a Move is tried although it promises less than the attack.
_CURIOSITY = 0.05


class Activation(NamedTuple):
    value: float
    #: The verb, then what follows the enemy's handle.
    words: tuple[str, ...]
    #: For a Move, the run in which it has already been tried.
    run: Run[State] | None = None


class EnemyOptions:
    """What one enemy could do with an activation. An attack is worked out by the rules' sums, and a Move is tried."""

    def __init__(self, fight: BotFight, enemy: Unit, may_step: bool) -> None:
        state, aims = fight.state, fight.aims(fight.state)
        self._fight, self._state, self._enemy, self._may_step = fight, state, enemy, may_step
        self._gains = Gains(fight.prizes(), aims.travellers, fight.grudges)
        self._profile = profile_of(state, enemy)
        self._taunter = sums.taunter(state, enemy) if enemy.conditions else None
        self._targets = [self._taunter] if self._taunter else state.standing(*ENEMY_TARGETS)
        if enemy.handle in aims.sentries:
            self._targets = [target for target in self._targets if target.spot == enemy.spot]
        #: The value of attacking each target that is in reach.
        self.blows = dict(self._blows(enemy.block.attacks))

    def promise(self) -> float:
        """About what `best` will be worth, found without trying anything."""
        return max([0.0, *self.blows.values(), *map(self._hope_for, self._profile.moves)]) if self._can_act else 0.0

    def best(self) -> Activation | None:
        if not self._can_act:
            return None
        attacks = (Activation(value, ("attack", target)) for target, value in self.blows.items())
        best = max(attacks, key=lambda activation: activation.value, default=Activation(0.0, ()))
        for move in self._profile.moves:
            if self._hope_for(move) > best.value or self._may_have_changed():
                best = max([best, *self._uses_of(move)], key=lambda activation: activation.value)
        return best if best.words and (best.value > 0 or self._taunter) else None

    @property
    def _can_act(self) -> bool:
        return bool(self._targets) and not (self._enemy.conditions and self._enemy.has("fleeing"))

    def _hope_for(self, move: MoveProfile) -> float:
        """What a Move gained against the dummies, with its Harm aimed at the best of the real targets."""
        enemy, state = self._enemy, self._state
        if self._fight.tried_in_vain.get((enemy.block.name, enemy.spot, move.id)) == state.round:
            return 0.0
        hope = (move.gain or _WORTH_A_TRY) + self._fight.fancy_for(enemy, move.id)
        if not move.blow.harm:
            return hope
        reached = (one for one in self._targets if steps_apart(state, enemy.spot, one.spot) <= move.blow.range + 1)
        return max((hope - move.blow.harm + self._gains.of_harm(one, move.blow.harm) for one in reached), default=0.0)

    def _may_have_changed(self) -> bool:
        """Whether the enemy's Moves may do more than they did to the dummies, as when it has gained a counter."""
        has_its_own = any(held.source not in self._state.squad for held in self._enemy.conditions)
        return has_its_own or self._fight.rng.random() < _CURIOSITY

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

    def _uses_of(self, move: MoveProfile) -> Iterator[Activation]:
        fight, enemy = self._fight, self._enemy
        command, gain = Command("act", (enemy.handle, move.id)), 0.0
        for run in fight.each_way(command, partial(self._answers, move), most=1):
            now = run.state.units
            ignores_taunt = self._taunter and now[self._taunter.handle] is self._taunter
            if not ignores_taunt and (self._may_step or now[enemy.handle].spot == enemy.spot):
                gain = self._gains.of_run(self._state, run)
                # A Summon at the wrong time only feeds the squad, so it gets no bonus for variety.
                is_fancied = gain > 0 and len(now) == len(self._state.units)
                yield Activation(gain + is_fancied * fight.fancy_for(enemy, move.id), ("act", move.id), run)
        if gain <= 0 and not enemy.conditions:
            fight.tried_in_vain[enemy.block.name, enemy.spot, move.id] = self._state.round

    def _answers(self, move: MoveProfile, state: State, question: Pick) -> Sequence[Answer]:
        """The answers to try for a Move: the likeliest victim or patient. Any other question has its usual answer."""
        legal = [choice.value for choice in question.choices if not (choice.warning or choice.never_default)]
        is_own = question.subject.unit in ("", self._enemy.handle)
        if not (is_own and legal and all(value in state.units for value in legal)):
            return [self._fight.answer(state, question)]
        units = [state.units[value] for value in legal]
        if all(unit.kind == "enemy" for unit in units):
            units.sort(key=lambda unit: (unit.health - unit.max_health, -sums.strongest(unit)))
            # Declining keeps the Move for the enemy itself, which is best unless another needs healing.
            for_itself = question.optional and not (move.heals and units[0].injured)
            return [() if for_itself else tuple(unit.handle for unit in units[: question.most])]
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
        return [tuple(unit.handle for unit in units[: question.most])] if units else []

    def _appeal(self, move: MoveProfile, target: Unit) -> float:
        if move.is_unranged:
            return (target.handle in self._gains.travellers) + 0.2 * min(target.fuel, 3) - 0.5 * len(target.conditions)
        return self._gains.of_harm(target, move.blow.harm or 1)
