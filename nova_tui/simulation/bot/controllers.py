"""Estimates for the classes that mostly hinder: Warden, Infernal, Voyager, Pox and Grim."""

from nova_tui.simulation.bot.estimates import NO_USE, Casting, Use, estimate
from nova_tui.simulation.bot.foes import Foe, Position
from nova_tui.simulation.bot.survey import Survey
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.state import Unit

#: The place that an Infection harms from. It is no spot, so the Harm reaches a flier.
_NOWHERE = Position("", 0)
#: A Spark with no more Health than this is worth taking out of danger.
_FRAIL = 3


@estimate("warden/bulwark")
def bulwark(cast: Casting) -> Use:
    """Bulwark is worth little unless it covers everyone, since the GM simply attacks whoever is left uncovered."""
    survey = cast.survey
    covered = sum(one.handle == cast.spark.handle or cast.reaches(one.spot) for one in survey.friends)
    share = 1.0 if covered == len(survey.friends) and survey.careful else 0.3 * covered / len(survey.friends)
    each = 0.6 * cast.mods.get("warden/reflective", 0)
    return Use(share * sum(min(foe.threat, cast.numbers["shield"]) + each for foe in survey.attackers()))


@estimate("warden/rush")
def rush(cast: Casting) -> Use:
    survey, best = cast.survey, NO_USE
    riders = survey.friends if "warden/courier" in cast.mods else [cast.spark]
    goals = [errand.spot for rider in riders if (errand := survey.aims.errands.get(rider.handle))]
    for spot in (*cast.spots(), *filter(cast.reaches, goals)):
        landing, there = Position(spot, survey.state.spots[spot]), survey.at(spot)
        value = sum(survey.hit(foe, cast.numbers["harm"], landing, cast.spark) for foe in there)
        stun = 0.0 if cast.moved else max((foe.relief for foe in there), default=0.0)
        lift, passenger = _best_passenger(cast, landing)
        options = (("courier", passenger),) if passenger else ()
        best = max(best, Use(value + stun + lift - cast.detour(landing), (spot,), options))
    return best


def _best_passenger(cast: Casting, landing: Position) -> tuple[float, str]:
    """Whom Courier should carry along, if anyone, and what that is worth."""
    survey, best = cast.survey, (0.0, "")
    if "warden/courier" not in cast.mods or not survey.careful:
        return best
    for friend in survey.friends:
        is_close = friend.spot == cast.place.spot and friend.handle != cast.spark.handle
        if not is_close or friend.kind == "decoy" or friend.handle in survey.state.escorts:
            continue
        if (value := _lift(survey, friend, landing, survey.at(landing.spot))) > best[0]:
            best = (value, friend.handle)
    return best


def _lift(survey: Survey, friend: Unit, landing: Position, company: list[Foe]) -> float:
    """The value of putting a friend elsewhere, among `company`: nearer its goal, out of danger, or into the fight."""
    value = survey.way_left(friend, survey.place(friend)) - survey.way_left(friend, landing)
    left_behind = survey.at(friend.spot)
    if friend.handle in survey.aims.wards or (friend.kind == "spark" and friend.health <= _FRAIL):
        return value + 0.5 * (sum(foe.threat for foe in left_behind) - sum(foe.threat for foe in company))
    is_idle = not left_behind and not survey.state.tally("round", "turns", friend.handle)
    return value + (0.5 if is_idle and company else 0.0)


@estimate("warden/crush-and-throw")
def crush_and_throw(cast: Casting) -> Use:
    survey, harm, pin = cast.survey, cast.numbers["harm"], "warden/pull-pin" in cast.mods
    if not (targets := cast.targets()):
        return NO_USE
    near = [spot for spot, there in survey.by_spot.items() if there[0].steps_from(cast.place) == 1]

    def best_landing(blast: int) -> tuple[float, str]:
        return max([(0.0, "none"), *((cast.hit_all(survey.at(spot), blast), spot) for spot in near)])

    alive = best_landing(cast.numbers["blast"])
    dead = best_landing(cast.numbers["corpse-blast"]) if pin else alive
    best = NO_USE
    for foe in targets:
        value, spot = dead if cast.kills(foe, harm) else alive
        best = max(best, Use(cast.hit(foe, harm) + value, (foe.handle,), (("throw", spot),)))
    return best


@estimate("warden/over-here")
def over_here(cast: Casting) -> Use:
    survey, spark, foes = cast.survey, cast.spark, cast.area()
    healed = cast.heal(spark, cast.numbers["heal"])
    if "warden/intimidation" in cast.mods:
        return Use(healed + survey.stop(foe for foe in foes if not foe.unit.block.elite), ("intimidation",))
    drawn = sum(foe.threat for foe in survey.attackers() if foe in foes)
    frail = any(
        one.handle in survey.aims.wards or (one.kind == "spark" and one.health <= _FRAIL) for one in survey.friends
    )
    sturdy = min(spark.max_health, spark.health + cast.numbers["heal"]) > drawn
    return Use(healed + (0.5 * drawn if survey.careful and frail and sturdy else 0.0))


