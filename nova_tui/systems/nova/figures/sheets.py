"""A Spark's live figures: its Attributes and each Power's numbers, after mods, Weaken and Disrupt."""

from collections.abc import Sequence
from functools import cached_property

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve, immutable
from nova_tui.core.text import titled
from nova_tui.systems.nova.blocks import ATTRIBUTES, Ability, Band, Mod
from nova_tui.systems.nova.conditions import in_force
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.model import Effect, Whom, formula_text
from nova_tui.systems.nova.effects.wording import Numbers, filled_in, worded
from nova_tui.systems.nova.effects.words import ALL
from nova_tui.systems.nova.names import SparkFigure
from nova_tui.systems.nova.ranges import reach_text
from nova_tui.systems.nova.state import State, Unit

#: The defaults of the numbers that every Power has.
_USUAL = {"cost": "1", "targets": "1"}


@immutable
class Sum:
    """A number that can say where each of its points came from."""

    value: int
    text: str = ""

    @classmethod
    def of(cls, value: int, label: str = "") -> "Sum":
        return cls(value, f"{value} {label}".strip())

    def plus(self, amount: int, label: str) -> "Sum":
        return Sum(self.value + amount, f"{self.text} {amount:+} {label}") if amount else self

    def times(self, factor: int, label: str) -> "Sum":
        return Sum(self.value * factor, f"{self.text} ×{factor} {label}") if factor != 1 else self

    def floored(self) -> "Sum":
        return self if self.value >= 0 else Sum(0, self.text)

    def stopped(self, label: str) -> "Sum":
        return Sum(0, f"{self.text}, stopped by {label}")


def disrupted(state: State, spark: Unit) -> set[str]:
    return {condition.detail for condition in in_force(state, spark, "disrupted")} if spark.conditions else set()


def live_mods(state: State, spark: Unit) -> Sequence[Mod]:
    if not spark.conditions:
        return spark.sheet.mods
    blocked = disrupted(state, spark)
    return [mod for mod in spark.sheet.mods if mod.id not in blocked]


def granting(state: State, spark: Unit, figure: SparkFigure) -> list[Mod]:
    """The Persistent mods that add to one of the Spark's own figures, such as `moves`."""
    mods = live_mods(state, spark) if spark.standing else []
    return [mod for mod in mods if not mod.ability and figure in mod.adds]


def bonus(state: State, spark: Unit, figure: SparkFigure) -> int:
    return sum(mod.adds[figure] for mod in granting(state, spark, figure))


def boost(unit: Unit, name: str) -> int:
    """What Boosts add to an Attribute, or to `harm`."""
    return sum(held.amount for held in unit.held("boosted") if held.detail == name) if unit.conditions else 0


def counters(unit: Unit) -> list[str]:
    """The names of the counters that a unit's lines gain."""
    parts: tuple[Ability | Mod, ...] = (*unit.sheet.abilities, *unit.sheet.mods)
    effects = (*unit.block.effects, *(effect for part in parts for line in part.lines for effect in line.effects))
    return list(dict.fromkeys(effect.detail for effect in effects if effect.kind == "gain"))


def counter(unit: Unit, name: str) -> int:
    return max((held.amount for held in unit.conditions if held.name == name), default=0)


def figure(state: State, unit: Unit, name: str) -> int:
    """The value of a unit's Fuel, or of one of its Attributes or counters."""
    if name in ATTRIBUTES:
        return attribute(state, unit, name)
    return unit.fuel if name == "fuel" else counter(unit, name)


def has_moved(state: State, spark: Unit) -> bool:
    """Whether a Spark has moved this turn. A teleport earlier in the round counts too (R5)."""
    moved_this_turn = state.active == spark.handle and state.tally("turn", "moves")
    return bool(moved_this_turn or state.tally("round", "teleported", spark.handle))


def attribute(state: State, spark: Unit, name: str) -> int:
    return _attribute(state, spark, name, name.title()).value


def _attribute(state: State, spark: Unit, name: str, label: str) -> Sum:
    """An Attribute after mods, Boost and Weaken. It is never below 1 (R25, R37)."""
    blocked = disrupted(state, spark)
    mods = [mod for mod in spark.sheet.mods if not mod.ability and name in mod.adds]
    total = Sum.of(getattr(spark, name) - sum(mod.adds[name] for mod in mods), label)
    for mod in mods:
        total = total.plus(0 if mod.id in blocked else mod.adds[name], mod.name)
    total = total.plus(boost(spark, name), "Boost")
    weaken = sum(condition.amount for condition in spark.held("weakened") if condition.detail == name)
    total = total.plus(-min(weaken, max(0, total.value - 1)), "Weaken")
    return Sum(max(1, total.value), total.text)


