"""`attack` and `act`: an enemy's activation or consequence (R13, R36), and an ally's one action a round."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.run import Asked
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Attack, Move
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.model import Whom
from nova_tui.systems.nova.effects.targets import why_not_described
from nova_tui.systems.nova.effects.words import BOOK_EFFECTS
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.objectives import goals
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers.abilities import rolls
from nova_tui.systems.nova.reducers.abilities.bonuses import Bonus
from nova_tui.systems.nova.reducers.enemies import attacks, keywords, moves
from nova_tui.systems.nova.reducers.enemies.moves import aimed_harms as aimed_harms
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.menus import HOSTILE_TARGETS, Units, in_play
from nova_tui.systems.nova.reducers.movement import arrivals, movement
from nova_tui.systems.nova.state import ENEMY_TARGETS, FRIENDS, Condition, Kind, State, Unit
from nova_tui.systems.nova.views import panels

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
        moves.carry_out(fight, actor, move, target, bonus)
    bonus.say_if_unused()


def why_not_act(state: State, unit: Unit) -> str:
    reason = panels.why_not_act(state, unit)
    return f"{unit.label} is {reason}" if reason else ""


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
    """The handle of the Spark whose low roll has had no consequence yet, or ""."""
    return state.last_roll.spark if state.last_roll and state.tally("turn", "consequence") else ""


def _likely_actor(state: State) -> str:
    """The handle of the nearest enemy that can hit the Spark who rolled; with no such roll, that can hit anybody."""
    roller = state.units.get(_owed_a_consequence(state))
    able = [enemy for enemy in state.enemies if not panels.why_not_act(state, enemy)]
    if roller is None:
        return next((enemy.handle for enemy in able if panels.threats(state, enemy)), "")
    able.sort(key=lambda enemy: band(state, roller, enemy))
    return next((enemy.handle for enemy in able if not why_not_target(state, enemy, enemy.block.attacks, roller)), "")


def _pick_move(fight: Fight, actor: Unit) -> Move:
    by_name = {slug(move.name): move for move in actor.block.moves}
    if not by_name:
        raise Unknown(f"{actor.label} has no moves")
    if not fight.on_screen and (old := _move_of_old_script(fight, by_name)):
        fight.args.take()
        fight.args.say(slug(old.name))
        return old
    choices = tuple(Choice(name, move.name, ", ".join(map(str, move.effects))) for name, move in by_name.items())
    question = Pick("move", f"{actor.label} uses which move?", choices, automatic=not fight.on_screen)
    return by_name[fight.run.choose(question, fight.args.take())]


def _move_of_old_script(fight: Fight, by_name: dict[str, Move]) -> Move | None:
    """The move that a script for 1.0 means, by its old name or by no name. There, a list with commas was one move."""
    old = {slug(move.old_name): move for move in by_name.values() if move.old_name}
    if fight.args.words:
        word = slug(fight.args.words[0])
        return None if word in by_name else old.get(word) or _effect_named_as_move(word, by_name)
    return next(iter(old.values())) if len(old) == 1 and fight.args.options.peek("move") is None else None


def _effect_named_as_move(word: str, by_name: dict[str, Move]) -> Move | None:
    """An empty move named after an effect. 1.1 read `Bite: Harm 2, Kill it` as two moves, the second just a name."""
    later = (str(effect) for move in by_name.values() for effect in move.effects[1:])
    return next((Move(name) for name in later if slug(name) == word), None)


def _move_target(fight: Fight, actor: Unit, move: Move) -> Unit | None:
    if (harms := aimed_harms(actor, move)) is not None:
        try:
            return _victim(fight, actor, harms, moves.victim_of(move))
        except Asked:
            if not (fight.in_script and move.victim_optional):
                raise
            return None
    if moves.takes_words(move):
        return None
    helping = [effect for effect in aims.for_block(move.effects, "use") if effect.to == Whom("helped")]
    if not (helping or fight.args.words):
        return None
    own_side: tuple[Kind, ...] = FRIENDS if actor.kind == "ally" else ("enemy",)
    # A script for 1.1 may name anyone, for the log, after a move whose effects were reminders then.
    only_own_side = any(effect.kind in BOOK_EFFECTS for effect in helping) or not fight.args.words
    menu = Units(fight, own_side if only_own_side else _TARGETS, viewer=actor)
    words = fight.args.take()
    question = Pick("target", f"{move.name} on another {actor.kind}?", optional=True)
    return next(iter(menu.pick(question, words or None)), None)


def _victim(fight: Fight, actor: Unit, harms: tuple[Attack, ...], whom: Whom | None = None) -> Unit:
    # Another enemy can be named, as Possess may order, but is never guessed at.
    enemies_too = fight.on_screen or bool(fight.args.words)

    def shows(unit: Unit) -> bool:
        if unit.handle == actor.handle:
            return False
        return in_play(unit) and (enemies_too or not sums.same_side(actor, unit))

    def forecast(unit: Unit) -> str:
        harmless = sums.same_side(actor, unit) or (whom is not None and not any(attack.harm for attack in harms))
        return "" if harmless else panels.forecast(fight.state, actor, unit, harms)

    def fault(unit: Unit) -> str:
        return why_not_target(fight.state, actor, harms, unit) or (why_not_described(whom, unit) if whom else "")

    kinds = HOSTILE_TARGETS if actor.kind == "ally" else _TARGETS
    menu = Units(fight, kinds, fault, shows, viewer=actor, detail=forecast, unlikely=partial(sums.same_side, actor))
    likely = _owed_a_consequence(fight.state) or goals.victim(fight.state, actor, lambda unit: not fault(unit))
    target = menu.one(
        "target",
        f"{actor.known_label if actor.kind == 'ally' else actor.label} targets whom?",
        not fight.on_screen,
        likely,
    )
    if target.handle == actor.handle:
        raise Refusal(f"{actor.label} cannot target itself")
    return target


def why_not_target(state: State, actor: Unit, harms: tuple[Attack, ...], target: Unit) -> str:
    if target.handle == actor.handle:
        return "it cannot target itself"
    forced = sums.taunter(state, actor)
    if forced and forced.handle != target.handle:
        return f"{actor.label} is taunted and must target {forced.label}"
    if actor.has("fleeing"):
        return f"{actor.label} is fleeing"
    if harms and sums.aim(state, actor, target, harms)[0] is None:
        return f"out of range: {target.label} is {band(state, actor, target)} from {actor.label}"
    if harms and actor.kind == "ally" and sums.aim(state, actor, target, harms)[1]:
        return movement.why_no_ally_move(state, actor)
    return ""


@contextmanager
def _acting(fight: Fight, actor: Unit, move: str, target: Unit | None, spends_berserk: bool = True) -> Iterator[None]:
    state = fight.state
    arrivals.reveal(fight, actor)
    consequence = actor.kind == "enemy" and state.phase != "gm"
    fight.emit(e.Acted(actor.handle, move, target.handle if target else "", consequence))
    if actor.kind == "enemy":
        _spend_activation(fight, actor)
    elif state.fighting:
        fight.count("round", "acted", actor.handle)
    began = len(fight.run.events)
    yield
    if spends_berserk and actor.has("berserk"):
        _spend_berserk(fight, actor, sum(held.amount for held in actor.held("berserk")))
    if any(isinstance(event, e.HealthChanged) and event.by == actor.handle for event in fight.run.events[began:]):
        durations.use_up_boosts(fight, actor, ("harm",))
    for lit in actor.held("lit")[-1:]:
        fight.later(Order.LIT, partial(attacks.rebound, fight, actor, lit, "Lit"))


def _spend_activation(fight: Fight, enemy: Unit) -> None:
    state = fight.state
    if state.phase == "gm":
        if state.tally("round", "activations") >= state.budget:
            fight.warn(f"over budget: the GM has had all {state.budget} of this round's activations")
        fight.count("round", "activations")
        fight.count("round", "acted", enemy.handle)
    rolls.owe_consequence(fight, False)


def _spend_berserk(fight: Fight, actor: Unit, spent: int) -> None:
    """Uses up the Berserk that an action began with. Any that the action added is kept for the next one."""
    held = fight.now(actor).held("berserk")
    left = sum(condition.amount for condition in held) - spent
    durations.lift(fight, actor, held, quiet=left > 0)
    if left > 0:
        durations.afflict(fight, actor, Condition("berserk", durations.USED, left))
