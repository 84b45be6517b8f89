"""Joins a game's own verbs to those that every game has."""

from functools import partial
from typing import Any

from nova_tui.core.content_kinds import ContentKind, by_id
from nova_tui.core.system import Rules
from nova_tui.systems.sheet_engine.reducers import corrections, legal, plain, roster
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.reducers.kinds import kinds_of
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs


def rules(
    game: type[SheetFight], actions: legal.GameActions, *own: Verbs, kinds: tuple[ContentKind[Any], ...] = ()
) -> Rules[Any]:
    """A game's `Rules`. Its own verb replaces a shared one of the same name. `kinds` are its own kinds of content."""
    modules = (roster.verb, plain.verb, corrections.verb, *own)
    verbs = {name: verb for module in modules for name, verb in module.bound(game).items()}
    return Rules(verbs, by_id(*kinds_of(game.layout), *kinds), partial(legal.actions, actions))