class Figures:
    """One ability's numbers, as they stand for one use of it."""

    def __init__(self, state: State, user: Unit, ability: Ability) -> None:
        self.state, self.user, self.ability = state, user, ability
        self.mods = [mod for mod in live_mods(state, user) if mod.ability == ability.id]
        self.overclocks = 0
        #: The Attribute chosen in place of the printed one, and the mod that allows it.
        self.instead: tuple[str, str] | None = None
        #: "Current Fuel", once the Power is paid for. Until then it is None, and is worked out from the cost (R24).
        self.fuel: int | None = None

    def now(self, state: State, user: Unit, ability: Ability | None = None) -> "Figures":
        """The same use's figures in a later state, since an effect may have changed a counter or given a Boost."""
        later = Figures(state, user, ability or self.ability)
        later.overclocks, later.instead, later.fuel = self.overclocks, self.instead, self.fuel
        return later

    def narrowed(self, whom: Whom) -> "Figures":
        """These figures with the range and the number of targets of one aim in a line. Mods add to both."""
        ability = self.ability
        if whom.band is not None:
            ability = evolve(ability, range=whom.band, nearest=min(ability.nearest, whom.band))
        elif whom.where:
            ability = evolve(ability, range=Band.BEYOND, nearest=Band.CLOSE)
        if whom.count not in ("", ALL):
            ability = evolve(ability, numbers={**ability.numbers, "targets": whom.count})
        return self.now(self.state, self.user, ability)

    def amount(self, effect: Effect, otherwise: bool = False, counted: int | None = None, rider: bool = False) -> Sum:
        """An effect's amount. `counted` is the number of units for its `per`, and a `rider` is a mod's own (R18)."""
        if effect.number:
            return self.sum(f"else-{effect.number}" if otherwise else effect.number)
        total = self._evaluate(effect.otherwise if otherwise else effect.sum, "")
        if effect.times:
            total = total.times(self._evaluate(effect.times, "").value, formula_text(effect.times))
        elif effect.per and counted is not None:
            total = total.times(counted, effect.per.description(plural=True))
        is_printed_harm = effect.kind == "harm" and self.user.kind == "spark" and not rider
        return self.boosted(total, first="harm" not in self.ability.numbers) if is_printed_harm else total

    @property
    def attributes(self) -> set[str]:
        """The Attributes that the ability's numbers and lines depend on."""
        formulas = [formula for formula, _ in self.formulas.values()]
        for effect in (effect for line in self.ability.lines for effect in line.effects):
            formulas += (effect.formula, effect.otherwise, effect.times, effect.to.count if effect.to else "")
        terms = {term for formula in formulas for term in formula.split("+")}
        return {self._swapped(term)[0] for term in terms.intersection(ATTRIBUTES)}

    @property
    def shortfall(self) -> str:
        """What the Spark lacks of a counter that the Power always spends, such as `needs 2 Charge`; or ""."""
        for effect in (effect for line in self.ability.lines if line.host == "use" for effect in line.effects):
            if effect.kind == "gain":
                break
            if effect.kind == "spend" and not effect.proviso and effect.amount > counter(self.user, effect.detail):
                return f"needs {effect.amount} {titled(effect.detail)}"
        return ""

    def is_spent(self, mod: Mod) -> bool:
        """Whether a mod is used up. Prepped works only on a Power's first use in a fight."""
        used = self.state.tally("combat", "used", self.user.handle, self.ability.id)
        return mod.behaviour == "prepped" and used > 0

    def mod_name(self, mod: Mod) -> str:
        return f"{mod.name} (spent)" if self.is_spent(mod) else mod.name

    @property
    def reach(self) -> Band:
        return self.lengthened(self.ability.range)

    def lengthened(self, printed: Band) -> Band:
        """A range limit with Finder added. Finder applies to any limit that is measured from the user (R4)."""
        return Band(max(0, min(Band.BEYOND, printed + sum(mod.adds.get("range", 0) for mod in self.mods))))

    @property
    def cost(self) -> int:
        return self.number("cost") + self.overclocks

    @cached_property
    def formulas(self) -> dict[str, tuple[str, str]]:
        """Each number's formula, and the mod that replaced it, if one did."""
        printed = {name: (formula, "") for name, formula in (_USUAL | dict(self.ability.numbers)).items()}
        return printed | {name: (formula, mod.name) for mod in self.mods for name, formula in mod.sets.items()}

    def number(self, name: str) -> int:
        return self.sum(name).value

    def sum(self, name: str, why: str = "") -> Sum:
        if name not in self.formulas:
            raise Refusal(f"{self.ability.name} needs the number '{name}' in its class's file")
        formula, replaced_by = self.formulas[name]
        total = self._evaluate(formula, replaced_by or why)
        if name != "harm":
            for mod in self.mods:
                total = total.plus(mod.adds.get(name, 0), mod.name)
        # A blast is a Power's second Harm figure, which `lethal first` leaves alone.
        if name.endswith(("harm", "blast")):
            return self.boosted(total, first=name.endswith("harm"))
        return total.floored()

    def boosted(self, harm: Sum, first: bool = True) -> Sum:
        """A printed Harm figure with Lethal, then Overclock (R17, R18)."""
        if not first and self.state.rule("lethal") == "first":
            return harm.floored()
        for mod in self.mods:
            harm = harm.plus(mod.adds.get("harm", 0), mod.name)
        harm = harm.plus(boost(self.user, "harm"), "Boost")
        return harm.times(2**self.overclocks, "Overclock").floored()

    def text(self) -> str:
        """The ability's wording on one line, for menus and the log."""
        return " ".join(self.paragraphs().split())

    def paragraphs(self) -> str:
        """The ability's wording, with its final numbers."""
        if not self.ability.text:
            return worded(aims.of_ability(self.ability), _FinalNumbers(self))
        numbers = {name: self.number(name) for name in self.formulas if name in self.ability.text}
        reach = reach_text(self.ability.nearest, self.reach)
        return filled_in(self.ability.text, numbers, reach, {mod.id for mod in self.mods})

    def _evaluate(self, formula: str, mod: str) -> Sum:
        if formula.isdecimal() and not mod:
            return Sum.of(int(formula))
        terms = [self._term(term) for term in formula.split("+")]
        text = " + ".join(term.text for term in terms)
        return Sum(sum(term.value for term in terms), f"{text} ({mod})" if mod else text)

    def _term(self, term: str) -> Sum:
        if term == "fuel":
            return Sum.of(self._current_fuel(), "Fuel")
        if term.isdecimal():
            return Sum.of(int(term))
        if term not in ATTRIBUTES:
            return Sum.of(counter(self.user, term), titled(term))
        name, mod = self._swapped(term)
        return _attribute(self.state, self.user, name, f"{name.title()} ({mod})" if mod else name.title())

    def _swapped(self, term: str) -> tuple[str, str]:
        """The Attribute that stands for the printed one, and the mod that allows it."""
        swaps = [self.instead] if self.instead else [(mod.uses, mod.name) for mod in self.mods if mod.uses]
        return max(swaps, key=lambda swap: attribute(self.state, self.user, swap[0]), default=(term, ""))

    def _current_fuel(self) -> int:
        if self.fuel is not None:
            return self.fuel
        # A cost that is itself "current Fuel" can only be counted before paying.
        counted_after = self.state.rule("current-fuel") == "after" and "fuel" not in self.formulas["cost"][0]
        if counted_after and self.ability.kind == "power":
            return max(0, self.user.fuel - self.cost)
        return self.user.fuel


