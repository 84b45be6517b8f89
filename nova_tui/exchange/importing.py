"""Works out all that an import would do, for the preview, and then does it."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from attrs import define, frozen

from nova_tui.core.content_kinds import ContentKind
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import EMPTY
from nova_tui.core.text import listed, quoted, slug, unknown
from nova_tui.exchange.columns import NAME, Matcher, SourceTable
from nova_tui.exchange.incoming import Incoming, Outcome, WithIncoming
from nova_tui.exchange.rows import RowReader
from nova_tui.exchange.sources import Source
from nova_tui.storage.content.files import BrokenEntry, ContentFile
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.lock import locked
from nova_tui.storage.content.references import Kinds
from nova_tui.storage.content.writing import is_built_in, save_entries
from nova_tui.storage.toml.editing import same

#: The kind of content that a table's rows become.
ENEMY = "enemy"


@frozen
class Choices:
    """What the GM has said about how to import."""

    #: From a column's header or letter to a field.
    mapping: Mapping[str, str] = EMPTY
    #: The one worksheet to read, as `--sheet` names it.
    sheet: str = ""
    replace: bool = False


@define
class ImportPlan:
    source: Source
    entries: list[Incoming]
    tables: list[SourceTable]
    #: Remarks about the whole file. Those about one entry are in its `Incoming`.
    remarks: list[str]
    #: Why nothing can be imported until the GM matches a column.
    lacking: str = ""

    @property
    def written(self) -> list[Incoming]:
        return [entry for entry in self.entries if entry.outcome in ("added", "replaced")]

    def count(self, outcome: Outcome) -> int:
        return sum(entry.outcome == outcome for entry in self.entries)

    def summary(self, done: bool) -> str:
        counts = Counter(entry.outcome for entry in self.entries)
        words: dict[Outcome, str] = {
            "added": "added" if done else "to add",
            "replaced": "replaced" if done else "to replace",
            "unchanged": "already there",
            "taken": "left out, as the name is taken",
            "refused": "refused",
        }
        return ", ".join(f"{counts[outcome]:,} {word}" for outcome, word in words.items() if counts[outcome])


def plan_import(source: Source, library: Library, kinds: Kinds, choices: Choices) -> ImportPlan:
    """What an import would do. It writes nothing, and raises Refusal if the source as a whole is of no use."""
    try:
        if pack := source.pack:
            plan = _plan_pack(source, pack, library.system, kinds, choices)
        else:
            plan = _plan_tables(source, library, kinds[ENEMY], choices)
    except Refusal as refusal:
        raise (refusal if str(refusal).startswith(source.name) else refusal.at(source.name)) from None
    judge(plan.entries, library, kinds, choices.replace)
    return plan


def run_import(source: Source, library: Library, kinds: Kinds, choices: Choices) -> tuple[ImportPlan, list[Path]]:
    """Plans again against the folder as it is now, and writes. Returns the files written."""
    with locked(library.own):
        library.reload()
        plan = plan_import(source, library, kinds, choices)
        wanted = [(entry.kind, entry.table) for entry in plan.written]
        return plan, save_entries(library, wanted, source.stem)


def _plan_tables(source: Source, library: Library, kind: ContentKind[Any], choices: Choices) -> ImportPlan:
    matcher = Matcher(kind, choices.mapping)
    tables, passed_over = source.tables(matcher, choices.sheet)
    matcher.check_mapping(tables)
    remarks = [*source.remarks, *passed_over]
    for table in tables:
        if lacking := [matcher.specs[key].label for key in matcher.needed if not table.column(key)]:
            headers = listed((quoted(column.title) for column in table.columns[:12]), "and")
            return ImportPlan(source, [], tables, remarks, f"no column is known to be {listed(lacking)}, of {headers}")
        for column in table.columns:
            if column.key == NAME and not matcher.is_named(column):
                remarks.append(f"column {quoted(column.title)} is taken for the names")
            elif not column.key:
                remarks.append(f"column {quoted(column.title)} is matched to no field, and goes to the notes")
        remarks += (
            f"{table.place(row)} is outside any table: {quoted(' '.join(row.cells).strip())}"
            for row in table.passed_over
        )
    return ImportPlan(source, RowReader(kind, matcher, library).read(tables), tables, list(dict.fromkeys(remarks)))


def _plan_pack(source: Source, pack: ContentFile, system: str, kinds: Kinds, choices: Choices) -> ImportPlan:
    if choices.mapping or choices.sheet:
        raise Refusal("a TOML file has no columns or sheets to choose")
    if not pack.entries:
        raise Refusal(*pack.faults or ["it holds no entries"])
    return ImportPlan(source, pack_entries(pack, system, kinds), [], source.remarks)


def pack_entries(pack: ContentFile, system: str, kinds: Kinds) -> list[Incoming]:
    entries = [
        Incoming("", "", {}, "", fault=fault.removeprefix(str(pack.path)).lstrip(":, ")) for fault in pack.faults
    ]
    seen = set()
    for owner, entry in pack.entries:
        table = {key: value for key, value in entry.table.items() if slug(key) != "system"}
        incoming = Incoming(entry.kind, entry.name, table, f"{entry.kind} {quoted(entry.name)}")
        if isinstance(entry, BrokenEntry):
            incoming.fault = entry.fault.removeprefix(str(pack.path)).lstrip(":, ")
        elif owner != system:
            incoming.fault = f"{incoming.place}: it is for the system {quoted(owner)}, not {system}"
        elif entry.kind not in kinds:
            incoming.fault = f"{incoming.place}: {unknown('kind of entry to import', entry.kind, kinds)}"
        elif (entry.kind, slug(entry.name)) in seen:
            incoming.fault = f"{incoming.place}: the name is used twice in the file"
        seen.add((entry.kind, slug(entry.name)))
        entries.append(incoming)
    return entries


def judge(entries: list[Incoming], library: Library, kinds: Kinds, replace: bool) -> None:
    """Gives each entry its outcome. Whatever is written will read, with all that it names."""
    content = WithIncoming(library)
    for incoming in entries:
        incoming.outcome = "refused" if incoming.fault else _outcome(incoming, library, kinds[incoming.kind], replace)
        if incoming.outcome == "replaced" and (twice := library.defined_twice(incoming.kind, incoming.name)):
            incoming.outcome, incoming.fault = "refused", f"{incoming.place}: {twice}"
        if incoming.outcome in ("added", "replaced"):
            content.add(incoming.entry)
    # Refusing one entry may refuse another that names it.
    while True:
        written = [incoming for incoming in entries if incoming.outcome in ("added", "replaced")]
        refused = [incoming for incoming in written if not _reads(incoming, kinds[incoming.kind], content)]
        for incoming in refused:
            content.remove(incoming.kind, incoming.name)
        if not refused:
            return


def _reads(incoming: Incoming, kind: ContentKind[Any], content: WithIncoming) -> bool:
    try:
        kind.read_table(incoming.table, content)
    except Refusal as refusal:
        incoming.outcome, incoming.fault = "refused", f"{incoming.place}: {refusal}"
    return not incoming.fault


def _outcome(incoming: Incoming, library: Library, kind: ContentKind[Any], replace: bool) -> Outcome:
    existing = library.find(incoming.kind, slug(incoming.name))
    if existing is None:
        return "added"
    if same(existing.table, incoming.table) and not isinstance(existing, BrokenEntry):
        return "unchanged"
    with suppress(Refusal):
        if kind.check(existing, library) == kind.read_table(incoming.table, library):
            return "unchanged"
    if not replace:
        where = "is built in" if is_built_in(existing) else f"is in {existing.source}"
        incoming.fault = f"{incoming.place}: a different {quoted(existing.name)} {where}"
        return "taken"
    return "replaced"
