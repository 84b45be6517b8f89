"""Sanguine (p. 26, R30, R48)."""

from nova_tui.core.questions import Number, Pick
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Band, Mod
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.ranges import spots_between
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.harm.harm import lose_health, revive
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, switch
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.reducers.turns.triggers import traits
from nova_tui.systems.nova.state import FRIENDS, Offer, Unit, Until

BLOOD_BORN = switch(passive("sanguine/blood-born"), "blood", "Blood effect", lambda cast: _price_in_words(cast))
SIPHON, UNDEAD = "sanguine/siphon", "sanguine/undead"
REBORN, MOBILE_GRAVE = mod("sanguine/reborn"), mod("sanguine/mobile-grave")
BLOOD_SOAKED, DONOR, REFRESHING = mod("sanguine/blood-soaked"), mod("sanguine/donor"), mod("sanguine/refreshing")
HONED_BLOOD, WAR_PATH = mod("sanguine/honed-blood"), mod("sanguine/war-path")


@power("sanguine/transfusion")
def transfusion(cast: Cast) -> None:
    amount = cast.number("blood-health" if _blood(cast) else "health")
    giver = _giver_or_receiver(cast, cast.key, "Who gives Health?", None)
    receiver = giver and _giver_or_receiver(cast, "receiver", f"Who gets {giver.known_label}'s Health?", giver)
    if giver and receiver and giver.handle != receiver.handle:
        moved = Sum.of(lose_health(cast.fight, giver, amount, cast.name, cast.user.handle))
        donor = cast.mod(DONOR) if receiver.kind in ("spark", "ally") else None
        cast.heal([receiver], moved.times(2, donor.name) if donor else moved)


@power(SIPHON)
def siphon(cast: Cast, reborn: bool = False) -> None:
    blood = reborn or _blood(cast)
    landed = cast.hit(cast.area(cast.in_range()) if blood else cast.targets())
    drained = [one for one in landed if one.harm or not blood]
    cast.heal([cast.user], Sum.of(len(drained) * cast.number("heal")))
    if (refreshing := cast.mod(REFRESHING)) and any(one.killed for one in landed):
        text = f"use another Power ({refreshing.name})"
        cast.offer(Offer("", cast.user.handle, text, cast.this_turn, waives=("action",)))


@power("sanguine/blood-blade")
def blood_blade(cast: Cast) -> None:
    price, harm = cast.number("price"), _harm(cast)
    if (honed := cast.mod(HONED_BLOOD)) and (amount := _honed_by(cast, honed)):
        price, harm = amount, cast.figures.boosted(Sum.of(amount, honed.name))
    _pay(cast, price, cast.name)
    cast.hit(cast.area(cast.in_range()), harm)


@power("sanguine/cauldron")
def cauldron(cast: Cast) -> None:
    harm, war_path = _harm(cast), cast.mod(WAR_PATH)
    for spot in cast.place():
        passed = cast.at(*spots_between(cast.state, cast.user.spot, spot)) if war_path else []
        there = cast.area_at(spot)
        relocate(cast.fight, {cast.user.handle: spot}, "swarms")
        cast.strike(cast.hits(passed, cast.rider(war_path), war_path) + cast.hits(there, harm))


@power(UNDEAD)
def undead(cast: Cast) -> None:
    cast.afflict([cast.user], "undead", Until())


@on(Hook.SETTLED, UNDEAD, lasting=True)
def end_undead_if_revived(cast: Cast) -> None:
    """Ends Undead if Sanguine has been revived before it could rise."""
    if cast.user.status != "dormant":
        durations.lift(cast.fight, cast.user, cast.user.held("undead"), quiet=True)


@on(Hook.ROUND_STARTS, UNDEAD, lasting=True)
def rise(cast: Cast) -> None:
    fight, sanguine = cast.fight, cast.user
    if not _get_up(cast):
        return
    cast.occasion = cast.name
    if (grave := cast.mod(MOBILE_GRAVE)) and (spot := cast.other_place(grave.id, "Rise somewhere else?", Band.NEAR)):
        relocate(fight, {sanguine.handle: spot}, "rises")
    fight.count("round", "action-used", sanguine.handle)
    for _, ability, _ in traits(sanguine, [SIPHON]):
        reborn = cast.mod(REBORN)
        fight.emit(e.Used(sanguine.handle, ability.name, notes=(cast.name, reborn.name) if reborn else (cast.name,)))
        feeding = Cast(fight, cast.user, ability)
        feeding.occasion = cast.occasion
        siphon(feeding, reborn=bool(reborn))


@on(Hook.FIGHT_ENDS, UNDEAD, lasting=True)
def rise_after_the_fight(cast: Cast) -> None:
    """Sanguine still rises if the fight ends first, but does not Siphon."""
    _get_up(cast)


def _get_up(cast: Cast) -> bool:
    if not (cast.user.status == "dormant" and cast.user.has("undead")):
        return False
    revive(cast.fight, cast.user, cast.name)
    end_undead_if_revived(cast)
    return True


def _harm(cast: Cast) -> Sum:
    return cast.harm("blood-harm", "Blood") if _blood(cast) else cast.harm()


def _honed_by(cast: Cast, honed: Mod) -> int:
    prompt = "Lose how much Health, to deal as much? 0 is the usual blade"
    return cast.fight.run.number(cast.own(Number(honed.id, prompt, default=0, optional=True)))


def _blood(cast: Cast) -> bool:
    """Returns whether the Blood effect is on, and pays for it if so."""
    if soaked := cast.mod(BLOOD_SOAKED):
        cast.tell(cast.user, f"has the Blood effect for free ({soaked.name})")
        return True
    if "blood" in cast.flags:
        born = _blood_born(cast)
        _pay(cast, born.number("price"), born.ability.name)
    return "blood" in cast.flags


def _blood_born(cast: Cast) -> sheets.Figures:
    _, born, _ = next(traits(cast.user, [BLOOD_BORN]))
    return sheets.Figures(cast.state, cast.user, born)


def _price_in_words(cast: Cast) -> str:
    return "free, and always on" if cast.mod(BLOOD_SOAKED) else f"{_blood_born(cast).number('price')} Health"


def _pay(cast: Cast, price: int, why: str) -> None:
    if price > cast.user.health:
        cast.fight.warn(f"{why} costs {price} Health, and {cast.user.name} has {cast.user.health}")
    lose_health(cast.fight, cast.user, price, why)


def _giver_or_receiver(cast: Cast, key: str, prompt: str, giver: Unit | None) -> Unit | None:
    def fault(unit: Unit) -> str:
        if giver and unit.handle == giver.handle:
            return f"{unit.label} cannot give to itself"
        if giver and unit.spot != giver.spot:
            return f"{unit.label} is not Close to {giver.label}"
        return cast.why_not_reach(unit)

    def futile(unit: Unit) -> str:
        return "Health is full" if giver and not unit.injured else ""

    menu = Units(cast.fight, ("enemy", *FRIENDS), fault, viewer=cast.user, futile=futile)
    picked = menu.pick(cast.own(Pick(key, prompt), giver), cast.words(1))
    return next((unit for unit in picked if unit.standing), None)
