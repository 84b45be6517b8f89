"""The combat screen: it hands keys to the controller, paints the layout, and opens the screens beyond."""

import gc
import os
from collections.abc import Hashable

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.storage.settings import Settings
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, line, wrap
from nova_tui.ui.play.controller import CombatController, Message
from nova_tui.ui.play.menu import AppMenu
from nova_tui.ui.play.views.layout import ScreenLayout

_AFTER_FIRST_PAINT = 0.05


class CombatScreen(KeyedScreen):
    def __init__(self, combat: Combat, settings: Settings, teaching: bool = False) -> None:
        """It owns the combat, and closes its save on leaving. `teaching` shows the demo's hints."""
        super().__init__()
        self.controller = CombatController(combat, settings, self._leave)
        self._drawing = ScreenLayout(self.controller, teaching)

    def paint(self, width: int, height: int) -> list[Line]:
        try:
            return self._drawing.paint(width, height)
        except Exception as error:
            if os.environ.get("NOVA_TUI_DEBUG"):
                raise
            # Crashing would do so again at every opening of this save, with no way to undo the step.
            undo = self.controller.keymap.name("undo")
            advice = f"A bug keeps this from being drawn ({error!r}). The combat is safe: Esc backs out, {undo} undoes."
            return list(wrap(line(advice, "harm bold"), width))

    def press(self, key: str) -> None:
        self.controller.press(key)

    def paste(self, text: str) -> None:
        self.controller.paste(text)

    def click(self, action: Hashable) -> None:
        self.controller.click(action)

    def on_mount(self) -> None:
        # Nothing is painted before the app reads its messages, whatever `call_after_refresh` says.
        self.app.call_later(self.set_timer, _AFTER_FIRST_PAINT, self._warm_up)

    def on_unmount(self) -> None:
        self.controller.combat.close()

    def _warm_up(self) -> None:
        """The rules load while the GM takes in the board, and not before it nor on the first key."""
        self.controller.combat.system.rules()
        self._warn_of_drift()
        if not self.app.is_headless:
            # A long history never becomes garbage, and scanning it would stall a key now and then.
            gc.freeze()

    def _warn_of_drift(self) -> None:
        combat = self.controller.combat
        if (
            combat.path
            and self.controller.presenter.on_mission
            and not (self.controller.prompt or self.controller.message.text)
        ):
            from nova_tui.ui.nova.play.drift import drift_warning

            if warning := drift_warning(self.tracker.folders, combat.path):
                self.controller.message = Message(warning, "alarm")
                self.redraw()

    def _leave(self, key_id: str) -> None:
        combat = self.controller.combat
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
        elif self.controller.presenter.keeps_enemies:
            from nova_tui.ui.nova.play.keeping import improvised

            self.controller.prompt = AppMenu(improvised(combat), self._keep)
        else:
            raise Refusal("only NOVA has a bestiary screen; other games' enemies are kept in TOML files")

    def _revise(self, command: Command | None) -> None:
        if command is not None:
            with self.controller.acting():
                self.controller.begin(command)
            self.redraw()

    def _keep(self, handle: str) -> None:
        from nova_tui.ui.nova.prep.bestiary import keep_enemy

        combat = self.controller.combat
        self.controller.message = Message(keep_enemy(self.tracker, combat.state.units[handle].block), "heal")
        combat.library.reload()
