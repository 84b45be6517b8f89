"""`use`: a Power with its cost, or something that is on offer."""

from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.run import Asked
from nova_tui.core.text import slug, titled, unknown, whole_number
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import panels, sheets
from nova_tui.systems.nova.blocks import Ability
from nova_tui.systems.nova.reducers import actions, hooks
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import change_fuel
from nova_tui.systems.nova.reducers.hooks import OVERCLOCK, PREPPED
from nova_tui.systems.nova.reducers.triggers import traits
from nova_tui.systems.nova.state import Offer, Unit


def use(fight: Fight) -> None:
    by = fight.unit_option("by")
    if by and by.kind != "spark":
        raise Refusal(f"{by.label} is not a Spark")
    menu = _Abilities(fight, by)
    if not fight.args.words and next(menu.choices(), None) is None:
        raise Refusal("nothing is on offer, and there is no Spark to use a Power")
    name = fight.run.choose(Pick("ability", "Use what?", automatic=False), fight.args.take(), menu)
    spark = by or _user(fight, name, [spark for spark in fight.state.sparks if name in _usable(spark)])
    if spark.handle != fight.state.active:
        fight.args.keep("by", spark.handle)
    ability = spark.sheet.ability(name)
    if ability and ability.kind != "passive":
        _use_power(fight, spark, ability)
    else:
        _react(fight, spark, name)


class _Abilities:
    def __init__(self, fight: Fight, by: Unit | None) -> None:
        self._state = fight.state
        self._sparks = [by] if by else fight.state.sparks

    def choices(self) -> Iterator[Choice]:
        state, found = self._state, {}
        handles = [spark.handle for spark in self._sparks]
        for offer in panels.open_offers(state):
            if offer.ability in hooks.REACTIONS and offer.spark in handles:
                found[offer.ability] = Choice(offer.ability, titled(offer.ability), offer.text, offer.spark)
        for spark in sorted(self._sparks, key=lambda spark: spark.handle != state.active):
            if spark.handle == state.active or not state.active or len(handles) == 1:
                for power, option in zip(spark.sheet.powers, panels.powers(state, spark), strict=True):
                    found.setdefault(power.id, Choice(power.id, power.name, f"{spark.name} · {option.text}"))
        return iter(found.values())

    def resolve(self, word: str) -> Choice:
        known = [name for spark in self._sparks for name in _usable(spark)]
        if slug(word) in known:
            return Choice(slug(word), word)
        if passives := [ability for spark in self._sparks if (ability := spark.sheet.ability(slug(word)))]:
            raise Refusal(f"{passives[0].name} is a passive, and fires by itself")
        raise unknown("Power", word, known)


def _usable(spark: Unit) -> list[str]:
    abilities = [ability.id for ability in spark.sheet.abilities if ability.kind != "passive"]
    behaviours = {part.behaviour for part in spark.sheet.abilities} | {mod.behaviour for mod in spark.sheet.mods}
    return abilities + [name for name, reaction in hooks.REACTIONS.items() if reaction.behaviour in behaviours]


def _user(fight: Fight, name: str, sparks: list[Unit]) -> Unit:
    """Those to whom it is on offer come first, then the active Spark, then those awake."""
    offered = {offer.spark for offer in panels.open_offers(fight.state) if offer.ability == name}
    for preferred in (offered, {fight.state.active}, {spark.handle for spark in fight.state.awake}):
        sparks = [spark for spark in sparks if spark.handle in preferred] or sparks
    if len(sparks) > 1:
        choices = tuple(Choice(spark.handle, spark.name, unit=spark.handle) for spark in sparks)
        raise Asked(Pick("by", f"Who uses {titled(name)}?", choices))
    return sparks[0]


def _react(fight: Fight, spark: Unit, name: str) -> None:
    reaction = hooks.REACTIONS[name]
    _, ability, mod = next(traits(spark, [reaction.behaviour]))
    if not spark.standing:
        fight.warn(f"{spark.name} is {spark.status}")
    if (mod or ability).id in sheets.disrupted(fight.state, spark) and ability.kind != "power":
        fight.warn(f"{(mod or ability).name} is Disrupted")
    cast = Cast(fight, spark, ability, mod)
    cast.typed = True
    fight.emit(e.Used(spark.handle, titled(name)))
    reaction.call(cast)


