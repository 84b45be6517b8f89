"""Generates an encounter, and shows each roll before it is taken."""

from collections.abc import Iterable, Sequence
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
from nova_tui.systems.nova.prep.mission_tables import VARIANTS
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
#: What a mission's other forces need beside an Elite.
_FORCES_BUDGET = 10
_MOST_WAVES = 9
_SEEDS = 1_000


class GeneratorForm(Form[Encounter]):
    """Ends with an encounter's table, under a name that is free. It saves nothing."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+r,f4", "roll")]
    verb = "Use it"

    def __init__(
        self, factions: Sequence[str] = (), pool: Pool = NO_POOL, elite: bool = False, variants: Sequence[str] = ()
    ) -> None:
        left = pool.size - pool.spent
        least = _ELITE_BUDGET + _FORCES_BUDGET * len(variants) if elite else _BUDGET
        usual = max(least, pool.size // 3 * max(1, len(variants)))
        budget = min(left, usual) if left > 0 else usual
        table: dict[str, object] = {"budget": budget, "elite": elite, "seed": randrange(_SEEDS)}
        table.update(zip(("variant", "second-variant"), variants, strict=False))
        table.update(zip(("second-faction",), factions[1:], strict=False))
        super().__init__("Generate an encounter", table)
        self._faction, self._pool = "".join(factions[:1]), pool

    def fields(self) -> Iterable[Widget]:
        names = factions(self.library)
        usual = next((name for name in names if slug(name) == slug(self._faction)), None)
        yield ChoiceField("faction", "Faction", [Item(name, name) for name in names], usual=usual)
        yield NumberField("budget", "Budget", "The Health of all its enemies, Followers included.", str(_BUDGET), low=1)
        yield FlagField("elite", "Elite", "Led by one of the faction's Elites.")
        yield NumberField("waves", "Waves", "How many waves of reinforcements follow.", "0")
        shapes = [
            Item(slug(entry.name), entry.name, VARIANTS.get(slug(entry.name), ""))
            for entry in self.library.entries("template")
        ]
        about = "It brings its own places, allies, objective, clocks and cues."
        yield ChoiceField("variant", "Mission", [Item("", "Plain fight"), *shapes], about)
        yield ChoiceField("second-variant", "And mission", [Item("", "None"), *shapes], "A second, in the same fight.")
        others = [Item("", "None"), *(Item(name, name) for name in names)]
        yield ChoiceField("second-faction", "And faction", others, "A second, which shares the budget.")
        yield NumberField("seed", "Roll", "The same number gives the same encounter.", "0")

    def keys(self) -> list[Key]:
        using, back, _, *own = super().keys()
        return [using, back, ("Ctrl+R", "roll again", "roll"), *own]

    def read(self, table: Table) -> Encounter:
        fields = Fields(table)
        budget, waves = fields.number("budget", _BUDGET, low=1), fields.number("waves", 0, high=_MOST_WAVES)
        variants = tuple(filter(None, (fields.text("variant"), fields.text("second-variant"))))
        faction, second = self.named["faction"].value, fields.text("second-faction")
        order = Request(faction, budget, fields.flag("elite"), waves, variants, second)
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
