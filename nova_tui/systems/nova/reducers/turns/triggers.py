"""Runs whatever reacts to a hook: enemies' Expire, the listeners on the Sparks' sheets, and lines of effects."""

from collections.abc import Container, Iterator, Mapping
from typing import Any

from nova_tui.systems.nova.blocks import Ability, Mod, Sheet
from nova_tui.systems.nova.effects import triggers as lines
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.enemies import keywords
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook, HookPoint, Listener
from nova_tui.systems.nova.state import State, Unit

Trait = tuple[str, Ability, Mod | None]

_LISTENING: dict[tuple[int, int], tuple[Sheet, list[Trait]]] = {}
_MOST_KEPT = 1024


def fire(fight: Fight, hook: HookPoint[*tuple[Any, ...]], only: str, details: tuple[Any, ...]) -> None:
    if hook in (Hook.DIED, Hook.OUTLIVED):
        keywords.expire(fight, *details)
    if hook.listeners:
        _call_listeners(fight, hook.listeners, only, details)
    if react := lines.BY_HOOK.get(hook):
        react(fight, *([fight.state.units[only]] if only else ()), *details)


def _call_listeners(fight: Fight, listeners: Mapping[str, Listener], only: str, details: tuple[Any, ...]) -> None:
    units = fight.state.units
    for handle in (only,) if only else fight.state.squad:
        spark = units[handle]
        for behaviour, ability, mod in _listening(spark, listeners):
            listener, spark = listeners[behaviour], fight.now(spark)
            if _listener_applies(fight.state, spark, listener, ability, mod):
                cast = Cast(fight, spark, ability, mod)
                listener.call(cast, *details)
                if cast.affected and ability.kind == "passive" and mod is None:
                    lines.finish(cast)


def traits(spark: Unit, behaviours: Container[str]) -> Iterator[Trait]:
    """A Spark's abilities and mods that have one of these behaviours. A mod comes with the ability it is on."""
    sheet = spark.sheet
    for ability in sheet.abilities:
        if ability.behaviour in behaviours:
            yield ability.behaviour, ability, None
    for mod in sheet.mods:
        if mod.behaviour in behaviours:
            yield mod.behaviour, sheet.bearer(mod), mod


def _listening(spark: Unit, listeners: Mapping[str, Listener]) -> list[Trait]:
    """A Spark's abilities and mods that listen to one hook. They are cached, since a rating fires millions of hooks.

    The key is the sheet's identity, since a sheet is slow to hash. The cache holds the sheet, so that its id is not
    reused.
    """
    known = _LISTENING.get(key := (id(spark.sheet), id(listeners)))
    if known is None:
        if len(_LISTENING) > _MOST_KEPT:
            _LISTENING.clear()
        known = _LISTENING[key] = spark.sheet, list(traits(spark, listeners))
    return known[1]


def _listener_applies(state: State, spark: Unit, listener: Listener, ability: Ability, mod: Mod | None) -> bool:
    """Whether a listener runs.

    A Disrupted mod's never does (R37). Otherwise a lasting listener always runs, and any other needs a standing Spark
    and an ability that is not Disrupted.
    """
    if not spark.conditions:
        return listener.lasting or spark.standing
    blocked = sheets.disrupted(state, spark)
    if mod and mod.id in blocked:
        return False
    return listener.lasting or (spark.standing and ability.id not in blocked)
