"""The small forms of a campaign. Each closes with its table, once the screen below has written it."""

from collections.abc import Iterable
from typing import Any, ClassVar

from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign import mods
from nova_tui.campaign.ledger import Ledger
from nova_tui.campaign.model import OUTCOMES, Campaign, Mission
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Build, read_changes
from nova_tui.systems.nova.prep.classes import SparkClass
from nova_tui.systems.nova.prep.missions import Plan, describe
from nova_tui.systems.nova.prep.tables import build_table
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import OptionField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import NumberField, TextField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.nova.campaign import cards
from nova_tui.ui.nova.prep.cards import spark_card
from nova_tui.ui.nova.prep.mods_field import ModsField
from nova_tui.ui.nova.prep.spark_form import SparkForm


class PoolForm(Form[Plan]):
    verb = "Set"
    required: ClassVar[Table] = {"pool": 0}

    def __init__(self, plan: Plan) -> None:
        super().__init__("Health pool", {"pool": plan.pool})
        self._plan = plan

    def fields(self) -> Iterable[Widget]:
        self._pool = NumberField("pool", "Pool", "The Health of all the enemies in the whole mission.")
        yield self._pool

    def loaded(self) -> None:
        self._pool.line.select_all()

    def read(self, table: Table) -> Plan:
        return evolve(self._plan, pool=Fields(table).number("pool", 0))

    def card(self, value: Plan) -> Content:
        return text.lines(describe(value)["pool"])

    def submit(self, table: Table) -> None:
        self.close({"pool": self.read(table).pool})


class _MissionForm(Form[Mission]):
    """Edits some of a mission's texts, and closes with all of those."""

    texts: ClassVar[tuple[str, ...]]

    def __init__(self, heading: str, mission: Mission) -> None:
        super().__init__(f"{heading}: {mission.name}", {key: getattr(mission, key) for key in self.texts})
        self._mission = mission

    def read(self, table: Table) -> Mission:
        return evolve(self._mission, **self._texts(table))

    def card(self, value: Mission) -> Content:
        return cards.mission_card(value)

    def submit(self, table: Table) -> None:
        self.close(self._texts(table))

    def _texts(self, table: Table) -> dict[str, Any]:
        fields = Fields(table)
        return {key: fields.name() if key == "name" else fields.paragraphs(key) for key in self.texts}


class BriefingForm(_MissionForm):
    texts = ("reward", "fallout", "name", "notes")
    required: ClassVar[Table] = {"name": "Unnamed"}

    def __init__(self, mission: Mission) -> None:
        super().__init__("Stakes", mission)

    def fields(self) -> Iterable[Widget]:
        yield ParagraphsField("reward", "Reward", "Ask the players what the city gains if they succeed.")
        yield ParagraphsField("fallout", "Fallout", "Ask the players what the city faces if they fail.")
        yield TextField("name", "Mission", "Its name.")
        yield ParagraphsField("notes", "Notes")


class OutcomeForm(_MissionForm):
    texts = ("outcome", "aftermath")

    def __init__(self, mission: Mission, ledger: Ledger) -> None:
        super().__init__("Debriefing", evolve(mission, outcome=mission.outcome or OUTCOMES[0]))
        self._ledger = ledger

    def card(self, value: Mission) -> Content:
        return cards.outcome_card(value, self._ledger)

    def fields(self) -> Iterable[Widget]:
        items = [Item(outcome, outcome.title()) for outcome in OUTCOMES]
        yield OptionField("outcome", "Outcome", items, "Every Spark advances either way.")
        yield ParagraphsField("aftermath", "Aftermath", "Settle the stakes: how has the city changed?")

    def _texts(self, table: Table) -> dict[str, Any]:
        return super()._texts({"outcome": OUTCOMES[0], **table})


class RecruitForm(SparkForm):
    """The Spark builder for a campaign's own Spark. A callsign in use is caught before the form closes."""

    def __init__(self, build: Build | None, campaign: Campaign) -> None:
        super().__init__(table=build_table(build) if build else None, store=False)
        self.heading = f"{build.name if build else 'A new Spark'} of {campaign.name}: only this campaign changes"
        self._taken = {slug(other.name) for other in campaign.sparks if other != build}

    def objections(self) -> dict[str, str]:
        taken = slug(str(self.table.get("name", ""))) in self._taken
        return {"name": "another Spark of the squad has this callsign"} if taken else {}


class ModsForm(Form[Build]):
    """A form that closes with a Spark's `mods`, chosen from those that it owns."""

    def __init__(self, build: Build, spark_class: SparkClass) -> None:
        self._build, self._class = evolve(build, owned=mods.owned(build, spark_class)), spark_class
        super().__init__(f"{build.name}'s mods", {"mods": list(build.mods), "owned": list(self._build.owned)})

    def fields(self) -> Iterable[Widget]:
        yield ModsField(self._class, unlocking=False)

    def read(self, table: Table) -> Build:
        return read_changes(evolve(self._build, mods=()), Fields(table))

    def card(self, value: Build) -> Content:
        return spark_card(self.lookup, value)

    def submit(self, table: Table) -> None:
        self.close({"mods": self.read(table).mods})
