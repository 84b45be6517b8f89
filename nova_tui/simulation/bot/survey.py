"""The enemies as the squad weighs them. Every value is in Health that the squad expects to save."""

from collections.abc import Iterable
from random import Random

from nova_tui.simulation.bot.aims import Aims
from nova_tui.simulation.bot.foes import Foe, FoeReader, Position
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.state import FRIENDS, State, Unit

#: A kill's worth: for each point of the enemy's Health, for each point of its menace, and for its drop.
_PER_HEALTH, _PER_MENACE, _DROP = 0.8, 1.2, 0.3
#: Harm that does not kill is worth this much of its share of a kill.
_WOUNDING = 0.85
#: The value of what would lose the objective, and of what would be a step towards losing it.
_FORBIDDEN, _UNWISE = -50.0, -1.0
#: Harm to one whom the objective needs alive counts this many times over.
_TO_A_WARD = 2.5


class Survey:
    def __init__(self, state: State, aims: Aims, reader: FoeReader, careful: bool, rng: Random) -> None:
        self.state, self.aims, self.careful = state, aims, careful
        self.foes: list[Foe] = []
        self.friends: list[Unit] = []
        #: Objects with an Aura that harms.
        self.hazards: list[Foe] = []
        self.by_spot: dict[str, list[Foe]] = {}
        #: For each object that protects enemies, how much Harm its end would save the squad from dealing.
        self._shelters: dict[str, float] = {}
        for unit in state.units.values():
            if unit.status != "active" or unit.hidden:
                continue
            if unit.kind == "enemy" or unit.handle in aims.hunted or self._is_shelter(unit, reader):
                self.foes.append(foe := reader.foe(state, unit))
                self.by_spot.setdefault(unit.spot, []).append(foe)
                if unit.handle in aims.sentries:
                    foe.reach = 0
            elif unit.kind in FRIENDS:
                self.friends.append(unit)
            elif unit.kind == "object" and (thing := reader.foe(state, unit)).profile.aura.harm:
                self.hazards.append(thing)
        #: The foes that are not objects, which areas and passives leave out.
        self.enemies = [foe for foe in self.foes if foe.unit.kind == "enemy"]
        #: The foes whose Expire harms.
        self.volatile = [foe for foe in self.foes if foe.profile.expire.harm]
        self.budget = state.budget
        self._drop_idle_threats()
        #: The foes that the squad should go out of its way for.
        self.wanted = [foe for foe in self.foes if foe.handle in aims.hunted]
        #: The foes that threaten a ward, with how much of their Harm is likely to fall on it.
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
        """The foes that the GM is likely to activate."""
        return self._by_threat[: self.budget]

    def hit(self, foe: Foe, harm: int, origin: Position, spark: Unit | None = None) -> float:
        """The value of one hit. `spark` is the one at `origin`, if it is yet to move there."""
        traits = foe.traits
        landed = (traits.from_close if origin.spot == foe.spot else traits.from_afar)[harm]
        return self.loss(foe, landed, origin, spark) if landed else 0.0

    def loss(self, foe: Foe, harm: int, origin: Position, spark: Unit | None = None) -> float:
        """The value of an enemy's losing this much Health."""
        if foe.handle in self.aims.untouchable:
            return _FORBIDDEN
        if foe.handle in self.aims.shunned and self.aims.hunted.get(foe.handle, 0) <= 1:
            return _UNWISE
        if foe.handle in self.aims.spared:
            return _FORBIDDEN if harm >= foe.health else 0.0
        if harm < foe.health:
            backlash = foe.profile.backlash if self.careful and origin.spot == foe.spot else 0
            return foe.worth * _WOUNDING * harm / foe.health - 0.5 * backlash
        value = foe.worth + foe.relief + _DROP
        if foe.profile.expire.harm and self.careful:
            value -= self._expire_cost(foe, origin, spark)
        return value

    def stop(self, foes: Iterable[Foe]) -> float:
        """The value of keeping these foes from acting this round, given that the GM then activates others."""
        stopped = {foe.handle: foe for foe in foes}
        if not self.careful:
            return sum(foe.relief for foe in stopped.values())
        others = [foe.threat for foe in self._by_threat if foe.handle not in stopped]
        saved = sum(foe.threat for foe in self.attackers()) - sum(others[: self.budget])
        return saved + sum(0.15 * foe.threat + self._delay(foe) for foe in stopped.values())

    def panic(self, foe: Foe) -> tuple[float, str]:
        """The value of Fight or Flight to the squad, and the outcome. The GM chooses, so it is the lesser."""
        return min((self.lashing_out(foe), "fight"), (foe.relief, "flight"))

    def lashing_out(self, foe: Foe) -> float:
        """The value of an enemy's attacking the nearest of its own."""
        place, others = Position(foe.spot, foe.step), [other for other in self.enemies if other is not foe]
        if not others:
            return 0.0
        victim = min(others, key=lambda other: other.steps_from(place))
        return 0.9 * self.hit(victim, sums.strongest(foe.unit), place)

    def can_stun(self, foe: Foe) -> bool:
        return not sums.shrugs_off_stun(self.state, foe.unit)

    def way_left(self, spark: Unit, place: Position) -> float:
        """The cost of being this far from where the objective wants a Spark."""
        errand = self.aims.errands.get(spark.handle)
        if errand is None or errand.spot == place.spot:
            return 0.0
        return errand.urgency * (abs(self.state.spots[errand.spot] - place.step) or 1)

    def _is_shelter(self, unit: Unit, reader: FoeReader) -> bool:
        may_be = unit.kind == "object" and unit.max_health and unit.handle in self.state.granters
        if may_be and unit.handle not in self.aims.spared and (shelter := reader.shelter_of(self.state, unit)) > 0:
            self._shelters[unit.handle] = shelter
        return unit.handle in self._shelters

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
                # A Spark may yet walk into the foe's reach.
                if gap > foe.reach:
                    foe.threat *= 0.3 if gap == foe.reach + 1 else 0.0

    def _find_besiegers(self) -> dict[Foe, float]:
        """The foes that threaten a ward: in full if they can attack it this round, and less if they can in the next."""
        places = [self.place(self.state.units[ward]) for ward in self.aims.wards]
        armed = (foe for foe in self.enemies if foe.profile.harm)
        short_by = {foe: min(map(foe.steps_from, places)) - foe.reach for foe in armed}
        return {foe: 1.0 if steps <= 0 else 0.3 for foe, steps in short_by.items() if steps <= 1}

    def _weigh(self, rng: Random) -> None:
        reserve = self._by_threat[self.budget].threat if len(self._by_threat) > self.budget else 0.0
        for foe in self.foes:
            hunted = self.aims.hunted.get(foe.handle, 0.0) + self._shelters.get(foe.handle, 0.0)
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
