"""What the objectives ask of each unit just now: where to go, whom to attack and whom to spare."""

from itertools import takewhile
from typing import NamedTuple

from nova_tui.simulation.bot.goals import OUT, WOUNDED, Goal, command_of, named_by, planned, read_goals, ticked_by_hand
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.objectives.model import Clause
from nova_tui.systems.nova.objectives.when import clause_holds, members, spot_of
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import State, Unit

#: What a band of progress is worth, in Health: when getting there is all that is left to do, when another Spark is
#: seeing to it, and when something else must be done first.
_URGENT, _ALONG, _LATER = 4.0, 0.4, 0.2
_LAST_CHANCE = 15.0


class Errand(NamedTuple):
    spot: str
    urgency: float


class Aims:
    def __init__(self, state: State, goals: list[Goal]) -> None:
        #: By the handle of the unit that should go there, on either side.
        self.errands: dict[str, Errand] = {}
        #: Enemies and objects that the squad wants dead, with what that is worth.
        self.hunted: dict[str, float] = {}
        #: The units that the squad must not kill, those that it must not even hurt, and those that it had better not.
        self.spared: set[str] = set()
        self.untouchable: set[str] = set()
        self.shunned: set[str] = set()
        #: Enemies that have not noticed the squad. They keep their place, and attack only at Close.
        self.sentries: set[str] = set()
        #: Sparks, allies and objects that the GM is after.
        self.wards: set[str] = set()
        #: For a Spark, the object that it should pick up.
        self.pickups: dict[str, str] = {}
        #: Clocks that nothing ticks by itself: the squad's with where the work is done, and the GM's.
        self.tasks: dict[str, str] = {}
        self.dangers: list[str] = []
        #: Whether the enemies must all be beaten before time runs out.
        self.hurried = False
        #: The hunted units that must die before time runs out.
        self.pressing: set[str] = set()
        #: Units that the bot never walks: a cue moves them or waits at them, or they have an escort.
        self.kept_in_place: set[str] = set(state.escorts)
        self._state = state
        self._carriers: set[str] = set()
        self._landmarks: set[str] = set()
        #: The hunted units whose death is a step towards winning.
        self._quarry: set[str] = set()
        #: The places where every Spark is wanted.
        self._rallying_points: set[str] = set()
        if state.cues:
            self._leave_to_cues()
        for goal in goals:
            self._take_in(goal)
        must_clear = any(goal.player == "squad" and goal.clause.kind == "cleared" for goal in goals)
        if must_clear:
            # Sooner or later the squad has to make a noise.
            self.shunned.clear()
        if self.shunned:
            self._shoot_back()
        if goals:
            self._fetch_the_fallen()
            self._free_the_locked()
            self._mind_the_deadline(goals, must_clear)
        if goals and not state.enemies:
            self._walk_into_ambushes(goals)
        self.kept_in_place |= self._landmarks - self.errands.keys()
        #: The units that have yet to get where they are wanted.
        self.travellers = {handle for handle, errand in self.errands.items() if state.units[handle].spot != errand.spot}

    def _leave_to_cues(self) -> None:
        state = self._state
        for cue in state.cues.values():
            # A cue that takes an enemy for a place expects the squad to come to it, unless it is on its way somewhere.
            landmarks = (state.units.get(clause.place) for clause in cue.when.clauses if cue.status == "waiting")
            self._landmarks.update(unit.handle for unit in landmarks if unit and unit.kind == "enemy")
            command = command_of(cue.do)
            if command.verb in ("place", "move") and command.words:
                named = takewhile(lambda word: word not in ("at", "to", "toward", "away"), command.words)
                self.kept_in_place |= named_by(state, tuple(named))
        for command in planned(state, "escort"):
            waiting = (state.units[handle] for handle in named_by(state, command.words[:1]))
            self.kept_in_place.update(unit.handle for unit in waiting if unit.kind == "ally")

    def _take_in(self, goal: Goal) -> None:
        state, clause = self._state, goal.clause
        if clause.just and goal.player == "squad" and not self._rest_holds(goal):
            # Such a clause counts only in the step that makes it true, so doing that now would waste it.
            return
        units = [unit for who in clause.who for unit in members(state, who) if unit.standing]
        if clause.kind == "full":
            self._take_in_clock(goal)
        elif clause.kind in ("at", "any-at"):
            if spot := spot_of(state, clause.place):
                self._send(goal, units, spot)
        elif clause.kind in (*OUT, *WOUNDED, "hurt") and not clause_holds(state, clause):
            for unit in units:
                self._mark(goal, unit, len(units))

    def _rest_holds(self, goal: Goal) -> bool:
        others = (clause for clause in goal.when.clauses if clause != goal.clause and goal.when.joiner == "and")
        return all(clause_holds(self._state, clause) for clause in others)

    def _take_in_clock(self, goal: Goal) -> None:
        state, clock = self._state, goal.clause.clock
        if not ticked_by_hand(state, clock) or state.clocks[clock].full:
            return
        if goal.player == "gm":
            self.dangers.append(clock)
        else:
            places = (clause.place for clause in goal.when.clauses if clause.place and goal.when.joiner == "and")
            self.tasks[clock] = spot_of(state, next(places, ""))

    def _mark(self, goal: Goal, unit: Unit, among: int) -> None:
        handle, hurt = unit.handle, goal.clause.kind == "hurt"
        if goal.player == "squad":
            if unit.kind in ("enemy", "object"):
                worth = 1 if goal.leads_to == "respite" else 4 + unit.max_health
                self.hunted[handle] = self.hunted.get(handle, 0) + worth / among
                if goal.leads_to != "respite":
                    self._quarry.add(handle)
        elif goal.leads_to == "enemies" or goal.clause.who == ("sparks",):
            return
        elif goal.clause.kind in WOUNDED and unit.kind == "enemy" and goal.leads_to != "outcome":
            # What a wounded enemy does next is no reason to leave it alone.
            return
        elif hurt and goal.leads_to == "progress":
            self.shunned.add(handle)
            # A wave comes because something was noticed.
            if unit.kind == "enemy" and not any(handle in wave for wave in self._state.wave_units.values()):
                self.sentries.add(handle)
        elif unit.kind != "enemy":
            self.wards.add(handle)
            self.spared.add(handle)
        elif goal.leads_to == "outcome":
            (self.untouchable if hurt or goal.clause.kind in WOUNDED else self.spared).add(handle)

    def _send(self, goal: Goal, units: list[Unit], spot: str) -> None:
        state, errand = self._state, Errand(spot, self._urgency(goal))
        ours = [unit for unit in units if (unit.kind == "enemy") == (goal.player == "gm")]
        ours.sort(key=lambda unit: (self._is_busy(unit), steps_apart(state, unit.spot, spot)))
        for rank, unit in enumerate(ours):
            if unit.kind == "enemy":
                self._assign(unit.handle, Errand(spot, _URGENT))
                if goal.leads_to != "enemies":
                    nearness = 1 / max(1, steps_apart(state, unit.spot, spot))
                    self.hunted[unit.handle] = self.hunted.get(unit.handle, 0) + 8 * nearness
            elif unit.kind != "spark":
                self._convey(unit, errand._replace(spot=self._as_far_as_it_can(unit, spot, goal)))
            elif goal.clause.kind == "any-at" and rank:
                self._assign(unit.handle, Errand(spot, min(errand.urgency, _ALONG)))
            else:
                self._assign(unit.handle, errand)
                if goal.clause.kind == "at" and goal.clause.who == ("sparks",):
                    self._rallying_points.add(spot)

    def _as_far_as_it_can(self, unit: Unit, spot: str, goal: Goal) -> str:
        """Where a unit heads for now. An ally stops at an object on its way that the same condition wants destroyed."""
        state = self._state
        if unit.kind != "ally" or goal.when.joiner != "and":
            return spot
        doomed = (named_by(state, clause.who) for clause in goal.when.clauses if clause.kind in OUT)
        things = [state.units[handle] for handles in doomed for handle in sorted(handles)]
        low, high = sorted((state.spots[unit.spot], state.spots[spot]))
        blocked = (one.spot for one in things if one.kind == "object" and one.standing)
        on_the_way = [there for there in blocked if low <= state.spots[there] <= high]
        return min(on_the_way, key=lambda there: steps_apart(state, unit.spot, there), default=spot)

    def _is_busy(self, unit: Unit) -> bool:
        errand = self.errands.get(unit.handle)
        return unit.handle in self._state.escorts.values() or (errand is not None and errand.urgency == _URGENT)

    def _convey(self, unit: Unit, errand: Errand) -> None:
        """Gets a unit to its goal.

        An unescorted ally walks; the nearest free Spark fetches an object, unless a cue will.
        """
        state = self._state
        if carrier := state.escorts.get(unit.handle):
            if carrier not in self._carriers and unit.spot != errand.spot:
                self._carriers.add(carrier)
                self.errands[carrier] = errand
        elif unit.kind == "ally":
            self._assign(unit.handle, errand)
        elif unit.spot != errand.spot and unit.handle not in self.pickups.values() and not self._is_handed_over(unit):
            free = [spark for spark in state.awake if spark.handle not in self.pickups]
            if fetcher := self._nearest(free, unit.spot):
                self.pickups[fetcher.handle] = unit.handle
                self.errands[fetcher.handle] = Errand(unit.spot, _URGENT)

    def _is_handed_over(self, unit: Unit) -> bool:
        escorts = (command.words for command in planned(self._state, "escort") if command.words[1:] != ("none",))
        return any(unit.handle in named_by(self._state, words[:1]) for words in escorts)

    def _assign(self, handle: str, errand: Errand) -> None:
        if handle not in self.errands or self.errands[handle].urgency < errand.urgency:
            self.errands[handle] = errand

    def _urgency(self, goal: Goal) -> float:
        others = (clause for clause in goal.when.clauses if clause != goal.clause and goal.when.joiner == "and")
        if any(self._comes_first(clause, goal.clause) for clause in others):
            return _LATER
        return _ALONG if goal.leads_to == "respite" else _URGENT

    def _comes_first(self, other: Clause, going: Clause) -> bool:
        """Whether another clause of the condition is work to be done before `going`."""
        state = self._state
        if other.kind == "round" or clause_holds(state, other):
            return False
        if other.kind == "full":
            timed = other.clock in state.clocks and state.clocks[other.clock].per_round
            return not (timed or ticked_by_hand(state, other.clock))
        if other.place:
            # Whatever has to be carried there must be picked up first.
            loads = (unit for who in other.who for unit in members(state, who) if unit.kind == "object")
            return going.who == ("sparks",) and any(load.handle not in state.escorts for load in loads)
        return True

    def _shoot_back(self) -> None:
        """Gives up keeping quiet if the alert enemies would deal a hit for every Spark in every round."""
        alert = [enemy for enemy in self._state.enemies if enemy.handle not in self.sentries]
        if sum(map(sums.strongest, alert)) >= len(self._state.awake):
            self.shunned -= {enemy.handle for enemy in alert}

    def _fetch_the_fallen(self) -> None:
        """Sends a Spark back for a dormant one, which counts among those who must reach the goal."""
        state = self._state
        for fallen in state.sparks:
            if fallen.status == "dormant" and self._rallying_points - {fallen.spot}:
                free = [spark for spark in state.awake if spark.handle not in state.escorts.values()]
                if helper := self._nearest(free or state.awake, fallen.spot):
                    self.errands[helper.handle] = Errand(fallen.spot, _URGENT)

    def _free_the_locked(self) -> None:
        """While a Spark that is on its way is Locked, the others turn on whoever did it."""
        for spark in self._on_their_way():
            for lock in spark.held("locked"):
                if (captor := self._state.units.get(lock.source)) and captor.standing and captor.kind == "enemy":
                    self.hunted[captor.handle] = self.hunted.get(captor.handle, 0) + 4 + captor.max_health
                    for other in self._state.awake:
                        if other.handle in self.errands and other.spot == self.errands[other.handle].spot:
                            self.errands[other.handle] = Errand(other.spot, _ALONG)

    def _mind_the_deadline(self, goals: list[Goal], must_clear: bool) -> None:
        """Notes what is pressed for time, and makes an errand urgent once it has hardly a round to spare."""
        state = self._state
        losing = [goal.clause for goal in goals if (goal.player, goal.leads_to) == ("gm", "outcome")]
        clocks = (state.clocks[clause.clock] for clause in losing if clause.clock in state.clocks)
        left = [clock.size - clock.filled for clock in clocks if clock.per_round]
        left += (clause.round - state.round for clause in losing if clause.kind == "round")
        self.hurried = bool(left) and must_clear
        self.pressing = self._quarry if left else set()
        for spark in self._on_their_way() if left else ():
            spot = self.errands[spark.handle].spot
            if min(left) <= steps_apart(state, spark.spot, spot) + 2:
                self.errands[spark.handle] = Errand(spot, _LAST_CHANCE)

    def _on_their_way(self) -> list[Unit]:
        errands = ((spark, self.errands.get(spark.handle)) for spark in self._state.awake)
        return [
            spark for spark, errand in errands if errand and errand.urgency >= _URGENT and errand.spot != spark.spot
        ]

    def _walk_into_ambushes(self, goals: list[Goal]) -> None:
        """With nobody to fight and nowhere to be, the squad explores the places where cues wait for it."""
        if self.errands or self.hunted or self.tasks:
            return
        for goal in goals:
            if goal.leads_to == "enemies" and goal.clause.place and goal.clause.who == ("sparks",):
                self._take_in(goal._replace(player="squad"))

    def _nearest(self, sparks: list[Unit], spot: str) -> Unit | None:
        return min(sparks, key=lambda spark: steps_apart(self._state, spark.spot, spot), default=None)


class AimReader:
    """Reads the goals again only when the objectives, the cues or the units on the field have changed."""

    def __init__(self) -> None:
        self._read_from: tuple[object, ...] | None = None
        self._goals: list[Goal] = []
        self._last: tuple[State, Aims] | None = None

    def __call__(self, state: State) -> Aims:
        if self._last and self._last[0] is state:
            return self._last[1]
        source = (state.objectives, state.cues, state.escorts, len(state.handles))
        if source != self._read_from:
            self._read_from, self._goals = source, [goal for goal in read_goals(state) if _asks_something(goal)]
        elif self._last and not self._goals:
            return self._last[1]
        self._last = (state, Aims(state, self._goals))
        return self._last[1]


def _asks_something(goal: Goal) -> bool:
    """Nobody plays to bring a wave or to put it off, unless it waits on a clock or a place."""
    return goal.leads_to != "enemies" or bool(goal.clause.clock or goal.clause.place)
