"""The list of encounters."""

from collections.abc import Sequence
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content

from nova_tui.core.content import Entry, Table
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.encounters import load_encounter
from nova_tui.systems.nova.prep.kinds import ENCOUNTER
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.screen import Key
from nova_tui.ui.nova.prep.encounter_card import NO_POOL, Pool, encounter_card, total_cost
from nova_tui.ui.nova.prep.encounter_form import EncounterForm
from nova_tui.ui.nova.prep.generator_form import GeneratorForm
from nova_tui.ui.nova.rating.panel import RatingPanel


class EncountersScreen(EntryBrowser):
    """The list of encounters. Given a mission's pool, it measures each encounter against that."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("g", "generate")]

    def __init__(self, pool: Pool = NO_POOL) -> None:
        super().__init__(SYSTEM.id, SYSTEM.rules().kinds[ENCOUNTER.id])
        self._pool = pool
        self.rating: RatingPanel = RatingPanel()

    def about(self, entry: Entry) -> str:
        encounter = load_encounter(self.lookup, slug(entry.name))
        return f"{total_cost(self.lookup, encounter.groups):>3}  {' and '.join(encounter.mission) or encounter.faction}"

    def card(self, entry: Entry) -> Content:
        return encounter_card(self.lookup, load_encounter(self.lookup, slug(entry.name)), self._pool)

    def chosen(self, entry: Entry | None) -> None:
        if entry:
            self.rating.rate(slug(entry.name))
        else:
            self.rating.rest("Choose an encounter that loads, and bots will play it.")

    def more_keys(self) -> Sequence[Key]:
        return [("g", "generate", "generate")]

    def edit(self, entry: Entry | None = None, table: Table | None = None) -> None:
        self.browse(EncounterForm(entry, table, self._pool))

    def action_generate(self) -> None:
        self.open(GeneratorForm(pool=self._pool), lambda table: self.edit(table=table))
