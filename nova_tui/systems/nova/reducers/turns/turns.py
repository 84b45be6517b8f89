"""Scenes, rounds and turns (R10-R12)."""

from nova_tui.core.errors import Refusal
from nova_tui.core.text import listed
from nova_tui.systems.clocks import reducers as clocks
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.reducers.abilities.cascade import settle
from nova_tui.systems.nova.reducers.enemies import keywords
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import auras, durations
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.reducers.movement import arrivals, places
from nova_tui.systems.nova.reducers.turns import boundaries, drops
from nova_tui.systems.nova.state import Ends, Offer, State, Unit
from nova_tui.systems.nova.views import panels


def start(fight: Fight) -> None:
    if fight.state.fighting:
        raise Refusal("the fight has already started")
    if not fight.state.sparks:
        fight.warn("there are no Sparks yet")
    _open(fight)
    fight.emit(e.PhaseBegan("sparks", 1))
    fight.fire(Hook.FIGHT_STARTS)


def scene(fight: Fight) -> None:
    """Begins a scene: play with no rounds, turns or budget of actions. `start` makes a fight of it."""
    if fight.state.under_way:
        raise Refusal("finish the fight first" if fight.state.fighting else "the scene has already begun")
    _open(fight)
    fight.emit(e.PhaseBegan("scene", 0))


def _open(fight: Fight) -> None:
    if fight.state.phase == "over":
        drops.warn_of_leftovers(fight)
        drops.vanish(fight)
    if not fight.state.begun:
        arrivals.introduce(fight)
    fight.clear("round")


def turn(fight: Fight) -> None:
    if fight.state.phase == "over":
        raise Refusal("the fight is over; undo, or start another")
    menu = Units(fight, ("spark",), lambda spark: why_no_turn(fight.state, spark), lambda spark: spark.status != "dead")
    spark = menu.one("spark", "Whose turn?")
    if fight.state.phase == "scene":
        fight.warn("a scene has no turns, so this starts a fight")
        start(fight)
    elif fight.state.phase != "sparks":
        fight.warn("it is the GM turn" if fight.state.fighting else "the fight has not started")
        if not fight.state.fighting:
            start(fight)
    _close_turn(fight)
    fight.warn(why_no_turn(fight.state, fight.now(spark)))
    if fight.state.tally("round", "turns", spark.handle) and (extra := _extra_turn(fight.state, spark)):
        fight.emit(e.OfferClosed(extra))
    _open_turn(fight, spark)


def end(fight: Fight) -> None:
    if not fight.state.active:
        raise Refusal("a scene has no turns" if fight.state.phase == "scene" else "it is no Spark's turn")
    fight.emit(e.Noted("action", "ends the turn", fight.state.active))
    _close_turn(fight)


def gm(fight: Fight) -> None:
    _require_fight(fight.state)
    if fight.state.phase == "gm":
        raise Refusal("it is already the GM turn")
    _close_turn(fight)
    if waiting := panels.waiting(fight.state):
        fight.warn(f"{listed((spark.name for spark in waiting), 'and')} had no turn")
    fight.emit(e.PhaseBegan("gm", fight.state.round))
    boundaries.reach(fight, Ends.ANY_TURN)
    for spark in fight.state.sparks:
        if not fight.state.tally("round", "turns", spark.handle):
            _empty_turn(fight, spark)
    auras.name_disrupted(fight)
    keywords.start_gm_turn(fight)


def next_round(fight: Fight) -> None:
    _require_fight(fight.state)
    if fight.state.phase == "sparks":
        gm(fight)
    _close_turn(fight)
    drops.warn_of_leftovers(fight)
    drops.vanish(fight)
    keywords.end_gm_turn(fight)
    _remember_stunned_elites(fight)
    boundaries.reach(fight, Ends.ROUND_END)
    clocks.end_round(fight.run)
    fight.clear("round")
    fight.clear("turn")
    fight.emit(e.PhaseBegan("sparks", fight.state.round + 1))
    boundaries.reach(fight, Ends.ROUND_START)
    fight.fire(Hook.ROUND_STARTS)


