"""The form that starts a campaign."""

from collections.abc import Iterable
from typing import ClassVar

from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign.file import CampaignFile
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.systems.nova.prep.builds import Squad, load_squad
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import TextField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.nova.prep.cards import squad_card
from nova_tui.ui.nova.prep.squad_form import SquadForm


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
        yield ParagraphsField("notes", "Notes", "For you alone. Session 0, which comes next, asks about the city.")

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
