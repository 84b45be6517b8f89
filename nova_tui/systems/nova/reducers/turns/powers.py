"""`use`: a Power with its cost, or something that is on offer."""

from collections.abc import Callable, Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.events import Event
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.run import Asked
from nova_tui.core.text import slug, titled, unknown
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Ability
from nova_tui.systems.nova.reducers import hooks
from nova_tui.systems.nova.reducers.abilities.bonuses import Bonus
from nova_tui.systems.nova.reducers.abilities.cascade import settle
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm.auras import is_from_aura
from nova_tui.systems.nova.reducers.turns import costs
from nova_tui.systems.nova.reducers.turns.triggers import traits
from nova_tui.systems.nova.state import Unit
from nova_tui.systems.nova.views import panels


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
        found: dict[str, Choice] = {}
        for choice in (*self._on_offer(), *self._powers()):
            found.setdefault(choice.value, choice)
        return iter(found.values())

    def _on_offer(self) -> Iterator[Choice]:
        handles = {spark.handle for spark in self._sparks}
        for offer in panels.open_offers(self._state):
            if offer.ability in hooks.REACTIONS and offer.spark in handles:
                yield Choice(offer.ability, titled(offer.ability), offer.text)

    def _powers(self) -> Iterator[Choice]:
        active = [spark for spark in self._sparks if spark.handle == self._state.active]
        for spark in active or self._sparks:
            for power, option in zip(spark.sheet.powers, panels.powers(self._state, spark), strict=True):
                yield Choice(power.id, power.name, f"{spark.name} · {option.text}")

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
    """The Spark that uses an ability: one that has it on offer, else the active Spark, else one that is awake."""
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
    cast = Cast(fight, spark, ability, mod, typed=True)
    if mod or ability.kind == "passive":
        costs.warn_if_disrupted(cast, mod or ability)
    fight.emit(e.Used(spark.handle, titled(name)))
    _carry_out(cast, reaction.call)


def _use_power(fight: Fight, spark: Unit, ability: Ability) -> None:
    cast = Cast(fight, spark, ability, typed=True)
    costs.read_flags(cast)
    if ability.kind != "supernova":
        costs.pay(cast)
    elif not cast.offers(ability.id):
        # A Supernova that is on offer has been announced already, and its player is trying it out.
        fight.warn(f"{ability.name} is a Supernova, and fires when {spark.name} falls")
        fight.emit(e.Used(spark.handle, ability.name, supernova=True))
    paid = len(fight.run.events)
    _carry_out(cast, hooks.POWERS[ability.behaviour])
    if fight.on_screen:
        _mention_if_wasted(cast, paid)


def _mention_if_wasted(cast: Cast, paid: int) -> None:
    """Tells the GM if a Power would do nothing. `paid` counts the events up to and including the Power's cost."""

    def has_effect() -> bool:
        return any(_is_effect(event, cast.user) for event in cast.fight.run.events[paid:])

    if not has_effect():
        # Some effects come later in the cascade.
        settle(cast.fight)
        if not has_effect():
            cast.fight.run.mention_lapse(f"{cast.name} would do nothing")


def _is_effect(event: Event, spark: Unit) -> bool:
    match event:
        case e.HealthChanged():
            # A player's preview does not know how hard an enemy strikes.
            is_price = event.unit == spark.handle and event.cause == "loss"
            return bool(event.agent) or (event.before != event.after and not is_price)
        case e.FuelChanged():
            return event.before != event.after
        case e.Noted():
            # A reminder leaves the effect to the GM.
            return event.kind == "reminder"
        case e.ConditionEnded():
            return not (event.quiet or is_from_aura(event.condition))
    return not isinstance(event, e.Tallied | e.SpotChanged)


def _carry_out(cast: Cast, behaviour: Callable[[Cast], None]) -> None:
    cast.bonus = bonus = Bonus(cast.fight)
    behaviour(cast)
    if bonus.unused:
        # Some hits come later in the cascade.
        settle(cast.fight)
        bonus.say_if_unused()
