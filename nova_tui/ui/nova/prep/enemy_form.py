"""The forms for a stat block and for one of its Variants."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from attrs import evolve
from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Table
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.blocks import Band, StatBlock
from nova_tui.systems.nova.prep import generator, keywords
from nova_tui.systems.nova.prep.enemies import Enemy, read_enemy, read_overrides
from nova_tui.systems.nova.prep.tables import enemy_table, plain_keys
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import FlagField, OptionField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.entry_form import EntryForm
from nova_tui.ui.forms.fields import Heading, ListField, NumberField, TextField, typed
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.rows import ItemsField
from nova_tui.ui.nova.prep import cards

BANDS = [Item(band.id, str(band)) for band in Band]

_HINTS = {
    "health": "Ordinary enemies have 1-10. Left blank, it cannot be harmed.",
    "harm": "Ordinary enemies deal 1-2. Type 'none' for one that does not attack.",
    "attacks": "Further Harm and range pairs, as in: 1 Far; 3 Close",
    "keywords": "Flight; Immune; Splash 1; Protect 1: all; Expire: Harm 3 Close; Wound: Drain 1; Aura: Lock",
    "moves": "Name: Harm 2 Near, Drain 1, Lock, Disrupt 1, Weaken Sun 1, Berserk 1, Restore 2, Summon 2 ENEMY; or text",
    "notes": "For your eyes only.",
    "followers": "Those who arrive with it, as in: 2 Gloom Tick; 1 Glass Moth",
    "lair": "Its Themes and Structures.",
    "commands": "+1 Harm: all; Protect 1: ENEMY; or text",
}


def block_fields(library: Library, base: StatBlock | None = None) -> Iterator[Widget]:
    """With a `base`, as for a Variant, a blank field keeps the base's value, and shows it faintly."""
    kept = enemy_table(Enemy(base)) if base else {}
    words = [*map(str.title, (*keywords.KEYWORDS, *keywords.EFFECTS)), *(e.name for e in library.entries("enemy"))]

    def listing(key: str, label: str) -> ListField:
        return ListField(key, label, _HINTS[key], typed(kept.get(key)), words)

    yield NumberField("health", "Health", _HINTS["health"], typed(kept.get("health")), low=1)
    yield NumberField("harm", "Harm", _HINTS["harm"], typed(kept.get("harm")))
    yield OptionField("range", "Range", [Item("", "Same"), *BANDS] if base else BANDS, "Type its initial.")
    yield from (listing("keywords", "Keywords"), listing("moves", "Moves"), listing("attacks", "More Harm"))
    yield TextField("faction", "Faction", "→ takes a suggestion.", kept.get("faction", ""), generator.factions(library))
    yield TextField("notes", "Notes", _HINTS["notes"], kept.get("notes", ""))
    yield Heading("Elites and Variants" if base is None else "Elites")
    yield FlagField("elite", "Elite", "A boss, with Followers, a Lair and Commands.", usual=bool(base and base.elite))
    yield listing("followers", "Followers")
    yield TextField("lair", "Lair", _HINTS["lair"], kept.get("lair", ""))
    yield listing("commands", "Commands")


def summary(table: Any, first: str = "name") -> Content:
    """A sub-table on one line, however badly it was typed."""
    items = plain_keys(table) if isinstance(table, dict) else {first: table}
    name = typed(items.pop(first, "?"))
    rest = ", ".join(f"{key} {typed(value)}" for key, value in items.items())
    return text.joined(text.strong(name), text.muted(rest), between="  ")


class EnemyForm(EntryForm[Enemy]):
    kind, noun = "enemy", "enemy"
    required: ClassVar[Table] = {"name": "Unnamed"}
    blank: ClassVar[Table] = {"harm": 1, "range": "close"}

    def fields(self) -> Iterable[Widget]:
        yield TextField("name", "Name", "Enter goes on to the next field.")
        yield from block_fields(self.library)
        hint = "A Variant changes some fields, and keeps the rest."
        yield ItemsField("variant", "Variants", hint, "Add a Variant", summary, self._edit_variant)

    def read(self, table: Table) -> Enemy:
        self.check(table)
        return self.read_with(read_enemy, table)

    def card(self, value: Enemy) -> Content:
        return cards.enemy_card(self.lookup, value)

    def _edit_variant(self, table: Any, keep: Callable[[Table], None]) -> None:
        base = self.meaning.block if self.meaning else StatBlock("Unnamed")
        others = (other for other in self.named["variant"].value if other is not table and isinstance(other, dict))
        taken = {slug(typed(plain_keys(other).get("name"))) for other in others}
        self.open(VariantForm(base, table if isinstance(table, dict) else {}, taken), keep)


class VariantForm(Form[StatBlock]):
    verb = "Keep"
    required: ClassVar[Table] = {"name": "Unnamed"}

    def __init__(self, base: StatBlock, table: Table, taken: set[str]) -> None:
        super().__init__(f"A Variant of {base.name}", table)
        self._base, self._taken = base, taken

    def fields(self) -> Iterable[Widget]:
        yield TextField("name", "Name", "A blank field keeps the enemy's own value, and 'none' takes it away.")
        yield from block_fields(self.library, self._base)

    def read(self, table: Table) -> StatBlock:
        return self.read_with(lambda fields: evolve(read_overrides(self._base, fields), variant=fields.name()), table)

    def card(self, value: StatBlock) -> Content:
        return cards.block_card(value)

    def objections(self) -> dict[str, str]:
        return {"name": "another Variant has this name"} if slug(self.named["name"].value) in self._taken else {}
