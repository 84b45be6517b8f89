"""Running from a Spark, which Pox and Warden can both cause (R46)."""

from collections.abc import Iterable

from nova_tui.systems.nova import sums
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.reducers.cast import Cast
from nova_tui.systems.nova.reducers.movement import step
from nova_tui.systems.nova.reducers.places import relocate
from nova_tui.systems.nova.state import Unit


def rout(cast: Cast, enemies: Iterable[Unit], mod: Mod | None = None) -> None:
    for enemy in map(cast.fight.now, enemies):
        if enemy.standing and enemy.kind == "enemy":
            cast.afflict([enemy], "fleeing", cast.this_round, mod=mod)
            if sums.can_move(cast.state, enemy):
                relocate(cast.fight, {enemy.handle: step(cast.fight, enemy, cast.spark.spot, away=True)}, "runs")
