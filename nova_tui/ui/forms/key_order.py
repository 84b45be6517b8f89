"""Keeps keys that are typed ahead in order.

Textual hands a letter to the focused widget's own queue, but runs a binding from the app's, so either can
overtake the other. Our bindings hold the app's queue until the letters before them have been dealt with, and
until any screen that they open is ready for the letters after them.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from textual.actions import SkipAction
from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen

T = TypeVar("T")

#: Seconds. A widget that is removed while it is waited for never answers.
_PATIENCE = 2


def in_turn(keys: str, action: str) -> Binding:
    """A binding for an `Orderly` widget or screen."""
    return Binding(keys, f"in_turn({action!r})", show=False, priority=True)


def in_turn_all(bindings: Iterable[BindingType]) -> list[BindingType]:
    return [in_turn(binding.key, binding.action) for binding in Binding.make_bindings(bindings)]


class Orderly(DOMNode):
    async def action_in_turn(self, action: str) -> None:
        app, screen = self.app, self.app.screen
        await caught_up(app)
        if not await app.run_action(action, self):
            raise SkipAction
        if app.screen is not screen:
            await caught_up(app)


class OrderlyScreen(Screen[T], Orderly):
    """Hands over its result at once, where Textual would do so after the next key."""

    then: Callable[[T | None], object] | None = None

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        closing = super().dismiss(result)
        if self.then:
            self.then(result)
        return closing

    def close(self, result: T | None = None) -> None:
        """A second click, made before the screen has gone, must not close the one below."""
        if self.is_active:
            self.dismiss(result)


def push(app: App[Any], screen: Screen[T], then: Callable[[T | None], Any]) -> None:
    if isinstance(screen, OrderlyScreen):
        screen.then = then
        app.push_screen(screen)
    else:
        app.push_screen(screen, then)


async def caught_up(app: App[Any]) -> None:
    """Waits for the focused widget, and then for each of those to which its messages bubble."""
    for node in (app.focused or app.screen).ancestors_with_self[:-1] if app.screen_stack else ():
        done = asyncio.Event()
        if node.call_later(done.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _PATIENCE)
