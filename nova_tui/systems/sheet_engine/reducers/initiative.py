"""Turns in initiative order."""

from collections.abc import Iterable, Sequence
from typing import Any

from nova_tui.core.run import Run
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import INITIATIVE, PLACED, Unit

verb = Verbs()


class InitiativeFight(SheetFight):
    def __init__(self, run: Run[Any]) -> None:
        super().__init__(run)
        self._before = self.state

    def initiative_of(self, handle: str, key: str) -> int:
        """A unit's initiative total. Any dice are asked for under `key`."""
        raise NotImplementedError

    def tie_breakers(self, unit: Unit) -> tuple[int, ...]:
        """The figures that break a tie, the higher going first.

        Units that still tie go in the order that they joined.
        """
        return ()

    def place(self, handle: str, total: int) -> None:
        self.tally(handle, INITIATIVE, total)
        self.tally(handle, PLACED, 1)

    def arrange(self, handles: Iterable[str]) -> None:
        """Gives these units an initiative, and sorts the order."""
        for handle in sorted(handles, key=lambda handle: self[handle].hidden):
            self.place(handle, self.initiative_of(handle, f"{handle}-dice"))
        units = sorted(
            self.state.units.values(), key=lambda u: (u.tally(INITIATIVE), *self.tie_breakers(u)), reverse=True
        )
        if (order := tuple(unit.handle for unit in units)) != self.state.order:
            self.emit(e.Ordered(order))

    def joined(self, handles: list[str]) -> None:
        if self.state.fighting:
            self.arrange(handles)

    def start(self) -> None:
        self.arrange(handle for handle, unit in self.state.units.items() if not unit.tally(PLACED))
        super().start()
        self._give_turn(self.state.order)

    def finish(self) -> None:
        super().finish()
        for handle in self.state.units:
            self.clear_tallies(handle, "initiative-")
        self.emit(e.Ordered(()))

    def after_command(self) -> None:
        """Passes the turn if its unit has left."""
        super().after_command()
        if self.state.fighting and not self.state.active and any(map(self.takes_turns, self.state.units.values())):
            if self._before.active:
                self.pass_turn()
            else:
                self._give_turn(self.state.order)

    def pass_turn(self) -> None:
        # The order as the command found it still shows where a removed unit stood.
        order, active = self._before.order, self._before.active
        self.end_turn()
        if not self._give_turn(order[order.index(active) + 1 :] if active else ()):
            self.next_round()
            self._give_turn(self.state.order)

    def _give_turn(self, waiting: Sequence[str]) -> bool:
        for handle in filter(self.state.units.__contains__, waiting):
            if self.takes_turns(self[handle]):
                self.begin_turn(handle)
                return True
            self.expire(handle, "next-turn", "turn")
        return False


@verb("end", "Ends the turn; the last unit's also ends the round.")
def end(fight: InitiativeFight) -> None:
    fight.require_fight()
    fight.pass_turn()


def roller(fight: InitiativeFight) -> str:
    """The unit whose initiative the GM is about to give."""
    if fight.state.fighting:
        fight.warn("initiative is rolled once, at the start of the fight")
    waiting = UnitFilter(among=lambda unit: fight.state.fighting or not unit.tally(PLACED))
    return fight.ask.unit("unit", "Who rolls initiative?", waiting)


def record_initiative(fight: InitiativeFight, handle: str, total: int) -> None:
    fight.place(handle, total)
    if fight.state.fighting:
        fight.arrange(())
