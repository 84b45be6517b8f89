"""The fight as the players know it, in which they try their commands out."""

from typing import Any

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft
from nova_tui.core.actions import Action
from nova_tui.core.display import LogLine, Row
from nova_tui.core.history import History
from nova_tui.core.immutable import evolve


class KnownCombat(Combat[Any]):
    """Nothing is ever committed to it. It holds no secret, so nothing that it says can give one away."""

    def __init__(self, real: Combat[Any]) -> None:
        super().__init__(real.system)
        self.real = real
        self.library = real.library
        self.player_rules = real.system.player_rules()
        self.follow()

    @property
    def is_behind(self) -> bool:
        return self.records != self.real.records

    @property
    def active_name(self) -> str:
        """Whose turn it is, or ""."""
        rows = (row for group in self.board.groups for row in group.rows)
        return next((row.name for row in rows if row.handle == self.board.active), "")

    def actions(self, handle: str) -> tuple[Action, ...]:
        """A turn cannot be taken during another's, since that would end the other's turn for them."""
        actions = self.player_rules.actions(self.state, handle)
        other = self.active_name if self.board.active != handle else ""
        return tuple(_wait_for(other, action) for action in actions) if other else actions

    def lines(self, draft: Draft) -> tuple[LogLine, ...]:
        state, lines = self.state, []
        for event in draft.events:
            lines.append(self.player_rules.foresee(state, event))
            state = self.system.apply(state, event)
        return tuple(filter(None, lines))

    def real_value(self, value: str) -> str:
        """An answer or a command's word, with the GM's handles. `h1:fight` has a handle as one of its parts."""
        return ":".join(self.real_handles.get(part, part) for part in value.split(":"))

    def follow(self) -> None:
        """Catches up with the real fight."""
        state = self.real.state
        self.history = History(self.player_rules.known(state), self.system.apply)
        self.records = self.real.records
        self.real_handles = self.player_rules.handles(state)
        self.board = self.system.players_board(state)
        #: Those who can be played from a phone, by the name of the seat.
        self.characters: dict[str, Row] = {}
        for row in (row for group in self.board.groups for row in group.rows if row.side == "squad"):
            self.characters[f"{row.name} ({row.handle})" if row.name in self.characters else row.name] = row


def _wait_for(name: str, action: Action) -> Action:
    if action.blocked or verb_of(action) != "turn":
        return action
    return evolve(action, blocked=f"{name} is taking a turn")


def verb_of(action: Action) -> str:
    return action.command.partition(" ")[0]
