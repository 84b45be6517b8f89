"""The form for a squad, and the field in which Sparks are picked or built."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, ClassVar

from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Squad, read_squad
from nova_tui.systems.nova.prep.tables import plain_keys
from nova_tui.ui.forms import text
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.entry_browser import own_first
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import TextField, typed
from nova_tui.ui.forms.rows import ItemsField
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.enemy_form import summary
from nova_tui.ui.nova.prep.spark_form import SparkForm


def about_spark(entry: Entry) -> str:
    table = plain_keys(entry.table)
    return " · ".join(typed(table[key]) for key in ("class", "pilot") if table.get(key))


class SparksField(ItemsField):
    """A list of prepared Sparks' callsigns."""

    def __init__(self, screen: PrepScreen[Any]) -> None:
        hint = "Enter on a Spark opens it in the builder. Del takes it out of the list, and keeps its file."
        super().__init__("sparks", "Sparks", hint, "Add a Spark", self._described, self._edit_spark)
        self._host = screen

    def load(self, table: Table) -> None:
        try:
            super().load({self.key: list(Fields(table).texts(self.key, ";,"))})
        except Refusal:
            super().load(table)

    def _find(self, callsign: Any) -> Entry | None:
        return self._host.library.find("spark", slug(str(callsign)))

    def _described(self, callsign: Any) -> Content:
        if entry := self._find(callsign):
            return text.joined(text.strong(entry.name), text.muted(about_spark(entry)), between="  ")
        return text.fault(str(callsign))

    def _edit_spark(self, callsign: Any, keep: Callable[[str], None]) -> None:
        def build(entry: Entry | None) -> None:
            self._host.open(SparkForm(entry), lambda table: keep(str(table["name"])))

        if entry := callsign and self._find(callsign):
            build(entry)
            return
        taken = {slug(str(name)) for name in self.value}
        free = [entry for entry in own_first(self._host.library.entries("spark")) if slug(entry.name) not in taken]
        items = [Item("", "Build a new Spark…"), *(Item(e.name, e.name, about_spark(e)) for e in free)]
        self._host.open(Dialog("Add a Spark", items), lambda name: keep(name) if name else build(None))


class SquadForm(EntryForm[Squad]):
    kind, noun = "squad", "squad"
    required: ClassVar[Table] = {"name": "Unnamed"}

    def fields(self) -> Iterable[Widget]:
        yield TextField("name", "Name", "Enter goes on to the next field.")
        yield SparksField(self)
        if "spark" in self.start:
            hint = "These are written out in the squad's own entry."
            yield ItemsField("spark", "Its own", hint, "Write one out", summary, self._edit_own)
        yield TextField("notes", "Notes")

    def read(self, table: Table) -> Squad:
        return self.read_with(partial(read_squad, self.lookup), table)

    def card(self, value: Squad) -> Content:
        return cards.squad_card(self.lookup, value)

    def _edit_own(self, table: Any, keep: Callable[[Table], None]) -> None:
        self.open(SparkForm(table=table if isinstance(table, dict) else None, store=False), keep)
