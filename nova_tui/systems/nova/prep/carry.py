"""What one fight of a mission hands on to the next: Health, Fuel, whatever lasts, and the pool spent (R49)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, one_of, quoted, slug, whole_number
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.prep.outlasting import Kept, added_to, is_mission_weaken
from nova_tui.systems.nova.state import State, Unit


@frozen
class Standing:
    """One Spark's figures between fights. On 0 Health it is dormant."""

    spark: str
    health: int
    fuel: int
    #: The Attribute and the amount of each Weaken that lasts for the mission.
    weakened: tuple[tuple[str, int], ...] = ()
    dead: bool = False

    @property
    def conditions(self) -> list[str]:
        weakens = [f"Weaken {attribute.title()} {amount}" for attribute, amount in self.weakened]
        return [*weakens, "dead"] if self.dead else weakens

    def __str__(self) -> str:
        return ", ".join((f"{self.spark}: Health {self.health}", f"Fuel {self.fuel}", *self.conditions))


@frozen
class Carry:
    #: Enemy Health met in the earlier fights.
    spent: int = 0
    sparks: tuple[Standing, ...] = ()
    #: All else that outlasts a fight. What an absent Spark has is included, so that each save can hand it on.
    kept: tuple[Kept, ...] = ()

    def of(self, spark: str) -> Standing | None:
        return next((standing for standing in self.sparks if standing.spark == spark), None)

    def followed_by(self, spent: int, sparks: Iterable[Standing]) -> "Carry":
        """The carry after another fight. A Spark that sat the fight out keeps the figures that it had."""
        return Carry(spent, tuple({each.spark: each for each in (*self.sparks, *sparks)}.values()), self.kept)

    def fitted_to(self, sparks: Iterable[Unit]) -> "Carry":
        """The carry for just these Sparks, within their maxima. A Spark that has not fought is at its maxima."""
        fitted = []
        for unit in sparks:
            health, fuel = self.maxima(unit)
            old = self.of(unit.handle) or Standing(unit.handle, health, fuel)
            fitted.append(evolve(old, health=min(old.health, health), fuel=min(old.fuel, fuel)))
        return evolve(self, sparks=tuple(fitted))

    def maxima(self, spark: Unit) -> tuple[int, int]:
        """A Spark's max Health and Fuel, with this carry's lasting changes in place of the Spark's own."""

        def most(figure: str, now: int) -> int:
            own = sum(change.amount for change in spark.changes if change.figure == figure)
            return now - own + added_to(self.kept, spark.handle, figure)

        return max(1, most("max_health", spark.max_health)), max(0, most("max_fuel", spark.max_fuel))


def standings(state: State) -> tuple[Standing, ...]:
    return tuple(map(_standing_of, state.sparks))


def differences(old: Carry, new: Carry) -> list[str]:
    """How one carry differs from another, in words such as `flint: Health 3 is now 5`."""
    pairs = ((old.of(standing.spark), standing) for standing in new.sparks)
    found = [f"{now.spark}: {', '.join(_changes(was, now))}" for was, now in pairs if was and was != now]
    found += (f"no longer {each.words}" for each in old.kept if each not in new.kept)
    found += (f"now {each.words}" for each in new.kept if each not in old.kept)
    if old.spent != new.spent:
        found.append(f"pool spent: {old.spent} is now {new.spent}")
    return found


def read_carry(fields: Fields) -> Carry:
    spent, sparks = fields.number("spent", 0), tuple(map(read_standing, fields.texts("sparks")))
    return Carry(spent, sparks, tuple(map(Kept, fields.texts("lasting", separators=""))))


def carry_table(carry: Carry) -> dict[str, Any]:
    lasting = {"lasting": [each.words for each in carry.kept]} if carry.kept else {}
    return {"spent": carry.spent, "sparks": list(map(str, carry.sparks)), **lasting}


def read_standing(text: str) -> Standing:
    """Reads `flint: Health 3, Fuel 2, Weaken Sun 1`."""
    name, _, figures = text.partition(":")
    meters: dict[str, int] = {}
    weakened, dead = [], False
    for figure in filter(str.strip, figures.split(",")):
        word, *rest = figure.replace("[", " ").replace("]", " ").split() or [figure]
        match one_of(word, ("health", "fuel", "weaken", "dead"), "figure"), rest:
            case ("health" | "fuel") as meter, [amount] if meter not in meters:
                meters[meter] = whole_number(amount, meter)
            case "weaken", [attribute, amount]:
                weakened.append((one_of(attribute, ATTRIBUTES, "Attribute"), whole_number(amount, "Weaken")))
            case "dead", []:
                dead = True
            case _:
                raise _misread(text)
    if len(meters) != 2:
        raise _misread(text)
    return Standing(slug(checked_name(name)), meters["health"], meters["fuel"], tuple(sorted(weakened)), dead)


def _changes(was: Standing, now: Standing) -> Iterator[str]:
    meters = (("Health", was.health, now.health), ("Fuel", was.fuel, now.fuel))
    yield from (f"{label} {old} is now {new}" for label, old, new in meters if old != new)
    before, after = Counter(was.conditions), Counter(now.conditions)
    yield from (f"no longer {condition}" for condition in (before - after).elements())
    yield from (f"now {condition}" for condition in (after - before).elements())


def _misread(text: str) -> Refusal:
    return Refusal(f"{quoted(text)} should read like 'flint: Health 3, Fuel 2, Weaken Sun 1'")


def _standing_of(spark: Unit) -> Standing:
    lasting = ((held.detail, held.amount) for held in spark.conditions if is_mission_weaken(held))
    return Standing(spark.handle, spark.health, spark.fuel, tuple(sorted(lasting)), spark.status == "dead")
