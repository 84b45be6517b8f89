"""Running from a Spark, which Pox and Warden can both cause (R46)."""

from collections.abc import Iterable

from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.movement.movement import step
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import Unit


def rout(cast: Cast, enemies: Iterable[Unit], mod: Mod | None = None) -> None:
    for enemy in map(cast.fight.now, enemies):
        if enemy.standing and enemy.kind == "enemy":
            cast.afflict([enemy], "fleeing", cast.this_round, mod=mod)
            if sums.can_move(cast.state, enemy):
                relocate(cast.fight, {enemy.handle: step(cast.fight, enemy, cast.spark.spot, away=True)}, "runs")
