"""Verbs written as functions of a fight."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from nova_tui.core.run import Run
from nova_tui.core.system import Job, Verb
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight

F = TypeVar("F", bound=Callable[[Any], None])

#: The verbs that several games have. Any other verb is one of a game's own actions.
_JOBS = {
    **dict.fromkeys(("start", "turn", "end", "gm", "next", "initiative", "finish"), Job.TURNS),
    **dict.fromkeys(("harm", "heal", "kill", "tag", "untag", "set"), Job.HEALTH),
    **dict.fromkeys(("add", "flee", "remove", "hide", "reveal"), Job.FIELD),
    **dict.fromkeys(("clock", "tick", "note"), Job.STORY),
    **dict.fromkeys(("pc", "squad", "encounter", "title"), Job.SETUP),
}
_QUICK = ("turn", "end", "gm", "next", "start", "claim")


class Verbs:
    """A module's verbs. As a decorator it takes a verb's usage, which starts with its name, and its help."""

    def __init__(self) -> None:
        self._listed: list[tuple[str, str, Callable[[Any], None]]] = []

    def __call__(self, usage: str, help: str) -> Callable[[F], F]:
        def register(function: F) -> F:
            self._listed.append((usage, help, function))
            return function

        return register

    def bound(self, game: type[SheetFight]) -> dict[str, Verb[Any]]:
        verbs = {}
        for usage, help, function in self._listed:
            name, _, arguments = usage.partition(" ")
            verbs[name] = Verb(
                name, arguments, help, partial(_reduce, game, function), _JOBS.get(name, Job.ACTIONS), name in _QUICK
            )
        return verbs


def _reduce(game: type[SheetFight], function: Callable[[Any], None], run: Run[Any]) -> None:
    fight = game(run)
    function(fight)
    fight.after_command()
