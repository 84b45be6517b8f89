"""The forms for a stat block and for one of its Variants. Their previews play the keyword or move at the cursor."""

from textual.content import Content

from nova_tui.core.content import Entry, Table
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.blocks import Keyword, Move, StatBlock
from nova_tui.systems.nova.prep.enemies import Enemy, read_overrides
from nova_tui.systems.nova.prep.kinds import ENEMY
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms import text
from nova_tui.ui.forms.described_form import UNNAMED, DescribedForm, NestedForm
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, typed
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.enemy_plays import enemy_play, field_words
from nova_tui.ui.nova.prep.line_fields import PlayedLinesField
from nova_tui.ui.nova.prep.workshop_cards import play_rows

_PLAYED = ("keywords", "moves")


class EnemyForm(EntryForm[Enemy]):
    def __init__(self, entry: Entry | None = None, table: Table | None = None) -> None:
        super().__init__(SYSTEM.id, ENEMY, entry, table)

    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key in _PLAYED:
            return PlayedLinesField(spec, self.library, lambda: self.table)
        return super().field_for(spec)

    def card(self, value: Enemy) -> Content:
        return cards.enemy_card(self.lookup, value, _played(self, value.block, self.sound))

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        if spec.key == "variant":
            return VariantForm(self, spec, table, index)
        return super().nested_form(spec, table, index)


class VariantForm(NestedForm):
    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key in _PLAYED:
            inherited = typed(self.outer.table.get(spec.key))
            return PlayedLinesField(spec, self.library, lambda: self.outer_table(self.table), inherited)
        return super().field_for(spec)

    def read(self, table: Table) -> StatBlock:
        base = self.outer.meaning.block if self.outer.meaning else StatBlock(UNNAMED)
        return self.read_with(lambda fields: evolve(read_overrides(base, fields), variant=fields.name()), table)

    def card(self, value: StatBlock) -> Content:
        # The enemy's own faults, such as a Become of a Variant still to be written, must not stop the play.
        enemy = {**self.outer.sound, self.spec.key: self.outer_table(self.sound)[self.spec.key]}
        return text.lines([cards.block_card(value), *_played(self, value, enemy)])


def _played(form: DescribedForm[Enemy], block: StatBlock, enemy: Table) -> list[Content]:
    """What the keyword or move at the cursor does when played. `enemy` is the table of the whole entry."""
    if not isinstance(field := form.field, PlayedLinesField):
        return []
    parts: tuple[Keyword | Move, ...] = block.moves if field.key == "moves" else block.keywords
    if not parts:
        return []
    part = parts[max(0, len(parts) - 1 - field.items_after_cursor)]
    library = form.library.with_entry(Entry(ENEMY.id, block.name, enemy, "this form"))
    return play_rows([enemy_play(library, block, part)], field_words(block))
