"""Keeps keys that are typed ahead in order.

There is one rule, which the app applies: it finishes with a key or click before it takes the next. A keyed screen takes
keys synchronously. Widgets have queues of their own, so the app waits for those, in `caught_up` and `emptied`.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from textual.app import App
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.widget import Widget

T = TypeVar("T")

#: The most seconds to wait for a widget, since one that is removed meanwhile never answers.
_TIMEOUT = 2


def in_turn(keys: str, action: str) -> Binding:
    """A binding that runs as its key arrives. An ordinary one would be queued behind the keys typed after it."""
    return Binding(keys, action, show=False, priority=True)


def in_turn_all(bindings: Iterable[BindingType]) -> list[BindingType]:
    return [in_turn(binding.key, binding.action) for binding in Binding.make_bindings(bindings)]


class OrderlyScreen(Screen[T]):
    """A screen that delivers its result as it closes. Textual's own would deliver it after the next key."""

    then: Callable[[T | None], object] | None = None

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        closing = super().dismiss(result)
        if self.then:
            self.then(result)
        return closing

    def close(self, result: T | None = None) -> None:
        """Closes the screen, once only: a second click, made before it has gone, must not close the screen below."""
        if self.is_active:
            self.dismiss(result)


def push(app: App[Any], screen: Screen[T], then: Callable[[T | None], Any]) -> None:
    if isinstance(screen, OrderlyScreen):
        screen.then = then
        app.push_screen(screen)
    else:
        app.push_screen(screen, then)


async def caught_up(app: App[Any]) -> None:
    """Waits until the widgets have dealt with every key so far, and any screen that those opened is ready."""
    waited_for = None
    while app.screen_stack and (app.focused or app.screen) is not waited_for:
        waited_for = app.focused or app.screen
        await emptied(waited_for)


async def emptied(widget: Widget) -> None:
    """Waits until a widget has dealt with its messages, and so has each widget to which they bubble."""
    # The last ancestor is the app, which is the one waiting.
    for node in widget.ancestors_with_self[:-1]:
        done = asyncio.Event()
        if node.call_later(done.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(done.wait(), _TIMEOUT)
