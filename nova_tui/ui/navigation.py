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

#: Writes in the journal on any screen. A fight's own note has the same key.
NOTE_KEY = "N"


class Navigator(Protocol):
    """Whatever opens a save raises Refusal if it cannot, and then the screen stays as it was."""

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
        """`then` is given the jump, strike or amendment that the GM chose there, if any."""

    def show_summary(self, past: CombatHistory) -> None: ...

    @property
    def phone_hub(self) -> PhoneHub | None:
        """None until the GM first opens the phones."""

    def open_phones(self, endpoint: Endpoint) -> str:
        """Starts listening there, and returns the link. Raises Refusal."""

    def show_phones(self, leave_keys: tuple[str, ...]) -> None:
        """Opens the phones first, if they are closed. Raises Refusal."""

    def new_combat_screen(self, squad: str = "", encounter: str = "", system: str = ...) -> Screen[Any]:
        """For the caller to open, since it will want to know when the screen closes."""

    def write_note(self) -> None:
        """Opens the form for a note in the journal of the campaign being played. Raises Refusal."""

    def go_back(self) -> None:
        """Leaves a screen for the one below it, or for the home screen if it was the first."""


def navigator(node: DOMNode) -> Navigator:
    return cast(Navigator, node.app)
