"""A form over one table: fields on the left, what they come to on the right, and each fault at its field."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nova_tui.core.content import Reader, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.systems.nova.prep.tables import plain_keys
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.fields import Field, TextField
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.forms.rows import Rows, RowsField
from nova_tui.ui.forms.screen import Key, PrepScreen

T = TypeVar("T")
V = TypeVar("V")


class Submit(Static, can_focus=True):
    DEFAULT_CSS = """
    Submit {
        width: auto; margin: 1 0 0 12; padding: 0 1; color: $primary; background: $panel; text-style: bold;
        &:focus { text-style: bold reverse; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [in_turn("enter,space", "screen.submit")]

    async def on_click(self) -> None:
        await self.screen.run_action("submit")


class Form(PrepScreen[Table], Generic[V]):
    """Ends with the table, or None. A subclass gives `fields`, `read` and `card`, and may give `submit`."""

    DEFAULT_CSS = """
    Form {
        & #fields { width: 58%; max-width: 76; }
        &.-tall Heading { margin-top: 1; }
        &.-tall .roomy > Field { margin-top: 1; }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        in_turn("tab", "tab(1)"),
        in_turn("shift+tab", "tab(-1)"),
        in_turn("down", "arrow(1)"),
        in_turn("up", "arrow(-1)"),
        in_turn("enter", "next"),
        in_turn("ctrl+s,f2", "submit"),
    ]
    #: What the button and its key do.
    verb = "Save"
    #: Whether a tall screen has room for a blank line between the fields.
    roomy = True
    #: The keys that must be filled in, each with a value for the preview to use until it is.
    required: ClassVar[Table] = {}
    #: The keys of fields that steer the preview, and are no part of the table.
    aside: ClassVar[tuple[str, ...]] = ()

    def __init__(self, heading: str, table: Table) -> None:
        super().__init__(heading)
        self.start = plain_keys(table)
        self.named: dict[str, Field] = {}
        #: What the sound fields come to.
        self.meaning: V | None = None
        self._insisting = self._stale = False

    def fields(self) -> Iterable[Widget]:
        raise NotImplementedError

    def read(self, table: Table) -> V:
        """What the table means. Raises Refusal."""
        raise NotImplementedError

    def card(self, value: V) -> Content:
        raise NotImplementedError

    def loaded(self) -> None:
        """Called once the fields show the table."""

    def respond(self, field: Field) -> None:
        """Brings other fields into line with one that has changed."""

    def hint(self) -> Content:
        return text.muted(self.field.hint if self.field else "")

    def objections(self) -> dict[str, str]:
        """Faults, by key, that are raised only on submitting, since they are usual while a word is half typed."""
        return {}

    def submit(self, table: Table) -> None:
        """Acts on a table that reads. A Refusal leaves the form open."""
        self.close(table)

    def read_with(self, reader: Reader[T], table: Table) -> T:
        return Fields(table, ignoring=("system",)).read(reader)

    @property
    def changes(self) -> dict[str, Any]:
        fields = (field for key, field in self.named.items() if key not in self.aside)
        return {key: value for field in fields for key, value in field.changes().items()}

    @property
    def table(self) -> dict[str, Any]:
        table = dict.fromkeys(self.named, "") | self.start | self.changes
        return {key: value for key, value in table.items() if value not in ("", [])}

    @property
    def field(self) -> Field | None:
        return next((field for field in self.named.values() if field.input is self.focused), None)

    def body(self) -> Iterable[Widget]:
        widgets = list(self.fields())
        self.named = {widget.key: widget for widget in widgets if isinstance(widget, Field)}
        strays = [TextField(key, key, "Clear it to remove this key.") for key in self._strays()]
        self.named |= {field.key: field for field in strays}
        button = Submit(text.plain(f"[ {self.verb} ]"))
        form = VerticalScroll(*widgets, *strays, button, id="fields", classes="panel", can_focus=False)
        yield Horizontal(form.set_class(self.roomy, "roomy"), self.preview)

    def keys(self) -> Sequence[Key]:
        own = self.field.keys() if self.field else ()
        return [("Ctrl+S", self.verb.lower(), "submit"), ("Esc", "back", "back"), ("↑↓", "field", "arrow(1)"), *own]

    def on_mount(self) -> None:
        for field in self.named.values():
            field.load(self.start)
        self.loaded()
        self.review()

    def on_field_changed(self, event: Field.Changed) -> None:
        self.respond(event.field)
        self._stale = True

    def on_idle(self) -> None:
        """A burst of keys is previewed once, after the last."""
        if self._stale and self.is_attached:
            self.review()
            self.tell(self.hint())

    def on_descendant_focus(self) -> None:
        self.tell(self.hint())
        self.show_keys()

    def on_rows_moved(self) -> None:
        self.tell(self.hint())

    def review(self) -> dict[str, str]:
        """Shows the preview and the faults, and returns the faults by key."""
        self._stale = False
        self.meaning, faults = self._salvage({**self.required, **self.table})
        if self._insisting:
            faults |= self.objections() | {key: "this is needed" for key in self.required if key not in self.table}
        for key, field in self.named.items():
            field.blame(faults.get(key, ""))
        others = [text.fault(fault) for key, fault in faults.items() if key not in self.named]
        self.preview.show(text.lines([*others, *self._shown()]))
        return faults

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or not (self.field is None or isinstance(self.field, ChoiceField | RowsField))

    def action_next(self) -> None:
        self._step(1)

    def action_tab(self, by: int) -> None:
        chain = self.focus_chain
        self.go_to(chain[(chain.index(self.focused) + by) % len(chain) if self.focused in chain else 0])

    def go_to(self, control: Widget) -> None:
        """Scrolls no further than it must, so that the points left stay in sight."""
        self.set_focus(control, scroll_visible=False)
        if not isinstance(control, Rows):
            self.call_after_refresh((self.field or control).scroll_visible, animate=False)

    def action_arrow(self, by: int) -> None:
        if not (isinstance(self.field, ParagraphsField) and self.field.move_cursor(by)):
            self._step(by)

    def _step(self, by: int) -> None:
        if isinstance(self.focused, Rows) and self.focused.go(self.focused.cursor + by):
            return
        self.action_tab(by)
        if isinstance(self.focused, Rows):
            self.focused.go(0 if by > 0 else len(self.focused.rows) - 1)

    async def action_field(self, action: str) -> None:
        if self.field:
            await self.field.run_action(action)

    def action_submit(self) -> None:
        self._insisting = True
        if faults := self.review():
            if first := next((field for key, field in self.named.items() if key in faults), None):
                self.go_to(first.input)
        elif self.is_active:
            self.attempt(lambda: self.submit(self.table))

    def action_back(self) -> None:
        if not self.changes:
            self.close()
            return
        items: list[Item[Callable[[], None]]] = [
            Item(lambda: None, "Keep editing"),
            Item(self.action_submit, self.verb),
            Item(self.close, "Discard the changes"),
        ]
        self.open(Dialog("Leave this form?", items), lambda act: act())

    def _shown(self) -> list[Content]:
        try:
            return [] if self.meaning is None else [self.card(self.meaning)]
        except Refusal as refusal:
            return [text.fault(str(refusal))]

    def _strays(self) -> list[str]:
        """Keys of a typed entry that have no field, such as a misspelt one. They get one, to be mended in."""
        covered = {"system", *(key for field in self.named.values() for key in field.covers)}
        return [key for key in self.start if key not in covered]

    def _salvage(self, table: Mapping[str, Any]) -> tuple[V | None, dict[str, str]]:
        """Adds the keys one at a time to find those at fault, so that the rest can still be previewed."""
        with suppress(Refusal):
            return self.read(table), {}
        value, sound = None, dict(self.required)
        faults: dict[str, str] = {}
        for key, item in table.items():
            try:
                value = self.read(sound | {key: item})
                sound[key] = item
            except Refusal as refusal:
                if not sound and faults:
                    break  # The rest would all be blamed for the first key, without which nothing reads.
                faults[key] = str(refusal).removeprefix(f"{key}: ")
        return value, faults
