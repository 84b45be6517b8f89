"""Enemies' attacks and moves: activations in the GM turn, and consequences outside it (R13, R20)."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import panels, sums
from nova_tui.systems.nova.blocks import Attack, Band, Move
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import actions, arrivals, durations, keywords
from nova_tui.systems.nova.reducers.cascade import settle
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import Hit, Landed, strike
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.reducers.movement import step
from nova_tui.systems.nova.reducers.places import relocate
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.state import Condition, State, Unit


def attack(fight: Fight) -> None:
    enemy = _actor(fight, "Which enemy attacks?", lambda enemy: "" if enemy.block.attacks else "has no Harm")
    target = _victim(fight, enemy, enemy.block.attacks)
    with _acting(fight, enemy, "", target):
        if enemy.block.attacks:
            _attack(fight, enemy, target, enemy.block.attacks, "")


def act(fight: Fight) -> None:
    enemy = _actor(fight, "Which enemy uses a move?", lambda enemy: "" if enemy.block.moves else "has no moves")
    move = _pick_move(fight, enemy)
    reach = max((attack.range for attack in enemy.block.attacks), default=Band.CLOSE)
    harms = [Attack(one.amount, reach if one.band is None else one.band) for one in move.effects if one.kind == "harm"]
    target = _move_target(fight, enemy, move, tuple(harms[:1]))
    only_berserk = {effect.kind for effect in move.effects} - {"text"} == {"berserk"}
    with _acting(fight, enemy, move.name, target, spends_berserk=not only_berserk):
        berserk = True
        for effect in move.effects:
            if not fight.now(enemy).standing:
                break
            if effect.kind == "harm" and target:
                _attack(fight, enemy, target, (harms.pop(0),), move.name, berserk)
                berserk = False
            else:
                own = target if target and target.kind == "enemy" else enemy
                keywords.inflict(
                    fight, enemy, effect, [target if target and effect.kind in keywords.HOSTILE else own], move.name
                )


def _actor(fight: Fight, prompt: str, lack: Callable[[Unit], str]) -> Unit:
    state = fight.state

    def fault(enemy: Unit) -> str:
        reason = panels.why_not_act(state, enemy)
        return f"{enemy.label} is {reason}" if reason else lack(enemy) and f"{enemy.label} {lack(enemy)}"

    def detail(enemy: Unit) -> str:
        return ", ".join(
            map(str, enemy.block.attacks) if fight.args.verb == "attack" else (move.name for move in enemy.block.moves)
        )

    enemy = Units(fight, fault=fault, shows=lambda unit: unit.standing, detail=detail).one("enemy", prompt)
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


def _move_target(fight: Fight, enemy: Unit, move: Move, harms: tuple[Attack, ...]) -> Unit | None:
    if any(effect.kind in keywords.HOSTILE for effect in move.effects):
        return _victim(fight, enemy, harms)
    helps = any(effect.kind in ("berserk", "restore") for effect in move.effects)
    if not (helps or fight.args.words):
        return None
    menu = Units(fight, ("enemy",) if helps else ("spark", "thrall", "decoy", "enemy"), viewer=enemy)
    words = fight.args.take()
    return next(iter(menu.pick(Pick("target", f"{move.name} on another enemy?", optional=True), words or None)), None)


def _victim(fight: Fight, enemy: Unit, attacks: tuple[Attack, ...]) -> Unit:
    state = fight.state
    menu = Units(
        fight,
        ("spark", "thrall", "decoy", "enemy"),
        partial(_why_not_target, state, enemy, attacks),
        # Another enemy can be named, as Possess may order, but is never guessed at.
        lambda unit: unit.standing and not unit.hidden and (unit.kind != "enemy" or bool(words) or fight.on_screen),
        viewer=enemy,
        detail=lambda target: panels.forecast(state, enemy, target, attacks) if target.kind != "enemy" else "",
    )
    words = fight.args.words[:1]
    target = menu.one("target", f"{enemy.label} targets whom?", automatic=not fight.on_screen)
    if target.handle == enemy.handle:
        raise Refusal(f"{enemy.label} cannot target itself")
    return target


def _why_not_target(state: State, enemy: Unit, attacks: tuple[Attack, ...], target: Unit) -> str:
    if target.handle == enemy.handle:
        return "it cannot target itself"
    forced = sums.taunter(state, enemy)
    if forced and forced.handle != target.handle:
        return f"{enemy.label} is taunted and must target {forced.label}"
    if enemy.has("fleeing"):
        return f"{enemy.label} is fleeing"
    if attacks and sums.aim(state, enemy, target, attacks)[0] is None:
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
    actions.owe_consequence(fight, False)
    yield
    if spends_berserk and enemy.has("berserk"):
        _spend_berserk(fight, enemy, sum(held.amount for held in enemy.held("berserk")))
    for lit in enemy.held("lit")[-1:]:
        fight.later(Order.LIT, partial(_rebound, fight, enemy, lit, "Lit"))


def _spend_berserk(fight: Fight, enemy: Unit, spent: int) -> None:
    """Berserk that the action itself added is left for the next one."""
    held = fight.now(enemy).held("berserk")
    left = sum(condition.amount for condition in held) - spent
    durations.lift(fight, enemy, held, quiet=left > 0)
    if left > 0:
        durations.afflict(fight, enemy, Condition("berserk", durations.USED, left))


def _attack(
    fight: Fight, enemy: Unit, target: Unit, attacks: tuple[Attack, ...], why: str, berserk: bool = True
) -> None:
    chosen, moves = sums.aim(fight.state, fight.now(enemy), fight.now(target), attacks)
    if moves:
        relocate(fight, {enemy.handle: step(fight, fight.now(enemy), fight.now(target).spot)})
        # What it walks into strikes first, and may kill it.
        settle(fight)
    enemy, target = fight.now(enemy), fight.now(target)
    if not enemy.standing:
        return
    state, base = fight.state, (chosen or max(attacks, key=lambda attack: attack.range)).harm
    value = sums.attack_value(state, enemy, base, target, berserk)
    hits = [Hit(target, value, why, enemy.handle, enemy, enemy)]
    for splash in enemy.block.having("splash"):
        around = (ally for ally in state.standing("spark", "thrall") if ally.spot == target.spot and ally is not target)
        hits += (
            Hit(ally, sums.dealt(state, enemy, splash.amount), "Splash", enemy.handle, enemy, enemy) for ally in around
        )
    landed = [one for one in strike(fight, hits) if one.target.handle == target.handle]
    if landed:
        _follow_attack(fight, enemy, landed[0], value)


def _follow_attack(fight: Fight, enemy: Unit, landed: Landed, value: Sum) -> None:
    if landed.harm:
        fight.later(Order.WOUND, partial(keywords.wound, fight, enemy, landed.target))
    if damned := sums.damnation(enemy, landed.target):
        backlash = Hit(enemy, sums.backlash(fight.state, damned, value.value, landed.lost), "Backlash", damned.source)
        fight.later(Order.BACKLASH, partial(strike, fight, [backlash]))
        if not damned.detail:
            durations.lift(fight, enemy, [damned])
    for reflective in landed.target.held("reflective")[-1:]:
        fight.later(Order.REFLECTIVE, partial(_rebound, fight, enemy, reflective, "Reflective"))


def _rebound(fight: Fight, enemy: Unit, condition: Condition, why: str) -> None:
    source = fight.state.units.get(condition.source)
    strike(fight, [Hit(enemy, Sum.of(condition.amount), why, condition.source, source)])
