"""The GM's side: cues, consequences, and the enemies' activations and moves."""

from collections import Counter
from collections.abc import Iterable, Iterator

from nova_tui.simulation.bot.activations import EnemyOptions
from nova_tui.simulation.bot.fight import BotFight, Endless
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers.enemies import activations
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.views import panels

#: A cue that comes due this often with no turn in between is in a loop.
_MOST_TAKINGS = 10


def activate_enemies(fight: BotFight, moved: Iterable[str] = ()) -> None:
    """Spends the budget on the best activations. Enemies on an errand move first, and idle ones last.

    The enemies in `moved` have had their move in this GM turn.
    """
    bound = {*moved, *fight.aims(fight.state).kept_in_place}
    bound |= _run_errands(fight, bound)
    out_of_reach, considered = set[str](), set[str]()
    ranked: list[tuple[float, str]] = []
    while (state := fight.state).tally("round", "activations") < state.budget:
        # Enemies that a Move summons may act in the same turn.
        if len(considered) < len(state.units):
            fresh = [enemy for enemy in state.enemies if enemy.handle not in considered and _may_act(state, enemy)]
            considered.update(state.units)
            ranked = sorted([*ranked, *_promises(fight, fresh, bound)])
        if not ranked:
            break
        enemy = state.units[ranked.pop()[1]]
        if not _may_act(state, enemy):
            continue
        options = EnemyOptions(fight, enemy, enemy.handle not in bound)
        best = options.best()
        if best and best.run:
            fight.keep(best.run)
            fight.note_shown(enemy, best.words[1])
            if not options.blows and fight.state.units[enemy.handle].spot == enemy.spot:
                out_of_reach.add(enemy.handle)
        elif best:
            fight.do(best.words[0], enemy.handle, *best.words[1:])
    _close_in(fight, bound, out_of_reach)


def deal_consequence(fight: BotFight, spark: str) -> None:
    """Plays a consequence: a tick of a clock that endangers the squad, or the hardest attack on whoever rolled."""
    state = fight.state
    aims = fight.aims(state)
    if aims.dangers:
        fight.rely_on(Ruling.CONSEQUENCE_TICKS, state.clocks[aims.dangers[0]].name)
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
    """Takes cues until none is due, since one may bring another due. A cue that is refused is tried only once."""
    takings: Counter[str] = Counter()
    while due := [key for key, cue in fight.state.cues.items() if cue.status == "due" and fight.knows_of(cue)]:
        failed = {command.words[0] for command, _ in fight.refused if command.verb == "cue"}
        if (key := next((key for key in due if key not in failed), None)) is None:
            return
        takings[key] += 1
        if takings[key] > _MOST_TAKINGS:
            raise Endless(f"the cue {fight.state.cues[key].name} comes due again each time that it is taken")
        fight.do("cue", key)


def _may_act(state: State, enemy: Unit) -> bool:
    """Whether the bot may activate an enemy. A Possessed one has an order to obey, which only the table can read."""
    return not (panels.why_not_act(state, enemy) or (enemy.conditions and enemy.has("possessed")))


def _run_errands(fight: BotFight, bound: set[str]) -> set[str]:
    """Moves each enemy that the objective wants somewhere. Returns them all, since none may step anywhere else."""
    runners = set()
    for handle, errand in fight.aims(fight.state).errands.items():
        state, enemy = fight.state, fight.state.units[handle]
        if enemy.kind != "enemy" or enemy.hidden or handle in bound or sums.taunter(state, enemy):
            continue
        runners.add(handle)
        has_way_to_go = enemy.spot != errand.spot and errand.spot in state.spots
        if has_way_to_go and _can_walk(state, enemy) and not state.tally("round", "acted", handle):
            fight.do("move", handle, "toward", errand.spot)
    return runners


def _close_in(fight: BotFight, bound: set[str], out_of_reach: set[str]) -> None:
    """Each enemy with nobody in reach comes a band nearer, unless it has attacked."""
    for handle in [enemy.handle for enemy in fight.state.enemies if enemy.block.attacks]:
        state, enemy = fight.state, fight.state.units[handle]
        has_attacked = state.tally("round", "acted", handle) and handle not in out_of_reach
        if has_attacked or handle in bound or not _can_walk(state, enemy):
            continue
        if handle in fight.aims(state).sentries:
            fight.rely_on(Ruling.SENTRY, enemy.name)
            continue
        wards = [state.units[ward] for ward in sorted(fight.prizes())]
        taunter = sums.taunter(state, enemy) if enemy.conditions else None
        if quarry := [taunter] if taunter else wards or state.awake:
            nearest = min(quarry, key=lambda unit: steps_apart(state, enemy.spot, unit.spot))
            if sums.aim(state, enemy, nearest, enemy.block.attacks)[0] is None:
                fight.do("move", handle, "toward", nearest.spot)


def _can_walk(state: State, enemy: Unit) -> bool:
    is_held = enemy.conditions and (enemy.has("fleeing") or enemy.has("possessed") or enemy.has("locked"))
    return enemy.standing and not is_held and sums.can_move(state, enemy)


def _promises(fight: BotFight, enemies: list[Unit], bound: set[str]) -> Iterator[tuple[float, str]]:
    """What each enemy's activation may be worth, with its handle. Enemies that are alike are worked out once."""
    sentries = fight.aims(fight.state).sentries
    alike: dict[tuple[object, ...], float] = {}
    for enemy in enemies:
        is_special = bool(enemy.conditions) or enemy.handle in sentries
        key = (id(enemy.block), enemy.spot, enemy.handle in bound, is_special and enemy.handle)
        if key not in alike:
            alike[key] = EnemyOptions(fight, enemy, enemy.handle not in bound).promise()
        yield alike[key] * fight.rng.uniform(0.9, 1.1), enemy.handle
