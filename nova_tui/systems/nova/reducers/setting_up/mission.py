"""`mission`: all that a fight takes from its mission. It is one step, so that one amendment can revise it all."""

from contextlib import suppress

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.handles import free_handle, initial, next_handle
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Text
from nova_tui.core.text import checked_name, unknown
from nova_tui.systems.clocks.model import ClockChanged
from nova_tui.systems.clocks.reducers import add_clock
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import MissionContext
from nova_tui.systems.nova.prep.carry import Standing, read_standing
from nova_tui.systems.nova.prep.missions import Plan, read_plan, theme_moves
from nova_tui.systems.nova.prep.outlasting import Kept, read_kept
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.movement import arrivals
from nova_tui.systems.nova.reducers.overruling import corrections, lasting
from nova_tui.systems.nova.state import SQUAD_SPOT, Condition, Ends, Unit, Until


def mission(fight: Fight) -> None:
    name = checked_name(fight.run.text(Text("name", "The mission's name"), fight.args.take(None)))
    fields = Fields(fight.args.table(("zone", "pool", "spent", "themes", "moves", "carry")))
    plan = read_plan(Plan(), fields)
    moves = (*theme_moves(plan.themes), *fields.texts("moves"))
    fight.emit(e.MissionSet(MissionContext(name, plan.pool, fields.number("spent", 0), moves)))
    for kept in read_kept(fight.args.option("lasting") or "[]"):
        _bring(fight, kept)
    for text in fields.texts("carry"):
        _carry(fight, read_standing(text))


def _bring(fight: Fight, kept: Kept) -> None:
    """Brings in one thing from an earlier fight.

    An absent Spark's stays in the command, for the campaign to hand on.
    """
    match kept.event:
        case ClockChanged(clock=clock) if clock:
            add_clock(fight.run, clock)
        case e.UnitAdded(unit=unit):
            _bring_ally(fight, unit)
        case e.ConditionBegan(unit=handle, condition=held) if handle in fight.state.squad:
            durations.afflict(fight, fight.state.units[handle], held)
        case e.ChangeKept(unit=handle, change=change) if handle in fight.state.squad:
            lasting.carry_change(fight, fight.state.units[handle], change)


def _bring_ally(fight: Fight, unit: Unit) -> None:
    if unit.kind not in ("ally", "object"):
        raise Refusal(f"only an ally or an object can be carried, and {unit.name} is neither")
    taken = arrivals.taken_names(fight)
    handle = next_handle(initial(unit.name), set(taken)) if unit.handle in taken else free_handle(unit.handle, taken)
    unit = evolve(unit, handle=handle, spot=SQUAD_SPOT)
    # The ally comes along even if the file of a Follower or a Summon has gone.
    with suppress(Refusal):
        arrivals.keep_companions(fight, unit.block)
    arrivals.enter(fight, unit, "" if unit.hidden else arrivals.first_players_handle(fight, unit))


def _carry(fight: Fight, standing: Standing) -> None:
    """Sets the carried figures. Nothing is triggered: a Spark that fell earlier has had its Supernova (R49)."""
    sparks = {spark.handle: spark for spark in fight.state.sparks}
    if standing.spark not in sparks:
        if fight.run.context.again:
            # A Spark that was struck from the set-up is skipped, so that the others still get their figures.
            return
        raise unknown("Spark", standing.spark, sparks)
    spark = sparks[standing.spark]
    if standing.health != spark.health:
        corrections.set_health(fight, spark, standing.health)
    if (fuel := min(standing.fuel, spark.max_fuel)) != spark.fuel:
        fight.emit(e.FuelChanged(spark.handle, spark.fuel, fuel, e.FUEL_SET))
    for attribute, amount in standing.weakened:
        durations.afflict(fight, spark, Condition("weakened", Until(Ends.MISSION), amount, detail=attribute))
    if standing.dead:
        fight.emit(e.StatusChanged(spark.handle, "dead"))
