"""`attack` and `act`: activations in the GM turn, and consequences outside it (R13, R36)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import panels, sums
from nova_tui.systems.nova.blocks import Attack, Band, Effect, Move
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import arrivals, attacks, durations, keywords, rolls
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import Landed
from nova_tui.systems.nova.reducers.menus import Units, in_play
from nova_tui.systems.nova.state import Condition, Kind, State, Unit

_TARGETS: tuple[Kind, ...] = ("spark", "thrall", "decoy", "enemy")


def attack(fight: Fight) -> None:
    enemy = _actor(fight, "Which enemy attacks?", "Harm", lambda enemy: [*map(str, enemy.block.attacks)])
    target = _victim(fight, enemy, enemy.block.attacks)
    with _acting(fight, enemy, "", target):
        if enemy.block.attacks:
            keywords.wound(fight, enemy, attacks.attack(fight, enemy, target, enemy.block.attacks), target)


def act(fight: Fight) -> None:
    enemy = _actor(fight, "Which enemy uses a move?", "moves", lambda enemy: [move.name for move in enemy.block.moves])
    move = _pick_move(fight, enemy)
    target = _move_target(fight, enemy, move)
    only_berserk = {effect.kind for effect in move.effects} - {"text"} == {"berserk"}
    with _acting(fight, enemy, move.name, target, spends_berserk=not only_berserk):
        _carry_out(fight, enemy, move, target)


def _carry_out(fight: Fight, enemy: Unit, move: Move, target: Unit | None) -> None:
    """Berserk adds to the move's first Harm alone."""
    berserk = True
    helped = target if target and target.kind == "enemy" else enemy
    landed: list[Landed] = []
    for effect in move.effects:
        if not fight.now(enemy).standing:
            break
        if effect.kind == "harm" and effect.area:
            landed += attacks.attack_area(fight, enemy, effect, move.name, berserk)
        elif effect.kind == "harm" and target:
            landed += attacks.attack(fight, enemy, target, (_as_attack(enemy, effect),), move.name, berserk)
        else:
            victim = target if target and effect.hostile else helped
            keywords.inflict(fight, fight.now(enemy), effect, [victim], move.name)
        berserk = berserk and effect.kind != "harm"
    keywords.wound(fight, enemy, landed, target)


def _as_attack(enemy: Unit, harm: Effect) -> Attack:
    """With no range of its own, a move's Harm has the enemy's."""
    reach = max((attack.range for attack in enemy.block.attacks), default=Band.CLOSE)
    return Attack(harm.amount, reach if harm.band is None else harm.band)


def _actor(fight: Fight, prompt: str, means: str, listing: Callable[[Unit], list[str]]) -> Unit:
    """`listing` gives an enemy's `means` of acting: its Harm, or its moves."""

    def fault(enemy: Unit) -> str:
        if reason := panels.why_not_act(fight.state, enemy):
            return f"{enemy.label} is {reason}"
        return "" if listing(enemy) else f"{enemy.label} has no {means}"

    menu = Units(fight, fault=fault, shows=lambda unit: unit.standing, detail=lambda unit: ", ".join(listing(unit)))
    enemy = menu.one("enemy", prompt)
    if not enemy.standing:
        raise Refusal(f"{enemy.label} is {enemy.status}")
    return enemy


def _pick_move(fight: Fight, enemy: Unit) -> Move:
    moves = {slug(move.name): move for move in enemy.block.moves}
    if not moves:
        raise Refusal(f"{enemy.label} has no moves")
    choices = tuple(Choice(name, move.name, ", ".join(map(str, move.effects))) for name, move in moves.items())
    question = Pick("move", f"{enemy.label} uses which move?", choices, automatic=not fight.on_screen)
    return moves[fight.run.choose(question, fight.args.take())]


def _move_target(fight: Fight, enemy: Unit, move: Move) -> Unit | None:
    aimed = [effect for effect in move.effects if not effect.area]
    if any(effect.hostile for effect in aimed):
        harms = tuple(_as_attack(enemy, effect) for effect in aimed if effect.kind == "harm")
        return _victim(fight, enemy, harms[:1])
    helps = any(effect.kind in ("berserk", "restore") for effect in aimed)
    if not (helps or fight.args.words):
        return None
    menu = Units(fight, ("enemy",) if helps else _TARGETS, viewer=enemy)
    words = fight.args.take()
    return next(iter(menu.pick(Pick("target", f"{move.name} on another enemy?", optional=True), words or None)), None)


def _victim(fight: Fight, enemy: Unit, harms: tuple[Attack, ...]) -> Unit:
    # Another enemy can be named, as Possess may order, but is never guessed at.
    enemies_too = fight.on_screen or bool(fight.args.words)

    def shows(unit: Unit) -> bool:
        return in_play(unit) and (enemies_too or unit.kind != "enemy")

    def forecast(unit: Unit) -> str:
        return "" if unit.kind == "enemy" else panels.forecast(fight.state, enemy, unit, harms)

    fault = partial(_why_not_target, fight.state, enemy, harms)
    menu = Units(fight, _TARGETS, fault, shows, viewer=enemy, detail=forecast)
    target = menu.one("target", f"{enemy.label} targets whom?", automatic=not fight.on_screen)
    if target.handle == enemy.handle:
        raise Refusal(f"{enemy.label} cannot target itself")
    return target


def _why_not_target(state: State, enemy: Unit, harms: tuple[Attack, ...], target: Unit) -> str:
    if target.handle == enemy.handle:
        return "it cannot target itself"
    forced = sums.taunter(state, enemy)
    if forced and forced.handle != target.handle:
        return f"{enemy.label} is taunted and must target {forced.label}"
    if enemy.has("fleeing"):
        return f"{enemy.label} is fleeing"
    if harms and sums.aim(state, enemy, target, harms)[0] is None:
        return f"out of range: {target.label} is {band(state, enemy, target)} from {enemy.label}"
    return ""


@contextmanager
def _acting(fight: Fight, enemy: Unit, move: str, target: Unit | None, spends_berserk: bool = True) -> Iterator[None]:
    state = fight.state
    arrivals.reveal(fight, enemy)
    fight.emit(e.Acted(enemy.handle, move, target.handle if target else "", consequence=state.phase != "gm"))
    if state.phase == "gm":
        if state.tally("round", "activations") >= state.budget:
            fight.warn(f"over budget: the GM has had all {state.budget} of this round's activations")
        fight.count("round", "activations")
        fight.count("round", "acted", enemy.handle)
    rolls.owe_consequence(fight, False)
    yield
    if spends_berserk and enemy.has("berserk"):
        _spend_berserk(fight, enemy, sum(held.amount for held in enemy.held("berserk")))
    for lit in enemy.held("lit")[-1:]:
        fight.later(Order.LIT, partial(attacks.rebound, fight, enemy, lit, "Lit"))


def _spend_berserk(fight: Fight, enemy: Unit, spent: int) -> None:
    """Berserk that the action itself added is left for the next one."""
    held = fight.now(enemy).held("berserk")
    left = sum(condition.amount for condition in held) - spent
    durations.lift(fight, enemy, held, quiet=left > 0)
    if left > 0:
        durations.afflict(fight, enemy, Condition("berserk", durations.USED, left))
