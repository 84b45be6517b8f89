"""The form for the city itself, or for one of its people, factions or places."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign import city, loop
from nova_tui.campaign.model import Campaign, CityEntry, city_table, read_city_entry
from nova_tui.core.content import Table
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.storage.content.merging import merged
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import ChoiceField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.fields import TextField
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.nova.campaign import journal_cards
from nova_tui.ui.nova.campaign.changes import ScreenChanges


class CityForm(Form[CityEntry]):
    def __init__(self, campaign: Campaign, entry: CityEntry, question: str) -> None:
        title = "the city" if entry.kind == "city" else entry.name or f"a new {entry.kind}"
        super().__init__(f"{campaign.name}: {title}", city_table(entry))
        self._campaign, self._kind, self._question = campaign, entry.kind, question

    def stand_ins(self) -> Table:
        return {} if self._kind == "city" else {"name": "Unnamed"}

    def fields(self) -> Iterable[Widget]:
        yield TextField("name", "Name")
        yield ParagraphsField("about", "Shared", "What the players know. It is on their phones and in their story.")
        yield ParagraphsField("secret", "Secret", "What only you know.")
        if self._kind != "city":
            sparks = [Item(slug(build.name), build.name, build.pilot) for build in self._campaign.sparks]
            yield ChoiceField("spark", "Tied to", [Item("", "No Spark"), *sparks])

    def read(self, table: Table) -> CityEntry:
        return Fields(table).read(partial(read_city_entry, self._kind))

    def card(self, value: CityEntry) -> Content:
        question = [text.strong(self._question), Content()] if self._question else []
        return text.lines([*question, journal_cards.city_entry_card(self._campaign, value)])


def edit_in_city(changes: ScreenChanges, entry: CityEntry, question: str = "", cursor: Callable[[], str] = str) -> None:
    """Opens the form for a city entry; one with no name is new. Only the GM's changes are written to the file."""
    kind = entry.kind

    def change(table: Table, now: Campaign, force: bool) -> Campaign:
        current = city.find_in_city(now, kind, entry.name)
        if current:
            table = merged(city_table(entry), table, city_table(current), force)
        elif entry.name:
            loop.object_to([f"{entry.name} has left the city meanwhile, and this brings it back"], force)
        return city.put(now, Fields(table).read(partial(read_city_entry, kind)), current)

    changes.by_form(CityForm(changes.file.read(), entry, question), change, cursor)
