"""A form for one content entry, which it saves in the GM's folder."""

from typing import ClassVar, TypeVar

from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.storage.writing import is_built_in, save_entry
from nova_tui.systems.nova.prep.kinds import KINDS
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.references import Overlay, fault_of, follow_rename, users_of

V = TypeVar("V")


class EntryForm(Form[V]):
    """Edits `entry`, or starts a new one from `table`. With `store` off it only hands the table back."""

    kind: ClassVar[str]
    #: The kind as the screens call it.
    noun: ClassVar[str]
    #: What a new one starts as.
    blank: ClassVar[Table] = {}

    def __init__(self, entry: Entry | None = None, table: Table | None = None, store: bool = True) -> None:
        heading = f"Edit {entry.name}" if entry else f"New {self.noun}" if store else f"Edit {self.noun}"
        if entry and is_built_in(entry):
            heading += " (built in: saving keeps a version of your own)"
        super().__init__(heading, entry.table if entry else self.blank if table is None else table)
        self.entry, self._store = entry, store

    def check(self, table: Table) -> None:
        """As `nova-tui check` would, but for the file's name in the message."""
        draft = Entry(self.kind, Fields({"name": table.get("name")}).name(), table, "")
        try:
            KINDS[self.kind].check(draft, Overlay(self.library, draft))
        except Refusal as refusal:
            raise Refusal(str(refusal).removeprefix(f": {self.kind} '{draft.name}': ")) from None

    def objections(self) -> dict[str, str]:
        name = slug(str(self.table.get("name", "")))
        if self._store and self.library.find(self.kind, name) and not (self.entry and slug(self.entry.name) == name):
            return {"name": f"another {self.noun} has this name"}
        return {}

    def submit(self, table: Table) -> None:
        if self._store and (self.changes or not self.entry or fault_of(self.library, self.entry)):
            self._save(table)
        self.close(table)

    def _save(self, table: Table) -> None:
        old = self.entry
        users = users_of(self.library, old) if old and slug(old.name) != slug(str(table["name"])) else []
        saved = save_entry(self.library, self.kind, table, old)
        for fault in follow_rename(self.library, users, old, saved.name) if old else ():
            self.notify(fault, severity="warning", markup=False)
