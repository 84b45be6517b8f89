"""A Spark's action, and what it can be spent on besides a Power or a roll: a revive, or anything else."""

from collections.abc import Iterator

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick, Text
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import harm
from nova_tui.systems.nova.reducers.menus import Units, out_of_reach
from nova_tui.systems.nova.state import State, Unit


def turn_objections(state: State, spark: Unit) -> Iterator[str]:
    """Why a Spark cannot act just now. Outside a fight there are no turns, and Powers cost only their Fuel (R10)."""
    if not spark.standing:
        yield f"{spark.name} is {spark.status}"
    if idle := sums.why_idle(state, spark):
        yield f"{spark.name} is {idle} and cannot act"
    if state.fighting and state.active != spark.handle:
        yield f"it is not {spark.name}'s turn"


def why_no_action(state: State, spark: Unit, power: bool = False) -> str:
    if state.active != spark.handle or sheets.actions_left(state, spark, power):
        return ""
    has_another_kind = sheets.actions_left(state, spark, power=False)
    return f"{spark.name} has no action left{' for a Power' if has_another_kind else ''}"


def require_turn(fight: Fight, spark: Unit) -> None:
    for objection in turn_objections(fight.state, spark):
        fight.warn(objection)


def spend_action(fight: Fight, spark: Unit, power: bool = False) -> None:
    require_turn(fight, spark)
    if fight.state.phase == "scene":
        # A scene has no turns or rounds, so what may happen once in either may happen with each action.
        fight.clear("turn")
        fight.clear("round")
    if fight.state.active != spark.handle:
        return
    if objection := why_no_action(fight.state, spark, power):
        fight.warn(objection)
    elif fight.state.tally("turn", "actions"):
        fight.remind(f"a further action ({sheets.granting(fight.state, spark, 'actions')[0].name})", spark)
    fight.count("turn", "actions")
    if power:
        fight.count("turn", "powers")


def revive(fight: Fight) -> None:
    menu = Units(fight, ("spark",), shows=lambda spark: spark.status == "dormant", lenient=True)
    spark = menu.one("spark", "Revive whom?", automatic=True)
    if spark.status != "dormant":
        raise Refusal(f"{spark.name} is not dormant")
    helper = fight.state.units.get(fight.state.active)
    if helper:
        fight.emit(e.Noted("action", f"revives {spark.name}", helper.handle))
        spend_action(fight, helper)
        fight.warn(out_of_reach(fight.state, helper, spark, Band.CLOSE))
    elif fight.state.phase == "scene":
        _help_up(fight, spark)
    elif fight.state.fighting:
        fight.warn("reviving takes an ally's action, and it is no Spark's turn")
    harm.revive(fight, spark, "Revived")


def _help_up(fight: Fight, spark: Unit) -> None:
    """Finds who revives a Spark in a scene. Any standing ally can walk over, so range does not count (R28)."""
    helper = fight.unit_option("by")
    if helper is None:
        if not fight.state.standing("spark", "ally"):
            fight.warn("reviving takes an ally, and none is standing")
        return
    if helper.kind not in ("spark", "ally"):
        raise Refusal(f"{helper.label} is neither a Spark nor an ally")
    require_turn(fight, helper)
    fight.emit(e.Noted("action", f"revives {spark.name}", helper.handle))


def _doer(fight: Fight) -> Unit | None:
    """The active Spark; in a scene, the one that `by=` names."""
    if fight.state.phase != "scene":
        return fight.state.units.get(fight.state.active)
    return next(iter(Units(fight, ("spark",)).pick(Pick("by", "Who acts?"))), None)


def other_action(fight: Fight) -> None:
    spark = _doer(fight)
    if spark is None:
        raise Refusal("it is no Spark's turn")
    text = fight.run.text(Text("text", f"What does {spark.name} do?"), fight.args.take(None))
    fight.emit(e.Noted("action", f"acts: {text}", spark.handle))
    spend_action(fight, spark)
