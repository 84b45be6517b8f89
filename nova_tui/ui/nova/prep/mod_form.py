"""The form for a mod that joins any class's list, and the list of such mods."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.text import slug
from nova_tui.storage.content.references import fault_of, free_name
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.prep.classes import SparkClass, TopLevelMod
from nova_tui.systems.nova.prep.copies import mod_copy
from nova_tui.systems.nova.prep.kinds import MOD
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.copy_field import COPY_OF, CopyField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, typed
from nova_tui.ui.nova.prep import part_fields
from nova_tui.ui.nova.prep.workshop_cards import mod_card


class ModForm(EntryForm[TopLevelMod]):
    aside = (COPY_OF,)

    def __init__(self, entry: Entry | None = None, table: Table | None = None) -> None:
        super().__init__(SYSTEM.id, MOD, entry, table)
        self._copy = CopyField(self, self._copy_of, kept=("class",))

    @property
    def _class(self) -> SparkClass | None:
        return part_fields.class_or_none(self.lookup, str(self.named["class"].value))

    def fields(self) -> Iterable[Widget]:
        name, spark_class, *others = super().fields()
        return [name, spark_class, *([] if self.entry else [self._copy]), *others]

    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key == "ability":
            self._ability = ChoiceField(spec.key, spec.label, [part_fields.NO_ABILITY], spec.hint)
            return self._ability
        if spec.key == "behaviour":
            return part_fields.behaviour_field(spec, part_fields.mod_behaviours())
        own = part_fields.part_field(spec, self.library, self._class_table, self._figures)
        return own or super().field_for(spec)

    def loaded(self) -> None:
        self._offer(self._ability.value)

    def respond(self, field: Field) -> None:
        if field.key == "class":
            abilities = self._class.abilities if self._class else ()
            self._offer(next((each.id for each in abilities if each.id == slug(self._ability.value)), ""))

    def card(self, value: TopLevelMod) -> Content:
        return mod_card(self.lookup, value)

    def notices(self, value: TopLevelMod) -> Iterable[str]:
        """The mod's notices; none while the form is still blank, when it is no news that the mod does nothing."""
        return super().notices(value) if self.sound.keys() - {"name", "class", "ability", "slot"} else ()

    def _offer(self, ability: str) -> None:
        self._ability.offer([part_fields.NO_ABILITY, *part_fields.ability_items(self._class)], ability)
        self._copy.list_originals([Item(mod.id, mod.name, mod.text) for mod in self._originals()])

    def _originals(self) -> list[Mod]:
        """The mods to copy from: the class's, or with no class, those that any class may share."""
        if spark_class := self._class:
            return [entry.mod for entry in spark_class.mods]
        shared = (entry for entry in self.library.entries(MOD.id) if "class" not in plain_keys(entry.table))
        return [MOD.check(entry, self.library).mod for entry in shared if not fault_of(self.kinds, self.library, entry)]

    def _copy_of(self, mod_id: str) -> Table:
        mod = next(mod for mod in self._originals() if mod.id == mod_id)
        return mod_copy(mod, free_name(self.library, MOD.id, f"New {mod.name}"))

    def _class_table(self) -> Table:
        entry = self.library.find("class", str(self.named["class"].value))
        return entry.table if entry else {}

    def _figures(self) -> Iterable[str]:
        return part_fields.figures_for(self._class, self.table)


class ModsScreen(EntryBrowser):
    def __init__(self) -> None:
        super().__init__(SYSTEM.id, MOD)

    def about(self, entry: Entry) -> str:
        mod = MOD.check(entry, self.library).mod
        return " · ".join(filter(None, (typed(plain_keys(entry.table).get("class")), typed(mod.text))))

    def card(self, entry: Entry) -> Content:
        return mod_card(self.lookup, MOD.check(entry, self.library))

    def action_copy(self) -> None:
        if self.entry and not fault_of(self.kinds, self.library, self.entry):
            found = MOD.check(self.entry, self.library)
            table = mod_copy(found.mod, free_name(self.library, MOD.id, found.mod.name))
            self.edit(table={**table, "class": found.spark_class.name if found.spark_class else ""})
        else:
            super().action_copy()
