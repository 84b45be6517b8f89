"""Plays out all that follows from an effect, as one step (R21, R27)."""

from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import auras
from nova_tui.systems.nova.reducers.hooks import POWERS
from nova_tui.systems.nova.reducers.movement import escorts
from nova_tui.systems.nova.state import Unit


def settle(fight: Fight) -> None:
    while True:
        if follow_up := fight.next_follow_up():
            follow_up()
        elif fight.fallen:
            _fall(fight, fight.fallen.popleft())
        else:
            escorts.end_lapsed(fight)
            auras.refresh(fight)
            return


def supernova(fight: Fight, spark: Unit, note: str = "") -> Cast | None:
    """Announces a Spark's Supernova, and returns it ready to be carried out."""
    ability = next((ability for ability in spark.sheet.abilities if ability.kind == "supernova"), None)
    if ability is None:
        return None
    fight.emit(e.Used(spark.handle, ability.name, True, (note,) if note else ()))
    return Cast(fight, spark, ability)


def _what_felled(fight: Fight, spark: Unit) -> str:
    """What felled a Spark, in words that the players may read: a hidden enemy and its keyword go unnamed."""
    changes = (event for event in reversed(fight.run.events) if isinstance(event, e.HealthChanged))
    blow = next((event for event in changes if event.unit == spark.handle and event.before), None)
    if blow is None:
        return f"{spark.name} has fallen"
    source = fight.state.units.get(blow.by)
    harm = f"{blow.amount} Harm" if blow.cause == "harm" else f"the loss of {blow.amount} Health"
    if source and source.hidden:
        return f"{spark.name} fell to {harm}"
    culprit = source.known_label if source and source.handle != spark.handle else blow.why
    return f"{spark.name} fell to {harm} from {culprit}" if culprit else f"{spark.name} fell to {harm}"


def _fall(fight: Fight, handle: str) -> None:
    spark = fight.state.units.get(handle)
    if spark is None or spark.health or not spark.standing:
        return
    if cast := supernova(fight, spark):
        cast.cause = _what_felled(fight, spark) if fight.on_screen else ""
        POWERS[cast.ability.behaviour](cast)
    if fight.now(spark).health:
        fight.emit(e.HealthChanged(handle, fight.now(spark).health, 0, "set"))
    fight.emit(e.StatusChanged(handle, "dormant"))
    if not fight.state.awake:
        fight.remind("Every Spark is down")
