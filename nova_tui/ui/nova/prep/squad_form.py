"""The form for a squad, with NOVA's own preview."""

from textual.content import Content

from nova_tui.core.content import Entry, Table
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.systems.nova.prep.builds import Squad
from nova_tui.systems.nova.prep.kinds import SQUAD
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.spark_form import SparkForm


class SquadForm(EntryForm[Squad]):
    def __init__(self, entry: Entry | None = None, table: Table | None = None) -> None:
        super().__init__(SYSTEM.id, SQUAD, entry, table)

    def card(self, value: Squad) -> Content:
        return cards.squad_card(self.lookup, value)

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        if spec.key == "spark":
            return SparkForm(table=table or None, store=False)
        return super().nested_form(spec, table, index)
