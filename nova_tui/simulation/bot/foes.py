"""An enemy as the squad sees it just now. Its figures come from the rules' own sums, and are asked for only once."""

from operator import attrgetter
from typing import NamedTuple

from nova_tui.core.immutable import changed_item, evolve, with_item
from nova_tui.simulation.bot.profiles import ANY_RANGE, Profile, profile_of
from nova_tui.systems.nova.blocks import Attack, Band
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.enemies import activations
from nova_tui.systems.nova.state import FRIENDS, State, Unit

#: About what a Power deals.
USUAL_HIT = 3
#: More than any defence takes off.
_HUGE_HIT = 1000
_NO_SPOT = ""
_MOST_REMEMBERED = 1000
#: The parts of a condition that the rules' sums depend on.
_GIST = attrgetter("name", "amount", "detail", "source", "label")


class Position(NamedTuple):
    """Where a Spark is, or could be. A spot that its move would make has no name yet."""

    spot: str
    step: int


class Landings(dict[int, int]):
    """For each amount of Harm dealt to a unit, how much of it lands."""

    def __init__(self, state: State, unit: Unit, origin: Unit | None) -> None:
        self._state, self._unit, self._origin = state, unit, origin

    def __missing__(self, harm: int) -> int:
        self[harm] = sums.taken(self._state, self._unit, Sum(harm), self._origin, None).value
        return self[harm]


class Traits:
    """All about an enemy that does not change with its Health."""

    def __init__(self, state: State, unit: Unit) -> None:
        self.unit, self.profile = unit, profile_of(state, unit)
        spark = evolve(state.units[state.squad[0]], conditions=())
        self.from_afar = Landings(state, unit, None)
        self.from_close = Landings(state, unit, evolve(spark, spot=unit.spot))
        #: The Harm of the enemy's attack in the coming GM turn, and how many steps off its target may be.
        self.threat, self.reach = 0.0, self.profile.range + 1
        if unit.kind == "enemy" and self.profile.harm:
            taunter = sums.taunter(state, unit)
            self._ask_about_its_attack(
                evolve(state, phase="gm"), taunter if taunter and taunter.kind in FRIENDS else spark
            )

    def _ask_about_its_attack(self, state: State, target: Unit) -> None:
        unit, profile = self.unit, self.profile
        if sums.why_idle(state, unit) or activations.why_not_target(state, unit, (), target):
            return
        self.threat = sums.attack_value(state, unit, profile.harm, target).value
        attacks = (Attack(profile.harm, Band(min(profile.range, Band.BEYOND))),)
        for steps in range(min(self.reach, Band.BEYOND + 1), 0, -1):
            there = evolve(state, spots=with_item(state.spots, _NO_SPOT, state.spots[unit.spot] + steps))
            if sums.aim(there, unit, evolve(target, spot=_NO_SPOT), attacks)[0]:
                self.reach = ANY_RANGE if min(steps, profile.range) > Band.BEYOND else steps
                return
        self.reach = 0


KnownTraits = dict[tuple[object, ...], Traits]


class Foe:
    """An enemy, or an object that the squad is out to destroy."""

    __slots__ = ("handle", "health", "profile", "reach", "relief", "spot", "step", "threat", "traits", "unit", "worth")

    def __init__(self, state: State, unit: Unit, traits: Traits) -> None:
        self.unit, self.handle, self.spot, self.step = unit, unit.handle, unit.spot, state.spots[unit.spot]
        self.traits, self.threat, self.reach = traits, traits.threat, traits.reach
        self.profile: Profile = traits.profile
        self.health = unit.health + unit.shield
        #: What killing the foe is worth in later rounds, and what stopping it is worth in this one.
        self.worth = self.relief = 0.0

    @property
    def is_safe_at_close(self) -> bool:
        """Whether the foe takes less Harm from Close than from afar, as a flier does."""
        return self.traits.from_close[_HUGE_HIT] < self.traits.from_afar[_HUGE_HIT]

    def takes(self, harm: int, origin: Position) -> int:
        return (self.traits.from_close if origin.spot == self.spot else self.traits.from_afar)[harm]

    def steps_from(self, place: Position) -> int:
        return 0 if place.spot == self.spot else abs(place.step - self.step) or 1


