"""The forms for an encounter and for its rows, with their cost in Health and the generator."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar, TypeVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.content_kinds import FieldSpec
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.simulation.jobs import to_rate
from nova_tui.systems.nova.prep.encounters import Encounter, EnemyGroup, Landmark, cost, read_group, read_landmark
from nova_tui.systems.nova.prep.enemies import load_enemy, read_enemy
from nova_tui.systems.nova.prep.enemy_fields import STAT_BLOCK
from nova_tui.systems.nova.prep.kinds import ENCOUNTER
from nova_tui.systems.nova.prep.mission_tables import ZONES
from nova_tui.systems.nova.prep.objectives import read_cue, read_objective
from nova_tui.systems.nova.prep.tables import ENCOUNTER_ROWS, encounter_table
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField, OptionField
from nova_tui.ui.forms.described_form import NestedForm
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, Heading, NumberField, typed
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.rating_view import MEND_FIRST
from nova_tui.ui.forms.screen import Key, PrepScreen
from nova_tui.ui.forms.spec_fields import EntryPicker, plain_field
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.encounter_card import (
    NO_POOL,
    Pool,
    cue_rows,
    encounter_card,
    group_line,
    objective_rows,
    total_cost,
)
from nova_tui.ui.nova.prep.generator_form import GeneratorForm
from nova_tui.ui.nova.rating.panel import RatingPanel

V = TypeVar("V")


class _EnemyPicker(EntryPicker):
    """Offers the encounter's own faction first."""

    def about(self, entry: Entry) -> str:
        try:
            block = entry.read(read_enemy).block
        except Refusal:
            return "does not load"
        facts = (f"Health {block.health or '-'}", "Elite" if block.elite else "", *map(str, block.attacks[:1]))
        return " · ".join(filter(None, (*facts, block.faction)))

    def entries(self, kind: str) -> list[Entry]:
        faction = slug(self.host.named["faction"].value)
        if not faction:
            return super().entries(kind)
        return sorted(super().entries(kind), key=lambda e: slug(typed(plain_keys(e.table).get("faction"))) != faction)


class FightForm(EntryForm[V]):
    """What an encounter and a template share: groups, places, objectives, clocks and cues."""

    def respond(self, field: Field) -> None:
        if field.key == "spot":
            self._redraw_placed()

    def filled(self) -> None:
        super().filled()
        self._redraw_placed()

    def nested_form(self, spec: FieldSpec, table: Table, index: int) -> PrepScreen[Table]:
        form = {"group": GroupForm, "cue": PlanForm, "objective": PlanForm}.get(spec.key, NestedForm)
        return form(self, spec, table, index)

    def nested_line(self, spec: FieldSpec, item: Any) -> Content:
        try:
            if spec.key == "group" and isinstance(item, dict):
                return group_line(self.read_with(partial(read_group, self.lookup, landmarks=landmarks_of(self)), item))
            if spec.key in ("cue", "objective") and isinstance(item, dict):
                return text.joined(*_plan_rows(self, spec, item)[:2], between="  ")
        except Refusal:
            return text.fault(super().nested_line(spec, item).plain)
        return super().nested_line(spec, item)

    def _redraw_placed(self) -> None:
        """Redraws the groups and forces, whose lines depend on the places, which are loaded after them."""
        for key in self.named.keys() & {"group", "force"}:
            self.named[key].put(self.named[key].value)


class PlanForm(NestedForm):
    """A cue or an objective, with its conditions in words."""

    def card(self, value: Any) -> Content:
        if self.spec.key == "cue" and not value.get("when"):
            return super().card(value)
        return text.lines(_plan_rows(self, self.spec, value))


def _plan_rows(form: Form[Any], spec: FieldSpec, table: Table) -> list[Content]:
    if spec.key == "cue":
        return cue_rows(form.read_with(read_cue, table))
    return objective_rows(form.read_with(read_objective, table))


