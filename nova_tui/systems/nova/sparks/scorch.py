"""Scorch (p. 14, R32, R43)."""

from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import one_of
from nova_tui.systems.nova import sheets
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import drops, durations
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.harm import change_fuel, heal
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, passive, power, reaction
from nova_tui.systems.nova.reducers.menus import Units, out_of_reach
from nova_tui.systems.nova.reducers.places import Places
from nova_tui.systems.nova.sparks.conjuring import conjure, owned
from nova_tui.systems.nova.state import Condition, Offer, Unit, Until

CONTROLLED_BURN, ENGULF = passive("scorch/controlled-burn"), "scorch/engulf"
SUN_BURST, COLDER = mod("scorch/sun-burst"), mod("scorch/colder")
WALL_OF_FIRE, SIPHON = mod("scorch/wall-of-fire"), mod("scorch/siphon")


@on(Hook.SETTLED, CONTROLLED_BURN)
def offer_controlled_burn(cast: Cast) -> None:
    offer = Offer("controlled-burn", cast.spark.handle, "turn a drop into the other kind", Until())
    cast.offer(offer, _drops_lie(cast) and not _why_no_burn(cast))


@reaction("controlled-burn", CONTROLLED_BURN)
def controlled_burn(cast: Cast) -> None:
    kind = drops.pick_kind(cast.fight, cast.key, "Give up which kind of drop?", cast.words(1))
    cast.fight.warn(_why_no_burn(cast))
    cast.count()
    other = drops.OTHER[kind]
    drops.add(cast.fight, f"A {kind.title()} drop becomes {other.title()}", **{kind: -1, other: 1})


@on(Hook.SETTLED, SUN_BURST)
def offer_sun_burst(cast: Cast) -> None:
    cast.offer(Offer("sun-burst", cast.spark.handle, "explode a drop", Until()), _drops_lie(cast) and not cast.times())


@reaction("sun-burst", SUN_BURST)
def sun_burst(cast: Cast) -> None:
    kind = drops.pick_kind(cast.fight, cast.key, "Explode which kind of drop?", cast.words(1))
    question = Pick("place", f"Somewhere other than {cast.spark.name}'s spot?", optional=True)
    spots = Places(cast.fight, cast.spark.spot).pick(question, cast.words(1) or None)
    if cast.times():
        cast.fight.warn(f"{cast.name} has been used this round")
    cast.count()
    drops.add(cast.fight, f"A {kind.title()} drop explodes", **{kind: -1})
    cast.hit(cast.area(cast.at(*spots or [cast.spark.spot])), cast.rider())


@power(ENGULF)
def engulf(cast: Cast) -> None:
    enemies = cast.area(cast.in_range())
    cast.afflict([cast.spark], "engulf", durations.through_next_turn(cast.state, cast.spark))
    cast.once_a_round(enemies, cast.hit)


@on(Hook.TURN_STARTS, ENGULF, lasting=True)
def engulf_burns(cast: Cast) -> None:
    engulf_meets(cast, [cast.spark])


@on(Hook.ARRIVED, ENGULF, lasting=True)
def engulf_meets(cast: Cast, arrivals: list[Unit]) -> None:
    if cast.spark.has("engulf"):
        cast.later(lambda: cast.once_a_round(cast.met(arrivals, cast.in_range()), cast.hit))


@on(Hook.ENDS, mod("scorch/expel"), lasting=True)
def expel(cast: Cast, unit: Unit, condition: Condition) -> None:
    if condition.name == "engulf":
        cast.hit((enemy for enemy in cast.state.enemies if band(cast.state, unit, enemy) <= Band.NEAR), cast.rider())


@power("scorch/erupt")
def erupt(cast: Cast) -> None:
    _colder(cast)
    targets = cast.targets(spreads=True)
    allies = [ally for ally in cast.state.standing("spark", "thrall") if ally.spot in {one.spot for one in targets}]
    caught = [*cast.close_to(*targets), *(allies if _friendly_fire(cast) else ())]
    caught = cast.area(caught, allies, kinds=("enemy", "spark", "thrall")) if targets else []
    cast.strike(cast.hits(targets, cast.harm()) + cast.hits(caught, cast.harm("blast")))
    if wall := cast.mod(WALL_OF_FIRE):
        for target in targets:
            conjure(
                cast, "hazard", "fire", wall.name, target.spot, durations.for_rounds(cast.state, cast.number("rounds"))
            )


