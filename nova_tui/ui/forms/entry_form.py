"""A form for one content entry of any kind, which it saves in the GM's folder."""

from collections.abc import Iterable
from functools import partial
from typing import Any, TypeVar

from textual.content import Content

from nova_tui import systems
from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import ContentKind, FieldSpec
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.exchange.importing import ENEMY, ImportPlan
from nova_tui.storage.content.references import fault_of, follow_rename, renamed_table, users_of
from nova_tui.storage.content.writing import is_built_in, save_entry
from nova_tui.ui.forms import cards, text
from nova_tui.ui.forms.described_form import UNNAMED, DescribedForm
from nova_tui.ui.forms.fields import LineInput, typed
from nova_tui.ui.forms.import_screen import import_paste
from nova_tui.ui.forms.saving import overrulable
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.system_screens import screens_for

V = TypeVar("V")


def form_for(system_id: str, kind: str, entry: Entry | None = None, table: Table | None = None) -> PrepScreen[Table]:
    """The system's own form for the kind, or else the one that follows from its description."""
    if own := screens_for(system_id).preparation().forms.get(kind):
        form: PrepScreen[Table] = own(entry, table)
        return form
    return EntryForm(system_id, systems.load(system_id).rules().kinds[kind], entry, table)


class EntryForm(DescribedForm[V]):
    """Edits `entry`, or starts a new one from `table`. With `store` off it only hands the table back."""

    def __init__(
        self,
        system_id: str,
        kind: ContentKind[V],
        entry: Entry | None = None,
        table: Table | None = None,
        store: bool = True,
    ) -> None:
        heading = f"Edit {entry.name}" if entry else f"New {kind.noun}" if store else f"Edit {kind.noun}"
        if entry and is_built_in(entry):
            heading += " (built in: saving keeps a version of your own)"
        start = entry.table if entry else kind.blank if table is None else table
        super().__init__(heading, start, system_id, kind.fields)
        self.kind, self.entry, self._store = kind, entry, store
        # A copied or generated entry must not be overwritten by an old draft, so only other forms resume one.
        self.resumes = not store or table is None

    def on_mount(self) -> None:
        if self.kind.id == ENEMY and self._store and not self.entry:
            # Several lines are never a name, and are nearly always rows or a stat block.
            self.query(LineInput).first().take_lines = partial(import_paste, self, self._imported)

    def entry_form(self, kind: str, entry: Entry | None) -> PrepScreen[Table]:
        return form_for(self.system_id, kind, entry)

    def stand_ins(self) -> Table:
        return {spec.key: self._stand_in(spec) for spec in self.specs if spec.required}

    def read(self, table: Table) -> V:
        """Reads a table as `nova-tui check` would.

        The entry may name itself, as an enemy that summons its kind does.
        """
        draft = Entry(self.kind.id, Fields({"name": table.get("name")}).name(), table, "this form")
        return self.kind.read_table(table, self.library.with_entry(draft))

    def card(self, value: V) -> Content:
        return cards.entry_card(self.library, self.kind, self.sound)

    def notices(self, value: V) -> Iterable[str]:
        return self.kind.notices(self.lookup, value)

    def objections(self) -> dict[str, str]:
        name = slug(str(self.table.get("name", "")))
        its_own = self.entry and slug(self.entry.name) == name
        if self._store and not its_own and self.library.find(self.kind.id, name):
            return {"name": f"another {self.kind.noun} has this name"}
        return {}

    def renamed(self, old: Entry, name: str) -> None:
        """Follows a rename that is already in the entry's file, so that saving does not take it for a conflict."""
        if self.entry:
            self.entry = evolve(self.entry, table=renamed_table(self.entry.table, self.specs, old, name))
            self.start = plain_keys(self.entry.table)

    def draft_id(self) -> str:
        if not self._store:
            return super().draft_id()
        return f"{self.system_id}/{self.kind.id}/{slug(self.entry.name) if self.entry else ''}"

    def draft_title(self) -> str:
        name = self.entry.name if self.entry else typed(self.table.get("name"))
        return f"{'Edit' if self.entry else 'New'} {self.kind.noun} {name}".strip()

    def draft_values(self) -> Table:
        if self.entry or not self.changes:
            return self.changes
        # A new entry's draft holds the whole table, since it will be restored into a blank form.
        return dict.fromkeys(self.kind.blank, "") | self.table

    def submit(self, table: Table) -> None:
        def save_and_close(force: bool) -> None:
            self._save(table, force)
            self.close(table)

        if self._store and (self.changes or not self.entry or fault_of(self.kinds, self.library, self.entry)):
            overrulable(self, save_and_close, self.verb)
        else:
            self.close(table)

    def _imported(self, plan: ImportPlan) -> None:
        if plan.written and not self.changes:
            self.close(plan.written[0].table)
        else:
            self.tell(text.good(f"✓ {plan.summary(done=True)}"))

    def _save(self, table: Table, force: bool) -> None:
        old = self.entry
        users = users_of(self.kinds, self.library, old) if old and slug(old.name) != slug(str(table["name"])) else []
        saved = save_entry(self.library, self.kind.id, table, old, force)
        for fault in follow_rename(self.kinds, self.library, users, old, saved.name) if old else ():
            self.notify(fault, severity="warning", markup=False)

    def _stand_in(self, spec: FieldSpec) -> Any:
        if spec.key in self.kind.blank:
            return self.kind.blank[spec.key]
        return {"tables": [], "number": spec.low, "choice": "".join(spec.options[:1])}.get(spec.type, UNNAMED)
