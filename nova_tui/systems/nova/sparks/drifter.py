"""Drifter (p. 24, R29, R47)."""

from collections.abc import Iterator
from functools import partial

from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import plural
from nova_tui.systems.nova.bands import read_band
from nova_tui.systems.nova.blocks import BANDS, Band, Mod
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers.abilities.cascade import supernova
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.enemies import keywords
from nova_tui.systems.nova.reducers.harm.harm import Hit, change_fuel, strike
from nova_tui.systems.nova.reducers.hooks import POWERS, Hook, mod, on, passive, power
from nova_tui.systems.nova.sparks.pox_symptoms import clouded_from
from nova_tui.systems.nova.state import Offer, Unit

BULLET_HELL = "drifter/bullet-hell"
EXPLOSIVE, DEADEYE, RICOCHET = mod("drifter/explosive"), mod("drifter/deadeye"), mod("drifter/ricochet")


@on(Hook.TURN_ENDS, passive("drifter/empty-clip"))
def empty_clip(cast: Cast) -> None:
    if not cast.user.fuel and _fires_supernova(cast):
        mods = "".join(f" ({mod.name})" for mod in cast.figures.mods)
        change_fuel(cast.fight, cast.user, cast.number("refill"), cast.name + mods)


@power("drifter/fan-the-hammer")
def fan_the_hammer(cast: Cast) -> None:
    cast.hit(cast.targets())


@power("drifter/hip-fire")
def hip_fire(cast: Cast) -> None:
    cast.hit_targets(cast.harm(), spread_by=cast.mod(EXPLOSIVE))


@power("drifter/duel")
def duel(cast: Cast) -> None:
    for landed in cast.hit(cast.targets()):
        if not landed.killed:
            _shoot_back(cast, landed.target)
        elif (deadeye := cast.mod(DEADEYE)) and not cast.times():
            cast.count()
            text = f"{cast.name} again, for free ({deadeye.name})"
            cast.offer(Offer(cast.ability.id, cast.user.handle, text, cast.this_turn, waives=("action", "fuel")))


@power("drifter/take-aim")
def take_aim(cast: Cast) -> None:
    targets = cast.targets(up_to=True)
    if len(targets) > 1:
        cast.hit(targets, cast.harm("spread-harm"))
        return
    for landed in cast.hit(targets):
        if landed.killed and (ricochet := cast.mod(RICOCHET)):
            cast.later(partial(_ricochet, cast, ricochet, landed.target))


@power(BULLET_HELL)
def bullet_hell(cast: Cast) -> None:
    question = cast.own(Pick(cast.key, f"{cast.name} fills which band?"))
    for name in cast.fight.run.pick(question, cast.words(1), _Bands(cast)):
        cast.hit(_in_band(cast, BANDS[name]))


def _fires_supernova(cast: Cast) -> bool:
    """Asks whether to fire the Supernova, and fires it. The answer is a band for Bullet Hell, or else `yes`."""
    aims = any(ability.behaviour == BULLET_HELL for ability in cast.user.sheet.abilities)
    question = Pick(cast.key, f"{cast.name}: fire the Supernova?", (Choice("yes", "Fire"),), optional=True)
    answers = cast.fight.run.pick(cast.own(question), menu=_Bands(cast, empty_too=True) if aims else None)
    if answers and (fired := supernova(cast.fight, cast.user, cast.name)):
        if aims:
            fired.hit(_in_band(fired, BANDS[answers[0]]))
            cast.fight.fire(Hook.USED, fired)
        else:
            POWERS[fired.ability.behaviour](fired)
    return bool(answers)


def _shoot_back(cast: Cast, enemy: Unit) -> None:
    if enemy.block.attacks and not sums.why_idle(cast.state, enemy) and not clouded_from(enemy, cast.user):
        shot = sums.dealt(cast.state, enemy, sums.strongest(enemy))
        hit = Hit(cast.user, shot, "shoots back", enemy.handle, enemy, enemy, agent=enemy.handle)
        keywords.wound(cast.fight, enemy, strike(cast.fight, [hit]))


def _ricochet(cast: Cast, ricochet: Mod, victim: Unit) -> None:
    struck = cast.choose(
        ricochet.id, f"{ricochet.name} hits whom?", cast.close_to(victim), target=victim, futile=cast.unharmed()
    )
    cast.hit(struck, mod=ricochet)


class _Bands:
    """The menu of bands for Bullet Hell. Any band can be named, but only bands with enemies are listed."""

    def __init__(self, cast: Cast, empty_too: bool = False) -> None:
        self._cast, self._empty_too = cast, empty_too

    def choices(self) -> Iterator[Choice]:
        return (self.resolve(one.id) for one in Band if self._empty_too or _in_band(self._cast, one))

    def resolve(self, word: str) -> Choice:
        named = read_band(word)
        warning = "Beyond is out of a Spark's range" if named == Band.BEYOND else ""
        return Choice(
            named.id,
            str(named),
            plural(len(_in_band(self._cast, named)), "enemy", "enemies"),
            "",
            warning,
            futile=self._why_futile(named),
        )

    def _why_futile(self, named: Band) -> str:
        reasons = list(map(self._cast.unharmed(), _in_band(self._cast, named)))
        return reasons[0] if reasons and all(reasons) else ""


def _in_band(cast: Cast, wanted: Band) -> list[Unit]:
    return [enemy for enemy in cast.state.enemies if band(cast.state, cast.user, enemy) == wanted]
