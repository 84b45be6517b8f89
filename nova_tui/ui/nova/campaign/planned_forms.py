"""The forms for a mission's scene or fight: one that is planned for later, and one that starts now."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual.binding import BindingType
from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign.model import PLANNED_KINDS, Mission, Planned, planned_table
from nova_tui.combat.rehearsal import Lineup
from nova_tui.core.content import Entry, Table, plain_keys
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import checked_name, slug, titled
from nova_tui.storage.content.writing import save_entry
from nova_tui.systems.nova.prep.encounters import Encounter, load_encounter
from nova_tui.systems.nova.prep.templates import objectives_of_variant
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField, OptionField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import Field, TextField, typed
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.key_order import in_turn
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.forms.rating_view import MEND_FIRST
from nova_tui.ui.forms.saving import open_to_write
from nova_tui.ui.forms.screen import Key
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.campaign.shown import Shown
from nova_tui.ui.nova.prep.encounter_card import Pool, encounter_card
from nova_tui.ui.nova.prep.encounter_form import EncounterForm
from nova_tui.ui.nova.prep.generator_form import GeneratorForm
from nova_tui.ui.nova.rating.panel import RatingPanel


class _EncounterChoiceForm(Form[Encounter]):
    """Offers the encounters that suit a mission, and ways to make one."""

    BINDINGS: ClassVar[list[BindingType]] = [in_turn("ctrl+g,f4", "generate")]

    def __init__(self, heading: str, table: Table, shown: Shown, mission: Mission, spent: int) -> None:
        super().__init__(heading, table)
        self._plan, self._pool = mission.plan, Pool(mission.plan.pool, spent)
        states = [account.state for account in shown.ledger.accounts if account.state]
        self._played = {key for state in states for key in state.objectives}
        self._elite_due = mission.plan.elite and not any(u.block.elite for each in states for u in each.units.values())
        self.rating: RatingPanel = RatingPanel(Lineup(shown.campaign.name, campaign=shown.campaign.name))

    def encounter_field(self) -> ChoiceField:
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
        return self._encounter

    def name_field(self) -> TextField:
        return TextField("name", "Name", "By default, the encounter's. → completes a locale.", words=self._plan.locales)

    def loaded(self) -> None:
        self._offer({"name": self.start.get("encounter", "")})

    def read(self, table: Table) -> Encounter:
        checked_name(str(table.get("name", "Fight")))
        return load_encounter(self.lookup, slug(table["encounter"])) if "encounter" in table else Encounter("", ())

    def card(self, value: Encounter) -> Content:
        if value.name:
            return encounter_card(self.lookup, value, self._pool)
        return text.muted("No encounter. Pick one, or add enemies as you play.")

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
        """The mission's variants whose objective no earlier fight has had."""
        lookup = self.lookup
        return [name for name in self._plan.variants if not self._played & objectives_of_variant(lookup, name)]

    def action_generate(self, grade: str = "") -> None:
        factions = list(map(titled, self._plan.factions))
        form = GeneratorForm(factions, self._pool, self._elite_due, self._variants_due(), grade=grade)
        open_to_write(self, form, lambda table, _: save_entry(self.library, "encounter", table).table, self._offer)

    def _offer(self, made: Table) -> None:
        """Lists the encounters: first those of the mission's variants, and then those of its factions."""
        entries = sorted(self.library.entries("encounter"), key=self._misfit)
        items = [Item(entry.name, entry.name, " · ".join(filter(None, _labels(entry)))) for entry in entries]
        self._encounter.offer([Item("", "None", "Add enemies as you play"), *items], made.get("name", ""))
        self.respond(self._encounter)
        self.review()

    def _misfit(self, entry: Entry) -> tuple[bool, bool]:
        mission, faction = map(slug, _labels(entry))
        has_variant = any(variant in mission for variant in self._plan.variants)
        return not has_variant, not any(rolled in faction for rolled in self._plan.factions)


class StartForm(_EncounterChoiceForm):
    """Closes with the `name` and `encounter` of a scene or a fight that is not in the plan. Either may be missing."""

    verb = "Start"

    def __init__(self, shown: Shown, mission: Mission, kind: str) -> None:
        is_deployed = mission.phase == "deployment"
        heading = f"{mission.name if is_deployed else 'Downtime'}: {kind} {len(mission.fights) + 1}"
        super().__init__(heading, {}, shown, mission, shown.ledger.carry.spent)
        self._kind = kind
        self._squad = cards.going_in(shown.present, shown.carry)
        self.rating.offer(kind == "fight")

    def fields(self) -> Iterable[Widget]:
        if self._kind == "fight":
            return self.encounter_field(), self.name_field()
        return self.name_field(), self.encounter_field()

    def card(self, value: Encounter) -> Content:
        return text.lines([*self._squad, "", super().card(value)])


class PlannedForm(_EncounterChoiceForm):
    """Closes with the table of one part of the plan. The rest of the plan counts against the pool."""

    def __init__(self, shown: Shown, mission: Mission, planned: Planned | None = None) -> None:
        table = planned_table(evolve(planned, skipped=False)) if planned else {"kind": "scene"}
        heading = f"{mission.name}: {planned.name if planned else 'a new part of the plan'}"
        super().__init__(heading, table, shown, mission, shown.ledger.carry.spent + shown.planned_cost(but=planned))
        self._others = [each.encounter for each in mission.planned if each.waiting and each != planned]
        self._last_encounter = table.get("encounter", "")

    def fields(self) -> Iterable[Widget]:
        kinds = [Item(kind, kind.title()) for kind in PLANNED_KINDS]
        self._kind = OptionField("kind", "Begins as", kinds, "A scene has no rounds, until you start a fight in it.")
        yield self.name_field()
        yield ParagraphsField("notes", "Notes", "For you alone. They open its log.")
        yield self.encounter_field()
        yield self._kind

    def loaded(self) -> None:
        for name in filter(None, self._others):
            with suppress(Refusal):
                other = load_encounter(self.lookup, slug(name))
                self._played |= {slug(objective.name) for objective in other.objectives}
                self._elite_due &= not any(group.arrival.block.elite for group in other.groups)
        super().loaded()

    def respond(self, field: Field) -> None:
        if field is self._encounter:
            if field.value and not self._last_encounter:
                self._kind.put("fight")
            self._last_encounter = field.value

    def objections(self) -> dict[str, str]:
        return {} if self.table.keys() & {"name", "encounter"} else {"name": "this is needed"}

    def submit(self, table: Table) -> None:
        self.close({"name": table.get("encounter"), **table})


def _labels(entry: Entry) -> tuple[str, str]:
    """An encounter's mission and faction, as they were typed."""
    table = plain_keys(entry.table)
    return typed(table.get("mission")), typed(table.get("faction"))
