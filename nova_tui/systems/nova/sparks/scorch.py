"""Scorch (p. 14, R43)."""

from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import listed, one_of, plural
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.figures import shares, sheets
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.harm.harm import change_fuel
from nova_tui.systems.nova.reducers.hooks import Hook, mod, on, power
from nova_tui.systems.nova.reducers.menus import HARMABLE, HOSTILE_TARGETS, Units
from nova_tui.systems.nova.state import FRIENDS, Condition, Unit

ENGULF, COLDER = "scorch/engulf", mod("scorch/colder")
WALL_OF_FIRE, SIPHON = mod("scorch/wall-of-fire"), mod("scorch/siphon")


@power(ENGULF)
def engulf(cast: Cast) -> None:
    enemies = cast.area(cast.in_range())
    cast.afflict([cast.user], "engulf", cast.through_next_turn)
    cast.hit_once_a_round(enemies)


@on(Hook.TURN_STARTS, ENGULF, lasting=True)
def engulf_burns(cast: Cast) -> None:
    engulf_meets(cast, [cast.user])


@on(Hook.ARRIVED, ENGULF, lasting=True)
def engulf_meets(cast: Cast, arrivals: list[Unit]) -> None:
    if cast.user.has("engulf"):
        cast.later(lambda: cast.hit_once_a_round(cast.met(arrivals, cast.in_range())))


@on(Hook.ENDS, mod("scorch/expel"), lasting=True)
def expel(cast: Cast, unit: Unit, condition: Condition) -> None:
    if condition.name == "engulf":
        reach = cast.figures.lengthened(Band.NEAR)
        cast.hit((enemy for enemy in cast.state.enemies if band(cast.state, unit, enemy) <= reach), cast.rider())


@power("scorch/erupt")
def erupt(cast: Cast) -> None:
    targets = cast.targets(spreads=True)
    caught = _caught_in_blast(cast, targets) if targets else []
    _colder(cast)
    cast.strike(cast.hits(targets, cast.harm()) + cast.hits(caught, cast.harm("blast")))
    if wall := cast.mod(WALL_OF_FIRE):
        until = durations.for_rounds(cast.state, cast.number("rounds"))
        for target in targets:
            cast.conjure("hazard", "fire", wall.name, target.spot, until)


@on(Hook.ARRIVED, WALL_OF_FIRE, lasting=True)
def wall_of_fire(cast: Cast, arrivals: list[Unit]) -> None:
    spots = {column.spot for column in cast.owned("hazard")}
    if burnt := [unit for unit in arrivals if unit.spot in spots and _burns(cast, unit)]:
        cast.later(lambda: cast.hit_once_a_round(burnt, cast.rider()))


@power("scorch/snuff-out")
def snuff_out(cast: Cast) -> None:
    targets = cast.targets(lambda enemy: "" if enemy.injured else f"{enemy.label} is not injured")
    _colder(cast)
    kills = sum(landed.killed for landed in cast.hit(targets))
    if siphon := cast.mod(SIPHON):
        change_fuel(cast.fight, cast.user, siphon.amount * kills, siphon.name)


@power("scorch/kindling")
def kindling(cast: Cast) -> None:
    _colder(cast)
    kindled = _targets_with_gifts(cast)
    cast.hit(unit for unit, gift in kindled if not gift)
    for ally, gift in kindled:
        if gift == "health":
            cast.heal([ally], cast.figures.sum("gift"))
        elif gift == "fuel":
            change_fuel(cast.fight, ally, cast.number("gift"), cast.name)


@power("scorch/glory-and-flame")
def glory_and_flame(cast: Cast) -> None:
    cast.hit(cast.area(enemy for enemy in cast.in_range() if enemy.injured))
    allies = [*cast.allies(), *cast.state.standing("ally")]
    cast.heal((ally for ally in allies if ally.health), cast.figures.sum("heal"))


def _caught_in_blast(cast: Cast, targets: list[Unit]) -> list[Unit]:
    spots = {target.spot for target in targets}
    allies = [ally for ally in cast.state.standing(*FRIENDS) if ally.spot in spots]
    burnt = [*cast.close_to(*targets), *(ally for ally in allies if _burns(cast, ally))]
    return cast.area(burnt, unticked=[*allies, *cast.objects_beside(*targets)], kinds=HARMABLE)


def _burns(cast: Cast, unit: Unit) -> bool:
    """Whether the fire harms a unit. The book's "anyone" includes allies only with friendly fire on (R9)."""
    if unit.kind in FRIENDS:
        return cast.state.rule("friendly-fire") == "on"
    return unit.kind == "enemy" and not unit.hidden


def _targets_with_gifts(cast: Cast) -> list[tuple[Unit, str]]:
    """Each target, with its gift if it is an ally."""
    most, words = cast.number("targets"), cast.words()
    if not most and not words:
        return []
    question = cast.own(Pick(cast.key, f"{cast.name} on up to {plural(most, 'target')}", most=most, automatic=False))
    picks = [value.partition(":") for value in cast.fight.run.pick(question, words, _TargetsWithGifts(cast))]
    if len({handle for handle, _, _ in picks}) < len(picks):
        cast.fight.warn(f"{cast.name}'s targets must all be different")
    return [(cast.state.units[handle], gift) for handle, _, gift in picks if cast.state.units[handle].standing]


class _TargetsWithGifts:
    """The menu for Kindling. Each choice is an enemy, or an ally with its gift: `ash:fuel`."""

    def __init__(self, cast: Cast) -> None:
        self._enemies = Units(cast.fight, HOSTILE_TARGETS, cast.why_not_reach, viewer=cast.user, futile=cast.unharmed())
        self._allies = Units(cast.fight, ("spark", "ally"), cast.why_not_reach, viewer=cast.user)
        self._fight = cast.fight

    def choices(self) -> Iterator[Choice]:
        yield from self._enemies.choices()
        yield from (self._with_gift(ally, gift) for ally in self._allies.choices() for gift in self._gifts(ally))

    def resolve(self, word: str) -> Choice:
        name, colon, gift = word.rpartition(":")
        if colon:
            ally = self._allies.resolve(name)
            return self._with_gift(ally, one_of(gift, self._gifts(ally), "gift"))
        if (unit := self._fight.unit(word)).kind in ("spark", "ally"):
            gifts = listed(f"{unit.handle}:{gift}" for gift in self._gifts(self._allies.resolve(word)))
            raise Refusal(f"say what {unit.name} gains: {gifts}")
        return self._enemies.resolve(word)

    def _gifts(self, ally: Choice) -> tuple[str, ...]:
        return shares.KINDS if self._fight.state.units[ally.value].kind == "spark" else ("health",)

    def _with_gift(self, ally: Choice, gift: str) -> Choice:
        unit = self._fight.state.units[ally.value]
        label = f"{unit.known_label} gains {gift.title()}"
        futile = "" if shares.has_room(unit, gift) else f"{gift.title()} is full"
        return evolve(ally, value=f"{ally.value}:{gift}", label=label, futile=futile)


def _colder(cast: Cast) -> None:
    colder = cast.mod(COLDER)
    terms = {term for formula, _ in cast.figures.formulas.values() for term in formula.split("+")}
    if colder and terms & set(ATTRIBUTES):
        values = {name: sheets.attribute(cast.state, cast.user, name) for name in ATTRIBUTES}
        choices = (Choice(name, name.title(), str(value)) for name, value in values.items())
        if name := cast.option(colder.id, "Use another Attribute?", choices, optional=True):
            cast.figures.instead = (name, colder.name)
