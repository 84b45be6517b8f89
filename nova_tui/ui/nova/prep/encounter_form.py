"""The forms for an encounter, and for one group of enemies in it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Entry, Table
from nova_tui.core.errors import Refusal
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep import generator
from nova_tui.systems.nova.prep.encounters import Encounter, Group, cost, read_encounter, read_group
from nova_tui.systems.nova.prep.enemies import load_enemy
from nova_tui.systems.nova.prep.mission_tables import ZONES
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField, FlagField, OptionField
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.entry_browser import own_first
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Field, Heading, NumberField, TextField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.rows import ItemsField
from nova_tui.ui.forms.screen import Key, PrepScreen
from nova_tui.ui.nova.prep import cards
from nova_tui.ui.nova.prep.encounter_card import NO_POOL, Pool, encounter_card, group_line
from nova_tui.ui.nova.prep.enemy_form import BANDS, EnemyForm, summary
from nova_tui.ui.nova.prep.generator_form import GeneratorForm


def _enemies(screen: PrepScreen[Any], faction: str = "") -> list[Item[str]]:
    """Those that load, with the encounter's own faction first."""
    items = []
    for entry in own_first(screen.library.entries("enemy")):
        with suppress(Refusal):
            block = load_enemy(screen.lookup, slug(entry.name)).block
            facts = (
                f"Health {block.health or '-'}",
                "Elite" if block.elite else "",
                *map(str, block.attacks[:1]),
                block.faction,
            )
            items.append(
                (slug(block.faction) != slug(faction), Item(block.name, block.name, " · ".join(filter(None, facts))))
            )
    return [item for _, item in sorted(items, key=lambda pair: pair[0])]


class EncounterForm(EntryForm[Encounter]):
    """The zone and the pool are only to measure it against, and are not saved."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+g,f4", "generate")]
    kind, noun = "encounter", "encounter"
    required: ClassVar[Table] = {"name": "Unnamed"}
    aside = ("zone", "pool")

    def __init__(self, entry: Entry | None = None, table: Table | None = None, pool: Pool = NO_POOL) -> None:
        super().__init__(entry, table)
        self._given = pool

    def fields(self) -> Iterable[Widget]:
        yield TextField("name", "Name", "Enter goes on to the next field.")
        yield TextField("faction", "Faction", "→ takes a suggestion.", words=generator.factions(self.library))
        hint = "Enemies of one kind, in one place and wave."
        yield ItemsField("group", "Enemies", hint, "Add enemies", self._described, self._edit_group)
        yield TextField("notes", "Notes", "For your eyes only. They go in the log when the encounter is played.")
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

    @property
    def pool(self) -> Pool:
        size = self.named["pool"].value
        return Pool(size if isinstance(size, int) else 0, self._given.spent)

    def read(self, table: Table) -> Encounter:
        self.check(table)
        return self.read_with(partial(read_encounter, self.lookup), table)

    def card(self, value: Encounter) -> Content:
        return encounter_card(self.lookup, value, self.pool)

    def action_generate(self) -> None:
        self.open(GeneratorForm(self.named["faction"].value, self.pool), self._generated)

    def _generated(self, table: Table) -> None:
        """Adds to what is there."""
        self.named["group"].put([*self.named["group"].value, *table["group"]])
        for key in ("name", "faction"):
            self.named[key].put(self.named[key].value or table[key])
        self.review()

    def _described(self, table: Any) -> Content:
        with suppress(Refusal):
            if isinstance(table, dict):
                return group_line(self.read_with(partial(read_group, self.lookup), table))
        return text.fault(summary(table, "enemy").plain)

    def _edit_group(self, table: Any, keep: Callable[[Table], None]) -> None:
        def place(enemy: str) -> None:
            if enemy:
                self.open(GroupForm({"enemy": enemy, "band": "near"}), keep)
            else:
                self.open(EnemyForm(), lambda made: place(str(made["name"])))

        if isinstance(table, dict):
            self.open(GroupForm(table), keep)
        else:
            items = [*_enemies(self, self.named["faction"].value), Item("", "A new enemy…", "Make up a stat block")]
            self.open(Dialog("Which enemy?", items), place)


class GroupForm(Form[Group]):
    AUTO_FOCUS = "NumberField Input"
    verb = "Keep"

    def __init__(self, table: Table) -> None:
        super().__init__("Enemies in the encounter", table)

    def fields(self) -> Iterable[Widget]:
        self._variant = ChoiceField("variant", "Variant", [Item("", "None")])
        yield ChoiceField("enemy", "Enemy", _enemies(self))
        yield NumberField("count", "How many", "Followers come with an Elite by themselves.", "1", low=1)
        yield OptionField("band", "Band", BANDS, "How far from the squad. Type its initial.", usual="near")
        yield FlagField("behind", "Behind", "On the squad's other side.")
        yield TextField("spot", "Spot", "A name for the place. Groups that share a spot are Close to each other.")
        yield FlagField("hidden", "Hidden", "The players' view shows no trace of them until you reveal them.")
        yield NumberField("wave", "Wave", "0 is there from the start. Later waves are released with a key.", "0")
        yield self._variant
        yield NumberField("health", "Health", "Blank for the bestiary's figure.", low=1)

    def loaded(self) -> None:
        self._offer_variants(self._variant.value)

    def respond(self, field: Field) -> None:
        if field.key == "enemy":
            self._offer_variants("")

    def read(self, table: Table) -> Group:
        return self.read_with(partial(read_group, self.lookup), table)

    def card(self, value: Group) -> Content:
        price = text.strong(f"Costs {cost(self.lookup, value.arrival)} Health")
        return text.lines([group_line(value), price, "", cards.block_card(value.arrival.block)])

    def _offer_variants(self, chosen: str) -> None:
        items = [Item("", "None")]
        with suppress(Refusal):
            blocks = load_enemy(self.lookup, slug(str(self.named["enemy"].value))).variants
            items += (Item(block.variant, block.variant, f"Health {block.health or '-'}") for block in blocks)
        self._variant.offer(items, chosen)
