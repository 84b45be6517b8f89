"""A campaign's journal as one timeline. Only a few missions are listed at a time, since each has saves to read."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from textual.containers import Vertical
from textual.content import Content
from textual.widget import Widget

from nova_tui.campaign import loop, notes
from nova_tui.campaign.file import CampaignFile
from nova_tui.campaign.journal import JournalEntry, read_chapter
from nova_tui.campaign.model import Campaign, Note
from nova_tui.core.content import Table
from nova_tui.core.immutable import evolve
from nova_tui.ui.forms import text
from nova_tui.ui.forms.action_list import GAP, REMOVE_KEY, EntryAction, ListEntry, heading
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.nova.campaign import journal_cards
from nova_tui.ui.nova.campaign.changes import CampaignListScreen
from nova_tui.ui.nova.campaign.note_form import NoteForm

_CHAPTERS_AT_A_TIME = 3
#: The cells that the frame, its padding and the scrollbar take; and the longest line that is easy to read.
_FRAME, _WIDEST = 7, 110


class JournalScreen(CampaignListScreen):
    DEFAULT_CSS = "JournalScreen #timeline { width: 1fr; }"

    def __init__(self, file: CampaignFile) -> None:
        campaign = file.read()
        super().__init__(f"{campaign.name}: the journal", file)
        self._last = len(campaign.missions)
        self._first = max(0, self._last - _CHAPTERS_AT_A_TIME + 1)
        self._is_placed = False

    def body(self) -> Iterable[Widget]:
        yield Vertical(self.entry_list, id="timeline", classes="panel")

    def on_resize(self) -> None:
        self.list_entries()
        self.call_after_refresh(self.entry_list.scroll_to_highlight)

    def action_page(self, by: int) -> None:
        rows = self.entry_list.scroll_page_down if by > 0 else self.entry_list.scroll_page_up
        rows(animate=False)

    def list_entries(self, wanted: str = "") -> None:
        super().list_entries(wanted or ("" if self._is_placed else "new"))
        self._is_placed = True

    def rows(self) -> Iterator[ListEntry]:
        campaign = self.file.read()
        last = min(self._last, len(campaign.missions))
        if self._first:
            yield self._more("earlier", "↑ Earlier missions", self._first - _CHAPTERS_AT_A_TIME, last)
        for number in range(self._first, last + 1):
            chapter = read_chapter(self.file.folders, campaign, number)
            if chapter.entries or number:
                yield heading(chapter.title)
                yield from (self._entry_row(number, *numbered) for numbered in enumerate(chapter.entries))
                yield GAP
        if last < len(campaign.missions):
            yield self._more("later", "↓ Later missions", self._first, last + _CHAPTERS_AT_A_TIME)
        writing = EntryAction("enter", "write", self.tracker.write_note)
        yield ListEntry("new", text.muted("+ Write a note"), Content, [writing])

    def acts(self) -> Sequence[EntryAction]:
        return [*super().acts(), EntryAction("/", "find", self._find)]

    def _more(self, row: str, words: str, first: int, last: int) -> ListEntry:
        def show() -> None:
            cursor = f"{self._first}-0" if row == "earlier" else f"{self._last + 1}-0"
            self._first, self._last = max(0, first), last
            self.list_entries(cursor)

        return ListEntry(row, text.muted(words), Content, [EntryAction("enter", "show", show)])

    def _entry_row(self, chapter: int, index: int, entry: JournalEntry) -> ListEntry:
        width = min(_WIDEST, self.app.size.width - _FRAME)
        words = journal_cards.entry_rows(entry, width, entry.note.date if entry.note else "")
        return ListEntry(f"{chapter}-{index}", words, Content, self._acts_on(chapter, entry))

    def _acts_on(self, chapter: int, entry: JournalEntry) -> list[EntryAction]:
        if note := entry.note:
            flipped = partial(self._replace, chapter, note, evolve(note, secret=not note.secret))
            return [
                EntryAction("enter", "edit", partial(self._edit, chapter, note)),
                EntryAction("s", "share" if note.secret else "make secret", flipped),
                EntryAction(REMOVE_KEY, "delete", partial(self._delete, chapter, note)),
            ]
        if not (account := entry.account):
            return []
        acts = [EntryAction("enter", "open the save", partial(self.tracker.play, account.path))]
        if entry.kind == "note" and not entry.shared:
            phase = "done" if account.fight.downtime else "deployment"
            copy = Note(entry.text, phase=phase, after_fight=account.number)
            acts.append(
                EntryAction("s", "share", lambda: self.changes.make(lambda now, _: notes.add(now, chapter, copy)))
            )
        return acts if account.state else []

    def _replace(self, chapter: int, old: Note, new: Note) -> None:
        self.changes.make(lambda now, _: notes.replace(now, chapter, old, new))

    def _edit(self, chapter: int, note: Note) -> None:
        form = NoteForm(self.file.read().name, note)

        def change(table: Table, now: Campaign, force: bool) -> Campaign:
            typed = form.read(table)
            new = evolve(note, text=typed.text, secret=typed.secret)
            if not notes.has(now, note):
                loop.object_to(["that note has been changed or deleted meanwhile, so yours would be a new one"], force)
                return notes.add(now, min(chapter, len(now.missions)), new)
            return notes.replace(now, chapter, note, new)

        self.changes.by_form(form, change)

    def _delete(self, chapter: int, note: Note) -> None:
        def change(now: Campaign, force: bool) -> Campaign:
            loop.object_to([f"this deletes the note: {note.text.rstrip('.')}"], force)
            return notes.replace(now, chapter, note)

        self.changes.make(change, "Delete it")

    def _find(self) -> None:
        campaign = self.file.read()
        items: list[Item[tuple[int, str]]] = []
        for number in reversed(range(len(campaign.missions) + 1)):
            where = f"Mission {number}" if number else "Session 0"
            texts = [note.text for note in reversed(notes.notes_of(campaign, number))]
            for mission in campaign.missions[max(0, number - 1) : number]:
                texts += (mission.aftermath, *(fight.name for fight in mission.fights), mission.name)
            items += (Item((number, words), where, words) for words in texts if words)
        self.changes.choose(Dialog("Find in the journal", items), self._go_to)

    def _go_to(self, found: tuple[int, str]) -> None:
        number, words = found
        if not self._first <= number <= self._last:
            self._first = self._last = number
        entries = read_chapter(self.file.folders, self.file.read(), number).entries
        self.list_entries(f"{number}-{next((n for n, each in enumerate(entries) if each.text == words), 0)}")
