"""The combat screen: it hands keys to the `Table`, paints the `Layout`, and opens the screens beyond."""

import gc
import os
from collections.abc import Hashable

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.storage.settings import Settings
from nova_tui.ui.keyed import KeyedScreen
from nova_tui.ui.look.line import Line, line, wrap
from nova_tui.ui.play.menu import Menu
from nova_tui.ui.play.table import Message, Table
from nova_tui.ui.play.views.layout import Layout

_AFTER_FIRST_PAINT = 0.05


class CombatScreen(KeyedScreen):
    def __init__(self, combat: Combat, settings: Settings, teaching: bool = False) -> None:
        """It owns the combat, and closes its save on leaving. `teaching` shows the demo's hints."""
        super().__init__()
        self.table = Table(combat, settings, self._leave)
        self._drawing = Layout(self.table, teaching)

    def paint(self, width: int, height: int) -> list[Line]:
        try:
            return self._drawing.paint(width, height)
        except Exception as error:
            if os.environ.get("NOVA_TUI_DEBUG"):
                raise
            # Crashing would do so again at every opening of this save, with no way to undo the step.
            undo = self.table.keymap.name("undo")
            advice = f"A bug keeps this from being drawn ({error!r}). The combat is safe: Esc backs out, {undo} undoes."
            return list(wrap(line(advice, "harm bold"), width))

    def press(self, key: str) -> None:
        self.table.press(key)

    def paste(self, text: str) -> None:
        self.table.paste(text)

    def click(self, action: Hashable) -> None:
        self.table.click(action)

    def on_mount(self) -> None:
        # Nothing is painted before the app reads its messages, whatever `call_after_refresh` says.
        self.app.call_later(self.set_timer, _AFTER_FIRST_PAINT, self._warm_up)

    def on_unmount(self) -> None:
        self.table.combat.close()

    def _warm_up(self) -> None:
        """The rules load while the GM takes in the board, and not before it nor on the first key."""
        self.table.combat.system.rules()
        self._warn_of_drift()
        if not self.app.is_headless:
            # A long history never becomes garbage, and scanning it would stall a key now and then.
            gc.freeze()

    def _warn_of_drift(self) -> None:
        combat = self.table.combat
        if combat.path and self.table.presenter.on_mission and not (self.table.prompt or self.table.message.text):
            from nova_tui.ui.play.nova.drift import drift_warning

            if warning := drift_warning(self.tracker.folders, combat.path):
                self.table.message = Message(warning, "alarm")
                self.redraw()

    def _leave(self, key_id: str) -> None:
        combat = self.table.combat
        if key_id == "quit":
            self.app.exit()
        elif key_id == "home":
            combat.close()
            self.tracker.go_back()
        elif key_id == "history":
            from nova_tui.ui.past.history import HistoryScreen

            self.app.push_screen(HistoryScreen(combat), self._revise)
        elif key_id == "summary":
            from nova_tui.ui.past.summary import SummaryScreen

            self.app.push_screen(SummaryScreen(combat))
        elif self.table.presenter.keeps_enemies:
            from nova_tui.ui.play.nova.keeping import improvised

            self.table.prompt = Menu(improvised(combat), self._keep)
        else:
            raise Refusal("only NOVA has a bestiary screen; other games' enemies are kept in TOML files")

    def _revise(self, command: Command | None) -> None:
        if command is not None:
            with self.table.acting():
                self.table.begin(command)
            self.redraw()

    def _keep(self, handle: str) -> None:
        from nova_tui.ui.prep.bestiary import keep_enemy

        combat = self.table.combat
        self.table.message = Message(keep_enemy(self.tracker, combat.state.units[handle].block), "heal")
        combat.library.reload()
