"""Drifter (p. 24, R29, R47)."""

from collections.abc import Iterator

from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import plural
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.blocks import BANDS, Band
from nova_tui.systems.nova.prep.keywords import read_band
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import durations
from nova_tui.systems.nova.reducers.cascade import supernova
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.fight import Order
from nova_tui.systems.nova.reducers.harm import Hit, change_fuel, strike
from nova_tui.systems.nova.reducers.hooks import POWERS, Hook, mod, on, passive, power
from nova_tui.systems.nova.state import Offer, Unit

BULLET_HELL = "drifter/bullet-hell"
EXPLOSIVE, DEADEYE, RICOCHET = mod("drifter/explosive"), mod("drifter/deadeye"), mod("drifter/ricochet")


@on(Hook.TURN_ENDS, passive("drifter/empty-clip"))
def empty_clip(cast: Cast) -> None:
    if cast.spark.fuel:
        return
    aims = any(ability.behaviour == BULLET_HELL for ability in cast.spark.sheet.abilities)
    question = Pick(cast.key, f"{cast.name}: fire the Supernova?", (Choice("yes", "Fire"),), optional=True)
    for answer in cast.fight.run.pick(question, menu=_Bands(cast, empty_too=True) if aims else None)[:1]:
        if fired := supernova(cast.fight, cast.spark, cast.name):
            if aims:
                _fill_band(fired, BANDS[answer])
            else:
                POWERS[fired.ability.behaviour](fired)
        mods = "".join(f" ({mod.name})" for mod in cast.figures.mods)
        change_fuel(cast.fight, cast.spark, cast.number("refill"), cast.name + mods)


@power("drifter/fan-the-hammer")
def fan_the_hammer(cast: Cast) -> None:
    cast.hit(cast.targets())


@power("drifter/hip-fire")
def hip_fire(cast: Cast) -> None:
    explosive = cast.mod(EXPLOSIVE)
    cast.strike(cast.hits_with_spread(cast.targets(spreads=bool(explosive)), cast.harm(), explosive))


@power("drifter/duel")
def duel(cast: Cast) -> None:
    for landed in cast.hit(cast.targets()):
        enemy, deadeye = landed.target, cast.mod(DEADEYE)
        if not landed.killed and enemy.block.attacks and not sums.why_idle(cast.state, enemy):
            shot = sums.dealt(cast.state, enemy, sums.strongest(enemy))
            strike(cast.fight, [Hit(cast.spark, shot, f"{enemy.name} shoots back", enemy.handle, enemy, enemy)])
        elif landed.killed and deadeye and not cast.times():
            cast.count()
            until, text = (
                durations.through_this_turn(cast.state, cast.spark),
                f"{cast.name} again, for free ({deadeye.name})",
            )
            cast.offer(Offer(cast.ability.id, cast.spark.handle, text, until, waives=("action", "fuel")))


@power("drifter/take-aim")
def take_aim(cast: Cast) -> None:
    targets = cast.targets(up_to=True)
    landed = cast.hit(targets, cast.harm("spread-harm" if targets[1:] else "harm"))
    if (ricochet := cast.mod(RICOCHET)) and len(targets) == 1 and any(one.killed for one in landed):
        prompt = f"{ricochet.name} hits whom?"
        cast.later(
            lambda: cast.hit(cast.choose(ricochet.id, prompt, cast.close_to(*targets)), mod=ricochet), Order.RIDER
        )


@power(BULLET_HELL)
def bullet_hell(cast: Cast) -> None:
    for name in cast.fight.run.pick(Pick(cast.key, f"{cast.name} fills which band?"), cast.words(1), _Bands(cast))[:1]:
        _fill_band(cast, BANDS[name])


class _Bands:
    """Any band can be named; those with enemies in them are the candidates."""

    def __init__(self, cast: Cast, empty_too: bool = False) -> None:
        self._cast, self._empty_too = cast, empty_too

    def choices(self) -> Iterator[Choice]:
        return (self.resolve(one.id) for one in Band if self._empty_too or _in_band(self._cast, one))

    def resolve(self, word: str) -> Choice:
        named = read_band(word)
        warning = "Beyond is out of a Spark's range" * (named == Band.BEYOND)
        return Choice(named.id, str(named), plural(len(_in_band(self._cast, named)), "enemy", "enemies"), "", warning)


def _in_band(cast: Cast, wanted: Band) -> list[Unit]:
    return [enemy for enemy in cast.state.enemies if band(cast.state, cast.spark, enemy) == wanted]


def _fill_band(cast: Cast, wanted: Band) -> None:
    cast.hit(_in_band(cast, wanted))