@on(Hook.ARRIVED, WALL_OF_FIRE, lasting=True)
def wall_of_fire(cast: Cast, arrivals: list[Unit]) -> None:
    spots = {column.spot for column in owned(cast, "hazard")}
    kinds = ("enemy", "spark", "thrall") if _friendly_fire(cast) else ("enemy",)
    if burnt := [unit for unit in arrivals if unit.spot in spots and unit.kind in kinds and not unit.hidden]:
        cast.later(lambda: cast.once_a_round(burnt, lambda units: cast.hit(units, cast.rider())))


@power("scorch/snuff-out")
def snuff_out(cast: Cast) -> None:
    _colder(cast)
    landed = cast.hit(cast.targets(lambda enemy: "" if enemy.injured else f"{enemy.label} is not injured"))
    if siphon := cast.mod(SIPHON):
        change_fuel(cast.fight, cast.spark, siphon.amount * sum(one.killed for one in landed), siphon.name)


@power("scorch/kindling")
def kindling(cast: Cast) -> None:
    _colder(cast)
    most, words = cast.number("targets"), cast.words()
    question = Pick(cast.key, f"{cast.name} on up to {most} targets", most=most, automatic=False)
    picks = (
        [value.partition(":") for value in cast.fight.run.pick(question, words, _Kindling(cast))]
        if most or words
        else []
    )
    if len({handle for handle, _, _ in picks}) < len(picks):
        cast.fight.warn(f"{cast.name}'s targets must all be different")
    cast.hit(cast.state.units[handle] for handle, _, gift in picks if not gift)
    for handle, _, gift in picks:
        ally = cast.state.units[handle]
        if gift == "health":
            heal(cast.fight, ally, cast.figures.sum("gift"), cast.name)
        elif gift and ally.standing:
            change_fuel(cast.fight, ally, cast.number("gift"), cast.name)


@power("scorch/glory-and-flame")
def glory_and_flame(cast: Cast) -> None:
    cast.hit(cast.area(enemy for enemy in cast.in_range() if enemy.injured))
    for ally in cast.state.awake:
        if ally.health and ally.handle != cast.spark.handle:
            heal(cast.fight, ally, cast.figures.sum("heal"), cast.name)


class _Kindling:
    """An enemy, or an ally with its gift: `ash:fuel`."""

    def __init__(self, cast: Cast) -> None:
        def fault(unit: Unit) -> str:
            return out_of_reach(cast.state, cast.spark, unit, cast.figures.reach)

        self._enemies = Units(cast.fight, fault=fault, viewer=cast.spark)
        self._allies = Units(cast.fight, ("spark",), fault, viewer=cast.spark)
        self._fight = cast.fight

    def choices(self) -> Iterator[Choice]:
        yield from self._enemies.choices()
        yield from (_with_gift(ally, gift) for ally in self._allies.choices() for gift in drops.KINDS)

    def resolve(self, word: str) -> Choice:
        name, colon, gift = word.rpartition(":")
        if colon:
            return _with_gift(self._allies.resolve(name), one_of(gift, drops.KINDS, "gift"))
        if (unit := self._fight.unit(word)).kind == "spark":
            raise Refusal(f"say what {unit.name} gains: {unit.handle}:fuel or {unit.handle}:health")
        return self._enemies.resolve(word)


def _with_gift(ally: Choice, gift: str) -> Choice:
    return Choice(f"{ally.value}:{gift}", f"{ally.label} gains {gift.title()}", ally.detail, ally.unit, ally.warning)


def _colder(cast: Cast) -> None:
    colder = cast.mod(COLDER)
    if colder and any(formula in ATTRIBUTES for formula, _ in cast.figures.formulas.values()):
        values = (
            Choice(name, name.title(), str(sheets.attribute(cast.state, cast.spark, name))) for name in ATTRIBUTES
        )
        if name := cast.option(colder.id, "Use another Attribute?", values, optional=True):
            cast.figures.instead = (name, colder.name)


def _friendly_fire(cast: Cast) -> bool:
    return cast.state.rule("friendly-fire") == "on"


def _drops_lie(cast: Cast) -> bool:
    return bool(cast.state.drops.fuel or cast.state.drops.health)


def _why_no_burn(cast: Cast) -> str:
    if cast.state.phase == "sparks":
        return f"{cast.name} works in the GM turn"
    return f"{cast.name} has been used up this GM turn" if cast.times() >= cast.number("flips") else ""
