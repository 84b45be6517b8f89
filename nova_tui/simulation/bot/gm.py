"""The GM's side: cues, consequences, and the enemies' activations and moves."""

from nova_tui.simulation.bot.activations import Activation, EnemyOptions
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.systems.nova import panels, sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import activations
from nova_tui.systems.nova.state import State, Unit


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
            best = EnemyOptions(fight, enemy, enemy.handle not in moved).best() if able else None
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
    able = [enemy for enemy in able if enemy.handle not in aims.sentries or enemy.spot == target.spot]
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
        if handle in bound or handle in fight.aims(state).sentries or not _is_free_to_move(state, enemy):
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
    sentries = fight.aims(fight.state).sentries
    alike: dict[tuple[object, ...], Activation | None] = {}
    ranked = []
    for enemy in enemies:
        is_special = bool(enemy.conditions) or enemy.handle in sentries
        key = (id(enemy.block), enemy.spot, enemy.health, enemy.handle in bound, is_special and enemy.handle)
        if key not in alike:
            alike[key] = EnemyOptions(fight, enemy, enemy.handle not in bound).best()
        if best := alike[key]:
            ranked.append((best.value * (0.9 + 0.2 * fight.rng.random()), enemy, best))
    ranked.sort(key=lambda entry: entry[0], reverse=True)
    return [(enemy, best) for _, enemy, best in ranked]
