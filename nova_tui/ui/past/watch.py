"""The players' view of a combat, for a second terminal. It draws only what the system says that they may know."""

from collections.abc import Hashable, Sequence
from pathlib import Path

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.save_follower import SaveFollower, players_log
from nova_tui.core.display import Board
from nova_tui.core.errors import SaveError
from nova_tui.storage.folders import Folders
from nova_tui.ui.board.field import Marks, field_of
from nova_tui.ui.board.goals import goal_rows
from nova_tui.ui.board.painter import BoardPainter
from nova_tui.ui.canvas.frames import FRAME, Scroll, Scrolls, box
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, Span, centred, fit, line, styled, wrap
from nova_tui.ui.canvas.parts import log_line
from nova_tui.ui.past.large_print import large_cards
from nova_tui.ui.past.page import header

POLL_SECONDS = 0.15
_FOLDER_POLL_SECONDS = 0.5
# The cause could name a hidden enemy, so it is left for `check` to tell the GM.
_UNREADABLE = "This save cannot be read. `nova-tui check` tells the GM why."


class WatchScreen(KeyedScreen):
    def __init__(self, source: Path | Folders) -> None:
        """Shows one save; or, given the folders, whichever save was played last."""
        super().__init__()
        self._folders = source if isinstance(source, Folders) else None
        self._follower = None if isinstance(source, Folders) else SaveFollower(source)
        self._scrolls = Scrolls()
        self._board = BoardPainter(self._scrolls)
        self._notice = "Waiting for a combat to begin…"
        self.follow_last_played()
        self.poll()

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.poll)
        if self._folders:
            self.set_interval(_FOLDER_POLL_SECONDS, self.follow_last_played)

    def follow_last_played(self) -> None:
        saves = self._folders.list_saves() if self._folders else []
        if saves and (self._follower is None or self._follower.path != saves[0]):
            self._follower = SaveFollower(saves[0])
            self._scrolls.clear()
            self.poll()

    def poll(self) -> None:
        try:
            if self._follower is None or not self._follower.poll():
                return
            self._notice = f"Waiting for {self._follower.path.stem} to begin…"
        except SaveError:
            self._notice = _UNREADABLE
        self.redraw()

    def press(self, key: str) -> None:
        if key in ("q", "escape"):
            self.dismiss()

    def click(self, action: Hashable) -> None:
        if isinstance(action, Scroll):
            self._scrolls.move(*action)

    def paint(self, width: int, height: int) -> Sequence[Line]:
        notice = self._notice
        try:
            if self._follower and self._follower.past is not None:
                return self._fight(self._follower.past, width, max(height, 14))
        except Exception:
            # This screen is unattended, so it must not crash. The GM's next step or undo may clear the error.
            notice = _UNREADABLE
        return [
            *[()] * (height // 2 - 1),
            centred(line(notice, "bold"), width),
            centred(line("q leaves", "muted"), width),
        ]

    def _fight(self, past: CombatHistory, width: int, height: int) -> list[Line]:
        board, log_height = past.system.players_board(past.state), max(5, height // 4)
        steps = players_log(past, log_height)
        lit = tuple(unit for entry in (steps[-1] if steps else ()) for unit in entry.units)
        field = field_of(board)
        cards = large_cards(list(filter(None, map(field.row, field.squad or ()))), lit, width) if height >= 32 else []
        top = [header("LIVE", board.title, line("q leaves", "muted"), width), *_banner(board, width, height)]
        top += (*goal_rows(field, width, height), *cards)
        field = field._replace(squad=None) if cards else field
        rows = [
            styled(row, "bold" if step is steps[-1] else "")
            for step in steps
            for entry in step
            for row in wrap(log_line(entry), width - FRAME, 2)
        ]
        return [
            *top,
            *self._board.paint(field, Marks(lit), width, height - len(top) - log_height),
            *box(line("What happened", "bold"), rows[2 - log_height :], width, log_height),
        ]


def _banner(board: Board, width: int, height: int) -> list[Line]:
    text = styled(fit(centred((Span("  ·  ".join(board.status).upper()),), width), width), "chip")
    margin = [line(" " * width, "chip")] if height >= 32 else []
    return [*margin, text, *margin]
