"""What every preparation screen has: a heading, a line for messages, and keys that can be clicked."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.reactive import Reactive
from textual.screen import Screen
from textual.style import Style
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from nova_tui import systems
from nova_tui.core.content import ContentLookup
from nova_tui.core.content_kinds import ContentKind, by_id
from nova_tui.core.errors import Refusal
from nova_tui.storage.content.library import Library
from nova_tui.ui.forms import text
from nova_tui.ui.forms.caption import Caption
from nova_tui.ui.forms.key_order import OrderlyScreen, in_turn, push
from nova_tui.ui.forms.preview_pane import PreviewPane
from nova_tui.ui.forms.rating_view import RatingView
from nova_tui.ui.navigation import Navigator, navigator
from nova_tui.ui.system_screens import screens_for

R = TypeVar("R")
T = TypeVar("T")

#: The key as it is shown, what it does, and the screen's action for a click.
Key = tuple[str, str, str]

#: A screen with this many rows has room for more spacing.
_TALL = 32
_PAINT_SECONDS = 0.002


class KeyBar(Static):
    DEFAULT_CSS = "KeyBar { height: 1; padding: 0 1; text-wrap: nowrap; text-overflow: ellipsis; }"
    _keys: Sequence[Key] = ()

    def show(self, keys: Sequence[Key]) -> None:
        if keys != self._keys:
            self._keys = keys
            self._lay_out()

    def _lay_out(self) -> None:
        """The keys that do not fit go on a second line."""
        rows = [Content()]
        for key, label, action in self._keys:
            item = text.joined(text.title(key), label, between=" ").stylize(Style.from_meta({"action": action}))
            if len(rows) == 1 and 0 < self.size.width < rows[0].cell_length + 2 + item.cell_length:
                rows.append(Content())
            rows[-1] = text.joined(rows[-1], item, between="  ")
        if len(rows) != self.size.height:
            self.styles.height = len(rows)
        self.update(text.lines(rows), layout=False)

    def on_resize(self) -> None:
        self._lay_out()

    async def on_click(self, event: events.Click) -> None:
        if action := event.style.meta.get("action"):
            await self.screen.run_action(action)


class PrepScreen(OrderlyScreen[R]):
    DEFAULT_CSS = """
    PrepScreen {
        & > #heading { height: 1; padding: 0 1; background: $panel; text-wrap: nowrap; text-overflow: ellipsis; }
        & > #message { height: auto; min-height: 1; max-height: 4; padding: 0 1; }
        & .panel {
            width: 1fr; height: 1fr; padding: 0 1; background: $background;
            border: round $border-blurred; border-title-color: $primary; border-title-style: bold;
            scrollbar-size-vertical: 1;
        }
        &.-tall .panel { padding: 1 2 0 2; }
        & PreviewPane.panel { padding: 0 0 0 1; }
        &.-tall PreviewPane.panel { padding: 1 1 0 2; }
        &.-tall .panel.roomy { padding: 0 2; }
    }
    """
    # Textual's own `focused` paints the whole screen again whenever the focus moves.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)
    VERTICAL_BREAKPOINTS = [(0, "-short"), (_TALL, "-tall")]  # noqa: RUF012 - Textual's own declaration
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("escape,q", "back"),
        in_turn("pagedown", "page(1)"),
        in_turn("pageup", "page(-1)"),
        in_turn("ctrl+t,f3", "rating"),
    ]

    def __init__(self, heading: str, system_id: str = systems.DEFAULT) -> None:
        super().__init__()
        self.heading, self.system_id = heading, system_id
        #: The preview pane, which `body` places if it wants one.
        self.preview = PreviewPane()
        #: Set before the screen is composed, if it shows how hard a fight is.
        self.rating: RatingView | None = None
        #: If set, it is given the result in place of `dismiss`, and must call `dismiss` once the result is written.
        self.finish: Callable[[R], object] | None = None

    @property
    def tracker(self) -> Navigator:
        return navigator(self)

    @cached_property
    def library(self) -> Library:
        return Library(self.system_id, self.tracker.folders.content)

    @cached_property
    def _update_timer(self) -> Timer:
        """A quicker paint timer.

        At Textual's 60 frames a second, a paint that waits for a preview would lose a frame.
        """
        return self.set_interval(_PAINT_SECONDS, self._on_timer_update, pause=True)

    @property
    def lookup(self) -> ContentLookup:
        return ContentLookup(self.library)

    @property
    def kinds(self) -> Mapping[str, ContentKind[Any]]:
        others = screens_for(self.system_id).preparation().other_kinds
        return {**systems.load(self.system_id).rules().kinds, **by_id(*others)}

    def change_system(self, system_id: str) -> None:
        self.system_id = system_id
        self.library = Library(system_id, self.tracker.folders.content)
        self.query_one("#heading", Static).update(self._heading())

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def keys(self) -> Sequence[Key]:
        return [("Esc", "back", "back")]

    def compose(self) -> ComposeResult:
        if self.rating:
            self.rating.warm_up()
        # Textual would add the class only after the first layout, and then style and lay out every widget again.
        self.add_class("-tall" if self.app.size.height >= _TALL else "-short", update=False)
        yield Static(self._heading(), id="heading")
        yield from self.body()
        if self.rating:
            yield self.rating
        yield Caption(id="message")
        yield KeyBar()

    def on_mount(self) -> None:
        self.show_keys()

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        # The widgets were styled as they were mounted, and Textual would do it a second time.
        event.refresh_styles = False
        if self.rating:
            self.rating.follow_screen()

    def on_screen_suspend(self) -> None:
        if self.rating:
            self.rating.follow_screen()

    def show_keys(self) -> None:
        self.query_one(KeyBar).show(self.keys())

    def tell(self, message: text.Words, shrink: bool = True) -> None:
        self.query_one("#message", Caption).show(text.plain(message), shrink)

    def attempt(self, act: Callable[[], object]) -> None:
        """Runs an action. A Refusal is shown, and the screen stays as it is."""
        try:
            act()
        except Refusal as refusal:
            self.tell(text.fault(str(refusal)))

    def open(
        self, screen: Screen[T], then: Callable[[T], Any] | None = None, otherwise: Callable[[], Any] | None = None
    ) -> None:
        """Pushes a screen, which may change the content. `otherwise` is called if it ends with None."""

        def closed(result: T | None) -> None:
            self.library.reload()
            if then and result is not None:
                then(result)
            elif otherwise:
                otherwise()

        if self.is_active:
            push(self.app, screen, closed)

    def close(self, result: R | None = None) -> None:
        if self.finish and result is not None and self.is_active:
            self.finish(result)
        else:
            super().close(result)

    def action_page(self, by: int) -> None:
        if self.preview.is_mounted:
            self.preview.scroll_relative(y=by * max(1, self.preview.size.height - 2), animate=False)

    def action_rating(self) -> None:
        if self.rating:
            self.rating.open_details()

    def action_back(self) -> None:
        self.close()

    def _heading(self) -> Content:
        return text.joined(text.title(systems.NAMES[self.system_id]), text.strong(self.heading), between="  ")
