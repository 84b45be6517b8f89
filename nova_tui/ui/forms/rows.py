"""Fields of several rows, each of which can be opened or removed."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from attrs import frozen
from textual import events
from textual.binding import BindingType
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from nova_tui.ui.forms import text
from nova_tui.ui.forms.fields import Field
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key

_CROSS = " × "


@frozen
class FieldRow:
    words: Content
    open: Callable[[], object]
    remove: Callable[[], object] | None = None
    #: What the row belongs to, for a form that has more to say about it.
    topic: str = ""


class Rows(Widget, can_focus=True):
    """A widget as tall as its rows, so that the form scrolls as one."""

    DEFAULT_CSS = "Rows { height: 1; text-wrap: nowrap; }"

    class Moved(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[FieldRow] = ()
        self.cursor = 0

    def show(self, rows: Sequence[FieldRow]) -> None:
        self.rows, self.cursor = rows, max(0, min(self.cursor, len(rows) - 1))
        self.styles.height = max(1, len(rows))
        self.refresh()

    def go(self, cursor: int) -> bool:
        """Moves the cursor to a row. Returns False past either end."""
        if not 0 <= cursor < len(self.rows):
            return False
        self.cursor = cursor
        self.refresh()
        self.call_after_refresh(self._reveal)
        self.post_message(self.Moved())
        return True

    def render(self) -> Content:
        return text.lines(self._line(row, number == self.cursor) for number, row in enumerate(self.rows))

    def on_focus(self) -> None:
        self.go(self.cursor)

    def on_click(self, event: events.Click) -> None:
        if self.go(event.y):
            row = self.rows[event.y]
            (row.remove if row.remove and event.x >= self.size.width - len(_CROSS) else row.open)()

    def _line(self, row: FieldRow, current: bool) -> Content:
        words = row.words.truncate(max(1, self.size.width - len(_CROSS)), ellipsis=True, pad=True)
        if current and self.has_focus:
            words = text.cursor(words)
        return words + text.muted(_CROSS if row.remove else "")

    def _reveal(self) -> None:
        field = self.query_ancestor(Field)
        if self.has_focus and isinstance(field.parent, Widget):
            line = Region(0, field.virtual_region.y + self.cursor, 1, 1)
            field.parent.scroll_to_region(line.grow((1, 0, 1, 0)), animate=False)


class RowsField(Field):
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("enter,space", "open"), in_turn("delete,backspace", "remove")]

    def __init__(self, key: str, label: str, hint: str = "") -> None:
        self.rows = Rows()
        super().__init__(key, label, self.rows, hint)

    @property
    def takes_enter(self) -> bool:
        return True

    def keys(self) -> Sequence[Key]:
        return [("Enter", "open", "field('open')"), ("Del", "remove", "field('remove')")]

    def action_open(self) -> None:
        if self.rows.rows:
            self.rows.rows[self.rows.cursor].open()

    def action_remove(self) -> None:
        if self.rows.rows and (remove := self.rows.rows[self.rows.cursor].remove):
            remove()


#: Edits an item. It is given the item, or None for a new one, and a function to call with the result.
Editor = Callable[[Any, Callable[[Any], None]], None]


class ItemsField(RowsField):
    """A list whose items are each edited elsewhere, such as an enemy's Variants."""

    def __init__(
        self, key: str, label: str, hint: str, adding: str, describe: Callable[[Any], Content], edit: Editor
    ) -> None:
        super().__init__(key, label, hint)
        self._adding, self._describe, self._edit = adding, describe, edit
        self._items: list[Any] = []

    @property
    def value(self) -> Any:
        return list(self._items)

    def put(self, value: Any) -> None:
        self._items = list(value) if isinstance(value, list) else [value] if value else []
        rows = [self._row(number, item) for number, item in enumerate(self._items)]
        self.rows.show([*rows, FieldRow(text.muted(f"+ {self._adding}"), lambda: self._edit(None, self._add))])

    def _row(self, number: int, item: Any) -> FieldRow:
        def replace(*items: Any) -> None:
            self.put([*self._items[:number], *items, *self._items[number + 1 :]])
            self.changed()

        return FieldRow(self._describe(item), lambda: self._edit(item, replace), replace)

    def _add(self, item: Any) -> None:
        self.put([*self._items, item])
        self.rows.go(len(self._items))
        self.changed()
