"""The vocabulary in which a Power, a passive or a mod is written."""

from collections.abc import Callable, Iterable, Sequence

from nova_tui.core import limits
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import sheets
from nova_tui.systems.nova.blocks import Ability, Band, Mod
from nova_tui.systems.nova.ranges import band
from nova_tui.systems.nova.reducers import durations
from nova_tui.systems.nova.reducers.fight import Fight, FollowUp, Order
from nova_tui.systems.nova.reducers.harm import Hit, Landed, strike
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.menus import Fault, Units, no_fault, out_of_reach
from nova_tui.systems.nova.reducers.places import Places
from nova_tui.systems.nova.sheets import Sum
from nova_tui.systems.nova.state import Condition, Kind, Offer, State, Unit, Until


class Cast:
    """One use of an ability, or one firing of a listener. `trigger` is the mod that is listening, if any."""

    def __init__(self, fight: Fight, spark: Unit, ability: Ability, trigger: Mod | None = None) -> None:
        self.fight, self.ability, self.trigger = fight, ability, trigger
        self._spark = spark
        self.figures = sheets.Figures(fight.state, spark, ability)
        self.flags: set[str] = set()
        #: True for `use`, whose words are its targets. Anything triggered asks by key instead.
        self.typed = False
        #: The key of its main question.
        self.key = trigger.id if trigger else ability.id
        self._asked = False

    @property
    def state(self) -> State:
        return self.fight.state

    @property
    def spark(self) -> Unit:
        return self.fight.now(self._spark)

    @property
    def name(self) -> str:
        return (self.trigger or self.ability).name

    @property
    def this_round(self) -> Until:
        return durations.for_rounds(self.state)

    def mod(self, behaviour: str) -> Mod | None:
        return next((mod for mod in self.figures.mods if mod.behaviour == behaviour), None)

    def number(self, name: str) -> int:
        return self.figures.number(name)

    def harm(self, name: str = "harm") -> Sum:
        return self.figures.sum(name)

    def rider(self, mod: Mod | None = None) -> Sum:
        """A mod's own number, which Lethal and Overclock leave alone (R18)."""
        mod = mod or self.trigger
        return Sum.of(mod.amount if mod else 0)

    # Who is where

    def reaches(self, unit: Unit) -> bool:
        return self.ability.nearest <= band(self.state, self.spark, unit) <= self.figures.reach

    def in_range(self) -> list[Unit]:
        return [enemy for enemy in self.state.enemies if self.reaches(enemy)]

    def at(self, *spots: str) -> list[Unit]:
        return [enemy for enemy in self.state.enemies if enemy.spot in spots]

    def close_to(self, *units: Unit) -> list[Unit]:
        """The other enemies in their spots (R2)."""
        handles = {unit.handle for unit in units}
        return [
            enemy for enemy in self.at(*(self.fight.now(unit).spot for unit in units)) if enemy.handle not in handles
        ]

    def met(self, arrivals: Sequence[Unit], enemies: Iterable[Unit]) -> list[Unit]:
        """Those of the enemies that have just come to the Spark, or all if it has come to them."""
        handles = {unit.handle for unit in arrivals}
        return [enemy for enemy in enemies if enemy.handle in handles or self.spark.handle in handles]

    def with_condition(self, name: str) -> list[Unit]:
        return [enemy for enemy in self.state.enemies if enemy.has(name)]

    # Questions

    def words(self, count: int | None = None) -> list[str] | None:
        self._asked = True
        return self.fight.args.take(count) if self.typed else None

    def targets(
        self,
        fault: Fault = no_fault,
        most: int | None = None,
        kinds: Sequence[Kind] = ("enemy",),
        spreads: bool = False,
        up_to: bool = False,
        repeats: bool = False,
    ) -> list[Unit]:
        """Chosen targets in range. Where it `spreads`, any further words are left for `area`."""

        def faults(unit: Unit) -> str:
            return fault(unit) or out_of_reach(self.state, self.spark, unit, self.figures.reach, self.ability.nearest)

        most = self.number("targets") if most is None else most
        words = self.words(most if spreads else None)
        if not most and not words:
            return []
        # On screen even a lone candidate is shown, so that the keys are always the same and it can be overruled.
        automatic = not (self.typed and self.fight.on_screen and (most == 1 or up_to))
        prompt = f"{self.name} on whom?" if most == 1 else f"{self.name} on {'up to ' * up_to}{most} targets"
        question = Pick(self.key, prompt, most=most, repeats=repeats, automatic=automatic)
        return _standing(Units(self.fight, kinds, faults, viewer=self.spark).pick(question, words))

    def choose(self, key: str, prompt: str, among: Iterable[Unit], most: int = 1, optional: bool = False) -> list[Unit]:
        """A further choice of units, answered by key."""
        candidates = list(among)
        handles = {unit.handle for unit in candidates}
        kinds = tuple(dict.fromkeys(unit.kind for unit in candidates)) or ("enemy", "spark")
        menu = Units(self.fight, kinds, lambda unit: _outside(unit, handles, key), viewer=self.spark)
        return _standing(menu.pick(Pick(key, prompt, most=most, optional=optional)))

    def area(
        self, computed: Iterable[Unit], unticked: Sequence[Unit] = (), kinds: Sequence[Kind] = ("enemy",)
    ) -> list[Unit]:
        """A set that the rules work out, and the GM may edit (R2)."""
        ticked = tuple(dict.fromkeys(unit.handle for unit in computed))
        handles = {*ticked, *(unit.handle for unit in unticked)}
        key, prompt = ("area", f"{self.name} also hits") if self._asked else (self.key, f"{self.name} affects")
        words = self.words() if key != "area" else (self.words() or None)
        menu = Units(self.fight, kinds, lambda unit: _outside(unit, handles, self.name), viewer=self.spark)
        return _standing(menu.pick(Pick(key, prompt, most=limits.UNITS, ticked=ticked), words))

    def place(self, most: int = 1) -> list[str]:
        places = Places(self.fight, self.spark.spot, self.figures.reach, self.ability.nearest, bands=True)
        return places.pick(Pick(self.key, f"{self.name} to where?", most=most, automatic=False), self.words(most))

    def other_place(self, key: str, prompt: str, furthest: Band, nearest: Band = Band.CLOSE) -> str | None:
        places = Places(self.fight, self.spark.spot, furthest, nearest, bands=True)
        return next(iter(places.pick(Pick(key, prompt, optional=True))), None)

    def option(self, key: str, prompt: str, choices: Iterable[Choice], optional: bool = False) -> str:
        """One of some words, or "" if declined. It is the command's next word if `key` is the main one."""
        words = self.words(1) if key == self.key else None
        question = Pick(key, prompt, tuple(choices), optional=optional)
        return "".join(self.fight.run.pick(question, words)[:1])

    # Effects

    def hits(self, targets: Iterable[Unit], harm: Sum, mod: Mod | None = None, origin: Unit | None = None) -> list[Hit]:
        why = mod.name if mod else self.name
        return [Hit(target, harm, why, self.spark.handle, origin or self.spark) for target in targets]

    def hits_with_spread(self, targets: Sequence[Unit], harm: Sum, mod: Mod | None) -> list[Hit]:
        """With the mod, the same Harm also hits the enemies Close to the targets."""
        spread = self.area(self.close_to(*targets)) if mod and targets else []
        return self.hits(targets, harm) + self.hits(spread, harm, mod)

    def strike(self, hits: Sequence[Hit]) -> list[Landed]:
        """Hits that land at the same moment."""
        landed = strike(self.fight, hits)
        self.touch(hit.target for hit in hits)
        return landed

    def hit(self, targets: Iterable[Unit], harm: Sum | None = None, mod: Mod | None = None) -> list[Landed]:
        return self.strike(self.hits(targets, self.harm() if harm is None else harm, mod))

    def afflict(
        self, units: Iterable[Unit], name: str, until: Until, amount: int = 0, mod: Mod | None = None, detail: str = ""
    ) -> None:
        units = list(units)
        label = mod.name if mod else self.name
        condition = Condition(name, until, amount, self.spark.handle, self.ability.id, label, detail)
        for unit in units:
            durations.afflict(self.fight, unit, condition)
        self.touch(units)

    def stun(self, enemies: Iterable[Unit], mod: Mod | None = None) -> None:
        self.afflict(enemies, "stunned", self.this_round, mod=mod)

    def touch(self, units: Iterable[Unit]) -> None:
        if self.ability.kind == "power":
            enemies = [unit for unit in map(self.fight.now, units) if unit.kind == "enemy" and unit.standing]
            if enemies:
                self.fight.fire(Hook.TOUCHED, enemies, spark=self.spark.handle)

    def later(self, follow_up: FollowUp, order: Order = Order.RIDER) -> None:
        self.fight.later(order, follow_up)

    def offer(self, offer: Offer, wanted: bool = True) -> None:
        if wanted != (offer in self.state.offers):
            self.fight.emit(e.Offered(offer) if wanted else e.OfferClosed(offer))

    # Things that happen only so often

    def times(self, *what: str) -> int:
        """How often this round."""
        return self.state.tally("round", self.key, self.spark.handle, *what)

    def count(self, *what: str) -> None:
        self.fight.count("round", self.key, self.spark.handle, *what)

    def once_a_round(self, units: Iterable[Unit], hit: Callable[[list[Unit]], object]) -> None:
        fresh = [unit for unit in _standing(map(self.fight.now, units)) if not self.times(unit.handle)]
        for unit in fresh:
            self.count(unit.handle)
        if fresh:
            hit(fresh)


def _standing(units: Iterable[Unit]) -> list[Unit]:
    """The GM can overrule the warning about a corpse, but nothing comes of it."""
    return [unit for unit in units if unit.standing]


def _outside(unit: Unit, handles: set[str], what: str) -> str:
    return "" if unit.handle in handles else f"{unit.label} is not a target for {what}"
