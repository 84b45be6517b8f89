"""The field with which a new entry starts as a copy of another."""

from collections.abc import Callable, Sequence
from typing import Any

from nova_tui.core.content import Table
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.described_form import DescribedForm
from nova_tui.ui.forms.dialog import Item

COPY_OF = "copy-of"


class CopyField(ChoiceField):
    """A choice that fills the form's other fields. Going back to Nothing brings back what they held."""

    def __init__(self, form: DescribedForm[Any], table_of: Callable[[str], Table], kept: Sequence[str] = ()) -> None:
        """`table_of` gives the table for an item's value. A typed name, and the fields in `kept`, stay as they are."""
        super().__init__(COPY_OF, "Copy of", [Item("", "Nothing")], "Fills in the form, for you to change.")
        self._form, self._table_of, self._kept = form, table_of, (COPY_OF, *kept)
        self._before: Table = {}

    def list_originals(self, items: Sequence[Item[str]]) -> None:
        self.offer([Item("", "Nothing"), *items], None)

    def pick(self, item: Item[Any] | None) -> None:
        if item is None or item == self.item:
            return
        if not self.value:
            self._before = self._form.table
        super().pick(item)
        table = dict(self._table_of(item.value) if item.value else self._before)
        table["name"] = self._before.get("name") or table.get("name")
        for key, field in self._form.named.items():
            if key not in self._kept:
                field.restore({key: "", **table})
        self._form.filled()
