"""Runs whatever reacts to a hook: enemies' Expire, and the listeners on the Sparks' sheets."""

from collections.abc import Container, Iterator
from typing import Any

from nova_tui.systems.nova import sheets
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.reducers import keywords
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import LISTENERS, Hook
from nova_tui.systems.nova.state import Unit


def fire(fight: Fight, hook: Hook, only: str, details: tuple[Any, ...]) -> None:
    if hook is Hook.DIED:
        keywords.expire(fight, *details)
    listeners = LISTENERS[hook]
    for spark in [fight.state.units[only]] if only else fight.state.sparks:
        for behaviour, ability, mod in traits(spark, listeners):
            spark, listener = fight.now(spark), listeners[behaviour]
            blocked = sheets.disrupted(fight.state, spark)
            working = listener.lasting or (spark.standing and ability.id not in blocked)
            if working and not (mod and mod.id in blocked):
                listener.call(Cast(fight, spark, ability, mod), *details)


def traits(spark: Unit, behaviours: Container[str]) -> Iterator[tuple[str, Ability, Mod | None]]:
    """A Spark's abilities and mods that have one of these behaviours. A mod comes with the ability it is on."""
    sheet = spark.sheet
    for ability in sheet.abilities:
        if ability.behaviour in behaviours:
            yield ability.behaviour, ability, None
    for mod in sheet.mods:
        if mod.behaviour in behaviours:
            yield mod.behaviour, sheet.ability(mod.ability) or Ability(mod.id, mod.name, "passive", mod.behaviour), mod
