"""What the objectives ask of each unit just now: where to go, whom to attack and whom to spare."""

from typing import NamedTuple

from nova_tui.simulation.bot.wishes import OUT, Wish, read_wishes, ticked_by_hand
from nova_tui.systems.nova.objectives.when import clause_holds, members, spot_of
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import State, Unit

#: What a band of progress is worth, in Health: when getting there is all that is left to do, and when it is not.
_URGENT, _LATER = 3.0, 0.4


class Errand(NamedTuple):
    spot: str
    urgency: float


class Aims:
    def __init__(self, state: State, wishes: list[Wish]) -> None:
        #: By the handle of the unit that should go there, on either side.
        self.errands: dict[str, Errand] = {}
        #: Enemies and objects that the squad wants dead, with what that is worth.
        self.hunted: dict[str, float] = {}
        #: Those that the squad must not kill, and those that it must not even hurt.
        self.spared: set[str] = set()
        self.untouchable: set[str] = set()
        #: Sparks, allies and objects that the GM is after.
        self.wards: set[str] = set()
        #: For a Spark, the object that it should pick up.
        self.pickups: dict[str, str] = {}
        #: Clocks that nothing ticks by itself: the squad's with where the work is done, and the GM's.
        self.tasks: dict[str, str] = {}
        self.dangers: list[str] = []
        self._state = state
        for wish in wishes:
            self._take_in(wish)
        if wishes:
            self._fetch_the_fallen()
        if wishes and not state.enemies:
            self._walk_into_ambushes(wishes)

    def _take_in(self, wish: Wish) -> None:
        state, clause = self._state, wish.clause
        units = [unit for who in clause.who for unit in members(state, who) if unit.standing]
        if clause.kind == "full":
            self._take_in_clock(wish)
        elif clause.kind in ("at", "any-at"):
            if spot := spot_of(state, clause.place):
                self._send(wish, units, spot)
        elif clause.kind in (*OUT, "hurt") and not clause_holds(state, clause):
            for unit in units:
                self._mark(wish, unit, len(units))

    def _take_in_clock(self, wish: Wish) -> None:
        state, clock = self._state, wish.clause.clock
        if not ticked_by_hand(state, clock) or state.clocks[clock].full:
            return
        if wish.player == "gm":
            self.dangers.append(clock)
        else:
            places = (clause.place for clause in wish.when.clauses if clause.place and wish.when.joiner == "and")
            self.tasks[clock] = spot_of(state, next(places, ""))

    def _mark(self, wish: Wish, unit: Unit, among: int) -> None:
        if wish.player == "squad":
            if unit.kind in ("enemy", "object"):
                self.hunted[unit.handle] = self.hunted.get(unit.handle, 0) + (4 + unit.max_health) / among
        elif unit.kind != "enemy":
            if wish.clause.who != ("sparks",):
                self.wards.add(unit.handle)
        elif wish.decisive and wish.clause.kind == "hurt":
            self.untouchable.add(unit.handle)
        elif wish.decisive:
            self.spared.add(unit.handle)

    def _send(self, wish: Wish, units: list[Unit], spot: str) -> None:
        state = self._state
        ours = [unit for unit in units if (unit.kind == "enemy") == (wish.player == "gm")]
        ours.sort(key=lambda unit: steps_apart(state, unit.spot, spot))
        urgency = self._urgency(wish)
        for rank, unit in enumerate(ours):
            one_is_enough = wish.clause.kind == "any-at" and rank > 0
            if unit.kind == "enemy":
                self._assign(unit.handle, Errand(spot, _URGENT))
                if wish.decisive or unit.spot == spot:
                    nearness = 1 / max(1, steps_apart(state, unit.spot, spot))
                    self.hunted[unit.handle] = self.hunted.get(unit.handle, 0) + 8 * nearness
            elif unit.kind == "spark":
                self._assign(unit.handle, Errand(spot, _LATER if one_is_enough else urgency))
            else:
                self._convey(unit, Errand(spot, urgency))

    def _convey(self, unit: Unit, errand: Errand) -> None:
        """An ally with no escort walks there. An object is fetched by the nearest Spark with free hands."""
        state = self._state
        self.wards.add(unit.handle)
        if unit.handle in state.escorts:
            self.errands[state.escorts[unit.handle]] = errand
        elif unit.kind == "ally":
            self._assign(unit.handle, errand)
        elif unit.spot != errand.spot:
            busy = {*self.pickups, *state.escorts.values()}
            if carrier := self._nearest([spark for spark in state.awake if spark.handle not in busy], unit.spot):
                self.pickups[carrier.handle] = unit.handle
                self.errands[carrier.handle] = Errand(unit.spot, _URGENT)

    def _assign(self, handle: str, errand: Errand) -> None:
        if handle not in self.errands or self.errands[handle].urgency < errand.urgency:
            self.errands[handle] = errand

    def _urgency(self, wish: Wish) -> float:
        if wish.when.joiner == "or":
            return _URGENT
        fighting = (clause for clause in wish.when.clauses if clause.kind in (*OUT, "cleared"))
        return _URGENT if all(clause_holds(self._state, clause) for clause in fighting) else _LATER

    def _fetch_the_fallen(self) -> None:
        """A dormant Spark counts among those who must get there, so somebody goes back for it."""
        state = self._state
        bound_for = {self.errands[spark].spot for spark in state.squad if spark in self.errands}
        for fallen in state.sparks:
            if fallen.status == "dormant" and bound_for and fallen.spot not in bound_for:
                free = [spark for spark in state.awake if spark.handle not in state.escorts.values()]
                if helper := self._nearest(free or state.awake, fallen.spot):
                    self.errands[helper.handle] = Errand(fallen.spot, _URGENT)

    def _walk_into_ambushes(self, wishes: list[Wish]) -> None:
        """With nobody to fight and nowhere to be, the squad explores the places where cues wait for it."""
        if self.errands or self.hunted or self.tasks:
            return
        for wish in wishes:
            if not wish.decisive and wish.clause.place and wish.clause.who == ("sparks",):
                self._take_in(wish._replace(player="squad"))

    def _nearest(self, sparks: list[Unit], spot: str) -> Unit | None:
        return min(sparks, key=lambda spark: steps_apart(self._state, spark.spot, spot), default=None)


class AimReader:
    """Reads the wishes again only when the objectives, the cues or the units on the field have changed."""

    def __init__(self) -> None:
        self._read_from: tuple[object, object, int] | None = None
        self._wishes: list[Wish] = []
        self._last: tuple[State, Aims] | None = None

    def __call__(self, state: State) -> Aims:
        if self._last and (self._last[0] is state or not (state.objectives or state.cues)):
            return self._last[1]
        source = (state.objectives, state.cues, len(state.handles))
        if source != self._read_from:
            self._read_from, self._wishes = source, read_wishes(state)
        self._last = (state, Aims(state, self._wishes))
        return self._last[1]
