"""When an enemy's keywords fire (R36-R38, R51). What they do is in `effects/`, and enemies' moves are in `moves.py`."""

from collections.abc import Sequence
from functools import partial

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.effects import aims, triggers
from nova_tui.systems.nova.effects.interpreter import cast_of, play
from nova_tui.systems.nova.effects.words import ONGOING, TRIGGERS, Trigger
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.reducers.abilities.cascade import settle
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm.harm import LandedHit
from nova_tui.systems.nova.state import Unit


def expire(fight: Fight, corpse: Unit) -> None:
    """Queues a dead enemy's Expire. It fires from wherever the corpse lies by then, as it may be thrown (R45)."""
    if corpse.block.having("expire"):
        fight.later(Order.EXPIRE, partial(_fire, fight, corpse, "expire", [corpse]))


def start_gm_turn(fight: Fight) -> None:
    for unit in fight.state.standing("enemy", "ally", "object"):
        if unit.block.commands or unit.block.having("aura") or unit.block.having("turn-start"):
            _aura_and_commands(fight, unit)
            triggers.take_turn(fight, fight.now(unit), "turn-start")
            settle(fight)


def end_gm_turn(fight: Fight) -> None:
    for unit in fight.state.standing("enemy", "ally", "object"):
        if unit.block.having("turn-end"):
            triggers.take_turn(fight, fight.now(unit), "turn-end")
            settle(fight)


def _aura_and_commands(fight: Fight, bearer: Unit) -> None:
    """What an enemy does as each GM turn begins, without being activated."""
    bearer = fight.now(bearer)
    if bearer.standing and not sums.is_captive(bearer):
        wound(fight, bearer, _fire(fight, bearer, "aura", [bearer]))
        for command in bearer.block.having("text"):
            fight.remind(f"Command · {command}", bearer)


def wound(fight: Fight, bearer: Unit, landed: Sequence[LandedHit], target: Unit | None = None) -> None:
    """Queues Wound, once for all these hits. Its victim is `target` if that was harmed, or else whoever was."""
    harmed = {one.target.handle: one.target for one in landed if one.harm and one.target.handle != bearer.handle}
    if harmed and bearer.block.having("wound"):
        victims = [target] if target and target.handle in harmed else list(harmed.values())
        # Release 1.0 fired Wound only for the target, so its scripts have no answers for any other victim.
        fight.later(Order.WOUND, partial(_fire, fight, bearer, "wound", victims, optional=victims != [target]))


def _fire(fight: Fight, bearer: Unit, trigger: Trigger, it: Sequence[Unit], optional: bool = False) -> list[LandedHit]:
    landed = []
    for keyword in bearer.block.having(trigger):
        effects = aims.for_block(keyword.effects, trigger)
        if optional:
            effects = tuple(evolve(effect, optional=True) for effect in effects)
        falling = aims.without(effects, ONGOING) if trigger == "aura" else effects
        landed += play(cast_of(fight, bearer, TRIGGERS[trigger].written, trigger), falling, it)
    return landed
