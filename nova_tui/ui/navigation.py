"""What a screen may ask of the app. Screens go elsewhere through this, so that none imports the app."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Protocol, cast

if TYPE_CHECKING:
    from pathlib import Path

    from textual.dom import DOMNode
    from textual.screen import Screen

    from nova_tui.combat.combat import Combat
    from nova_tui.combat.combat_history import CombatHistory
    from nova_tui.core.syntax import Command
    from nova_tui.storage.folders import Folders
    from nova_tui.storage.settings import Settings
    from nova_tui.ui.canvas.themes import Look
    from nova_tui.web.addresses import Endpoint
    from nova_tui.web.hub import PhoneHub

#: The key that writes in the journal on any screen. A fight's own note has the same key.
NOTE_KEY = "N"


class Navigator(Protocol):
    """The app, as screens see it. A method that cannot open its save raises Refusal, and the screen stays as it was."""

    folders: Folders
    settings: Settings
    look: Look

    def play(self, path: Path, system: str = ..., setup: Sequence[str] = ()) -> None:
        """Opens or creates a save, plays the set-up commands and shows the combat."""

    def revise(self, path: Path, revision: Callable[[Combat], Command]) -> None:
        """Shows a combat with a command already begun, for the GM to preview and confirm."""

    def demo(self, system: str = ...) -> None: ...

    def replay(self, path: Path) -> None: ...

    def show_history(self, combat: Combat, then: Callable[[Command | None], None]) -> None:
        """Shows the history screen. `then` is given the command that the GM chose there, if any."""

    def show_summary(self, past: CombatHistory) -> None: ...

    @property
    def phone_hub(self) -> PhoneHub | None:
        """The hub of the players' phones; None until the GM first opens them."""

    def open_phones(self, endpoint: Endpoint) -> str:
        """Starts serving the phones at an endpoint, and returns the link. Raises Refusal."""

    def show_phones(self, leave_keys: tuple[str, ...]) -> None:
        """Shows how the phones join, opening them first if they are closed. Raises Refusal."""

    def new_combat_screen(self, squad: str = "", encounter: str = "", system: str = ...) -> Screen[Any]:
        """Makes the New combat screen. The caller opens it, so as to know when it closes."""

    def write_note(self) -> None:
        """Opens the form for a note in the journal of the campaign being played. Raises Refusal."""

    def go_back(self) -> None:
        """Leaves a screen for the one below it, or for the home screen if it was the first."""


def navigator(node: DOMNode) -> Navigator:
    return cast(Navigator, node.app)
