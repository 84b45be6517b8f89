"""Warden (p. 18, R45)."""

from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.ranges import spots_between
from nova_tui.systems.nova.reducers.abilities.aim import already
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, switch
from nova_tui.systems.nova.reducers.menus import no_fault, on_field
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import FRIENDS, Ends, Unit, Until

RAMMING, REFLECTIVE, COURIER = mod("warden/ramming"), mod("warden/reflective"), mod("warden/courier")
PULL_PIN = mod("warden/pull-pin")
INTIMIDATION = switch(
    mod("warden/intimidation"), "intimidation", "Intimidation", lambda cast: "they flee, and are not taunted"
)


@on(Hook.MOVED, passive("warden/unstoppable"))
def unstoppable(cast: Cast, left: str) -> None:
    if cast.state.tally("turn", cast.key):
        return
    passed = cast.at(left, cast.user.spot)
    ramming = cast.mod(RAMMING)
    futile = no_fault if ramming else already("stunned")
    enemies = cast.choose(cast.key, f"{cast.name} stuns whom?", passed, cast.number("targets"), futile=futile)
    cast.stun(enemies)
    if ramming:
        cast.hit(enemies, cast.rider(ramming), ramming)
    if enemies and cast.state.active == cast.user.handle:
        cast.fight.count("turn", cast.key)


@on(Hook.TURN_STARTS, mod("warden/defiant"))
def defiant(cast: Cast) -> None:
    if cast.user.injured:
        cast.heal([cast.user], cast.rider())


@on(Hook.TURN_ENDS, mod("warden/sweep"))
def sweep(cast: Cast) -> None:
    if not cast.state.tally("turn", "moves"):
        cast.stun(cast.close_to(cast.user))


@power("warden/bulwark")
def bulwark(cast: Cast) -> None:
    covered = cast.area(filter(cast.reaches, cast.state.standing(*FRIENDS)), kinds=FRIENDS)
    cast.afflict(covered, "bulwark", cast.this_round, cast.number("shield"))
    if reflective := cast.mod(REFLECTIVE):
        cast.afflict(covered, "reflective", cast.this_round, reflective.amount, reflective)


@power("warden/rush")
def rush(cast: Cast) -> None:
    for spot in cast.place():
        warden, carried = cast.user, _carried(cast)
        in_the_way = cast.area_at(*spots_between(cast.state, warden.spot, spot), spot)
        relocate(cast.fight, {unit.handle: spot for unit in (warden, *carried)}, "charges")
        cast.hit(in_the_way)
        cast.fight.fire(Hook.MOVED, warden.spot, spark=warden.handle)


@power("warden/crush-and-throw")
def crush_and_throw(cast: Cast) -> None:
    for crushed in cast.hit(cast.targets()):
        prompt = f"Throw {crushed.target.known_label} where?"
        if spot := cast.other_place("throw", prompt, cast.figures.lengthened(Band.NEAR), Band.NEAR, crushed.target):
            relocate(cast.fight, {crushed.target.handle: spot}, "is thrown")
            pin = cast.mod(PULL_PIN) if crushed.killed else None
            cast.hit(cast.around(crushed.target), cast.harm("corpse-blast" if pin else "blast"), pin)


@power("warden/over-here")
def over_here(cast: Cast) -> None:
    enemies = cast.area(cast.in_range())
    cast.heal([cast.user], cast.figures.sum("heal"))
    if "intimidation" in cast.flags:
        cast.rout((enemy for enemy in enemies if not enemy.block.elite), cast.mod(INTIMIDATION))
        enemies = [enemy for enemy in enemies if enemy.block.elite]
    cast.afflict(enemies, "taunted", Until(Ends.TURN_START, cast.user.handle))


@power("warden/earthquake")
def earthquake(cast: Cast) -> None:
    enemies = cast.targets()
    cast.hit(enemies)
    cast.stun(enemies)


def _carried(cast: Cast) -> list[Unit]:
    """Asks which ally in Warden's spot comes along, if Warden has Courier. A dormant ally can be carried too."""
    courier, warden = cast.mod(COURIER), cast.user
    if not courier:
        return []
    friends = (*cast.state.sparks, *cast.state.standing("thrall", "ally"))
    close = (ally for ally in friends if ally.spot == warden.spot and ally.handle != warden.handle)
    return cast.choose(courier.id, "Carry an ally along?", filter(on_field, close), optional=True)
