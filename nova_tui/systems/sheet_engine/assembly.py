"""Makes a `System` record from a game's view, its keys and its reducers."""

from collections.abc import Callable
from functools import cache, partial
from importlib import import_module
from typing import Any

from nova_tui.core.events import Event
from nova_tui.core.player_rules import PlayerRules
from nova_tui.core.system import Hotkey, Rules, System
from nova_tui.systems.clocks.model import CLOCK_EVENTS
from nova_tui.systems.sheet_engine import log, players
from nova_tui.systems.sheet_engine.apply import apply
from nova_tui.systems.sheet_engine.events import EVENTS
from nova_tui.systems.sheet_engine.state import SETUP, State
from nova_tui.systems.sheet_engine.view import DEALT, DOWNED, TAKEN, View

_NEW = State()


def hotkeys(*pairs: str) -> tuple[Hotkey, ...]:
    """Hotkeys from strings such as `"KEY VERB"`. A label may follow, and is otherwise the verb."""
    parts = (pair.split(" ", 2) for pair in pairs)
    return tuple(Hotkey(verb, key, label[0] if label else verb, verb) for key, verb, *label in parts)


PLAIN_KEYS = hotkeys(
    *("h harm", "+ heal", "k tag", "K untag", "V reveal", "F finish", "a add add enemy", "N note", "= set"),
    *("X remove", "I hide", "p pc add character", "P squad", "A encounter", "s start", "T tick clocks"),
)


def assemble(
    view: View,
    name: str,
    reducers: str,
    keys: tuple[Hotkey, ...],
    demo: tuple[str, ...],
    reference: tuple[tuple[str, str], ...],
    initial: State = _NEW,
    events: tuple[type[Event], ...] = (),
    apply: Callable[[Any, Any], Any] = apply,
    afterwards: tuple[tuple[str, str], ...] = (),
) -> System[Any]:
    """A game's `System`. `reducers` names the module that holds `RULES`.

    `initial`, `events` and `apply` are for a game with state of its own.
    """

    @cache
    def rules() -> Rules[Any]:
        found: Rules[Any] = import_module(reducers).RULES
        return found

    def player_rules() -> PlayerRules[Any]:
        from nova_tui.systems.sheet_engine.player_rules import SheetPlayerRules

        return SheetPlayerRules(view, rules())

    return System(
        id=view.id,
        name=name,
        initial=initial,
        events=(*EVENTS, *CLOCK_EVENTS, *events),
        apply=apply,
        rules=rules,
        narrate=partial(log.narrate, view),
        board=view.board,
        unit_keys=lambda state: state.keys,
        begun=lambda state: state.phase != SETUP,
        to_json=view.to_json,
        sheet=view.sheet,
        players_narrate=partial(players.narrate, view),
        players_board=partial(players.board, view),
        players_json=partial(players.to_json, view),
        players_sheet=partial(players.sheet, view),
        player_rules=player_rules,
        columns=(DEALT, TAKEN, DOWNED, *view.spending.values()),
        credits=view.credits,
        players_columns=(TAKEN, *view.spending.values()),
        sides=view.sides,
        hotkeys=(*keys, *PLAIN_KEYS),
        demo=demo,
        reference=reference,
        afterwards=afterwards,
    )
