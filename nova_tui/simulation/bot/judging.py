"""How good a state is for the squad, in Health. A squad that looks ahead compares its lines of play by this."""

from typing import NamedTuple

from nova_tui.core.immutable import evolve
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.foes import USUAL_HIT, Foe, Position, Traits
from nova_tui.simulation.bot.goals import read_goals
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import FRIENDS, Condition, Ends, State, Unit
from nova_tui.systems.nova.views import panels

_VICTORY = 1000.0
#: What a segment is worth on a clock that wins or loses the fight.
_SEGMENT = 10.0
#: What an enemy costs for each point of its Health, for being there at all, and for each point of its menace.
_PER_HEALTH, _PER_ENEMY, _PER_MENACE = 0.7, 1.4, 1.5
#: What a friend is worth for being on its feet.
_STANDING = 6.0
#: What all the Health that a ward has left is worth, and the least and the most that one point of it is.
_WARD, _WARD_POINT = 45.0, (2.5, 6.0)
_PER_FUEL = 0.35
#: What it costs a Spark to be a band further from the nearest ward.
_TO_A_WARD = 1.5
#: How many attacks on a ward an enemy that has it in reach is expected to make in later rounds.
_SIEGE = 0.6
#: What a condition that the squad caused is presumed to be worth, before its effects show: if it lasts, and if not.
_LASTING, _PASSING = 1.3, 0.25

#: What each point that a Spark stores up is presumed to be worth, and the most points that are worth having.
_KEPT, _MOST_KEPT = 0.9, 4


class Temper(NamedTuple):
    """How a squad weighs winning against staying safe. No one temper suits every fight."""

    #: What a point of the quarry's Health costs, beyond any enemy's.
    eagerness: float
    #: How much the GM's coming attacks count.
    caution: float


class Appraisal(NamedTuple):
    #: The squad's Health and Fuel and the objective's progress, less the enemies that are left.
    standing: float
    #: The Health of the units that the objective wants dead.
    quarry: float
    #: The Harm that the GM can deal in the coming turn.
    threat: float
    #: The cost of the Sparks' distance from where they are needed.
    way: float

    def score(self, temper: Temper) -> float:
        return self.standing - temper.eagerness * self.quarry - temper.caution * self.threat - self.way


