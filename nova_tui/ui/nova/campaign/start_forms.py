"""The forms that start something: a campaign, and a mission's next fight."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.ledger import Ledger
from nova_tui.campaign.model import Mission
from nova_tui.combat.rehearsal import Lineup
from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.fields import Fields
from nova_tui.core.text import checked_name, slug, titled
from nova_tui.storage.content.writing import save_entry
from nova_tui.systems.nova.prep.builds import Squad, load_squad
from nova_tui.systems.nova.prep.encounters import Encounter, load_encounter
from nova_tui.systems.nova.prep.templates import objectives_of_variant
from nova_tui.systems.nova.state import Unit
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import TextField, typed
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.forms.rating_view import MEND_FIRST
from nova_tui.ui.forms.saving import open_to_write
from nova_tui.ui.forms.screen import Key
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.prep.cards import squad_card
from nova_tui.ui.nova.prep.encounter_card import Pool, encounter_card
from nova_tui.ui.nova.prep.encounter_form import EncounterForm
from nova_tui.ui.nova.prep.generator_form import GeneratorForm
from nova_tui.ui.nova.prep.squad_form import SquadForm
from nova_tui.ui.nova.rating.panel import RatingPanel


class NewCampaignForm(Form[Squad]):
    """Creates the campaign."""

    verb = "Begin"
    required: ClassVar[Table] = {"name": "Unnamed"}

    def __init__(self) -> None:
        super().__init__("New campaign", {})

    def fields(self) -> Iterable[Widget]:
        self._squad = ChoiceField("squad", "Squad", [], "The campaign takes its own copy, which then earns mods.")
        self._squad.extras = [
            Item(lambda: self.open(SquadForm(), self._offer), "A new squad…", "Build your table's Sparks")
        ]
        yield TextField("name", "Name", "Enter goes on to the next field.")
        yield self._squad
        yield ParagraphsField("notes", "Notes", "The squad's city, and whatever else you settle in session 0.")

    def loaded(self) -> None:
        self._offer({})
        self.start = {"squad": self._squad.value}
        self._squad.load(self.start)

    def read(self, table: Table) -> Squad:
        fields = Fields(table)
        fields.name()
        squad = (
            load_squad(self.lookup, slug(fields.text("squad"))) if fields.has("squad") else Squad("No squad yet", ())
        )
        return Squad(squad.name, squad.sparks, fields.paragraphs("notes"))

    def card(self, value: Squad) -> Content:
        return squad_card(self.lookup, value) if value.sparks else text.muted("Sparks can join at any time.")

    def submit(self, table: Table) -> None:
        squad = self.read(table)
        campaign = CampaignFile(self.tracker.folders, table["name"]).create(squad.sparks, squad.notes)
        self.close({"name": campaign.name})

    def _offer(self, made: Table) -> None:
        items = [
            *(Item(entry.name, entry.name) for entry in self.library.entries("squad")),
            Item("", "None"),
        ]
        self._squad.offer(items, made.get("name", items[0].value))
        self.review()


class FightForm(Form[Encounter]):
    """Ends with the fight's `name` and `encounter`, either of which may be missing."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+g,f4", "generate")]
    verb = "Start"

    def __init__(self, campaign: str, mission: Mission, sparks: list[Unit], ledger: Ledger) -> None:
        super().__init__(f"{mission.name}: fight {len(mission.fights) + 1}", {})
        self._plan, self._sparks, self._carry = mission.plan, sparks, ledger.carry
        self._pool = Pool(mission.plan.pool, ledger.carry.spent)
        met = (unit for account in ledger.accounts if account.state for unit in account.state.units.values())
        self._played = {key for account in ledger.accounts if account.state for key in account.state.objectives}
        self._elite_due = mission.plan.elite and not any(unit.block.elite for unit in met)
        self.rating: RatingPanel = RatingPanel(Lineup(campaign, campaign=campaign))

    def fields(self) -> Iterable[Widget]:
        self._encounter = ChoiceField("encounter", "Encounter", [], "Enter lists them, and can generate one to fit.")
        shape = " and ".join(map(titled, self._variants_due()))
        extras: list[Item[Callable[[], None]]] = [
            Item(
                self.action_generate, "Generate one…", f"{shape or 'A plain fight'}, for the mission's faction and pool"
            ),
            Item(
                lambda: self.open(EncounterForm(pool=self._pool), self._offer), "A new encounter…", "Place the enemies"
            ),
        ]
        if self.rating.display:
            about = "Bots look for an easy, fair or hard fight for the squad, within the pool"
            extras.insert(1, Item(partial(self.action_generate, "fair"), "Ask for a difficulty…", about))
        self._encounter.extras = extras
        yield self._encounter
        yield TextField("name", "Name", "By default, the encounter's. → completes a locale.", words=self._plan.locales)

    def loaded(self) -> None:
        self._offer({})

    def read(self, table: Table) -> Encounter:
        checked_name(str(table.get("name", "Fight")))
        return load_encounter(self.lookup, slug(table["encounter"])) if "encounter" in table else Encounter("", ())

    def card(self, value: Encounter) -> Content:
        enemies = (
            encounter_card(self.lookup, value, self._pool)
            if value.name
            else text.muted("No encounter yet. Pick one, or add enemies in the fight.")
        )
        return text.lines(
            [text.strong("The squad goes in with"), *cards.squad_rows(self._sparks, self._carry), "", enemies]
        )

    def keys(self) -> list[Key]:
        starting, back, _, *own = super().keys()
        return [starting, back, ("Ctrl+G", "generate", "generate"), *own]

    def review(self) -> dict[str, str]:
        faults = super().review()
        if "encounter" in faults:
            self.rating.rest(MEND_FIRST)
        elif self._encounter.value:
            self.rating.rate(slug(self._encounter.value))
        else:
            self.rating.rest("Pick an encounter for bots to play, or press Ctrl+G to ask for a difficulty.")
        return faults

    def _variants_due(self) -> list[str]:
        """The mission's variants that no earlier fight has had the objective of."""
        lookup = self.lookup
        return [name for name in self._plan.variants if not self._played & objectives_of_variant(lookup, name)]

    def action_generate(self, grade: str = "") -> None:
        factions = list(map(titled, self._plan.factions))
        form = GeneratorForm(factions, self._pool, self._elite_due, self._variants_due(), grade=grade)
        open_to_write(self, form, lambda table, _: save_entry(self.library, "encounter", table).table, self._offer)

    def _offer(self, made: Table) -> None:
        """Those of the mission's variants come first, and then those of its factions."""
        entries = sorted(self.library.entries("encounter"), key=self._misfit)
        items = [Item(entry.name, entry.name, " · ".join(filter(None, _labels(entry)))) for entry in entries]
        self._encounter.offer([Item("", "None", "Add enemies in the fight"), *items], made.get("name", ""))
        self.review()

    def _misfit(self, entry: Entry) -> tuple[bool, bool]:
        mission, faction = map(slug, _labels(entry))
        has_variant = any(variant in mission for variant in self._plan.variants)
        return not has_variant, not any(rolled in faction for rolled in self._plan.factions)


def _labels(entry: Entry) -> tuple[str, str]:
    """Its mission and its faction, as they were typed."""
    table = plain_keys(entry.table)
    return typed(table.get("mission")), typed(table.get("faction"))
