"""Ctrl+Q among the forms, which must not throw away what was typed."""

from typing import Any

from textual.app import App

from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import push


class _QuitDialog(Dialog[bool]):
    def __init__(self, form: Form[Any]) -> None:
        quitting = Item(True, "Quit", "They will be back when you open this form again")
        items = [Item(False, "Keep editing"), quitting if form.has_draft else Item(True, "Quit, and lose the changes")]
        super().__init__("Quit?", items, about=f"{form.heading} has changes that are not saved.")


def quit_or_ask(app: App[Any]) -> None:
    """Quits, or first asks if a form has unsaved changes. A second Ctrl+Q answers the question."""
    changed = [screen for screen in app.screen_stack if isinstance(screen, Form) and screen.changes]
    if not changed or isinstance(app.screen, _QuitDialog):
        app.exit()
    else:
        push(app, _QuitDialog(changed[-1]), lambda sure: app.exit() if sure else None)
