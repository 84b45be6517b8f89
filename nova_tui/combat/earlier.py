"""A combat as it was just before one of its steps, in which the GM gives a step that they forgot."""

from typing import Any

from nova_tui.combat.combat import HISTORY_VERBS, Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.revision import coined_names
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command


class Earlier(Combat[Any]):
    """A combat that is saved nowhere. A step committed in it becomes an `insert` for the real combat."""

    def __init__(self, combat: Combat[Any], number: int) -> None:
        """Raises Refusal if the log has no such step."""
        super().__init__(combat.system)
        combat.history.step(number)
        self.number = number
        self.history, self.library, self.rng = combat.history.up_to(number - 1), combat.library, combat.rng
        self._reserved = coined_names(map(combat.history.step, range(number, len(combat) + 1)))
        self._keys = (combat.system.unit_keys(combat.state),)

    def insertion(self, committed: Draft[Any]) -> Command:
        """The command that gives the real combat this step, with the same answers and dice."""
        return Command("insert", (str(self.number), str(committed.command)))

    def _draft(self, command: Command, context: RunContext) -> Draft[Any]:
        if command.verb in HISTORY_VERBS:
            raise Refusal(f"{command.verb} is not a step, so it cannot be inserted")
        return super()._draft(command, evolve(context, reserved=self._reserved, keys=self._keys))
