"""What an active Power costs: its flags, the action and the Fuel (R10, R19, R24)."""

from typing import NamedTuple

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Choice, Pick
from nova_tui.core.run import Asked
from nova_tui.core.text import slug, titled, whole_number
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.reducers.abilities import actions
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm.harm import change_fuel
from nova_tui.systems.nova.reducers.hooks import OVERCLOCK, PREPPED, SWITCHES, Switch
from nova_tui.systems.nova.reducers.turns.triggers import traits
from nova_tui.systems.nova.state import Offer, State, Unit


def read_flags(cast: Cast) -> None:
    owned = _switches(cast)
    cast.flags = cast.fight.args.flags(**{switch.flag: _label(cast, switch) for switch in owned})
    for switch in SWITCHES.values():
        if switch not in owned:
            _refuse_flag(cast, switch)
    cast.figures.overclocks = _overclocks(cast)
    if cast.figures.overclocks:
        cast.flags.add(SWITCHES[OVERCLOCK].flag)
    for switch, giver in owned.items():
        if switch.flag in cast.flags:
            warn_if_disrupted(cast, giver)


def _label(cast: Cast, switch: Switch) -> str:
    price = switch.price(cast)
    return f"{switch.label} ({price})" if price else switch.label


class Price(NamedTuple):
    fuel: int
    action: bool
    #: What makes the Power cheaper.
    prepped: Mod | None
    offer: Offer | None


def price_of(state: State, figures: sheets.Figures) -> Price:
    prepped = next((mod for mod in figures.mods if mod.behaviour == PREPPED and _is_first_use(state, figures)), None)
    offer = _cheaper_offer(state, figures)
    # An offer that would only save the action is kept for the next Power.
    if prepped and offer and "fuel" not in offer.waives:
        offer = None
    fuel = figures.overclocks if offer and "fuel" in offer.waives else figures.cost
    return Price(fuel, not (offer or prepped), prepped, offer)


def why_no_fuel(spark: Unit, power: str, cost: int) -> str:
    return f"{power} costs {cost} Fuel, and {spark.name} has {spark.fuel}" if cost > spark.fuel else ""


def pay(cast: Cast) -> None:
    price = price_of(cast.state, cast.figures)
    _announce(cast, price.prepped, price.offer)
    warn_if_disrupted(cast, cast.ability)
    if price.offer:
        cast.offer(price.offer, wanted=False)
    if price.action:
        actions.spend_action(cast.fight, cast.user, power=True)
    else:
        actions.require_turn(cast.fight, cast.user)
    if _is_first_use(cast.state, cast.figures):
        cast.fight.count("combat", "used", cast.user.handle, cast.ability.id)
    _spend_fuel(cast, price.fuel)


def warn_if_disrupted(cast: Cast, part: Ability | Mod) -> None:
    if part.id in sheets.disrupted(cast.state, cast.user):
        cast.fight.warn(f"{part.name} is Disrupted")


def _switches(cast: Cast) -> dict[Switch, Ability | Mod]:
    """The flags that this Power can carry, each with the passive or the mod that gives it."""
    return {
        SWITCHES[behaviour]: mod or ability
        for behaviour, ability, mod in traits(cast.user, SWITCHES)
        if cast.ability.kind == "power" and (mod is None or mod.ability == cast.ability.id)
    }


def _refuse_flag(cast: Cast, switch: Switch) -> None:
    is_a_name = switch.flag in cast.state.units or switch.flag in cast.state.spots
    if switch.flag in map(slug, cast.fight.args.words) and not is_a_name:
        raise Refusal(f"{cast.user.name}'s {cast.name} has no {switch.label}")


def _overclocks(cast: Cast) -> int:
    """How many times the Power is Overclocked. Each copy of the mod may be used once, for 1 more Fuel."""
    fight, flag = cast.fight, SWITCHES[OVERCLOCK].flag
    copies = sum((mod.behaviour, mod.ability) == (OVERCLOCK, cast.ability.id) for mod in cast.user.sheet.mods)
    typed = fight.args.option(flag)
    if typed is None:
        if flag in cast.flags and copies > 1 and fight.on_screen and not fight.run.context.again:
            choices = (Choice(str(n), f"×{2**n} Harm", f"{n} more Fuel") for n in range(1, copies + 1))
            raise Asked(cast.own(Pick(flag, "Overclock how hard?", tuple(choices))))
        return 1 if flag in cast.flags else 0
    times = 0 if slug(typed) == NONE else whole_number(typed, flag)
    if times > copies:
        raise Refusal(f"{cast.user.name}'s {cast.name} has {copies or 'no'} Overclock")
    if not times:
        cast.flags.discard(flag)
    return times


def _is_first_use(state: State, figures: sheets.Figures) -> bool:
    return state.fighting and not state.tally("combat", "used", figures.user.handle, figures.ability.id)


def _cheaper_offer(state: State, figures: sheets.Figures) -> Offer | None:
    """An offer of this Power, or else of any Power, at less than the usual cost."""
    waivers = [offer for offer in state.offers if offer.spark == figures.user.handle and offer.waives]
    return next((offer for name in (figures.ability.id, "") for offer in waivers if offer.ability == name), None)


def _announce(cast: Cast, prepped: Mod | None, offer: Offer | None) -> None:
    notes = [mod.name for mod in cast.figures.mods if "cost" in (*mod.sets, *mod.adds) or mod is prepped]
    notes += ["on offer"] if offer else []
    cast.fight.emit(e.Used(cast.user.handle, cast.name, notes=(*notes, *map(titled, sorted(cast.flags)))))


def _spend_fuel(cast: Cast, cost: int) -> None:
    before = cast.user.fuel
    cast.fight.warn(why_no_fuel(cast.user, cast.name, cost))
    change_fuel(cast.fight, cast.user, -cost, spent=True)
    cast.figures.fuel = before if cast.state.rule("current-fuel") == "before" else cast.user.fuel
