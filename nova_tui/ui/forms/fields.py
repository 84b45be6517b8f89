"""The one-line fields of a form. Each edits one key of a table, and leaves it as it was typed unless changed."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Input, Static

from nova_tui.core import limits
from nova_tui.core.content import Table
from nova_tui.core.text import clean, is_number, whole_number
from nova_tui.ui.forms import text
from nova_tui.ui.forms.caption import Caption
from nova_tui.ui.forms.key_order import in_turn, in_turn_all
from nova_tui.ui.forms.screen import Key


def typed(value: Any) -> str:
    """A table's value as it would be typed on one line."""
    if isinstance(value, Mapping):
        value = [f"{key}: {item}" for key, item in value.items()]
    items = value if isinstance(value, list) else [value]
    return clean("; ".join(str(item) for item in items if item is not None))


class Field(Widget):
    """A label, a control, and below them whatever is wrong with the value."""

    DEFAULT_CSS = """
    Field {
        layout: grid; grid-size: 2; grid-columns: 12 1fr; grid-rows: auto; height: auto;
        & > .label { color: $foreground 75%; text-wrap: nowrap; text-overflow: ellipsis; }
        & > .label.current { color: $primary; text-style: bold reverse; }
        & > .fault { column-span: 2; padding-left: 2; display: none; }
    }
    """

    class Changed(Message):
        def __init__(self, field: "Field") -> None:
            super().__init__()
            self.field = field

    def __init__(self, key: str, label: str, control: Widget, hint: str = "") -> None:
        super().__init__()
        self.key, self.hint, self.input = key, hint, control
        self._label = Static(text.plain(label), classes="label")
        self._fault = Caption(classes="fault")
        self._loaded: Any = None
        #: The keys of the table that the field edits.
        self.covers = [key]

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def put(self, value: Any) -> None:
        """Shows a value as a table holds it. None is a missing one."""
        raise NotImplementedError

    def load(self, table: Table) -> None:
        self.put(table.get(self.key))
        self._loaded = self.value

    def restore(self, table: Table) -> None:
        """Shows a table as changes to the one that was loaded."""
        loaded = self._loaded
        self.load(table)
        self._loaded = loaded

    @property
    def takes_enter(self) -> bool:
        """Whether the field uses Enter itself. If not, Enter goes on to the next field."""
        return False

    def relabel(self, label: str) -> None:
        self._label.update(text.plain(label))

    def changes(self) -> dict[str, Any]:
        """What differs from the table that was loaded. An empty value removes its key."""
        return {} if self.value == self._loaded else {self.key: self.value}

    def keys(self) -> Sequence[Key]:
        return ()

    def show_fault(self, fault: str) -> None:
        """Shows or clears a fault. While the GM types, its rows are kept, so that the fields below hold still."""
        if fault or self._fault.display:
            typing = self.input.has_focus
            self._fault.show(text.fault(fault) if fault else text.plain(""), shrink=not typing)
            if self._fault.display != (bool(fault) or typing):
                self._fault.display = not self._fault.display

    def changed(self) -> None:
        self.post_message(self.Changed(self))

    def compose(self) -> ComposeResult:
        yield from (self._label, self.input, self._fault)

    def on_click(self, event: events.Click) -> None:
        self.input.focus()

    # A `:focus-within` rule would do the same, but it restyles the whole form at every move.
    def on_descendant_focus(self) -> None:
        self._label.add_class("current")

    def on_descendant_blur(self) -> None:
        self._label.remove_class("current")
        if self._fault.display and not self._fault.content:
            self._fault.display = False


