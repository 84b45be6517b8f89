"""`attack` and `act`: an enemy's activation or consequence (R13, R36), and an ally's one action a round."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import panels, sums
from nova_tui.systems.nova.blocks import Attack, Band, Effect, Move
from nova_tui.systems.nova.objectives import aims
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import arrivals, attacks, durations, keywords, movement, rolls
from nova_tui.systems.nova.reducers.bonuses import Bonus
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import LandedHit
from nova_tui.systems.nova.reducers.menus import HOSTILE_TARGETS, Units, in_play
from nova_tui.systems.nova.state import ENEMY_TARGETS, FRIENDS, Condition, Kind, State, Unit

_TARGETS: tuple[Kind, ...] = (*ENEMY_TARGETS, "enemy")


def attack(fight: Fight) -> None:
    attack_with(fight, _actor(fight, "Which enemy attacks?", "Harm", lambda unit: [*map(str, unit.block.attacks)]))


def attack_with(fight: Fight, attacker: Unit) -> None:
    target, bonus = _victim(fight, attacker, attacker.block.attacks), Bonus(fight)
    with _acting(fight, attacker, "", target):
        if attacker.block.attacks:
            landed = attacks.attack(fight, attacker, target, attacker.block.attacks, bonus)
            keywords.wound(fight, attacker, landed, target)
    bonus.say_if_unused()


def act(fight: Fight) -> None:
    actor = _actor(fight, "Which enemy uses a move?", "moves", lambda unit: [move.name for move in unit.block.moves])
    act_with(fight, actor)


def act_with(fight: Fight, actor: Unit) -> None:
    move = _pick_move(fight, actor)
    target, bonus = _move_target(fight, actor, move), Bonus(fight)
    only_berserk = {effect.kind for effect in move.effects} - {"text"} == {"berserk"}
    with _acting(fight, actor, move.name, target, spends_berserk=not only_berserk):
        _carry_out(fight, actor, move, target, bonus)
    bonus.say_if_unused()


def why_not_act(state: State, unit: Unit) -> str:
    reason = panels.why_not_act(state, unit)
    return f"{unit.label} is {reason}" if reason else ""


def _carry_out(fight: Fight, enemy: Unit, move: Move, target: Unit | None, bonus: Bonus) -> None:
    """Applies each effect of a move. Berserk adds only to the first Harm."""
    berserk = True
    helped = target if target and sums.same_side(enemy, target) else enemy
    landed: list[LandedHit] = []
    for effect in move.effects:
        if not fight.now(enemy).standing:
            break
        if effect.kind == "harm" and effect.area:
            landed += attacks.attack_area(fight, enemy, effect, bonus, move.name, berserk)
        elif effect.kind == "harm" and target:
            landed += attacks.attack(fight, enemy, target, (_as_attack(enemy, effect),), bonus, move.name, berserk)
        else:
            victim = target if target and effect.hostile else helped
            if effect.hostile and not effect.area and victim.kind != "spark":
                fight.remind(f"is no Spark, so {effect} does nothing", victim)
            keywords.inflict(fight, fight.now(enemy), effect, [victim], move.name)
        berserk = berserk and effect.kind != "harm"
    keywords.wound(fight, enemy, landed, target)


def _as_attack(enemy: Unit, harm: Effect) -> Attack:
    """A move's Harm as an attack. If it has no range, it takes the enemy's furthest."""
    reach = max((attack.range for attack in enemy.block.attacks), default=Band.CLOSE)
    return Attack(harm.amount, reach if harm.band is None else harm.band)


def _actor(fight: Fight, prompt: str, means: str, listing: Callable[[Unit], list[str]]) -> Unit:
    """Asks which enemy acts. `listing` gives an enemy's attacks or moves, and `means` names them in a warning."""

    def fault(enemy: Unit) -> str:
        if reason := why_not_act(fight.state, enemy):
            return reason
        return "" if listing(enemy) else f"{enemy.label} has no {means}"

    # An ally can be named, but the list is of the GM's own activations.
    named = fight.args.words or fight.args.options.peek("enemy")
    kinds: tuple[Kind, ...] = ("enemy", "ally") if named else ("enemy",)
    viewer = fight.state.units.get(_owed_a_consequence(fight.state))
    menu = Units(
        fight, kinds, fault, lambda unit: unit.standing, viewer=viewer, detail=lambda unit: ", ".join(listing(unit))
    )
    enemy = menu.one("enemy", prompt, likely=_likely_actor(fight.state) if fight.on_screen and not named else "")
    if not enemy.standing:
        raise Refusal(f"{enemy.label} is {enemy.status}")
    return enemy


def _owed_a_consequence(state: State) -> str:
    """The Spark whose low roll has not yet been answered, if any."""
    return state.last_roll.spark if state.last_roll and state.tally("turn", "consequence") else ""


def _likely_actor(state: State) -> str:
    """The nearest enemy that can hit the Spark who rolled; with no such roll, one that can hit anybody."""
    roller = state.units.get(_owed_a_consequence(state))
    able = [enemy for enemy in state.enemies if not panels.why_not_act(state, enemy)]
    if roller is None:
        return next((enemy.handle for enemy in able if panels.threats(state, enemy)), "")
    able.sort(key=lambda enemy: band(state, roller, enemy))
    return next((enemy.handle for enemy in able if not why_not_target(state, enemy, enemy.block.attacks, roller)), "")


