"""The app: its folders, settings and look, the order of keys, and the way from one screen to another.

Screens are imported when first shown: a launch shows only one, and importing the others would delay it.
"""

from __future__ import annotations

import asyncio
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.app import App
from textual.binding import BindingType
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.storage.folders import Folders
from nova_tui.storage.settings import load_settings
from nova_tui.ui.canvas.glyphs import AsciiFilter
from nova_tui.ui.canvas.keyed import KeyedScreen, key_of
from nova_tui.ui.canvas.themes import STYLESHEET, Look
from nova_tui.ui.drivers import driver_class
from nova_tui.ui.forms.key_order import caught_up, emptied, in_turn
from nova_tui.ui.key_events import meant_keys
from nova_tui.ui.navigation import NOTE_KEY
from nova_tui.ui.play.opening import open_combat, open_demo

if TYPE_CHECKING:
    from nova_tui.combat.combat import Combat
    from nova_tui.combat.combat_history import CombatHistory
    from nova_tui.core.syntax import Command
    from nova_tui.ui.navigation import Navigator
    from nova_tui.ui.phones.session import PhoneSession
    from nova_tui.ui.play.screen import CombatScreen
    from nova_tui.web.addresses import Endpoint
    from nova_tui.web.hub import PhoneHub

    def _is_a_navigator(app: TrackerApp) -> Navigator:
        """Makes mypy compare the app with the protocol."""
        return app


#: Textual's writer thread needs a moment, and the interpreter, to send a paint to the terminal.
_WRITING_SECONDS = 0.002


class _BottomScreen(Screen[None]):
    """Lies under the first screen, so that leaving that one ends the app."""

    def on_screen_resume(self) -> None:
        if self.is_active and self.app.is_running and getattr(self.app, "opened", False):
            self.app.exit()


