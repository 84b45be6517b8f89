"""A Spark's live figures: its Attributes and each Power's numbers, after mods, Weaken and Disrupt."""

from functools import cached_property

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import immutable
from nova_tui.systems.nova import wording
from nova_tui.systems.nova.blocks import ATTRIBUTES, Ability, Band, Mod
from nova_tui.systems.nova.conditions import in_force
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
        return Sum(max(0, self.value), self.text)

    def stopped(self, label: str) -> "Sum":
        return Sum(0, f"{self.text}, stopped by {label}")


def disrupted(state: State, spark: Unit) -> set[str]:
    return {condition.detail for condition in in_force(state, spark, "disrupted")} if spark.conditions else set()


def live_mods(state: State, spark: Unit) -> list[Mod]:
    blocked = disrupted(state, spark)
    return [mod for mod in spark.sheet.mods if mod.id not in blocked]


def granting(state: State, spark: Unit, figure: SparkFigure) -> list[Mod]:
    """The Persistent mods that add to one of the Spark's own figures, such as `moves`."""
    mods = live_mods(state, spark) if spark.standing else []
    return [mod for mod in mods if not mod.ability and figure in mod.adds]


def bonus(state: State, spark: Unit, figure: SparkFigure) -> int:
    return sum(mod.adds[figure] for mod in granting(state, spark, figure))


def attribute(state: State, spark: Unit, name: str) -> int:
    return _attribute(state, spark, name, name.title()).value


def _attribute(state: State, spark: Unit, name: str, label: str) -> Sum:
    """The live value, never below 1 (R25, R37)."""
    blocked = disrupted(state, spark)
    mods = [mod for mod in spark.sheet.mods if not mod.ability and name in mod.adds]
    total = Sum.of(getattr(spark, name) - sum(mod.adds[name] for mod in mods), label)
    for mod in mods:
        total = total.plus(0 if mod.id in blocked else mod.adds[name], mod.name)
    weaken = sum(condition.amount for condition in spark.held("weakened") if condition.detail == name)
    total = total.plus(-min(weaken, max(0, total.value - 1)), "Weaken")
    return Sum(max(1, total.value), total.text)


class Figures:
    """One ability's numbers, as they stand for one use of it."""

    def __init__(self, state: State, spark: Unit, ability: Ability) -> None:
        self.state, self.spark, self.ability = state, spark, ability
        self.mods = [mod for mod in live_mods(state, spark) if mod.ability == ability.id]
        self.overclocks = 0
        #: The Attribute chosen in place of the printed one, and the mod that allows it.
        self.instead: tuple[str, str] | None = None
        #: "Current Fuel", once the Power is paid for; until then it is foreseen (R24).
        self.fuel: int | None = None

    def is_spent(self, mod: Mod) -> bool:
        """Prepped works only on a Power's first use in a fight."""
        used = self.state.tally("combat", "used", self.spark.handle, self.ability.id)
        return mod.behaviour == "prepped" and used > 0

    def mod_name(self, mod: Mod) -> str:
        return f"{mod.name} (spent)" if self.is_spent(mod) else mod.name

    @property
    def reach(self) -> Band:
        return self.lengthened(self.ability.range)

    def lengthened(self, printed: Band) -> Band:
        """A range limit with Finder added, which applies to any limit measured from the user (R4)."""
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
        return harm.times(2**self.overclocks, "Overclock").floored()

    def text(self) -> str:
        """On one line, for menus and the log."""
        return " ".join(self.paragraphs().split())

    def paragraphs(self) -> str:
        """The ability's wording, with its final numbers."""
        numbers = {name: self.number(name) for name in self.formulas if name in self.ability.text}
        reach = reach_text(self.ability.nearest, self.reach)
        return wording.fill(self.ability.text, numbers, reach, {mod.id for mod in self.mods})

    def _evaluate(self, formula: str, mod: str) -> Sum:
        if formula.isdecimal() and not mod:
            return Sum.of(int(formula))
        terms = [self._term(term) for term in formula.split("+")]
        text = " + ".join(term.text for term in terms)
        return Sum(sum(term.value for term in terms), f"{text} ({mod})" if mod else text)

    def _term(self, term: str) -> Sum:
        if term == "fuel":
            return Sum.of(self._current_fuel(), "Fuel")
        if term not in ATTRIBUTES:
            return Sum.of(int(term))
        swaps = [self.instead] if self.instead else [(mod.uses, mod.name) for mod in self.mods if mod.uses]
        name, mod = max(swaps, key=lambda swap: attribute(self.state, self.spark, swap[0]), default=(term, ""))
        return _attribute(self.state, self.spark, name, f"{name.title()} ({mod})" if mod else name.title())

    def _current_fuel(self) -> int:
        if self.fuel is not None:
            return self.fuel
        # A cost that is itself "current Fuel" can only be counted before paying.
        counted_after = self.state.rule("current-fuel") == "after" and "fuel" not in self.formulas["cost"][0]
        if counted_after and self.ability.kind == "power":
            return max(0, self.spark.fuel - self.cost)
        return self.spark.fuel


def actions_left(state: State, spark: Unit, power: bool) -> int:
    """An extra action from a mod is never a Power."""
    left = 1 + bonus(state, spark, "actions") - state.tally("turn", "actions")
    return max(0, min(left, 1 - state.tally("turn", "powers")) if power else left)


def moves_left(state: State, spark: Unit) -> int:
    return max(0, 1 + bonus(state, spark, "moves") - state.tally("turn", "moves"))
