"""Forms whose fields follow from a content kind's description, and the form for one of its nested tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

from rich.cells import cell_len
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import item_label
from nova_tui.core.text import slug
from nova_tui.ui.forms import cards
from nova_tui.ui.forms.fields import Field, Heading, NumberField, typed
from nova_tui.ui.forms.form import Form, Submit
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key, PrepScreen
from nova_tui.ui.forms.spec_fields import EntryPicker, ReferenceField, ReferencesField, TablesField, plain_field

V = TypeVar("V")

#: What a preview uses for a required name that has not been typed yet.
UNNAMED = "Unnamed"
_LABEL_WIDTHS = range(12, 23)


class DescribedForm(Form[V]):
    """A subclass gives `read`, `card` and `entry_form`. It may swap a field for its own in `field_for`."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+o", "more")]

    def __init__(self, heading: str, table: Table, system_id: str, specs: Sequence[FieldSpec]) -> None:
        super().__init__(heading, table, system_id)
        self.specs = specs
        self.picker = EntryPicker(self, self.entry_form)
        #: The sections' headings, by the key of the field below each.
        self.headings: dict[str, Heading] = {}
        #: The values that blank fields keep, if they keep any.
        self.inherited: Table | None = None
        self._shows_all = False

    def entry_form(self, kind: str, entry: Entry | None) -> PrepScreen[Table]:
        """The form for an entry that one of the fields names, or for a new one."""
        raise NotImplementedError

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        return NestedForm(self, spec, table, index)

    def nested_line(self, spec: FieldSpec, item: Any) -> Content:
        return cards.table_line(spec.fields, item)

    def field_for(self, spec: FieldSpec) -> Field | None:
        """The field for a spec; None if another field covers its key."""
        if spec.type == "reference":
            return ReferenceField(spec, self.picker)
        if spec.type == "references":
            return ReferencesField(spec, self.picker)
        if spec.type == "tables":
            return TablesField(spec, self.picker, partial(self.nested_line, spec), partial(self._edit_nested, spec))
        return plain_field(spec, self.library, None if spec.required else self.inherited)

    def fields(self) -> Iterable[Widget]:
        for spec in self.specs:
            if spec.section:
                self.headings[spec.key] = Heading(spec.section)
                yield self.headings[spec.key]
            if field := self.field_for(spec):
                field.display = not spec.rare
                yield field

    def keys(self) -> Sequence[Key]:
        more = [("Ctrl+O", "more fields", "more")] if any(not field.display for field in self.named.values()) else []
        return [*super().keys(), *more]

    def filled(self) -> None:
        """Shows the rare fields that have a value, and makes room for the longest label."""
        table = self.table
        shown = [spec for spec in self.specs if spec.key in self.named and (self._shows_all or _needed(spec, table))]
        for spec in shown:
            self.named[spec.key].display = True
        width = min(max(cell_len(spec.label) for spec in shown) + 1, _LABEL_WIDTHS[-1])
        if width > _LABEL_WIDTHS[0]:
            for field in self.named.values():
                field.styles.grid_columns = (width, "1fr")
            self.query_one(Submit).styles.margin = (1, 0, 0, width)
        self.show_keys()

    def action_more(self) -> None:
        hidden = [field for field in self.named.values() if not field.display]
        self._shows_all = True
        self.filled()
        if hidden:
            self.go_to(hidden[0].input)

    def _edit_nested(self, spec: FieldSpec, table: Table, index: int, keep: Callable[[Table], None]) -> None:
        self.open(self.nested_form(spec, table, index), keep)


def _needed(spec: FieldSpec, table: Table) -> bool:
    return not spec.rare or spec.key in table


class NestedForm(DescribedForm[Any]):
    """Edits the table at `index` in one of `outer`'s lists. It is read where it will stand, by the outer reader."""

    verb = "Keep"

    def __init__(self, outer: DescribedForm[Any], spec: FieldSpec, table: Table, index: int) -> None:
        noun, owner = spec.noun or spec.key, typed(outer.table.get("name")) or UNNAMED
        super().__init__(f"{noun[0].upper()}{noun[1:]} of {owner}", table, outer.system_id, spec.fields)
        self.outer, self.spec, self._index = outer, spec, index
        self.library = outer.library
        #: What the outer form's table last read as, with this table in it. None if it has a fault elsewhere.
        self.whole: Any = None
        if spec.inherits:
            self.inherited = outer.table

    def entry_form(self, kind: str, entry: Entry | None) -> PrepScreen[Table]:
        return self.outer.entry_form(kind, entry)

    def stand_ins(self) -> Table:
        return {spec.key: UNNAMED if spec.type == "name" else "" for spec in self.specs if spec.required}

    def loaded(self) -> None:
        # The form opens just after its entry was picked, so the cursor starts on the next field.
        first, *others = self.named.values()
        if self.specs[0].type == "reference" and first.value and others and others[0].display:
            self.go_to(others[0].input)
            first = others[0]
        if isinstance(first, NumberField):
            first.line.select_all()

    def outer_table(self, table: Table) -> Table:
        """The outer form's table, with this table in its place."""
        items = list(self.outer.named[self.spec.key].value)
        items[self._index : self._index + 1] = [table]
        return {**self.outer.stand_ins(), **self.outer.table, self.spec.key: items}

    def read(self, table: Table) -> Any:
        """Reads the outer table with this one in it. Only this table's faults count; the outer form shows the rest."""
        try:
            self.whole = self.outer.read(self.outer_table(table))
        except Refusal as refusal:
            place = f"{item_label(self.spec.key, table, self._index + 1)}: "
            # A required field that is still blank is reported only on submitting.
            blanks = {f"'{key}' is missing" for key in self.stand_ins()}
            own = [fault.removeprefix(place) for fault in refusal.args if fault.startswith(place)]
            if faults := [fault for fault in own if fault not in blanks]:
                raise Refusal(*faults) from None
            self.whole = None
        return table

    def card(self, value: Any) -> Content:
        return cards.table_card(self.specs, {key: item for key, item in value.items() if item != ""})

    def objections(self) -> dict[str, str]:
        first = self.specs[0]
        items = self.outer.named[self.spec.key].value
        others = (item for index, item in enumerate(items) if index != self._index and isinstance(item, Mapping))
        taken = {slug(typed(plain_keys(other).get(first.key))) for other in others} - {""}
        if first.type == "name" and slug(typed(self.table.get(first.key))) in taken:
            return {first.key: f"another {self.spec.noun or self.spec.key} has this name"}
        return {}