class LineInput(Input):
    """An input that keeps all the lines of a paste, and no control characters."""

    BINDINGS: ClassVar[list[BindingType]] = in_turn_all([*Input.BINDINGS, ("ctrl+delete", "delete_right_word")])
    # Textual's own `virtual_size` lays the whole screen out again at every letter.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, placeholder: str = "", select_on_focus: bool = False) -> None:
        super().__init__(placeholder=clean(placeholder), compact=True, select_on_focus=select_on_focus)
        self.cursor_blink = False
        #: The words that the input offers to complete.
        self.words: Sequence[str] = ()
        #: If set, a paste of several lines goes to this function and not into the input.
        self.take_lines: Callable[[str], object] | None = None

    def watch_value(self, value: str) -> None:
        """Finds the completion at once. A `Suggester` would answer from a worker, and so cost a second paint."""
        self._suggestion = next(iter(completions(self.words, value)), "")

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(clean(text), start, end)

    def _on_paste(self, event: events.Paste) -> None:
        event.stop().prevent_default()
        lines = list(filter(str.strip, event.text.splitlines()))
        if self.take_lines and len(lines) > 1:
            self.take_lines(event.text)
        else:
            self.replace(" ".join(lines), *self.selection)


def completions(words: Iterable[str], so_far: str) -> list[str]:
    """Each way to finish the last item of a text with one of the words, as the whole text."""
    last = re.split(r"[;:,\n]\s*|\d\s+", so_far)[-1]
    found = (clean(word) for word in words if last and word.lower().startswith(last.lower()))
    return [whole for word in found if (whole := so_far.removesuffix(last) + word) != so_far]


class TextField(Field):
    """A line of text. → takes a suggested word."""

    def __init__(self, key: str, label: str, hint: str = "", placeholder: str = "", words: Iterable[str] = ()) -> None:
        self.line = LineInput(placeholder)
        self.line.words = list(words)
        super().__init__(key, label, self.line, hint)

    @property
    def value(self) -> Any:
        return self.line.value.strip()

    def put(self, value: Any) -> None:
        self.line.value = typed(value)
        if self.is_mounted:
            self.line.action_end()

    def on_mount(self) -> None:
        self.line.action_end()

    def on_input_changed(self, event: Input.Changed) -> None:
        event.stop()
        self.changed()


class _Digits(LineInput):
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("left", "step(-1)"), in_turn("right", "step(1)")]

    def action_step(self, by: int) -> None:
        self.query_ancestor(NumberField).step(by)


class _StepButton(Static):
    def __init__(self, by: int) -> None:
        super().__init__(text.muted("‹ " if by < 0 else " ›"))
        self._by = by

    def on_click(self) -> None:
        self.query_ancestor(NumberField).step(self._by)


class NumberField(TextField):
    """A number, which is typed over, or stepped with ← and →."""

    DEFAULT_CSS = """
    NumberField > .row {
        layout: horizontal; height: 1;
        & > Input { width: auto; min-width: 4; max-width: 80%; }
        & > _StepButton { width: 2; }
        & > .note { width: 1fr; padding-left: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    }
    """

    def __init__(self, key: str, label: str, hint: str = "", placeholder: str = "", low: int = 0) -> None:
        self.line, self._low = _Digits(placeholder, select_on_focus=True), low
        self._note = Caption(classes="note")
        Field.__init__(self, key, label, self.line, hint)

    @property
    def value(self) -> Any:
        digits = self.line.value.strip()
        return int(digits) if re.fullmatch(r"[+-]?[0-9]{1,9}", digits) else digits

    def step(self, by: int) -> None:
        if isinstance(self.value, int):
            number = self.value + by
        elif is_number(self.line.placeholder):
            number = whole_number(self.line.placeholder, self.key, -limits.LARGEST) + by
        else:
            number = max(self._low, 0)
        self.put(max(self._low, min(limits.LARGEST, number)))
        self.line.select_all()

    def note(self, words: text.Words) -> None:
        self._note.show(text.plain(words))

    def keys(self) -> Sequence[Key]:
        return [("←→", "less, more", "")]

    def compose(self) -> ComposeResult:
        yield from (
            self._label,
            Widget(_StepButton(-1), self.line, _StepButton(1), self._note, classes="row"),
            self._fault,
        )


class Heading(Caption):
    DEFAULT_CSS = "Heading { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }"

    def __init__(self, title: str) -> None:
        super().__init__(text.title(title))
        self._title = title

    def note(self, words: text.Words) -> None:
        self.show(text.joined(text.title(self._title), words, between="  "))
