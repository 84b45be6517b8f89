"""Estimates for the classes that mostly hinder: Warden, Infernal, Voyager, Pox and Grim."""

from nova_tui.simulation.bot.estimates import NO_USE, Casting, Use, estimate
from nova_tui.simulation.bot.field import Foe, Place
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.state import Unit

#: An Infection harms from no spot, so it reaches a flier.
_NOWHERE = Place("", 0)


@estimate("warden/bulwark")
def bulwark(cast: Casting) -> Use:
    """The GM simply attacks whoever is left uncovered."""
    field = cast.field
    covered = sum(one.handle == cast.spark.handle or cast.reaches(one.spot) for one in field.friends)
    share = 1.0 if covered == len(field.friends) and field.careful else 0.3 * covered / len(field.friends)
    each = 0.6 * cast.mods.get("warden/reflective", 0)
    return Use(share * sum(min(foe.threat, cast.numbers["shield"]) + each for foe in field.attackers()))


@estimate("warden/rush")
def rush(cast: Casting) -> Use:
    field, best = cast.field, NO_USE
    errand = field.aims.errands.get(cast.spark.handle)
    for spot in (*cast.spots(), *([errand.spot] if errand and cast.reaches(errand.spot) else [])):
        landing, there = Place(spot, field.state.spots[spot]), field.at(spot)
        value = sum(field.hit(foe, cast.numbers["harm"], landing, cast.spark) for foe in there)
        stun = 0.0 if cast.moved else max((foe.relief for foe in there), default=0.0)
        best = max(best, Use(value + stun - cast.detour(landing), (spot,)))
    return best


@estimate("warden/crush-and-throw")
def crush_and_throw(cast: Casting) -> Use:
    field, harm, pin = cast.field, cast.numbers["harm"], "warden/pull-pin" in cast.mods
    if not (targets := cast.targets()):
        return NO_USE
    near = [spot for spot, there in field.by_spot.items() if there[0].steps_from(cast.place) == 1]

    def best_landing(blast: int) -> tuple[float, str]:
        return max([(0.0, "none"), *((cast.hit_all(field.at(spot), blast), spot) for spot in near)])

    alive = best_landing(cast.numbers["blast"])
    dead = best_landing(cast.numbers["corpse-blast"]) if pin else alive
    best = NO_USE
    for foe in targets:
        value, spot = dead if cast.kills(foe, harm) else alive
        best = max(best, Use(cast.hit(foe, harm) + value, (foe.handle,), (("throw", spot),)))
    return best


@estimate("warden/over-here")
def over_here(cast: Casting) -> Use:
    field, spark, foes = cast.field, cast.spark, cast.area()
    healed = cast.heal(spark, cast.numbers["heal"])
    if "warden/intimidation" in cast.mods:
        return Use(healed + field.stop(foe for foe in foes if not foe.unit.block.elite), ("intimidation",))
    drawn = sum(foe.threat for foe in field.attackers() if foe in foes)
    frail = any(one.handle in field.aims.wards or (one.kind == "spark" and one.health <= 3) for one in field.friends)
    sturdy = min(spark.max_health, spark.health + cast.numbers["heal"]) > drawn
    return Use(healed + (0.5 * drawn if field.careful and frail and sturdy else 0.0))


def _damning(cast: Casting, foe: Foe, harm: int) -> float:
    """A hit, and the Damnation that a survivor carries."""
    value = cast.hit(foe, harm) if harm else 0.0
    if (harm and cast.kills(foe, harm)) or not foe.profile.harm or foe.unit.has("damned"):
        return value
    return value + 0.2 * cast.field.hit(foe, 2 * foe.profile.harm + 2, _NOWHERE)


@estimate("infernal/hellfire")
def hellfire(cast: Casting) -> Use:
    harm, blast = cast.numbers["harm"], cast.numbers["blast"]
    return cast.best(
        lambda foe: _damning(cast, foe, harm) + (cast.hit_all(cast.beside(foe), blast) if cast.kills(foe, harm) else 0)
    )


@estimate("infernal/brimstone")
def brimstone(cast: Casting) -> Use:
    best = NO_USE
    for spot in cast.spots():
        if there := cast.field.at(spot):
            value = sum(_damning(cast, foe, cast.numbers["harm"]) for foe in there)
            if "infernal/fissure" not in cast.mods:
                best = max(best, Use(value, (there[0].handle,)))
            elif spot != cast.place.spot:
                best = max(best, Use(value, (spot,)))
    return best