def finish(fight: Fight) -> None:
    """Ends the fight or the scene. Health and Fuel carry over, and all else of it ends with no triggers (R49)."""
    if fight.state.phase != "scene":
        _require_fight(fight.state)
    fight.emit(e.PhaseBegan("over", fight.state.round))
    if fight.state.active:
        fight.emit(e.TurnEnded(fight.state.active))
    fight.fire(Hook.FIGHT_ENDS)
    fight.close_offers(lambda offer: True)
    for unit in fight.state.units.values():
        durations.lift(fight, unit, (held for held in unit.conditions if not held.until.lasting), quiet=True)
        if unit.shield:
            fight.emit(e.ShieldChanged(unit.handle, unit.shield, 0, "finish"))
        if unit.kind == "thrall" and unit.standing:
            fight.emit(e.HealthChanged(unit.handle, unit.health, 0, "loss", unit.health))
            fight.emit(e.StatusChanged(unit.handle, "dead"))
        elif unit.kind in ("decoy", "hazard"):
            places.remove(fight, unit)
    for span in ("turn", "round", "combat"):
        fight.clear(span)


def _remember_stunned_elites(fight: Fight) -> None:
    """Tallies, for each Elite that is stunned, the number of this round. The house rule `stun-elites` reads it."""
    state = fight.state
    if state.rule("stun-elites") == "alternate":
        for elite in (enemy for enemy in state.enemies if enemy.block.elite and enemy.has("stunned")):
            last = state.tally("combat", "stunned-in", elite.handle)
            fight.count("combat", "stunned-in", elite.handle, by=state.round - last)


def _require_fight(state: State) -> None:
    if state.phase == "scene":
        raise Refusal("a scene has no rounds; start makes it a fight")
    if not state.fighting:
        raise Refusal("the fight has not started" if state.phase == "setup" else "the fight is over")


def _extra_turn(state: State, spark: Unit) -> Offer | None:
    return next((offer for offer in state.offers if (offer.ability, offer.spark) == ("turn", spark.handle)), None)


def why_no_turn(state: State, spark: Unit) -> str:
    if not spark.standing:
        return f"{spark.name} is {spark.status}"
    had_one = state.tally("round", "turns", spark.handle) and not _extra_turn(state, spark)
    return f"{spark.name} has had a turn this round" if had_one else ""


def _open_turn(fight: Fight, spark: Unit) -> None:
    fight.clear("turn")
    fight.emit(e.TurnBegan(spark.handle))
    fight.count("round", "turns", spark.handle)
    boundaries.reach(fight, Ends.ANY_TURN)
    boundaries.reach(fight, Ends.TURN_START, spark.handle)
    if fight.state.tally("round", "action-used", spark.handle):
        fight.count("round", "action-used", spark.handle, by=-1)
        fight.count("turn", "actions")
    fight.fire(Hook.TURN_STARTS, spark=spark.handle)
    settle(fight)


def _close_turn(fight: Fight) -> None:
    if handle := fight.state.active:
        fight.fire(Hook.TURN_ENDS, spark=handle)
        settle(fight)
        _pass_turn_end(fight, handle)


def _empty_turn(fight: Fight, spark: Unit) -> None:
    """Passes the turn of a dormant or skipped Spark: its durations move on, and no passive fires (R11)."""
    fight.clear("turn")
    fight.emit(e.TurnBegan(spark.handle, empty=True))
    boundaries.reach(fight, Ends.TURN_START, spark.handle)
    _pass_turn_end(fight, spark.handle)


def _pass_turn_end(fight: Fight, handle: str) -> None:
    boundaries.reach(fight, Ends.TURN_END, handle)
    fight.emit(e.TurnEnded(handle))
    fight.clear("turn")
