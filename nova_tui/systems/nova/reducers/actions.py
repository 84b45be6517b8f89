"""A Spark's action, and what it can be spent on besides a Power: a roll, a revive, or anything else."""

from typing import Literal

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Dice, Pick, Text
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import sheets, sums
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.reducers import harm
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import Units, out_of_reach
from nova_tui.systems.nova.state import Roll, Unit


def require_turn(fight: Fight, spark: Unit) -> None:
    """Outside a fight there are no turns, and Powers cost only their Fuel (R10)."""
    if not spark.standing:
        fight.warn(f"{spark.name} is {spark.status}")
    if idle := sums.why_idle(fight.state, spark):
        fight.warn(f"{spark.name} is {idle} and cannot act")
    if fight.state.fighting and fight.state.active != spark.handle:
        fight.warn(f"it is not {spark.name}'s turn")


def spend_action(fight: Fight, spark: Unit, power: bool = False) -> None:
    require_turn(fight, spark)
    if fight.state.active != spark.handle:
        return
    if not sheets.actions_left(fight.state, spark, power):
        fight.warn(
            f"{spark.name} has no action left{' for a Power' * bool(sheets.actions_left(fight.state, spark, False))}"
        )
    elif fight.state.tally("turn", "actions"):
        fight.remind(f"a further action ({sheets.granting(fight.state, spark, 'actions')[0].name})", spark)
    fight.count("turn", "actions")
    if power:
        fight.count("turn", "powers")


def roll(fight: Fight) -> None:
    """A d6 per point of the Attribute, keeping the highest (R15)."""
    state = fight.state
    as_action = "action" in fight.args.flags(action="as the action")
    spark = _roller(fight)
    values = {name: sheets.attribute(state, spark, name) for name in ATTRIBUTES}
    choices = tuple(Choice(name, name.title(), plural(value, "die", "dice")) for name, value in values.items())
    attribute = fight.run.choose(Pick("attribute", f"{spark.name} rolls what?", choices), fight.args.take())
    if as_action:
        spend_action(fight, spark)
    dice = fight.run.roll(Dice("dice", f"{spark.name} rolls {attribute.title()}", values[attribute]))
    outcome: Literal["failure", "partial", "success"] = (
        "success" if max(dice) >= 5 else "partial" if max(dice) >= 3 else "failure"
    )
    fight.emit(e.Rolled(Roll(spark.handle, attribute, dice, outcome)))
    owe_consequence(fight, outcome != "success")


def owe_consequence(fight: Fight, owed: bool) -> None:
    fight.count("turn", "consequence", by=owed - fight.state.tally("turn", "consequence"))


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
    elif fight.state.fighting:
        fight.warn("reviving takes an ally's action, and it is no Spark's turn")
    harm.revive(fight, spark, "Revived")


def other_action(fight: Fight) -> None:
    spark = fight.state.units.get(fight.state.active)
    if spark is None:
        raise Refusal("it is no Spark's turn")
    text = fight.run.text(Text("text", f"What does {spark.name} do?"), fight.args.take(None))
    fight.emit(e.Noted("action", f"acts: {text}", spark.handle))
    spend_action(fight, spark)


def _roller(fight: Fight) -> Unit:
    """With no Spark named, it is the active one."""
    state, words = fight.state, fight.args.words
    if state.active and (
        not words or (slug(words[0]) in ATTRIBUTES and not words[1:] and slug(words[0]) not in state.units)
    ):
        words.insert(0, state.active)
    return Units(fight, ("spark",)).one("spark", "Who rolls?", automatic=True)
