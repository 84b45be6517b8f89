"""The fight as the players know it, in which they try their commands out."""

from collections.abc import Callable, Mapping
from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.combat.player_preview import players_preview
from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine, Row
from nova_tui.core.history import History
from nova_tui.core.immutable import evolve
from nova_tui.core.syntax import Command


class KnownCombat(Combat[Any]):
    """A combat with no secrets, so its questions, refusals and previews reveal none. Nothing is committed to it."""

    def __init__(self, real: Combat[Any]) -> None:
        super().__init__(real.system)
        self.real = real
        self.library = real.library
        self.player_rules = real.system.player_rules()
        self.real_handles: dict[str, str] = {}

    def stand_at(self, known_state: object, real_state: object) -> None:
        self.history = History(known_state, self.system.apply)
        self.real_handles = self.player_rules.handles(real_state)

    def lines(self, draft: Draft) -> tuple[LogLine, ...]:
        return players_preview(self, self.state, draft)

    def real_value(self, value: str) -> str:
        """An answer or a command's word, with the GM's handles in place of the players'."""
        return _translated(value, self.real_handles)

    def known_value(self, value: str) -> str:
        """The reverse of `real_value`."""
        return _translated(value, {real: handle for handle, real in self.real_handles.items()})


class LiveKnownCombat(KnownCombat):
    """The known combat that follows the real one, step by step."""

    def __init__(self, real: Combat[Any]) -> None:
        super().__init__(real)
        self.follow()

    @property
    def is_behind(self) -> bool:
        return self.records != self.real.records

    @property
    def active_name(self) -> str:
        """The name of the unit whose turn it is, or ""."""
        rows = (row for group in self.board.groups for row in group.rows)
        return next((row.name for row in rows if row.handle == self.board.active), "")

    def actions(self, handle: str) -> tuple[Action, ...]:
        """What this character may ask for. Taking a turn is blocked during another's, which it would end."""
        if handle not in self._actions:
            actions = self.player_rules.actions(self.state, handle)
            other = self.active_name if self.board.active != handle else ""
            self._actions[handle] = tuple(_wait_for(other, action) for action in actions) if other else actions
        return self._actions[handle]

    def name_of(self, real_handle: str) -> str:
        """The name of the seat of the character with this handle of the GM's, or ""."""
        return next((name for name, row in self.characters.items() if self.real_handles[row.handle] == real_handle), "")

    def follow(self) -> None:
        """Catches up with the real fight."""
        state = self.real.state
        self.stand_at(self.player_rules.known(state), state)
        self.records = self.real.records
        self.board = self.system.players_board(state)
        self._actions: dict[str, tuple[Action, ...]] = {}
        #: The characters that can be played from a phone, by the name of the seat.
        self.characters: dict[str, Row] = {}
        for row in (row for group in self.board.groups for row in group.rows if row.side == "squad"):
            self.characters[f"{row.name} ({row.handle})" if row.name in self.characters else row.name] = row


def with_handles(command: Command, translate: Callable[[str], str]) -> Command:
    """The command for the other combat. `translate` is `real_value` or `known_value`."""
    options = tuple((key, translate(value)) for key, value in command.options)
    return evolve(command, words=tuple(map(translate, command.words)), options=options)


def _translated(value: str, handles: Mapping[str, str]) -> str:
    """A handle may be one part of a value, as in `h1:fight`."""
    return ":".join(handles.get(part, part) for part in value.split(":"))


def _wait_for(name: str, action: Action) -> Action:
    if action.blocked or action.role != "begin-turn":
        return action
    return evolve(action, blocked=f"{name} is taking a turn")
