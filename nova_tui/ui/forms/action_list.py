"""The shape of the campaign screens: a list of things, what the chosen one is, and the keys that act on it."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from string import ascii_letters
from typing import ClassVar

from attrs import frozen
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget

from nova_tui import systems
from nova_tui.core.errors import Refusal
from nova_tui.ui.canvas.parts import key_name
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import ItemList
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key, PrepScreen, R


@frozen
class EntryAction:
    """What one key does. With no label, the key has no hint."""

    key: str
    label: str
    do: Callable[[], object]


@frozen
class ListEntry:
    """One row of the list. With no card it is a heading. The cursor stays on its `id` when the list is rebuilt."""

    id: str
    words: Content
    card: Callable[[], Content] | None = None
    acts: Sequence[EntryAction] = ()


#: The key that takes something away, on every such screen.
REMOVE_KEY = "-"
GAP = ListEntry("", Content())
_SIGNS = {"less_than_sign": "<", "greater_than_sign": ">", "slash": "/", "minus": REMOVE_KEY}
_SIGNS |= {"left_square_bracket": "[", "right_square_bracket": "]"}


def heading(title: str) -> ListEntry:
    return ListEntry("", text.title(title))


class ActionListScreen(PrepScreen[R]):
    """A subclass gives `rows`, and may give `acts`, which work whatever row is chosen."""

    DEFAULT_CSS = """
    ActionListScreen {
        & #rows { width: 48%; max-width: 60; }
        & ItemList { height: 1fr; max-height: 100%; text-wrap: nowrap; text-overflow: ellipsis; }
        & ItemList > .option-list--option-disabled { color: $primary; text-style: bold; }
    }
    """
    AUTO_FOCUS = "ItemList"
    # What a key does depends on the row, so every key that an `EntryAction` may have is bound.
    BINDINGS: ClassVar[list[BindingType]] = [
        *(in_turn(key, f"act('{key}')") for key in (*ascii_letters, "enter") if key != "q"),
        *(in_turn(name, f"act('{sign}')") for name, sign in _SIGNS.items()),
        in_turn("ctrl+s,f2", "act('ctrl+s')"),
    ]

    def __init__(self, title: str, system_id: str = systems.DEFAULT) -> None:
        super().__init__(title, system_id)
        self.entry_list = ItemList()
        self._rows: list[ListEntry] = []

    def rows(self) -> Iterable[ListEntry]:
        raise NotImplementedError

    def acts(self) -> Sequence[EntryAction]:
        return ()

    @property
    def row(self) -> ListEntry | None:
        return None if self.entry_list.highlighted is None else self._rows[self.entry_list.highlighted]

    def body(self) -> Iterable[Widget]:
        yield Horizontal(Vertical(self.entry_list, id="rows", classes="panel"), self.preview)

    def keys(self) -> Sequence[Key]:
        # One hint is enough for an act that has two keys.
        acts = {act.label: act for act in self._acts().values() if act.label}.values()
        return [
            *((key_name(act.key).replace("ctrl+s", "Ctrl+S"), act.label, f"act('{act.key}')") for act in acts),
            *super().keys(),
        ]

    def on_mount(self) -> None:
        self.list_entries()

    def list_entries(self, wanted: str = "") -> None:
        wanted, place = wanted or (self.row.id if self.row else ""), self.entry_list.highlighted or 0
        self._rows = list(self.rows())
        self.entry_list.show([row.words for row in self._rows], None)
        for number in (number for number, row in enumerate(self._rows) if not row.card):
            self.entry_list.disable_option_at_index(number)
        usable = [number for number, row in enumerate(self._rows) if row.card]
        self.entry_list.highlighted = min(
            usable, key=lambda n: (self._rows[n].id != wanted, abs(n - place)), default=None
        )
        self._show()

    def on_option_list_option_highlighted(self) -> None:
        self._show()

    def on_item_list_chosen(self) -> None:
        self.action_act("enter")

    def action_act(self, key: str) -> None:
        if self.is_active and (act := self._acts().get(key)):
            self.tell("")
            self.attempt(act.do)

    def guarded(self, do: Callable[..., object]) -> Callable[..., None]:
        """Wraps a function that takes another screen's result, so that a Refusal is shown on this screen."""
        return lambda *result: self.attempt(partial(do, *result))

    def _acts(self) -> dict[str, EntryAction]:
        return {act.key: act for act in (*(self.row.acts if self.row else ()), *self.acts())}

    def _show(self) -> None:
        try:
            self.preview.show(self.row.card() if self.row and self.row.card else Content())
        except Refusal as refusal:
            self.preview.show(text.fault(str(refusal)))
        self.preview.scroll_home(animate=False)
        self.show_keys()
