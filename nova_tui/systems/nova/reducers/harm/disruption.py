"""Disrupt, whether it comes from a line, an Aura or the GM's `tag`."""

from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.state import Condition, Unit


def disrupt(fight: Fight, spark: Unit, number: int, condition: Condition, optional: bool = False) -> bool:
    """Blocks `number` Powers or mods, which the GM names (R37). Returns whether any was named."""
    abilities = (ability for ability in spark.sheet.abilities if ability.kind != "supernova")
    choices = {ability.id: Choice(ability.id, ability.name, ability.kind.title()) for ability in abilities}
    choices |= {mod.id: Choice(mod.id, mod.name, " ".join(mod.text.split())) for mod in spark.sheet.mods}
    if not (number and choices):
        return False
    prompt = f"Disrupt what of {spark.name}'s?"
    question = Pick("disrupt", prompt, tuple(choices.values()), most=number, optional=optional, for_gm=True)
    named = fight.run.pick(question)
    for blocked in named:
        durations.afflict(fight, spark, evolve(condition, detail=blocked))
    return bool(named)
