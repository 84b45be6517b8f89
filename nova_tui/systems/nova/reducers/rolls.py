"""Attribute rolls, and the consequence that a low one leaves the GM to deal (R15)."""

from typing import Literal

from nova_tui.core.questions import Choice, Dice, Pick
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova import sheets
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.reducers.actions import spend_action
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.state import Roll, Unit


def roll(fight: Fight) -> None:
    """A d6 per point of the Attribute, keeping the highest."""
    as_action = "action" in fight.args.flags(action="as the action")
    spark = _roller(fight)
    values = {name: sheets.attribute(fight.state, spark, name) for name in ATTRIBUTES}
    choices = tuple(Choice(name, name.title(), plural(value, "die", "dice")) for name, value in values.items())
    attribute = fight.run.choose(Pick("attribute", f"{spark.name} rolls what?", choices), fight.args.take())
    if as_action:
        spend_action(fight, spark)
    dice = fight.run.roll(Dice("dice", f"{spark.name} rolls {attribute.title()}", values[attribute]))
    outcome = _outcome(max(dice))
    fight.emit(e.Rolled(Roll(spark.handle, attribute, dice, outcome)))
    owe_consequence(fight, outcome != "success")


def owe_consequence(fight: Fight, owed: bool) -> None:
    fight.count("turn", "consequence", by=int(owed) - fight.state.tally("turn", "consequence"))


def _outcome(highest: int) -> Literal["failure", "partial", "success"]:
    if highest >= 5:
        return "success"
    return "partial" if highest >= 3 else "failure"


def _roller(fight: Fight) -> Unit:
    """With no Spark named, it is the active one."""
    state, words = fight.state, fight.args.words
    only_attribute = len(words) == 1 and slug(words[0]) in ATTRIBUTES and slug(words[0]) not in state.units
    if state.active and (only_attribute or not words):
        words.insert(0, state.active)
    return Units(fight, ("spark",)).one("spark", "Who rolls?", automatic=True)
