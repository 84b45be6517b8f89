"""Infernal (p. 28, R39, R40)."""

from functools import partial

from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.ranges import spots_between
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power
from nova_tui.systems.nova.state import Condition, Unit, Until

ETERNAL, DANCE, TOLL = mod("infernal/eternal"), mod("infernal/dance-with-the-devil"), mod("infernal/toll")
FISSURE, BIND_THEM = mod("infernal/fissure"), mod("infernal/bind-them")
#: The detail that tells the attack rule not to use up Damned.
_LASTING = "lasting"


@on(Hook.TOUCHED, passive("infernal/damnation"))
def damnation(cast: Cast, enemies: list[Unit]) -> None:
    if eternal := cast.mod(ETERNAL):
        cast.afflict(enemies, "damned", Until(), cast.number("extra"), eternal, _LASTING)
    else:
        cast.afflict(enemies, "damned", durations.USED, cast.number("extra"))


@on(Hook.SETTLED, ETERNAL)
def eternal(cast: Cast) -> None:
    """Makes Damned last on an enemy that the GM tagged by hand, as it does on the enemies that Infernal damns."""
    for enemy in cast.with_condition("damned"):
        [damned] = enemy.held("damned")
        if not damned.ability and damned.until == durations.USED:
            durations.lift(cast.fight, enemy, [damned], quiet=True)
            cast.afflict([enemy], "damned", Until(), damned.amount, detail=_LASTING)


@on(Hook.TURN_STARTS, DANCE)
def dance_begins(cast: Cast) -> None:
    dance_with_the_devil(cast, [cast.user])


@on(Hook.TOUCHED, DANCE)
@on(Hook.ARRIVED, DANCE)
def dance_with_the_devil(cast: Cast, arrivals: list[Unit]) -> None:
    def burn() -> None:
        partners = (enemy for enemy in cast.met(arrivals, cast.close_to(cast.user)) if enemy.has("damned"))
        cast.hit_once_a_round(partners, cast.rider())

    cast.later(burn)


@power("infernal/hellfire")
def hellfire(cast: Cast) -> None:
    def explode(corpse: Unit) -> None:
        cast.hit(cast.around(corpse), cast.harm("blast"))

    for landed in cast.hit(cast.targets()):
        if landed.killed:
            cast.later(partial(explode, landed.target))


@power("infernal/brimstone")
def brimstone(cast: Cast) -> None:
    if cast.mod(FISSURE):
        enemies = _along_fissure(cast)
    else:
        enemies = cast.targets(spreads=True)
        enemies += [enemy for enemy in cast.around(*enemies) if enemy not in enemies]
    landed = cast.hit(enemies)
    cast.afflict((one.target for one in landed if one.harm), "close-only", cast.this_round)


@power("infernal/banish")
def banish(cast: Cast) -> None:
    for enemy in cast.targets():
        cast.afflict([enemy], "banished", cast.through_next_turn)
        cast.fight.emit(e.StatusChanged(enemy.handle, "banished"))


@on(Hook.ENDS, mod("infernal/rift-tear"), lasting=True)
def rift_tear(cast: Cast, enemy: Unit, condition: Condition) -> None:
    if condition.name == "banished":
        # The hit is queued, so that it lands once all the enemies that return together are back.
        cast.later(lambda: cast.hit(cast.close_to(enemy), cast.figures.sum("rift")))


@power("infernal/sinners-snare")
def sinners_snare(cast: Cast) -> None:
    targets = cast.targets()
    already_damned = [enemy for enemy in targets if enemy.has("damned")]
    cast.stun(targets)
    if bind := cast.mod(BIND_THEM):
        cast.hit(already_damned, cast.rider(bind), bind)


@power("infernal/final-judgement")
def final_judgement(cast: Cast) -> None:
    toll = cast.mod(TOLL)
    judged = [*cast.in_range(), *(cast.with_condition("damned") if toll else ())]
    spared = cast.state.rule("judge-elites") == "off"
    for enemy in cast.area(enemy for enemy in judged if not (spared and enemy.block.elite)):
        if toll and not cast.reaches(enemy):
            cast.tell(enemy, f"pays the {toll.name}")
        cast.kill(enemy)


def _along_fissure(cast: Cast) -> list[Unit]:
    """The enemies on the fissure's line, which includes its far end but not Infernal's own spot (R7)."""
    ends = cast.place(cast.number("targets"))
    between = [spot for end in ends for spot in spots_between(cast.state, cast.user.spot, end)]
    return cast.area_at(*between, *ends) if ends else []