class _FinalNumbers(Numbers):
    """The figures of an ability's lines, after mods. A counter is named, since it changes from turn to turn."""

    def __init__(self, figures: Figures) -> None:
        self._counters = counters(figures.user)
        conditions = tuple(held for held in figures.user.conditions if held.name not in self._counters)
        self._figures = figures.now(figures.state, evolve(figures.user, conditions=conditions))

    def amount(self, effect: Effect, otherwise: bool) -> str:
        formula = effect.otherwise if otherwise else effect.sum
        if effect.per or effect.times:
            each = self._figures.amount(evolve(effect, per=None, times=""), otherwise, rider=True)
            return self._with_counters(each.value, formula)
        if effect.number:
            formula = self._figures.formulas[f"else-{effect.number}" if otherwise else effect.number][0]
        return self._with_counters(self._figures.amount(effect, otherwise).value, formula)

    def extra(self, effect: Effect) -> int:
        return self._figures.amount(Effect(effect.kind)).value

    def count(self, whom: Whom) -> str:
        figures = self._figures.narrowed(whom)
        return self._with_counters(figures.number("targets"), figures.formulas["targets"][0])

    def reach(self, whom: Whom) -> str:
        figures = self._figures.narrowed(whom)
        return reach_text(figures.ability.nearest, figures.reach)

    def _with_counters(self, value: int, formula: str) -> str:
        named = [titled(term) for term in formula.split("+") if not (term.isdecimal() or term in (*ATTRIBUTES, "fuel"))]
        return " + ".join((*named, *([str(value)] if value or not named else ())))


def actions_left(state: State, spark: Unit, power: bool) -> int:
    """How many actions a Spark has left this turn. An extra action from a mod cannot be a Power."""
    left = 1 + bonus(state, spark, "actions") - state.tally("turn", "actions")
    return max(0, min(left, 1 - state.tally("turn", "powers")) if power else left)


def moves_left(state: State, spark: Unit) -> int:
    return max(0, 1 + bonus(state, spark, "moves") - state.tally("turn", "moves"))
