"""The forms for a stat block and for one of its Variants, with NOVA's own previews."""

from attrs import evolve
from textual.content import Content

from nova_tui.core.content import Entry, Table
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep.enemies import Enemy, read_overrides
from nova_tui.systems.nova.prep.kinds import ENEMY
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms.described_form import UNNAMED, NestedForm
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.prep import cards


class EnemyForm(EntryForm[Enemy]):
    def __init__(self, entry: Entry | None = None, table: Table | None = None) -> None:
        super().__init__(SYSTEM.id, ENEMY, entry, table)

    def card(self, value: Enemy) -> Content:
        return cards.enemy_card(self.lookup, value)

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        if spec.key == "variant":
            return VariantForm(self, spec, table, index)
        return super().nested_form(spec, table, index)


class VariantForm(NestedForm):
    def read(self, table: Table) -> StatBlock:
        base = self.outer.meaning.block if self.outer.meaning else StatBlock(UNNAMED)
        return self.read_with(lambda fields: evolve(read_overrides(base, fields), variant=fields.name()), table)

    def card(self, value: StatBlock) -> Content:
        return cards.block_card(value)
