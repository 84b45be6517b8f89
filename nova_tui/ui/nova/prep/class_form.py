"""The forms for a class, for one of its abilities and for one of its own mods; and the list of classes."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.storage.content.references import free_name
from nova_tui.systems.nova.prep.ability_fields import ABILITIES, OWN_MODS
from nova_tui.systems.nova.prep.classes import SparkClass, TopLevelMod, load_class
from nova_tui.systems.nova.prep.copies import class_copy, with_behaviour
from nova_tui.systems.nova.prep.kinds import CLASS
from nova_tui.systems.nova.prep.notices import class_notices
from nova_tui.systems.nova.sparks import behaviours
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.copy_field import COPY_OF, CopyField
from nova_tui.ui.forms.described_form import NestedForm
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, typed
from nova_tui.ui.forms.rating_view import MEND_FIRST
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.nova.prep import part_fields
from nova_tui.ui.nova.prep.line_fields import tables_in
from nova_tui.ui.nova.prep.workshop_cards import ability_card, class_card, mod_card
from nova_tui.ui.nova.rating.class_panel import ClassStrengthPanel


class ClassForm(EntryForm[SparkClass]):
    aside = (COPY_OF,)
    roomy = False

    def __init__(self, entry: Entry | None = None, table: Table | None = None) -> None:
        super().__init__(SYSTEM.id, CLASS, entry, table)
        self.rating: ClassStrengthPanel = ClassStrengthPanel()
        self._is_blank = entry is None and table is None

    def fields(self) -> Iterable[Widget]:
        name, *others = super().fields()
        if not self._is_blank:
            return [name, *others]
        copy = CopyField(self, lambda name: _copy(self, self.lookup.entry(CLASS.id, name)))
        copy.list_originals(self.picker.items(CLASS.id))
        return [name, copy, *others]

    def respond(self, field: Field) -> None:
        """Follows a change of name, so that a built-in class that is renamed keeps its behaviours."""
        if field.key == "name" and self.entry and slug(field.value) != slug(self.entry.name):
            renamed = class_copy({**self.table, "name": self.entry.name}, field.value)
            for key in (ABILITIES.key, OWN_MODS.key):
                if renamed.get(key) != self.table.get(key):
                    self.named[key].put(renamed[key])

    def card(self, value: SparkClass) -> Content:
        return class_card(value)

    def review(self) -> dict[str, str]:
        faults = super().review()
        if faults.keys() - {"name"}:
            self.rating.rest(MEND_FIRST)
        elif self.meaning and self.meaning.abilities:
            self.rating.measure(self.sound)
        else:
            self.rating.rest("Add an ability, and bots will play it beside the book's nine classes.")
        return faults

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        is_ability = spec.key == ABILITIES.key
        known = behaviours.abilities() if is_ability else behaviours.mods()
        table = with_behaviour(slug(typed(self.table.get("name"))), table, known)
        return (AbilityForm if is_ability else OwnModForm)(self, spec, table, index)

    def nested_line(self, spec: FieldSpec, item: Any) -> Content:
        if not isinstance(item, Mapping):
            return super().nested_line(spec, item)
        table = plain_keys(item)
        kind = table.get("kind") if spec.key == ABILITIES.key else table.get("ability")
        does = next((table[key] for key in ("effects", "behaviour", "adds") if table.get(key)), "")
        facts = " · ".join(filter(None, map(typed, (kind, does))))
        return text.joined(text.strong(typed(table.get("name"))), text.muted(facts), between="  ")


def _copy(screen: PrepScreen[Any], entry: Entry) -> Table:
    return class_copy(entry.table, free_name(screen.library, CLASS.id, entry.name))


class _PartForm(NestedForm):
    def field_for(self, spec: FieldSpec) -> Field | None:
        own = part_fields.part_field(spec, self.library, lambda: self.outer.table, self.number_names)
        return own or super().field_for(spec)

    def number_names(self) -> Iterable[str]:
        raise NotImplementedError

    def objections(self) -> dict[str, str]:
        parts = (table for key in (ABILITIES.key, OWN_MODS.key) if key != self.spec.key for table in self._tables(key))
        if self._part_id in (slug(typed(plain_keys(table).get("name"))) for table in parts):
            return {"name": "an ability and a mod cannot share a name"}
        return super().objections()

    def notices(self, value: Any) -> Iterable[str]:
        """The notices that the class would not have without this ability or mod."""
        if not (spark_class := self.spark_class):
            return ()
        abilities = tuple(ability for ability in spark_class.abilities if ability.id != self._part_id)
        mods = tuple(entry for entry in spark_class.mods if entry.mod.id != self._part_id)
        others = set(class_notices(self.lookup, evolve(spark_class, abilities=abilities, mods=mods, remarks=())))
        others |= set(self.outer.meaning.remarks if self.outer.meaning else ())
        is_begun = self.sound.keys() - {"name", "kind", "ability", "slot"}
        return [notice for notice in class_notices(self.lookup, spark_class) if is_begun and notice not in others]

    @property
    def spark_class(self) -> SparkClass | None:
        """The class with this ability or mod as it stands; if it has other faults, only the parts that this needs."""
        whole: SparkClass | None = self.whole
        if whole:
            return whole
        needed = {key: self.outer.sound.get(key) for key in ("name", ABILITIES.key)} | {self.spec.key: [self.sound]}
        with suppress(Refusal):
            return CLASS.read_table(needed, self.library)
        return None

    @property
    def _part_id(self) -> str:
        return slug(typed(self.sound.get("name")))

    def _tables(self, key: str) -> list[Table]:
        return tables_in(self.outer.table.get(key))


class AbilityForm(_PartForm):
    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key == "behaviour":
            return part_fields.behaviour_field(spec, part_fields.ability_behaviours())
        return super().field_for(spec)

    def number_names(self) -> Iterable[str]:
        abilities = self.spark_class.abilities if self.spark_class else ()
        reused = (name for one in abilities if one.id == self._part_id and not one.lines for name in one.numbers)
        return dict.fromkeys(("cost", "targets", *reused))

    def card(self, value: Any) -> Content:
        if not (spark_class := self.spark_class):
            return super().card(value)
        ability = next(ability for ability in spark_class.abilities if ability.id == self._part_id)
        card = ability_card(self.lookup, spark_class, ability)
        return text.lines([card, *map(text.muted, _EXAMPLES)]) if ability.behaviour == "manual" else card

    def submit(self, table: Table) -> None:
        """Keeps the ability. If it was renamed, the class's own mods follow it to the new name."""
        old, mods = slug(typed(self.start.get("name"))), self.outer.named[OWN_MODS.key]
        if old and old != self._part_id:
            mods.put([_moved(mod, old, self._part_id) for mod in mods.value])
        super().submit(table)


