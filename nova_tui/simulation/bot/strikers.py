"""Estimates for the classes that mostly deal Harm: Pyre, Drifter, Scorch and Sanguine."""

from nova_tui.simulation.bot.estimates import NO_USE, Casting, Use, estimate
from nova_tui.simulation.bot.foes import Foe, Position
from nova_tui.systems.nova.names import AbilityKey
from nova_tui.systems.nova.state import Unit

#: What a point of Fuel is worth to a Spark that is running out.
_REFUEL = 0.9


@estimate("pyre/dash")
def dash(cast: Casting) -> Use:
    harm = cast.numbers["moved-harm" if cast.moved else "harm"]
    return cast.strike(harm, harm if "pyre/sweep" in cast.mods else 0)


@estimate("pyre/singe")
def singe(cast: Casting) -> Use:
    foes = cast.area()
    lit = 0.4 * cast.mods.get("pyre/lit", 0) * min(len(foes), cast.survey.budget)
    return Use(cast.hit_all(foes, cast.numbers["harm"]) + lit)


@estimate("pyre/finisher", "scorch/glory-and-flame")
def finisher(cast: Casting) -> Use:
    return Use(cast.hit_all((foe for foe in cast.area() if foe.unit.injured), cast.numbers["harm"]))


@estimate("pyre/tracer-round")
def tracer_round(cast: Casting) -> Use:
    harm, pins = cast.numbers["harm"], "pyre/pinned" in cast.mods
    return cast.best(lambda foe: cast.hit(foe, harm) + (foe.relief if pins and not cast.kills(foe, harm) else 0))


@estimate("drifter/fan-the-hammer", "pyre/firestorm", "voyager/sos-salvo", "warden/earthquake")
def plain_strike(cast: Casting) -> Use:
    return cast.strike(cast.numbers["harm"])


@estimate("drifter/hip-fire")
def hip_fire(cast: Casting) -> Use:
    harm = cast.numbers["harm"]
    return cast.strike(harm, harm if "drifter/explosive" in cast.mods else 0)


@estimate("drifter/duel")
def duel(cast: Casting) -> Use:
    harm = cast.numbers["harm"]
    on_a_kill = 1.5 if "drifter/deadeye" in cast.mods else 0.0

    def value_of(foe: Foe) -> float:
        shot_back = foe.profile.harm if foe.threat else 0
        return cast.hit(foe, harm) + (on_a_kill if cast.kills(foe, harm) else -shot_back)

    return cast.best(value_of)


@estimate("drifter/take-aim")
def take_aim(cast: Casting) -> Use:
    harm, ricochets = cast.numbers["harm"], "drifter/ricochet" in cast.mods

    def value_of(foe: Foe) -> float:
        others = cast.beside(foe)[:3] if ricochets and cast.kills(foe, harm) else []
        return cast.hit(foe, harm) + max([cast.hit(other, harm) for other in others], default=0.0)

    single = cast.best(value_of, most=1)
    if not single.words:
        return NO_USE
    spread = cast.strike(cast.numbers["spread-harm"])
    return spread if len(spread.words) > 1 and spread.value > single.value else single


@estimate("scorch/engulf")
def engulf(cast: Casting) -> Use:
    """Engulf burns each enemy once a round, and goes on through the next turn."""
    state, spark, harm = cast.survey.state, cast.spark, cast.numbers["harm"]
    foes, key = cast.area(), AbilityKey(cast.power.ability.id)
    burning = spark.has("engulf")
    fresh = [
        foe for foe in foes if not (burning and (cast.moved or state.tally("round", key, spark.handle, foe.handle)))
    ]
    survivors = [foe for foe in foes if not cast.kills(foe, harm)]
    return Use(cast.hit_all(fresh, harm) + 0.6 * cast.hit_all(survivors, harm))


@estimate("scorch/erupt")
def erupt(cast: Casting) -> Use:
    among = None
    if cast.survey.careful and cast.survey.state.rule("friendly-fire") == "on":
        others = {friend.spot for friend in cast.survey.friends if friend.handle != cast.spark.handle}
        among = [foe for foe in cast.targets() if foe.spot not in others and foe.spot != cast.place.spot]
    return cast.strike(cast.numbers["harm"], cast.numbers["blast"], among)


