"""Sets off the lines that have a trigger, on a Spark's sheet and in a stat block alike.

The book's own Wound, Expire and Aura are in `reducers/enemies/keywords.py`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple
from zlib import crc32

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.systems.nova.blocks import Ability, Mod
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.interpreter import cast_of, play
from nova_tui.systems.nova.effects.model import EffectLine
from nova_tui.systems.nova.effects.words import Trigger
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight, FollowUp, Order
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.hooks import Hook, HookPoint
from nova_tui.systems.nova.state import Unit


class _Listener(NamedTuple):
    """A line with its aims filled in, and the ability or mod that has it. A keyword has neither."""

    line: EffectLine
    ability: Ability | None = None
    mod: Mod | None = None


def take_turn(fight: Fight, unit: Unit, trigger: Trigger) -> None:
    """Plays a unit's `Turn start` or `Turn end` lines."""
    for listener in _listeners(fight, unit, trigger):
        _play(fight, unit, listener, [] if unit.kind == "spark" else [unit])


def finish(cast: Cast) -> None:
    """Follows an ability that was used or has fired: plays the lines that its mods add, and uses up Boosts."""
    for mod in cast.figures.mods:
        for line in aims.of_mod(mod):
            if line.host == "use":
                play(cast.sequel(mod.id, mod), line.effects, cast.its_targets)
    before = cast.figures.user
    if before.conditions:
        durations.use_up_boosts(cast.fight, before, {*cast.figures.attributes, *(["harm"] if cast.has_hit else [])})


def _turn_starts(fight: Fight, spark: Unit) -> None:
    take_turn(fight, spark, "turn-start")


def _turn_ends(fight: Fight, spark: Unit) -> None:
    take_turn(fight, spark, "turn-end")


def _survived(fight: Fight, unit: Unit, by: str) -> None:
    if unit.kind != "spark" and not unit.block.keywords:
        return
    attacker = fight.state.units.get(by)
    it = [attacker] if attacker and attacker.handle != unit.handle and not attacker.hidden else []
    for listener in _listeners(fight, unit, "harmed"):
        _queue(fight, Order.RETALIATE, partial(_play, fight, unit, listener, it))
    _queue_thresholds(fight, unit, it)


def _queue_thresholds(fight: Fight, unit: Unit, it: list[Unit]) -> None:
    for listener in _listeners(fight, unit, "health"):
        line = listener.line
        part = listener.mod or listener.ability
        # The line is tallied by its words, so that a line which the next form inherits does not fire again. Phones are
        # given the tallies, so the words are hashed.
        name = str(crc32(f"{part.id if part else ''} {line}".encode()))
        is_low = unit.health <= line.health if line.health else unit.health * 2 <= unit.max_health
        if is_low and not fight.state.tally("combat", "fired", unit.handle, name):
            fight.count("combat", "fired", unit.handle, name)
            _queue(fight, Order.RIDER, partial(_play_threshold, fight, unit, listener, it))


def _play_threshold(fight: Fight, unit: Unit, listener: _Listener, it: list[Unit]) -> None:
    _play(fight, unit, listener, it if unit.kind == "spark" else it or [unit])
    now = fight.now(unit)
    # One blow may take the unit past the threshold of its next form too.
    if now.block.variant != unit.block.variant and now.injured:
        _queue_thresholds(fight, now, it)


def _felled(fight: Fight, victim: Unit, by: str) -> None:
    """Queues the `On kill` lines of keywords, passives and mods on the Spark, which count any kill."""
    killer = fight.state.units.get(by)
    if killer and victim.kind in sums.foes(killer):
        for listener in _listeners(fight, killer, "on-kill"):
            if not _counts_own_kills(listener):
                _queue(fight, Order.RIDER, partial(_play, fight, killer, listener, [victim]))


def _slew(fight: Fight, cast: Cast, victim: Unit) -> None:
    """Queues the `On kill` lines of a Power, or of a mod on an ability, which count only that ability's kills."""
    for listener in _sheet_listeners(fight, cast.user, "on-kill"):
        line, ability, mod = listener
        if _counts_own_kills(listener) and ability and ability.id == cast.ability.id and line not in cast.causes:
            sequel = cast.sequel(mod.id if mod else "on-kill", mod, line)
            _queue(fight, Order.RIDER, partial(play, sequel, line.effects, [victim]))


def _counts_own_kills(listener: _Listener) -> bool:
    if listener.mod:
        return bool(listener.mod.ability)
    return listener.ability is not None and listener.ability.kind != "passive"


def _queue(fight: Fight, order: Order, follow_up: FollowUp) -> None:
    fight.triggered_lines += 1
    if fight.triggered_lines > limits.TRIGGERED_LINES:
        count = f"over {limits.TRIGGERED_LINES:,} triggers"
        raise Refusal(f"this sets off a cascade that does not end: {count}, and still going")
    fight.later(order, follow_up)


def _play(fight: Fight, unit: Unit, listener: _Listener, it: Sequence[Unit]) -> None:
    unit = fight.now(unit)
    line, ability, mod = listener
    if not unit.standing or (unit.max_health and not unit.health):
        return
    if ability is None:
        # The players read this name, and `At 6 Health` would tell them a figure.
        why = "Phase" if line.host == "health" else line.trigger_text
        play(cast_of(fight, unit, why, line.host), line.effects, it)
        return
    cast = Cast(fight, unit, ability, mod)
    cast.figures.fuel = unit.fuel
    if mod is None and ability.kind != "passive":
        cast.ask_as(line.host)
    play(cast, line.effects, it)
    if mod is None and ability.kind == "passive":
        finish(cast)


def _listeners(fight: Fight, unit: Unit, trigger: Trigger) -> Iterator[_Listener]:
    if unit.kind == "spark":
        yield from _sheet_listeners(fight, unit, trigger)
    elif not sums.is_captive(unit):
        for keyword in unit.block.keywords:
            if keyword.kind == trigger:
                yield _Listener(EffectLine(trigger, aims.for_block(keyword.effects, trigger), keyword.amount))


def _sheet_listeners(fight: Fight, spark: Unit, trigger: Trigger) -> Iterator[_Listener]:
    """A Spark's lines with this trigger, in sheet order. Disrupted abilities and mods are left out (R37)."""
    sheet = spark.sheet
    for ability in sheet.abilities:
        if ability.lines and ability.id not in sheets.disrupted(fight.state, spark):
            yield from (_Listener(line, ability) for line in aims.of_ability(ability) if line.host == trigger)
    for mod in sheet.mods:
        if mod.lines and not {mod.id, mod.ability} & sheets.disrupted(fight.state, spark):
            yield from (_Listener(line, sheet.bearer(mod), mod) for line in aims.of_mod(mod) if line.host == trigger)


#: Each function takes the Fight, then the Spark if the hook is about one, then the hook's details.
BY_HOOK: Mapping[HookPoint[*tuple[Any, ...]], Callable[..., None]] = {
    Hook.TURN_STARTS: _turn_starts,
    Hook.TURN_ENDS: _turn_ends,
    Hook.SURVIVED: _survived,
    Hook.FELLED: _felled,
    Hook.SLEW: _slew,
    Hook.USED: lambda fight, cast: finish(cast),
}