class Judge:
    """Appraises states. It reads the objectives only once, so that every line of play is held to the same aims."""

    def __init__(self, fight: BotFight) -> None:
        state = fight.state
        self._foes, self._verdict = fight.foes, fight.verdict
        self._squad = state.squad
        self.aims = aims = fight.aims(state)
        self._clocks = {
            goal.clause.clock: _SEGMENT if goal.player == "squad" else -_SEGMENT
            for goal in read_goals(state)
            if goal.clause.kind == "full" and goal.leads_to != "enemies"
        }
        self._left_alone = (
            aims.spared | aims.untouchable | {one for one in aims.shunned if aims.hunted.get(one, 0) <= 1}
        )
        #: The objects that are worth breaking.
        self._things = {foe.handle for foe in fight.survey(state).foes if foe.unit.kind == "object"}
        least, most = _WARD_POINT
        self._wards = {one: min(most, max(least, _WARD / max(1, state.units[one].health))) for one in aims.wards}
        self._bare: dict[int, tuple[Unit, Unit]] = {}
        eagerness = 2.5 if aims.pressing or aims.hurried else 1.0
        #: The first temper is the squad's own. The others keep in view lines that the first would drop too soon.
        self.tempers = (Temper(eagerness, 1.0), Temper(3 * eagerness, 0.3), Temper(0.3 * eagerness, 1.8))

    def appraise(self, state: State) -> Appraisal:
        standing = self._progress(state)
        foes, friends = [], []
        for unit in state.units.values():
            if unit.hidden or unit.status not in ("active", "banished"):
                continue
            if unit.kind == "enemy" or unit.handle in self._things:
                foes.append(self._foes.foe(state, unit))
            elif unit.kind in FRIENDS or unit.handle in self.aims.wards:
                friends.append(unit)
                standing += self._worth(unit)
        work, quarry = self._work_left(state, foes)
        return Appraisal(standing - work, quarry, self._threat(state, foes, friends), self._way(state, foes))

    def promise(self, state: State, unit: Unit) -> float:
        """A guess at how much there is to gain by aiming at a unit, which only decides what is tried first."""
        if unit.handle in self._wards:
            return 0.5 * self._wards[unit.handle] * min(2, unit.max_health - unit.health)
        if unit.kind in FRIENDS:
            return 0.2 * (unit.max_health - unit.health + unit.max_fuel - unit.fuel)
        if unit.handle in self._left_alone or not unit.max_health:
            return -1.0
        if unit.kind != "enemy":
            is_explosive = self._foes.traits(state, unit).profile.expire.harm
            return 3.0 if unit.handle in self._things else 0.5 if is_explosive else -1.0
        foe = self._foes.foe(state, unit)
        traits = foe.traits
        danger = (_PER_MENACE * traits.profile.menace + traits.threat + self._siege(state, foe)) / max(
            unit.health, USUAL_HIT
        )
        appeal = _PER_HEALTH + danger + (self.tempers[0].eagerness if unit.handle in self.aims.hunted else 0.0)
        return appeal * (0.5 + 0.5 * traits.from_afar[USUAL_HIT] / USUAL_HIT)

    def _progress(self, state: State) -> float:
        """The value of the objective's progress. A victory is better sooner, and a defeat later."""
        value = {"won": _VICTORY - state.round, "lost": 20 * state.round - _VICTORY, None: 0.0}[self._verdict(state)]
        value += sum(worth * state.clocks[key].filled for key, worth in self._clocks.items() if key in state.clocks)
        for handle, errand in self.aims.errands.items():
            unit = state.units.get(handle)
            if unit and unit.kind != "spark" and errand.spot in state.spots and unit.standing:
                steps = steps_apart(state, unit.spot, errand.spot)
                value -= 3 * errand.urgency / (1 + steps) if unit.kind == "enemy" else errand.urgency * steps
        return value + _PER_FUEL * (state.drops.fuel + state.drops.health)

    def _worth(self, friend: Unit) -> float:
        health = friend.health + 0.7 * friend.shield
        if friend.handle in self.aims.wards:
            return _STANDING + self._wards[friend.handle] * (health + 0.5 * min(health, 3))
        if friend.kind != "spark":
            return 0.3 * health + 0.5 * sums.strongest(friend)
        # Whatever the squad gave a friend, such as a counter or a Boost, is presumed to be of use.
        given = (held for held in friend.conditions if held.source in ("", *self._squad))
        boons = sum((_KEPT if _lasts(held) else _PASSING) * min(max(1, held.amount), _MOST_KEPT) for held in given)
        # The last points of Health and Fuel matter most.
        return boons + _STANDING + 0.8 * health + 0.4 * min(health, 3) + _PER_FUEL * (friend.fuel + min(friend.fuel, 2))

    def _work_left(self, state: State, foes: list[Foe]) -> tuple[float, float]:
        """The cost of the enemies that are left, and the quarry's Health. Health counts for more behind a defence."""
        work = quarry = opening = 0.0
        opening_is_quarry, hits_to_come = False, len(panels.waiting(state))
        for foe in foes:
            work += _PER_MENACE * foe.profile.menace + self._siege(state, foe)
            if foe.handle in self._left_alone or not foe.unit.max_health:
                continue
            lasting = self._lasting_traits(state, foe).from_afar[USUAL_HIT]
            stretch = 1 + (USUAL_HIT - lasting) / USUAL_HIT * (2.0 if not lasting else 1.0)
            health = stretch * (foe.health - min(0.8 * foe.health, _presumed_loss(state, foe.unit) / _PER_HEALTH))
            work += _PER_HEALTH * health + _PER_ENEMY
            is_quarry = foe.handle in self.aims.hunted or (self.aims.hurried and foe.unit.kind == "enemy")
            quarry += health + 2 if is_quarry else 0.0
            # An enemy that takes more Harm for now is an opening for the Sparks who are still to act.
            extra = foe.traits.from_afar[USUAL_HIT] - lasting
            if (gain := 0.8 * stretch * extra * min(hits_to_come, foe.health // USUAL_HIT)) > opening:
                opening, opening_is_quarry = gain, is_quarry
        return work - _PER_HEALTH * opening, quarry - opening * opening_is_quarry

    def _siege(self, state: State, foe: Foe) -> float:
        """What more an enemy costs for having a ward in reach. It will attack sooner or later, if not in this turn."""
        cost = 0.0
        for handle, weight in self._wards.items():
            if handle in state.units:
                short_by = steps_apart(state, foe.spot, state.units[handle].spot) - foe.profile.range - 1
                cost = max(cost, _SIEGE * weight * foe.profile.harm / (1 + max(0, short_by)) ** 2)
        return cost

    def _lasting_traits(self, state: State, foe: Foe) -> Traits:
        """A foe's traits without the conditions that will soon end."""
        unit = foe.unit
        if not unit.conditions:
            return foe.traits
        if id(unit) not in self._bare:
            lasting = tuple(held for held in unit.conditions if _lasts(held))
            self._bare[id(unit)] = (unit, evolve(unit, conditions=lasting))
        return self._foes.traits(state, self._bare[id(unit)][1])

    def _threat(self, state: State, foes: list[Foe], friends: list[Unit]) -> float:
        """The cost of the coming GM turn, if each attacker hits the friend in its reach that matters most."""
        attackers = [foe for foe in foes if foe.threat and foe.unit.standing]
        if not attackers:
            return 0.0
        exposed = {
            (friend.spot, self._weight(friend), self._guard(state, friend, attackers[0].unit))
            for friend in friends
            if friend.max_health
        }
        places = [(Position(spot, state.spots[spot]), weight, guard) for spot, weight, guard in exposed]
        threats = []
        for foe in attackers:
            reach = 0 if foe.handle in self.aims.sentries else foe.reach
            costs = [weight * (foe.threat - guard) for place, weight, guard in places if foe.steps_from(place) <= reach]
            threats.append(max([0.0, *costs]))
        return sum(sorted(threats, reverse=True)[: state.budget])

    def _guard(self, state: State, friend: Unit, attacker: Unit) -> int:
        """How much of a usual attack is kept off a friend."""
        if not (friend.conditions or state.granters):
            return 0
        dealt, taken = self._foes.attack_on(state, attacker, USUAL_HIT, friend)
        return dealt - taken

    def _weight(self, friend: Unit) -> float:
        return self._wards.get(friend.handle, 1.0 if friend.kind == "spark" else 0.3)

    def _way(self, state: State, foes: list[Foe]) -> float:
        aims = self.aims
        hunted = {foe.spot for foe in foes if foe.handle in aims.hunted}
        spots = hunted or {foe.spot for foe in foes if foe.handle not in self._left_alone and foe.unit.max_health}
        # A squad that has held back for long enough goes in.
        pull = 0.3 + 0.1 * state.round + (1.0 if hunted or aims.hurried else 0.0)
        wards = {state.units[handle].spot for handle in self._wards if handle in state.units}
        cost, awake = 0.0, state.awake
        for spark in awake:
            gap = min([steps_apart(state, spark.spot, spot) for spot in spots], default=0)
            errand = aims.errands.get(spark.handle)
            if errand and errand.spot in state.spots:
                cost += errand.urgency * steps_apart(state, spark.spot, errand.spot)
            elif wards:
                # More enemies will come for a ward, and from afar they cannot be stopped.
                cost += _TO_A_WARD * max(0, min([steps_apart(state, spark.spot, spot) for spot in wards]) - 1)
            cost += (0.1 if errand and errand.urgency > 1 else pull) * max(0, gap - 1) + 0.1 * bool(gap)
        for fallen in state.sparks:
            if fallen.status == "dormant":
                cost += 1.5 * min([steps_apart(state, spark.spot, fallen.spot) for spark in awake], default=0)
                # Falling does not excuse a Spark from its errand.
                if (errand := aims.errands.get(fallen.handle)) and errand.spot in state.spots:
                    cost += errand.urgency * (1 + steps_apart(state, fallen.spot, errand.spot))
        return cost


def _presumed_loss(state: State, enemy: Unit) -> float:
    if not enemy.conditions or enemy.kind != "enemy":
        return 0.0
    ours = {held.name: _lasts(held) for held in enemy.conditions if held.source in state.squad}
    return sum(_LASTING if lasts else _PASSING for lasts in ours.values())


def _lasts(condition: Condition) -> bool:
    return condition.until.ends == Ends.COMBAT or bool(condition.until.lasting)
