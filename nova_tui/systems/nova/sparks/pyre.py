"""Pyre (p. 12, R42)."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova.figures.sheets import Figures, has_moved
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.fight import Order
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, reaction
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import Ends, Offer, Until

SWEEP, LIT, PINNED = mod("pyre/sweep"), mod("pyre/lit"), mod("pyre/pinned")


@on(Hook.TURN_STARTS, passive("pyre/slash"))
def slash(cast: Cast) -> None:
    if cast.user.standing:
        cast.hit(cast.targets())


@on(Hook.HARMED, mod("pyre/retaliate"))
def retaliate(cast: Cast) -> None:
    cast.later(lambda: slash(cast), Order.RETALIATE)


@power("pyre/dash")
def dash(cast: Cast) -> None:
    harm = cast.harm("moved-harm", "after a move") if has_moved(cast.state, cast.user) else cast.harm()
    cast.hit_targets(harm, spread_by=cast.mod(SWEEP))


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
        until = Until(Ends.TURN_END, cast.user.handle, round=cast.state.round + 1)
        text = f"teleport to {target.label} in round {until.round}"
        cast.offer(Offer("teleport", cast.user.handle, text, until, target.handle))


def _why_no_teleport(figures: Figures, offers: list[Offer]) -> str:
    due = any(offer.until.round <= figures.state.round for offer in offers)
    return "" if due else "the teleport is for the next round"


@reaction("teleport", "pyre/tracer-round", _why_no_teleport)
def teleport(cast: Cast) -> None:
    offer = _tracer_to_follow(cast)
    cast.fight.warn(_why_no_teleport(cast.figures, [offer]))
    cast.offer(offer, wanted=False)
    cast.fight.count("round", "teleported", cast.user.handle)
    relocate(cast.fight, {cast.user.handle: cast.state.units[offer.target].spot}, "teleports")


@power("pyre/firestorm")
def firestorm(cast: Cast) -> None:
    for target in cast.targets(futile=cast.unharmed(from_its_spot=True)):
        relocate(cast.fight, {cast.user.handle: target.spot}, "streaks")
        cast.hit([target])


def _tracer_to_follow(cast: Cast) -> Offer:
    offers = cast.offers("teleport")
    if not offers:
        raise Refusal(f"{cast.user.name} has no {cast.name} to teleport to")
    due = [offer for offer in offers if offer.until.round <= cast.state.round]
    by_target = {offer.target: offer for offer in reversed(due or offers)}
    choices = tuple(Choice(handle, cast.state.label(handle), unit=handle) for handle in by_target)
    return by_target[cast.fight.run.choose(cast.own(Pick("teleport", "Teleport to whom?", choices)), cast.words(1))]