def _damning(cast: Casting, foe: Foe, harm: int) -> float:
    """The value of a hit, and of the Damnation that a survivor carries."""
    value = cast.hit(foe, harm) if harm else 0.0
    if (harm and cast.kills(foe, harm)) or not foe.profile.harm or foe.unit.has("damned"):
        return value
    backlash = 0.25 * cast.survey.hit(foe, 2 * foe.profile.harm + 2, _NOWHERE)
    # A Damned enemy that is left free to attack deals 1 more.
    return value + backlash - (0.7 if harm and foe.threat >= 1 and cast.survey.careful else 0.0)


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
        if there := cast.survey.at(spot):
            value = sum(_damning(cast, foe, cast.numbers["harm"]) for foe in there)
            value -= _drawn_in_to_expire(cast, there)
            if "infernal/fissure" not in cast.mods:
                best = max(best, Use(value, (there[0].handle,)))
            elif spot != cast.place.spot:
                best = max(best, Use(value, (spot,)))
    return best


def _drawn_in_to_expire(cast: Casting, foes: list[Foe]) -> float:
    """The cost of Brimstone's survivors coming Close, where one with Expire dies of its Damnation among the squad."""
    if not cast.survey.careful:
        return 0.0
    survivors = [foe for foe in foes if foe.threat and not cast.kills(foe, cast.numbers["harm"])]
    blasts = sorted((foe.profile.expire.harm for foe in survivors), reverse=True)
    return 2.0 * sum(blasts[: cast.survey.budget])


@estimate("infernal/banish")
def banish(cast: Casting) -> Use:
    """A Banished enemy cannot be hurt meanwhile, which matters only if there is nobody else to hurt."""
    if len(cast.survey.enemies) < 3:
        return NO_USE
    return cast.best(lambda foe: 1.2 * foe.relief, cast.area())


@estimate("infernal/sinners-snare")
def sinners_snare(cast: Casting) -> Use:
    foes = sorted(cast.area(), key=lambda foe: -foe.relief)
    foes = [foe for foe in foes if foe.relief and cast.survey.can_stun(foe)][: cast.numbers["targets"]]
    value = cast.survey.stop(foes) + sum(_damning(cast, foe, 0) for foe in foes)
    if bind := cast.mods.get("infernal/bind-them"):
        value += cast.hit_all((foe for foe in foes if foe.unit.has("damned")), bind)
    return Use(value, tuple(foe.handle for foe in foes))


