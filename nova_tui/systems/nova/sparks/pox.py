"""Pox, and how its Infection spreads and harms (p. 20, R46)."""

from collections.abc import Iterable

from nova_tui.core.run import Asked
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.abilities.aim import already
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.harm.harm import Hit
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, reaction
from nova_tui.systems.nova.reducers.menus import no_fault
from nova_tui.systems.nova.sparks.pox_panic import adrenal, why_not_infected
from nova_tui.systems.nova.sparks.pox_symptoms import refresh_symptoms
from nova_tui.systems.nova.state import Offer, Unit, Until

VIRULENT, VECTOR = passive("pox/virulent"), mod("pox/vector")
ADRENAL, VIRAL_LINK = mod("pox/adrenal"), mod("pox/viral-link")
_INFECTED = already("infected")


@on(Hook.FIGHT_STARTS, VIRULENT)
def outbreak(cast: Cast) -> None:
    targets = cast.targets(futile=_INFECTED)
    _infect(cast, targets)
    lurking = any(unit.kind == "enemy" and unit.standing and unit.hidden for unit in cast.state.units.values())
    if lurking and not targets and not cast.in_range():
        cast.fight.count("combat", cast.key, cast.user.handle)
        cast.fight.remind(f"{cast.name} waits for an enemy to show itself", cast.user)


@on(Hook.SETTLED, VIRULENT)
def late_outbreak(cast: Cast) -> None:
    """Makes the opening Infection late, if the fight began with every target hidden."""
    if cast.state.tally("combat", cast.key, cast.user.handle) and cast.in_range():
        cast.fight.count("combat", cast.key, cast.user.handle, by=-1)
        try:
            _infect(cast, cast.targets(futile=_INFECTED))
        except Asked:
            if cast.fight.on_screen:
                raise
            # Scripts for 1.0 reveal enemies with no answer to this question, and must still run.
            cast.fight.remind(f"{cast.name} infects nobody, since {cast.key}= does not say whom", cast.user)


@on(Hook.TURN_STARTS, VIRULENT)
def virulent(cast: Cast) -> None:
    """Harms every Infected enemy. The hits have no origin, so they reach a flier (R33)."""
    refresh_symptoms(cast)
    cast.strike([Hit(enemy, cast.harm(), cast.name, cast.user.handle) for enemy in cast.with_condition("infected")])


@power("pox/infect")
def infect(cast: Cast) -> None:
    jolt = cast.mod(ADRENAL)
    targets = cast.targets(futile=no_fault if jolt else _INFECTED)
    _infect(cast, targets)
    if jolt:
        adrenal(cast, jolt, targets)


@power("pox/spread")
def spread(cast: Cast) -> None:
    def futile(carrier: Unit) -> str:
        return "" if any(not enemy.has("infected") for enemy in cast.close_to(carrier)) else "nobody to spread to"

    carriers = cast.targets(why_not_infected, spreads=True, futile=futile)
    fresh = [enemy for enemy in cast.around(*carriers) if not enemy.has("infected")]
    _infect(cast, fresh)
    if link := cast.mod(VIRAL_LINK):
        hits = []
        for carrier in carriers:
            if count := sum(enemy.spot == carrier.spot for enemy in fresh):
                hits += cast.hits([carrier], Sum.of(count, "newly Infected"), link)
        cast.strike(hits)


@power("pox/patient-zero")
def patient_zero(cast: Cast) -> None:
    infected = cast.with_condition("infected")
    cast.hit(cast.area(infected), Sum.of(len(infected), "Infected"))
    for unit, condition in durations.held_anywhere(cast.state, lambda held: held.name == "infected"):
        durations.lift(cast.fight, unit, [condition])
    refresh_symptoms(cast)


@on(Hook.SETTLED, VECTOR)
def offer_vector(cast: Cast) -> None:
    healthy = any(not enemy.has("infected") for enemy in cast.close_to(cast.user))
    offer = Offer("vector", cast.user.handle, "Infect a Close enemy", Until())
    cast.offer(offer, cast.state.fighting and healthy and not cast.times())


@reaction("vector", VECTOR)
def vector(cast: Cast) -> None:
    def fault(enemy: Unit) -> str:
        return "" if enemy.spot == cast.user.spot else f"{enemy.label} is not Close"

    cast.spend_this_rounds_use()
    _infect(cast, cast.targets(fault, futile=_INFECTED))


def _infect(cast: Cast, enemies: Iterable[Unit]) -> None:
    cast.afflict(enemies, "infected", Until())
    refresh_symptoms(cast)