class TrackerApp(App[None]):
    TITLE = "nova-tui"
    CSS = STYLESHEET
    ENABLE_COMMAND_PALETTE = False
    # VS Code keeps Ctrl+Q for itself, so forms need another key. Keyed screens quit on `q`.
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("f10", "quit")]

    def __init__(self, folders: Folders, first: Callable[[], Screen[Any]] | None = None) -> None:
        """`first` makes the screen to open on; the default is the home screen."""
        self.folders = folders
        self.settings = load_settings()
        self.look = Look(self.settings.theme, colour=not os.environ.get("NO_COLOR"))
        super().__init__(ansi_color=None if self.look.colour else True)
        #: The error that ended the app, if one did.
        self.crash: Exception | None = None
        self.opened = False
        self.phones: PhoneSession | None = None
        self._redraw_when_idle = False
        self._first = first or _home
        self._ascii = [AsciiFilter()] if self.settings.ascii else []
        self.register_theme(self.look.theme)
        self.theme = self.look.theme.name if self.look.colour else "ansi-dark"

    def play(self, path: Path, system: str = systems.DEFAULT, setup: Sequence[str] = ()) -> None:
        self._show_combat(open_combat(self.folders, path, system, setup))

    def revise(self, path: Path, revision: Callable[[Combat], Command]) -> None:
        controller = self._show_combat(open_combat(self.folders, path)).controller
        with controller.acting():
            controller.begin(revision(controller.combat))

    def demo(self, system: str = systems.DEFAULT) -> None:
        self._show_combat(open_demo(self.folders, system), teaching=True)

    def replay(self, path: Path) -> None:
        from nova_tui.ui.past.replay import ReplayScreen

        self.push_screen(ReplayScreen(path))

    def show_history(self, combat: Combat, then: Callable[[Command | None], None]) -> None:
        from nova_tui.ui.past.history import HistoryScreen

        self.push_screen(HistoryScreen(combat), then)

    def show_summary(self, past: CombatHistory) -> None:
        from nova_tui.ui.past.summary import SummaryScreen

        self.push_screen(SummaryScreen(past))

    @property
    def phone_hub(self) -> PhoneHub | None:
        return self.phones.hub if self.phones else None

    def open_phones(self, endpoint: Endpoint) -> str:
        session = self._phone_session()
        session.open(endpoint)
        return session.link

    def show_phones(self, leave_keys: tuple[str, ...]) -> None:
        from nova_tui.ui.phones.screen import PhonesScreen

        session = self._phone_session()
        warning = "" if session.server else session.open()
        self.push_screen(PhonesScreen(session, warning, leave_keys))

    def new_combat_screen(self, squad: str = "", encounter: str = "", system: str = systems.DEFAULT) -> Screen[Any]:
        from nova_tui.ui.prep.new_combat import NewCombatScreen

        return NewCombatScreen(squad, encounter, system)

    def write_note(self) -> None:
        from nova_tui.ui.system_screens import screens_for

        if campaigns := screens_for(systems.DEFAULT).campaigns:
            self.push_screen(campaigns.note_form(self, self.screen_stack[::-1]))

    def go_back(self) -> None:
        if len(self.screen_stack) > 2:
            self.pop_screen()
        else:
            self.switch_screen(_home())

    def get_default_screen(self) -> Screen[None]:
        return _BottomScreen()

    def get_driver_class(self) -> type[Driver]:
        return driver_class()

    def get_line_filters(self) -> Sequence[LineFilter]:
        # Our colours are all exact, so Textual's own filters are needed only to take colour away.
        return [*(() if self.look.colour else super().get_line_filters()), *self._ascii]

    def on_mount(self) -> None:
        self.push_screen(self._first())
        self.opened = True

    async def on_unmount(self) -> None:
        if self.phones:
            await self.phones.shut_down()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste | events.MouseUp) or event.is_forwarded:
            await super().on_event(event)
        elif isinstance(event, events.MouseUp):
            clicked = self._mouse_down_widget
            await super().on_event(event)
            # A click may close its screen, and the next key is then for the one below.
            if clicked is not None and clicked.is_attached:
                await emptied(clicked)
        elif isinstance(event, events.Paste):
            await self._wait_for_widgets()
            await self._type(event)
        else:
            await self._wait_for_widgets()
            for key in meant_keys(event, self._is_typing()):
                if key is not event:
                    await self._wait_for_widgets()
                await self._type(key)

    def on_idle(self) -> None:
        """Paints a burst of keys once, after the last."""
        if self._redraw_when_idle:
            self._redraw()
        self._redraw_when_idle = False

    def post_display_hook(self) -> None:
        """Updates the phones, but only once the GM's screen has been drawn."""
        if self.phones and self.phones.hub.is_unpublished:
            asyncio.get_running_loop().call_later(_WRITING_SECONDS, self.phones.hub.catch_up)

    async def action_quit(self) -> None:
        from nova_tui.ui.forms.quitting import quit_or_ask

        quit_or_ask(self)

    def _redraw(self) -> None:
        if self.screen_stack and isinstance(self.screen, KeyedScreen):
            self.screen.redraw()

    def _phone_session(self) -> PhoneSession:
        from nova_tui.ui.phones.session import PhoneSession

        if self.phones is None:
            self.phones = PhoneSession(self.folders.saves)
            self.phones.hub.on_change = self._redraw
        return self.phones

    def _show_combat(self, combat: Combat, teaching: bool = False) -> CombatScreen:
        from nova_tui.ui.play.screen import CombatScreen

        screen = CombatScreen(combat, self.settings, teaching)
        self.push_screen(screen)
        return screen

    async def _wait_for_widgets(self) -> None:
        if not self._exit and not isinstance(self.screen, KeyedScreen):
            await caught_up(self)

    def _is_typing(self) -> bool:
        if self._exit:
            return False
        if isinstance(self.screen, KeyedScreen):
            return self.screen.typing
        # Textual's text inputs are the widgets that keep letters for themselves.
        return self.focused is not None and self.focused.check_consume_key("b", "b")

    def _takes_note(self) -> bool:
        """Whether the note key opens the journal's form: not in a fight, on a players' screen, or while typing."""
        from nova_tui.ui.play.screen import CombatScreen

        if self._is_typing() or isinstance(self.screen, CombatScreen):
            return False
        from nova_tui.ui.forms.form import Form
        from nova_tui.ui.past.watch import WatchScreen

        return not isinstance(self.screen, Form | WatchScreen)

    def _note_or_say_why_not(self) -> None:
        try:
            self.write_note()
        except Refusal as refusal:
            self.notify(str(refusal), markup=False)

    async def _type(self, event: events.Key | events.Paste) -> None:
        if self._exit:
            return
        if isinstance(event, events.Key) and event.character == NOTE_KEY and self._takes_note():
            self._note_or_say_why_not()
        elif not isinstance(self.screen, KeyedScreen):
            await super().on_event(event)
        elif isinstance(event, events.Paste):
            self.screen.paste(event.text)
        elif event.key == "ctrl+q":
            self.exit()
        else:
            self.screen.press(key_of(event))
        self._redraw_when_idle = True

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or error
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Does nothing, since the program prints a short message in place of Textual's traceback."""


def _home() -> Screen[None]:
    from nova_tui.ui.home import HomeScreen

    return HomeScreen()
