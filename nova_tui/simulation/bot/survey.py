"""The enemies as the squad weighs them. Every value is in Health that the squad expects to save."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from nova_tui.simulation.bot.aims import Aims
from nova_tui.simulation.bot.profiles import profile_of
from nova_tui.systems.nova import sums
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.state import FRIENDS, State, Unit

#: A kill's worth: for each point of the enemy's Health, for each point of its menace, and for its drop.
_PER_HEALTH, _PER_MENACE, _DROP = 0.8, 1.2, 0.3
#: Harm that does not kill is worth this much of its share of a kill.
_WOUNDING = 0.85
#: The value of what would lose the objective, and of what would be a step towards losing it.
_FORBIDDEN, _UNWISE = -50.0, -1.0
#: Harm to one whom the objective needs alive counts this many times over.
_TO_A_WARD = 2.5
_PLENTY = Sum(1000)


class Position(NamedTuple):
    """Where a Spark is, or could be. A spot that its move would make has no name yet."""

    spot: str
    step: int


class Foe:
    """An enemy, or an object that the squad is out to destroy."""

    __slots__ = ("extra", "handle", "health", "profile", "reach", "relief", "spot", "step", "threat", "unit", "worth")

    def __init__(self, state: State, unit: Unit, may_be_protected: bool = False) -> None:
        self.unit, self.handle, self.spot, self.step = unit, unit.handle, unit.spot, state.spots[unit.spot]
        self.profile = profile = profile_of(unit.block)
        self.health = unit.health + unit.shield
        #: What is added to each hit on it: more for Frail, less for Protect, and far less for Immune.
        self.extra = 0
        #: The Harm of its attack this round, and how many steps off its target may be.
        self.threat = float(profile.harm) if unit.kind == "enemy" else 0.0
        self.reach = profile.range + 1
        #: What killing it is worth in later rounds, and what stopping it is worth in this one.
        self.worth = self.relief = 0.0
        if unit.conditions:
            self._count_conditions()
        if may_be_protected or not unit.max_health or (unit.conditions and (unit.has("frail") or unit.has("immune"))):
            self.extra = sums.taken(state, unit, _PLENTY, None, None).value - _PLENTY.value

    def steps_from(self, place: Position) -> int:
        return 0 if place.spot == self.spot else abs(place.step - self.step) or 1

    def _count_conditions(self) -> None:
        for held in self.unit.conditions:
            if held.name in ("stunned", "haunted", "fleeing"):
                self.threat = 0.0
                return
            if held.name == "berserk":
                self.threat += held.amount
            elif held.name == "weak":
                self.threat = max(0.0, self.threat - held.amount)
            elif held.name == "close-only":
                self.reach = min(self.reach, 1)
            elif held.name == "immobile":
                self.reach -= 1


class Survey:
    def __init__(self, state: State, aims: Aims, careful: bool, rng: Random) -> None:
        self.state, self.aims, self.careful = state, aims, careful
        self.foes: list[Foe] = []
        self.friends: list[Unit] = []
        #: Objects with an Aura that harms.
        self.hazards: list[Foe] = []
        self.by_spot: dict[str, list[Foe]] = {}
        granters = (state.units[handle] for handle in state.granters)
        protected = any(granter.standing and profile_of(granter.block).protects for granter in granters)
        for unit in state.units.values():
            if unit.status != "active" or unit.hidden:
                continue
            if unit.kind == "object" and profile_of(unit.block).aura[0] and unit.handle not in aims.hunted:
                self.hazards.append(Foe(state, unit))
            elif unit.kind == "enemy" or unit.handle in aims.hunted:
                self.foes.append(foe := Foe(state, unit, protected))
                self.by_spot.setdefault(unit.spot, []).append(foe)
                if unit.handle in aims.sentries:
                    foe.reach = 0
            elif unit.kind in FRIENDS:
                self.friends.append(unit)
        #: Areas and passives leave objects out.
        self.enemies = [foe for foe in self.foes if foe.unit.kind == "enemy"] if aims.hunted else self.foes
        #: Those whose Expire harms.
        self.volatile = [foe for foe in self.foes if foe.profile.expire[0]]
        self.budget = state.budget
        self._drop_idle_threats()
        #: Those that the squad should go out of its way for.
        self.wanted = [foe for foe in self.foes if foe.handle in aims.hunted]
        #: Those that threaten a ward, with how much of their Harm is likely to fall on it.
        self.besiegers = self._find_besiegers() if careful and aims.wards else {}
        if careful:
            self.wanted += self.besiegers or [foe for foe in self.foes if foe.profile.hatches]
        for foe, share in self.besiegers.items():
            foe.threat *= 1 + share * (_TO_A_WARD - 1)
        self._by_threat = sorted((foe for foe in self.foes if foe.threat), key=lambda foe: -foe.threat)
        self._weigh(rng)

    def place(self, unit: Unit) -> Position:
        return Position(unit.spot, self.state.spots[unit.spot])

    def at(self, spot: str) -> list[Foe]:
        return [foe for foe in self.by_spot.get(spot, ()) if foe.unit.kind == "enemy"]

    def having(self, condition: str) -> list[Foe]:
        return [foe for foe in self.enemies if any(held.name == condition for held in foe.unit.conditions)]

    def attackers(self) -> list[Foe]:
        """Those that the GM is likely to activate."""
        return self._by_threat[: self.budget]

    def hit(self, foe: Foe, harm: int, origin: Position, spark: Unit | None = None) -> float:
        """The value of one hit. `spark` is the one at `origin`, if it is yet to move there."""
        harm += foe.extra
        if harm <= 0 or (foe.profile.flies and origin.spot == foe.spot):
            return 0.0
        if foe.handle in self.aims.untouchable:
            return _FORBIDDEN
        if foe.handle in self.aims.shunned and self.aims.hunted.get(foe.handle, 0) <= 1:
            return _UNWISE
        if foe.handle in self.aims.spared:
            return _FORBIDDEN if harm >= foe.health else 0.0
        if harm < foe.health:
            return foe.worth * _WOUNDING * harm / foe.health
        value = foe.worth + foe.relief + _DROP
        if foe.profile.expire[0] and self.careful:
            value -= self._expire_cost(foe, origin, spark)
        return value

    def stop(self, foes: Iterable[Foe]) -> float:
        """The value of keeping these from acting this round, given that the GM then activates others."""
        stopped = {foe.handle: foe for foe in foes}
        if not self.careful:
            return sum(foe.relief for foe in stopped.values())
        others = [foe.threat for foe in self._by_threat if foe.handle not in stopped]
        saved = sum(foe.threat for foe in self.attackers()) - sum(others[: self.budget])
        return saved + sum(0.15 * foe.threat + self._delay(foe) for foe in stopped.values())

    def can_stun(self, foe: Foe) -> bool:
        return not sums.shrugs_off_stun(self.state, foe.unit)

    def way_left(self, spark: Unit, place: Position) -> float:
        """The cost of being this far from where the objective wants a Spark."""
        errand = self.aims.errands.get(spark.handle)
        if errand is None or errand.spot == place.spot:
            return 0.0
        return errand.urgency * (abs(self.state.spots[errand.spot] - place.step) or 1)

    def _delay(self, foe: Foe) -> float:
        """The value of holding up, for a round, an enemy that is making for a place."""
        errand = self.aims.errands.get(foe.handle)
        if errand is None or errand.spot == foe.spot or not sums.can_move(self.state, foe.unit):
            return 0.0
        return self.aims.hunted.get(foe.handle, 0.0) / 2

    def _drop_idle_threats(self) -> None:
        places = {self.place(friend) for friend in self.friends}
        places.update(self.place(self.state.units[ward]) for ward in self.aims.wards)
        for there in self.by_spot.values():
            gap = min((there[0].steps_from(place) for place in places), default=0)
            for foe in there:
                # A Spark may yet walk into its reach.
                if gap > foe.reach:
                    foe.threat *= 0.3 if gap == foe.reach + 1 else 0.0

    def _find_besiegers(self) -> dict[Foe, float]:
        """Those that can attack a ward this round count in full, and those that can in the next count less."""
        places = [self.place(self.state.units[ward]) for ward in self.aims.wards]
        armed = (foe for foe in self.enemies if foe.profile.harm)
        short_by = {foe: min(map(foe.steps_from, places)) - foe.reach for foe in armed}
        return {foe: 1.0 if steps <= 0 else 0.3 for foe, steps in short_by.items() if steps <= 1}

    def _weigh(self, rng: Random) -> None:
        reserve = self._by_threat[self.budget].threat if len(self._by_threat) > self.budget else 0.0
        for foe in self.foes:
            hunted = self.aims.hunted.get(foe.handle, 0.0)
            if self.careful:
                # With no spread of opinion, every careful fight would follow one line, lucky or not.
                foe.worth = (_PER_HEALTH * foe.health + _PER_MENACE * foe.profile.menace) * rng.uniform(0.85, 1.15)
                foe.worth += foe.health if self.aims.hurried else 0.0
                foe.worth += hunted if foe.handle in self.aims.pressing else 0.0
                foe.worth += hunted + _TO_A_WARD * foe.profile.harm * self.besiegers.get(foe, 0.0)
                foe.relief = max(0.0, foe.threat - reserve) + 0.15 * foe.threat + self._delay(foe)
            else:
                whim = 0.4 + 1.2 * rng.random()
                foe.worth = (1.3 * foe.health + hunted) * whim
                foe.relief = 0.5 * whim if foe.threat else 0.0

    def _expire_cost(self, foe: Foe, origin: Position, spark: Unit | None) -> float:
        harm, band = foe.profile.expire
        cost = 0.0
        for friend in self.friends:
            if foe.steps_from(origin if friend is spark else self.place(friend)) <= band:
                is_ward = friend.handle in self.aims.wards
                cost += harm * (2 * _TO_A_WARD if is_ward else 0.3 if friend.kind == "thrall" else 1.0)
        return cost
