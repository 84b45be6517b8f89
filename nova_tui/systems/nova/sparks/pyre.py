"""Pyre (p. 12, R42)."""

from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.fight import Order
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, reaction
from nova_tui.systems.nova.reducers.places import relocate
from nova_tui.systems.nova.state import Ends, Offer, Until

SWEEP, LIT, PINNED = mod("pyre/sweep"), mod("pyre/lit"), mod("pyre/pinned")


@on(Hook.TURN_STARTS, passive("pyre/slash"))
def slash(cast: Cast) -> None:
    if cast.spark.standing:
        cast.hit(cast.targets())


@on(Hook.HARMED, mod("pyre/retaliate"))
def retaliate(cast: Cast) -> None:
    cast.later(lambda: slash(cast), Order.RETALIATE)


@power("pyre/dash")
def dash(cast: Cast) -> None:
    state, sweep = cast.state, cast.mod(SWEEP)
    walked = state.active == cast.spark.handle and state.tally("turn", "moves")
    harm = cast.harm("moved-harm" if walked or state.tally("round", "teleported", cast.spark.handle) else "harm")
    cast.strike(cast.hits_with_spread(cast.targets(spreads=bool(sweep)), harm, sweep))


@power("pyre/singe")
def singe(cast: Cast) -> None:
    enemies = cast.area(cast.in_range())
    cast.hit(enemies)
    if lit := cast.mod(LIT):
        cast.afflict(enemies, "lit", cast.this_round, lit.amount, lit)


@power("pyre/finisher")
def finisher(cast: Cast) -> None:
    cast.hit(cast.area(enemy for enemy in cast.in_range() if enemy.injured))


@power("pyre/tracer-round")
def tracer_round(cast: Cast) -> None:
    for target in cast.targets():
        cast.hit([target])
        if pinned := cast.mod(PINNED):
            cast.stun([target], pinned)
        until = Until(Ends.TURN_END, cast.spark.handle, round=cast.state.round + 1)
        text = f"teleport to {target.label} in round {until.round}"
        cast.offer(Offer("teleport", cast.spark.handle, text, until, target.handle))


@reaction("teleport", "pyre/tracer-round")
def teleport(cast: Cast) -> None:
    mine = [offer for offer in cast.state.offers if (offer.ability, offer.spark) == ("teleport", cast.spark.handle)]
    if named := cast.words(1):
        target = cast.fight.unit(named[0])
        cast.fight.args.say(target.handle)
        mine = [offer for offer in mine if offer.target == target.handle]
    if not mine:
        raise Refusal(f"{cast.spark.name} has no {cast.ability.name} to teleport to")
    if cast.state.round < mine[0].until.round:
        cast.fight.warn("the teleport is for the next round")
    cast.offer(mine[0], wanted=False)
    cast.fight.count("round", "teleported", cast.spark.handle)
    relocate(cast.fight, {cast.spark.handle: cast.state.units[mine[0].target].spot}, "teleports")


@power("pyre/firestorm")
def firestorm(cast: Cast) -> None:
    for target in cast.targets():
        relocate(cast.fight, {cast.spark.handle: target.spot}, "streaks")
        cast.hit([target])
