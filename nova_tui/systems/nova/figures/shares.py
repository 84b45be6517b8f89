"""Which Sparks can use the unclaimed drops, and a sensible way to share them out (R31)."""

from collections.abc import Iterator
from typing import NamedTuple

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.names import SparkFigure
from nova_tui.systems.nova.state import State, Unit

KINDS = ("fuel", "health")
OTHER = {"fuel": "health", "health": "fuel"}
#: By the kind of drop: the figure of a mod that takes it as the other kind, and of one that adds Health to it.
AS_OTHER: dict[str, SparkFigure] = {"fuel": "fuel-as-health", "health": "health-as-fuel"}
_EXTRA_HEALTH: dict[str, SparkFigure] = {"fuel": "health-per-fuel-drop", "health": "health-per-health-drop"}


class Share(NamedTuple):
    """One drop for one Spark. As text it is a word of the `share` command."""

    spark: str
    kind: str

    def __str__(self) -> str:
        return f"{self.spark}:{self.kind}"


def proposed(state: State) -> tuple[Share, ...]:
    """The shares that the tracker proposes: each drop in turn goes to the Spark that then has least of its kind.

    A drop that nobody can use is left out.
    """
    return tuple(_proposals(state))


def lying(state: State, kind: str) -> int:
    return state.drops.fuel if kind == "fuel" else state.drops.health


def has_room(spark: Unit, kind: str) -> bool:
    return room(spark, kind) > 0


def room(spark: Unit, kind: str) -> int:
    return spark.max_fuel - spark.fuel if kind == "fuel" else spark.max_health - spark.health


def best_use(state: State, spark: Unit, kind: str) -> str:
    """The kind that a Spark would take a drop as: the drop's own, or by a mod the other; "" if neither fits."""
    if has_room(spark, kind):
        return kind
    other = OTHER[kind]
    return other if has_room(spark, other) and sheets.granting(state, spark, AS_OTHER[kind]) else ""


def usable(state: State, kind: str) -> bool:
    return any(best_use(state, spark, kind) for spark in state.awake)


def health_from(state: State, spark: Unit, kind: str, number: int) -> Sum:
    """The Health that a Spark gains from drops taken as this kind."""
    health = Sum.of(number if kind == "health" else 0)
    for mod in sheets.granting(state, spark, _EXTRA_HEALTH[kind]):
        health = health.plus(number * mod.adds[_EXTRA_HEALTH[kind]], mod.name)
    return health


def _proposals(state: State) -> Iterator[Share]:
    sparks = {spark.handle: spark for spark in state.awake}
    for kind in KINDS:
        for _ in range(lying(state, kind)):
            taker = _neediest(state, list(sparks.values()), kind)
            if taker is None:
                break
            sparks[taker.handle] = _after_taking(state, taker, best_use(state, taker, kind))
            yield Share(taker.handle, kind)


def _neediest(state: State, sparks: list[Unit], kind: str) -> Unit | None:
    def need(spark: Unit) -> tuple[bool, int, int]:
        use = best_use(state, spark, kind)
        return use != kind, spark.fuel if use == "fuel" else spark.health, -room(spark, use)

    return min((spark for spark in sparks if best_use(state, spark, kind)), key=need, default=None)


def _after_taking(state: State, spark: Unit, kind: str) -> Unit:
    health = min(spark.max_health, spark.health + max(0, health_from(state, spark, kind, 1).value))
    return evolve(spark, health=health, fuel=spark.fuel + 1 if kind == "fuel" else spark.fuel)
