"""Ctrl+Q among the forms, which must not throw away what was typed."""

from typing import Any

from textual.app import App

from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import push


class _QuitDialog(Dialog[bool]):
    def __init__(self, heading: str) -> None:
        items = [Item(False, "Keep editing"), Item(True, "Quit, and lose the changes")]
        super().__init__("Quit?", items, about=f"{heading} has changes that are not saved.")


def quit_or_ask(app: App[Any]) -> None:
    """A second Ctrl+Q answers the question."""
    changed = [screen for screen in app.screen_stack if isinstance(screen, Form) and screen.changes]
    if not changed or isinstance(app.screen, _QuitDialog):
        app.exit()
    else:
        push(app, _QuitDialog(changed[-1].heading), lambda sure: app.exit() if sure else None)