_EXAMPLES = (
    "Type what it does under Effects, and it is played here. For example:",
    "",
    "· Harm 2 to 1 Near enemy",
    "· Pull 1 Far enemy, Tag stunned",
    "· Shield sun to 1 Near ally",
    "· Turn start: Gain 1 Heat",
    "· Harm Heat to all Close enemies, Spend all Heat",
)


def _moved(mod: Any, old: str, new: str) -> Any:
    is_on_it = isinstance(mod, Mapping) and slug(typed(plain_keys(mod).get("ability"))) == old
    return {**plain_keys(mod), "ability": new} if is_on_it else mod


class OwnModForm(_PartForm):
    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key == "ability":
            items = [part_fields.NO_ABILITY, *part_fields.ability_items(self.outer.meaning)]
            return ChoiceField(spec.key, spec.label, items, spec.hint)
        if spec.key == "behaviour":
            return part_fields.behaviour_field(spec, part_fields.mod_behaviours())
        return super().field_for(spec)

    def number_names(self) -> Iterable[str]:
        return part_fields.figures_for(self.outer.meaning, self.table)

    def card(self, value: Any) -> Content:
        if not (spark_class := self.spark_class):
            return super().card(value)
        return mod_card(self.lookup, TopLevelMod(spark_class.mod(self._part_id).mod, spark_class))


class ClassesScreen(EntryBrowser):
    def __init__(self) -> None:
        super().__init__(SYSTEM.id, CLASS)

    def about(self, entry: Entry) -> str:
        return typed(plain_keys(entry.table).get("text"))

    def card(self, entry: Entry) -> Content:
        return class_card(load_class(self.lookup, entry.name))

    def action_copy(self) -> None:
        if entry := self._readable():
            self.edit(table=_copy(self, entry))
