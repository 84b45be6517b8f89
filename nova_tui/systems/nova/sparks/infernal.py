"""Infernal (p. 28, R39, R40)."""

from functools import partial

from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.ranges import spots_between
from nova_tui.systems.nova.reducers import durations
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.harm import kill
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power
from nova_tui.systems.nova.state import Condition, Unit, Until

ETERNAL, DANCE, TOLL = mod("infernal/eternal"), mod("infernal/dance-with-the-devil"), mod("infernal/toll")
FISSURE, BIND_THEM = mod("infernal/fissure"), mod("infernal/bind-them")


@on(Hook.TOUCHED, passive("infernal/damnation"))
def damnation(cast: Cast, enemies: list[Unit]) -> None:
    eternal = cast.mod(ETERNAL)
    # The detail tells the attack rule that this one is not used up.
    until, detail = (Until(), "lasting") if eternal else (durations.USED, "")
    cast.afflict(enemies, "damned", until, cast.number("extra"), eternal, detail)


@on(Hook.TURN_STARTS, DANCE)
def dance_begins(cast: Cast) -> None:
    dance_with_the_devil(cast, [cast.spark])


@on(Hook.TOUCHED, DANCE)
@on(Hook.ARRIVED, DANCE)
def dance_with_the_devil(cast: Cast, arrivals: list[Unit]) -> None:
    def burn() -> None:
        partners = (enemy for enemy in cast.met(arrivals, cast.close_to(cast.spark)) if enemy.has("damned"))
        cast.once_a_round(partners, lambda enemies: cast.hit(enemies, cast.rider()))

    cast.later(burn)


@power("infernal/hellfire")
def hellfire(cast: Cast) -> None:
    def explode(corpse: Unit) -> None:
        cast.hit(cast.area(cast.close_to(corpse)), cast.harm("blast"))

    for landed in cast.hit(cast.targets()):
        if landed.killed:
            cast.later(partial(explode, landed.target))


@power("infernal/brimstone")
def brimstone(cast: Cast) -> None:
    if cast.mod(FISSURE):
        ends = cast.place(cast.number("targets"))
        line = [spot for end in ends for spot in (*spots_between(cast.state, cast.spark.spot, end), end)]
        enemies = cast.area(cast.at(*line)) if ends else []
    else:
        targets = cast.targets(spreads=True)
        enemies = [*targets, *(cast.area(cast.close_to(*targets)) if targets else ())]
    landed = cast.hit({enemy.handle: enemy for enemy in enemies}.values())
    cast.afflict((one.target for one in landed if one.harm), "close-only", cast.this_round)


@power("infernal/banish")
def banish(cast: Cast) -> None:
    for enemy in cast.targets():
        cast.afflict([enemy], "banished", durations.through_next_turn(cast.state, cast.spark))
        cast.fight.emit(e.StatusChanged(enemy.handle, "banished"))


@on(Hook.ENDS, mod("infernal/rift-tear"), lasting=True)
def rift_tear(cast: Cast, enemy: Unit, condition: Condition) -> None:
    if condition.name == "banished":
        cast.hit(cast.close_to(enemy), cast.figures.sum("rift"))


@power("infernal/sinners-snare")
def sinners_snare(cast: Cast) -> None:
    targets = cast.targets()
    cast.stun(targets)
    if bind := cast.mod(BIND_THEM):
        cast.hit((enemy for enemy in targets if enemy.has("damned")), cast.rider(bind), bind)


@power("infernal/final-judgement")
def final_judgement(cast: Cast) -> None:
    toll = cast.mod(TOLL)
    judged = [*cast.in_range(), *(cast.with_condition("damned") if toll else ())]
    spared = cast.state.rule("judge-elites") == "off"
    for enemy in cast.area(enemy for enemy in judged if not (spared and enemy.block.elite)):
        if toll and not cast.reaches(enemy):
            cast.fight.emit(e.Noted("action", f"pays the {toll.name}", enemy.handle))
        kill(cast.fight, enemy, cast.spark.handle)
