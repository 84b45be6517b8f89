"""One choice from a list, over the screen that asks for it."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from attrs import frozen
from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from nova_tui.core.search import Searchable, search
from nova_tui.ui.forms import text
from nova_tui.ui.forms.fields import LineInput
from nova_tui.ui.forms.key_order import OrderlyScreen, in_turn, in_turn_all, push
from nova_tui.ui.forms.screen import KeyBar

T = TypeVar("T")

_WIDEST_LABEL = 26


@frozen
class Item(Generic[T]):
    value: T
    label: str
    about: str = ""


def matching(items: Sequence[Item[T]], typed: str, more: Callable[[T], str] = lambda value: "") -> list[Item[T]]:
    """The items that match the typed text. `more` gives further text to search."""
    return search(items, typed, lambda item: Searchable(item.label, about=f"{item.about} {more(item.value)}"))


class ItemList(OptionList):
    """A list whose cursor shows without colour. Unless it is `eager`, a first click only moves the cursor."""

    DEFAULT_CSS = """
    ItemList, ItemList:focus {
        background: transparent; background-tint: transparent; scrollbar-size-vertical: 1;
        & > .option-list--option-highlighted { background: transparent; }
    }
    """

    BINDINGS: ClassVar[list[BindingType]] = in_turn_all(OptionList.BINDINGS)

    class Chosen(Message):
        pass

    def __init__(self, eager: bool = False) -> None:
        super().__init__(compact=True, markup=False)
        self._eager = eager
        self._rows: Sequence[Content] = ()
        self._cursor_row: int | None = None

    def show(self, rows: Sequence[Content], cursor: int | None = 0) -> None:
        self._rows, self._cursor_row = rows, None
        self.set_options(rows)
        self.highlighted = cursor if rows else None

    def watch_highlighted(self, highlighted: int | None) -> None:
        """Marks the cursor's row with a sign, since OptionList's own cursor is only a colour."""
        if self._cursor_row is not None:
            self.replace_option_prompt_at_index(self._cursor_row, self._rows[self._cursor_row])
        if highlighted is not None:
            first, *rest = self._rows[highlighted].split(allow_blank=True)
            self.replace_option_prompt_at_index(highlighted, text.lines([text.cursor(first), *rest]))
        self._cursor_row = highlighted
        super().watch_highlighted(highlighted)

    async def _on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (row := event.style.meta.get("option")) is not None:
            again, self.highlighted = row == self.highlighted, row
            if again or self._eager:
                self.action_select()

    def action_select(self) -> None:
        self.post_message(self.Chosen())


class Dialog(OrderlyScreen[T], ModalScreen[T]):
    """A list that closes with the chosen value, or None. Typing narrows the list."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        & > Vertical {
            width: 96; max-width: 94%; height: auto; padding: 0 1; background: $surface;
            border: round $primary; border-title-color: $primary; border-title-style: bold;
        }
        & #about { margin-bottom: 1; max-height: 5; }
        & ItemList { margin: 1 0; }
        & KeyBar { padding: 0; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("escape", "choose(False)"),
        in_turn("enter", "choose"),
        *(in_turn(key, f"list('cursor_{key}')") for key in ("up", "down")),
        *(in_turn(f"page{key}", f"list('page_{key}')") for key in ("up", "down")),
    ]

    def __init__(self, title: str, items: Sequence[Item[T]], current: T | None = None, about: str = "") -> None:
        super().__init__()
        self._title, self._items, self._current, self._about = title, items, current, about
        self._shown = list(items)
        self._line, self._list = LineInput("Type to narrow the list"), ItemList(eager=True)
        self._list.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical() as box:
            box.border_title = text.plain(self._title)
            if self._about:
                yield Static(text.plain(self._about), id="about")
            yield self._line
            yield self._list
            yield KeyBar()

    def on_mount(self) -> None:
        # The app's stylesheet makes every screen opaque, and a rule of ours cannot outrank it.
        self.styles.background = self.styles.background.with_alpha(0.6)
        keys = [("↑↓", "move", "list('cursor_down')"), ("Enter", "choose", "choose"), ("Esc", "back", "choose(False)")]
        self.query_one(KeyBar).show(keys)
        self.on_resize()
        self._fill(next((number for number, item in enumerate(self._items) if item.value == self._current), 0))

    def on_resize(self) -> None:
        # Textual would size the box for the whole list if this limit were a share of the screen.
        self._list.styles.max_height = max(3, self.app.size.height * 55 // 100)

    def narrowed(self, typed: str) -> list[Item[T]]:
        return matching(self._items, typed)

    def on_input_changed(self, event: Input.Changed) -> None:
        self._shown = self.narrowed(event.value)
        self._fill(0)

    def on_item_list_chosen(self) -> None:
        self.action_choose()

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(Vertical).region.contains_point(event.screen_offset):
            self.action_choose(False)

    async def action_list(self, action: str) -> None:
        await self._list.run_action(action)

    def action_choose(self, wanted: bool = True) -> None:
        if self._shown or not wanted:
            self.close(self._shown[self._list.highlighted or 0].value if wanted else None)

    def _fill(self, cursor: int) -> None:
        width = min(_WIDEST_LABEL, max((len(item.label) for item in self._items), default=0)) + 2
        rows = [text.joined(text.padded(item.label, width), text.muted(item.about)) for item in self._shown]
        self._list.show(rows or [text.muted("Nothing matches.")], cursor if rows else None)


def choose(
    field: Widget, title: str, items: Sequence[Item[T]], then: Callable[[T], object], current: T | None = None
) -> None:
    """How any field of a form offers a list. `then` is not called if the GM goes back."""
    if field.screen.is_active:
        push(field.app, Dialog(title, items, current), lambda value: None if value is None else then(value))