def _pick_move(fight: Fight, enemy: Unit) -> Move:
    moves = {slug(move.name): move for move in enemy.block.moves}
    if not moves:
        raise Unknown(f"{enemy.label} has no moves")
    if not fight.on_screen and (old := _move_of_old_script(fight, moves)):
        fight.args.take()
        fight.args.say(slug(old.name))
        return old
    choices = tuple(Choice(name, move.name, ", ".join(map(str, move.effects))) for name, move in moves.items())
    question = Pick("move", f"{enemy.label} uses which move?", choices, automatic=not fight.on_screen)
    return moves[fight.run.choose(question, fight.args.take())]


def _move_of_old_script(fight: Fight, moves: dict[str, Move]) -> Move | None:
    """The move that a script for 1.0 means, where a list with commas was one move: by that name, or by none."""
    old = {slug(move.old_name): move for move in moves.values() if move.old_name}
    if fight.args.words:
        word = slug(fight.args.words[0])
        return None if word in moves else old.get(word)
    return next(iter(old.values())) if len(old) == 1 and fight.args.options.peek("move") is None else None


def aimed_harms(enemy: Unit, move: Move) -> tuple[Attack, ...] | None:
    """The Harm that must reach a move's victim, if it deals any. None for a move that has no victim."""
    aimed = [effect for effect in move.effects if not effect.area]
    if not any(effect.hostile for effect in aimed):
        return None
    return tuple(_as_attack(enemy, effect) for effect in aimed if effect.kind == "harm")[:1]


def _move_target(fight: Fight, enemy: Unit, move: Move) -> Unit | None:
    aimed = [effect for effect in move.effects if not effect.area]
    if (harms := aimed_harms(enemy, move)) is not None:
        return _victim(fight, enemy, harms)
    helps = any(effect.kind in ("berserk", "restore") for effect in aimed)
    if not (helps or fight.args.words):
        return None
    own_side: tuple[Kind, ...] = FRIENDS if enemy.kind == "ally" else ("enemy",)
    menu = Units(fight, own_side if helps else _TARGETS, viewer=enemy)
    words = fight.args.take()
    question = Pick("target", f"{move.name} on another {enemy.kind}?", optional=True)
    return next(iter(menu.pick(question, words or None)), None)


def _victim(fight: Fight, enemy: Unit, harms: tuple[Attack, ...]) -> Unit:
    # Another enemy can be named, as Possess may order, but is never guessed at.
    enemies_too = fight.on_screen or bool(fight.args.words)

    def shows(unit: Unit) -> bool:
        if unit.handle == enemy.handle:
            return False
        return in_play(unit) and (enemies_too or not sums.same_side(enemy, unit))

    def forecast(unit: Unit) -> str:
        return "" if sums.same_side(enemy, unit) else panels.forecast(fight.state, enemy, unit, harms)

    fault = partial(why_not_target, fight.state, enemy, harms)
    kinds = HOSTILE_TARGETS if enemy.kind == "ally" else _TARGETS
    menu = Units(fight, kinds, fault, shows, viewer=enemy, detail=forecast, unlikely=partial(sums.same_side, enemy))
    likely = _owed_a_consequence(fight.state) or aims.victim(fight.state, enemy, lambda unit: not fault(unit))
    target = menu.one("target", f"{enemy.label} targets whom?", not fight.on_screen, likely)
    if target.handle == enemy.handle:
        raise Refusal(f"{enemy.label} cannot target itself")
    return target


def why_not_target(state: State, enemy: Unit, harms: tuple[Attack, ...], target: Unit) -> str:
    if target.handle == enemy.handle:
        return "it cannot target itself"
    forced = sums.taunter(state, enemy)
    if forced and forced.handle != target.handle:
        return f"{enemy.label} is taunted and must target {forced.label}"
    if enemy.has("fleeing"):
        return f"{enemy.label} is fleeing"
    if harms and sums.aim(state, enemy, target, harms)[0] is None:
        return f"out of range: {target.label} is {band(state, enemy, target)} from {enemy.label}"
    if harms and enemy.kind == "ally" and sums.aim(state, enemy, target, harms)[1]:
        return movement.why_no_ally_move(state, enemy)
    return ""


@contextmanager
def _acting(fight: Fight, enemy: Unit, move: str, target: Unit | None, spends_berserk: bool = True) -> Iterator[None]:
    state = fight.state
    arrivals.reveal(fight, enemy)
    consequence = enemy.kind == "enemy" and state.phase != "gm"
    fight.emit(e.Acted(enemy.handle, move, target.handle if target else "", consequence))
    if enemy.kind == "enemy":
        _spend_activation(fight, enemy)
    elif state.fighting:
        fight.count("round", "acted", enemy.handle)
    yield
    if spends_berserk and enemy.has("berserk"):
        _spend_berserk(fight, enemy, sum(held.amount for held in enemy.held("berserk")))
    for lit in enemy.held("lit")[-1:]:
        fight.later(Order.LIT, partial(attacks.rebound, fight, enemy, lit, "Lit"))


def _spend_activation(fight: Fight, enemy: Unit) -> None:
    state = fight.state
    if state.phase == "gm":
        if state.tally("round", "activations") >= state.budget:
            fight.warn(f"over budget: the GM has had all {state.budget} of this round's activations")
        fight.count("round", "activations")
        fight.count("round", "acted", enemy.handle)
    rolls.owe_consequence(fight, False)


def _spend_berserk(fight: Fight, enemy: Unit, spent: int) -> None:
    """Uses up the Berserk that an action began with. Any that the action added is kept for the next one."""
    held = fight.now(enemy).held("berserk")
    left = sum(condition.amount for condition in held) - spent
    durations.lift(fight, enemy, held, quiet=left > 0)
    if left > 0:
        durations.afflict(fight, enemy, Condition("berserk", durations.USED, left))
