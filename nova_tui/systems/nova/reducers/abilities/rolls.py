"""Attribute rolls, and the consequence that a low one leaves the GM to deal (R15)."""

from typing import Literal

from nova_tui.core import limits
from nova_tui.core.dice import read_faces
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Choice, Dice, Number, Pick
from nova_tui.core.run import Asked
from nova_tui.core.text import plural, slug, whole_number
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.reducers.abilities.actions import spend_action
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.state import Roll, Unit


def roll(fight: Fight) -> None:
    """Rolls a d6 per point of the Attribute, and keeps the highest."""
    as_action = "action" in fight.args.flags(action="as the action")
    spark = _roller(fight)
    values = {name: sheets.attribute(fight.state, spark, name) for name in ATTRIBUTES}
    choices = tuple(Choice(name, name.title(), plural(value, "die", "dice")) for name, value in values.items())
    attribute = fight.run.choose(Pick("attribute", f"{spark.name} rolls what?", choices), fight.args.take())
    if as_action:
        spend_action(fight, spark)
    bonus = _bonus(fight)
    count = max(1, values[attribute] + bonus)
    question = Dice("dice", f"{spark.name} rolls {attribute.title()}", count, best_is_enough=True)
    best = _best(fight, question)
    dice = (best,) if best else fight.run.roll(question)
    outcome = _outcome(max(dice))
    fight.emit(e.Rolled(Roll(spark.handle, attribute, dice, outcome, bonus, best=bool(best))))
    durations.use_up_boosts(fight, spark, (attribute,))
    owe_consequence(fight, outcome != "success")


def _bonus(fight: Fight) -> int:
    if fight.asks("bonus") and fight.args.options.peek("bonus") is None:
        raise Asked(Number("bonus", "How many dice more, or fewer?", -limits.DICE, limits.DICE))
    return fight.args.number("bonus", low=-limits.LARGEST)


def _best(fight: Fight, question: Dice) -> int:
    """The highest die, if that is all that the table gave; otherwise 0."""
    best = fight.args.option("best")
    typed = read_faces(question, fight.args.options.peek(question.key) or NONE)
    if best is not None and slug(best) != NONE:
        if typed:
            raise Refusal("give either best= or dice=, not both")
        return whole_number(best, "best", 1, question.sides)
    if fight.on_screen and not fight.run.context.again and 0 < len(typed) < question.count:
        # Stored as best=, so that the step plays the same way in a script.
        fight.args.options.take(question.key)
        fight.args.keep("best", max(typed))
        return max(typed)
    return 0


def owe_consequence(fight: Fight, owed: bool) -> None:
    wanted = 1 if owed else 0
    fight.count("turn", "consequence", by=wanted - fight.state.tally("turn", "consequence"))


def _outcome(highest: int) -> Literal["failure", "partial", "success"]:
    if highest >= 5:
        return "success"
    return "partial" if highest >= 3 else "failure"


def _roller(fight: Fight) -> Unit:
    """The Spark that rolls. With none named, it is the active Spark."""
    state, words = fight.state, fight.args.words
    only_attribute = len(words) == 1 and slug(words[0]) in ATTRIBUTES and slug(words[0]) not in state.units
    if state.active and (only_attribute or not words):
        words.insert(0, state.active)
    return Units(fight, ("spark",)).one("spark", "Who rolls?", automatic=True)