@estimate("voyager/seek")
def seek(cast: Casting) -> Use:
    """Seek is worth more for each Spark that has yet to act."""
    state, locks = cast.survey.state, "voyager/lockdown" in cast.mods
    to_come = (
        sum(not state.tally("round", "turns", spark.handle) for spark in state.awake) if cast.survey.careful else 0
    )

    def value_of(foe: Foe) -> float:
        hits = min(to_come, foe.health // 3)
        return 0.7 * hits * cast.numbers["extra"] + (foe.relief if locks else 0.0)

    return cast.best(value_of, [foe for foe in cast.survey.having("marked") if cast.reaches(foe.spot)])


@estimate("voyager/destroy")
def destroy(cast: Casting) -> Use:
    marked = cast.survey.having("marked")
    value = cast.hit_all(marked, cast.numbers["harm"])
    if splash := cast.mods.get("voyager/splash"):
        value += cast.hit_all({other.handle: other for foe in marked for other in cast.beside(foe)}.values(), splash)
    return Use(value)


@estimate("voyager/holospark")
def holospark(cast: Casting) -> Use:
    return Use(cast.survey.stop(cast.survey.having("marked")), ("near" if cast.power.furthest else cast.spark.handle,))


@estimate("voyager/swap")
def swap(cast: Casting) -> Use:
    marked = [foe for foe in cast.survey.having("marked") if cast.reaches(foe.spot)]
    survey = cast.survey
    best = cast.best(lambda foe: -cast.detour(Position(foe.spot, foe.step)), marked, most=1)
    if "voyager/matchmaker" not in cast.mods or not survey.careful:
        return best
    others = [spark for spark in survey.state.awake if spark.handle != cast.spark.handle]
    for foe in marked:
        for other in others:
            if other.spot != foe.spot:
                value = _lift(survey, other, Position(foe.spot, foe.step), cast.beside(foe))
                best = max(best, Use(value, (foe.handle,), (("matchmaker", other.handle),)))
    return best


def _infecting(cast: Casting, foe: Foe) -> float:
    """The value of Infecting an enemy, which harms it from the next turn on, for about two rounds."""
    if foe.unit.has("infected"):
        return 0.0
    if foe.handle in cast.survey.aims.spared:
        return cast.survey.loss(foe, foe.health, _NOWHERE)
    each_turn = 1 + sum(mod.adds.get("harm", 0) for mod in cast.spark.sheet.mods if mod.ability == "virulent")
    landed = foe.takes(each_turn, _NOWHERE)
    return 0.6 * cast.survey.loss(foe, 2 * landed, _NOWHERE) if landed else 0.0


@estimate("pox/infect")
def infect(cast: Casting) -> Use:
    panics = "pox/adrenal" in cast.mods
    return cast.best(lambda foe: _infecting(cast, foe) + (cast.survey.panic(foe)[0] if panics else 0.0), cast.area())


@estimate("pox/spread")
def spread(cast: Casting) -> Use:
    def value_of(carrier: Foe) -> float:
        fresh = [foe for foe in cast.beside(carrier) if not foe.unit.has("infected")]
        linked = cast.hit(carrier, len(fresh)) if fresh and "pox/viral-link" in cast.mods else 0.0
        return sum(_infecting(cast, foe) for foe in fresh) + linked

    carriers = {foe.spot: foe for foe in cast.survey.having("infected") if cast.reaches(foe.spot)}
    return cast.best(value_of, carriers.values())


@estimate("pox/symptomatic")
def symptomatic(cast: Casting) -> Use:
    survey, amount = cast.survey, cast.numbers["amount"]
    infected = survey.having("infected")
    values = {
        "weak": 0.8 * sum(min(amount, foe.threat) for foe in survey.attackers() if foe in infected),
        "frail": 0.4 * amount * min(len(infected), 3) if survey.careful else 0.0,
        "immobile": survey.stop(foe for foe in infected if _needs_to_move(cast, foe)),
    }
    if "pox/clouded" in cast.mods:
        values["clouded"] = survey.stop(foe for foe in infected if _gap(cast, foe) > 1)
    always_on = [mod.choice for mod in cast.spark.sheet.mods if mod.behaviour == "pox/evolved"]
    return max(Use(value, (effect,)) for effect, value in values.items() if effect not in always_on)


def _gap(cast: Casting, foe: Foe) -> int:
    """The steps between an enemy and the nearest of the squad."""
    survey = cast.survey
    return min(
        foe.steps_from(cast.place if one.handle == cast.spark.handle else survey.place(one)) for one in survey.friends
    )


def _needs_to_move(cast: Casting, foe: Foe) -> bool:
    return _gap(cast, foe) >= foe.reach or foe.handle in cast.survey.aims.errands


@estimate("pox/fight-or-flight")
def fight_or_flight(cast: Casting) -> Use:
    infected = cast.survey.having("infected")
    if "pox/dual-strand" in cast.mods:
        return Use(sum(cast.survey.lashing_out(foe) for foe in infected) + cast.survey.stop(infected))
    panics = [(foe, *cast.survey.panic(foe)) for foe in infected]
    fights = sum(value for _, value, outcome in panics if outcome == "fight")
    flights = cast.survey.stop(foe for foe, _, outcome in panics if outcome == "flight")
    return Use(fights + flights)


def _thralls(cast: Casting) -> list[Unit]:
    return [one for one in cast.survey.friends if one.kind == "thrall" and one.owner == cast.spark.handle]


@estimate("grim/pull-strings")
def pull_strings(cast: Casting) -> Use:
    survey, attacks, doomed = cast.survey, [], set[str]()
    for thrall in _thralls(cast):
        harm = sums.strongest(thrall)
        close = [foe for foe in survey.by_spot.get(thrall.spot, ()) if foe.handle not in doomed]
        if close and cast.reaches(thrall.spot):
            victim = max(close, key=lambda foe: survey.hit(foe, harm, survey.place(thrall)))
            attacks.append((survey.hit(victim, harm, survey.place(thrall)), f"{thrall.handle}:{victim.handle}"))
            if victim.takes(harm, survey.place(thrall)) >= victim.health:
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
        [one for one in cast.friends() if one.kind == "spark"] if not cast.survey.careful else cast.survey.state.awake
    )
    health = min(thrall.max_health, sum(max(0, min(4, one.max_health) - one.health) for one in sparks))
    fuel = min(thrall.max_health - health, sum(max(0, 3 - one.fuel) for one in sparks))
    return Use(0.9 * health + 0.8 * fuel, (thrall.handle,), (("health", str(health)),))


@estimate("grim/possess")
def possess(cast: Casting) -> Use:
    return cast.strike(cast.numbers["harm"], cast.mods.get("grim/horrified", 0))


@estimate("grim/haunt")
def haunt(cast: Casting) -> Use:
    survey, spots = cast.survey, {thrall.spot for thrall in _thralls(cast)}
    others = (one for one in survey.friends if one.kind == "spark" and one.handle != cast.spark.handle)
    rallies = survey.careful and "grim/rallying-cry" in cast.mods and any(one.spot in spots for one in others)
    return Use(survey.stop(foe for foe in survey.enemies if foe.spot in spots) + (2.0 if rallies else 0.0))