@estimate("scorch/snuff-out")
def snuff_out(cast: Casting) -> Use:
    return cast.strike(cast.numbers["harm"], among=[foe for foe in cast.targets() if foe.unit.injured])


@estimate("scorch/kindling")
def kindling(cast: Casting) -> Use:
    ranked = [(cast.hit(foe, cast.numbers["harm"]), foe.handle) for foe in cast.targets()]
    ranked += [_gift(cast, friend) for friend in cast.friends() if friend.kind != "thrall"]
    chosen = [pair for pair in sorted(ranked, reverse=True)[: cast.numbers["targets"]] if pair[0] > 0]
    return Use(sum(value for value, _ in chosen), tuple(word for _, word in chosen))


def _gift(cast: Casting, friend: Unit) -> tuple[float, str]:
    gift = cast.numbers["gift"]
    health = (cast.heal(friend, gift), f"{friend.handle}:health")
    return max(health, (_refuel(friend, gift), f"{friend.handle}:fuel")) if friend.kind == "spark" else health


def _refuel(unit: Unit, amount: int) -> float:
    return min(amount, unit.max_fuel - unit.fuel) * (_REFUEL if unit.fuel < 2 else _REFUEL / 3)


@estimate("sanguine/transfusion")
def transfusion(cast: Casting) -> Use:
    """Transfusion moves Health from an enemy to a friend beside it. That is not Harm, so nothing reduces it."""
    amount, best = cast.numbers["blood-health" if cast.power.blood else "health"], NO_USE
    friends = cast.friends()
    for foe in cast.area():
        close = [
            one for one in friends if foe.spot == (cast.place.spot if one.handle == cast.spark.handle else one.spot)
        ]
        if close and foe.unit.max_health:
            receiver = max(close, key=lambda friend: cast.heal(friend, amount))
            value = cast.survey.loss(foe, amount, Position("", cast.place.step))
            best = max(best, Use(value + cast.heal(receiver, min(amount, foe.health)), (foe.handle, receiver.handle)))
    return best


@estimate("sanguine/siphon")
def siphon(cast: Casting) -> Use:
    harm, heal = cast.numbers["harm"], cast.numbers["heal"]
    if not cast.power.blood:
        use = cast.strike(harm)
        return use._replace(value=use.value + cast.heal(cast.spark, heal * len(use.words)))
    drained = [foe for foe in cast.area() if cast.hit(foe, harm)]
    repaid = 0.8 if cast.power.pays_blood and drained else 0.0
    return Use(cast.hit_all(drained, harm) + cast.heal(cast.spark, heal * len(drained)) + repaid)


@estimate("sanguine/blood-blade")
def blood_blade(cast: Casting) -> Use:
    foes, paid = cast.area(), int(cast.power.pays_blood)
    harm = cast.numbers["blood-harm" if cast.power.blood else "harm"]
    best = Use(cast.hit_all(foes, harm) - cast.bleed(cast.numbers["price"] + paid) + cast.bleed(paid))
    honed = next((mod for mod in cast.spark.sheet.mods if mod.behaviour == "sanguine/honed-blood"), None)
    if honed and honed.behaviour in cast.mods and not paid:
        for amount in range(2, min(cast.spark.health, 6)):
            best = max(best, Use(cast.hit_all(foes, amount) - cast.bleed(amount), (), ((honed.id, str(amount)),)))
    return best


@estimate("sanguine/cauldron")
def cauldron(cast: Casting) -> Use:
    survey, harm = cast.survey, cast.numbers["blood-harm" if cast.power.blood else "harm"]
    best = NO_USE
    for spot in cast.spots():
        landing = Position(spot, survey.state.spots[spot])
        value = sum(survey.hit(foe, harm, landing, cast.spark) for foe in survey.at(spot))
        best = max(best, Use(value - cast.detour(landing), (spot,)))
    return best
