"""The form for one note of the journal."""

from collections.abc import Iterable
from typing import Any, ClassVar

from textual.content import Content
from textual.screen import Screen
from textual.widget import Widget

from nova_tui.campaign import notes
from nova_tui.campaign.file import CampaignFile, list_campaigns
from nova_tui.campaign.model import Note
from nova_tui.core.content import Table
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import slug
from nova_tui.ui.forms import text
from nova_tui.ui.forms.choices import OptionField
from nova_tui.ui.forms.dialog import Item
from nova_tui.ui.forms.form import Form
from nova_tui.ui.forms.paragraphs_field import ParagraphsField
from nova_tui.ui.navigation import Navigator
from nova_tui.ui.nova.campaign.changes import CampaignListScreen


class NoteForm(Form[Note]):
    """A form that closes with a note's `text` and `readers`."""

    required: ClassVar[Table] = {"text": "…"}

    def __init__(self, campaign: str, note: Note | None = None) -> None:
        start = {"text": note.text, "readers": "secret" if note.secret else "shared"} if note else {"readers": "shared"}
        super().__init__(f"A note in the journal of {campaign}", start)

    def fields(self) -> Iterable[Widget]:
        yield ParagraphsField("text", "Note", "Enter goes on, and a second Enter saves it.")
        readers = [Item("shared", "Shared"), Item("secret", "Secret")]
        yield OptionField("readers", "It is", readers, "→ changes it, and Enter saves the note.")

    def action_next(self) -> None:
        if self.field is self.named["readers"]:
            self.action_submit()
        else:
            super().action_next()

    def read(self, table: Table) -> Note:
        return Note(Fields(table).paragraphs("text"), table.get("readers") == "secret")

    def card(self, value: Note) -> Content:
        if value.secret:
            return text.lines([text.title("Secret"), "", "Only you can read it."])
        return text.lines([text.title("Shared"), "", "The players can read it on their phones and in their story."])


class _NewNoteForm(NoteForm):
    def __init__(self, file: CampaignFile) -> None:
        super().__init__(file.read().name)
        self._file = file

    def submit(self, table: Table) -> None:
        note = self.read(table)
        self._file.change(lambda now: notes.write(now, note.text, note.secret))
        self.close(table)


def new_note_form(tracker: Navigator, screens: Iterable[Screen[Any]]) -> Screen[Any]:
    """A note's form for the campaign open among these screens, or else the one last played. Raises Refusal."""
    for screen in screens:
        if isinstance(screen, CampaignListScreen):
            return _NewNoteForm(screen.file)
    campaigns, _ = list_campaigns(tracker.folders)
    if not campaigns:
        raise Refusal("a note goes in a campaign's journal, and there is no campaign yet")
    return _NewNoteForm(CampaignFile(tracker.folders, slug(campaigns[0].name)))