def _use_power(fight: Fight, spark: Unit, ability: Ability) -> None:
    cast = Cast(fight, spark, ability)
    cast.typed = True
    _read_flags(cast)
    if ability.kind == "supernova":
        fight.warn(f"{ability.name} is a Supernova, and fires when {spark.name} falls")
        fight.emit(e.Used(spark.handle, ability.name, supernova=True))
    else:
        _pay(cast)
    hooks.POWERS[ability.behaviour](cast)


def _read_flags(cast: Cast) -> None:
    fight, spark, ability = cast.fight, cast.spark, cast.ability
    owned = {}
    for behaviour, part, mod in traits(spark, hooks.SWITCHES):
        if ability.kind == "power" and (mod.ability == ability.id if mod else part.kind == "passive"):
            owned[hooks.SWITCHES[behaviour][0]] = (hooks.SWITCHES[behaviour][1], mod or part)
    cast.flags = fight.args.flags(**{flag: label for flag, (label, _) in owned.items()})
    for flag, label in hooks.SWITCHES.values():
        if flag in map(slug, fight.args.words) and flag not in (*owned, *fight.state.units, *fight.state.spots):
            raise Refusal(f"{spark.name}'s {ability.name} has no {label}")
    cast.figures.overclocks = _overclocks(cast)
    for flag in sorted(cast.flags):
        if owned[flag][1].id in sheets.disrupted(fight.state, spark):
            fight.warn(f"{owned[flag][1].name} is Disrupted")


def _overclocks(cast: Cast) -> int:
    """Each copy may be used once, for 1 more Fuel (R19)."""
    fight = cast.fight
    copies = sum((mod.behaviour, mod.ability) == (OVERCLOCK, cast.ability.id) for mod in cast.spark.sheet.mods)
    typed = fight.args.option("overclock")
    if typed is None and "overclock" in cast.flags and copies > 1 and fight.on_screen and not fight.run.setting.again:
        choices = tuple(Choice(str(times), f"×{2**times} Harm", f"{times} more Fuel") for times in range(1, copies + 1))
        raise Asked(Pick("overclock", "Overclock how hard?", choices))
    times = (
        int("overclock" in cast.flags) if typed is None else 0 if typed == "none" else whole_number(typed, "overclock")
    )
    if times > copies:
        raise Refusal(f"{cast.spark.name}'s {cast.ability.name} has {copies or 'no'} Overclock")
    if times:
        cast.flags.add("overclock")
    return times


def _pay(cast: Cast) -> None:
    fight, state, spark, ability = cast.fight, cast.state, cast.spark, cast.ability
    offer = _waiver(cast)
    prepped = cast.mod(PREPPED) if not offer and not state.tally("combat", "used", spark.handle, ability.id) else None
    cost = cast.figures.overclocks if offer and "fuel" in offer.waives else cast.figures.cost
    cheaper = [mod.name for mod in cast.figures.mods if "cost" in mod.sets or "cost" in mod.adds]
    notes = (
        *cheaper,
        *[prepped.name if prepped else ""] * bool(prepped and state.fighting),
        *["on offer"] * bool(offer),
    )
    fight.emit(e.Used(spark.handle, ability.name, notes=(*notes, *map(titled, sorted(cast.flags)))))
    if ability.id in sheets.disrupted(state, spark):
        fight.warn(f"{ability.name} is Disrupted")
    if offer:
        fight.emit(e.OfferClosed(offer))
    if offer or prepped:
        actions.require_turn(fight, spark)
    else:
        actions.spend_action(fight, spark, power=True)
    if state.fighting and not state.tally("combat", "used", spark.handle, ability.id):
        fight.count("combat", "used", spark.handle, ability.id)
    if cost > spark.fuel:
        fight.warn(f"{ability.name} costs {cost} Fuel, and {spark.name} has {spark.fuel}")
    change_fuel(fight, spark, -cost, spent=True)
    cast.figures.fuel = spark.fuel if state.rule("current-fuel") == "before" else cast.spark.fuel


def _waiver(cast: Cast) -> Offer | None:
    offers = (offer for offer in cast.state.offers if offer.waives and offer.spark == cast.spark.handle)
    return next((offer for offer in offers if offer.ability in ("", cast.ability.id)), None)
