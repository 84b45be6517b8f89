"""Harm, healing, Fuel and death."""

from collections.abc import Iterable

from attrs import frozen

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.effects import forms
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm.durations import lift
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.state import Unit


@frozen
class Hit:
    target: Unit
    harm: Sum
    why: str = ""
    #: The handle of the unit that gets the credit.
    by: str = ""
    #: The unit that the hit comes from, for Flight (R33).
    origin: Unit | None = None
    #: The enemy behind the hit, for Bulwark and the like (R20).
    enemy: Unit | None = None
    #: The enemy that really strikes. The log puts its label before `why`.
    agent: str = ""


@frozen
class LandedHit:
    target: Unit
    harm: int
    #: The Health that the target really lost.
    lost: int
    killed: bool


def strike(fight: Fight, hits: Iterable[Hit]) -> list[LandedHit]:
    """Deals one effect's hits. All are worked out from the state before the effect, and then applied (R21)."""
    state = fight.state
    worked_out = [
        (hit, sums.taken(state, fight.now(hit.target), hit.harm, hit.origin and fight.now(hit.origin), hit.enemy))
        for hit in hits
    ]
    return [_land(fight, hit, harm) for hit, harm in worked_out if _can_be_hit(fight.now(hit.target))]


def lose_health(fight: Fight, unit: Unit, amount: int, why: str, by: str = "") -> int:
    """Takes Health, and returns how much. That is not Harm, so nothing reduces it and only a fall follows (R22)."""
    unit = fight.now(unit)
    lost = min(amount, unit.health) if unit.standing else 0
    if lost:
        fight.emit(e.HealthChanged(unit.handle, unit.health, unit.health - lost, "loss", lost, by, why))
        _check_fall(fight, fight.now(unit), by)
    return lost


def heal(fight: Fight, unit: Unit, amount: Sum, why: str = "") -> None:
    unit = fight.now(unit)
    if unit.standing and unit.max_health and amount.value:
        after = min(unit.max_health, unit.health + amount.value)
        fight.emit(e.HealthChanged(unit.handle, unit.health, after, "heal", amount.value, "", why, _working(amount)))


def change_fuel(fight: Fight, spark: Unit, amount: int, why: str = "", spent: bool = False) -> None:
    spark = fight.now(spark)
    after = max(0, min(spark.max_fuel, spark.fuel + amount))
    if amount and spark.kind == "spark":
        fight.emit(e.FuelChanged(spark.handle, spark.fuel, after, why, spent))


def kill(fight: Fight, unit: Unit, by: str = "") -> None:
    """Kills a unit outright, whatever its Health. A Banished enemy leaves no drop (R31)."""
    unit = fight.now(unit)
    if unit.status == "dead":
        return
    if unit.health:
        fight.emit(e.HealthChanged(unit.handle, unit.health, 0, "loss", unit.health, by))
    if unit.block.keywords and forms.outlive(fight, unit):
        fight.fire(Hook.OUTLIVED, unit)
        return
    fight.emit(e.StatusChanged(unit.handle, "dead", by))
    lift(fight, unit, unit.conditions, quiet=True)
    if unit.kind == "enemy" and unit.status != "banished":
        _owe_drops(fight, unit, fight.state.units.get(by))
    fight.fire(Hook.DIED, unit)
    fight.fire(Hook.FELLED, unit, by)


def revive(fight: Fight, spark: Unit, why: str) -> None:
    """Brings a Spark back with half its Health and Fuel, rounded up (R28)."""
    health, fuel = (spark.max_health + 1) // 2, (spark.max_fuel + 1) // 2
    fight.emit(
        e.StatusChanged(spark.handle, "active"),
        e.HealthChanged(spark.handle, spark.health, health, "heal", health, why=why),
        e.FuelChanged(spark.handle, spark.fuel, fuel, why),
    )


def _can_be_hit(unit: Unit) -> bool:
    return unit.standing and (unit.health > 0 or not unit.max_health)


def _land(fight: Fight, hit: Hit, harm: Sum) -> LandedHit:
    target = fight.now(hit.target)
    absorbed, harm = min(target.shield, harm.value), sums.past_shield(target, harm)
    if absorbed:
        fight.emit(e.ShieldChanged(target.handle, target.shield, target.shield - absorbed, "harm"))
    after = max(0, target.health - harm.value)
    change = e.HealthChanged(target.handle, target.health, after, "harm", harm.value, hit.by, hit.why, _working(harm))
    fight.emit(evolve(change, agent=hit.agent) if hit.agent else change)
    if harm.value:
        if target.kind == "spark":
            fight.fire(Hook.HARMED, spark=target.handle)
        if after:
            fight.fire(Hook.SURVIVED, fight.now(target), hit.by)
        _check_fall(fight, fight.now(target), hit.by)
    return LandedHit(fight.now(target), harm.value, target.health - after, fight.now(target).status == "dead")


def _check_fall(fight: Fight, unit: Unit, by: str) -> None:
    if unit.health:
        return
    if unit.kind == "spark":
        fight.fallen.append(unit.handle)
        fight.fire(Hook.FELLED, unit, by)
    else:
        kill(fight, unit, by)


def _owe_drops(fight: Fight, enemy: Unit, killer: Unit | None) -> None:
    mods = sheets.granting(fight.state, killer, "drops-per-kill") if killer else []
    dice = max(0, 1 + sum(mod.adds["drops-per-kill"] for mod in mods))
    drops = fight.state.drops
    why = f"{mods[0].name}: {dice} drops are owed for it" if mods and not enemy.hidden else ""
    unseen = drops.unseen + dice if enemy.hidden else drops.unseen
    fight.emit(e.DropsChanged(evolve(drops, owed=drops.owed + dice, unseen=unseen), why))


def _working(total: Sum) -> str:
    return "" if total.text == str(total.value) else total.text
