"""Generates an encounter, and shows each roll before it is taken."""

from collections.abc import Iterable
from random import Random, randrange
from typing import ClassVar

from attrs import evolve
from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.storage.content.references import free_name
from nova_tui.systems.nova.prep.encounters import Encounter
from nova_tui.systems.nova.prep.generator import Request, factions, generate
from nova_tui.systems.nova.prep.tables import encounter_table
from nova_tui.ui.forms.choices import ChoiceField, FlagField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import NumberField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key
from nova_tui.ui.nova.prep.encounter_card import NO_POOL, Pool, encounter_card

#: Half of the smallest pool, which makes a fair first fight for four Sparks.
_BUDGET = 25
#: Enough for any of our Elites, with its Followers.
_ELITE_BUDGET = 35
_MOST_WAVES = 9
_SEEDS = 1_000


class GeneratorForm(Form[Encounter]):
    """Ends with an encounter's table, under a name that is free. It saves nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+r,f4", "roll")]
    verb = "Use it"

    def __init__(self, faction: str = "", pool: Pool = NO_POOL, elite: bool = False) -> None:
        left = pool.size - pool.spent
        usual = max(_ELITE_BUDGET if elite else _BUDGET, pool.size // 3)
        budget = min(left, usual) if left > 0 else usual
        super().__init__("Generate an encounter", {"budget": budget, "elite": elite, "seed": randrange(_SEEDS)})
        self._faction, self._pool = faction, pool

    def fields(self) -> Iterable[Widget]:
        names = factions(self.library)
        usual = next((name for name in names if slug(name) == slug(self._faction)), None)
        yield ChoiceField("faction", "Faction", [Item(name, name) for name in names], usual=usual)
        yield NumberField("budget", "Budget", "The Health of all its enemies, Followers included.", str(_BUDGET), low=1)
        yield FlagField("elite", "Elite", "Led by one of the faction's Elites.")
        yield NumberField("waves", "Waves", "How many waves of reinforcements follow.", "0")
        yield NumberField("seed", "Roll", "The same number gives the same encounter.", "0")

    def keys(self) -> list[Key]:
        using, back, _, *own = super().keys()
        return [using, back, ("Ctrl+R", "roll again", "roll"), *own]

    def read(self, table: Table) -> Encounter:
        fields = Fields(table)
        budget, waves = fields.number("budget", _BUDGET, low=1), fields.number("waves", 0, high=_MOST_WAVES)
        order = Request(self.named["faction"].value, budget, fields.flag("elite"), waves)
        encounter = generate(self.library, order, Random(fields.number("seed", 0)))
        return evolve(encounter, name=free_name(self.library, "encounter", encounter.name))

    def card(self, value: Encounter) -> Content:
        return encounter_card(self.lookup, value, self._pool)

    def submit(self, table: Table) -> None:
        self.close(encounter_table(self.lookup, self.read(table)))

    def draft_id(self) -> str:
        return ""

    def action_roll(self) -> None:
        self.named["seed"].put(randrange(_SEEDS))

    def action_back(self) -> None:
        self.close()
