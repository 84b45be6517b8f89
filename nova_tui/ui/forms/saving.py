"""Writes what a screen ends with before the screen closes, so that a failed write loses nothing that was typed."""

from collections.abc import Callable
from typing import Any, TypeVar

from nova_tui.core.errors import Objection
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.screen import PrepScreen

R = TypeVar("R")
W = TypeVar("W")


def overrulable(screen: PrepScreen[Any], act: Callable[[bool], object], verb: str, overruled: str = "") -> None:
    """Calls `act(False)`. If that raises Objection, asks the GM whether to call `act(True)`.

    The files may change while the GM thinks, so an answer overrules only the objection that was shown.
    """
    try:
        act(False)
    except Objection as objection:
        words = str(objection)
        if words == overruled:
            act(True)
            return
        items: list[Item[bool | None]] = [Item(None, "Not yet"), Item(True, verb)]
        dialog = Dialog("Are you sure?", items, about=f"{words[:1].upper()}{words[1:]}.")
        screen.open(dialog, lambda _: screen.attempt(lambda: overrulable(screen, act, verb, words)))


def open_to_write(
    opener: PrepScreen[Any],
    form: PrepScreen[R],
    write: Callable[[R, bool], W],
    then: Callable[[W], object],
    verb: str = "Save",
) -> None:
    """Opens a form that closes only once `write(result, force)` has succeeded. `then` is given what that returned."""

    def write_and_close(result: R, force: bool) -> None:
        written = write(result, force)
        form.dismiss(result)
        opener.attempt(lambda: then(written))

    def finish(result: R) -> None:
        form.attempt(lambda: overrulable(form, lambda force: write_and_close(result, force), verb))

    form.finish = finish
    opener.open(form)
