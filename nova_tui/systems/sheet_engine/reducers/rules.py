"""Joins a game's own verbs to those that every game has."""

from collections.abc import Callable
from typing import Any

from nova_tui.core.content import Content, Entry
from nova_tui.core.system import Rules
from nova_tui.systems.sheet_engine.reducers import corrections, plain, roster, sheets
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs


def rules(game: type[SheetFight], *own: Verbs, **checks: Callable[[Entry, Content], object]) -> Rules[Any]:
    """A game's verb replaces a shared one of the same name. `checks` are for its own kinds of content."""
    modules = (roster.verb, plain.verb, corrections.verb, *own)
    verbs = {name: verb for module in modules for name, verb in module.bound(game).items()}
    kinds = {kind.replace("_", "-"): check for kind, check in checks.items()}
    return Rules(verbs, sheets.checks(game.layout) | kinds)