class EncounterForm(FightForm[Encounter]):
    """An encounter's form. The zone and the pool are only to measure the encounter against, and are not saved."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+g,f4", "generate")]
    aside = ("zone", "pool")

    def __init__(self, entry: Entry | None = None, table: Table | None = None, pool: Pool = NO_POOL) -> None:
        super().__init__(SYSTEM.id, SYSTEM.rules().kinds[ENCOUNTER.id], entry, table)
        self.picker = _EnemyPicker(self, self.entry_form)
        self._given = pool
        self.rating: RatingPanel = RatingPanel()

    def fields(self) -> Iterable[Widget]:
        yield from super().fields()
        yield Heading("Measure it against")
        zones = [Item("", "Any"), *(Item(zone, zone.title()) for zone in ZONES)]
        yield OptionField("zone", "Zone", zones, "A zone fills in its pool. Neither is saved with the encounter.")
        yield NumberField("pool", "Pool", "The Health of all the enemies in a whole mission.")

    def keys(self) -> list[Key]:
        saving, back, _, *own = super().keys()
        return [saving, back, ("Ctrl+G/F4", "generate", "generate"), *own]

    def loaded(self) -> None:
        self.named["pool"].put(self._given.size or None)

    def respond(self, field: Field) -> None:
        if field.key == "zone":
            self.named["pool"].put(ZONES[field.value].pool[1] if field.value else self._given.size or None)
        super().respond(field)

    @property
    def pool(self) -> Pool:
        size = self.named["pool"].value
        return Pool(size if isinstance(size, int) else 0, self._given.spent)

    def card(self, value: Encounter) -> Content:
        return encounter_card(self.lookup, value, self.pool)

    def review(self) -> dict[str, str]:
        faults = super().review()
        if to_rate(faults):
            self.rating.rest(MEND_FIRST)
        elif self.meaning and self.meaning.groups:
            self.rating.rate(to_rate(self.sound))
        else:
            self.rating.rest("Add some enemies, and bots will play it.")
        return faults

    def action_generate(self) -> None:
        so_far = self.meaning or Encounter("", ())
        pool = Pool(self.pool.size, self.pool.spent + total_cost(self.lookup, so_far.groups))
        form = GeneratorForm([self.named["faction"].value], pool, beside=encounter_table(self.lookup, so_far))
        self.open(form, self._generated)

    def _generated(self, table: Table) -> None:
        """Adds a generated encounter to what the form already holds."""
        for key in ENCOUNTER_ROWS:
            self.named[key].put([*self.named[key].value, *table.get(key, ())])
        for key in ("name", "faction", "mission", "notes"):
            if key in table and not self.named[key].value:
                self.named[key].restore(table)
        self.review()


class GroupForm(NestedForm):
    def field_for(self, spec: FieldSpec) -> Field | None:
        if spec.key == "variant":
            self._variant = ChoiceField(spec.key, spec.label, [Item("", "None")])
            return self._variant
        if any(spec.key == overridden.key for overridden in STAT_BLOCK):
            return plain_field(spec, self.library, inherited={})
        return super().field_for(spec)

    def loaded(self) -> None:
        super().loaded()
        self._offer_variants(self._variant.value)
        self._stand_at_spot()

    def respond(self, field: Field) -> None:
        if field.key == "enemy":
            self._offer_variants("")
        elif field.key == "spot":
            self._stand_at_spot()

    def read(self, table: Table) -> EnemyGroup:
        return self.read_with(partial(read_group, self.lookup, landmarks=landmarks_of(self.outer)), table)

    def stand_ins(self) -> Table:
        return {}

    def card(self, value: EnemyGroup) -> Content:
        price = text.strong(f"Costs {cost(self.lookup, value.arrival)} Health")
        return text.lines([group_line(value), price, "", cards.block_card(value.arrival.block)])

    def _offer_variants(self, chosen: str) -> None:
        items = [Item("", "None")]
        with suppress(Refusal):
            blocks = load_enemy(self.lookup, slug(str(self.named["enemy"].value))).variants
            items += (Item(block.variant, block.variant, f"Health {block.health or '-'}") for block in blocks)
        self._variant.offer(items, chosen)

    def _stand_at_spot(self) -> None:
        """Fills in the band of a named place, so that the group need not repeat it."""
        landmark = landmarks_of(self.outer).get(slug(self.named["spot"].value))
        if landmark and "band" not in self.table:
            self.named["band"].load({"band": landmark.band.id})
        if landmark and "behind" not in self.table:
            self.named["behind"].load({"behind": landmark.behind})


def landmarks_of(form: Form[Any]) -> dict[str, Landmark]:
    landmarks = {}
    for table in _as_list(form.table.get("spot")):
        with suppress(Refusal):
            if isinstance(table, dict):
                landmark = form.read_with(read_landmark, table)
                landmarks[landmark.name] = landmark
    return landmarks


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
