"""`mission`: all that a fight takes from its mission. It is one step, so that one amendment can revise it all."""

from nova_tui.core.fields import Fields
from nova_tui.core.questions import Text
from nova_tui.core.text import checked_name, unknown
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import MissionContext
from nova_tui.systems.nova.prep.carry import Standing, read_standing
from nova_tui.systems.nova.prep.missions import Plan, read_plan, theme_moves
from nova_tui.systems.nova.reducers import corrections, durations
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import Condition, Ends, Until


def mission(fight: Fight) -> None:
    name = checked_name(fight.run.text(Text("name", "The mission's name"), fight.args.take(None)))
    fields = Fields(fight.args.table(("zone", "pool", "spent", "themes", "moves", "carry")))
    plan = read_plan(Plan(), fields)
    moves = (*theme_moves(plan.themes), *fields.texts("moves"))
    fight.emit(e.MissionSet(MissionContext(name, plan.pool, fields.number("spent", 0), moves)))
    for text in fields.texts("carry"):
        _carry(fight, read_standing(text))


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
        fight.emit(e.FuelChanged(spark.handle, spark.fuel, fuel, "Set"))
    for attribute, amount in standing.weakened:
        durations.afflict(fight, spark, Condition("weakened", Until(Ends.MISSION), amount, detail=attribute))
    if standing.dead:
        fight.emit(e.StatusChanged(spark.handle, "dead"))
