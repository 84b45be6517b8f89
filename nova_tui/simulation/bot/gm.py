"""The GM's side: the enemies' activations and moves, played to the objective, and the allies' deeds."""

from collections.abc import Iterator
from typing import NamedTuple

from nova_tui.core.text import slug
from nova_tui.simulation.bot.aims import Aims
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.survey import Position
from nova_tui.systems.nova import panels, sums
from nova_tui.systems.nova.blocks import Attack, Effect, Move
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import activations, keywords
from nova_tui.systems.nova.state import ENEMY_TARGETS, State, Unit

#: What a point of Harm is worth to the GM, by its victim.
_HARM_TO = {"spark": 1.0, "ally": 0.5, "thrall": 0.3, "decoy": 0.0, "object": 0.0}
_HARM_TO_A_WARD = 2.5
#: What a point of each hindrance is worth, against a point of Harm.
_HINDRANCES = {"drain": 0.6, "disrupt": 0.4, "weaken": 0.3, "lock": 0.2}


class Activation(NamedTuple):
    value: float
    #: The verb, then what follows the enemy's handle.
    words: tuple[str, ...]


def activate_enemies(fight: BotFight) -> None:
    """Spends the budget on the best activations. Those on an errand move first, and the idle last."""
    moved = _run_errands(fight)
    state = fight.state
    ranked = _ranked(fight, [enemy for enemy in state.enemies if not panels.why_not_act(state, enemy)], moved)
    for index, (enemy, activation) in enumerate(ranked):
        now = fight.state
        if now.tally("round", "activations") >= now.budget:
            break
        enemy = now.units[enemy.handle]
        if index:
            # Earlier activations have changed who is the best target.
            able = not panels.why_not_act(now, enemy)
            best = _Options(now, fight.aims(now), enemy, enemy.handle not in moved).best() if able else None
            if best is None:
                continue
            activation = best
        fight.do(activation.words[0], enemy.handle, *activation.words[1:])
    _close_in(fight, moved)


def deal_consequence(fight: BotFight, spark: str) -> None:
    """A tick of a clock that endangers the squad; or else the hardest attack that reaches whoever rolled."""
    state = fight.state
    aims = fight.aims(state)
    if aims.dangers:
        fight.do("tick", aims.dangers[0])
        return
    target = state.units[spark]
    able = [enemy for enemy in state.enemies if target.standing and not sums.why_idle(state, enemy)]
    for enemy in sorted(able, key=sums.strongest, reverse=True):
        if enemy.block.attacks and not activations.why_not_target(state, enemy, enemy.block.attacks, target):
            fight.do("attack", enemy.handle, spark)
            return


def take_due_cues(fight: BotFight) -> None:
    """One cue may bring another due. One that cannot be taken is tried only once."""
    while fight.state.cues:
        failed = {command.words[0] for command, _ in fight.refused if command.verb == "cue"}
        due = [key for key, cue in fight.state.cues.items() if cue.status == "due" and key not in failed]
        if not due:
            return
        fight.do("cue", due[0])


def play_allies(fight: BotFight) -> None:
    for handle in [ally.handle for ally in fight.state.standing("ally")]:
        errand = fight.aims(fight.state).errands.get(handle)
        if errand:
            _move_ally(fight, handle, errand.spot)
        state, ally = fight.state, fight.state.units[handle]
        if not (ally.block.attacks or ally.block.moves) or panels.why_not_act(state, ally):
            continue
        # One with an escort or an errand keeps its place, and so does one that the GM is after.
        roams = not errand and handle not in state.escorts and handle not in fight.aims(state).wards
        if deed := max(_ally_deeds(fight, ally, roams), default=None):
            fight.do(deed.words[0], handle, *deed.words[1:])
        elif roams and ally.block.attacks and state.enemies:
            nearest = min(state.enemies, key=lambda enemy: steps_apart(state, ally.spot, enemy.spot))
            _move_ally(fight, handle, nearest.spot)