@estimate("infernal/banish")
def banish(cast: Casting) -> Use:
    """It cannot be hurt meanwhile, which matters only if there is nobody else to hurt."""
    if len(cast.field.enemies) < 3:
        return NO_USE
    return cast.best(lambda foe: 1.2 * foe.relief, cast.area())


@estimate("infernal/sinners-snare")
def sinners_snare(cast: Casting) -> Use:
    foes = sorted(cast.area(), key=lambda foe: -foe.relief)
    foes = [foe for foe in foes if foe.relief and cast.field.can_stun(foe)][: cast.numbers["targets"]]
    value = cast.field.stop(foes) + sum(_damning(cast, foe, 0) for foe in foes)
    if bind := cast.mods.get("infernal/bind-them"):
        value += cast.hit_all((foe for foe in foes if foe.unit.has("damned")), bind)
    return Use(value, tuple(foe.handle for foe in foes))


@estimate("voyager/seek")
def seek(cast: Casting) -> Use:
    """Each Spark still to come may add to it."""
    state, locks = cast.field.state, "voyager/lockdown" in cast.mods
    to_come = sum(not state.tally("round", "turns", spark.handle) for spark in state.awake) if cast.field.careful else 0

    def value_of(foe: Foe) -> float:
        hits = min(to_come, foe.health // 3)
        return 0.7 * hits * cast.numbers["extra"] + (foe.relief if locks else 0.0)

    return cast.best(value_of, [foe for foe in cast.field.having("marked") if cast.reaches(foe.spot)])


@estimate("voyager/destroy")
def destroy(cast: Casting) -> Use:
    marked = cast.field.having("marked")
    value = cast.hit_all(marked, cast.numbers["harm"])
    if splash := cast.mods.get("voyager/splash"):
        value += cast.hit_all({other.handle: other for foe in marked for other in cast.beside(foe)}.values(), splash)
    return Use(value)


@estimate("voyager/holospark")
def holospark(cast: Casting) -> Use:
    return Use(cast.field.stop(cast.field.having("marked")), ("near" if cast.power.furthest else cast.spark.handle,))


@estimate("voyager/swap")
def swap(cast: Casting) -> Use:
    marked = [foe for foe in cast.field.having("marked") if cast.reaches(foe.spot)]
    return cast.best(lambda foe: -cast.detour(Place(foe.spot, foe.step)), marked, most=1)


def _infecting(cast: Casting, foe: Foe) -> float:
    """It harms from the next turn on, for about two rounds."""
    if foe.unit.has("infected"):
        return 0.0
    if foe.handle in cast.field.aims.spared:
        return cast.field.hit(foe, foe.health - foe.extra, _NOWHERE)
    each_turn = 1 + sum(mod.adds.get("harm", 0) for mod in cast.spark.sheet.mods if mod.ability == "virulent")
    return 0.6 * cast.field.hit(foe, 2 * (each_turn + foe.extra) - foe.extra, _NOWHERE)


@estimate("pox/infect")
def infect(cast: Casting) -> Use:
    panics = "pox/adrenal" in cast.mods
    return cast.best(lambda foe: _infecting(cast, foe) + (_panic(cast, foe)[0] if panics else 0.0), cast.area())


@estimate("pox/spread")
def spread(cast: Casting) -> Use:
    def value_of(carrier: Foe) -> float:
        fresh = [foe for foe in cast.beside(carrier) if not foe.unit.has("infected")]
        linked = cast.hit(carrier, len(fresh)) if fresh and "pox/viral-link" in cast.mods else 0.0
        return sum(_infecting(cast, foe) for foe in fresh) + linked

    carriers = {foe.spot: foe for foe in cast.field.having("infected") if cast.reaches(foe.spot)}
    return cast.best(value_of, carriers.values())


@estimate("pox/symptomatic")
def symptomatic(cast: Casting) -> Use:
    field, amount = cast.field, cast.numbers["amount"]
    infected = field.having("infected")
    values = {
        "weak": 0.8 * sum(min(amount, foe.threat) for foe in field.attackers() if foe in infected),
        "frail": 0.4 * amount * min(len(infected), 3) if field.careful else 0.0,
        "immobile": field.stop(foe for foe in infected if _needs_to_move(cast, foe)),
    }
    if "pox/clouded" in cast.mods:
        values["clouded"] = field.stop(foe for foe in infected if _gap(cast, foe) > 1)
    always_on = [mod.choice for mod in cast.spark.sheet.mods if mod.behaviour == "pox/evolved"]
    return max(Use(value, (effect,)) for effect, value in values.items() if effect not in always_on)


def _gap(cast: Casting, foe: Foe) -> int:
    """The steps between an enemy and the nearest of the squad."""
    field = cast.field
    return min(
        foe.steps_from(cast.place if one.handle == cast.spark.handle else field.place(one)) for one in field.friends
    )


def _needs_to_move(cast: Casting, foe: Foe) -> bool:
    return _gap(cast, foe) >= foe.reach or foe.handle in cast.field.aims.errands


@estimate("pox/fight-or-flight")
def fight_or_flight(cast: Casting) -> Use:
    infected = cast.field.having("infected")
    if "pox/dual-strand" in cast.mods:
        return Use(sum(_lashing_out(cast, foe) for foe in infected) + cast.field.stop(infected))
    panics = [(foe, *_panic(cast, foe)) for foe in infected]
    fights = sum(value for _, value, outcome in panics if outcome == "fight")
    flights = cast.field.stop(foe for foe, _, outcome in panics if outcome == "flight")
    return Use(fights + flights, tuple(f"{foe.handle}:{outcome}" for foe, _, outcome in panics))


def _panic(cast: Casting, foe: Foe) -> tuple[float, str]:
    return max((_lashing_out(cast, foe), "fight"), (foe.relief, "flight"))


def _lashing_out(cast: Casting, foe: Foe) -> float:
    place = Place(foe.spot, foe.step)
    others = [other for other in cast.field.enemies if other is not foe]
    if not others:
        return 0.0
    victim = min(others, key=lambda other: other.steps_from(place))
    return 0.9 * cast.field.hit(victim, sums.strongest(foe.unit), place)


def _thralls(cast: Casting) -> list[Unit]:
    return [one for one in cast.field.friends if one.kind == "thrall" and one.owner == cast.spark.handle]


@estimate("grim/pull-strings")
def pull_strings(cast: Casting) -> Use:
    field, attacks, doomed = cast.field, [], set[str]()
    for thrall in _thralls(cast):
        harm = sums.strongest(thrall)
        close = [foe for foe in field.by_spot.get(thrall.spot, ()) if foe.handle not in doomed]
        if close and cast.reaches(thrall.spot):
            victim = max(close, key=lambda foe: field.hit(foe, harm, field.place(thrall)))
            attacks.append((field.hit(victim, harm, field.place(thrall)), f"{thrall.handle}:{victim.handle}"))
            if harm + victim.extra >= victim.health:
                doomed.add(victim.handle)
    chosen = sorted(attacks, reverse=True)[: cast.numbers["targets"]]
    return Use(sum(value for value, _ in chosen), tuple(pair for _, pair in chosen))


@estimate("grim/siphon")
def siphon(cast: Casting) -> Use:
    close = [thrall for thrall in _thralls(cast) if cast.reaches(thrall.spot)]
    if not close:
        return NO_USE
    thrall = max(close, key=lambda one: one.max_health)
    sparks = (
        [one for one in cast.friends() if one.kind == "spark"] if not cast.field.careful else cast.field.state.awake
    )
    health = min(thrall.max_health, sum(max(0, min(4, one.max_health) - one.health) for one in sparks))
    fuel = min(thrall.max_health - health, sum(max(0, 3 - one.fuel) for one in sparks))
    return Use(0.9 * health + 0.8 * fuel, (thrall.handle,), (("health", str(health)),))


@estimate("grim/possess")
def possess(cast: Casting) -> Use:
    return cast.strike(cast.numbers["harm"], cast.mods.get("grim/horrified", 0))


@estimate("grim/haunt")
def haunt(cast: Casting) -> Use:
    field, spots = cast.field, {thrall.spot for thrall in _thralls(cast)}
    others = (one for one in field.friends if one.kind == "spark" and one.handle != cast.spark.handle)
    rallies = field.careful and "grim/rallying-cry" in cast.mods and any(one.spot in spots for one in others)
    return Use(field.stop(foe for foe in field.enemies if foe.spot in spots) + (2.0 if rallies else 0.0))
