"""Previews an import: how the columns are matched, and each entry as it will be. Nothing is written until Enter."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from textual.content import Content

from nova_tui.core.content import ContentLookup
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE
from nova_tui.core.text import plural
from nova_tui.exchange.formats.reading import TEXT_SUFFIXES
from nova_tui.exchange.formats.workbooks import worksheet_names
from nova_tui.exchange.headers import HEALTH
from nova_tui.exchange.importing import ENEMY, Choices, ImportPlan, plan_import, run_import
from nova_tui.exchange.incoming import Incoming, with_incoming
from nova_tui.exchange.sources import Source, from_file, from_paste, odd_words
from nova_tui.exchange.tables import ImportColumn, SourceTable
from nova_tui.storage.decoding import CODE_PAGES
from nova_tui.storage.file_names import typed_path
from nova_tui.ui.forms import cards, text
from nova_tui.ui.forms.action_list import ActionListScreen, EntryAction, ListEntry, heading
from nova_tui.ui.forms.dialog import Dialog, Item
from nova_tui.ui.forms.file_dialog import FileDialog
from nova_tui.ui.forms.screen import PrepScreen
from nova_tui.ui.system_screens import screens_for

_SUFFIXES = (*TEXT_SUFFIXES, ".xlsx", ".ods", ".toml", ".zip")
_SAMPLES, _MOST_REMARKS = 8, 100
_OUTCOMES = {
    "added": ("+", "It will be added."),
    "replaced": ("↻", "It will replace the one of this name."),
    "unchanged": ("=", "You have it already."),
    "taken": ("!", "It will be left out. Press r to replace those whose names are taken."),
    "refused": ("✗", "It will be left out."),
}


class ImportScreen(ActionListScreen[ImportPlan]):
    """The preview of an import. It closes with what was imported."""

    def __init__(self, system_id: str, source: Source) -> None:
        super().__init__(f"Import {os.path.basename(source.name)}", system_id)
        self._source = source
        self._choices = Choices()
        self._worksheets = worksheet_names(source.data) if source.is_workbook else []
        self._plan = ImportPlan(source, [], [], [])
        self._fault = ""

    def rows(self) -> Iterable[ListEntry]:
        try:
            self._plan, self._fault = self._planned(), ""
        except Refusal as refusal:
            self._plan, self._fault = ImportPlan(self._source, [], [], []), str(refusal)
        self._imported = with_incoming(self.library, {incoming.id: incoming for incoming in self._plan.written})
        count = len(self._plan.written)
        label = f"Import {plural(count, 'entry', 'entries')}" if count else "Nothing to import yet"
        yield ListEntry("import", text.strong(label), self._summary, [EntryAction("enter", "go ahead", self._import)])
        if self._plan.tables:
            yield heading("Columns")
        columns = {column.title: (table, column) for table in self._plan.tables for column in table.columns}
        for table, column in columns.values():
            words = text.joined(" ", text.padded(column.title[:18], 19), text.muted("→ "), self._field_name(column.key))
            match = EntryAction("enter", "match", partial(self._ask_field, column))
            yield ListEntry(f"column {column.title}", words, partial(self._samples, table, column), [match])
        if self._plan.entries:
            yield heading("Entries")
        for number, incoming in sorted(enumerate(self._plan.entries), key=lambda pair: not pair[1].fault):
            sign = text.title("!" if incoming.remarks and not incoming.fault else _OUTCOMES[incoming.outcome][0])
            words = text.joined(" ", sign, " ", text.padded(incoming.name or incoming.place, 22), self._about(incoming))
            yield ListEntry(f"entry {number} {incoming.place}", words, partial(self._card, incoming))

    def acts(self) -> Sequence[EntryAction]:
        acts = [EntryAction("ctrl+s", "import", self._import)]
        if self._choices.replace or self._plan.count("taken"):
            label = "keep taken names" if self._choices.replace else "replace taken names"
            acts.append(EntryAction("r", label, lambda: self._choose(replace=not self._choices.replace)))
        if len(self._worksheets) > 1:
            acts.append(EntryAction("s", "sheet", self._ask_worksheet))
        if not (self._source.is_workbook or self._source.is_archive or self._source.data.isascii()):
            acts.append(EntryAction("e", "encoding", self._ask_encoding))
        return acts

    def _import(self) -> None:
        if not self._plan.written:
            raise Refusal(self._fault or self._plan.lacking or f"Nothing to import: {self._plan.summary(done=False)}.")
        if self._source.is_archive:
            from nova_tui.archives.restoring import run_restore

            self.close(run_restore(self._source, self.tracker.folders, self._choices)[0])
        else:
            self.close(run_import(self._source, self.library, self.kinds, self._choices)[0])

    def _planned(self) -> ImportPlan:
        if self._source.is_archive:
            from nova_tui.archives.restoring import plan_restore

            return plan_restore(self._source, self.tracker.folders, self._choices)
        return plan_import(self._source, self.library, self.kinds, self._choices)

    def _choose(self, replace: bool) -> None:
        self._choices = evolve(self._choices, replace=replace)
        self.list_entries()

    def _ask_field(self, column: ImportColumn) -> None:
        specs = [spec for spec in self.kinds[ENEMY].fields if spec.type not in ("tables", "paragraphs")]
        items = [
            *(Item(spec.key, spec.label) for spec in specs),
            Item("notes", "Notes", "Keep it as text, under its header."),
            Item(NONE, "Leave it out"),
        ]
        dialog = Dialog(f"What is {column.title}?", items, column.key or "notes")
        self.open(dialog, partial(self._match, column))

    def _match(self, column: ImportColumn, key: str) -> None:
        self._choices = evolve(self._choices, mapping={**self._choices.mapping, column.header or column.letter: key})
        self.list_entries()

    def _ask_worksheet(self) -> None:
        worksheets = [Item(name, name) for name in self._worksheets]
        dialog = Dialog("Which sheet?", [Item("", "All that hold enemies"), *worksheets], self._choices.sheet)
        self.open(dialog, self._take_worksheet)

    def _take_worksheet(self, name: str) -> None:
        self._choices = Choices(sheet=name, replace=self._choices.replace)
        self.list_entries("import")

    def _ask_encoding(self) -> None:
        """Asks for the encoding, showing what each makes of the first line that is not plain ASCII."""
        line = next(line for line in self._source.data.splitlines() if not line.isascii())[:2_000]
        items = [
            Item(name, f"{about} ({name})", odd_words(line.decode(name, "replace")))
            for name, about in {"utf-8": "Unicode", **CODE_PAGES}.items()
        ]
        dialog = Dialog("How was it saved?", [Item("", "Detect it"), *items], self._source.encoding)
        self.open(dialog, self._take_encoding)

    def _take_encoding(self, encoding: str) -> None:
        self._source = evolve(self._source, encoding=encoding)
        self.list_entries("import")

    def _field_name(self, key: str) -> Content:
        spec = self.kinds[ENEMY].field(key) if key else None
        return text.plain(spec.label) if spec else text.muted("left out" if key == NONE else "the notes")

    def _summary(self) -> Content:
        plan = self._plan
        if self._fault or plan.lacking:
            advice = "Go down to a column, and press Enter to say what it is." if plan.lacking else ""
            return text.lines([text.fault(self._fault or plan.lacking), "", advice])
        faults = [text.fault(entry.fault) for entry in plan.entries if entry.fault]
        remarks = [*plan.remarks, *(remark for entry in plan.entries for remark in entry.remarks)]
        listed = [*faults, *map(text.warning, remarks[:_MOST_REMARKS])]
        more = len(faults) + len(remarks) - _MOST_REMARKS
        return text.lines(
            [
                text.title(plan.summary(done=False).capitalize()),
                text.muted(f"Nothing is written yet. ↓ shows {'each column and ' if plan.tables else ''}each entry."),
                "",
                *listed[:_MOST_REMARKS],
                text.muted(f"…and {more:,} more, each with its entry." if more > 0 else ""),
            ]
        )

    def _samples(self, table: SourceTable, column: ImportColumn) -> Content:
        cells = (row.cell(column.place) for row in table.rows)
        samples = list(dict.fromkeys(filter(None, cells)))[:_SAMPLES]
        goes = text.joined(text.muted("Goes to "), self._field_name(column.key), text.muted(". Enter changes that."))
        return text.lines([text.title(column.title), goes, "", *(cell[:200] for cell in samples)])

    def _about(self, incoming: Incoming) -> Content:
        if incoming.outcome != "added":
            return text.muted(incoming.outcome)
        if incoming.kind != ENEMY or self._source.is_archive:
            return text.muted(self.kinds[incoming.kind].noun if incoming.kind in self.kinds else incoming.kind)
        return text.muted(f"{incoming.table.get(HEALTH, '')!s:>4}")

    def _card(self, incoming: Incoming) -> Content:
        head = [text.fault(incoming.fault)] if incoming.fault else []
        head += [text.muted(_OUTCOMES[incoming.outcome][1]), *map(text.warning, incoming.remarks), Content()]
        if incoming.outcome == "refused":
            return text.lines(head)
        # An archive's entries may be of any system.
        if self._source.is_archive:
            return text.lines([text.title(incoming.name), text.muted(incoming.kind.capitalize()), "", *head])
        kind = self.kinds[incoming.kind]
        if incoming.kind != ENEMY:
            return text.lines([*head, cards.table_card(kind.fields, incoming.table) if kind.fields else incoming.name])
        if own_card := screens_for(self.system_id).preparation().enemy_card:
            return text.lines([*head, own_card(ContentLookup(self._imported), incoming.table)])
        return text.lines([*head, cards.entry_card(self.library, kind, incoming.table)])


def ask_for_import(screen: PrepScreen[Any], then: Callable[[ImportPlan], object]) -> None:
    about = "A spreadsheet, stat blocks, JSON, YAML, a pack or an archive. Rows can also be pasted into a list."
    dialog = FileDialog("Import", _SUFFIXES, about)
    screen.open(dialog, lambda path: _preview(screen, partial(from_file, path), then))


def import_paste(screen: PrepScreen[Any], then: Callable[[ImportPlan], object], pasted: str) -> None:
    """Previews the import of pasted text, or of a dropped file, which arrives as a paste of its path."""
    path = typed_path(pasted)
    is_file = len(pasted.strip().splitlines()) == 1 and os.path.isfile(path)
    _preview(screen, partial(from_file, path) if is_file else partial(from_paste, pasted), then)


def _preview(screen: PrepScreen[Any], read: Callable[[], Source], then: Callable[[ImportPlan], object]) -> None:
    screen.attempt(lambda: screen.open(ImportScreen(screen.system_id, read()), then))