def _ally_deeds(fight: BotFight, ally: Unit, roams: bool) -> Iterator[Activation]:
    state, survey = fight.state, fight.survey(fight.state)
    blows: list[tuple[tuple[str, ...], tuple[Attack, ...]]] = [(("attack",), ally.block.attacks)]
    for move in ally.block.moves:
        if harms := activations.aimed_harms(ally, move):
            blows.append((("act", slug(move.name)), harms))
        elif harms is None:
            hurt = min(survey.friends, key=lambda friend: friend.health - friend.max_health)
            for effect in move.effects:
                if effect.kind == "restore" and hurt.injured:
                    yield Activation(effect.amount, ("act", slug(move.name), *(() if effect.area else (hurt.handle,))))
                elif effect.kind == "harm" and (caught := keywords.reached(state, ally, effect)):
                    yield Activation(effect.amount * len(caught), ("act", slug(move.name)))
    for words, attacks in blows:
        for foe in survey.foes if attacks else ():
            attack, steps_in = sums.aim(state, ally, foe.unit, attacks)
            if attack and (roams or not steps_in) and not activations.why_not_target(state, ally, attacks, foe.unit):
                origin = Position(foe.spot, foe.step) if steps_in and not attack.range else survey.place(ally)
                if (value := survey.hit(foe, attack.harm, origin)) > 0:
                    yield Activation(value, (*words, foe.handle))


def _move_ally(fight: BotFight, handle: str, spot: str) -> None:
    state, ally = fight.state, fight.state.units[handle]
    free = ally.standing and sums.can_move(state, ally) and not ally.has("locked")
    if free and ally.spot != spot and not state.tally("round", "moves", handle):
        fight.do("move", handle, "toward", spot)


def _run_errands(fight: BotFight) -> set[str]:
    """Moves each enemy that the objective wants somewhere. Returns them all, since none may step anywhere else."""
    bound = set()
    for handle, errand in fight.aims(fight.state).errands.items():
        state, enemy = fight.state, fight.state.units[handle]
        if enemy.kind != "enemy" or enemy.hidden or sums.taunter(state, enemy):
            continue
        bound.add(handle)
        if enemy.spot != errand.spot and errand.spot in state.spots and _is_free_to_move(state, enemy):
            fight.do("move", handle, "toward", errand.spot)
    return bound


def _close_in(fight: BotFight, bound: set[str]) -> None:
    """Each enemy that has not acted and has nobody in reach comes a band nearer."""
    for handle in [enemy.handle for enemy in fight.state.enemies if enemy.block.attacks]:
        state, enemy = fight.state, fight.state.units[handle]
        if handle in bound or not _is_free_to_move(state, enemy):
            continue
        wards = [state.units[ward] for ward in sorted(fight.aims(state).wards)]
        taunter = sums.taunter(state, enemy) if enemy.conditions else None
        if quarry := [taunter] if taunter else wards or state.awake:
            nearest = min(quarry, key=lambda unit: steps_apart(state, enemy.spot, unit.spot))
            if sums.aim(state, enemy, nearest, enemy.block.attacks)[0] is None:
                fight.do("move", handle, "toward", nearest.spot)


def _is_free_to_move(state: State, enemy: Unit) -> bool:
    if not enemy.standing or state.tally("round", "acted", enemy.handle):
        return False
    return not enemy.conditions or (sums.can_move(state, enemy) and not enemy.has("fleeing"))


def _ranked(fight: BotFight, enemies: list[Unit], bound: set[str]) -> list[tuple[Unit, Activation]]:
    """Those with something to do, the most dangerous first. Enemies that are alike are worked out once."""
    state, aims = fight.state, fight.aims(fight.state)
    alike: dict[tuple[object, ...], Activation | None] = {}
    ranked = []
    for enemy in enemies:
        key = (id(enemy.block), enemy.spot, enemy.health, enemy.handle in bound, enemy.conditions and enemy.handle)
        if key not in alike:
            alike[key] = _Options(state, aims, enemy, enemy.handle not in bound).best()
        if best := alike[key]:
            ranked.append((best.value * (0.9 + 0.2 * fight.rng.random()), enemy, best))
    ranked.sort(key=lambda entry: entry[0], reverse=True)
    return [(enemy, best) for _, enemy, best in ranked]


class _Options:
    """What one enemy could do with an activation."""

    def __init__(self, state: State, aims: Aims, enemy: Unit, may_step: bool) -> None:
        self._state, self._aims, self._enemy, self._may_step = state, aims, enemy, may_step
        self._taunter = sums.taunter(state, enemy) if enemy.conditions else None
        self._targets = [self._taunter] if self._taunter else state.standing(*ENEMY_TARGETS)
        #: Worked out once, so that the usual attack needs no sum of its own.
        self._commanded = sums.dealt(state, enemy, 0).value if state.granters else 0
        self._squad_is_protected = any(state.units[handle].kind != "enemy" for handle in state.granters)

    def best(self) -> Activation | None:
        enemy = self._enemy
        if enemy.conditions and enemy.has("fleeing"):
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
