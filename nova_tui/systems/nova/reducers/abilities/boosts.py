"""Ends the Boosts and Weakens that last `until used`."""

from collections.abc import Container

from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.state import Unit


def use_up(fight: Fight, unit: Unit, figures: Container[str]) -> None:
    """`unit` is as it was before the roll or the action, so that a Boost which that gave is kept for the next."""
    changes = (*unit.held("boosted"), *unit.held("weakened"))
    for held in changes:
        if held.until == durations.USED and held.detail in figures and held in fight.now(unit).conditions:
            durations.lift(fight, unit, [held])


def use_up_for(cast: Cast) -> None:
    """After an ability: the Attributes in its numbers, and Harm if it hit anything."""
    before = cast.figures.spark
    if before.conditions:
        use_up(cast.fight, before, {*cast.figures.attributes, *(["harm"] if cast.has_hit else [])})
