"""A form over one table: fields on the left, what they come to on the right, and each fault at its field."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, ClassVar, Generic, TypeVar

from textual.await_complete import AwaitComplete
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from nova_tui import systems
from nova_tui.core.content import Entry, Reader, Table, plain_keys
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.storage.drafts import Drafts
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.drafting import DraftKeeper
from nova_tui.ui.forms.fields import Field, TextField
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.list_field import ListField
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.forms.rows import Rows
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
    """A form that closes with its table, or None. A subclass gives `fields`, `read` and `card`, and maybe `submit`."""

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

    def __init__(self, heading: str, table: Table, system_id: str = systems.DEFAULT) -> None:
        super().__init__(heading, system_id)
        self.start = plain_keys(table)
        self.named: dict[str, Field] = {}
        #: Whether the form opens with what was typed into it when it was last cut short.
        self.resumes = True
        #: The table without its faulty keys, and what that comes to.
        self.sound: Table = {}
        self.meaning: V | None = None
        self._submitted = self._stale = self._resumed = False
        self._draft: DraftKeeper | None = None

    def fields(self) -> Iterable[Widget]:
        raise NotImplementedError

    def read(self, table: Table) -> V:
        """What the table means. Raises Refusal."""
        raise NotImplementedError

    def card(self, value: V) -> Content:
        raise NotImplementedError

    def loaded(self) -> None:
        """Called once the fields show the table."""

    def filled(self) -> None:
        """Called after `loaded`, once the fields show any draft too."""

    def stand_ins(self) -> Table:
        return self.required

    def notices(self, value: V) -> Iterable[str]:
        """Notices of what does not stop the value from being saved, but is worth mentioning."""
        return ()

    def draft_id(self) -> str:
        """Identifies this form's draft on disk. "" if it keeps none."""
        return json.dumps([self.system_id, type(self).__name__, self.heading, self.start], default=str)

    def draft_title(self) -> str:
        return self.heading

    def draft_values(self) -> Table:
        return self.changes

    def respond(self, field: Field) -> None:
        """Brings other fields into line with one that has changed."""

    def renamed(self, old: Entry, name: str) -> None:
        """Called when an entry that this form names has been renamed, in a form opened from this one."""

    def hint(self) -> Content:
        field = self.field
        return field.help() if isinstance(field, ListField) else text.muted(field.hint if field else "")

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
        unknown = [TextField(key, key, "Clear it to remove this key.") for key in self._unknown_keys()]
        self.named |= {field.key: field for field in unknown}
        button = Submit(text.plain(f"[ {self.verb} ]"))
        form = VerticalScroll(*widgets, *unknown, button, id="fields", classes="panel", can_focus=False)
        yield Horizontal(form.set_class(self.roomy, "roomy"), self.preview)

    def keys(self) -> Sequence[Key]:
        own = self.field.keys() if self.field else ()
        return [("Ctrl+S", self.verb.lower(), "submit"), ("Esc", "back", "back"), ("↑↓", "field", "arrow(1)"), *own]

    def on_mount(self) -> None:
        for field in self.named.values():
            field.load(self.start)
        draft_id = self.draft_id()
        self.loaded()
        if draft_id:
            self._draft = DraftKeeper(Drafts(self.tracker.folders), draft_id)
            self._restore(self._draft.resume() if self.resumes else {})
        self.filled()
        self.review()

    def on_unmount(self) -> None:
        if self._draft:
            self._draft.wait()

    def dismiss(self, result: Table | None = None) -> AwaitComplete:
        self.drop_draft()
        return super().dismiss(result)

    def drop_draft(self) -> None:
        if self._draft:
            self._draft.finish()

    @property
    def has_draft(self) -> bool:
        """Whether the form's changes are in a draft on disk, and so would outlast the program."""
        if self._draft:
            self._draft.wait()
        return self._draft is not None and not self._draft.fault

    def on_field_changed(self, event: Field.Changed) -> None:
        self.respond(event.field)
        self._stale = True

    def on_idle(self) -> None:
        """Previews a burst of keys once, after the last."""
        if self._stale and self.is_attached:
            self.review()
            self.tell(self.hint(), shrink=False)
            self.show_keys()

    def _on_timer_update(self) -> None:
        """Waits while a key is on its way from its field to the preview, so that both are painted together."""
        on_the_way = self.focused.ancestors_with_self[:-1] if self.focused else ()
        if not (self._stale or any(node.message_queue_size for node in on_the_way)):
            super()._on_timer_update()

    def on_descendant_focus(self) -> None:
        self.tell(self.hint())
        self.show_keys()

    def on_rows_moved(self) -> None:
        self.tell(self.hint())

    def review(self) -> dict[str, str]:
        """Shows the preview and the faults, and returns the faults by key."""
        self._stale = False
        if self._draft:
            self._draft.keep(self.draft_title(), self.draft_values())
        table, stand_ins = self.table, self.stand_ins()
        self.meaning, self.sound, faults = self._read_around_faults({**stand_ins, **table})
        if self._submitted:
            faults |= self.objections() | {key: "this is needed" for key in stand_ins if key not in table}
        for key, field in self.named.items():
            held_back = isinstance(field, ListField) and field.is_half_typed and not self._submitted
            field.show_fault("" if held_back else faults.get(key, ""))
        others = [text.fault(fault) for key, fault in faults.items() if key not in self.named]
        self.preview.show(text.lines([*self._draft_news(), *others, *self._shown()]))
        return faults

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or (self.field is not None and not self.field.takes_enter)

    def action_next(self) -> None:
        self._step(1)

    def action_tab(self, by: int) -> None:
        chain = self.focus_chain
        self.go_to(chain[(chain.index(self.focused) + by) % len(chain) if self.focused in chain else 0])

    def go_to(self, control: Widget) -> None:
        """Focuses a control, scrolling no further than it must, so that the points left stay in sight."""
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
        self._submitted = True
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

    def _restore(self, values: Table) -> None:
        for field in self.named.values():
            if any(key in values for key in field.covers):
                field.restore({**self.start, **values})
                self.respond(field)
        self._resumed = bool(self.changes)

    def _draft_news(self) -> list[Content]:
        if self._draft and self._draft.fault:
            return [text.warning(f"What you type is not safe from a closed terminal: {self._draft.fault}")]
        return [text.good("✓ Your unsaved changes are back. Esc can discard them.")] if self._resumed else []

    def _shown(self) -> list[Content]:
        try:
            if self.meaning is None:
                return []
            return [self.card(self.meaning), *text.after_gap(list(map(text.warning, self.notices(self.meaning))))]
        except Refusal as refusal:
            return [text.fault(str(refusal))]

    def _unknown_keys(self) -> list[str]:
        """Keys of the entry that have no field, such as a misspelt one.

        Each gets a field, so that it can be cleared.
        """
        covered = {"system", *(key for field in self.named.values() for key in field.covers)}
        return [key for key in self.start if key not in covered]

    def _read_around_faults(self, table: Table) -> tuple[V | None, Table, dict[str, str]]:
        """What can be previewed, the part of the table that this comes from, and the faults of the rest by key."""
        try:
            return self.read(table), table, {}
        except Refusal as refusal:
            fault = str(refusal)
        if isinstance(field := self.field, ListField):
            for value in field.values_so_far:
                so_far = {key: item for key, item in {**table, field.key: value}.items() if item != []}
                with suppress(Refusal):
                    return self.read(so_far), so_far, {field.key: fault.removeprefix(f"{field.key}: ")}
        return self._read_key_by_key(table)

    def _read_key_by_key(self, table: Table) -> tuple[V | None, Table, dict[str, str]]:
        value, sound = None, dict(self.stand_ins())
        faults: dict[str, str] = {}
        for key, item in table.items():
            try:
                value = self.read(sound | {key: item})
                sound[key] = item
            except Refusal as refusal:
                if not sound and faults:
                    break  # The rest would all be blamed for the first key, without which nothing reads.
                faults[key] = str(refusal).removeprefix(f"{key}: ")
        # A key may need a later one, as an enemy's Become needs its Variant.
        for key in list(faults) if len(faults) > 1 else ():
            with suppress(Refusal):
                value = self.read(sound | {key: table[key]})
                sound[key] = table[key]
                del faults[key]
        return value, {**self.stand_ins(), **{key: item for key, item in table.items() if key not in faults}}, faults
