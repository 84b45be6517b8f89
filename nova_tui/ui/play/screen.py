"""The combat screen: it hands keys to the controller, paints the layout, and opens the screens beyond."""

import gc
import os
from collections.abc import Hashable
from functools import partial
from typing import TYPE_CHECKING

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.storage.settings import Settings
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, line, wrap
from nova_tui.ui.play.controller import CombatController, Message
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, TAKE_PROPOSAL
from nova_tui.ui.play.menu import AppMenu
from nova_tui.ui.play.views.layout import ScreenLayout
from nova_tui.ui.system_screens import EnemyKeeping, screens_for

if TYPE_CHECKING:
    from nova_tui.ui.phones.proposals import Proposals
    from nova_tui.web.addresses import Endpoint

_AFTER_FIRST_PAINT = 0.05
#: Seconds until the presenter warms up. It waits, so that a key typed at launch is held up by the rules alone.
_AFTER_THE_RULES = 0.3
_PROPOSAL_KEYS = (TAKE_PROPOSAL, DECLINE_PROPOSAL)


class CombatScreen(KeyedScreen):
    def __init__(
        self, combat: Combat, settings: Settings, teaching: bool = False, phones: "Endpoint | None" = None
    ) -> None:
        """The screen owns the combat, and closes its save on leaving. `teaching` shows the demo's hints.

        With `phones`, it opens the players' phones at that endpoint.
        """
        super().__init__()
        self.controller = CombatController(combat, settings, self._leave)
        self._system_screens = screens_for(combat.system.id)
        self._drawing = ScreenLayout(self.controller, teaching)
        #: What is drawn and takes the keys: the present, or an earlier moment while a step is being inserted.
        self._shown = self._drawing
        self._settings = settings
        self.controller.show_before = self._show_before
        self._phones_endpoint = phones
        self._proposals: Proposals | None = None

    @property
    def typing(self) -> bool:
        return self._shown.controller.typing

    def paint(self, width: int, height: int) -> list[Line]:
        try:
            return self._shown.paint(width, height)
        except Exception as error:
            if os.environ.get("NOVA_TUI_DEBUG"):
                raise
            # A crash here would recur each time this save was opened, leaving no way to undo the step.
            undo = self.controller.keymap.name("undo")
            advice = f"A bug keeps this from being drawn ({error!r}). The combat is safe: Esc backs out, {undo} undoes."
            return list(wrap(line(advice, "harm bold"), width))

    def press(self, key: str) -> None:
        controller = self._shown.controller
        if not (controller is self.controller and self._proposals and self._proposals.claims_key(key)):
            controller.press(key)
        self._tell_phones()

    def paste(self, text: str) -> None:
        self._shown.controller.paste(text)
        self._tell_phones()

    def click(self, action: Hashable) -> None:
        self._shown.controller.click(action)
        self._tell_phones()

    def on_mount(self) -> None:
        # Nothing is painted before the app reads its messages, whatever `call_after_refresh` says.
        self.app.call_later(self.set_timer, _AFTER_FIRST_PAINT, self._warm_up)
        if self._phones_endpoint:
            with self.controller.acting():
                link = self.tracker.open_phones(self._phones_endpoint)
                self.controller.message = Message(
                    f"Phones: {link} · {self.controller.keymap.name('phones')} QR code", "info"
                )
        self._follow_phones()

    def on_unmount(self) -> None:
        self._close()

    def _close(self) -> None:
        if self._proposals:
            self._proposals.detach()
        self._proposals = None
        self.controller.combat.close()

    def _follow_phones(self) -> None:
        """Gives this fight to the phones, if the GM has opened them."""
        if self._proposals is None and (hub := self.tracker.phone_hub):
            from nova_tui.ui.phones.proposals import Proposals

            self._proposals = self._drawing.phones = Proposals(self.controller, hub)

    def _tell_phones(self) -> None:
        if self._proposals:
            self._proposals.after_key()

    def _warm_up(self) -> None:
        """Imports the rules after the first paint, so that neither the launch nor the first key waits for them."""
        self.controller.combat.system.rules()
        self._show_opening_warning()
        self.set_timer(_AFTER_THE_RULES, self.controller.presenter.warm_up)
        if not self.app.is_headless:
            # A long history never becomes garbage, and scanning it would stall a key now and then.
            gc.freeze()

    def _show_opening_warning(self) -> None:
        combat, find_warning = self.controller.combat, self._system_screens.opening_warning
        if not find_warning or not combat.path or self.controller.prompt or self.controller.message.text:
            return
        if warning := find_warning(self.tracker.folders, combat.path, combat.state):
            self.controller.message = Message(warning, "alarm")
            self.redraw()

    def _leave(self, key_id: str) -> None:
        combat = self.controller.combat
        if key_id == "quit":
            self.app.exit()
        elif key_id == "home":
            self._close()
            self.tracker.go_back()
        elif key_id == "history":
            self._pause_phones(True)
            self.tracker.show_history(combat, self._revise)
        elif key_id == "phones":
            self.tracker.show_phones(self.controller.keymap.keys["phones"])
            self._follow_phones()
        elif key_id in _PROPOSAL_KEYS:
            if self._proposals is None:
                raise Refusal(f"the phones are closed; {self.controller.keymap.name('phones')} opens them")
            self._proposals.decide(take=key_id == TAKE_PROPOSAL)
        elif key_id == "summary":
            self.tracker.show_summary(combat)
        elif keeping := self._system_screens.keeping:
            unit_keys = combat.system.unit_keys(combat.state)
            self.controller.prompt = AppMenu(keeping.question(combat), partial(self._keep, keeping), unit_keys)
        else:
            raise Refusal("only NOVA has a bestiary screen; other games' enemies are kept in TOML files")

    def _show_before(self, number: int) -> None:
        from nova_tui.combat.earlier import Earlier
        from nova_tui.ui.play.inserting import InsertController

        controller = InsertController(Earlier(self.controller.combat, number), self._settings, self._revise)
        controller.shows_map = self.controller.shows_map
        self._shown = ScreenLayout(controller)
        self._pause_phones(True)

    def _revise(self, wanted: Command | str | None) -> None:
        """Comes back to the present, and there begins a command or presses the key that has this id."""
        self._shown = self._drawing
        self._pause_phones(False)
        with self.controller.acting():
            if isinstance(wanted, Command):
                self.controller.begin(wanted)
            elif wanted:
                self.controller.invoke(wanted)
        self._tell_phones()
        self.redraw()

    def _pause_phones(self, paused: bool) -> None:
        if self._proposals:
            self._proposals.paused = paused

    def _keep(self, keeping: EnemyKeeping, handle: str) -> None:
        combat = self.controller.combat
        self.controller.message = Message(keeping.keep(self.tracker, combat, handle), "heal")
        combat.library.reload()