class FoeReader:
    """Remembers the rules' answers, for as long as a unit and those who may affect it are the same."""

    def __init__(self, traits: KnownTraits | None = None) -> None:
        """The fights of one matchup may share their `traits`."""
        self._traits = {} if traits is None else traits
        self._attacks: dict[tuple[object, ...], tuple[int, int, Unit]] = {}
        self._sheltered: dict[tuple[object, ...], dict[str, int]] = {}
        self._covers: dict[tuple[object, ...], bool] = {}
        self._state: State | None = None
        self._granters: tuple[object, ...] = ()

    def foe(self, state: State, unit: Unit) -> Foe:
        return Foe(state, unit, self.traits(state, unit))

    def traits(self, state: State, unit: Unit) -> Traits:
        granters = self._granters if state is self._state else self._granters_in(state)
        taunter = unit.conditions and sums.taunter(state, unit)
        held = (*map(_GIST, unit.conditions), taunter.kind if taunter else "")
        # The traits keep their unit, so that the id of its block is not reused.
        key = (id(unit.block), held, unit.kind, granters and (granters, _identity(state, unit)))
        if (traits := self._traits.get(key)) is None:
            if len(self._traits) > _MOST_REMEMBERED:
                self._traits.clear()
            traits = self._traits[key] = Traits(state, unit)
        return traits

    def attack_on(self, state: State, enemy: Unit, harm: int, target: Unit) -> tuple[int, int]:
        """The value of an enemy's attack, and how much of it the target takes."""
        attacker = self.traits(state, enemy)
        place = state.aura_bearers and (target.spot, state.spots[target.spot])
        key = (attacker, harm, target.handle, id(target.conditions), target.spot == enemy.spot, place)
        if (known := self._attacks.get(key)) is None:
            value = sums.attack_value(state, enemy, harm, target)
            taken = sums.taken(state, target, value, enemy, enemy)
            known = self._attacks[key] = (value.value, taken.value, target)
        return known[:2]

    def shelter_of(self, state: State, thing: Unit) -> float:
        """How much more Harm it takes to beat the enemies while an object stands."""
        enemies = state.enemies
        key = (thing.handle, self._granters_in(state), *((enemy.handle, enemy.spot) for enemy in enemies))
        if key not in self._sheltered:
            without = changed_item(state, "units", thing.handle, {"status": "dead"})
            self._sheltered[key] = {
                enemy.handle: Landings(without, enemy, None)[USUAL_HIT] - self.traits(state, enemy).from_afar[USUAL_HIT]
                for enemy in enemies
            }
        return sum(self._sheltered[key][enemy.handle] * enemy.health / USUAL_HIT for enemy in enemies)

    def covers(self, state: State, giver: Unit, ward: Unit) -> bool:
        """Whether a ward takes less of an enemy's Harm while another unit stands."""
        key = (giver.handle, ward.handle, ward.spot, self._granters_in(state))
        if key not in self._covers:
            enemy, without = state.enemies[0], changed_item(state, "units", giver.handle, {"status": "dead"})
            now, then = (sums.taken(one, ward, Sum(USUAL_HIT), None, enemy).value for one in (state, without))
            self._covers[key] = now < then
        return self._covers[key]

    def _granters_in(self, state: State) -> tuple[object, ...]:
        if state is not self._state:
            granters = (state.units[handle] for handle in state.granters)
            at_work = (one for one in granters if one.standing and not one.hidden)
            self._state, self._granters = state, tuple(_identity(state, one) for one in at_work)
        return self._granters


def _identity(state: State, unit: Unit) -> tuple[object, ...]:
    """What one unit's keywords may go by to pick out another: who it is and, for an Aura, where."""
    place = state.aura_bearers and (unit.spot, state.spots[unit.spot])
    return unit.handle, unit.name, unit.kind, unit.block.variant, place
